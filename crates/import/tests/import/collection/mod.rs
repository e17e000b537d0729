//! Reading exports, tested on small made-up ones.

mod artists;
mod bad_rows;
mod dates;
mod files;
mod media;
mod museums;
mod rooms;
mod translations;
mod works;

use waypost_import::collection::{Collection, Error, Options};
use waypost_import::files::Source;

fn try_read(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Collection, Error> {
    waypost_import::collection::read(Source::Bytes(bytes.as_ref()), options, || {})
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Collection {
    try_read(bytes, &Options::default()).unwrap()
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    try_read(bytes, &Options::default()).unwrap_err().to_string()
}

fn ids(collection: &Collection) -> Vec<&str> {
    collection.works.iter().map(|work| work.id.as_str()).collect()
}

fn faults(collection: &Collection) -> Vec<String> {
    collection.bad_rows.iter().map(ToString::to_string).collect()
}
