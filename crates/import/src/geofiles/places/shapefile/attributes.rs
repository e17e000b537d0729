//! The records of a .dbf as properties.

use std::io::Cursor;

use serde_json::{Map, Value};
use shapefile::dbase::encoding::EncodingRs;
use shapefile::dbase::{self, Date, FieldValue};

use super::damaged;
use crate::files::text::{excerpt, tidy};
use crate::files::{Encoding, MAX_ROWS, ReadError};
use crate::geofiles::Error;
use crate::geofiles::places::value::whole;

/// `None` is a record that was deleted. Its shape stays in the .shp.
pub type Record = Option<Result<Map<String, Value>, String>>;

pub struct Table {
    pub records: Vec<Record>,
    pub encoding: &'static str,
    /// See [`Encoding::doubt`].
    pub doubt: Option<String>,
}

pub fn read(bytes: &[u8], cpg: Option<&[u8]>, named: Option<Encoding>) -> Result<Table, Error> {
    let (Encoding(encoding), doubt) = named.map_or_else(|| encoding_of(bytes, cpg), |named| Ok((named, None)))?;
    let table = dbase::File::open_with_encoding(Cursor::new(bytes), EncodingRs::from(encoding));
    let mut table = table.map_err(|error| damaged("dbf", error))?;
    if table.num_records() > MAX_ROWS {
        return Err(ReadError::TooManyRows.into());
    }
    let mut records = Vec::new();
    while let Some(mut record) = table.record(records.len()) {
        let is_deleted = record.is_deleted().map_err(|error| damaged("dbf", error))?;
        let read = (!is_deleted).then(|| record.read().map_err(|error| format!("its record can't be read: {error}")));
        records.push(read.map(|record| record?.into_iter().map(|(name, it)| property(name, it, encoding)).collect()));
    }
    Ok(Table { records, encoding: encoding.name(), doubt })
}

/// The one that the .cpg or the table's header names. Many writers name none, and a guess comes with its doubt.
fn encoding_of(bytes: &[u8], cpg: Option<&[u8]>) -> Result<(Encoding, Option<String>), Error> {
    let table = dbase::ReaderBuilder::new().with_encoding(dbase::UnicodeLossy).build(Cursor::new(bytes));
    let header = *table.map_err(|error| damaged("dbf", error))?.header();
    let records = bytes.get(usize::from(header.offset_to_first_record)..).unwrap_or_default();
    let cpg = crate::files::decode(cpg.unwrap_or_default(), None)?.text;
    let mark = Some(format!("{:?}", header.code_page_mark)).filter(|mark| mark.starts_with("CP"));
    match Some(cpg.trim().to_owned()).filter(|label| !label.is_empty()).or(mark) {
        Some(label) if !records.is_ascii() => {
            Ok((code_page(&label).ok_or_else(|| Error::UnknownCodePage(excerpt(&label)))?, None))
        }
        _ => {
            let guess = Encoding::detect(records);
            Ok((guess, guess.doubt(&guess.0.decode(records).0)?))
        }
    }
}

/// Reads a code page from its name, or a number as ESRI writes it: `UTF-8`, `1251`, `ANSI 1251`, `88591`.
fn code_page(label: &str) -> Option<Encoding> {
    let number = label.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let iso = || format!("iso-8859-{}", number.strip_prefix("8859")?.trim_start_matches(['-', '_'])).parse().ok();
    label.parse().ok().or_else(iso).or_else(|| codepage::to_encoding(number.parse().ok()?).map(Encoding))
}

fn property(
    name: String,
    value: FieldValue,
    encoding: &'static encoding_rs::Encoding,
) -> Result<(String, Value), String> {
    let number = |number: f64| whole(number).map_or(number.into(), Value::from);
    let day = |date: Date| format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day());
    let value = match value {
        FieldValue::Character(Some(text)) | FieldValue::Memo(text) => {
            if text.contains(char::REPLACEMENT_CHARACTER) {
                let (name, encoding) = (excerpt(&name), encoding.name());
                return Err(format!("its `{name}` is not valid {encoding}: it is cut short, or needs --encoding"));
            }
            Some(tidy(&text)).filter(|text| !text.is_empty()).into()
        }
        FieldValue::Character(None) => Value::Null,
        FieldValue::Numeric(value) => value.map(number).into(),
        // By way of text, so that 0.1 does not gain digits.
        FieldValue::Float(value) => value.and_then(|value| value.to_string().parse().ok()).map(number).into(),
        FieldValue::Double(value) | FieldValue::Currency(value) => number(value),
        FieldValue::Integer(value) => value.into(),
        FieldValue::Logical(value) => value.into(),
        FieldValue::Date(date) => date.map(day).into(),
        FieldValue::DateTime(time) => day(time.date()).into(),
    };
    Ok((name, value))
}
