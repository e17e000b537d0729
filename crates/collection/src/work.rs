//! One row to one work.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use waypost_files::text::{excerpt, is_placeholder, single_spaced, tidy};
use waypost_files::{Cell, Origin, Row};

use crate::{
    Field, Options, Years,
    artists::{self, Artist},
    dates::{read_date, read_year},
};

/// The server's limit on an id.
pub(crate) const MAX_ID_BYTES: usize = 256;
/// Half the server's usual limit on a body. Past that limit it may hang up unheard, which would stop the other rows.
const MAX_WORK_BYTES: usize = 1 << 20;

/// Rooms that are not rooms, in lower case.
const OFF_VIEW_PREFIXES: [&str; 5] = ["not on view", "not on display", "not currently on", "off view", "off display"];
const OFF_VIEW_ROOMS: [&str; 6] = ["storage", "in storage", "on loan", "out on loan", "off site", "offsite"];

/// A work that is on view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Work {
    #[serde(skip)]
    pub origin: Origin,
    pub id: String,
    pub room: String,
    pub title: Option<String>,
    pub text: Option<String>,
    pub artists: Vec<String>,
    /// The date as the museum wrote it.
    pub dated: Option<String>,
    pub years: Option<Years>,
    /// Medium and the like.
    pub details: BTreeMap<String, String>,
}

pub(crate) struct OnView {
    pub work: Work,
    pub artists: Vec<Artist>,
    /// What was passed over without spoiling the row.
    pub warnings: Vec<String>,
}

pub(crate) struct RowReader<'a> {
    pub row: &'a Row,
    pub options: &'a Options,
}

impl RowReader<'_> {
    pub fn id(&self) -> Result<String, String> {
        usable_id("id", self.text(Field::Id)?.ok_or("it has no id")?)
    }

    /// `None` if the work is not on view. An error is the cause of a bad row.
    pub fn work(&self, id: &str) -> Result<Option<OnView>, String> {
        let Some(room) = self.room()? else { return Ok(None) };
        let artists = artists::read(self.row, &self.options.columns)?;
        let dated = self.text(Field::Date)?;
        let mut warnings = Vec::new();
        let work = Work {
            origin: self.row.origin.clone(),
            id: id.to_owned(),
            room,
            title: self.text(Field::Title)?,
            text: self.text(Field::Text)?,
            artists: artists.iter().map(|artist| artist.name.clone()).collect(),
            years: self.years(dated.as_deref(), &mut warnings),
            dated,
            details: self.details(),
        };
        if serde_json::to_vec(&work).is_ok_and(|json| json.len() > MAX_WORK_BYTES) {
            return Err(format!("it holds more than {} MiB of text", MAX_WORK_BYTES >> 20));
        }
        Ok(Some(OnView { work, artists, warnings }))
    }

    fn cell(&self, field: Field) -> Option<&Cell> {
        self.options.columns.cell(self.row, field)
    }

    fn text(&self, field: Field) -> Result<Option<String>, String> {
        let Some(cell) = self.cell(field) else { return Ok(None) };
        let text = cell.text().ok_or_else(|| format!("`{}` holds a list or an object, not text", cell.column))?;
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    fn room(&self) -> Result<Option<String>, String> {
        let flag = self.text(Field::OnView)?.unwrap_or_default().to_lowercase();
        if matches!(flag.as_str(), "false" | "no" | "n" | "0") || self.means_off_view(&flag) {
            return Ok(None);
        }
        match self.text(Field::Room)?.map(|room| single_spaced(&room)) {
            Some(room) if is_placeholder(&room) || self.means_off_view(&room) => Ok(None),
            Some(room) => usable_id("room", room).map(Some),
            // Such as a line of totals. Counting it as a work in storage would hide it.
            None if [Field::Title, Field::Artists].iter().all(|&field| self.cell(field).is_none()) => {
                Err("it has no title, artist or room".to_owned())
            }
            None => Ok(None),
        }
    }

    fn means_off_view(&self, text: &str) -> bool {
        let words = |text: &str| single_spaced(&text.to_lowercase().replace(['-', '_', '.', '(', ')'], " "));
        let text = words(text);
        OFF_VIEW_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
            || OFF_VIEW_ROOMS.contains(&text.as_str())
            || self.options.off_view_rooms.iter().any(|room| words(&tidy(room)) == text)
    }

    fn years(&self, dated: Option<&str>, warnings: &mut Vec<String>) -> Option<Years> {
        let [from, to] = [Field::YearFrom, Field::YearTo].map(|field| {
            let cell = self.cell(field)?;
            let text = cell.text().unwrap_or_else(|| cell.value.to_string());
            let year = read_year(&text);
            if year.is_none() && !is_placeholder(&text) {
                warnings.push(format!("`{}` holds \"{}\", which is not a year", cell.column, excerpt(&text)));
            }
            year
        });
        match (from, to) {
            // Collection systems write zero for a year that was never entered.
            (Some(from), Some(to)) if to != 0 && (from != 0 || to < 1000) || from < 0 => Some(Years::between(from, to)),
            _ => dated.and_then(read_date).or_else(|| {
                let only = [from, to].into_iter().flatten().find(|&year| year != 0)?;
                Some(Years::between(only, only))
            }),
        }
    }

    fn details(&self) -> BTreeMap<String, String> {
        let text_of = |cell: &Cell| match &cell.value {
            Value::Array(items) => {
                Some(items.iter().filter_map(Value::as_str).map(tidy).collect::<Vec<_>>().join("; "))
            }
            _ => cell.text(),
        };
        let detail = |(name, keys): (&String, &Vec<String>)| {
            let text = keys.iter().find_map(|key| self.row.get(key)).and_then(text_of)?;
            (!text.is_empty()).then(|| (name.clone(), text))
        };
        self.options.columns.attrs.iter().filter_map(detail).collect()
    }
}

fn usable_id(what: &str, id: String) -> Result<String, String> {
    if id.len() > MAX_ID_BYTES {
        return Err(format!("the {what} \"{}\" is longer than {MAX_ID_BYTES} bytes", excerpt(&id)));
    }
    // URLs resolve these as steps in a path, even when percent-encoded.
    if id == "." || id == ".." {
        return Err(format!("the {what} \"{id}\" can't be part of a URL"));
    }
    Ok(id)
}
