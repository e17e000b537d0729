//! Random fields for each kind of record. Few names and round times make them meet often.

use super::steps::{Draw, USERS};

const GROUPS: &[&str] = &["red", "blue"];
const KINDS: &[&str] = &["gallery", "wing"];
pub const ALIASES: &[&str] = &["qr1", "qr2", "qr3"];
const TOPICS: &[&str] = &["craft", "craft/paint", "craft/clay", "notes"];
const PATTERNS: &[&str] = &["craft/#", "craft/+", "notes", "+", "+/clay"];
const ARTISTS: &[&str] = &["Monet", r#"["Monet","Manet"]"#, r#"["Degas","Degas"]"#, "Manet", "[]", "[1,true]"];

/// `PLACE` and `USER` stand for one of each.
const POLICIES: &[&str] = &[
    "me.level >= 2",
    "year > me.level",
    "me.groups = 'red'",
    "A_OVERLAPS(me.groups, source.groups)",
    "me.id <> source.id",
    "source.places = 'PLACE'",
    "source.places IS NULL",
    "SIZE(pub.places) = 1",
];
const FILTERS: &[&str] = &[
    "year < 2",
    "artists = 'Monet'",
    "NOT artists = 'Manet'",
    "pub.title IS NULL",
    "pub.topics = 'notes'",
    "source.id = 'USER'",
    "source.id IS NULL",
    "source.groups = 'blue'",
    "source.places IS NOT NULL",
    "SIZE(source.places) = 1",
    "A_OVERLAPS(source.places, me.places)",
    "NOT pub.places = 'PLACE'",
    "me.places = 'PLACE'",
    "SIZE(me.places) > 1",
    "NOT A_CONTAINS(me.place_kinds, ('wing'))",
];

impl Draw<'_> {
    pub fn space(&mut self) {
        self.maybe(50, "ttl", |draw| draw.dice.pick(&[10, 30, 60]));
        self.maybe(40, "rule", |draw| format!("{}:{}", draw.dice.pick(PATTERNS), draw.dice.pick(GROUPS)));
        self.maybe(15, "rule", |_| "notes:red");
    }

    pub fn user(&mut self) {
        let role = self.dice.weighted(&[(8, ""), (2, "staff"), (1, "service")]);
        self.word(role);
        self.maybe(65, "groups", |draw| draw.some_of(GROUPS));
        self.maybe(50, ".level", |draw| draw.dice.below(4));
        self.maybe(20, "ttl", |draw| draw.dice.pick(&[5, 20, 1000]));
    }

    pub fn share(&mut self) {
        if self.dice.percent(50) {
            self.word("public");
        } else {
            self.listing();
        }
        self.maybe(40, "only_in", Self::places);
        self.maybe(35, "expires", Self::deadline);
    }

    pub fn place(&mut self, is_members: bool) {
        self.maybe(60, "kind", |draw| draw.dice.pick(KINDS));
        self.maybe(if is_members { 5 } else { 65 }, "parent", Self::some_place);
        self.maybe(if is_members { 5 } else { 25 }, "aliases", |draw| draw.some_of(ALIASES));
        self.maybe(20, "name", |draw| draw.dice.below(2));
        if self.dice.percent(if is_members { 60 } else { 20 }) {
            self.listing();
        }
    }

    pub fn publication(&mut self) {
        self.maybe(60, "topics", |draw| draw.some_of(TOPICS));
        self.maybe(80, "in", Self::places);
        self.maybe(60, ".year", |draw| draw.dice.below(4));
        self.maybe(70, ".artists", |draw| draw.dice.pick(ARTISTS));
        self.maybe(20, "title", |_| "Vase");
        if self.dice.percent(20) {
            self.listing();
        }
        self.maybe(15, "where", |draw| draw.condition(POLICIES));
        self.maybe(25, "starts", Self::deadline);
        self.maybe(20, "expires", Self::deadline);
        for flag in ["anonymous", "untracked"] {
            if self.dice.percent(10) {
                self.word(flag);
            }
        }
    }

    pub fn selection(&mut self) {
        self.maybe(25, "topic", |draw| draw.some_of(PATTERNS));
        self.maybe(60, "filter", |draw| {
            let conditions = if draw.dice.percent(30) { POLICIES } else { FILTERS };
            draw.condition(conditions)
        });
        let of = self.dice.pick(&["artists", "artists", "year", "pub.places", "pub.topics"]);
        match self.dice.below(12) {
            0 => self.word("count"),
            1 => self.word(format!("distinct={of}")),
            2 | 3 => {
                self.word(format!("values={of}"));
                self.maybe(20, "among", |_| "Monet,Degas,1,craft");
                for bound in ["min", "max", "top"] {
                    self.maybe(25, bound, |draw| 1 + draw.dice.below(2));
                }
            }
            _ => {}
        }
    }

    pub fn watch(&mut self, events: &[&str]) {
        self.place_selector();
        match self.dice.below(5) {
            0 => self.maybe(100, "users", |draw| draw.some_of(USERS)),
            1 => self.maybe(100, "group", |draw| draw.dice.pick(GROUPS)),
            _ => {}
        }
        self.maybe(15, "on", |draw| draw.dice.pick(events));
    }

    pub fn place_selector(&mut self) {
        match self.dice.below(4) {
            0 => self.maybe(100, "at", Self::places),
            1 => self.maybe(100, "kind", |draw| draw.dice.pick(KINDS)),
            _ => {}
        }
    }

    /// A multiple of ten seconds, so that several fall due together. It may have passed.
    pub fn deadline(&mut self) -> i64 {
        (self.now_s() / 10 + self.dice.pick(&[0, 1, 1, 1, 2, 4])) * 10
    }

    pub fn report_time(&mut self) -> i64 {
        self.now_s() + self.dice.pick(&[-20, -5, -1, 0, 1, 300, 301])
    }

    fn listing(&mut self) {
        self.maybe(60, "users", |draw| if draw.dice.percent(10) { String::new() } else { draw.some_of(USERS) });
        self.maybe(60, "groups", |draw| draw.some_of(GROUPS));
    }

    fn places(&mut self) -> String {
        let count = self.dice.pick(&[1, 1, 1, 2, 2, 3]);
        (0..count).map(|_| self.some_place()).collect::<Vec<_>>().join(",")
    }

    fn some_of(&mut self, names: &[&str]) -> String {
        (0..=self.dice.below(2)).map(|_| self.dice.pick(names)).collect::<Vec<_>>().join(",")
    }

    fn condition(&mut self, conditions: &[&str]) -> String {
        let mut text = self.dice.pick(conditions).to_owned();
        if self.dice.percent(15) {
            text = format!("{text} {} {}", self.dice.pick(&["AND", "OR"]), self.dice.pick(conditions));
        }
        format!("\"{}\"", text.replace("PLACE", &self.some_place()).replace("USER", self.dice.pick(USERS)))
    }
}
