//! Writes random lines of a transcript. A new verb is a row in `VERBS` and an arm in `Draw::call`.

use std::fmt::Display;

use super::{dice::Dice, fields::ALIASES};
use crate::{harness::Observed, model::World};

pub const USERS: &[&str] = &["ann", "bob", "cat", "dan", "eve"];
const PLACES: &[&str] = &["a", "b", "c", "d", "e", "f"];
const WORKS: &[&str] = &["w1", "w2", "w3", "w4"];

/// With their usual weights.
const VERBS: &[(usize, &str)] = &[
    (40, "move"),
    (3, "scan"),
    (3, "gone"),
    (3, "batch"),
    (14, "wait"),
    (6, "restart"),
    (1, "quotas"),
    (1, "space"),
    (8, "user"),
    (1, "delete-user"),
    (1, "token"),
    (1, "revoke"),
    (12, "share"),
    (3, "unshare"),
    (14, "subscribe"),
    (6, "presence"),
    (5, "occupancy"),
    (2, "unsubscribe"),
    (12, "place"),
    (2, "post-place"),
    (3, "delete-place"),
    (10, "publish"),
    (10, "post"),
    (3, "unpublish"),
    (5, "comment"),
    (1, "entity"),
    (1, "delete-entity"),
    (1, "get-entity"),
    (3, "mark-read"),
    (3, "locate"),
    (3, "occupants"),
    (7, "query"),
    (2, "get"),
    (1, "get-place"),
    (8, "receipts"),
    (6, "again"),
];

/// How many lines only make users, places and subscriptions.
const OPENING: &[(usize, &str)] = &[(6, "user"), (7, "place"), (4, "share"), (4, "subscribe"), (2, "presence")];

pub struct Author {
    dice: Dice,
    /// Each seed stresses some verbs and leaves others out, which reaches states that an even mix rarely does.
    verbs: Vec<(usize, &'static str)>,
    lines: Vec<String>,
}

impl Author {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let verbs = VERBS.iter().map(|(weight, verb)| (weight * dice.pick(&[0, 1, 1, 1, 2, 4]), *verb)).collect();
        Self { dice, verbs, lines: Vec::new() }
    }

    pub fn next_line(&mut self, world: &World) -> String {
        let mut opening = OPENING.iter().flat_map(|(count, verb)| std::iter::repeat_n(*verb, *count));
        let verb = opening.nth(self.lines.len()).unwrap_or_else(|| self.dice.weighted(&self.verbs));
        let mut draw =
            Draw { dice: &mut self.dice, world, fresh_id: format!("n{}", self.lines.len()), words: Vec::new() };
        match verb {
            "wait" => {
                let seconds = draw.dice.pick(&[1, 2, 5, 10, 10, 30]);
                draw.word(format!("wait {seconds}"));
                if draw.dice.percent(30) {
                    draw.word("restarting");
                }
            }
            "restart" => draw.word(verb),
            "quotas" => {
                draw.word(verb);
                for quota in ["subscriptions", "live_publications", "publications", "places", "shares", "tokens"] {
                    draw.maybe(30, quota, |draw| 1 + draw.dice.below(3));
                }
            }
            "again" => draw.repeat(&self.lines),
            verb => draw.call(verb),
        }
        let line = draw.words.join(" ");
        self.lines.push(line.clone());
        line
    }
}

/// One line in the making.
pub struct Draw<'a> {
    pub dice: &'a mut Dice,
    world: &'a World,
    /// For a record whose id the server picks.
    fresh_id: String,
    words: Vec<String>,
}

