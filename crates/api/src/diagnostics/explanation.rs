//! `POST /explain`: why a user did or did not get a publication.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{self as engine, Catalog, Check};
use waypost_model::UserDelivery;

use super::{
    deliveries::{ChannelDelivery, ChannelOutcome, Delivery},
    report_problems::ReportProblem,
};
use crate::common::{json::shortened, values::Name};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The user to ask about. Only a service may ask about another user.
    pub user: Name,
    pub publication: Name,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Explanation {
    /// Whether the user has ever received the publication as an item. Absent if the publication has `track` off.
    pub received: Option<bool>,
    /// Whether a channel has sent the latest version that the user got. `received` alone means only the inbox.
    pub reached: Option<bool>,
    /// Whether the user has read that version.
    pub read: Option<bool>,
    /// How each channel fared with that version.
    pub channels: Option<Vec<ChannelDelivery>>,
    /// One verdict for each of the user's content subscriptions, and each shared subscription that applies to the user.
    /// Sorted by id.
    pub subscriptions: Vec<Verdict>,
    /// Present if the user's last fix was dropped. The user may then be somewhere other than the verdicts assume.
    pub ignored_fix: Option<ReportProblem>,
}

impl Explanation {
    /// `deliveries` are the user's, and `None` if the publication is not tracked.
    pub fn new(catalog: &Catalog, found: engine::Explanation, deliveries: Option<&[UserDelivery]>) -> Self {
        let latest = deliveries.and_then(<[_]>::last);
        let channels = latest.and_then(|latest| Delivery::new(catalog, latest, None)).map(|shown| shown.channels);
        Self {
            received: deliveries.map(|all| !all.is_empty()),
            reached: channels.as_ref().map(|all| all.iter().any(|each| each.outcome == ChannelOutcome::Sent)),
            read: latest.map(|latest| latest.is_read),
            channels,
            subscriptions: found.verdicts.into_iter().map(Into::into).collect(),
            ignored_fix: found.ignored_fix.as_ref().map(Into::into),
        }
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Verdict {
    /// The subscription's id. The id of a shared subscription starts with `@`.
    #[schema(value_type = String)]
    id: Name,
    /// Whether every condition holds now.
    matches: bool,
    /// The first condition that fails. If none fails, the reason why the publication is not delivered now.
    reason: Reason,
    /// The reason, as a sentence for people to read.
    detail: String,
    /// The place in which the subscription receives the publication.
    place: Option<Name>,
    /// The part of a `filter`, `when` or `where` that does not hold, if the caller may read it.
    part: Option<String>,
    /// The value of each name in `part`.
    #[schema(value_type = Option<Object>)]
    values: Option<Map<String, Value>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Reason {
    Audience,
    NotLive,
    Topic,
    Filter,
    When,
    NotInPlace,
    Expired,
    Schedule,
    SubscriptionWhen,
    AlreadyDelivered,
    Repeat,
    Capped,
    Summary,
    SubscribedLater,
    MatchedOnce,
    Due,
    OverBudget,
}

fn in_words(reason: engine::Reason) -> (Reason, &'static str) {
    use engine::Reason as Why;
    match reason {
        Why::Fails(Check::Audience) => (Reason::Audience, "the user is not in the publication's audience"),
        Why::Fails(Check::Live) => (
            Reason::NotLive,
            "the publication has not started, has expired or was cancelled, is outside its schedule, or is `held` under a reserved topic",
        ),
        Why::Fails(Check::Topic) => (Reason::Topic, "none of the publication's topics fits the subscription's"),
        Why::Fails(Check::Filter) => (Reason::Filter, "the subscription's filter does not hold"),
        Why::Fails(Check::When) => (Reason::When, "the publication's `when` does not hold"),
        Why::NotInPlace => (Reason::NotInPlace, "the publication is not where the subscription listens"),
        Why::Fails(Check::Unexpired) => (Reason::Expired, "the subscription has expired"),
        Why::Fails(Check::Schedule) => (Reason::Schedule, "the subscription is outside its schedule"),
        Why::Fails(Check::SubscriptionWhen) => (Reason::SubscriptionWhen, "the subscription's `when` does not hold"),
        Why::AlreadyDelivered => (Reason::AlreadyDelivered, "it was already delivered"),
        Why::Repeat => (Reason::Repeat, "the user had it before, and a `repeat` held it back for this stay"),
        Why::Capped => {
            (Reason::Capped, "the subscription's `max_per`, or the limit on notifications from strangers, dropped it")
        }
        Why::Summary => (Reason::Summary, "the subscription sums up what waits on arrival, and lists no items"),
        Why::SubscribedLater => (Reason::SubscribedLater, "it went out once, before the subscription was made"),
        Why::MatchedOnce => (Reason::MatchedOnce, "it went out once, to those whom it matched when it became live"),
        Why::OverBudget => {
            (Reason::OverBudget, "a member's filters or `within_m` ran past their budget of work, and so did not match")
        }
        Why::Due => (Reason::Due, "it is about to be delivered"),
    }
}

impl From<engine::Verdict> for Verdict {
    fn from(verdict: engine::Verdict) -> Self {
        let (reason, words) = in_words(verdict.reason);
        let mut detail = words.to_owned();
        if let Some(blame) = &verdict.blame {
            let values =
                blame.values.iter().map(|(name, value)| format!(", and {name} is {}", shortened(&value.to_string())));
            detail = format!("{words}: it needs {}{}", blame.part, values.collect::<String>());
        }
        let (part, values) = verdict.blame.map(|blame| (blame.part, blame.values.into_iter().collect())).unzip();
        let (id, matches) = (Name(verdict.subscription), verdict.reason.matches());
        Self { id, matches, reason, detail, place: verdict.place.map(Name), part, values }
    }
}
