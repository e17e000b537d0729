//! Which column holds what.

use std::collections::{BTreeMap, HashMap};
use std::{fmt, str::FromStr, sync::LazyLock};

use serde::{Serialize, Serializer};

use crate::collection::column_names::{
    ATTRS, ERAS, FIELDS, FLAG_LEGENDS, FLAG_PREFIXES, FLAG_SUFFIXES, OFF_VIEW_FLAGS, STORAGE, VAGUE,
};
use crate::collection::media::add_chicago_links;
use crate::collection::nested::{Path, unwrap_envelope};
use crate::files::{Cell, Row, column_key};

/// Something that the import reads from a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Id,
    Title,
    Text,
    Room,
    OnView,
    /// Such as "In storage". Unlike [`Field::OnView`], a value that says nothing of display hides no work.
    Status,
    Artists,
    /// The museum's own wording of who made the work, beside a column of plain names.
    Attribution,
    ArtistRole,
    ArtistPrefix,
    ArtistSuffix,
    /// The artists' ids, whose number tells whether a comma separates two artists.
    ArtistIds,
    Date,
    YearFrom,
    YearTo,
    ArtistLife,
    Nationality,
    Born,
    Died,
    BirthPlace,
    DeathPlace,
    /// The name or the URL of a file. The file's extension may show it to be audio, video or a transcript.
    Picture,
    Audio,
    Video,
    Transcript,
}

/// A cell that gives no field, and bears on one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExtraCell {
    /// A cell of a column such as "In storage".
    OffViewFlag,
    /// A cell of an on-view column other than the preferred one.
    OnViewFlag,
    /// A status, or a location other than the room.
    Surrounding,
    /// A cell of a column such as "Shelf".
    Storage,
    /// "BC", or the name of a period.
    Era,
}

/// The keys of each field's usual columns, the preferred first.
static USUAL_KEYS: LazyLock<BTreeMap<Field, Vec<String>>> = LazyLock::new(|| {
    let keys = |field, names| if field == Field::OnView { flag_keys(names) } else { keys_of(names) };
    FIELDS.iter().map(|&(field, _, names)| (field, keys(field, names))).collect()
});
static ASIDE_KEYS: LazyLock<HashMap<String, ExtraCell>> = LazyLock::new(|| {
    let lists = [
        (flag_keys(OFF_VIEW_FLAGS), ExtraCell::OffViewFlag),
        (keys_of(STORAGE), ExtraCell::Storage),
        (keys_of(ERAS), ExtraCell::Era),
    ];
    lists.into_iter().flat_map(|(keys, aside)| keys.into_iter().map(move |key| (key, aside))).collect()
});

fn keys_of(names: &str) -> Vec<String> {
    names.split_whitespace().map(column_key).collect()
}

fn flag_keys(names: &str) -> Vec<String> {
    let affixes = FLAG_PREFIXES.iter().flat_map(|prefix| FLAG_SUFFIXES.map(|suffix| (*prefix, suffix)));
    let affixes = affixes.chain(FLAG_LEGENDS.split_whitespace().map(|legend| ("", legend)));
    let spellings = |name| affixes.clone().map(move |(prefix, suffix)| column_key(&format!("{prefix}{name}{suffix}")));
    names.split_whitespace().flat_map(spellings).collect()
}

impl Field {
    pub const MEDIA: [Self; 4] = [Self::Picture, Self::Audio, Self::Video, Self::Transcript];

    pub fn name(self) -> &'static str {
        FIELDS.iter().find(|(field, ..)| *field == self).map_or("", |(_, name, _)| name)
    }

    pub(crate) fn usual_keys(self) -> &'static [String] {
        &USUAL_KEYS[&self]
    }
}

impl FromStr for Field {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let key = column_key(name);
        let found = FIELDS.iter().find(|(_, name, _)| column_key(name) == key);
        let found = found.or_else(|| FIELDS.iter().find(|(field, ..)| field.usual_keys().contains(&key)));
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
    paths: Vec<Path>,
    /// For each key that is read, the fields that it may give, and its rank among each one's columns.
    uses: HashMap<String, Vec<(Field, usize)>>,
}

impl Default for Columns {
    fn default() -> Self {
        let names = FIELDS.iter().map(|(.., names)| names).chain(ATTRS.iter().map(|(_, names)| names));
        let paths = names.flat_map(|names| names.split_whitespace()).filter_map(|name| Path::parse(name, false));
        let mut columns = Self {
            fields: USUAL_KEYS.clone(),
            attrs: ATTRS.iter().map(|(name, names)| (name.to_string(), keys_of(names))).collect(),
            chosen: Vec::new(),
            paths: paths.collect(),
            uses: HashMap::new(),
        };
        columns.index();
        columns
    }
}

impl Columns {
    pub fn map_field(&mut self, field: Field, column: &str) {
        let key = column_key(column);
        // Under `--column room=Status`, that column is not a status too.
        if !field.usual_keys().contains(&key) && !self.chosen.iter().any(|chosen| column_key(chosen) == key) {
            self.fields.values_mut().for_each(|keys| keys.retain(|usual| *usual != key));
        }
        self.fields.insert(field, vec![key]);
        self.choose(column, field == Field::Artists);
    }

