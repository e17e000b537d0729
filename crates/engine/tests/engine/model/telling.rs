//! Ends a command: asks every subscription what is new to it, and puts the notifications in order.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use waypost_model::{Cause, Id, SubscriptionKind, Time, VisitsKind};

use super::{
    Model,
    world::{Serial, Subscription, User, World},
};
use crate::harness::{Event, Note, Observed, Round};

/// What two worlds can't tell: the past that a rule reads.
#[derive(Default)]
pub struct Memory {
    /// Subscription and publication, for as long as the stay lasts.
    pub had: BTreeSet<(Serial, Serial)>,
    /// When a subscription saw a user enter a place.
    pub entered_at: BTreeMap<(Serial, Serial, Serial), Time>,
    pub has_been_live: BTreeSet<Serial>,
    pub inboxes: BTreeMap<Serial, Inbox>,
    pub receipts: Vec<Receipt>,
}

#[derive(Default)]
pub struct Inbox {
    pub length: u64,
    pub read: u64,
}

pub struct Receipt {
    pub user: Serial,
    pub seq: u64,
    pub delivery: Delivery,
    pub then: Rc<World>,
}

/// Of one tracked publication.
pub struct Delivery {
    pub publication: Serial,
    pub place: Option<Serial>,
    pub betrays_situation: bool,
}

/// One subscription across one command.
pub struct Turn<'a> {
    pub before: &'a World,
    pub after: &'a World,
    pub user: &'a User,
    pub subscription: &'a Subscription,
    /// The same subscription before the command, unless it is new.
    pub earlier: Option<&'a Subscription>,
    /// Why visits began or ended, if any did.
    pub cause: Cause,
    pub occurred_at: Time,
}

impl Turn<'_> {
    pub fn was_just_saved(&self) -> bool {
        self.earlier != Some(self.subscription)
    }

    pub fn tell(&self, depth: usize, event: Event) -> Telling {
        Telling::new(self.user, Some(self.subscription.id.clone()), depth, event)
    }
}

pub struct Telling {
    user: Serial,
    depth: usize,
    note: Note,
    pub deliveries: Vec<Delivery>,
}

impl Telling {
    pub fn new(user: &User, subscription: Option<Id>, depth: usize, event: Event) -> Self {
        let note = Note { to: user.id.clone(), subscription, event };
        Self { user: user.serial, depth, note, deliveries: Vec::new() }
    }

    fn rank(&self) -> impl Ord + use<> {
        let depth = self.depth as i64;
        let (class, depth, place, user) = match self.note.event.clone() {
            Event::Exit { place, user, .. } => (1, -depth, Some(place), Some(user)),
            Event::Enter { place, user, .. } => (2, depth, Some(place), Some(user)),
            Event::Occupancy { place, .. } => (3, 0, Some(place), None),
            Event::Items { place, .. } => (4, depth, place, None),
            Event::Count { place, .. } | Event::Values { place, .. } => (4, depth, Some(place), None),
            _ => (5, 0, None, None),
        };
        (self.note.to.clone(), class, depth, place, user, self.note.subscription.clone())
    }
}

impl Model {
    pub(super) fn finish_command(&mut self, cause: Cause, occurred_at: Time) {
        let before = std::mem::replace(&mut self.before, Rc::new(self.world.clone()));
        let (before, after, memory) = (&*before, &self.world, &mut self.memory);
        let mut tellings = Vec::new();
        for user in after.users.values() {
            for subscription in user.subscriptions.values() {
                let earlier = before.users.get(&user.serial).and_then(|user| user.subscriptions.get(&subscription.id));
                let earlier = earlier.filter(|earlier| earlier.serial == subscription.serial);
                let turn = Turn { before, after, user, subscription, earlier, cause, occurred_at };
                let news = match &subscription.record.kind {
                    SubscriptionKind::Content(selection) => turn.content(selection, memory),
                    SubscriptionKind::Proximity(_) | SubscriptionKind::State(_) => {
                        unreachable!("the model has no fixes")
                    }
                    SubscriptionKind::Related(_) => unreachable!("the model has no analyser"),
                    SubscriptionKind::Visits(watch) => match watch.kind {
                        VisitsKind::Presence { enter, exit, .. } => turn.presence(enter, exit, memory),
                        VisitsKind::Occupancy { reached, dropped, .. } => turn.occupancy(reached, dropped),
                    },
                };
                tellings.extend(news.into_iter().filter(|_| after.is_active(subscription)));
            }
        }
        memory
            .has_been_live
            .extend(after.publications.values().filter(|each| after.is_live(each)).map(|each| each.serial));
        self.send(tellings);
    }

    pub(super) fn send(&mut self, mut tellings: Vec<Telling>) {
        tellings.sort_by_cached_key(Telling::rank);
        let mut notes = Vec::new();
        for Telling { user, note, deliveries, .. } in tellings {
            let inbox = self.memory.inboxes.entry(user).or_default();
            inbox.length += 1;
            let receipt = |delivery| Receipt { user, seq: inbox.length, delivery, then: self.before.clone() };
            self.memory.receipts.extend(deliveries.into_iter().map(receipt));
            notes.push(note);
        }
        if !notes.is_empty() {
            self.rounds.push(Round { at_s: Observed::seconds(self.world.now), notes });
        }
    }
}
