//! Removes the files that no attachment names: those of deleted ones, and what a failed upload or a crash left.

use std::{pin::pin, sync::Arc, time::SystemTime};

use foldhash::HashMap;
use futures_util::TryStreamExt;
use waypost_blobs::BlobError;

use super::{Attachments, parse_name};

impl Attachments {
    /// It lists every file, so it runs only when one may have been released, and once in a sweep's interval at most.
    pub(crate) async fn collect_strays(self: Arc<Self>) {
        let rounds = async {
            loop {
                if let Err(error) = self.remove_strays().await {
                    tracing::error!(%error, "unwanted attachments could not be removed");
                    self.host.files_released.notify_one();
                }
                tokio::time::sleep(self.host.config.sweep_interval).await;
                self.host.files_released.notified().await;
            }
        };
        self.host.stopping.run_until_cancelled(rounds).await;
    }

    pub(crate) async fn remove_strays(&self) -> Result<(), BlobError> {
        self.blobs.remove_litter(SystemTime::now() - self.started_at.elapsed()).await?;
        let (mut names, mut spaces) = (pin!(self.blobs.names()), HashMap::default());
        while let Some(name) = names.try_next().await? {
            let Some((space, id)) = parse_name(&name) else { continue };
            // An upload ends only once its row is in the catalog, so this look must come first.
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
