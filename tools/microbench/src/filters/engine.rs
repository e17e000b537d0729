//! Waypost's side, in this process: a whole space, filled by commands, and the step that matches a new publication.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use anyhow::{anyhow, bail};
use waypost_engine::{Caller, Command, Match, Publication, Quotas, Reply, Request, Space};
use waypost_filter::Limits;
use waypost_geo::{Point, Shape};
use waypost_model::{
    Area, Condition, Id, PublicationKey, PublicationRecord, PublicationRow, Scope, Select, Selection, SpaceRecord,
    SubscriptionKey, SubscriptionKind, SubscriptionRecord, SubscriptionRow, Time, TopicPattern,
};

use super::tally::Matcher;
use waypost_bench::filters::texts::{self, SUBSCRIPTIONS_PER_USER};
use waypost_bench::filters::work::{Circle, Item, Subscription, Work};

const NOW: Time = Time(1_800_000_000_000_000);

pub struct Engine {
    space: Space,
    /// The subscriptions' rows, by number.
    pub rows: Vec<Arc<SubscriptionRow>>,
    numbers: HashMap<SubscriptionKey, u32>,
}

impl Engine {
    pub fn load(work: &Work) -> anyhow::Result<Self> {
        let mut space = Space::create(Id::new("default")?, SpaceRecord::default(), Quotas::default(), NOW);
        let mut rows = Vec::new();
        for (user, subscriptions) in work.subscriptions.chunks(SUBSCRIPTIONS_PER_USER).enumerate() {
            let user = Id::new(&texts::user(user))?;
            apply(&mut space, Command::PutUser { id: user.clone(), record: Box::default() })?;
            for subscription in subscriptions {
                let (user, id, record) =
                    (user.clone(), Id::new(&rows.len().to_string())?, record(subscription)?.into());
                let Reply::Subscription { row, .. } = apply(&mut space, Command::PutSubscription { user, id, record })?
                else {
                    bail!("the engine did not keep a subscription");
                };
                rows.push(row);
            }
            space.take_outcome();
        }
        Ok(Self { space, numbers: rows.iter().map(|row| row.key).zip(0..).collect(), rows })
    }
}

impl Matcher for Engine {
    type Publication = Publication;
    type Found<'a> = Vec<Match>;

    fn prepare(&self, item: &Item) -> anyhow::Result<Publication> {
        let row = PublicationRow {
            in_review: None,
            standing: None,
            key: PublicationKey(0),
            id: Id::new("item")?,
            record: publication(item)?,
            places: Vec::new(),
            source: None,
            created_at: NOW,
            first_live: Some(NOW),
            was_conditional: false,
            by_staff: Some(true),
            made_at: None,
            ended: None,
            first_live_at: None,
        };
        Ok(Publication {
            rendered_translations: Default::default(),
            row: Arc::new(row),
            rendered: OnceLock::new(),
            keywords: Default::default(),
            composed: OnceLock::new(),
        })
    }

    fn find(&self, publication: &Publication) -> anyhow::Result<Vec<Match>> {
        Ok(self.space.match_once(publication))
    }

    fn numbers(&self, found: Vec<Match>) -> Vec<u32> {
        found.iter().map(|found| self.numbers.get(&found.subscription).copied().unwrap_or(u32::MAX)).collect()
    }
}

fn apply(space: &mut Space, command: Command) -> anyhow::Result<Reply> {
    let request = Request { caller: Caller::Administrator, command, retry: None, basis: None };
    space.apply(request, NOW).map_err(|refusal| anyhow!("the engine refused a command: {}", refusal.detail))
}

fn record(subscription: &Subscription) -> anyhow::Result<SubscriptionRecord> {
    let selection = Selection {
        topics: vec![TopicPattern::new(Id::new(&texts::topic(subscription.topic))?).map_err(anyhow::Error::msg)?],
        filter: Some(Condition::parse(&texts::filter(subscription), Limits::default())?),
        select: Select::Items,
    };
    Ok(SubscriptionRecord {
        kind: SubscriptionKind::Content(Arc::new(selection)),
        scope: subscription.from.map(area).transpose()?.map_or(Scope::Here, Scope::FromArea),
        expires_at: None,
        when: None,
        schedule: None,
        max_per: None,
        repeat: None,
        channels: None,
    })
}

pub fn publication(item: &Item) -> anyhow::Result<PublicationRecord> {
    Ok(PublicationRecord {
        topics: vec![Id::new(&texts::topic(item.topic))?],
        title: Some(texts::title(item)),
        attrs: texts::attrs(item).into(),
        area: item.area.map(area).transpose()?,
        ..PublicationRecord::default()
    })
}

fn area(circle: Circle) -> anyhow::Result<Area> {
    Ok(Area(Shape::circle(Point::new(circle.lon, circle.lat)?, circle.radius_m)))
}
