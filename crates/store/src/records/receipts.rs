//! Receipts, which say who got which tracked publications.
//!
//! An arrival delivers all that waits in a place, and the next visitor gets the same. So a receipt is stored once, in
//! the group for its whole list of publications. A group for several publications is a bundle, and each publication has
//! a link to every bundle that it is in.

use std::collections::BTreeMap;

use foldhash::HashMap;
use waypost_model::{Few, PublicationKey, PublicationKeys, Receipt, SpaceKey};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    StoreError,
    encoding::{
        layout::{self, ReceiptGroup, Table},
        page::encode_page,
    },
    tables::{Snapshot, Writes},
};

/// Receipts that are not in the tables yet.
#[derive(Debug, Default)]
pub struct Receipts {
    groups: HashMap<ReceiptGroup, (PublicationKeys, Vec<Receipt>)>,
    links: HashMap<PublicationKey, Few<ReceiptGroup>>,
}

fn group_of(publications: &[PublicationKey]) -> ReceiptGroup {
    if let [only] = publications {
        return ReceiptGroup::Single(*only);
    }
    let bytes: Vec<[u8; 8]> = publications.iter().map(|key| key.0.to_be_bytes()).collect();
    let digest = xxh3_128(bytes.as_flattened());
    ReceiptGroup::Bundle([(digest >> 64) as u64, digest as u64])
}

impl Receipts {
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn add(&mut self, publications: PublicationKeys, receipt: Receipt) {
        self.group(publications, 0).push(receipt);
    }

    /// The receipts for these publications. A new list has `room` for that many.
    pub fn group(&mut self, publications: PublicationKeys, room: usize) -> &mut Vec<Receipt> {
        let group = group_of(&publications);
        let (_, receipts) = self.groups.entry(group).or_insert_with(|| {
            publications.iter().for_each(|key| self.links.entry(*key).or_default().push(group));
            (publications, Vec::with_capacity(room))
        });
        receipts
    }

    /// The order of a group's receipts does not matter, so the shorter list is the one that is copied.
    pub fn absorb(&mut self, other: Self) {
        for (publications, mut more) in other.groups.into_values() {
            let own = self.group(publications, 0);
            if more.len() > own.len() {
                std::mem::swap(own, &mut more);
            }
            own.extend(more);
        }
    }

    pub fn of(&self, publication: PublicationKey) -> impl Iterator<Item = &Receipt> {
        self.links.get(&publication).into_iter().flatten().flat_map(|group| &self.groups[group].1)
    }

    pub fn write(&self, writes: &mut Writes<'_>, stored: &Snapshot, space: SpaceKey) -> Result<(), StoreError> {
        for (group, (publications, receipts)) in &self.groups {
            // A bundle's list is written after its links, so a bundle that has a list has all of them.
            if let ReceiptGroup::Bundle(digest) = *group
                && !stored.contains(Table::Threads, &group.key(space))?
            {
                for publication in publications.iter() {
                    writes.insert(Table::Threads, &layout::link_key(space, *publication, &digest), &[])?;
                }
                writes.insert(Table::Threads, &group.key(space), &encode_page(publications.iter())?)?;
            }
            let mut pages = BTreeMap::<u64, Vec<&Receipt>>::new();
            receipts.iter().for_each(|receipt| pages.entry(layout::user_page(receipt.user)).or_default().push(receipt));
            for (page, receipts) in pages {
                add_to_page(writes, stored, group.page_key(space, page), &receipts)?;
            }
        }
        Ok(())
    }
}

/// It keeps each user's first receipt, since reading that notification is reading the publications. It also keeps the
/// best outcome of each channel. It does both for each revision.
fn add_to_page(writes: &mut Writes<'_>, stored: &Snapshot, key: Vec<u8>, new: &[&Receipt]) -> Result<(), StoreError> {
    let old: Vec<Receipt> = stored.page(Table::Threads, &key)?;
    let mut receipts: Vec<&Receipt> = old.iter().chain(new.iter().copied()).collect();
    let channel = |receipt: &Receipt| receipt.outcome.map(|outcome| outcome.channel);
    let result = |receipt: &Receipt| receipt.outcome.map(|outcome| outcome.result);
    receipts.sort_by_key(|receipt| {
        (receipt.user, receipt.revision(), &receipt.witnesses, channel(receipt), result(receipt), receipt.seq)
    });
    receipts.dedup_by_key(|receipt| (receipt.user, receipt.revision(), &receipt.witnesses, channel(receipt)));
    if receipts.iter().copied().eq(&old) {
        Ok(())
    } else {
        writes.insert(Table::Threads, &key, &encode_page(receipts)?)
    }
}
