//! The steps that a member's filters may take in one command or read. A step is about a nanosecond.

use std::cell::Cell;

use waypost_filter::Budget;
use waypost_model::{Code, Refusal, Role, UserKey};

use super::{Catalog, Publication, Viewer};

/// For one evaluation of the `where` or the `when` of a member's publication, on whoever's behalf.
pub(crate) const AUTHOR_STEPS: u64 = 10_000;
const SUGGESTION_STEPS: u64 = 2_000_000;
const READ_STEPS: u64 = 200_000_000;
const READ_STEPS_PER_PUBLICATION: u64 = 100_000;
const READ_STEPS_ON_NOTES: u64 = 100_000_000;

/// Steps on what other members wrote are counted apart, so that no member can keep staff's content from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Staff,
    /// Members' publications.
    Member,
}

#[derive(Debug)]
pub struct Account {
    budgets: [Budget; 2],
    opened_with: [u64; 2],
    overruns: [Cell<u32>; 2],
}

impl Account {
    pub(crate) fn new(on_staff: u64, on_notes: u64) -> Self {
        let opened_with = [on_staff, on_notes];
        Self { budgets: opened_with.map(Budget::new), opened_with, overruns: Default::default() }
    }

    /// For a query, a feed or a recommendation. Staff and services have none.
    pub fn for_read(catalog: &Catalog, viewer: Viewer<'_>) -> Option<Self> {
        let steps = READ_STEPS + READ_STEPS_PER_PUBLICATION * catalog.publications.count() as u64;
        (!viewer.is_staff()).then(|| Self::new(steps, READ_STEPS_ON_NOTES))
    }

    /// For asking whether one publication suits a user.
    pub fn for_suggestion(user: Viewer<'_>) -> Option<Self> {
        (!user.is_staff()).then(|| Self::new(SUGGESTION_STEPS, SUGGESTION_STEPS))
    }

    /// A read that could not look at all of staff's content is refused, and not answered in part.
    pub fn require_enough(&self) -> Result<(), Refusal> {
        if self.overruns(Author::Staff) == 0 {
            return Ok(());
        }
        let detail = format!("over the limit of {} steps for a member's filters in one call", self.opened_with[0]);
        Err(Refusal::new(Code::OverLimit, detail).at("/filter"))
    }

    /// Whether some of members' publications were left out.
    pub fn is_partial(&self) -> bool {
        self.overruns(Author::Member) > 0
    }

    /// `None` if the budget ran out.
    pub(crate) fn run<T, E>(&self, author: Author, work: impl FnOnce(&Budget) -> Result<T, E>) -> Option<T> {
        let result = work(&self.budgets[author as usize]).ok();
        self.overruns[author as usize].update(|count| count + u32::from(result.is_none()));
        result
    }

    pub(crate) fn overruns(&self, author: Author) -> u32 {
        self.overruns[author as usize].get()
    }

    pub(crate) fn all_overruns(&self) -> u32 {
        self.overruns(Author::Staff) + self.overruns(Author::Member)
    }

    pub(crate) fn spent(&self, author: Author) -> u64 {
        self.opened_with[author as usize] - self.budgets[author as usize].left()
    }
}

impl Catalog {
    pub(crate) fn is_member(&self, user: UserKey) -> bool {
        self.users.get(user).is_some_and(|user| user.record.role == Role::Member)
    }

    /// Its author, if that is a member and staff did not save it last.
    pub fn member_author(&self, publication: &Publication) -> Option<UserKey> {
        publication.author().filter(|author| publication.by_staff != Some(true) && self.is_member(*author))
    }
}
