//! Removes orphans: files that no attachment names. Deletions, failed uploads and crashes leave them.

use std::{pin::pin, sync::Arc, time::SystemTime};

use foldhash::HashMap;
use futures_util::TryStreamExt;
use waypost_blobs::BlobError;

use super::{Attachments, parse_name};

impl Attachments {
    /// Removes orphans until the server stops. A pass lists every file, so it runs only after a file may have been
    /// released, and at most once per sweep interval.
    pub(crate) async fn collect_orphans(self: Arc<Self>) {
        let rounds = async {
            loop {
                if let Err(error) = self.remove_orphans().await {
                    tracing::error!(%error, "unwanted attachments could not be removed");
                    self.host.files_released.notify_one();
                }
                tokio::time::sleep(self.host.config.sweep_interval).await;
                self.host.files_released.notified().await;
            }
        };
        self.host.stopping.run_until_cancelled(rounds).await;
    }

    pub(crate) async fn remove_orphans(&self) -> Result<(), BlobError> {
        self.blobs.remove_partial_files(SystemTime::now() - self.started_at.elapsed()).await?;
        let (mut names, mut spaces) = (pin!(self.blobs.names()), HashMap::default());
        while let Some(name) = names.try_next().await? {
            let Some((space, id)) = parse_name(&name) else { continue };
            // Check the uploads before the catalog: an upload leaves this set only after its row is in the catalog.
            if self.uploading.lock().contains(id) {
                continue;
            }
            if !spaces.contains_key(&space) {
                spaces.extend(self.host.spaces().into_iter().map(|handle| (handle.number, handle)));
            }
            let catalog = spaces.get(&space).map(|handle| handle.catalog());
            if catalog.is_none_or(|catalog| catalog.space.deleted || catalog.attachments.named(id).is_none()) {
                self.blobs.remove(&name).await?;
            }
        }
        Ok(())
    }
}