impl Draw<'_> {
    pub fn word(&mut self, word: impl Display) {
        self.words.extend(Some(word.to_string()).filter(|word| !word.is_empty()));
    }

    pub fn maybe<T: Display>(&mut self, percent: usize, key: &str, value: impl FnOnce(&mut Self) -> T) {
        if self.dice.percent(percent) {
            let value = value(self);
            self.word(format!("{key}={value}"));
        }
    }

    pub fn now_s(&self) -> i64 {
        Observed::seconds(self.world.now)
    }

    pub fn some_place(&mut self) -> String {
        self.mostly(self.world.places.values().map(|place| place.id.as_str()).collect(), PLACES)
    }

    fn some_user(&mut self) -> String {
        self.mostly(self.world.users.values().map(|user| user.id.as_str()).collect(), USERS)
    }

    fn some_publication(&mut self) -> String {
        self.mostly(self.world.publications.values().map(|each| each.id.as_str()).collect(), WORKS)
    }

    fn mostly(&mut self, existing: Vec<&str>, any: &[&str]) -> String {
        let names = if existing.is_empty() || self.dice.percent(4) { any } else { &existing };
        self.dice.pick(names).to_owned()
    }

    /// Sends a recent line again: an unchanged save, or a retry.
    fn repeat(&mut self, lines: &[String]) {
        let line = self.dice.pick(&lines[lines.len().saturating_sub(12)..]);
        self.words = line.split(' ').map(str::to_owned).collect();
        if self.words.get(1).is_some_and(|verb| ["post", "post-place", "token"].contains(&verb.as_str())) {
            self.words[2] = self.fresh_id.clone();
        }
    }

    fn call(&mut self, verb: &str) {
        let subject = self.subject(verb);
        let caller = self.caller(verb, &subject);
        self.words = vec![format!("{caller}:"), verb.to_owned()];
        self.word(subject);
        match verb {
            "move" | "scan" | "gone" => self.maybe(25, "at", Self::report_time),
            "batch" => (0..=self.dice.below(5)).for_each(|_| self.batch_item()),
            "space" => self.space(),
            "user" => self.user(),
            "share" => self.share(),
            "subscribe" => self.selection(),
            "presence" => self.watch(&["enter", "exit"]),
            "occupancy" => {
                self.watch(&["reached", "dropped"]);
                self.maybe(100, "at_least", |draw| 1 + draw.dice.below(3));
            }
            "place" | "post-place" => self.place(caller != "admin"),
            "publish" | "post" => self.publication(),
            "comment" => self.word("hello"),
            "entity" => self.maybe(80, ".born", |draw| draw.dice.below(2)),
            "query" => {
                self.selection();
                self.place_selector();
                self.maybe(30, "limit", |draw| 1 + draw.dice.below(3));
            }
            _ => {}
        }
        if ["subscribe", "presence", "occupancy"].contains(&verb) {
            self.maybe(12, "expires", Self::deadline);
        }
        if ["move", "scan", "gone", "share", "subscribe", "presence", "mark-read", "token"].contains(&verb) {
            self.maybe(if caller == "admin" { 100 } else { 3 }, "for", Self::some_user);
        }
        if ["move", "batch", "post", "post-place", "comment", "token"].contains(&verb) {
            self.maybe(20, "key", |draw| draw.dice.below(8));
        }
    }

    fn subject(&mut self, verb: &str) -> String {
        let names: &[&str] = match verb {
            "post" | "post-place" | "token" => return self.fresh_id.clone(),
            "place" if self.dice.percent(80) => PLACES,
            "place" | "move" | "delete-place" | "occupants" | "get-place" => return self.some_place(),
            "publish" if self.dice.percent(40) => WORKS,
            "publish" | "unpublish" | "comment" | "get" | "receipts" => return self.some_publication(),
            "user" | "delete-user" | "locate" => USERS,
            "revoke" => {
                let tokens = self.world.users.values().flat_map(|user| &user.tokens);
                return self.mostly(tokens.map(|id| id.as_str()).filter(|id| !USERS.contains(id)).collect(), &["none"]);
            }
            "scan" => ALIASES,
            "share" | "unshare" => &["s1", "s2"],
            "subscribe" => &["x", "y", "z"],
            "presence" | "occupancy" | "unsubscribe" => &["u", "v", "v", "x"],
            "entity" | "delete-entity" | "get-entity" => &["artists Monet", "artists Manet"],
            "mark-read" => &["1", "3", "10", "1000"],
            _ => &[""],
        };
        self.dice.pick(names).to_owned()
    }

    /// Mostly someone who may make the call.
    fn caller(&mut self, verb: &str, subject: &str) -> String {
        let world = self.world;
        let maker = match verb {
            "publish" | "unpublish" | "receipts" => {
                world.publications.values().find(|each| *each.id == *subject).and_then(|each| each.author)
            }
            "place" | "delete-place" => {
                world.places.values().find(|each| *each.id == *subject).and_then(|each| each.owner)
            }
            "revoke" => world.users.values().find(|user| user.tokens.contains(subject)).map(|user| user.serial),
            _ => None,
        };
        let administrators_share = match verb {
            "space" | "user" | "delete-user" | "batch" | "place" | "delete-place" | "entity" | "delete-entity" => 92,
            "publish" | "unpublish" => 80,
            _ => 12,
        };
        match maker {
            Some(maker) if self.dice.percent(60) => world.users[&maker].id.to_string(),
            _ if self.dice.percent(administrators_share) => "admin".to_owned(),
            _ => self.some_user(),
        }
    }

    fn batch_item(&mut self) {
        let (user, place, at) = (self.some_user(), self.some_place(), self.report_time());
        let item = match self.dice.below(12) {
            0 => "malformed".to_owned(),
            1 => format!("{user}>gone@{at}"),
            2..=5 => format!("{user}>{place}"),
            _ => format!("{user}>{place}@{at}"),
        };
        self.word(item);
    }
}
