//! A bucket of JetStream's object store, which `nats object` can read.
//!
//! This uses the client library's format, but not its functions. Those read through a consumer that may be on a lagging
//! replica, give up during a leader election, and leave the chunks of a failed write where no listing finds them.

use std::collections::BTreeSet;

use async_nats::jetstream::{
    message::PublishMessage,
    object_store::ObjectInfo,
    stream::{Config, DiscardPolicy},
};
use base64::{Engine, prelude::BASE64_URL_SAFE};
use bytes::Bytes;
use futures_util::TryStreamExt;
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::{
    fs::File,
    io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt},
};
use waypost_blobs::BlobError;

use super::{ClusterError, Nats, connection::retry, fenced_stream::FencedStream};

/// One bucket. An object's name is a relative path of letters, digits and dots.
#[derive(Clone)]
pub struct Objects {
    log: FencedStream,
    bucket: String,
}

impl Objects {
    pub async fn open(nats: &Nats, purpose: &str) -> Result<Self, ClusterError> {
        let bucket = nats.stream_name(purpose);
        let name = format!("OBJ_{bucket}");
        let subjects = vec![format!("$O.{bucket}.C.>"), format!("$O.{bucket}.M.>")];
        let config = Config {
            name: name.clone(),
            subjects,
            discard: DiscardPolicy::New,
            allow_rollup: true,
            ..Config::default()
        };
        nats.ensure_stream(config).await?;
        Ok(Self { log: FencedStream { nats: nats.clone(), name }, bucket })
    }

    fn info_subject(&self, name: &str) -> String {
        format!("$O.{}.M.{}", self.bucket, BASE64_URL_SAFE.encode(name))
    }

    fn chunk_subject(&self, id: impl std::fmt::Display) -> String {
        format!("$O.{}.C.{id}", self.bucket)
    }

    async fn info(&self, name: &str) -> Result<Option<ObjectInfo>, ClusterError> {
        let subject = self.info_subject(name);
        let Some(message) = retry(|| self.log.last(&subject)).await? else { return Ok(None) };
        let damaged = |error| ClusterError::Broken(format!("the object {name} is damaged: {error}"));
        serde_json::from_slice(&message.payload).map_err(damaged)
    }

    /// Stores an object, replacing any of that name. Readers see either the old or the new one, never a mix.
    pub async fn put(&self, name: &str, file: &mut File) -> Result<(), ClusterError> {
        let (old, id) = (self.info(name).await?, format!("{}.{:x}", as_tokens(name), rand::random::<u64>()));
        let (subject, mut digest, mut chunks, mut size) = (self.chunk_subject(&id), Sha256::new(), 0, 0);
        file.rewind().await?;
        loop {
            let mut chunk = Vec::new();
            (&mut *file).take(self.log.nats.part_bytes() as u64).read_to_end(&mut chunk).await?;
            if chunk.is_empty() {
                break;
            }
            digest.update(&chunk);
            (chunks, size) = (chunks + 1, size + chunk.len());
            // The message id makes NATS drop a chunk that is sent twice.
            let message = PublishMessage::build().payload(chunk.into()).message_id(format!("{id}.{chunks}"));
            retry(|| self.log.publish(&subject, message.clone())).await?;
        }
        let digest = format!("SHA-256={}", BASE64_URL_SAFE.encode(digest.finalize()));
        let info = json!({
            "name": name, "bucket": self.bucket, "nuid": id, "size": size, "chunks": chunks, "digest": digest,
            "description": old.as_ref().map(|old| &old.nuid),
        });
        let message = PublishMessage::build().payload(Bytes::from(info.to_string())).header("Nats-Rollup", "sub");
        let (message, subject) = (message.message_id(&id), self.info_subject(name));
        retry(|| self.log.publish(&subject, message.clone())).await?;
        if old.is_some() { self.remove_replaced(name).await } else { Ok(()) }
    }

    /// Removes the chunks of an object's previous version, which an interrupted `put` leaves behind. The object's
    /// description names them.
    pub async fn remove_replaced(&self, name: &str) -> Result<(), ClusterError> {
        let Some(replaced) = self.info(name).await?.and_then(|info| info.description) else { return Ok(()) };
        self.log.remove_subject(&self.chunk_subject(replaced)).await
    }

    /// Downloads an object into `file`. Returns false if it does not exist.
    pub async fn get(&self, name: &str, file: &mut File) -> Result<bool, ClusterError> {
        let mut tried = None;
        while let Some(info) = self.info(name).await? {
            // After a failed copy, try again only if the object was replaced while it was being read.
            if tried.replace(info.nuid.clone()).as_ref() == Some(&info.nuid) {
                return Err(ClusterError::Broken(format!("the object {name} fails its check")));
            }
            if self.copy(&info, file).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Copies one version of an object into `file`. Returns whether it was complete and matched its digest.
    async fn copy(&self, info: &ObjectInfo, file: &mut File) -> Result<bool, ClusterError> {
        let (subject, mut digest, mut from) = (self.chunk_subject(&info.nuid), Sha256::new(), 1);
        file.rewind().await?;
        file.set_len(0).await?;
        for _ in 0..info.chunks {
            let Some(chunk) = retry(|| self.log.next(&subject, from)).await? else { return Ok(false) };
            digest.update(&chunk.payload);
            file.write_all(&chunk.payload).await?;
            from = chunk.sequence + 1;
        }
        file.flush().await?;
        Ok(info.digest == Some(format!("SHA-256={}", BASE64_URL_SAFE.encode(digest.finalize()))))
    }

    /// The names of the objects in a folder, including those whose writing never finished.
    pub async fn names_in(&self, folder: &str) -> Result<BTreeSet<String>, ClusterError> {
        let (filter, prefix) = (self.chunk_subject(format!("{}.>", as_tokens(folder))), self.chunk_subject(""));
        let listing = self.log.stream().await?.info_with_subjects(filter).await.map_err(ClusterError::unreachable)?;
        let name = |subject: &str| Some(as_name(subject.strip_prefix(&prefix)?.rsplit_once('.')?.0));
        let subjects: Vec<(String, usize)> = listing.try_collect().await.map_err(ClusterError::unreachable)?;
        Ok(subjects.iter().filter_map(|(subject, _)| name(subject)).collect())
    }

    pub async fn remove(&self, name: &str) -> Result<(), ClusterError> {
        self.log.remove_subject(&self.info_subject(name)).await?;
        self.log.remove_subject(&self.chunk_subject(format!("{}.*", as_tokens(name)))).await
    }
}

/// A name as the tokens of a subject. The subjects of its chunks begin with these, so that they can be listed by
/// folder.
fn as_tokens(name: &str) -> String {
    name.replace('.', "_").replace('/', ".")
}

fn as_name(tokens: &str) -> String {
    tokens.replace('.', "/").replace('_', ".")
}

#[async_trait::async_trait]
impl waypost_blobs::RemoteFiles for Objects {
    async fn put(&self, name: &str, file: &mut File) -> Result<(), BlobError> {
        Ok(Self::put(self, name, file).await?)
    }

    async fn get(&self, name: &str, out: &mut File) -> Result<bool, BlobError> {
        Ok(Self::get(self, name, out).await?)
    }

    async fn names_in(&self, folder: &str) -> Result<Vec<String>, BlobError> {
        Ok(Self::names_in(self, folder).await?.into_iter().collect())
    }

    async fn remove(&self, name: &str) -> Result<(), BlobError> {
        Ok(Self::remove(self, name).await?)
    }

    async fn remove_replaced(&self, name: &str) -> Result<(), BlobError> {
        Ok(Self::remove_replaced(self, name).await?)
    }
}
