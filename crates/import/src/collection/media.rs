//! What a row says of its work's pictures, audio, video and transcripts.

use serde_json::Value;

use crate::collection::Field;
use crate::collection::nested::parsed;
use crate::collection::work::RowReader;
use crate::files::text::{is_placeholder, tidy};
use crate::files::{Cell, Origin, Row, column_key};

const MAX_REFERENCES_IN_CELL: usize = 20;

/// The names by which a file may belong to a row's work.
#[derive(Clone, Debug)]
pub struct MediaRow {
    pub origin: Origin,
    pub id: String,
    pub accession_number: Option<String>,
    pub title: Option<String>,
    /// The cells that name files or URLs, with the preferred columns first.
    pub cells: Vec<MediaCell>,
}

#[derive(Clone, Debug)]
pub struct MediaCell {
    /// One of [`Field::MEDIA`].
    pub field: Field,
    pub language: Option<String>,
    /// Each is a file's name or a URL.
    pub references: Vec<String>,
}

impl MediaRow {
    pub(crate) fn read(id: &str, reader: &RowReader) -> Self {
        let RowReader { row, columns, .. } = reader;
        let under = |keys: &[String]| Vec::from_iter(keys.iter().filter_map(|key| row.get(key)));
        let plain = Field::MEDIA.map(|field| (field, under(&columns.fields[&field])));
        let plain = plain.into_iter().chain([(Field::Picture, under(&columns.attrs["image_url"]))]);
        let plain = plain.flat_map(|(field, cells)| cells.into_iter().map(move |cell| (field, None, cell)));
        let translated = reader.translated.iter().filter(|(heading, _)| Field::MEDIA.contains(&heading.field));
        let translated = translated.map(|(heading, cell)| (heading.field, Some(heading.language.clone()), cell));
        let cell = |(field, language, cell)| MediaCell { field, language, references: references(cell) };
        Self {
            origin: row.origin.clone(),
            id: id.to_owned(),
            accession_number: under(&columns.attrs["accession_number"]).first().and_then(|cell| cell.text()),
            title: reader.cells.get(Field::Title).and_then(Cell::text),
            cells: plain.chain(translated).map(cell).collect(),
        }
    }
}

pub(crate) fn is_url(reference: &str) -> bool {
    reference.split_once("://").is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_ascii_lowercase()))
}

/// A URL may hold a semicolon, so that separates URLs only where another follows.
fn references(cell: &Cell) -> Vec<String> {
    let value = parsed(cell);
    let texts = value.as_array().map_or(std::slice::from_ref(&*value), Vec::as_slice).iter().filter_map(Value::as_str);
    let mut references = Vec::<String>::new();
    for line in texts.flat_map(|text| text.split(['|', '\n'])) {
        for (index, part) in line.split(';').enumerate() {
            let goes_on = index > 0 && !is_url(part) && part.starts_with(|letter: char| !letter.is_whitespace());
            match references.last_mut() {
                Some(url) if goes_on && is_url(url) => url.extend([";", part.trim()]),
                _ => references.push(tidy(part)),
            }
        }
    }
    references.into_iter().filter(|text| !is_placeholder(text)).take(MAX_REFERENCES_IN_CELL).collect()
}

/// The Art Institute of Chicago's export has only the ids from which its addresses are made.
pub(crate) fn add_chicago_links(row: &mut Row) {
    let text = |key| row.get(key).and_then(Cell::text);
    let Some(link) = text("apilink") else { return };
    let Some(id) = link.strip_prefix("https://api.artic.edu/api/v1/artworks/") else { return };
    let picture = text("imageid").map(|image| format!("https://www.artic.edu/iiif/2/{image}/full/843,/0/default.jpg"));
    let page = format!("https://www.artic.edu/artworks/{id}");
    for (name, column, url) in [("url", "api_link", Some(page)), ("image_url", "image_id", picture)] {
        row.cells.push(Cell { column: column.into(), key: column_key(name).into(), value: url.into() });
    }
}
