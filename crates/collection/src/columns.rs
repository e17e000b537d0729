//! Which column holds what.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Serialize, Serializer};
use waypost_files::{Cell, Row, column_key};

/// Something that the import reads from a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Id,
    Title,
    Text,
    Room,
    OnView,
    Artists,
    Date,
    YearFrom,
    YearTo,
    ArtistLife,
    Nationality,
    Born,
    Died,
    BirthPlace,
    DeathPlace,
}

/// Each field's name, then the keys of the columns that it is found under, the preferred first.
const FIELDS: [(Field, &str, &[&str]); 15] = [
    (Field::Id, "id", &["id", "objectid"]),
    (Field::Title, "title", &["title"]),
    (Field::Text, "text", &["text", "description"]),
    (Field::Room, "room", &["room", "physicallocation", "gallery", "gallerynumber", "location"]),
    (Field::OnView, "on_view", &["onview", "isonview"]),
    (Field::Artists, "artists", &["artist", "artists", "creator", "creators", "fullname", "maker"]),
    (Field::Date, "date", &["dated", "creationdate", "objectdate", "date"]),
    (Field::YearFrom, "year_from", &["creationdateearliest", "yearfrom", "objectbegindate"]),
    (Field::YearTo, "year_to", &["creationdatelatest", "yearto", "objectenddate"]),
    (Field::ArtistLife, "artist_life", &["lifedate", "artistlife"]),
    (Field::Nationality, "nationality", &["nationality"]),
    (Field::Born, "born", &["birthdate", "born"]),
    (Field::Died, "died", &["deathdate", "died"]),
    (Field::BirthPlace, "birth_place", &["birthplace"]),
    (Field::DeathPlace, "death_place", &["deathplace"]),
];

/// Attributes that are copied as text, and the keys of their columns.
const ATTRS: [(&str, &[&str]); 11] = [
    ("medium", &["medium"]),
    ("classification", &["classification"]),
    ("department", &["department"]),
    ("culture", &["culture"]),
    ("country", &["country"]),
    ("style", &["style"]),
    ("dimensions", &["dimensions", "dimension"]),
    ("credit_line", &["creditline"]),
    ("accession_number", &["accessionnumber"]),
    ("url", &["weburl", "url"]),
    ("image_url", &["imageurl"]),
];

impl Field {
    pub fn name(self) -> &'static str {
        FIELDS.iter().find(|(field, ..)| *field == self).map_or("", |(_, name, _)| name)
    }

    pub(crate) fn usual_keys(self) -> &'static [&'static str] {
        FIELDS.iter().find(|(field, ..)| *field == self).map_or(&[], |(.., keys)| keys)
    }
}

impl FromStr for Field {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let key = column_key(name);
        let found = FIELDS.iter().find(|(_, name, keys)| column_key(name) == key || keys.contains(&key.as_str()));
        found.map(|(field, ..)| *field).ok_or_else(|| {
            format!("`{name}` is not a field; the fields are {}", FIELDS.map(|(_, name, _)| name).join(", "))
        })
    }
}

impl fmt::Display for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The keys of the columns to look under: the usual ones, unless the user chose another.
#[derive(Clone, Debug)]
pub struct Columns {
    pub(crate) fields: BTreeMap<Field, Vec<String>>,
    pub(crate) attrs: BTreeMap<String, Vec<String>>,
    /// The columns that the user named, which the file must have.
    pub(crate) chosen: Vec<String>,
}

impl Default for Columns {
    fn default() -> Self {
        let owned = |keys: &[&str]| keys.iter().map(ToString::to_string).collect();
        Self {
            fields: FIELDS.iter().map(|(field, _, keys)| (*field, owned(keys))).collect(),
            attrs: ATTRS.iter().map(|(name, keys)| (name.to_string(), owned(keys))).collect(),
            chosen: Vec::new(),
        }
    }
}

impl Columns {
    pub fn map_field(&mut self, field: Field, column: &str) {
        self.fields.insert(field, vec![column_key(column)]);
        self.chosen.push(column.to_owned());
    }

    /// Copies a column's text to the attribute `name`.
    pub fn map_attr(&mut self, name: &str, column: &str) {
        self.attrs.insert(name.to_owned(), vec![column_key(column)]);
        self.chosen.push(column.to_owned());
    }

    pub(crate) fn knows(&self, key: &str) -> bool {
        self.fields.values().chain(self.attrs.values()).flatten().any(|known| known == key)
    }

    /// The field's cell, if it holds something.
    pub(crate) fn cell<'a>(&self, row: &'a Row, field: Field) -> Option<&'a Cell> {
        let keys = self.fields.get(&field)?;
        if matches!(field, Field::Id | Field::Room) {
            // A blank here has a meaning, so a lesser column such as `location` must not stand in for it.
            let present = keys.iter().find(|key| row.cells.iter().any(|cell| *cell.key == ***key))?;
            return row.get(present);
        }
        keys.iter().find_map(|key| row.get(key))
    }
}
