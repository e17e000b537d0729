//! Subscriptions of every kind.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{
    self as model, Code, Id, ProximityRecord, Refusal, RelatedRecord, Scope, SharedRow, StateRecord, SubscriptionKind,
    SubscriptionRecord, SubscriptionRow, VisitsKind, VisitsRecord,
};

use crate::{
    common::{
        edit::Shown,
        json::check_fields_suit,
        limits::Limits,
        values::{Amount, Name, WireTime, check_fraction, id_set, names},
    },
    fields::user_filter::{self, Include},
    fields::{
        selection::{At, Select, Topics, condition, selection, text_of},
        timing::{MaxPer, Repeat, Schedule},
        watching::{Event, FromSelector, Who},
    },
};

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SubscriptionType {
    Content,
    Presence,
    Occupancy,
    Proximity,
    Related,
    State,
}

/// The fields of a subscription. Which ones apply depends on `type`. `content` takes `topic`, `filter`, `select`,
/// `repeat`, and `from` or `within_m`. `presence` takes `at`, `who`, `on`, `dwell_s`, `filter` and `include`.
/// `occupancy` takes `at`, `who`, `on` and `at_least`. `proximity` takes `who` and `within_m`. `related` takes `topic`,
/// `filter` and `threshold`. `state` takes `who`, `holds`, `for_s`, `on` and `include`.
#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SubscriptionFields {
    /// Required, except for a shared subscription, which is always `content`.
    #[serde(rename = "type")]
    kind: Option<SubscriptionType>,
    topic: Option<Topics>,
    /// A filter that publications must match, in CQL2 text. For `presence`, a filter on `user.*` and `place.*`.
    filter: Option<String>,
    /// The filter on `user.*` that makes the state.
    holds: Option<String>,
    /// How long `holds` must be true before the state begins. By default, 0.
    for_s: Option<Amount>,
    /// What each notification carries besides the ids, as far as the subscriber may see it.
    include: Option<Vec<Include>>,
    select: Option<Select>,
    repeat: Option<Repeat>,
    /// Receive what is published in these places or this area, wherever the subscriber is.
    from: Option<FromSelector>,
    /// The radius around the subscriber's fix that the subscription covers.
    within_m: Option<Amount>,
    /// The places to watch. By default, every place.
    at: Option<At>,
    /// The users to watch. By default, everyone whom the subscriber may see.
    who: Option<Who>,
    /// The events to notify about. For `presence`: `enter`, `exit`, `dwell` and `cross`, by default the first two. For
    /// `occupancy`: `reached` and `dropped`, by default both. For `state`: `began` and `ended`, by default both.
    on: Option<Vec<Event>>,
    /// How long a user must remain in a place to cause a `dwell`. Required if `on` has `dwell`.
    dwell_s: Option<Amount>,
    #[schema(minimum = 1)]
    at_least: Option<u64>,
    /// The minimum score, from 0 to 1. By default 0.15, or 0.25 with embeddings.
    #[schema(value_type = Option<f64>, minimum = 0, maximum = 1)]
    threshold: Option<Amount>,
    /// The subscription is active only while this filter is true.
    when: Option<String>,
    schedule: Option<Schedule>,
    max_per: Option<MaxPer>,
    expires_at: Option<WireTime>,
    /// The ids of the user's channels that get the notifications. They must exist. By default, the channels marked
    /// `default`.
    channels: Option<Vec<Name>>,
    /// For a shared subscription: the users that it applies to. By default, everyone.
    #[serde(rename = "for")]
    shared_with: Option<Who>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Subscription {
    id: Name,
    #[serde(flatten)]
    pub fields: SubscriptionFields,
    /// How many notifications `max_per` has dropped. Only a GET returns it. For a shared subscription, only services
    /// get it.
    pub dropped: Option<u64>,
    /// True while a member's subscription to people is paused because it caused too much work.
    /// It resumes by itself.
    paused: Option<bool>,
}

impl Shown for Subscription {
    const VOLATILE: &[&str] = &["dropped", "paused"];
}

pub fn check_id(id: &Id) -> Result<(), Refusal> {
    if id.starts_with('@') {
        return Err(Refusal::new(Code::InvalidField, "a user's subscription can't have an id that starts with `@`"));
    }
    Ok(())
}

impl SubscriptionFields {
    /// Validates a shared subscription, and returns its record and the users that it applies to.
    pub fn checked_as_shared(mut self, limits: &Limits) -> Result<(SubscriptionRecord, model::Who), Refusal> {
        self.kind.get_or_insert(SubscriptionType::Content);
        let who = Who::checked(self.shared_with.take(), "for")?;
        Ok((self.checked(limits)?, who))
    }

