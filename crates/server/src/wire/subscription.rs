use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{
    self as model, Code, Id, Refusal, SubscriptionKind, SubscriptionRecord, SubscriptionRow, WatchKind, WatchRecord,
};

use super::{
    json::{check_fields_suit, nested_object},
    selection::{At, Select, Topics, selection},
    values::{Moment, Name, id_set, names},
};
use crate::settings::Limits;

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SubscriptionType {
    Content,
    Presence,
    Occupancy,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Enter,
    Exit,
    Reached,
    Dropped,
}

/// Some users, or a group. Give one of the two.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct Who {
    users: Option<Vec<Name>>,
    group: Option<Name>,
}

nested_object!(Who);

/// `content` takes `topic`, `filter` and `select`. `presence` takes `at`, `who` and `on`, and `occupancy` those and
/// `at_least`.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SubscriptionFields {
    #[serde(rename = "type")]
    kind: SubscriptionType,
    topic: Option<Topics>,
    /// In CQL2 text.
    filter: Option<String>,
    select: Option<Select>,
    /// By default, every place.
    at: Option<At>,
    /// By default, everyone whom the subscriber may see.
    who: Option<Who>,
    /// `enter` and `exit`, or `reached` and `dropped`. By default, both.
    on: Option<Vec<Event>>,
    at_least: Option<u64>,
    expires_at: Option<Moment>,
}

#[derive(Serialize, ToSchema)]
pub struct Subscription {
    id: Name,
    #[serde(flatten)]
    fields: SubscriptionFields,
}

pub fn check_id(id: &Id) -> Result<(), Refusal> {
    if id.starts_with('@') {
        return Err(Refusal::new(Code::InvalidField, "a user's subscription can't have an id that starts with `@`"));
    }
    Ok(())
}

impl SubscriptionFields {
    pub fn checked(self, limits: &Limits) -> Result<SubscriptionRecord, Refusal> {
        self.check_fields_suit_type()?;
        let expires_at = self.expires_at.map(|time| time.0);
        let kind = match self.kind {
            SubscriptionType::Content => {
                SubscriptionKind::Content(Arc::new(selection(self.topic, self.filter, self.select, limits)?))
            }
            SubscriptionType::Presence => {
                let [enter, exit] = self.wanted([Event::Enter, Event::Exit], "`enter` and `exit`")?;
                self.watch(WatchKind::Presence { enter, exit })?
            }
            SubscriptionType::Occupancy => {
                let [reached, dropped] = self.wanted([Event::Reached, Event::Dropped], "`reached` and `dropped`")?;
                let missing = || Refusal::invalid("/at_least", "`at_least` is required, and must be 1 or more");
                let at_least = self.at_least.filter(|count| *count > 0).ok_or_else(missing)?;
                self.watch(WatchKind::Occupancy { at_least, reached, dropped })?
            }
        };
        Ok(SubscriptionRecord { kind, expires_at })
    }

    fn check_fields_suit_type(&self) -> Result<(), Refusal> {
        use SubscriptionType::{Content, Occupancy, Presence};
        let fields: [(&str, bool, &[SubscriptionType]); _] = [
            ("topic", self.topic.is_some(), &[Content]),
            ("filter", self.filter.is_some(), &[Content]),
            ("select", self.select.is_some(), &[Content]),
            ("at", self.at.is_some(), &[Presence, Occupancy]),
            ("who", self.who.is_some(), &[Presence, Occupancy]),
            ("on", self.on.is_some(), &[Presence, Occupancy]),
            ("at_least", self.at_least.is_some(), &[Occupancy]),
        ];
        check_fields_suit(&self.kind, &fields, "a subscription of this type")
    }

    /// Which of the type's events `on` asks for.
    fn wanted(&self, events: [Event; 2], in_words: &str) -> Result<[bool; 2], Refusal> {
        let on = self.on.as_deref().unwrap_or(&events);
        match on.iter().position(|event| !events.contains(event)) {
            Some(index) => Err(Refusal::invalid(format!("/on/{index}"), format!("`on` may hold only {in_words} here"))),
            None => Ok(events.map(|event| on.contains(&event))),
        }
    }

    fn watch(self, kind: WatchKind) -> Result<SubscriptionKind, Refusal> {
        let who = match self.who.map(|who| (who.users, who.group)) {
            None => model::Who::Everyone,
            Some((Some(users), None)) => model::Who::Users(id_set(users)),
            Some((None, Some(group))) => model::Who::Group(group.0),
            Some(_) => return Err(Refusal::invalid("/who", "`who` takes either `users` or `group`")),
        };
        Ok(SubscriptionKind::Watch(WatchRecord { kind, at: At::checked(self.at)?, who }))
    }

    fn show_watch(&mut self, watch: &WatchRecord) {
        let events;
        (self.kind, self.at_least, events) = match watch.kind {
            WatchKind::Presence { enter, exit } => {
                (SubscriptionType::Presence, None, [(Event::Enter, enter), (Event::Exit, exit)])
            }
            WatchKind::Occupancy { at_least, reached, dropped } => {
                (SubscriptionType::Occupancy, Some(at_least), [(Event::Reached, reached), (Event::Dropped, dropped)])
            }
        };
        self.on = Some(events.into_iter().filter_map(|(event, wanted)| wanted.then_some(event)).collect());
        self.at = At::shown(&watch.at);
        self.who = match &watch.who {
            model::Who::Everyone => None,
            model::Who::Users(users) => Some(Who { users: Some(names(users)), group: None }),
            model::Who::Group(group) => Some(Who { users: None, group: Some(group.into()) }),
        };
    }
}

impl From<&SubscriptionRow> for Subscription {
    fn from(SubscriptionRow { id, record, .. }: &SubscriptionRow) -> Self {
        let mut fields = SubscriptionFields {
            kind: SubscriptionType::Content,
            topic: None,
            filter: None,
            select: None,
            at: None,
            who: None,
            on: None,
            at_least: None,
            expires_at: record.expires_at.map(Moment),
        };
        match &record.kind {
            SubscriptionKind::Watch(watch) => fields.show_watch(watch),
            SubscriptionKind::Content(selection) => {
                fields.topic = Some(selection.topics.as_slice().into());
                fields.filter = selection.filter.as_ref().map(|filter| filter.text().to_owned());
                fields.select = Some((&selection.select).into());
            }
        }
        Self { id: id.into(), fields }
    }
}
