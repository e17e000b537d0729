//! Moves a single server's folder into a cluster, and a cluster into a folder. Neither changes its source.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc, time::Duration};

use tokio_util::task::AbortOnDropHandle;
use waypost_blobs::Blobs;
use waypost_channels::VAPID_KEY_FILE;
use waypost_model::{AttachmentRow, Row, SpaceKey, SpaceRow};
use waypost_runtime::{Config, DraftFolder, OpenError, attachments};
use waypost_store::{Options, Store, StoreError};

use super::{
    replica::{Destination, blocking, load_into, local},
    shared::Shared,
};
use crate::nats::{ClusterError, ClusterSettings, FORMAT, Journal, NodeId, PATIENCE, Position, Roster};

struct Contents {
    settings: Arc<SpaceRow>,
    attachments: Vec<Arc<AttachmentRow>>,
}

impl Contents {
    /// `None` for a deleted space.
    fn of(rows: &[Row]) -> Option<Self> {
        let settings = rows.iter().find_map(|row| if let Row::Space(row) = row { Some(row.clone()) } else { None })?;
        let attachments =
            rows.iter().filter_map(|row| if let Row::Attachment(row) = row { Some(row.clone()) } else { None });
        (!settings.deleted).then(|| Self { settings, attachments: attachments.collect() })
    }

    /// Each side is the files, and the space's number among them.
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

/// The scratch folder is beside the data folder, which has room for a snapshot.
async fn connect(config: &Config, cluster: &ClusterSettings) -> Result<(Shared, Blobs, tempfile::TempDir), OpenError> {
    if !cluster.is_set() {
        return Err(refusal("name the cluster's NATS servers with --nats"));
    }
    let beside = config.data.parent().filter(|parent| parent.is_dir()).unwrap_or(Path::new("."));
    let scratch = tempfile::TempDir::with_prefix_in(".waypost-transfer-", beside).map_err(ClusterError::Disk)?;
    let shared = Shared::open(config, cluster, scratch.path()).await?;
    let blobs = shared.blobs(config, cluster, scratch.path())?;
    Ok((shared, blobs, scratch))
}

/// All the spaces appear at once, or none does. Returns their ids.
pub async fn move_in(config: &Config, cluster: &ClusterSettings, skips_lost: bool) -> Result<Vec<String>, OpenError> {
    let (data, mut spaces) = (&config.data, BTreeMap::new());
    if !data.join("format").exists() {
        return Err(refusal(format!("{} is not a single server's data folder", data.display())));
    }
    let store = Store::open_for_export(data, config.key_ring()?, |key, rows| {
        spaces.extend(Contents::of(&rows).map(|contents| (key, contents)));
        Ok(())
    });
    let store = Arc::new(store.map_err(|error| OpenError::Store(data.clone(), error))?);
    let ((shared, blobs, _scratch), own_blobs) =
        (connect(config, cluster).await?, attachments::own_blobs(config, &store)?);
    let taken = |id: &str| refusal(format!("the cluster has a space `{id}` already; delete it there first"));
    let before = shared.directory.listing();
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
            let journal = Journal::create(&shared.nats).await?;
            numbers.insert(contents.settings.id.to_string(), journal.number);
            contents.copy_files((&own_blobs, key.0), (&blobs, journal.number), skips_lost).await?;
            send_space(&shared, &journal, store.clone(), key).await?;
        }
        let listed = shared.directory.edit(|listing| {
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
        // The nodes clear away what was sent. If the last edit did land, there is nothing to clear.
        _ = shared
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
    if vapid_key.is_some() && shared.directory.listing().vapid_key != vapid_key {
        tracing::warn!("the cluster has another key for Web Push, so the folder's browsers must subscribe again");
    }
    if before.vapid_key.is_some() && shared.directory.listing().vapid_key != before.vapid_key {
        tracing::warn!("the cluster now has the folder's key for Web Push; restart any node that is running");
    }
    Ok(numbers.into_keys().collect())
}

/// It is a snapshot from before the journal's first record.
async fn send_space(shared: &Shared, journal: &Journal, store: Arc<Store>, key: SpaceKey) -> Result<(), ClusterError> {
    let mut draft = shared.snapshots.draft(journal.number)?;
    let draft =
        blocking(move || store.export(key, || (), |piece| draft.push(piece)).map(|()| draft).map_err(local)).await?;
    let snapshots = [shared.snapshots.store(draft, Position::default()).await?];
    match tokio::time::timeout(PATIENCE, journal.begin_epoch(Position::default(), &snapshots, NodeId::default())).await
    {
        Ok(Ok(Some(_))) => Ok(()),
        _ => Err(ClusterError::Unreachable("a new space's journal took no record".to_owned())),
    }
}

#[derive(Clone)]
struct Place(Arc<Store>, SpaceKey);

impl Destination for Place {
    fn store(&self) -> (&Store, SpaceKey) {
        (&self.0, self.1)
    }
}

/// Returns the spaces' ids.
pub async fn move_out(config: &Config, cluster: &ClusterSettings, skips_lost: bool) -> Result<Vec<String>, OpenError> {
    let data = &config.data;
    let draft = DraftFolder::begin(data)?;
    let (shared, blobs, _scratch) = connect(config, cluster).await?;
    require_no_nodes(&shared, cluster.node_timeout).await?;
    let listing = shared.directory.listing();
    let failed = |error: StoreError| OpenError::Store(data.clone(), error);
    let store =
        Arc::new(Store::open(&draft.path(), Options::default(), config.key_ring()?, |_, _| Ok(())).map_err(failed)?);
    let (own_blobs, mut ids, mut last_key) = (attachments::own_blobs(config, &store)?, Vec::new(), 0);
    for (id, &number) in &listing.spaces {
        let first_key = last_key + 1;
        let new_place = || {
            last_key += 1;
            Place(store.clone(), SpaceKey(last_key))
        };
        let loaded = load_into(&shared, &Journal::new(&shared.nats, number), new_place).await;
        let (Place(_, key), ..) = loaded.map_err(|error| refusal(format!("the space `{id}`: {error}")))?;
        // A try that failed may have left a part of it.
        store.discard((first_key..key.0).map(SpaceKey)).map_err(failed)?;
        if let Some(contents) = Contents::of(&store.load(key).map_err(failed)?) {
            contents.copy_files((&blobs, number), (&own_blobs, key.0), skips_lost).await?;
            ids.push(id.clone());
        }
    }
    store.checkpoint().map_err(failed)?;
    drop(store);
    listing.vapid_key.iter().try_for_each(|key| draft.add_secret(VAPID_KEY_FILE, key))?;
    draft.finish().map(|()| ids)
}

/// What they answered after the copy would be lost.
async fn require_no_nodes(shared: &Shared, timeout: Duration) -> Result<(), OpenError> {
    let roster = Arc::new(Roster::open(&shared.nats, NodeId::default(), timeout).await?);
    let _listening = AbortOnDropHandle::new(tokio::spawn(roster.clone().listen().await?));
    tokio::time::sleep(timeout / 2).await;
    let live = roster.census().nodes().next().map(|report| report.name.clone());
    live.map_or(Ok(()), |name| Err(refusal(format!("the node {name} is running; stop every node first"))))
}