    pub fn checked(mut self, limits: &Limits) -> Result<SubscriptionRecord, Refusal> {
        let kind = self.kind.ok_or_else(|| Refusal::invalid("/type", "`type` is required"))?;
        self.check_fields_suit(kind)?;
        let kind = self.take_kind(kind, limits)?;
        let scope = self.take_scope(&kind)?;
        let when = condition(self.when, limits, "/when")?;
        crate::fields::filter_names::check_subscription(&kind, when.as_ref())?;
        Ok(SubscriptionRecord {
            scope,
            kind,
            channels: self.channels.map(id_set),
            expires_at: self.expires_at.map(|time| time.0),
            when,
            schedule: self.schedule.map(Schedule::checked).transpose()?,
            max_per: self.max_per.map(MaxPer::checked).transpose()?,
            repeat: self.repeat.map(Repeat::checked).transpose()?,
        })
    }

    fn check_fields_suit(&self, kind: SubscriptionType) -> Result<(), Refusal> {
        use SubscriptionType::{Content, Occupancy, Presence, Proximity, Related, State};
        let fields: [(&str, bool, &[SubscriptionType]); _] = [
            ("topic", self.topic.is_some(), &[Content, Related]),
            ("filter", self.filter.is_some(), &[Content, Related, Presence]),
            ("holds", self.holds.is_some(), &[State]),
            ("for_s", self.for_s.is_some(), &[State]),
            ("include", self.include.is_some(), &[Presence, State]),
            ("threshold", self.threshold.is_some(), &[Related]),
            ("select", self.select.is_some(), &[Content]),
            ("repeat", self.repeat.is_some(), &[Content]),
            ("from", self.from.is_some(), &[Content]),
            ("within_m", self.within_m.is_some(), &[Content, Proximity]),
            ("at", self.at.is_some(), &[Presence, Occupancy]),
            ("who", self.who.is_some(), &[Presence, Occupancy, Proximity, State]),
            ("on", self.on.is_some(), &[Presence, Occupancy, State]),
            ("dwell_s", self.dwell_s.is_some(), &[Presence]),
            ("at_least", self.at_least.is_some(), &[Occupancy]),
            ("for", self.shared_with.is_some(), &[]),
        ];
        check_fields_suit(&kind, &fields, "a subscription of this type")
    }

    fn take_kind(&mut self, kind: SubscriptionType, limits: &Limits) -> Result<SubscriptionKind, Refusal> {
        let required =
            |field: &str, how: &str| Refusal::invalid(format!("/{field}"), format!("`{field}` is required{how}"));
        let (who, include) = (Who::checked(self.who.take(), "who")?, Include::checked(self.include.take()));
        let kind = match kind {
            SubscriptionType::Content => {
                let selection = selection(self.topic.take(), self.filter.take(), self.select.take(), limits)?;
                return Ok(SubscriptionKind::Content(Arc::new(selection)));
            }
            SubscriptionType::Related => {
                let selection = selection(self.topic.take(), self.filter.take(), None, limits)?;
                let threshold = self.threshold.map(|fraction| check_fraction(fraction.0, "threshold")).transpose()?;
                return Ok(SubscriptionKind::Related(Arc::new(RelatedRecord { selection, threshold })));
            }
            SubscriptionType::Proximity => {
                let within_m = self.within_m.take().ok_or_else(|| required("within_m", ""))?.0;
                return Ok(SubscriptionKind::Proximity(ProximityRecord { who, within_m }));
            }
            SubscriptionType::State => {
                let holds = user_filter::holds(self.holds.as_ref().ok_or_else(|| required("holds", ""))?, limits)?;
                let [began, ended] = self.wanted([Event::Began, Event::Ended], "`began` and `ended`")?;
                let for_s = self.for_s.map_or(0.0, |for_s| for_s.0);
                return Ok(SubscriptionKind::State(StateRecord { who, holds, for_s, began, ended, include }));
            }
            SubscriptionType::Presence => {
                let events = [Event::Enter, Event::Exit, Event::Dwell, Event::Cross];
                let [enter, exit, dwell, cross] = self.wanted(events, "`enter`, `exit`, `dwell` and `cross`")?;
                if dwell && self.dwell_s.is_none() {
                    return Err(required("dwell_s", " when `on` has `dwell`"));
                }
                VisitsKind::Presence { enter, exit, cross, dwell, dwell_s: self.dwell_s.map(|dwell_s| dwell_s.0) }
            }
            SubscriptionType::Occupancy => {
                let [reached, dropped] = self.wanted([Event::Reached, Event::Dropped], "`reached` and `dropped`")?;
                let missing = || required("at_least", ", and must be 1 or more");
                VisitsKind::Occupancy {
                    at_least: self.at_least.filter(|count| *count > 0).ok_or_else(missing)?,
                    reached,
                    dropped,
                }
            }
        };
        let filter = self.filter.as_ref().map(|text| user_filter::at_place(text, limits, "/filter")).transpose()?;
        Ok(SubscriptionKind::Visits(VisitsRecord { kind, at: At::checked(self.at.take())?, who, filter, include }))
    }

