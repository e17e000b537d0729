//! Notifications of a standing publication, and of its updates. One command may make a million, so they share their
//! bodies and skip the sorting of ordinary drafts.

use std::{hint::black_box, sync::Arc};

use foldhash::HashMap;
use waypost_model::{
    AlertBody, Body, ChannelKey, Evidence, Few, Id, PlaceRow, Priority, PublicationKeys, Receipt, SubscriptionKey,
    SubscriptionRow, UpdateEvent, UserKey, Witnesses,
};

use super::{Dispatch, Inbox, are_strangers, receipts::readers_who};
use crate::{
    catalog::{PREFETCHED_USERS, Publication, Viewer},
    rules::Rules,
    transaction::CommandInfo,
};

/// Room for the changes that end a command. Without it, one more would move a million.
const SPARE_CHANGES: usize = 64;

/// How a standing publication first concerns a user.
pub struct Match<'a> {
    pub subscription: &'a Arc<SubscriptionRow>,
    /// Those of all the user's subscriptions that match.
    pub channels: Few<ChannelKey>,
    pub place: Option<&'a PlaceRow>,
    pub address: Option<&'a Id>,
    /// The delivery follows from the user's own position, which a share may show.
    pub is_in_sight: bool,
    /// The subscription reads a place or a context.
    pub is_revealing: bool,
    /// Staff made the subscription for some users only.
    pub is_aimed: bool,
}

/// An update for one who has had the publication.
pub struct Followup {
    pub user: UserKey,
    pub channels: Few<ChannelKey>,
    pub priority: Priority,
    /// As in the user's first receipt.
    pub witnesses: Witnesses,
    pub is_unaimed: bool,
    pub address: Option<Id>,
}

/// The notifications that one command has yet to send of one standing publication.
#[derive(Debug)]
pub struct AlertDrafts {
    publication: Arc<Publication>,
    command: CommandInfo,
    drafts: Vec<AlertDraft>,
    shared: HashMap<Variant, Shared>,
}

#[derive(Debug)]
struct AlertDraft {
    user: UserKey,
    subscription: Option<Arc<SubscriptionRow>>,
    /// `None` if there are no channels and the user is the only witness, as for most of a crowd.
    particulars: Option<Box<(Few<ChannelKey>, Witnesses)>>,
    shared: Shared,
}

impl AlertDraft {
    fn new(
        user: UserKey,
        subscription: Option<Arc<SubscriptionRow>>,
        particulars: (Few<ChannelKey>, Witnesses),
        shared: Shared,
    ) -> Self {
        let particulars = (particulars != Self::usual(user)).then(|| Box::new(particulars));
        Self { user, subscription, particulars, shared }
    }

    fn usual(user: UserKey) -> (Few<ChannelKey>, Witnesses) {
        (Few::new(), Witnesses::Only(Few::from_slice(&[user])))
    }

    fn channel_count(&self) -> usize {
        self.particulars.as_ref().map_or(0, |particulars| particulars.0.len())
    }
}

/// What the notifications of one variant have in common.
type Shared = Arc<(Arc<Body>, Arc<Evidence>)>;

/// What tells the bodies and the evidence of one command apart.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Variant {
    place: Option<Id>,
    address: Option<Id>,
    priority: Priority,
    is_unaimed: bool,
    subscription: Option<SubscriptionKey>,
}

impl AlertDrafts {
    pub fn new(publication: &Arc<Publication>, command: CommandInfo) -> Self {
        Self { publication: publication.clone(), command, drafts: Vec::new(), shared: HashMap::default() }
    }

    pub fn users(&self) -> impl Iterator<Item = UserKey> {
        self.drafts.iter().map(|draft| draft.user)
    }

    pub fn reserve(&mut self, users: usize) {
        self.drafts.reserve_exact(users);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.drafts.is_empty()
    }

    pub fn add_first(&mut self, rules: &Rules, inbox: &Inbox, found: Match<'_>) {
        let (row, witnesses) = (found.subscription, self.witnesses(rules, inbox, &found));
        let variant = Variant {
            place: found.place.map(|place| place.id.clone()),
            address: found.address.cloned(),
            priority: self.publication.record.priority(),
            is_unaimed: !found.is_aimed,
            subscription: row.record.channels.as_ref().map(|_| row.key),
        };
        let (subscription, shared) = (Some(row.clone()), self.shared(variant, None));
        self.drafts.push(AlertDraft::new(row.user, subscription, (found.channels, witnesses), shared));
    }