    /// Copies a column's text to the attribute `name`.
    pub fn map_attr(&mut self, name: &str, column: &str) {
        self.attrs.insert(name.to_owned(), vec![column_key(column)]);
        self.choose(column, false);
    }

    fn choose(&mut self, column: &str, is_artists: bool) {
        // Under `--column room=shown.in`, `shown` is no on-view flag.
        if let (Some((root, _)), Some(keys)) = (column.split_once('.'), self.fields.get_mut(&Field::OnView)) {
            let root = column_key(root);
            if VAGUE.contains(&root.as_str()) {
                keys.retain(|key| *key != root);
            }
        }
        self.chosen.push(column.to_owned());
        self.paths.extend(Path::parse(column, is_artists));
        self.index();
    }

    fn index(&mut self) {
        let flags = ASIDE_KEYS.iter().filter(|(_, aside)| **aside == ExtraCell::OffViewFlag);
        let others = self.attrs.values().flatten().chain(flags.map(|(key, _)| key));
        let others = others.chain(self.paths.iter().map(|path| &path.root));
        self.uses = others.map(|key| (key.clone(), Vec::new())).collect();
        for (field, keys) in &self.fields {
            for (rank, key) in keys.iter().enumerate() {
                self.uses.entry(key.clone()).or_default().push((*field, rank));
            }
        }
    }

    pub(crate) fn knows(&self, key: &str) -> bool {
        self.uses.contains_key(key)
    }

    /// Whether such a column tells a header from a title, and a row from an envelope.
    pub(crate) fn is_telling(&self, key: &str) -> bool {
        self.knows(key) && (!VAGUE.contains(&key) || self.chosen.iter().any(|chosen| column_key(chosen) == key))
    }

    /// Gives each nested value that is read a cell of its own.
    pub(crate) fn flatten(&self, row: &mut Row) {
        let starts_chosen_path = |cell: &Cell| {
            self.chosen.iter().filter_map(|name| name.split_once('.')).any(|(root, _)| column_key(root) == *cell.key)
        };
        if !row.cells.iter().any(starts_chosen_path) {
            unwrap_envelope(row, |key| self.fields[&Field::Id].iter().any(|id| id == key));
        }
        add_chicago_links(row);
        for path in &self.paths {
            let cell = path.cell(row);
            row.cells.extend(cell);
        }
    }

    /// Finds each field's cell in a row.
    pub(crate) fn cells<'a>(&self, row: &'a Row) -> Cells<'a> {
        let mut best: BTreeMap<Field, ((usize, bool), &Cell)> = BTreeMap::new();
        let mut others = Vec::new();
        for cell in &row.cells {
            for &(field, rank) in self.uses.get(&*cell.key).into_iter().flatten() {
                // A list under "shown" is something else than a flag.
                if field == Field::OnView
                    && (cell.value.is_array() || cell.value.is_object())
                    && VAGUE.contains(&&*cell.key)
                {
                    continue;
                }
                match field {
                    Field::Room | Field::Status => others.push((Field::Room, ExtraCell::Surrounding, cell)),
                    Field::OnView => others.push((field, ExtraCell::OnViewFlag, cell)),
                    _ => {}
                }
                // A blank in these has a meaning, so a lesser column such as `location` must not stand in for it.
                let blank_counts = matches!(field, Field::Id | Field::Room | Field::OnView);
                let order = (rank, cell.is_empty());
                if (blank_counts || !cell.is_empty()) && best.get(&field).is_none_or(|(known, _)| order < *known) {
                    best.insert(field, (order, cell));
                }
            }
        }
        others.retain(|(field, _, cell)| best.get(field).is_none_or(|(_, preferred)| preferred.key != cell.key));
        let is_chosen = |cell: &Cell| self.chosen.iter().any(|chosen| column_key(chosen) == *cell.key);
        let asides = row.cells.iter().filter_map(|cell| Some((*ASIDE_KEYS.get(&*cell.key)?, cell)));
        let asides = asides.filter(|(aside, cell)| *aside == ExtraCell::Era || !is_chosen(cell));
        Cells {
            by_field: best.into_iter().map(|(field, (_, cell))| (field, cell)).collect(),
            asides: others.into_iter().map(|(_, aside, cell)| (aside, cell)).chain(asides).collect(),
        }
    }
}

/// The cells of one row, by what they hold.
pub(crate) struct Cells<'a> {
    by_field: BTreeMap<Field, &'a Cell>,
    asides: Vec<(ExtraCell, &'a Cell)>,
}

impl<'a> Cells<'a> {
    /// The field's cell, if it holds something.
    pub fn get(&self, field: Field) -> Option<&'a Cell> {
        self.by_field.get(&field).copied().filter(|cell| !cell.is_empty())
    }

    pub fn asides(&self, wanted: ExtraCell) -> impl Iterator<Item = &'a Cell> {
        self.asides.iter().filter(move |(aside, _)| *aside == wanted).map(|(_, cell)| *cell)
    }

    /// Whether the row has a column for the id, the room or the on-view flag, even a blank one.
    pub fn has_column(&self, field: Field) -> bool {
        self.by_field.contains_key(&field)
    }
}