    /// Which of the type's events `on` asks for. By default, the first two.
    fn wanted<const N: usize>(&self, events: [Event; N], in_words: &str) -> Result<[bool; N], Refusal> {
        let on = self.on.as_deref().unwrap_or(&events[..2]);
        match on.iter().position(|event| !events.contains(event)) {
            Some(index) => Err(Refusal::invalid(format!("/on/{index}"), format!("`on` may hold only {in_words} here"))),
            None => Ok(events.map(|event| on.contains(&event))),
        }
    }

    fn take_scope(&mut self, kind: &SubscriptionKind) -> Result<Scope, Refusal> {
        let is_summary =
            matches!(kind, SubscriptionKind::Content(selection) if selection.select != model::Select::Items);
        match (self.from.take(), self.within_m) {
            (None, None) => Ok(Scope::Here),
            (None, Some(within_m)) => Ok(Scope::Within(within_m.0)),
            (Some(_), Some(_)) => {
                Err(Refusal::invalid("/within_m", "a subscription takes `from` or `within_m`, not both"))
            }
            (Some(_), None) if is_summary => {
                Err(Refusal::invalid("/select", "a summary can't be combined with `from`"))
            }
            (Some(from), None) => from.checked(),
        }
    }

    fn show_events(&mut self, events: Vec<(Event, bool)>, include: model::Include) {
        self.on = Some(events.into_iter().filter_map(|(event, wanted)| wanted.then_some(event)).collect());
        self.include = Include::shown(include);
    }

    fn show_watch(&mut self, watch: &VisitsRecord) {
        let events = match watch.kind {
            VisitsKind::Presence { enter, exit, cross, dwell, dwell_s } => {
                (self.kind, self.dwell_s) = (Some(SubscriptionType::Presence), dwell_s.map(Amount));
                vec![(Event::Enter, enter), (Event::Exit, exit), (Event::Dwell, dwell), (Event::Cross, cross)]
            }
            VisitsKind::Occupancy { at_least, reached, dropped } => {
                (self.kind, self.at_least) = (Some(SubscriptionType::Occupancy), Some(at_least));
                vec![(Event::Reached, reached), (Event::Dropped, dropped)]
            }
        };
        self.show_events(events, watch.include);
        self.filter = watch.filter.as_ref().map(|filter| filter.text().to_owned());
        (self.at, self.who) = (At::shown(&watch.at), Who::shown(&watch.who));
    }
}

impl From<&SubscriptionRecord> for SubscriptionFields {
    fn from(record: &SubscriptionRecord) -> Self {
        let mut fields = Self {
            repeat: record.repeat.map(Repeat::from),
            from: FromSelector::shown(&record.scope),
            within_m: if let Scope::Within(within_m) = record.scope { Some(Amount(within_m)) } else { None },
            when: text_of(record.when.as_ref()),
            schedule: record.schedule.as_ref().map(Schedule::from),
            max_per: record.max_per.map(MaxPer::from),
            expires_at: record.expires_at.map(WireTime),
            channels: record.channels.as_deref().map(names),
            ..Self::default()
        };
        match &record.kind {
            SubscriptionKind::Visits(watch) => fields.show_watch(watch),
            SubscriptionKind::State(state) => {
                (fields.kind, fields.who) = (Some(SubscriptionType::State), Who::shown(&state.who));
                (fields.holds, fields.for_s) = (Some(state.holds.text().to_owned()), Some(Amount(state.for_s)));
                fields.show_events(vec![(Event::Began, state.began), (Event::Ended, state.ended)], state.include);
            }
            SubscriptionKind::Proximity(proximity) => {
                fields.kind = Some(SubscriptionType::Proximity);
                (fields.who, fields.within_m) = (Who::shown(&proximity.who), Some(Amount(proximity.within_m)));
            }
            SubscriptionKind::Related(related) => {
                (fields.kind, fields.threshold) = (Some(SubscriptionType::Related), related.threshold.map(Amount));
                fields.topic = Some(related.selection.topics.as_slice().into());
                fields.filter = text_of(related.selection.filter.as_ref());
            }
            SubscriptionKind::Content(selection) => {
                fields.kind = Some(SubscriptionType::Content);
                fields.topic = Some(selection.topics.as_slice().into());
                fields.filter = text_of(selection.filter.as_ref());
                fields.select = Some((&selection.select).into());
            }
        }
        fields
    }
}

impl Subscription {
    pub fn new(row: &SubscriptionRow, dropped: Option<u64>) -> Self {
        Self { id: Name::from(&row.id), fields: (&row.record).into(), dropped, paused: row.paused }
    }
}

impl From<&SharedRow> for Subscription {
    fn from(row: &SharedRow) -> Self {
        let fields = SubscriptionFields { shared_with: Who::shown(&row.who), ..(&row.record).into() };
        Self { id: Name::from(&row.id), fields, dropped: None, paused: None }
    }
}

/// A user of whom a state holds now: its subscription has sent `began`, and not yet `ended`.
#[derive(Serialize, ToSchema)]
pub struct HeldState {
    pub subscription: Name,
    pub user: Name,
    /// When `holds` became true.
    pub since: WireTime,
}
