//! Moves a single server's folder into a cluster, and a cluster into a folder. Neither changes its source.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc, time::Duration};

use tokio_util::task::AbortOnDropHandle;
use waypost_blobs::Blobs;
use waypost_channels::VAPID_KEY_FILE;
use waypost_model::{AttachmentRow, Row, SpaceKey, SpaceRow};
use waypost_runtime::{Config, DraftFolder, OpenError, attachments};
use waypost_store::{Options, Store, StoreError};

use crate::{
    nats::{CALL_TIMEOUT, ClusterError, ClusterSettings, FORMAT, Journal, JournalPosition, Membership, NodeId},
    node::replica::{Destination, blocking, load_into, local_error},
    storage::ClusterStorage,
};

struct SpaceFiles {
    settings: Arc<SpaceRow>,
    attachments: Vec<Arc<AttachmentRow>>,
}

impl SpaceFiles {
    /// Returns `None` for a deleted space.
    fn of(rows: &[Row]) -> Option<Self> {
        let settings = rows.iter().find_map(|row| if let Row::Space(row) = row { Some(row.clone()) } else { None })?;
        let attachments =
            rows.iter().filter_map(|row| if let Row::Attachment(row) = row { Some(row.clone()) } else { None });
        (!settings.deleted).then(|| Self { settings, attachments: attachments.collect() })
    }

    /// Copies the space's attachments. Each side is a storage, and the space's number in it.
    async fn copy_files(
        &self,
        (from, old): (&Blobs, u64),
        (to, new): (&Blobs, u64),
        skips_lost: bool,
    ) -> Result<(), OpenError> {
        for row in &self.attachments {
            for ((old, facts), (new, _)) in
                attachments::parts_of(old, row).into_iter().zip(attachments::parts_of(new, row))
            {
                let which = format!("the attachment `{}` of the space `{}`", row.id, self.settings.id);
                match from.copy(&old, facts.bytes, to.write(&new)).await {
                    Err(error) if error.is_loss() && skips_lost => tracing::warn!("{which} is left out: {error}"),
                    // With the wrong bucket, every file seems lost.
                    Err(error) if error.is_loss() => {
                        let advice = "check the bucket's settings, or go on without it by --skip-lost-attachments";
                        return Err(refusal(format!("{which}: {error}; {advice}")));
                    }
                    copied => copied.map_err(|error| refusal(format!("{which}: {error}")))?,
                }
            }
        }
        Ok(())
    }
}

fn refusal(cause: impl Into<String>) -> OpenError {
    OpenError::Unsuited(cause.into())
}

/// Opens the cluster's storage. The scratch folder is made beside the data folder, whose disk has room for a snapshot.
async fn connect(
    config: &Config,
    cluster: &ClusterSettings,
) -> Result<(ClusterStorage, Blobs, tempfile::TempDir), OpenError> {
    if !cluster.is_set() {
        return Err(refusal("name the cluster's NATS servers with --nats"));
    }
    let beside = config.data.parent().filter(|parent| parent.is_dir()).unwrap_or(Path::new("."));
    let scratch = tempfile::TempDir::with_prefix_in(".waypost-transfer-", beside).map_err(ClusterError::Disk)?;
    let storage = ClusterStorage::open(config, cluster, scratch.path()).await?;
    let blobs = storage.blobs(config, cluster, scratch.path())?;
    Ok((storage, blobs, scratch))
}

/// Copies a single server's spaces into the cluster, and returns their ids. All of them appear at once, or none does.
pub async fn move_in(config: &Config, cluster: &ClusterSettings, skips_lost: bool) -> Result<Vec<String>, OpenError> {
    let (data, mut spaces) = (&config.data, BTreeMap::new());
    if !data.join("format").exists() {
        return Err(refusal(format!("{} is not a single server's data folder", data.display())));
    }
    let store = Store::open_for_export(data, config.key_ring()?, |key, rows| {
        spaces.extend(SpaceFiles::of(&rows).map(|contents| (key, contents)));
        Ok(())
    });
    let store = Arc::new(store.map_err(|error| OpenError::Store(data.clone(), error))?);
    let ((storage, blobs, _scratch), own_blobs) =
        (connect(config, cluster).await?, attachments::own_blobs(config, &store)?);
    let taken = |id: &str| refusal(format!("the cluster has a space `{id}` already; delete it there first"));
    let before = storage.directory.listing();
    if before.format < FORMAT {
        return Err(refusal("the cluster has an older format; run this release on every node first"));
    }
    if let Some(space) = spaces.values().find(|space| before.spaces.contains_key(&*space.settings.id)) {
        return Err(taken(&space.settings.id));
    }
    if config.key_file.is_some() && before.keys.current.is_none() {
        return Err(refusal("the folder has a key file, and the cluster is not encrypted; rotate its keys first"));
    }

    let (mut numbers, vapid_key) = (BTreeMap::new(), fs::read_to_string(data.join(VAPID_KEY_FILE)).ok());
    let send_all = async {
        for (&key, contents) in &spaces {
            let journal = Journal::create(&storage.nats).await?;
            numbers.insert(contents.settings.id.to_string(), journal.number);
            contents.copy_files((&own_blobs, key.0), (&blobs, journal.number), skips_lost).await?;
            send_space(&storage, &journal, store.clone(), key).await?;
        }
        let listed = storage.directory.edit(|listing| {
            let clash = numbers.iter().find(|(id, number)| listing.spaces.get(*id).is_some_and(|its| its != *number));
            if let Some((id, _)) = clash {
                return Err(taken(id));
            }
            if listing.keys != before.keys {
                return Err(refusal("the cluster's keys changed meanwhile; try again"));
            }
            if listing.vapid_key.is_none() || listing.spaces.is_empty() {
                listing.vapid_key = vapid_key.clone().or(listing.vapid_key.take());
            }
            listing.spaces.extend(numbers.clone());
            Ok(())
        });
        listed.await?
    };
    if let Err(error) = send_all.await {
        // Mark what was sent as deleted, so that the nodes remove it. If the last edit did succeed, nothing is marked.
        _ = storage
            .directory
            .edit(|listing| {
                listing.gone.extend(
                    numbers
                        .iter()
                        .filter(|(id, number)| listing.spaces.get(*id) != Some(number))
                        .map(|(_, number)| number),
                );
            })
            .await;
        return Err(error);
    }
    if vapid_key.is_some() && storage.directory.listing().vapid_key != vapid_key {
        tracing::warn!("the cluster has another key for Web Push, so the folder's browsers must subscribe again");
    }
    if before.vapid_key.is_some() && storage.directory.listing().vapid_key != before.vapid_key {
        tracing::warn!("the cluster now has the folder's key for Web Push; restart any node that is running");
    }
    Ok(numbers.into_keys().collect())
}

