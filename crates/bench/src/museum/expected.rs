//! What a visitor should be told, by looking at every work and note. It shares nothing with the engine.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::collection::{Work, artist_name, room_id};
use super::plan::{GATHERING, Plan, Saved, Subscription, visitor_id};

pub struct Expected<'a> {
    plan: &'a Plan,
    saved: &'a Saved,
    /// The numbers of each room's works.
    hanging: Vec<Vec<usize>>,
}

/// Something to be told. Equal subjects have equal text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// What a reply says before its notifications.
    Arrival {
        room: usize,
    },
    /// `visitor` stands for all who are told the same.
    Content {
        interest: Subscription,
        room: usize,
        visitor: usize,
    },
    Gathering {
        room: usize,
        count: usize,
    },
}

impl<'a> Expected<'a> {
    pub fn new(plan: &'a Plan, saved: &'a Saved) -> Self {
        let works = &plan.collection.works;
        let in_room = |room| (0..works.len()).filter(|work| works[*work].room == room).collect();
        Self { plan, saved, hanging: (0..plan.collection.rooms).map(in_room).collect() }
    }

    pub fn subject(&self, interest: Subscription, room: usize, visitor: usize) -> Subject {
        let visitor = match interest {
            Subscription::Named => visitor,
            Subscription::Notes => self.plan.members_of(self.plan.visitors[visitor].group).start,
            Subscription::Artists | Subscription::Count | Subscription::Joint | Subscription::Works => 0,
        };
        Subject::Content { interest, room, visitor }
    }

    /// `None` if there is nothing to tell.
    pub fn text(&self, subject: Subject) -> Option<Value> {
        match subject {
            Subject::Arrival { room } => {
                let body = json!({"status": "applied", "places": [room_id(room)], "notifications": []});
                Some(json!({"type": "reply", "status": 200, "body": body}))
            }
            Subject::Gathering { room, count } => Some(json!({
                "subscription": "gathering", "type": "occupancy", "place": room_id(room), "count": count,
                "event": if count >= GATHERING { "reached" } else { "dropped" },
            })),
            Subject::Content { interest, room, visitor } => {
                let named = &self.plan.visitors[visitor].named_artists;
                let mut news = match interest {
                    Subscription::Artists => self.artists(room, |_| true)?,
                    Subscription::Count => json!({"count": self.hanging[room].len()}),
                    Subscription::Joint => self.works(room, |work| work.makers.len() >= 2)?,
                    Subscription::Named => self.artists(room, |artist| named.contains(&artist))?,
                    Subscription::Notes => self.notes(room, self.plan.visitors[visitor].group)?,
                    Subscription::Works => self.works(room, |_| true)?,
                };
                news["subscription"] = interest.id().into();
                news["type"] = "content".into();
                news["place"] = room_id(room).into();
                Some(news)
            }
        }
    }

    fn works(&self, room: usize, is_wanted: impl Fn(&Work) -> bool) -> Option<Value> {
        let works = self.hanging[room].iter().map(|it| (&self.plan.collection.works[*it], &self.saved.works[*it]));
        items(works.filter(|(work, _)| is_wanted(work)).map(|(Work { id, body, .. }, stamp)| {
            json!({
                "id": id, "topics": ["art"], "title": body["title"], "text": body["text"], "attrs": body["attrs"],
                "places": [room_id(room)], "created_at": stamp.created_at,
            })
        }))
    }

    fn notes(&self, room: usize, group: usize) -> Option<Value> {
        let notes = self.plan.notes.iter().zip(&self.saved.notes);
        items(notes.filter(|(note, _)| (note.room, note.group) == (room, group)).map(|(note, stamp)| {
            json!({
                "id": stamp.id, "topics": ["notes"], "text": note.text, "attrs": {}, "places": [room_id(room)],
                "source": {"id": visitor_id(self.plan.members_of(group).start)}, "created_at": stamp.created_at,
            })
        }))
    }

    fn artists(&self, room: usize, is_wanted: impl Fn(usize) -> bool) -> Option<Value> {
        let (collection, mut counts) = (&self.plan.collection, BTreeMap::<usize, i64>::new());
        let makers = self.hanging[room].iter().flat_map(|work| &collection.works[*work].makers);
        makers.filter(|artist| is_wanted(**artist)).for_each(|artist| *counts.entry(*artist).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_cached_key(|(artist, count)| (-count, artist_name(*artist)));
        let value = |(artist, count)| json!({"value": artist_name(artist), "count": count, "entity": collection.artists[artist]});
        (!counts.is_empty()).then(|| json!({"values": Vec::from_iter(counts.into_iter().map(value))}))
    }
}

fn items(items: impl Iterator<Item = Value>) -> Option<Value> {
    let mut items = Vec::from_iter(items);
    items.sort_by(|a, b| a["id"].as_str().cmp(&b["id"].as_str()));
    (!items.is_empty()).then(|| json!({"total": items.len(), "items": items}))
}
