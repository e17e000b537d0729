//! What is known of an artist.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use crate::collection::Field;
use crate::collection::dates::read_year;
use crate::files::text::{is_placeholder, pattern, single_spaced};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Life {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nationality: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub born: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub died: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub birth_place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death_place: Option<String>,
    /// The line from the label, as written: "Dutch, 1853–1890".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life: Option<String>,
}

impl Life {
    pub(crate) const FIELDS: [Field; 6] =
        [Field::ArtistLife, Field::Nationality, Field::Born, Field::Died, Field::BirthPlace, Field::DeathPlace];

    pub(crate) fn read(text_of: impl Fn(Field) -> Option<String>) -> Self {
        let text_of = |field| text_of(field).map(|text| single_spaced(&text)).filter(|text| !is_placeholder(text));
        let year_of = |field| text_of(field).and_then(|text| read_year(&text)).filter(|&year| year != 0);
        let mut life = Self {
            nationality: text_of(Field::Nationality),
            born: year_of(Field::Born),
            died: year_of(Field::Died),
            birth_place: text_of(Field::BirthPlace),
            death_place: text_of(Field::DeathPlace),
            life: None,
        };
        if let Some(label) = text_of(Field::ArtistLife) {
            life.fill_from(Self::from_label(label));
        }
        life
    }

    /// Takes only plain years: "active 1750–70" and "c. 1427/30" are no dates of birth.
    pub(crate) fn from_label(label: String) -> Self {
        static LABEL: LazyLock<Regex> = LazyLock::new(|| {
            pattern(concat!(
                r"^(?:(?<nationality>[^,(0-9]+?) ?(?:\([^)]*\))?, )?\(?",
                r"(?:(?<from>[0-9]{4}) ?[-–—] ?(?<to>[0-9]{4})|(?:born|b\.) (?<born>[0-9]{4})|(?:died|d\.) (?<died>[0-9]{4}))",
                r"\)?$",
            ))
        });
        let found = LABEL.captures(&label);
        let part = |name| found.as_ref().and_then(|found| found.name(name)).map(|part| part.as_str());
        Self {
            nationality: part("nationality").map(str::to_owned),
            born: part("from").or(part("born")).and_then(read_year),
            died: part("to").or(part("died")).and_then(read_year),
            life: Some(label.clone()),
            ..Self::default()
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds what is missing here, and keeps what is known already.
    pub(crate) fn fill_from(&mut self, other: Self) {
        self.nationality = self.nationality.take().or(other.nationality);
        self.born = self.born.or(other.born);
        self.died = self.died.or(other.died);
        self.birth_place = self.birth_place.take().or(other.birth_place);
        self.death_place = self.death_place.take().or(other.death_place);
        self.life = self.life.take().or(other.life);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_gives_only_what_it_states_plainly() {
        for (label, nationality, born, died) in [
            ("Dutch, 1853–1890", Some("Dutch"), Some(1853), Some(1890)),
            ("British (born Ireland), 1909 - 1992", Some("British"), Some(1909), Some(1992)),
            ("South African, born 1955", Some("South African"), Some(1955), None),
            ("d. 1702", None, None, Some(1702)),
            ("French, active 1764-1790", None, None, None),
            ("Lyon, France, est. 1710", None, None, None),
        ] {
            let life = Life::from_label(label.to_owned());
            assert_eq!((life.nationality.as_deref(), life.born, life.died), (nationality, born, died), "{label}");
            assert_eq!(life.life.as_deref(), Some(label));
        }
    }
}
