//! Puts the engine's replies, reads and notifications into the terms of `observed`.

use waypost_engine::{Caller, Catalog, Command, Query, QueryAnswer, ReaderState, Reply, Request, Summary};
use waypost_model::{Attrs, Body, Id, Notice, PresenceEvent, Reads, Refusal, Row, RowKey, UserKey};

use super::{Answer, Ask, Driver, Event, Note, Observed, Saved, ground, id, token_hash};

impl Answer {
    pub(super) fn of(reply: Reply, stored: bool, catalog: &Catalog) -> Self {
        let saved = |id: &Id, created| match (stored, created) {
            (false, _) => Self::Saved(id.clone(), Saved::Unchanged),
            (true, true) => Self::Saved(id.clone(), Saved::Created),
            (true, false) => Self::Saved(id.clone(), Saved::Replaced),
        };
        match reply {
            Reply::Done | Reply::Situation(..) | Reply::Problems(_) => Self::Done,
            Reply::Shared { row, created } => saved(&row.id, created),
            Reply::Context(context) => Self::attrs(&context),
            Reply::Explanation(explanation) => Self::Explained(explanation.verdicts),
            Reply::Dropped(counts) => {
                let rows = || catalog.users.all().flat_map(|user| user.subscriptions.values());
                let id_of = |key| rows().find(|row| row.key == key).unwrap().id.clone();
                Self::Dropped(counts.into_iter().map(|(key, count)| (id_of(key), count)).collect())
            }
            Reply::Space(_) => saved(&id("space"), false),
            Reply::User { row, created } => saved(&row.id, created),
            Reply::Token { id, seed } => {
                assert_eq!(seed.0, token_hash(&id).0, "a token came with another's seed");
                saved(&id, true)
            }
            Reply::Device { row, created } => saved(&row.id, created),
            Reply::Share { row, created } => saved(&row.id, created),
            Reply::Subscription { row, created } => saved(&row.id, created),
            Reply::Place { row, created } => saved(&row.id, created),
            Reply::Entity { row, created } => saved(&row.value, created),
            Reply::Publication { publication, created } => saved(&publication.id, created),
            Reply::Comment(row) => saved(&row.id, true),
            Reply::Reported(reported) => Self::Reported(reported.status, reported.places),
            Reply::ReportedAll(results) => {
                Self::Batch(results.into_iter().map(|result| result.map_err(|refusal| refusal.code)).collect())
            }
            Reply::Location(location) => {
                let fix_m = location.fix.map(|fix| ground::metres(fix.point()));
                Self::Location { places: location.places, fix_m, at_s: Observed::seconds(location.at) }
            }
            Reply::Occupants(users) => Self::Occupants(users),
            other => panic!("no step asks for {other:?}"),
        }
    }

    pub fn attrs(attrs: &Attrs) -> Self {
        Self::Attrs(serde_json::to_string(&attrs.as_map()).unwrap())
    }
}

impl Driver {
    pub(super) fn ask(&mut self, caller: Caller, ask: &Ask) -> Result<Answer, Refusal> {
        let viewer = self.catalog.viewer(caller)?;
        Ok(match ask {
            Ask::Query(query) => self.query(caller, query.clone())?,
            Ask::Place(id) => {
                let parent = self.catalog.find_place(viewer, id)?.parent;
                Answer::Place { parent: parent.and_then(|key| Some(self.catalog.known_place(viewer, key)?.id.clone())) }
            }
            Ask::Publication(id) => self.catalog.find_publication(viewer, id, self.now).map(|_| Answer::Publication)?,
            Ask::Entity(attribute, value) => {
                let entity =
                    self.catalog.entity(attribute, value).ok_or_else(|| Refusal::not_found("entity", value))?;
                Answer::attrs(&entity.attrs)
            }
            Ask::DeliveryReport(id) => {
                let publication = self.catalog.find_reportable(viewer, id, self.now)?;
                let (notified, read) = self.disk.receipts(publication.key, |receipt| {
                    viewer.is_service() || receipt.witnesses.include(viewer.key().unwrap())
                });
                Answer::DeliveryReport { notified, read }
            }
        })
    }

