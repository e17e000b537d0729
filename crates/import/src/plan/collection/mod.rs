//! A museum's rooms, artists and works.

mod choices;
mod floor_plan;
mod plan;
mod prune;
mod records;

use crate::collection::{Collection, Field, TwinRooms};
use crate::files::Fault;
use crate::files::text::excerpt;

pub use self::choices::{attr_and_column, field_and_column};
pub use self::plan::{ARTISTS, Changes, Existing, Plan, ROOMS, WORKS};
pub use self::prune::WrongFile;

pub const USUAL_NAME: &str = "collection";

/// What is doubtful in an import that can still go ahead. `changes` is `None` if no server was asked.
pub fn warnings(collection: &Collection, changes: Option<&Changes>) -> Vec<String> {
    let missing = missing_fields(collection)
        .map(|field| format!("no column gives the {field}; name one with --column {field}=COLUMN"));
    let unknown = collection.unknown_rooms.iter();
    let unknown = unknown.map(|room| format!("--on-view names \"{}\", and no work is in that room", excerpt(room)));
    let place_of =
        |room: &str| changes.and_then(|changes| changes.joined.get(room)).map_or(room, String::as_str).to_owned();
    let twins = collection.twin_rooms().filter(|twins| place_of(twins.first) != place_of(twins.second));
    let twins = twins.map(|TwinRooms { first, second, origin }| {
        let cause = format!("\"{}\" and \"{}\" become two rooms", excerpt(first), excerpt(second));
        Fault::new(origin.clone(), cause).to_string()
    });
    let of_rows = collection.warnings.iter().chain(changes.into_iter().flat_map(|changes| &changes.warnings));
    let doubts = collection.layout.doubts().iter().cloned();
    doubts.chain(missing).chain(unknown).chain(twins).chain(of_rows.map(Fault::to_string)).collect()
}

/// The fields that nearly every export has, and this one seems to lack.
fn missing_fields(collection: &Collection) -> impl Iterator<Item = Field> {
    let expected: [&[Field]; 3] = [&[Field::Title], &[Field::Artists], &[Field::Date, Field::YearFrom]];
    let lacks = |fields: &&[Field]| !fields.iter().any(|&field| collection.has_column_for(field));
    expected.into_iter().filter(lacks).map(|fields| fields[0])
}

/// Each field and attribute that the file has, with its columns.
pub fn sources(collection: &Collection) -> impl Iterator<Item = (&str, &[String])> {
    let fields = collection.field_columns.iter().map(|(field, columns)| (field.name(), columns.as_slice()));
    let details = collection.detail_columns.iter().map(|(name, columns)| (name.as_str(), columns.as_slice()));
    let translated = collection.translated_columns.iter().map(|(name, columns)| (name.as_str(), columns.as_slice()));
    fields.chain(translated).chain(details).filter(|(_, columns)| !columns.is_empty())
}
