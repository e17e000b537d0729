//! Receives one uploaded file. Images, and all files from members, are held in memory to have their metadata removed.
//! Other files stream through to storage.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::{StreamExt, stream::BoxStream};
use sha2::{Digest, Sha256};
use tokio::{sync::OwnedSemaphorePermit, time::Instant};
use waypost_engine::commands;
use waypost_media::{Cleaned, Kind, SNIFF_BYTES};
use waypost_model::{AttachmentRecord, Code, FileFacts, Id, ImageFacts, Refusal};

use super::Session;
use crate::{
    attachments::{THUMBNAIL, name_of, unreachable},
    host::SpaceHandle,
    limits::{QuotaSlot, SlotKind},
    runtime::Runtime,
    secrets,
};

const MEMBER_UPLOADS: usize = 8;
pub const LONGEST_UPLOAD: Duration = Duration::from_secs(1800);
/// The most memory that a streamed file holds: the part that is being sent, and the next.
const STREAMING_BYTES: usize = 10 << 20;

/// One upload. Call [`begin`](Self::begin) and [`store`](Self::store), and submit the resulting command before dropping
/// this. Until the drop, its files are not removed as orphans.
pub struct Upload {
    id: Id,
    runtime: Arc<Runtime>,
    /// [`Deployment::key_switches`](crate::Deployment::key_switches) when the upload began.
    key_switches: u64,
    space: Arc<SpaceHandle>,
    name: String,
    body: BoxStream<'static, Result<Bytes, Refusal>>,
    received: usize,
    digest: Sha256,
    deadline: Instant,
    memory: Option<OwnedSemaphorePermit>,
    _slot: Option<QuotaSlot>,
    has_written: bool,
    is_members: bool,
}

fn too_large(limit: usize) -> Refusal {
    Refusal::new(Code::TooLarge, format!("over the limit of {limit} bytes in an attachment"))
}

impl Upload {
    /// Starts an upload. A `declared` length that is over a limit is refused before any of the body is read.
    pub fn begin(
        session: &Session,
        declared: u64,
        body: BoxStream<'static, Result<Bytes, Refusal>>,
    ) -> Result<Self, Refusal> {
        let (runtime, view, config) = (session.runtime.clone(), session.view()?, &session.host().config);
        if declared > config.limits.max_attachment_bytes as u64 {
            return Err(too_large(config.limits.max_attachment_bytes));
        }
        config.quotas.check_room_for_upload(view.viewer(), declared)?;
        let (slot, id) = (session.take_slot(&view, SlotKind::Upload, MEMBER_UPLOADS)?, secrets::random_id());
        runtime.attachments.uploading.lock().insert(id.clone());
        Ok(Self {
            name: name_of(session.space.number, &id),
            id,
            key_switches: runtime.deployment.key_switches(),
            runtime,
            space: session.space.clone(),
            body,
            received: 0,
            digest: Sha256::new(),
            deadline: Instant::now() + LONGEST_UPLOAD,
            memory: None,
            _slot: slot,
            has_written: false,
            is_members: !view.viewer().is_staff(),
        })
    }

    /// The SHA-256 of the bytes received so far.
    pub fn digest(&self) -> Bytes {
        self.digest.clone().finalize().to_vec().into()
    }

    /// Receives and stores the file. Returns the command that adds the attachment, once the files are durable.
    pub async fn store(&mut self) -> Result<commands::AddAttachment, Refusal> {
        let record = Box::new(self.store_by_kind().await?);
        self.runtime.deployment.require_same_key(self.key_switches).await?;
        Ok(commands::AddAttachment { id: self.id.clone(), record })
    }

    async fn store_by_kind(&mut self) -> Result<AttachmentRecord, Refusal> {
        let mut start = Vec::new();
        self.gather(&mut start, SNIFF_BYTES).await?;
        if start.is_empty() {
            return Err(Refusal::new(Code::InvalidField, "the body is empty; send the file's bytes as they are"));
        }
        match waypost_media::sniff(&start[..start.len().min(SNIFF_BYTES)]) {
            Kind::Image => self.store_image(start).await,
            Kind::Other(media_type) if self.is_members => self.store_cleaned(start, media_type).await,
            Kind::Other(media_type) => self.store_other(start, media_type).await,
            Kind::Uncleanable(name) => {
                // Read the rest of the body, since a client that is cut off while it sends would never see the error.
                while self.next(0).await?.is_some() {}
                let detail = format!("{name} images can't be cleared of their metadata; send a JPEG, PNG, WebP or GIF");
                Err(Refusal::new(Code::UnusableImage, detail))
            }
        }
    }

