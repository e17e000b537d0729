//! The chains of CAP messages, and which message of a chain is in force.

use std::{collections::BTreeMap, sync::Arc};

use foldhash::{HashMap, HashSet};
use waypost_model::{
    CapChainRow, CapContent, CapHead, CapId, CapMessage, Key, PublicationKey, Row, RowKey, Time, Version,
};

use crate::transaction::Transaction;

#[derive(Debug, Default)]
pub struct CapChains {
    rows: BTreeMap<Key, Arc<CapChainRow>>,
    by_message: HashMap<CapId, Key>,
}

impl CapChains {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn index(&mut self, row: Arc<CapChainRow>) {
        self.by_message.extend(row.arrived.iter().chain(&row.awaited).map(|id| (*id, row.key)));
        self.rows.insert(row.key, row);
    }

    pub(super) fn store(&mut self, tx: &mut Transaction, row: Arc<CapChainRow>) {
        tx.put(Row::CapChain(row.clone()));
        self.index(row);
    }

    fn chain_with(&self, id: &CapId) -> Option<&Arc<CapChainRow>> {
        self.rows.get(self.by_message.get(id)?)
    }

    /// The chain that has had this message. Some senders correct a message under the same identifier, so the head may
    /// come again with other content.
    pub(super) fn repeated_in(&self, message: &CapMessage) -> Option<&Arc<CapChainRow>> {
        self.chain_with(&message.id).filter(|chain| {
            let head = &chain.head;
            let is_correction =
                head.id == message.id && head.sent <= message.sent && head.version != Version::of(&message.content);
            chain.arrived.contains(&message.id) && !is_correction
        })
    }

    /// The chains that the message names. After a split, a reference to the common past counts only if the message names
    /// no part. A Cancel then ends every part.
    fn linked(&self, message: &CapMessage) -> Vec<Arc<CapChainRow>> {
        let own = self.own_references(message);
        let named = std::iter::once(&message.id).chain(&own).filter_map(|id| self.chain_with(id));
        let is_cancel = matches!(message.content, CapContent::Cancel(_));
        let parts = self.rows.values().filter(|chain| is_cancel && chain.split_from.iter().any(|id| own.contains(id)));
        BTreeMap::from_iter(named.chain(parts).map(|chain| (chain.key, chain.clone()))).into_values().collect()
    }

    fn own_references(&self, message: &CapMessage) -> Vec<CapId> {
        let common = HashSet::from_iter(self.rows.values().flat_map(|chain| &chain.split_from));
        let own = Vec::from_iter(message.references.iter().copied().filter(|id| !common.contains(id)));
        if own.iter().any(|id| self.chain_with(id).is_some()) { own } else { message.references.clone() }
    }

    /// The publications whose recipients the message may have to be told to.
    pub fn publications_affected_by(&self, message: &CapMessage) -> Vec<PublicationKey> {
        let chains = if self.repeated_in(message).is_some() { Vec::new() } else { self.linked(message) };
        chains.iter().flat_map(|chain| chain.current.iter().copied()).collect()
    }

    /// The chains that the message joins. An office that splits an alert sends an update for each part, all with the
    /// same time. The second of those begins a chain of its own. Its references are taken out, and returned.
    pub(super) fn chains_of(&self, message: &mut CapMessage) -> (Vec<Arc<CapChainRow>>, Vec<CapId>) {
        let chains = self.linked(message);
        let is_sibling = |chain: &Arc<CapChainRow>| chain.head.sent == message.sent && !follows(message, &chain.head);
        let is_new_alert = matches!(message.content, CapContent::Alert(_)) && self.chain_with(&message.id).is_none();
        if is_new_alert && chains.iter().any(is_sibling) {
            return (Vec::new(), std::mem::take(&mut message.references));
        }
        message.references = self.own_references(message);
        (chains, Vec::new())
    }

    /// One chain with these chains' messages and the new one. The caller gives it its publications, and stores it.
    pub(super) fn merge(
        &mut self,
        tx: &mut Transaction,
        (key, head): (Key, CapHead),
        chains: &[Arc<CapChainRow>],
        message: &CapMessage,
        ends_at: Time,
    ) -> CapChainRow {
        let (arrived, awaited) = (vec![message.id], message.references.clone());
        let mut merged =
            CapChainRow { key, head, arrived, awaited, current: Vec::new(), split_from: Vec::new(), ends_at };
        for chain in chains {
            merged.arrived.extend(&chain.arrived);
            merged.awaited.extend(&chain.awaited);
            merged.split_from.extend(&chain.split_from);
            merged.ends_at = merged.ends_at.max(chain.ends_at);
            if chain.key != key {
                self.rows.remove(&chain.key);
                tx.delete(RowKey::CapChain(chain.key));
            }
        }
        for ids in [&mut merged.arrived, &mut merged.awaited, &mut merged.split_from] {
            ids.sort_unstable();
            ids.dedup();
        }
        merged.awaited.retain(|id| merged.arrived.binary_search(id).is_err());
        merged
    }

    /// Forgets the chains that ended before `horizon`. Their publications stay.
    pub(in crate::records) fn forget_ended(&mut self, tx: &mut Transaction, horizon: Time) {
        for (key, chain) in self.rows.extract_if(.., |_, chain| chain.ends_at <= horizon) {
            chain.arrived.iter().chain(&chain.awaited).for_each(|id| _ = self.by_message.remove(id));
            tx.delete(RowKey::CapChain(key));
        }
    }
}

fn follows(message: &CapMessage, head: &CapHead) -> bool {
    head.id == message.id || message.references.contains(&head.id)
}

/// The index of the chain whose head has replaced the message, if any has. A reference decides that, and otherwise the
/// time at which each was sent.
pub(super) fn superseding(chains: &[Arc<CapChainRow>], message: &CapMessage) -> Option<usize> {
    let supersedes = |chain: &CapChainRow| {
        chain.awaited.contains(&message.id) || (!follows(message, &chain.head) && chain.head.sent >= message.sent)
    };
    (0..chains.len()).filter(|index| supersedes(&chains[*index])).max_by_key(|index| chains[*index].head.sent)
}
