//! Who got which tracked publications.
//!
//! An arrival delivers all that waits in a place, and the next visitor gets the same. So a receipt is filed once, on the
//! shelf of its whole list, and each publication has a link to every shelf of several that it is on.

use std::{collections::BTreeMap, ops::RangeInclusive};

use fjall::Readable;
use foldhash::HashMap;
use waypost_model::{ChannelKey, Few, PublicationKey, PublicationKeys, Receipt, SendOutcome, SpaceKey, UserKey};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    Store, StoreError, codec,
    layout::{self, Shelf},
    pieces::Pieces,
    table::Table,
};

const EVERYONE: RangeInclusive<UserKey> = UserKey(0)..=UserKey(u64::MAX);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeliveryCounts {
    pub notified: usize,
    pub read: usize,
    /// The best that each channel did.
    pub outcomes: Vec<(UserKey, SendOutcome)>,
}

/// Those since the last checkpoint.
#[derive(Debug, Default)]
pub struct Receipts {
    shelves: HashMap<Shelf, (PublicationKeys, Vec<Receipt>)>,
    links: HashMap<PublicationKey, Few<Shelf>>,
}

fn shelf_of(publications: &[PublicationKey]) -> Shelf {
    if let [only] = publications {
        return Shelf::Single(*only);
    }
    let bytes: Vec<[u8; 8]> = publications.iter().map(|key| key.0.to_be_bytes()).collect();
    let digest = xxh3_128(bytes.as_flattened());
    Shelf::Bundle([(digest >> 64) as u64, digest as u64])
}

impl Receipts {
    pub fn is_empty(&self) -> bool {
        self.shelves.is_empty()
    }

    pub fn add(&mut self, publications: PublicationKeys, receipt: Receipt) {
        let shelf = shelf_of(&publications);
        let (_, receipts) = self.shelves.entry(shelf).or_insert_with(|| {
            publications.iter().for_each(|key| self.links.entry(*key).or_default().push(shelf));
            (publications, Vec::new())
        });
        receipts.push(receipt);
    }

    fn of(&self, publication: PublicationKey) -> impl Iterator<Item = &Receipt> {
        self.links.get(&publication).into_iter().flatten().flat_map(|shelf| &self.shelves[shelf].1)
    }

    pub fn write(&self, pieces: &mut Pieces<'_>, threads: &Table, space: SpaceKey) -> Result<(), StoreError> {
        for (shelf, (publications, receipts)) in &self.shelves {
            // The list comes after its links, so a bundle that has one has them all.
            if let Shelf::Bundle(digest) = *shelf
                && !threads.contains_key(shelf.key(space))?
            {
                for publication in publications.iter() {
                    pieces.insert(threads, layout::link_key(space, *publication, &digest), &[])?;
                }
                pieces.insert(threads, shelf.key(space), &codec::encode_page(publications.iter())?)?;
            }
            let mut pages = BTreeMap::<u64, Vec<&Receipt>>::new();
            receipts.iter().for_each(|receipt| pages.entry(layout::user_page(receipt.user)).or_default().push(receipt));
            for (page, receipts) in pages {
                add_to_page(pieces, threads, shelf.page_key(space, page), &receipts)?;
            }
        }
        Ok(())
    }
}

/// The first receipt stands, since reading that one is reading the publications. Of a channel's outcomes, the best does.
fn add_to_page(pieces: &mut Pieces<'_>, threads: &Table, key: Vec<u8>, new: &[&Receipt]) -> Result<(), StoreError> {
    let stored: Vec<Receipt> = threads.get(&key)?.map_or(Ok(Vec::new()), |page| codec::decode_page(&key, &page))?;
    let mut receipts: Vec<&Receipt> = stored.iter().chain(new.iter().copied()).collect();
    let channel = |receipt: &Receipt| receipt.outcome.map(|outcome| outcome.channel);
    let result = |receipt: &Receipt| receipt.outcome.map(|outcome| outcome.result);
    receipts.sort_by_key(|receipt| (receipt.user, &receipt.witnesses, channel(receipt), result(receipt), receipt.seq));
    receipts.dedup_by_key(|receipt| (receipt.user, &receipt.witnesses, channel(receipt)));
    if receipts.iter().copied().eq(&stored) {
        Ok(())
    } else {
        pieces.insert(threads, key, &codec::encode_page(receipts)?)
    }
}

