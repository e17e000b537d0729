//! Writes the lines of a walk on a hundred metres square. Few names and round numbers make things meet often.

use std::fmt::Display;

use crate::random::Dice;

/// Sam is staff. None is a service, so each sees only what shares show.
pub const PEOPLE: &[&str] = &["ann", "bob", "cat", "sam"];
pub const PLACES: &[&str] = &["a", "b", "c", "d", "e", "f"];
const WORKS: &[&str] = &["w1", "w2", "w3", "w4", "w5", "w6"];

const STATES: &[&str] = &[
    "user.context.mood > 1",
    "A_OVERLAPS(user.places, ('a', 'd', 'park'))",
    "SIZE(user.places) = 0 OR user.context.speed_mps > 5",
    "user.still_s > 12",
    "user.silent_s BETWEEN 8 AND 40",
];
/// With their usual weights.
const VERBS: &[(usize, &str)] = &[
    (50, "report"),
    (2, "backlog"),
    (20, "wait"),
    (3, "restart"),
    (2, "clock"),
    (1, "space"),
    (4, "user"),
    (1, "delete-user"),
    (4, "context"),
    (6, "share"),
    (2, "unshare"),
    (8, "subscribe"),
    (2, "subscribe-all"),
    (1, "unsubscribe-all"),
    (5, "presence"),
    (2, "occupancy"),
    (3, "proximity"),
    (3, "state"),
    (1, "device"),
    (1, "unsubscribe"),
    (10, "place"),
    (1, "post-place"),
    (2, "delete-place"),
    (10, "publish"),
    (4, "post"),
    (2, "unpublish"),
    (1, "mark-read"),
];
const OPENING: &[(usize, &str)] = &[
    (9, "place"),
    (6, "share"),
    (8, "subscribe"),
    (4, "presence"),
    (2, "occupancy"),
    (2, "proximity"),
    (3, "state"),
    (8, "publish"),
];

pub struct Walker {
    pub dice: Dice,
    pub lines: Vec<String>,
    /// Leaves out all that goes by the server's clock alone.
    pub is_timeless: bool,

