//! Records from a step's fields. What is left out has the API's default.

use std::sync::Arc;

use waypost_engine::{Query, Quotas};
use waypost_filter::Limits;
use waypost_model::{
    Audience, Condition, Id, Listing, PlaceRecord, PlaceSelector, PublicationRecord, Role, Scalar, Select, Selection,
    ShareRecord, SpaceRecord, SubscriptionKind, SubscriptionRecord, TopicPattern, TopicRule, UserRecord, ValueBounds,
    WatchKind, WatchRecord, Who,
};

use super::{
    id,
    words::{Words, json},
};

impl Words {
    pub fn quotas(&mut self) -> Quotas {
        let default = Quotas::default();
        Quotas {
            subscriptions: self.number("subscriptions").unwrap_or(default.subscriptions),
            live_publications: self.number("live_publications").unwrap_or(default.live_publications),
            publications: self.number("publications").unwrap_or(default.publications),
            places: self.number("places").unwrap_or(default.places),
            shares: self.number("shares").unwrap_or(default.shares),
            tokens: self.number("tokens").unwrap_or(default.tokens),
        }
    }

    /// A topic rule is `rule=TOPIC:GROUP,GROUP`, and there may be several.
    pub fn space(&mut self) -> SpaceRecord {
        let default = SpaceRecord::default();
        let rule = |text: String| {
            let (topic, groups) = text.split_once(':').unwrap();
            TopicRule { topic: pattern(id(topic)), groups: groups.split_terminator(',').map(id).collect() }
        };
        SpaceRecord {
            presence_ttl_s: self.number("ttl").unwrap_or(default.presence_ttl_s),
            inbox_retention_s: self.number("retention").unwrap_or(default.inbox_retention_s),
            topic_rules: std::iter::from_fn(|| self.text("rule")).map(rule).collect(),
            ..default
        }
    }

    pub fn user(&mut self) -> UserRecord {
        let roles = [("staff", Role::Staff), ("service", Role::Service)];
        UserRecord {
            role: roles.into_iter().find(|(name, _)| self.flag(name)).map_or(Role::Member, |(_, role)| role),
            groups: self.ids("groups").unwrap_or_default(),
            attrs: self.attrs(),
            presence_ttl_s: self.number("ttl"),
            ..UserRecord::default()
        }
    }

    pub fn share(&mut self) -> ShareRecord {
        ShareRecord {
            public: self.flag("public"),
            with: self.listing(),
            only_in: self.ids("only_in"),
            expires_at: self.time("expires"),
        }
    }

    pub fn place(&mut self) -> PlaceRecord {
        PlaceRecord {
            name: self.text("name"),
            kind: self.id("kind"),
            parent: self.id("parent"),
            aliases: self.ids("aliases").unwrap_or_default(),
            attrs: self.attrs(),
            audience: self.listing(),
        }
    }

    pub fn publication(&mut self) -> PublicationRecord {
        PublicationRecord {
            topics: self.ids("topics").unwrap_or_else(|| vec![id("art")]),
            title: self.text("title"),
            text: self.text("text"),
            attrs: self.attrs(),
            places: self.ids("in").unwrap_or_default(),
            audience: Audience { listing: self.listing(), policy: self.condition("where") },
            starts_at: self.time("starts"),
            expires_at: self.time("expires"),
            anonymous: self.flag("anonymous"),
            track: !self.flag("untracked"),
        }
    }

    pub fn subscription(&mut self, verb: &str) -> SubscriptionRecord {
        let events: Option<Vec<Id>> = self.ids("on");
        let on = |event: &str| events.as_ref().is_none_or(|events| events.contains(&id(event)));
        let kind = match verb {
            "presence" => self.watch(WatchKind::Presence { enter: on("enter"), exit: on("exit") }),
            "occupancy" => {
                let at_least = self.number("at_least").unwrap();
                self.watch(WatchKind::Occupancy { at_least, reached: on("reached"), dropped: on("dropped") })
            }
            _ => SubscriptionKind::Content(Arc::new(self.selection())),
        };
        SubscriptionRecord { kind, expires_at: self.time("expires") }
    }

    pub fn query(&mut self) -> Query {
        let limit = self.number("limit").unwrap_or(100);
        Query { selection: self.selection(), at: self.place_selector(), limit, older_than: None }
    }

    fn watch(&mut self, kind: WatchKind) -> SubscriptionKind {
        let who = self.ids("users").map(Who::Users).or(self.id("group").map(Who::Group)).unwrap_or(Who::Everyone);
        SubscriptionKind::Watch(WatchRecord { kind, at: self.place_selector(), who })
    }

    fn place_selector(&mut self) -> PlaceSelector {
        let (listed, kind) = (self.ids("at").map(PlaceSelector::Places), self.id("kind").map(PlaceSelector::Kind));
        listed.or(kind).unwrap_or(PlaceSelector::Everywhere)
    }

    fn selection(&mut self) -> Selection {
        let topics: Vec<Id> = self.ids("topic").unwrap_or_else(|| vec![id("#")]);
        let select = match (self.flag("count"), self.id("distinct"), self.id("values")) {
            (true, ..) => Select::Count,
            (_, Some(of), _) => Select::CountOf(of),
            (.., Some(of)) => Select::Values(of, self.bounds()),
            _ => Select::Items,
        };
        Selection { topics: topics.into_iter().map(pattern).collect(), filter: self.condition("filter"), select }
    }

    fn bounds(&mut self) -> ValueBounds {
        let among = self.text("among").map(|text| {
            let mut values: Vec<_> = text.split(',').map(|value| Scalar::from_json(&json(value)).unwrap()).collect();
            values.sort();
            values
        });
        ValueBounds { among, min: self.number("min"), max: self.number("max"), top: self.number("top") }
    }

    fn listing(&mut self) -> Listing {
        Listing { users: self.ids("users"), groups: self.ids("groups") }
    }

    fn condition(&mut self, key: &str) -> Option<Condition> {
        self.text(key).map(|text| Condition::parse(&text, Limits::default()).unwrap())
    }
}

fn pattern(topic: Id) -> TopicPattern {
    TopicPattern::new(topic).unwrap()
}
