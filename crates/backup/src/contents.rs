//! Reads a store, and sums up what it holds.

use std::{path::Path, sync::Arc};

use serde::Serialize;
use waypost_blobs::BlobError;
use waypost_engine::{Catalog, Space};
use waypost_model::{AttachmentRow, ChannelState, Time};
use waypost_runtime::{Config, OpenError, attachments};
use waypost_store::{Store, Verified};

/// What a folder or a backup holds.
#[derive(Default, Serialize)]
pub struct Contents {
    pub spaces: Vec<SpaceContents>,
    #[serde(rename = "encrypted")]
    pub is_encrypted: bool,
    /// How many shares a restore paused.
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
            self.shares += user.shares.values().filter(|share| share.is_current() && share.link.is_none()).count();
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
    /// The ids of the attachments whose files are missing or damaged.
    pub lost_attachments: Vec<String>,
    #[serde(skip)]
    files: (u64, Vec<Arc<AttachmentRow>>),
}

impl Contents {
    /// Fills in `lost_attachments`. `is_whole` checks one file, given its name and length.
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

/// Verifies a store, and loads each space as a server would, one at a time.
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