/// Stores a space as a snapshot that precedes its journal's first record.
async fn send_space(
    storage: &ClusterStorage,
    journal: &Journal,
    store: Arc<Store>,
    key: SpaceKey,
) -> Result<(), ClusterError> {
    let mut draft = storage.snapshots.draft(journal.number)?;
    let draft =
        blocking(move || store.export(key, || (), |piece| draft.push(piece)).map(|()| draft).map_err(local_error))
            .await?;
    let snapshots = [storage.snapshots.store(draft, JournalPosition::default()).await?];
    match tokio::time::timeout(
        CALL_TIMEOUT,
        journal.begin_epoch(JournalPosition::default(), &snapshots, NodeId::default()),
    )
    .await
    {
        Ok(Ok(Some(_))) => Ok(()),
        _ => Err(ClusterError::Unreachable("a new space's journal took no record".to_owned())),
    }
}

#[derive(Clone)]
struct FolderDestination(Arc<Store>, SpaceKey);

impl Destination for FolderDestination {
    fn store(&self) -> (&Store, SpaceKey) {
        (&self.0, self.1)
    }
}

/// Copies a stopped cluster's spaces into a new single server's folder, and returns their ids.
pub async fn move_out(config: &Config, cluster: &ClusterSettings, skips_lost: bool) -> Result<Vec<String>, OpenError> {
    let data = &config.data;
    let draft = DraftFolder::begin(data)?;
    let (storage, blobs, _scratch) = connect(config, cluster).await?;
    require_no_nodes(&storage, cluster.node_timeout).await?;
    let listing = storage.directory.listing();
    let failed = |error: StoreError| OpenError::Store(data.clone(), error);
    let store =
        Arc::new(Store::open(&draft.path(), Options::default(), config.key_ring()?, |_, _| Ok(())).map_err(failed)?);
    let (own_blobs, mut ids, mut last_key) = (attachments::own_blobs(config, &store)?, Vec::new(), 0);
    for (id, &number) in &listing.spaces {
        let first_key = last_key + 1;
        let new_destination = || {
            last_key += 1;
            FolderDestination(store.clone(), SpaceKey(last_key))
        };
        let loaded = load_into(&storage.snapshots, &Journal::new(&storage.nats, number), new_destination).await;
        let (FolderDestination(_, key), ..) = loaded.map_err(|error| refusal(format!("the space `{id}`: {error}")))?;
        // A failed attempt may have left part of the space under an earlier key.
        store.discard((first_key..key.0).map(SpaceKey)).map_err(failed)?;
        if let Some(contents) = SpaceFiles::of(&store.load(key).map_err(failed)?) {
            contents.copy_files((&blobs, number), (&own_blobs, key.0), skips_lost).await?;
            ids.push(id.clone());
        }
    }
    store.checkpoint().map_err(failed)?;
    drop(store);
    listing.vapid_key.iter().try_for_each(|key| draft.add_secret(VAPID_KEY_FILE, key))?;
    draft.finish().map(|()| ids)
}

/// Refuses while any node runs, since the writes that it answered after the copy would be lost.
async fn require_no_nodes(storage: &ClusterStorage, timeout: Duration) -> Result<(), OpenError> {
    let membership = Arc::new(Membership::open(&storage.nats, NodeId::default(), timeout).await?);
    let _listening = AbortOnDropHandle::new(tokio::spawn(membership.clone().listen().await?));
    tokio::time::sleep(timeout / 2).await;
    let live = membership.view().nodes().next().map(|report| report.name.clone());
    live.map_or(Ok(()), |name| Err(refusal(format!("the node {name} is running; stop every node first"))))
}
