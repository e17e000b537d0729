//! Random fields for the record that a walk's last line saves.

use super::walker::{PEOPLE, PLACES, Walker};

const GROUPS: &[&str] = &["red", "blue", "red,blue"];
const KINDS: &[&str] = &["gallery", "wing"];
const ZONES: &[&str] = &["UTC", "Europe/Berlin"];
const REPEATS: &[&str] = &["once", "20"];

/// `PLACE` stands for one.
const POLICIES: &[&str] =
    &["me.groups = 'red'", "year <= me.level", "source.places IS NULL", "source.places = 'PLACE'"];
const SITUATIONS: &[&str] = &[
    "context.mood > 0",
    "year <= context.mood",
    "context.speed_mps IS NULL",
    "NOT me.places = 'PLACE'",
    "SIZE(me.places) > 1",
    "me.place_kinds = 'wing'",
    "place.kind = 'gallery'",
    "place.floor = 1",
    "place.id <> 'PLACE'",
    "visit.count > 1",
    "visit.count = 1",
    "year < 2",
    "SIZE(pub.places) = 1",
];

impl Walker {
    pub fn space(&mut self) {
        self.maybe(self.timed(50), "ttl", &[30, 100]);
        self.maybe(40, "zone", ZONES);
    }

    pub fn user(&mut self, id: &str) {
        self.line(format!("admin: user {id}"));
        self.maybe(if id == "sam" { 90 } else { 0 }, "", &["staff"]);
        self.maybe(70, "groups", GROUPS);
        self.maybe(60, ".level", &[0, 2]);
        self.maybe(20, "zone", ZONES);
        self.maybe(self.timed(15), "ttl", &[20, 60]);
    }

    pub fn context(&mut self) {
        self.maybe(80, ".mood", &[0, 1, 2]);
    }

    pub fn share(&mut self) {
        self.maybe(100, "", &["public", "public", "public", "groups=red", "users=ann,sam"]);
        self.places(25, "only_in");
        self.deadline(20, "expires");
    }

    pub fn place(&mut self, is_staffs: bool) {
        self.shape(85);
        self.maybe(60, "kind", KINDS);
        self.maybe(30, ".floor", &[1, 2]);
        self.maybe(15, "level", &[0, 1]);
        self.maybe(25, "margin", &[8, 20]);
        self.maybe(30, "settle", &[5, 10]);
        self.maybe(if is_staffs { 12 } else { 60 }, "groups", GROUPS);
        self.deadline(8, "expires");
        if is_staffs {
            self.maybe(45, "parent", PLACES);
            self.maybe(35, "", &["exclusive"]);
        }
    }

    pub fn publication(&mut self) {
        match self.dice.below(10) {
            0 | 1 => {}
            2..=4 => self.shape(100),
            _ => self.places(100, "in"),
        }
        self.maybe(70, ".year", &[0, 1, 2]);
        self.maybe(15, "topics", &["notes"]);
        self.maybe(10, "groups", GROUPS);
        self.condition(10, "where", POLICIES);
        self.condition(15, "when", SITUATIONS);
        self.deadline(15, "starts");
        self.deadline(15, "expires");
        self.schedule(15);
        self.repeat(20);
    }

    pub fn content(&mut self, verb: &str) {
        match self.dice.below(12) {
            0 => self.places(100, "from"),
            1 => self.maybe(100, "from_kind", KINDS),
            2 => self.shape(100),
            choice => {
                self.maybe(if choice < 6 { 100 } else { 0 }, "within", &[10, 25]);
                self.maybe(20, "", &["count", "values=year"]);
            }
        }
        self.maybe(15, "topic", &["craft"]);
        let conditions = self.dice.pick(&[SITUATIONS, SITUATIONS, POLICIES]);
        self.condition(35, "filter", conditions);
        self.repeat(15);
        self.activity(15);
        if verb == "subscribe-all" {
            self.who();
        }
    }

    /// Only the one called `fickle` is ever inactive, or deaf to some events.
    pub fn watch(&mut self, verb: &str) {
        if self.lines.last().unwrap().ends_with("fickle") {
            self.activity(40);
        }
        self.who();
        match self.dice.below(6) {
            _ if verb == "proximity" => self.maybe(100, "within", &[15, 35, 60]),
            0 => self.places(100, "at"),
            1 => self.maybe(100, "kind", KINDS),
            _ => {}
        }
        if verb == "presence" {
            self.word("on=enter,exit,dwell,cross");
            self.maybe(70, "dwell", &[0, 5, 10, 20]);
        } else if verb == "occupancy" {
            self.maybe(100, "at_least", &[1, 2]);
        }
    }

    fn activity(&mut self, percent: usize) {
        self.condition(percent, "when", SITUATIONS);
        self.schedule(percent);
        self.deadline(percent / 2, "expires");
        self.maybe(self.timed(percent), "max_per", &["1/30", "2/100"]);
    }

    fn who(&mut self) {
        let (first, second) = (self.dice.pick(PEOPLE), self.dice.pick(&self.readers));
        self.maybe(30, "", &["group=red".to_owned(), format!("users={first},{second}")]);
    }

    fn shape(&mut self, percent: usize) {
        let [east, north, width, height] = [6, 6, 6, 6].map(|count| 10 * self.dice.below(count));
        let square = format!("box={east},{north},{},{}", east + width + 20, north + height + 20);
        let disc = format!("disc={},{},{}", east + 20, north + 20, 15 + width / 2);
        self.maybe(percent, "", &[&square, &square, &disc, &format!("path={east},0,{north},100,12")]);
    }

    fn places(&mut self, percent: usize, key: &str) {
        let count = self.dice.pick(&[1, 1, 2, 3]);
        let places: Vec<_> = (0..count).map(|_| self.some_place()).collect();
        self.maybe(percent, key, &[places.join(",")]);
    }

    fn condition(&mut self, percent: usize, key: &str, conditions: &[&str]) {
        let text = self.dice.pick(conditions).replace("PLACE", &self.some_place());
        self.maybe(percent, key, &[format!("\"{text}\"")]);
    }

    fn repeat(&mut self, percent: usize) {
        let choices = if self.is_timeless { &REPEATS[..1] } else { REPEATS };
        self.maybe(percent, "repeat", choices);
    }

    /// A multiple of twenty seconds, so that several fall due together. It may have passed.
    fn deadline(&mut self, percent: usize, key: &str) {
        self.maybe(self.timed(percent), key, &[0, 1, 1, 2, 3, 6].map(|ahead| (self.now_s / 20 + ahead) * 20));
    }

    /// A window that opens about now, in one of the two zones.
    fn schedule(&mut self, percent: usize) {
        let from = self.dice.pick(&[8, 8, 9]) * 60 + self.now_s.rem_euclid(86_400) / 60 + self.dice.pick(&[0, 1, 1, 2]);
        let clock = |minute: i64| format!("{:02}:{:02}", minute / 60 % 24, minute % 60);
        self.maybe(
            self.timed(percent),
            "open",
            &[1, 2, 9].map(|length| format!("{}-{}", clock(from), clock(from + length))),
        );
    }

    fn timed(&self, percent: usize) -> usize {
        if self.is_timeless { 0 } else { percent }
    }
}
