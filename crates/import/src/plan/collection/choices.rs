//! The choices that the command line and the API both take as `NAME=COLUMN`.

use super::records::OWN_ATTRS;
use crate::collection::Field;

pub fn field_and_column(text: &str) -> Result<(Field, String), String> {
    let (field, column) = pair(text)?;
    Ok((field.parse()?, column))
}

pub fn attr_and_column(text: &str) -> Result<(String, String), String> {
    let (name, column) = pair(text)?;
    if OWN_ATTRS.contains(&name.as_str()) {
        return Err(format!("the import writes `{name}` itself; choose another name, or map a field with --column"));
    }
    Ok((name, column))
}

fn pair(text: &str) -> Result<(String, String), String> {
    match text.split_once('=').map(|(name, column)| (name.trim(), column.trim())) {
        Some((name, column)) if !name.is_empty() && !column.is_empty() => Ok((name.to_owned(), column.to_owned())),
        _ => Err("it needs a name, `=` and a column".to_owned()),
    }
}
