//! Removes the files that no attachment names: those of deleted ones, and what a failed upload or a crash left.

use std::{pin::pin, sync::Arc, time::SystemTime};

use foldhash::HashMap;
use futures_util::TryStreamExt;
use waypost_blobs::BlobError;

use super::parse_name;
use crate::app::App;

/// It lists every file, so it runs only when one may have been released, and once in a sweep's interval at most.
pub async fn collect(app: Arc<App>) {
    let rounds = async {
        loop {
            if let Err(error) = remove_strays(&app).await {
                tracing::error!(%error, "unwanted attachments could not be removed");
                app.host.files_released.notify_one();
            }
            tokio::time::sleep(app.settings.sweep_interval).await;
            app.host.files_released.notified().await;
        }
    };
    app.host.stopping.run_until_cancelled(rounds).await;
}

pub async fn remove_strays(app: &App) -> Result<(), BlobError> {
    app.files.blobs.remove_litter(SystemTime::now() - app.files.started_at.elapsed()).await?;
    let (mut names, mut spaces) = (pin!(app.files.blobs.names()), HashMap::default());
    while let Some(name) = names.try_next().await? {
        let Some((space, id)) = parse_name(&name) else { continue };
        // An upload ends only once its row is in the catalog, so this look must come first.
        if app.files.uploading.lock().contains(id) {
            continue;
        }
        if !spaces.contains_key(&space) {
            spaces.extend(app.host.spaces().into_iter().map(|handle| (handle.number, handle)));
        }
        let catalog = spaces.get(&space).map(|handle| handle.catalog());
        if catalog.is_none_or(|catalog| catalog.space.deleted || catalog.attachments.named(id).is_none()) {
            app.files.blobs.remove(&name).await?;
        }
    }
    Ok(())
}
