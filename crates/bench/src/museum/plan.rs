//! Who visits, what they ask to be told, and where they walk.

use std::ops::Range;

use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::{SignedDuration, Timestamp};
use rand::seq::{SliceRandom, index};
use rand::{RngExt, rngs::SmallRng};
use serde_json::{Value, json};
use waypost_client::Client;
use waypost_loopback::Server;

use super::collection::{Collection, artist_name, prose, room_id};
use crate::members::{CALLS_IN_FLIGHT, Member, enrol};

const NOTES_PER_GROUP: usize = 10;
const NAMED_ARTISTS: usize = 6;
/// How many of a group make a gathering.
pub const GATHERING: usize = 2;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Profile {
    /// One group. Each is told of all works, all artists, and notes
    A,
    /// Groups of 50 who share their location. Each is told of six artists, works with several makers, the count of
    /// works, notes, and gatherings of the group in one room
    B,
}

/// A content subscription.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subscription {
    Artists,
    Count,
    Joint,
    Named,
    Notes,
    Works,
}

impl Subscription {
    pub fn id(self) -> &'static str {
        match self {
            Self::Artists => "artists",
            Self::Count => "count",
            Self::Joint => "joint",
            Self::Named => "named",
            Self::Notes => "notes",
            Self::Works => "works",
        }
    }

    fn subscription(self, visitor: &Visitor) -> Value {
        let art = |field: &str, value: Value| json!({"type": "content", "topic": "art/#", field: value});
        let named = Vec::from_iter(visitor.named_artists.iter().copied().map(artist_name));
        match self {
            Self::Artists => art("select", json!({"as": "values", "of": "artists"})),
            Self::Count => art("select", json!({"as": "count"})),
            Self::Joint => art("filter", "SIZE(artists) >= 2".into()),
            Self::Named => art("select", json!({"as": "values", "of": "artists", "among": named})),
            Self::Notes => json!({"type": "content", "topic": "notes/#"}),
            Self::Works => art("select", json!({"as": "items"})),
        }
    }
}

pub struct Visitor {
    pub group: usize,
    pub named_artists: Vec<usize>,
    /// Where they watch for a gathering.
    pub meeting_room: Option<usize>,
}

pub struct Note {
    pub group: usize,
    pub room: usize,
    pub text: String,
}

pub struct Plan {
    pub collection: Collection,
    /// In order of id, as their notifications come.
    pub interests: &'static [Subscription],
    pub visitors: Vec<Visitor>,
    pub notes: Vec<Note>,
    group_size: usize,
}

/// What the server chose for the works and the notes, in their order.
#[derive(Default)]
pub struct Saved {
    pub works: Vec<Stamp>,
    pub notes: Vec<Stamp>,
}

#[derive(Clone, serde::Deserialize)]
pub struct Stamp {
    pub id: String,
    pub created_at: String,
}

pub fn visitor_id(visitor: usize) -> String {
    format!("v{visitor}")
}

fn group_id(group: usize) -> String {
    format!("g{group}")
}

impl Plan {
    pub fn new(profile: Profile, rooms: usize, visitors: usize, rng: &mut SmallRng) -> Self {
        let collection = Collection::new(rooms, rng);
        let (group_size, interests): (_, &[_]) = match profile {
            Profile::A => (visitors, &[Subscription::Artists, Subscription::Notes, Subscription::Works]),
            Profile::B => (50, &[Subscription::Count, Subscription::Joint, Subscription::Named, Subscription::Notes]),
        };
        let note =
            |number| Note { group: number / NOTES_PER_GROUP, room: rng.random_range(..rooms), text: prose(300, rng) };
        let notes = (0..visitors.div_ceil(group_size) * NOTES_PER_GROUP).map(note).collect();
        let visitor = |number| Visitor {
            group: number / group_size,
            named_artists: index::sample(rng, collection.artists.len(), NAMED_ARTISTS).into_vec(),
            meeting_room: (profile == Profile::B).then(|| rng.random_range(..rooms)),
        };
        Self { visitors: (0..visitors).map(visitor).collect(), collection, interests, notes, group_size }
    }

    /// The first of them writes its notes.
    pub fn members_of(&self, group: usize) -> Range<usize> {
        group * self.group_size..self.visitors.len().min((group + 1) * self.group_size)
    }

    /// Each visitor's way through all the rooms. None starts where their last one ended, which would be no move.
    pub fn lap(&self, last: &[Vec<usize>], rng: &mut SmallRng) -> Vec<Vec<usize>> {
        let route = |visitor: usize| {
            let mut rooms = Vec::from_iter(0..self.collection.rooms);
            rooms.shuffle(rng);
            if last.get(visitor).is_some_and(|last| last.last() == rooms.first()) {
                rooms.reverse();
            }
            rooms
        };
        (0..self.visitors.len()).map(route).collect()
    }

    /// Also returns the visitors' tokens.
    pub async fn load(&self, server: &Server) -> anyhow::Result<(Saved, Vec<String>)> {
        let (client, Collection { rooms, artists, works }) = (&server.client()?, &self.collection);
        put_all(client, &["places"], (0..*rooms).map(|room| (room_id(room), json!({"kind": "gallery"})))).await?;
        let artists = artists.iter().enumerate().map(|(artist, life)| (artist_name(artist), json!({"attrs": life})));
        put_all(client, &["entities", "artists"], artists).await?;
        let works = put_all(client, &["publications"], works.iter().map(|it| (it.id.clone(), it.body.clone()))).await?;
        let mut saved = Saved { works: serde_json::from_value(works.into())?, ..Saved::default() };
        let tokens = enrol(client, (0..self.visitors.len()).map(|visitor| self.member(visitor))).await?;

        let expires_at = (Timestamp::now() + SignedDuration::from_hours(7 * 24)).to_string();
        for notes in self.notes.chunks(NOTES_PER_GROUP) {
            let token = &tokens[self.members_of(notes[0].group).start];
            let author = Client::new(&format!("http://{}", server.address), token, client.space())?;
            for Note { group, room, text } in notes {
                let body = json!({
                    "topics": ["notes"], "text": text, "places": [room_id(*room)],
                    "audience": {"groups": [group_id(*group)]}, "expires_at": expires_at,
                });
                saved.notes.push(serde_json::from_value(author.post(&["publications"], &body).await?)?);
            }
        }
        Ok((saved, tokens))
    }

    fn member(&self, number: usize) -> Member {
        let visitor = &self.visitors[number];
        let group = group_id(visitor.group);
        let mut belongings =
            Vec::from_iter(self.interests.iter().map(|it| ("subscriptions", it.id(), it.subscription(visitor))));
        if let Some(room) = visitor.meeting_room {
            let gathering = json!({
                "type": "occupancy", "at": {"places": [room_id(room)]}, "who": {"group": group}, "at_least": GATHERING,
            });
            belongings.push(("shares", "group", json!({"groups": [group]})));
            belongings.push(("subscriptions", "gathering", gathering));
        }
        Member { id: visitor_id(number), record: json!({"groups": [group]}), belongings }
    }
}

async fn put_all(
    client: &Client,
    path: &[&str],
    records: impl Iterator<Item = (String, Value)>,
) -> anyhow::Result<Vec<Value>> {
    let put = async |(id, body): (String, Value)| Ok(client.put(&[path, &[&id]].concat(), &body).await?.record);
    stream::iter(records.map(put)).buffered(CALLS_IN_FLIGHT).try_collect().await
}
