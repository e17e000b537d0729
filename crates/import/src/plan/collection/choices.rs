//! The choices that the command line and the API both take as `NAME=COLUMN`.

use super::records::OWN_ATTRS;
use crate::collection::Field;
use crate::files::text::name_and_column;

pub fn field_and_column(text: &str) -> Result<(Field, String), String> {
    let (field, column) = name_and_column(text)?;
    Ok((field.parse()?, column))
}

pub fn attr_and_column(text: &str) -> Result<(String, String), String> {
    let (name, column) = name_and_column(text)?;
    if OWN_ATTRS.contains(&name.as_str()) {
        return Err(format!("the import writes `{name}` itself; choose another name, or map a field with --column"));
    }
    Ok((name, column))
}
