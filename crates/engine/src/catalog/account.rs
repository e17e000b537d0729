//! The steps that a member's filters may take in one command or read. A step is about a nanosecond.

use std::cell::Cell;

use waypost_filter::Budget;
use waypost_model::{Code, PublicationKey, Refusal, Role, UserKey};

use super::{Catalog, Publication, Viewer};

/// The steps allowed for one evaluation of the `where` or the `when` of a member's publication.
pub(crate) const AUTHOR_STEPS: u64 = 10_000;
const SUGGESTION_STEPS: u64 = 2_000_000;
const READ_STEPS: u64 = 200_000_000;
const READ_STEPS_PER_PUBLICATION: u64 = 100_000;
const READ_STEPS_ON_MEMBERS: u64 = 100_000_000;

/// Who wrote the publication that a filter is run on. The two have separate budgets, so that no member can keep staff's
/// content from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Staff,
    /// A member.
    Member,
}

/// The steps that one member's filters may take, and how often they have run out.
#[derive(Debug)]
pub struct Account {
    budgets: [Budget; 2],
    opened_with: [u64; 2],
    overruns: [Cell<u32>; 2],
}

impl Account {
    pub(crate) fn new(on_staff: u64, on_members: u64) -> Self {
        let opened_with = [on_staff, on_members];
        Self { budgets: opened_with.map(Budget::new), opened_with, overruns: Default::default() }
    }

    /// The account for a query, a feed or a recommendation. `None` for staff and services, who have no limit.
    pub fn for_read(catalog: &Catalog, viewer: Viewer<'_>) -> Option<Self> {
        let steps = READ_STEPS + READ_STEPS_PER_PUBLICATION * catalog.publications.count() as u64;
        (!viewer.is_staff()).then(|| Self::new(steps, READ_STEPS_ON_MEMBERS))
    }

    /// The account for asking whether one publication suits a user.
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

    /// Runs `work` on the budget for this author's publications. `None` if the budget ran out.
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

    /// Whether the publication exists, and has a [`member_author`](Self::member_author).
    pub(crate) fn is_by_member(&self, publication: PublicationKey) -> bool {
        self.publications.get(publication).is_some_and(|each| self.member_author(each).is_some())
    }

    /// The publication's author, if that is a member and staff did not save it last.
    pub fn member_author(&self, publication: &Publication) -> Option<UserKey> {
        publication.author().filter(|author| publication.by_staff != Some(true) && self.is_member(*author))
    }
}
