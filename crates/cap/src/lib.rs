//! Reads and writes messages of the Common Alerting Protocol, and the Atom and RSS indexes that list them.
//! `docs/reference/cap.md` describes the mapping. The crate fetches nothing and has no clock.

mod area;
mod dates;
mod document;
mod index;
mod read;
mod terms;
mod warnings;
mod write;

pub use document::{MAX_BYTES, is_message};
pub use index::{Entry, read_index};
pub use read::{Reading, read};
pub use write::{OwnAlert, write, write_index};

/// Why a message or an index was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CapError {
    #[error("the document is larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the document can't be read as XML: {0}")]
    NotXml(String),
    #[error("the document is {found}, not {expected}")]
    OtherDocument { found: String, expected: &'static str },
    #[error("the document holds {0} alerts; send each on its own")]
    SeveralAlerts(usize),
    #[error("the alert has no <{0}>")]
    Missing(&'static str),
    #[error("the alert's <{element}> is \"{value}\", which is not {expected}")]
    Invalid { element: &'static str, value: String, expected: &'static str },
    #[error("the alert has more than {} infos", read::MAX_INFOS)]
    TooManyInfos,
    #[error("the alert's area can't be found: {0}")]
    NoArea(String),
    #[error("no entry of the index has an http or https link")]
    NoLinks,
}
