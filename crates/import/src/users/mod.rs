//! A table of people or vehicles, as users.

mod field;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;
use serde_json::{Map, Value};

pub use self::field::{Field, field_and_column};
use crate::files::text::{excerpt, is_placeholder, listed};
use crate::files::{self, Cell, Encoding, Fault, Hints, Layout, Origin, ReadError, Row, Source, column_key};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The column that gives a field, in place of the usual ones.
    pub columns: BTreeMap<Field, String>,
    /// Columns that stay attributes, although they are named like a field.
    pub attrs: Vec<String>,
    /// Columns whose attributes are numbers, and not text.
    pub numbers: Vec<String>,
    /// Groups that every user joins, besides their others.
    pub groups: Vec<String>,
    /// Whether the file may make a service, or change a service's role.
    pub allows_services: bool,
    pub encoding: Option<Encoding>,
    pub sheet: Option<String>,
}

/// What a file says of one user.
#[derive(Clone, Debug, Serialize)]
pub struct User {
    pub id: String,
    /// The fields as the API names them. Null is a field that a blank cell clears.
    #[serde(flatten)]
    pub fields: Map<String, Value>,
    /// Null is an attribute that a blank cell clears.
    pub attrs: Map<String, Value>,
    /// What another system calls the user's tracker, such as its IMEI.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_id: Option<String>,
    #[serde(skip)]
    pub origin: Origin,
}

pub struct Users {
    pub layout: Layout,
    /// For each field, the columns that it was read from.
    pub columns: BTreeMap<Field, BTreeSet<String>>,
    /// In the file's order.
    pub users: Vec<User>,
    pub bad_rows: Vec<Fault>,
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("no column gives the id; name one with --id-from. The columns are {0}")]
    NoIds(String),
    #[error("it has no column `{}`; the columns are {columns}", excerpt(column))]
    MissingColumn { column: String, columns: String },
}

/// `on_row` is called once a row, to show progress.
pub fn read(source: Source, options: &Options, mut on_row: impl FnMut()) -> Result<Users, Error> {
    let mut reader = Reader::new(options);
    let known: BTreeSet<_> = reader.keys.values().flatten().cloned().collect();
    let knows_column = |key: &str| known.contains(key);
    let hints = Hints { knows_column: &knows_column, encoding: options.encoding, sheet: options.sheet.as_deref() };
    let (mut users, mut bad_rows) = (Vec::new(), Vec::new());
    let layout = files::read(source, hints, |row| {
        on_row();
        match row.and_then(|row| reader.user(&row).map_err(|cause| Fault::new(row.origin, cause))) {
            Ok(user) => users.push(user),
            Err(fault) => bad_rows.push(fault),
        }
    })?;
    reader.check_columns(options)?;
    let passwords = reader.seen.iter().filter(|(key, _)| reader.is_password(key));
    let passwords =
        passwords.map(|(_, column)| format!("`{}` is left out, since users sign in with tokens", excerpt(column)));
    let warnings = layout.doubts().iter().cloned().chain(passwords).collect();
    Ok(Users { layout, columns: reader.columns, users, bad_rows, warnings })
}

/// Its columns are all [`column_key`]s.
struct Reader {
    /// The columns that may give each field, the preferred first.
    keys: BTreeMap<Field, Vec<String>>,
    kept: BTreeSet<String>,
    numbers: BTreeSet<String>,
    /// Each column of the file, with its name as written.
    seen: BTreeMap<String, String>,
    columns: BTreeMap<Field, BTreeSet<String>>,
    /// The row that has each id, and each external id.
    first_rows: HashMap<(Field, String), Origin>,
}

impl Reader {
    fn new(options: &Options) -> Self {
        let keys_of = |columns: &[String]| BTreeSet::from_iter(columns.iter().map(|column| column_key(column)));
        let (kept, chosen) = (keys_of(&options.attrs), keys_of(&Vec::from_iter(options.columns.values().cloned())));
        let keys = Field::ALL.iter().map(|field| {
            let usual = field.usual_keys().iter().filter(|key| !kept.contains(**key) && !chosen.contains(**key));
            let own = options.columns.get(field).map(|column| vec![column_key(column)]);
            (*field, own.unwrap_or_else(|| usual.map(ToString::to_string).collect()))
        });
        Self {
            keys: keys.collect(),
            numbers: keys_of(&options.numbers),
            kept,
            seen: BTreeMap::new(),
            columns: BTreeMap::new(),
            first_rows: HashMap::new(),
        }
    }