    /// Those who subscribe and publish. The rest of what users do is left to `PEOPLE`.
    pub readers: Vec<&'static str>,
    /// Records may name these places, but no step changes them.
    pub fixed_places: &'static [&'static str],
    pub now_s: i64,
    /// How many fixes name a device.
    pub device_percent: usize,
    clock_error_s: i64,
    /// The publications that members made, with their authors.
    posts: Vec<(String, &'static str)>,
    members_places: Vec<String>,
    /// Each seed stresses some verbs, which reaches states that an even mix rarely does.
    verbs: Vec<(usize, &'static str)>,
}

impl Walker {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let verbs = VERBS.iter().map(|(weight, verb)| (weight * dice.pick(&[1, 1, 1, 2, 3]), *verb)).collect();
        Self {
            dice,
            lines: Vec::new(),
            is_timeless: false,
            clock_error_s: 0,
            device_percent: if seed % 3 == 2 { 60 } else { 0 },
            readers: PEOPLE.to_vec(),
            fixed_places: &[],
            now_s: 0,
            posts: Vec::new(),
            members_places: Vec::new(),
            verbs,
        }
    }

    pub fn walk(seed: u64, steps: usize) -> Vec<String> {
        let mut walker = Self::new(seed);
        walker.open();
        (0..steps).for_each(|_| walker.any_step());
        walker.lines
    }

    pub fn open(&mut self) {
        if !self.is_timeless {
            self.line("ticking");
        }
        for user in self.readers.clone() {
            self.user(user);
        }
        for (index, place) in PLACES.iter().enumerate() {
            self.line(format!("admin: place {place} box={},0,{},100", 10 * index, 10 * index + 40));
        }
        for (count, verb) in OPENING {
            (0..*count).for_each(|_| self.step(verb));
        }
    }

    pub fn any_step(&mut self) {
        let verb = self.dice.weighted(&self.verbs);
        self.step(verb);
    }

    pub fn line(&mut self, line: impl Display) {
        self.lines.push(line.to_string());
    }

    pub fn word(&mut self, word: impl Display) {
        *self.lines.last_mut().unwrap() += &format!(" {word}");
    }

    pub fn maybe<T: Display>(&mut self, percent: usize, key: &str, choices: &[T]) {
        if self.dice.percent(percent) {
            let value = &choices[self.dice.below(choices.len())];
            self.word(if key.is_empty() { value.to_string() } else { format!("{key}={value}") });
        }
    }

    pub fn some_place(&mut self) -> String {
        match self.dice.below(10) {
            0 if !self.members_places.is_empty() => self.dice.pick(&self.members_places),
            1..=4 if !self.fixed_places.is_empty() => self.dice.pick(self.fixed_places).to_owned(),
            _ => self.dice.pick(PLACES).to_owned(),
        }
    }

    pub fn step(&mut self, verb: &str) {
        let (person, reader) = (self.dice.pick(PEOPLE), self.dice.pick(&self.readers));
        let (place, fresh_id) = (self.dice.pick(PLACES), format!("n{}", self.lines.len()));
        let is_timeless = self.is_timeless;
        let mut call = |caller: &str, ids: &[&str]| {
            let id = self.dice.pick(ids);
            self.line(format!("{caller}: {verb} {id}").trim_end());
        };
        match verb {
            "report" => self.report(person, true),
            "backlog" => {
                let reports: Vec<_> = (0..3).map(|_| self.taken(|walker| walker.report(person, true))).collect();
                let prefix = format!("{person}: ");
                self.line(format!("{prefix}backlog {}", reports.join(" | ").replace(&prefix, "")));
            }
            "wait" => {
                let seconds = self.dice.pick(&[1, 2, 5, 5, 10, 10, 30, 60]);
                self.now_s += seconds;
                self.line(format!("wait {seconds}"));
            }
            "restart" => self.line(verb),
            "clock" if is_timeless => self.line("restart"),
            "clock" => {
                // Mostly it is put right again, after a while or at once.
                let by_s = match self.clock_error_s {
                    0 => self.dice.pick(&[-86_400, -7200, -30, 30, 600, 7200, 86_400]),
                    error_s => -error_s,
                };
                self.clock_error_s = if self.dice.percent(80) { self.clock_error_s + by_s } else { 0 };
                self.now_s += by_s;
                let way = self.dice.pick(&["clock", "down"]);
                self.line(format!("{way} {by_s}"));
            }
            "space" => {
                call("admin", &[""]);
                self.space();
            }
            "user" => self.user(reader),
            "delete-user" => {
                call("admin", &[person]);
                self.user(person);
            }
            "context" => {
                call(person, &[""]);
                self.context();
            }
            "share" => {
                call(person, &["s1", "s2"]);
                self.share();
                self.maybe(50, "", &["context"]);
            }
            "unshare" => call(person, &["s1", "s2"]),
            "subscribe" | "subscribe-all" => {
                call(if verb == "subscribe" { reader } else { "admin" }, &["x", "y"]);
                self.content(verb);
            }
            "unsubscribe-all" => call("admin", &["x", "y"]),
            "presence" | "occupancy" | "proximity" => {
                let id = &verb[..3];
                call(reader, &[id, id, id, id, "fickle"]);
                self.watch(verb);
            }
            "state" => {
                call(reader, &["sta", "stb", "fickle"]);
                // In a timeless walk, a silence or a stay would end by the clock while the backlog is held back.
                let holds = self.dice.pick(&STATES[..if is_timeless { 3 } else { STATES.len() }]);
                self.word(format!("holds=\"{holds}\""));
                self.maybe(if is_timeless { 0 } else { 30 }, "lasting", &[4, 20]);
                self.maybe(50, "include", &["fix,context,place"]);
            }
            "device" => {
                call(person, &["d1", "d2"]);
                self.maybe(70, "priority", &[-1, 1]);
                self.maybe(90, "stale", &[3, 20]);
            }
            "unsubscribe" => call(reader, &["x", "y", "pre", "occ", "pro", "fickle"]),
            "place" => {
                call("admin", &[place]);
                self.place(true);
            }
            "post-place" => {
                call(person, &[&fresh_id]);
                self.members_places.push(fresh_id);
                self.place(false);
            }
            "delete-place" => call("admin", &[place]),
            "post" => {
                call(reader, &[&fresh_id]);
                self.posts.push((fresh_id, reader));
                self.publication();
            }
            "publish" | "unpublish" => {
                let (id, author) = match self.dice.percent(25) && !self.posts.is_empty() {
                    true => self.dice.pick(&self.posts),
                    false => (self.dice.pick(WORKS).to_owned(), "admin"),
                };
                self.line(format!("{author}: {verb} {id}"));
                self.maybe(30, "", &["notify"]);
                if verb == "publish" {
                    self.publication();
                }
            }
            // A mark short of the end would be the user's own doing, and counts what they were sent.
            "mark-read" => call(reader, &["100000"]),
            _ => unreachable!("there is no verb `{verb}`"),
        }
    }

    /// The line that `write` makes, which is not kept.
    pub fn taken(&mut self, write: impl FnOnce(&mut Self)) -> String {
        write(self);
        self.lines.pop().unwrap()
    }

    pub fn report(&mut self, user: &str, may_be_late: bool) {
        let (place, point) = (self.some_place(), self.point());
        let (report, has_fix) = match self.dice.below(25) {
            0 => ("gone".to_owned(), false),
            1..=3 => (format!("move {place}"), false),
            4 | 5 => (format!("move {place} fix={point}"), true),
            _ => (format!("fix {point}"), true),
        };
        self.line(format!("{user}: {report}"));
        if has_fix {
            self.maybe(35, "accuracy", &[5, 5, 15, 15, 30, 1000]);
            self.maybe(35, "level", &[0, 1]);
            self.maybe(15, ".speed_mps", &[1, 9]);
            self.maybe(self.device_percent, "device", &["d1", "d2"]);
        }
        self.maybe(15, ".mood", &["0", "2", "null"]);
        if may_be_late {
            self.maybe(20, "at", &[-30, -10, -3, -1, 60].map(|offset_s| self.now_s + offset_s));
        }
    }

    pub fn point(&mut self) -> String {
        format!("{},{}", 3 + 10 * self.dice.below(10), 4 + 10 * self.dice.below(10))
    }
}
