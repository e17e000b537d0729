//! A museum's rooms, artists and works.

mod plan;
mod prune;
mod records;

use waypost_collection::{Collection, Field};

pub use self::plan::{ARTISTS, Changes, Existing, Plan, ROOMS, WORKS};
pub use self::prune::WrongFile;
pub use self::records::OWN_ATTRS;

pub const USUAL_NAME: &str = "collection";

/// The fields that nearly every export has, and this one seems to lack.
pub fn missing_fields(collection: &Collection) -> impl Iterator<Item = Field> {
    let expected: [&[Field]; 3] = [&[Field::Title], &[Field::Artists], &[Field::Date, Field::YearFrom]];
    let lacks = |fields: &&[Field]| !fields.iter().any(|&field| collection.has_column_for(field));
    expected.into_iter().filter(lacks).map(|fields| fields[0])
}

/// Each field and attribute that the file has, with its columns.
pub fn sources(collection: &Collection) -> impl Iterator<Item = (&str, &[String])> {
    let fields = collection.field_columns.iter().map(|(field, columns)| (field.name(), columns.as_slice()));
    let details = collection.detail_columns.iter().map(|(name, columns)| (name.as_str(), columns.as_slice()));
    fields.chain(details).filter(|(_, columns)| !columns.is_empty())
}
