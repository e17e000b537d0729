//! What a kind of subscription may read and write besides its own state.

use std::sync::Arc;

use waypost_model::{Body, PlaceRow, Priority, SubscriptionRow, Time, UserKey};

use crate::{
    budgets::{ARRIVAL_STEPS, Budgets, Meter},
    catalog::{Author, Catalog, FilterInputs, Viewer},
    command::Check,
    inbox::{Draft, Inbox, Outbox},
    rules::Rules,
    tracking::Users,
    transaction::{CommandInfo, Transaction},
};

/// The steps charged for telling a watcher of one event.
const EVENT_STEPS: u64 = 2000;
const STEPS_PER_INCLUDED_BYTE: u64 = 4;

/// What a kind may read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub rules: &'a Rules,
    pub users: &'a Users,
    pub inbox: &'a Inbox,
    pub budgets: &'a Budgets,
    pub command: CommandInfo,
}

impl<'a> View<'a> {
    pub fn catalog(self) -> &'a Catalog {
        self.rules.catalog()
    }

    pub fn now(self) -> Time {
        self.command.now
    }

    pub fn meter(self) -> Meter<'a> {
        self.budgets.meter(self.rules, self.command)
    }

    pub fn viewer(self, user: UserKey) -> Viewer<'a> {
        Viewer::User(&self.catalog().users[user])
    }

    /// The inputs for a filter that is evaluated for this user, with their places and context.
    pub fn inputs_for(self, user: UserKey) -> FilterInputs<'a> {
        FilterInputs { reader: self.users[user].as_reader(), ..FilterInputs::new(self.catalog(), self.viewer(user)) }
    }
}

/// A [`View`], and the two things that a kind may write: rows and timers, and drafts of notifications.
pub struct Context<'a> {
    pub view: View<'a>,
    pub tx: &'a mut Transaction,
    pub outbox: &'a mut Outbox,
}

impl Context<'_> {
    /// Drafts an event for a subscription to people, and charges its owner. The event is dropped if the subscription is
    /// not active. `depth` is that of the place, where the order of notifications depends on it.
    pub fn notify_watcher(&mut self, row: &Arc<SubscriptionRow>, body: Body, place: Option<&PlaceRow>, depth: u32) {
        let (view, meter) = (self.view, self.view.meter());
        let (inputs, open) = match row.record.when {
            Some(_) => (view.inputs_for(row.user), meter.open(row.user, ARRIVAL_STEPS)),
            None => (FilterInputs::new(view.catalog(), Viewer::Administrator), None),
        };
        let account = open.as_ref().map(|open| &open.account);
        let is_wanted = is_active(inputs.at(place).charged_to(account), row, view.now());
        let steps = account.map_or(0, |account| account.spent(Author::Staff));
        meter.close(open);
        let included = body.included().map_or(0, |included| STEPS_PER_INCLUDED_BYTE * included.footprint() as u64);
        meter.charge_watcher(row, steps + included + EVENT_STEPS);
        if is_wanted {
            self.outbox.push(Draft::to(row.clone(), Arc::new(body), depth));
        }
    }
}

/// Whether a subscription has not expired, is within its schedule, and has a `when` that holds.
pub fn is_active<'a>(inputs: FilterInputs<'a>, row: &'a SubscriptionRow, now: Time) -> bool {
    Check::OF_SUBSCRIPTION.into_iter().all(|check| passes_own_check(inputs, check, row, now))
}

/// Evaluates one of [`Check::OF_SUBSCRIPTION`].
pub fn passes_own_check<'a>(inputs: FilterInputs<'a>, check: Check, row: &'a SubscriptionRow, now: Time) -> bool {
    match check {
        Check::Unexpired => !now.has_reached(row.record.expires_at),
        Check::Schedule => {
            inputs.catalog.is_open(row.record.schedule.as_ref(), Some(row.user), now)
                || inputs.publication.is_some_and(|each| each.record.priority() == Priority::Critical)
        }
        Check::SubscriptionWhen => inputs.holds(row.record.when.as_ref()),
        Check::Audience | Check::Live | Check::Topic | Check::Filter | Check::When => {
            unreachable!("{check:?} is a check of the publication")
        }
    }
}