    fn is_password(&self, key: &str) -> bool {
        key.contains("password") && !self.kept.contains(key)
    }

    fn check_columns(&self, options: &Options) -> Result<(), Error> {
        let columns = listed(self.seen.values().map(String::as_str));
        let mut chosen = options.columns.values().chain(&options.attrs).chain(&options.numbers);
        match chosen.find(|column| !self.seen.contains_key(&column_key(column))) {
            // No row could be read, and each says why.
            _ if self.seen.is_empty() => Ok(()),
            Some(column) => Err(Error::MissingColumn { column: column.clone(), columns }),
            None if !self.columns.contains_key(&Field::Id) => Err(Error::NoIds(columns)),
            None => Ok(()),
        }
    }

    fn user(&mut self, row: &Row) -> Result<User, String> {
        let cells = Vec::from_iter(row.cells.iter().filter(|cell| !cell.column.is_empty()));
        for cell in &cells {
            self.seen.entry(cell.key.to_string()).or_insert_with(|| cell.column.to_string());
        }
        let (mut fields, mut used) = (Map::new(), Vec::new());
        for (field, keys) in &self.keys {
            let Some(cell) = keys.iter().find_map(|key| cells.iter().find(|cell| *cell.key == **key)) else { continue };
            self.columns.entry(*field).or_default().insert(cell.column.to_string());
            used.push(&cell.key);
            let Some(value) = filled(cell) else {
                fields.extend(field.is_cleared_by_blank().then(|| (field.name().to_owned(), Value::Null)));
                continue;
            };
            let converted = field.convert(&value).map_err(|cause| match field {
                Field::Id => wrong(cell, cause),
                _ => {
                    format!("{}; to keep it as an attribute, use --attr {}", wrong(cell, cause), excerpt(&cell.column))
                }
            });
            fields.insert(field.name().to_owned(), converted?);
        }
        let Some(Value::String(id)) = fields.remove("id") else { return Err("it has no id".to_owned()) };

        let mut attrs = Map::new();
        let is_attr = |cell: &&Cell| self.kept.contains(&*cell.key) || !used.contains(&&cell.key);
        for cell in cells.into_iter().filter(is_attr).filter(|cell| !self.is_password(&cell.key)) {
            let value = match filled(cell) {
                Some(value) if self.numbers.contains(&*cell.key) => {
                    field::to_number(&value).map_err(|cause| wrong(cell, cause))?
                }
                value => value.into(),
            };
            let attr = attrs.entry(&*cell.column).or_insert(Value::Null);
            if attr.is_null() {
                *attr = value;
            }
        }
        if let Some(Value::Object(nested)) = fields.remove("attrs") {
            attrs.extend(nested);
        }
        let external_id = fields.remove(Field::ExternalId.name()).and_then(|id| id.as_str().map(str::to_owned));
        let unique = Vec::from_iter(
            [(Field::Id, id.clone())].into_iter().chain(external_id.clone().map(|id| (Field::ExternalId, id))),
        );
        if let Some(((field, value), first)) = unique.iter().find_map(|key| self.first_rows.get_key_value(key)) {
            return Err(format!("the {} \"{}\" is already used by {first}", field.name(), excerpt(value)));
        }
        self.first_rows.extend(unique.into_iter().map(|key| (key, row.origin.clone())));
        Ok(User { id, fields, attrs, external_id, origin: row.origin.clone() })
    }
}

/// The cell's value, with its text tidied. `None` if it is blank.
fn filled(cell: &Cell) -> Option<Value> {
    match cell.text().filter(|_| cell.value.is_string()) {
        Some(text) => (!is_placeholder(&text)).then(|| text.into()),
        None => (!cell.is_empty()).then(|| cell.value.clone()),
    }
}

fn wrong(cell: &Cell, cause: &str) -> String {
    format!("its `{}` {} {cause}", excerpt(&cell.column), excerpt(&cell.value.to_string()))
}
