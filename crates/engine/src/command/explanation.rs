//! The reply to `explain`: why a user did or did not get a publication.

use minicbor::{Decode, Encode};
use waypost_model::{Blame, Id, PublicationKey, ReportProblem, UserKey};

#[derive(Clone, Debug, Encode, Decode)]
pub struct Explanation {
    #[n(0)]
    pub user: UserKey,
    /// `None` if it has `track` off, and so no receipts.
    #[n(1)]
    pub tracked: Option<PublicationKey>,
    /// One for each content subscription, shared ones too, by id.
    #[n(2)]
    pub verdicts: Vec<Verdict>,
    /// The user's last point, if it was dropped.
    #[n(3)]
    pub ignored_fix: Option<ReportProblem>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Verdict {
    #[n(0)]
    pub subscription: Id,
    #[n(1)]
    pub reason: Reason,
    /// Where the subscription hears it. Of several places, the one where it gets furthest.
    #[n(2)]
    pub place: Option<Id>,
    /// For a condition that fails, if the caller may read that condition.
    #[n(3)]
    pub blame: Option<Blame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Reason {
    #[n(0)]
    Fails(#[n(0)] Check),
    #[n(1)]
    NotInPlace,
    // In all that follow, it matches now.
    /// During this stay.
    #[n(2)]
    AlreadyDelivered,
    #[n(3)]
    Repeat,
    #[n(4)]
    Capped,
    /// The subscription sums publications up, and lists none.
    #[n(5)]
    Summary,
    /// It is matched only once, and the subscription was made after that.
    #[n(6)]
    SubscribedLater,
    /// It is matched only once, by how things stood then.
    #[n(7)]
    MatchedOnce,
    /// Nothing stands in its way, so a command that is under way is about to deliver it.
    #[n(8)]
    Due,
    /// A member's filter ran out of steps, here or when the publication was matched.
    #[n(9)]
    OverBudget,
}

impl Reason {
    pub fn matches(self) -> bool {
        !matches!(self, Self::Fails(_) | Self::NotInPlace | Self::OverBudget)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub enum Check {
    #[n(0)]
    Audience,
    #[n(1)]
    Live,
    #[n(2)]
    Topic,
    #[n(3)]
    Filter,
    /// The publication's.
    #[n(4)]
    When,
    #[n(5)]
    Unexpired,
    #[n(6)]
    Schedule,
    #[n(7)]
    SubscriptionWhen,
}

impl Check {
    pub(crate) const OF_PUBLICATION: [Self; 5] = [Self::Audience, Self::Live, Self::Topic, Self::Filter, Self::When];
    pub(crate) const OF_SUBSCRIPTION: [Self; 3] = [Self::Unexpired, Self::Schedule, Self::SubscriptionWhen];
}