    /// Follows a listing to its last page.
    fn query(&mut self, caller: Caller, mut query: Query) -> Result<Answer, Refusal> {
        let own = Request { caller, command: Command::Situation(None), retry: None, basis: None };
        let reads_situation = Reads::of(&query.selection.filter).intersects(Reads::WHEREABOUTS | Reads::CONTEXT);
        let (visits, context) = match reads_situation.then(|| self.space.apply(own, self.now)).transpose()? {
            Some(Reply::Situation(visits, context)) => (visits, context),
            _ => Default::default(),
        };
        let situation = ReaderState { visits: &visits, context: Some(&context), account: None };
        let mut pages: Vec<Vec<_>> = Vec::new();
        loop {
            match self.catalog.query(self.catalog.viewer(caller)?, situation, &query, self.now)? {
                QueryAnswer::Summary(Summary::Count(count)) => return Ok(Answer::Count(count)),
                QueryAnswer::Summary(Summary::Values { values, .. }) => return Ok(Answer::Values(values)),
                QueryAnswer::Items { items, total } => {
                    pages.push(items.iter().map(|item| item.id.clone()).collect());
                    if pages.iter().map(Vec::len).sum::<usize>() >= total {
                        return Ok(Answer::Items { total, pages });
                    }
                    assert!(pages.len() < total, "the listing does not end");
                    query.older_than = items.last().map(|item| item.created_at);
                }
            }
        }
    }

    pub(super) fn note(&self, notice: &Notice) -> Note {
        let user_id = |key: UserKey| self.catalog.users.get(key).unwrap().id.clone();
        let event = match Body::clone(&notice.notification.body) {
            Body::Items { place, total, items } => {
                let items = items.iter().map(|key| self.catalog.publications.get(*key).unwrap().id.clone());
                Event::Items { place, total, items: items.collect() }
            }
            Body::Count { place, count } => Event::Count { place, count },
            Body::Values { place, total, values, .. } => Event::Values { place, total, values },
            Body::Presence { event, user, place, cause, occurred_at, duration_us, .. } => {
                let occurred_at_s = Observed::seconds(occurred_at);
                match (event, duration_us.map(|duration_us| (duration_us + 500_000) / 1_000_000)) {
                    (PresenceEvent::Enter, None) => Event::Enter { user, place, cause, occurred_at_s },
                    (PresenceEvent::Exit, Some(duration_s)) => {
                        Event::Exit { user, place, cause, occurred_at_s, duration_s }
                    }
                    _ => panic!("an exit has a duration, and an enter has none: {notice:?}"),
                }
            }
            Body::Occupancy { event, place, count } => Event::Occupancy { event, place, count },
            Body::State { event, user, occurred_at, duration_us, .. } => {
                let duration_s = duration_us.map(|duration_us| (duration_us + 500_000) / 1_000_000);
                Event::State { event, user, occurred_at_s: Observed::seconds(occurred_at), duration_s }
            }
            Body::Passing { event, user, place, occurred_at, .. } => {
                Event::Passing { event, user, place, occurred_at_s: Observed::seconds(occurred_at) }
            }
            Body::Proximity { event, user, distance_m } => {
                Event::Proximity { event, user, distance_m: distance_m.map(|metres| metres.round() as i64) }
            }
            Body::Source { .. } => unreachable!("no source is polled here"),
            Body::Alert(alert) => match alert.update {
                None => {
                    Event::Items { place: alert.place, total: 1, items: [alert.publication_id].into_iter().collect() }
                }
                Some(event) => Event::Update { event, publication: alert.publication_id },
            },
            Body::Related(_) => unreachable!("no analyser runs here"),
            Body::Joined { .. } => unreachable!("no one joins a members' group here"),
            Body::SharesPaused(_) => unreachable!("no backup is restored here"),
            Body::Update { event, publication_id, .. } => Event::Update { event, publication: publication_id },
            Body::Comment { publication, publication_id, comment } => {
                let Some(Row::Comment(row)) = self.disk.get(RowKey::Comment(publication, comment)) else {
                    panic!("the comment was not stored: {notice:?}");
                };
                Event::Comment { publication: publication_id, writer: row.writer.map(user_id), text: row.text.clone() }
            }
        };
        Note { to: user_id(notice.user), subscription: notice.notification.subscription.clone(), event }
    }
}