    pub fn add_update(
        &mut self,
        event: UpdateEvent,
        Followup { user, channels, priority, witnesses, is_unaimed, address }: Followup,
    ) {
        let variant = Variant { place: None, address, priority, is_unaimed, subscription: None };
        let shared = self.shared(variant, Some(event));
        self.drafts.push(AlertDraft::new(user, None, (channels, witnesses), shared));
    }

    fn shared(&mut self, variant: Variant, update: Option<UpdateEvent>) -> Shared {
        let (publication, at) = (&self.publication, self.command.now);
        let new = |Variant { place, address, priority, is_unaimed, subscription }: &Variant| {
            let (record, revision, priority) = (&publication.record, publication.revision(), *priority);
            let is_unaimed = *is_unaimed && record.is_public_alert();
            let body = AlertBody {
                publication: publication.key,
                publication_id: publication.id.clone(),
                revision,
                update,
                priority,
                place: place.clone(),
                address: address.clone(),
            };
            let evidence = Evidence {
                revision,
                at,
                priority,
                is_unaimed,
                subscription: *subscription,
                sent_revision: None,
                address: address.clone(),
            };
            Arc::new((Arc::new(Body::Alert(Box::new(body))), Arc::new(evidence)))
        };
        self.shared.entry(variant).or_insert_with_key(new).clone()
    }

    /// Whose report may count the delivery. Only a share without `only_in` lets anyone, since a user gets the
    /// publication once, and may have got it out of sight.
    fn witnesses(&self, rules: &Rules, inbox: &Inbox, found: &Match<'_>) -> Witnesses {
        let (catalog, record, row) = (rules.catalog(), &self.publication.record, found.subscription);
        let (user, own) = (&catalog.users[row.user], Witnesses::Only(Few::from_slice(&[row.user])));
        if found.is_revealing {
            own
        } else if record.reaches_anywhere() {
            let is_capped =
                row.record.max_per.is_some() || inbox.strangers.could_be_used_up(rules, self.command, row.user);
            if is_capped { own } else { Witnesses::Anyone }
        } else if found.is_in_sight && !user.shares.is_empty() {
            let sees = |reader: Viewer<'_>| catalog.sees_by(reader, user, |share| share.only_in.is_none());
            readers_who(rules, user, &self.publication, sees)
        } else {
            own
        }
    }
}

impl Dispatch<'_> {
    pub(super) fn send_alerts(&mut self, AlertDrafts { publication, drafts, .. }: AlertDrafts) {
        let items = PublicationKeys::from_iter([publication.key]);
        // Each notice has a receipt, and each of its channels a cursor and another receipt.
        self.tx.reserve(drafts.iter().map(|draft| 2 + 2 * draft.channel_count()).sum::<usize>() + SPARE_CHANGES);
        let mut drafts = drafts.into_iter();
        for index in 0.. {
            if index % PREFETCHED_USERS == 0 {
                for draft in drafts.as_slice().iter().take(PREFETCHED_USERS) {
                    self.inbox.prefetch(draft.user);
                    black_box(
                        draft
                            .subscription
                            .as_ref()
                            .map(|row| (Arc::strong_count(row), row.record.max_per, row.id.len())),
                    );
                }
            }
            let Some(AlertDraft { user, subscription, particulars, shared }) = drafts.next() else { break };
            let (channels, witnesses) = particulars.map_or_else(|| AlertDraft::usual(user), |particulars| *particulars);
            let (body, evidence) = &*shared;
            let stranger = self.tx.command().cause.filter(|cause| are_strangers(self.rules, *cause, user));
            if stranger.is_some_and(|stranger| !self.inbox.strangers.has_room(stranger, user)) {
                continue;
            }
            if let Some(row) = subscription.as_ref().filter(|row| !self.take_room(row, evidence.priority)) {
                self.inbox.caps.note_drop(self.tx, row, &items);
                continue;
            }
            self.count_stranger(stranger, user);
            let seq = self.next_seq(user, body);
            let mut route = self.inbox.cursors.route(self.tx, channels, seq, evidence.priority);
            if publication.record.track {
                route.iter_mut().for_each(|route| route.tracked.push((items.clone(), witnesses.clone())));
                let receipt = Receipt { user, seq, witnesses, outcome: None, evidence: Some(evidence.clone()) };
                self.tx.put_receipt(items.clone(), receipt);
            }
            self.store(user, seq, subscription.as_deref(), body.clone(), route);
        }
    }
}