impl Store {
    /// Moves a bundle's receipts to the shelf of those of its publications that are left. Otherwise each notice that
    /// comes and goes beside a lasting work would leave a bundle for good.
    pub(crate) fn reshelve(&self, space: SpaceKey, digest: [u64; 2], left: PublicationKeys) -> Result<(), StoreError> {
        let _no_checkpoint = self.hold_checkpoints()?;
        let (threads, bundle) = (&self.database.threads, Shelf::Bundle(digest));
        let (mut pieces, mut moved) = (Pieces::new(&self.database), Receipts::default());
        for entry in threads.range(bundle.page_key(space, 0)..=bundle.page_key(space, u64::MAX)) {
            let (key, page) = entry.into_inner()?;
            codec::decode_page(&key, &page)?.into_iter().for_each(|receipt| moved.add(left.clone(), receipt));
        }
        moved.write(&mut pieces, threads, space)?;
        left.iter().try_for_each(|each| pieces.remove(threads, layout::link_key(space, *each, &digest)))?;
        pieces.remove_prefix(threads, &bundle.key(space))?;
        pieces.write()
    }

    /// How many users have a receipt that `counts`, and how many of them have read up to it.
    pub fn delivery_counts(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        counts: impl Fn(&Receipt) -> bool,
    ) -> Result<DeliveryCounts, StoreError> {
        let mut outcomes: HashMap<ChannelKey, (UserKey, SendOutcome)> = HashMap::default();
        let first_seqs = self.first_receipts(space, publication, EVERYONE, |receipt| {
            let counts = counts(receipt);
            if let Some(outcome) = receipt.outcome.filter(|_| counts) {
                let (_, best) = outcomes.entry(outcome.channel).or_insert((receipt.user, outcome));
                *best = std::cmp::min_by_key(*best, outcome, |outcome| outcome.result);
            }
            counts && receipt.outcome.is_none()
        })?;
        let recent = self.recent(space);
        let recent = recent.read();
        let read =
            first_seqs.iter().filter(|(user, seq)| recent.marks.get(*user).is_some_and(|marks| marks.read >= **seq));
        Ok(DeliveryCounts {
            notified: first_seqs.len(),
            read: read.count(),
            outcomes: outcomes.into_values().collect(),
        })
    }

    /// Everyone who has a receipt, even if they have since been deleted.
    pub fn recipients(&self, space: SpaceKey, publication: PublicationKey) -> Result<Vec<UserKey>, StoreError> {
        Ok(self.first_receipts(space, publication, EVERYONE, |_| true)?.into_keys().collect())
    }

    pub fn has_receipt(&self, space: SpaceKey, publication: PublicationKey, user: UserKey) -> Result<bool, StoreError> {
        Ok(!self.first_receipts(space, publication, user..=user, |_| true)?.is_empty())
    }

    /// The lowest `seq` among each user's receipts that count.
    ///
    /// Memory is read before the disk, so one that a checkpoint moves in between is seen twice and never missed.
    fn first_receipts(
        &self,
        space: SpaceKey,
        publication: PublicationKey,
        users: RangeInclusive<UserKey>,
        mut counts: impl FnMut(&Receipt) -> bool,
    ) -> Result<HashMap<UserKey, u64>, StoreError> {
        let mut first_seqs: HashMap<UserKey, u64> = HashMap::default();
        let mut note = |receipt: &Receipt| {
            if users.contains(&receipt.user) && counts(receipt) {
                let first = first_seqs.entry(receipt.user).or_insert(receipt.seq);
                *first = receipt.seq.min(*first);
            }
        };
        self.recent(space).read().folds().flat_map(|fold| fold.receipts.of(publication)).for_each(&mut note);

        // One snapshot, since a sweep may move receipts from one shelf to another.
        let (threads, snapshot) = (&self.database.threads, self.database.inner.snapshot());
        let links = snapshot.prefix(&threads.keyspace, layout::link_key(space, publication, &[]));
        for shelf in links.map(|link| layout::linked_shelf(&link.key()?)).chain([Ok(Shelf::Single(publication))]) {
            let shelf = shelf?;
            let [first, last] =
                [users.start(), users.end()].map(|user| shelf.page_key(space, layout::user_page(*user)));
            for entry in snapshot.range(&threads.keyspace, first..=last) {
                let (key, page) = threads.entry(entry).into_inner()?;
                codec::decode_page(&key, &page)?.iter().for_each(&mut note);
            }
        }
        Ok(first_seqs)
    }
}
