//! Turns one row into one work.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::collection::artists::{self, Artist};
use crate::collection::columns::{Cells, ExtraCell};
use crate::collection::dates::{Dates, Dating, Written, Year, read_year};
use crate::collection::rooms::is_yes;
use crate::collection::translations::Heading;
use crate::collection::{Columns, Field, Translation, Years};
use crate::files::text::{excerpt, is_placeholder, tidy};
use crate::files::{Cell, Origin, Row, html};

/// The server's limit on an id.
pub(crate) const MAX_ID_BYTES: usize = 256;
/// Half the server's usual limit on a body. Past that limit it may hang up unheard, which would stop the other rows.
const MAX_WORK_BYTES: usize = 1 << 20;

/// A work that is on view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Work {
    #[serde(skip)]
    pub origin: Origin,
    pub id: String,
    pub room: String,
    pub title: Option<String>,
    pub text: Option<String>,
    /// Plain names, for interests and search.
    pub artists: Vec<String>,
    /// Who made it in the museum's words, if they say more than the names do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attribution: Option<String>,
    /// The date as the museum wrote it.
    pub dated: Option<String>,
    pub years: Option<Years>,
    /// What the row gave as its date, if no years could be told from it.
    #[serde(skip)]
    pub unreadable_date: Option<String>,
    /// Medium and the like.
    pub details: BTreeMap<String, String>,
    /// By language tag.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub translations: BTreeMap<String, Translation>,
}

pub(crate) struct ReadWork {
    pub work: Work,
    pub artists: Vec<Artist>,
    /// What was passed over without spoiling the row.
    pub warnings: Vec<String>,
}

pub(crate) struct RowReader<'a> {
    pub row: &'a Row,
    pub cells: Cells<'a>,
    pub columns: &'a Columns,
    /// The cells of columns such as `title_fr`.
    pub translated: &'a [(Heading, Cell)],
}

impl RowReader<'_> {
    pub fn id(&self) -> Result<String, String> {
        let id = self.cells.get(Field::Id).map(text_of).transpose()?;
        usable_id("id", id.filter(|id| !id.is_empty()).ok_or("it has no id")?)
    }

    /// An error is the cause of a bad row.
    pub fn work(&self, id: &str, room: String, dates: &mut Dates) -> Result<ReadWork, String> {
        let room = usable_id("room", room)?;
        let (artists, attribution) = artists::read(&self.cells)?;
        let dated = self.text(Field::Date)?;
        let mut warnings = Vec::new();
        let [from, to] = [Field::YearFrom, Field::YearTo].map(|field| self.year(field, &mut warnings));
        let ends = from.as_ref().zip(to.as_ref()).map(|(from, to)| (from.number, to.number));
        let lone = from.as_ref().or(to.as_ref()).map(|year| year.number).filter(|year| *year != 0);
        let Dating { dated, years } = dates.read(Written { dated, from, to, eras: self.eras() });
        let in_columns = || ends.filter(|ends| *ends != (0, 0)).map(|(from, to)| format!("{from} to {to}"));
        let work = Work {
            origin: self.row.origin.clone(),
            id: id.to_owned(),
            room,
            title: self.text(Field::Title)?,
            text: self.text(Field::Text)?,
            artists: artists.iter().map(|artist| artist.name.clone()).collect(),
            attribution,
            years,
            unreadable_date: if years.is_none() {
                dated.clone().or_else(in_columns).or(lone.map(|year| year.to_string()))
            } else {
                None
            },
            dated,
            details: self.details(),
            translations: self.translations()?,
        };
        if serde_json::to_vec(&work).is_ok_and(|json| json.len() > MAX_WORK_BYTES) {
            return Err(format!("it holds more than {} MiB of text", MAX_WORK_BYTES >> 20));
        }
        Ok(ReadWork { work, artists, warnings })
    }

    fn text(&self, field: Field) -> Result<Option<String>, String> {
        let text = self.cells.get(field).map(text_of).transpose()?;
        Ok(text.map(|text| without_markup(&text)).filter(|text| !text.is_empty()))
    }

    fn translations(&self) -> Result<BTreeMap<String, Translation>, String> {
        let mut translations = BTreeMap::<_, Translation>::new();
        for (heading, cell) in self.translated.iter().filter(|(heading, _)| !Field::MEDIA.contains(&heading.field)) {
            let text = without_markup(&text_of(cell)?);
            if !is_placeholder(&text) {
                let translation = translations.entry(heading.language.clone()).or_default();
                match heading.field {
                    Field::Title => translation.title.get_or_insert(text),
                    Field::Room => translation.room.get_or_insert(text),
                    _ => translation.text.get_or_insert(text),
                };
            }
        }
        Ok(translations)
    }

    fn year(&self, field: Field, warnings: &mut Vec<String>) -> Option<Year> {
        let cell = self.cells.get(field)?;
        let text = cell.text().unwrap_or_else(|| cell.value.to_string());
        let year = read_year(&text);
        if year.is_none() && !is_placeholder(&text) {
            warnings.push(format!("`{}` holds \"{}\", which is not a year", cell.column, excerpt(&text)));
        }
        year.map(|number| Year { number, text })
    }

    /// A yes under "BC" stands for that word. A blank era for the last year stands for AD.
    fn eras(&self) -> Vec<String> {
        let era = |cell: &Cell| {
            let Some(text) = cell.text().filter(|text| !text.is_empty()) else {
                let is_of_end = ["to", "end", "latest"].iter().any(|word| cell.key.contains(word));
                return (is_of_end && self.cells.get(Field::YearTo).is_some()).then(|| "AD".to_owned());
            };
            let is_flag = matches!(cell.key.trim_start_matches("is"), "bc" | "bce") && is_yes(&text);
            Some(if is_flag { "BC".to_owned() } else { text })
        };
        self.cells.asides(ExtraCell::Era).filter_map(era).collect()
    }

    fn details(&self) -> BTreeMap<String, String> {
        let text_of = |cell: &Cell| match &cell.value {
            Value::Array(items) => {
                let texts = items.iter().filter_map(|item| match item {
                    Value::Number(number) => Some(number.to_string()),
                    _ => item.as_str().map(tidy),
                });
                Some(texts.collect::<Vec<_>>().join("; "))
            }
            _ => cell.text(),
        };
        let detail = |(name, keys): (&String, &Vec<String>)| {
            let text = keys.iter().filter_map(|key| text_of(self.row.get(key)?)).find(|text| !text.is_empty())?;
            Some((name.clone(), without_markup(&text)))
        };
        self.columns.attrs.iter().filter_map(detail).collect()
    }
}

pub(crate) fn text_of(cell: &Cell) -> Result<String, String> {
    cell.text().ok_or_else(|| format!("`{}` holds a list or an object, not text", cell.column))
}

pub(crate) fn without_markup(text: &str) -> String {
    tidy(&html::to_text(text))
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
