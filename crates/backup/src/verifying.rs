//! Checks a folder or a backup, and changes neither.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use futures_util::TryStreamExt;
use serde::Serialize;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use waypost_blobs::{BlobError, Blobs};
use waypost_engine::{Catalog, Space};
use waypost_model::{AttachmentRow, ChannelState, Time};
use waypost_runtime::{Config, DraftFolder, OpenError, attachments};
use waypost_store::{Store, Verified};

use super::restoring::{Shares, Unpacking, unless_interrupted};

/// What a folder or a backup holds.
#[derive(Default, Serialize)]
pub struct Contents {
    pub spaces: Vec<SpaceContents>,
    #[serde(rename = "encrypted")]
    pub is_encrypted: bool,
    /// By a restore.
    pub paused_shares: usize,
    /// When a space last changed.
    #[serde(skip)]
    pub as_of: Option<Time>,
    #[serde(skip)]
    pub grants: Grants,
}

/// Counts of what gives someone access or sends them something, over all spaces.
#[derive(Default)]
pub struct Grants {
    pub tokens: usize,
    pub shares: usize,
    pub channels: usize,
    pub subscriptions: usize,
    pub memberships: usize,
    pub invitations: usize,
}

impl Grants {
    fn add(&mut self, catalog: &Catalog) {
        for user in catalog.users.all() {
            self.tokens += user.tokens.size();
            self.shares += user.shares.values().filter(|share| share.is_current()).count();
            self.channels += user.channels.values().filter(|channel| channel.state == ChannelState::Active).count();
            self.subscriptions += user.subscriptions.size();
            self.memberships += user.record.groups.len();
        }
        self.invitations += catalog.groups.values().map(|group| group.invitations.len()).sum::<usize>();
    }
}

#[derive(Serialize)]
pub struct SpaceContents {
    pub id: String,
    pub users: usize,
    pub places: usize,
    pub publications: usize,
    pub attachments: usize,
    /// The ids of those whose files are missing or damaged.
    pub lost_attachments: Vec<String>,
    #[serde(skip)]
    files: (u64, Vec<Arc<AttachmentRow>>),
}

impl Contents {
    /// `is_whole` is given a file's name and length.
    pub(super) fn find_lost(
        &mut self,
        is_whole: impl Fn(&str, u64) -> Result<bool, BlobError>,
    ) -> Result<(), BlobError> {
        for SpaceContents { files: (number, rows), lost_attachments, .. } in &mut self.spaces {
            for row in rows {
                for (name, facts) in attachments::parts_of(*number, row) {
                    if !is_whole(&name, facts.bytes)? {
                        lost_attachments.push(row.id.to_string());
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// A backup is restored, but for its files, into a temporary folder.
pub async fn verify(
    path: PathBuf,
    config: Config,
    interrupted: impl Future<Output = ()>,
) -> Result<Contents, OpenError> {
    unless_interrupted(interrupted, move |stop| {
        if path.is_dir() {
            return verify_folder(&path, &config, &stop);
        }
        let unpacking = Unpacking::open(&path, &config, stop)?;
        let scratch = tempfile::tempdir()
            .map_err(|error| OpenError::Unsuited(format!("cannot make a temporary folder: {error}")))?;
        unpacking.into_folder(scratch.path(), false, Shares::Resume)
    })
    .await
}

fn verify_folder(data: &Path, config: &Config, stop: &CancellationToken) -> Result<Contents, OpenError> {
    DraftFolder::require_none_in(data)?;
    if !["format", "tables", "db"].iter().any(|name| data.join(name).exists()) {
        return Err(OpenError::Unsuited(format!("{} is not a single server's data folder", data.display())));
    }
    let (mut contents, verified) = read_store(data, config)?;
    let blobs = Blobs::open(&config.blobs, data, verified.identity, verified.vault.clone())?;
    contents.find_lost(|name, bytes| {
        let read = async { blobs.read(name, bytes, 0..bytes).await?.try_for_each(|_| async { Ok(()) }).await };
        match Handle::current().block_on(stop.run_until_cancelled(read)) {
            Some(Err(error)) if error.is_loss() => Ok(false),
            Some(read) => read.map(|()| true),
            None => Err(std::io::Error::from(std::io::ErrorKind::Interrupted).into()),
        }
    })?;
    Ok(Contents { is_encrypted: data.join("keys").exists(), ..contents })
}

/// Each space is loaded as a server would load it, one at a time.
pub(super) fn read_store(data: &Path, config: &Config) -> Result<(Contents, Verified), OpenError> {
    let mut contents = Contents::default();
    let verified = Store::verify(data, config.key_ring()?, |key, rows| {
        let catalog = Space::restore(rows, config.quotas).map_err(|error| error.to_string())?.snapshot();
        if catalog.space.deleted {
            return Ok(());
        }
        contents.as_of = contents.as_of.max(Some(catalog.as_of));
        contents.grants.add(&catalog);
        contents.spaces.push(SpaceContents {
            id: catalog.space.id.to_string(),
            users: catalog.users.count(),
            places: catalog.places.count(),
            publications: catalog.publications.count(),
            attachments: catalog.attachments.count(),
            lost_attachments: Vec::new(),
            files: (key.0, catalog.attachments.all().map(|attachment| attachment.row.clone()).collect()),
        });
        Ok(())
    });
    contents.spaces.sort_by(|one, other| one.id.cmp(&other.id));
    Ok((contents, verified.map_err(|error| OpenError::Store(data.to_owned(), error))?))
}
