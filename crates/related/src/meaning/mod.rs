//! Embeddings, by a BERT model that runs in the process.

mod bert;
mod encoder;
mod hub;

use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};
use waypost_model::PublicationRecord;
use xxhash_rust::xxh3::xxh3_128_with_seed;

pub use hub::Hub;

use self::encoder::Encoder;
use crate::{
    Vector,
    text::{AttributeRoles, Fields, cut, is_link},
};

/// The most text that is given to a model. It is more than any BERT model reads.
const MAX_PASSAGE_BYTES: usize = 4096;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(String);

impl ModelError {
    fn new(subject: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self(format!("{subject}: {cause}"))
    }
}

pub struct Model {
    encoder: Encoder,
    threads: ThreadPool,
}

/// What the model reads of a publication.
pub struct Passage {
    text: String,
    /// A hash of the text and the model. A stored vector is valid for as long as this is the same.
    pub digest: [u8; 16],
}

impl Model {
    /// `source` is a folder, or else a name on the hub.
    pub async fn open(source: &str, hub: &Hub) -> Result<Self, ModelError> {
        let folder = if Path::new(source).is_dir() { source.into() } else { hub.fetch(source).await? };
        let threads = ThreadPoolBuilder::new().thread_name(|_| "embed".to_owned()).start_handler(|_| lower_priority());
        Ok(Self {
            encoder: Encoder::load(&folder)?,
            threads: threads.build().map_err(|error| ModelError::new("its threads", error))?,
        })
    }

    /// Checks that the model loads, if it is on this machine. Downloads nothing.
    pub fn check(source: &str, hub: &Hub) -> Result<(), ModelError> {
        let folder = if Path::new(source).is_dir() { source.into() } else { hub.folder_of(source)? };
        if folder.is_dir() { Encoder::load(&folder).map(drop) } else { Ok(()) }
    }

    pub fn passage(&self, record: &PublicationRecord, roles: &AttributeRoles) -> Passage {
        let Fields { title, text, creators, attributes, topics, .. } = Fields::of(record, roles);
        let told = [title, text].into_iter().chain(creators).chain(attributes).filter(|part| !part.trim().is_empty());
        let mut parts = Vec::from_iter(told.filter(|part| !is_link(part) || part.contains(' ')));
        // A topic that many share would only blur their meanings.
        if parts.is_empty() {
            parts = topics;
        }
        let text = cut(&parts.join(". "), MAX_PASSAGE_BYTES).to_owned();
        Passage { digest: xxh3_128_with_seed(text.as_bytes(), self.encoder.fingerprint).to_be_bytes(), text }
    }

    /// Gives a vector for each passage. It uses all cores, at a low priority.
    pub fn embed(&self, passages: &[&Passage]) -> Result<Vec<Vector>, ModelError> {
        let texts = Vec::from_iter(passages.iter().map(|passage| passage.text.as_str()));
        self.threads.install(|| self.encoder.encode(&texts))
    }
}

/// Lowers the current thread's priority. Only Linux has one for each thread.
fn lower_priority() {
    if cfg!(target_os = "linux") {
        _ = rustix::process::nice(10);
    }
}