    async fn store_image(&mut self, mut bytes: Vec<u8>) -> Result<AttachmentRecord, Refusal> {
        self.gather(&mut bytes, usize::MAX).await?;
        let Cleaned { file, thumbnail, width, height } =
            self.runtime.attachments.clean_image(bytes, self.is_members).await?;
        let (file, thumbnail) = (self.write("", file).await?, self.write(THUMBNAIL, thumbnail).await?);
        Ok(AttachmentRecord { file, image: Some(ImageFacts { width, height, thumbnail }), is_screened: Some(true) })
    }

    async fn store_cleaned(
        &mut self,
        mut bytes: Vec<u8>,
        media_type: &'static str,
    ) -> Result<AttachmentRecord, Refusal> {
        self.gather(&mut bytes, usize::MAX).await?;
        let bytes = self.runtime.attachments.clean_other(bytes).await?;
        let file = self.write("", waypost_media::File { media_type, bytes }).await?;
        Ok(AttachmentRecord { file, image: None, is_screened: Some(true) })
    }

    async fn write(&mut self, suffix: &str, file: waypost_media::File) -> Result<FileFacts, Refusal> {
        let facts = FileFacts { media_type: file.media_type.to_owned(), bytes: file.bytes.len() as u64 };
        let mut writer = self.runtime.attachments.blobs.write(&format!("{}{suffix}", self.name));
        self.has_written = true;
        writer.push(file.bytes.into()).await.map_err(unreachable)?;
        writer.finish().await.map_err(unreachable).map(|()| facts)
    }

    async fn store_other(&mut self, start: Vec<u8>, media_type: &str) -> Result<AttachmentRecord, Refusal> {
        let (mut writer, mut next) = (self.runtime.attachments.blobs.write(&self.name), Some(Bytes::from(start)));
        while let Some(bytes) = next {
            writer.push(bytes).await.map_err(unreachable)?;
            next = self.next(STREAMING_BYTES).await?;
        }
        self.has_written = true;
        writer.finish().await.map_err(unreachable)?;
        Ok(AttachmentRecord {
            file: FileFacts { media_type: media_type.to_owned(), bytes: self.received as u64 },
            image: None,
            is_screened: Some(true),
        })
    }

    async fn gather(&mut self, bytes: &mut Vec<u8>, enough: usize) -> Result<(), Refusal> {
        while bytes.len() < enough
            && let Some(more) = self.next(usize::MAX).await?
        {
            bytes.extend_from_slice(&more);
        }
        Ok(())
    }

    /// The next piece of the body. Memory is reserved as bytes arrive, up to `held_bytes`, so that a slow client holds
    /// no more than it has sent.
    async fn next(&mut self, held_bytes: usize) -> Result<Option<Bytes>, Refusal> {
        let late = |_| Refusal::new(Code::TimedOut, format!("an upload may take {} s", LONGEST_UPLOAD.as_secs()));
        let Some(frame) = tokio::time::timeout_at(self.deadline, self.body.next()).await.map_err(late)? else {
            return Ok(None);
        };
        let (bytes, limit) = (frame?, self.runtime.host.config.limits.max_attachment_bytes);
        self.received += bytes.len();
        if self.received > limit {
            return Err(too_large(limit));
        }
        let claimed = self.memory.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
        let more = self
            .runtime
            .attachments
            .memory
            .clone()
            .try_acquire_many_owned(self.received.min(held_bytes).saturating_sub(claimed) as u32);
        let mut more =
            more.map_err(|_| Refusal::new(Code::Unavailable, "the server has too many uploads under way"))?;
        self.memory.take().into_iter().for_each(|held| more.merge(held));
        self.memory = Some(more);
        self.digest.update(&bytes);
        Ok(Some(bytes))
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        self.runtime.attachments.uploading.lock().remove(&self.id);
        let is_kept = || self.space.catalog().attachments.named(&self.id).is_some();
        if self.has_written && !is_kept() {
            self.runtime.host.files_released.notify_one();
        }
    }
}
