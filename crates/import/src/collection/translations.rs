//! Columns that give a field in one language, such as `title_fr`.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde::Serialize;

use crate::collection::languages::{is_original, named_by, words};
use crate::collection::{Columns, Field};
use crate::files::text::pattern;
use crate::files::{Cell, Row, column_key};

const TEXTS: [Field; 3] = [Field::Title, Field::Text, Field::Room];
/// In a column's name these are ordinary words or abbreviations, as in `title_id` and `room_no`.
const NOT_LANGUAGES: [&str; 7] = ["id", "no", "is", "am", "so", "ms", "hi"];
const MAX_WORDS: usize = 8;
/// The rows of a JSON file may each have columns of their own.
const MAX_CACHED_NAMES: usize = 10_000;

/// A work's texts in one other language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Translation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The name of the work's room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
}

/// What the name of a column with a language says.
#[derive(Clone)]
pub(crate) struct Heading {
    pub field: Field,
    pub language: String,
    /// The key of the name without its language.
    plain_key: String,
}

/// Finds the cells with a language in each row of one file.
#[derive(Default)]
pub(crate) struct LanguageColumns {
    /// The language of the original texts: the user's choice, or that of the first column of titles.
    pub original: Option<String>,
    /// The columns that were read, as they are written, under names such as `title (fr)`.
    pub found: BTreeMap<String, Vec<String>>,
    /// Whether the user chose `original`, or a row has shown that the file has plain titles.
    is_settled: bool,
    headings: HashMap<Arc<str>, Option<Heading>>,
}

impl LanguageColumns {
    pub fn new(original: Option<String>) -> Self {
        Self { is_settled: original.is_some(), original, ..Self::default() }
    }

    /// Returns the row's translated cells. A text in the original's language is added to the row as a plain cell.
    pub fn read(&mut self, row: &mut Row, columns: &Columns) -> Vec<(Heading, Cell)> {
        let mut cells =
            Vec::from_iter(row.cells.iter().filter_map(|cell| Some((self.heading(cell, columns)?, cell.clone()))));
        self.guess_original(row, &cells, columns);
        // Beside `title` and `object_name`, `object_name_fr` is no translation of the title.
        cells.retain(|(heading, _)| {
            let preferred = columns.fields[&heading.field].iter().find_map(|key| row.get(key));
            let rival = preferred.zip(row.get(&heading.plain_key)).filter(|_| TEXTS.contains(&heading.field));
            rival.is_none_or(|(preferred, plain)| preferred.key == plain.key)
        });
        cells.retain(|(Heading { field, language, .. }, cell)| {
            let is_plain = TEXTS.contains(field) && is_original(language, self.original.as_deref());
            if !is_plain {
                let known = self.found.entry(format!("{field} ({language})")).or_default();
                if !known.iter().any(|column| **column == *cell.column) {
                    known.push(cell.column.to_string());
                }
            } else if let (false, Some(key)) = (has_plain(row, *field, columns), columns.fields[field].first()) {
                row.cells.push(Cell { key: key.as_str().into(), ..cell.clone() });
            }
            !is_plain
        });
        cells
    }

    /// A file with no plain titles has its originals in the first column with a language.
    fn guess_original(&mut self, row: &Row, cells: &[(Heading, Cell)], columns: &Columns) {
        let languages = |field| {
            cells.iter().filter(move |(heading, _)| heading.field == field).map(|(heading, _)| &heading.language)
        };
        if self.is_settled {
            return;
        }
        self.is_settled = has_plain(row, Field::Title, columns);
        if self.is_settled {
            // The rows before this one only lacked their titles, as rows of JSON may.
            let is_untranslated = |room: &&String| languages(Field::Title).all(|title| title != *room);
            let of_rooms = languages(Field::Room).find(is_untranslated).or(languages(Field::Room).next());
            self.original = of_rooms.filter(|_| !has_plain(row, Field::Room, columns)).cloned();
        } else if self.original.is_none() {
            let of_rooms = languages(Field::Room).next().filter(|_| !has_plain(row, Field::Room, columns));
            self.original = languages(Field::Title).next().or(of_rooms).cloned();
        }
    }

    fn heading(&mut self, cell: &Cell, columns: &Columns) -> Option<Heading> {
        if let Some(known) = self.headings.get(&cell.column) {
            return known.clone();
        }
        if self.headings.len() == MAX_CACHED_NAMES {
            self.headings.clear();
        }
        let heading = if columns.knows(&cell.key) { None } else { Heading::parse(&cell.column, columns) };
        self.headings.insert(cell.column.clone(), heading.clone());
        heading
    }
}

fn has_plain(row: &Row, field: Field, columns: &Columns) -> bool {
    let keys = &columns.fields[&field];
    row.cells.iter().any(|cell| keys.iter().any(|key| **key == *cell.key))
}

impl Heading {
    fn parse(column: &str, columns: &Columns) -> Option<Self> {
        static CAMEL_CASE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\p{Ll})(\p{Lu})"));
        let spaced = CAMEL_CASE.replace_all(column, "$1 $2");
        let words = Some(words(&spaced)).filter(|words| words.len() <= MAX_WORDS)?;
        let mut splits =
            (1..words.len()).map(|at| words.split_at(at)).flat_map(|(one, other)| [(one, other), (other, one)]);
        splits.find_map(|(name, language)| {
            let plain_key = column_key(&name.strip_suffix(&["in"]).unwrap_or(name).concat());
            let has_key =
                |field: &Field| columns.fields[field].contains(&plain_key) || field.usual_keys().contains(&plain_key);
            let field = TEXTS.into_iter().chain(Field::MEDIA).find(has_key)?;
            let word = language.concat().to_lowercase();
            // `salle_nb` is a room's number.
            let is_word = NOT_LANGUAGES.contains(&word.as_str()) || field == Field::Room && word == "nb";
            Some(Self { field, language: named_by(language).filter(|_| !is_word)?, plain_key })
        })
    }
}
