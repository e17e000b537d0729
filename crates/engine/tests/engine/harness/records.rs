//! Records from a step's fields. What is left out has the API's default.

use std::sync::Arc;

use waypost_engine::{Query, Quotas};
use waypost_filter::Limits;
use waypost_model::{
    Audience, Condition, DeviceRecord, Id, Include, Listing, MaxPer, PlaceRecord, PlaceSelector, ProximityRecord,
    PublicationRecord, Repeat, Role, Scalar, Schedule, Scope, Select, Selection, ShareRecord, SpaceRecord, StateRecord,
    SubscriptionKind, SubscriptionRecord, TopicPattern, TopicRule, UserCondition, UserRecord, ValueBounds, VisitsKind,
    VisitsRecord, Who, Window,
};

use super::{
    id,
    words::{Words, json},
};

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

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
            vertices: self.number("vertices").unwrap_or(default.vertices),
            within_m: self.number("within").unwrap_or(default.within_m),
            context_bytes: self.number("context_bytes").unwrap_or(default.context_bytes),
            record_bytes: self.number("record_bytes").unwrap_or(default.record_bytes),
            members_memory_bytes: self.number("members_memory").unwrap_or(default.members_memory_bytes),
            members_disk_bytes: self.number("members_disk").unwrap_or(default.members_disk_bytes),
            comment_bytes: self.number("comment_bytes").unwrap_or(default.comment_bytes),
            filter_steps: self.number("filter_steps").unwrap_or(default.filter_steps),
            ..default
        }
    }

    /// A topic rule is `rule=TOPIC:GROUP,GROUP`, and there may be several. The members' rates, which are not stored, are off without `rate`.
    pub fn space(&mut self) -> SpaceRecord {
        let default = SpaceRecord::default();
        let rule = |text: String| {
            let (topic, groups) = text.split_once(':').unwrap();
            let open = (groups == "*").then_some(true);
            let groups = groups.split_terminator(',').filter(|_| open.is_none()).map(id).collect();
            TopicRule { topic: pattern(id(topic)), groups, open }
        };
        SpaceRecord {
            timezone: self.text("zone").unwrap_or(default.timezone),
            max_accuracy_m: self.number("max_accuracy").unwrap_or(default.max_accuracy_m),
            presence_ttl_s: self.number("ttl").unwrap_or(default.presence_ttl_s),
            inbox_retention_s: self.number("retention").unwrap_or(default.inbox_retention_s),
            topic_rules: std::iter::from_fn(|| self.text("rule")).map(rule).collect(),
            visit_retention_s: self.number("visit_retention"),
            track_retention_s: self.number("history"),
            member_rate_per_s: self.number("rate").unwrap_or(0.0),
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
            track_retention_s: self.number("history"),
            timezone: self.text("zone"),
            ..UserRecord::default()
        }
    }

    pub fn share(&mut self) -> ShareRecord {
        ShareRecord {
            public: self.flag("public"),
            with: self.listing(),
            only_in: self.ids("only_in"),
            context: self.flag("context"),
            history: self.flag("history"),
            expires_at: self.time("expires"),
        }
    }

    pub fn place(&mut self) -> PlaceRecord {
        PlaceRecord {
            translations: None,
            name: self.text("name"),
            kind: self.id("kind"),
            parent: self.id("parent"),
            aliases: self.ids("aliases").unwrap_or_default(),
            attrs: self.attrs(),
            audience: self.listing(),
            shape: self.shape(),
            level: self.number("level"),
            exclusive: self.flag("exclusive"),
            exit_margin_m: self.number("margin"),
            settle_s: self.number("settle"),
            expires_at: self.time("expires"),
        }
    }

    pub fn publication(&mut self) -> PublicationRecord {
        PublicationRecord {
            standing: None,
            priority: None,
            drill: None,
            translations: None,
            topics: self.ids("topics").unwrap_or_else(|| vec![id("craft")]),
            title: self.text("title"),
            text: self.text("text"),
            attrs: self.attrs(),
            places: self.ids("in").unwrap_or_default(),
            audience: Audience { listing: self.listing(), policy: self.condition("where") },
            starts_at: self.time("starts"),
            expires_at: self.time("expires"),
            anonymous: self.flag("anonymous"),
            track: !self.flag("untracked"),
            area: self.shape(),
            when: self.condition("when"),
            schedule: self.schedule(),
            repeat: self.repeat(),
            attachments: Vec::new(),
            comments: self.text("comments").map(|text| text == "on"),
        }
    }

    pub fn subscription(&mut self, verb: &str) -> SubscriptionRecord {
        let events: Option<Vec<Id>> = self.ids("on");
        let on = |event: &str| events.as_ref().is_none_or(|events| events.contains(&id(event)));
        let mut scope = Scope::Here;
        let kind = match verb {
            "presence" => {
                let (cross, dwell_s) = (events.is_some() && on("cross"), self.number("dwell"));
                let dwell = dwell_s.is_some() && on("dwell");
                self.watch(VisitsKind::Presence { enter: on("enter"), exit: on("exit"), cross, dwell, dwell_s })
            }
            "proximity" => SubscriptionKind::Proximity(ProximityRecord {
                who: self.who(),
                within_m: self.number("within").unwrap(),
            }),
            "state" => SubscriptionKind::State(StateRecord {
                who: self.who(),
                holds: self.user_condition("holds").unwrap(),
                for_s: self.number("lasting").unwrap_or(0.0),
                began: on("began"),
                ended: on("ended"),
                include: self.include(),
            }),
            "occupancy" => {
                let at_least = self.number("at_least").unwrap();
                self.watch(VisitsKind::Occupancy { at_least, reached: on("reached"), dropped: on("dropped") })
            }
            _ => {
                scope = self.scope();
                SubscriptionKind::Content(Arc::new(self.selection()))
            }
        };
        SubscriptionRecord {
            kind,
            scope,
            expires_at: self.time("expires"),
            when: self.condition("when"),
            schedule: self.schedule(),
            max_per: self.max_per(),
            channels: None,
            repeat: self.repeat(),
        }
    }

    pub fn who(&mut self) -> Who {
        self.ids("users").map(Who::Users).or(self.id("group").map(Who::Group)).unwrap_or(Who::Everyone)
    }

    /// `within=METRES`, `from=PLACE,PLACE`, `from_kind=KIND`, or a shape to listen from.
    fn scope(&mut self) -> Scope {
        let from = self.ids("from").map(PlaceSelector::Places).or(self.id("from_kind").map(PlaceSelector::Kind));
        let distant = from.map(Scope::From).or(self.shape().map(Scope::FromArea));
        distant.or(self.number("within").map(Scope::Within)).unwrap_or(Scope::Here)
    }

    /// `open=22:00-06:00`, perhaps with `days=fri,sat` and `zone=ZONE`.
    fn schedule(&mut self) -> Option<Schedule> {
        let hours = self.text("open")?;
        let minute = |clock: &str| 60 * clock[..2].parse::<u16>().unwrap() + clock[3..5].parse::<u16>().unwrap();
        let bit = |day: &str| 1 << DAYS.iter().position(|name| *name == day).unwrap();
        let days = self.text("days").map_or(Window::EVERY_DAY, |days| days.split(',').map(bit).sum());
        let window = Window { days, from_minute: minute(&hours), to_minute: minute(&hours[6..]) };
        Some(Schedule { timezone: self.text("zone"), windows: vec![window] })
    }

    /// `repeat=once` or `repeat=SECONDS`.
    fn repeat(&mut self) -> Option<Repeat> {
        self.text("repeat")
            .map(|text| if text == "once" { Repeat::Once } else { Repeat::AfterSeconds(text.parse().unwrap()) })
    }

    /// `max_per=COUNT/SECONDS`.
    fn max_per(&mut self) -> Option<MaxPer> {
        let text = self.text("max_per")?;
        let (count, window_s) = text.split_once('/').unwrap();
        Some(MaxPer { count: count.parse().unwrap(), window_s: window_s.parse().unwrap() })
    }

    pub fn query(&mut self) -> Query {
        let limit = self.number("limit").unwrap_or(100);
        Query { selection: self.selection(), at: self.place_selector(), limit, older_than: None }
    }

    fn watch(&mut self, kind: VisitsKind) -> SubscriptionKind {
        let (filter, include) = (self.user_condition("filter"), self.include());
        SubscriptionKind::Visits(VisitsRecord { kind, at: self.place_selector(), who: self.who(), filter, include })
    }

    fn include(&mut self) -> Include {
        let wanted: Vec<Id> = self.ids("include").unwrap_or_default();
        let [fix, context, place] = ["fix", "context", "place"].map(|each| wanted.contains(&id(each)));
        Include { fix, context, place }
    }

    fn user_condition(&mut self, key: &str) -> Option<UserCondition> {
        self.text(key).map(|text| UserCondition::parse(&text, Limits::default()).unwrap())
    }

    pub fn device(&mut self) -> DeviceRecord {
        DeviceRecord {
            priority: self.number("priority").unwrap_or(0),
            external_id: self.id("external"),
            stale_after_s: self.number("stale"),
        }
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
