//! Subscriptions and publications of a marketplace, and which match which. It shares no code with the engine.
//!
//! With more subscriptions, each must match less often. So there are more topics, and also more brands and words,
//! narrower ranges and a larger map.

use std::f64::consts::{PI, TAU};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::index::sample};

/// The brute force tests about this many pairs, and samples the publications if there are more.
const CHECKED_PAIRS: usize = 500_000_000;
const MATCHES: f64 = 10.0;
pub const LABELS: [&str; 2] = ["brand", "colour"];
pub const MEASURES: [&str; 2] = ["price", "size"];
const LARGEST_MEASURE: u32 = 100_000;
const TITLE_WORDS: usize = 6;
const EARTH_RADIUS_M: f64 = 6_371_008.8;
const METRES_PER_DEGREE: f64 = EARTH_RADIUS_M * TAU / 360.0;
const LEAST_RADIUS_M: f64 = 1000.0;
const GREATEST_RADIUS_M: f64 = 3000.0;
const PUBLICATION_RADIUS_M: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct Circle {
    pub lon: f64,
    pub lat: f64,
    pub radius_m: f64,
}

#[derive(Clone, Copy)]
pub enum Predicate {
    Equals { label: usize, value: u32 },
    Between { measure: usize, low: u32, high: u32 },
    HasWord(u32),
}

pub struct Subscription {
    pub topic: u32,
    pub predicates: Vec<Predicate>,
    pub from: Option<Circle>,
}

pub struct Item {
    pub topic: u32,
    pub labels: [u32; 2],
    pub measures: [u32; 2],
    pub words: Vec<u32>,
    /// With no area it is a broadcast, which goes to the subscriptions without `from`.
    pub area: Option<Circle>,
}

pub struct Work {
    pub subscriptions: Vec<Subscription>,
    seed: u64,
    topics: u32,
    /// What has an area keeps to this many of the topics, which makes up for the area's own narrowing.
    local_topics: u32,
    /// The share of publications that one predicate lets through.
    pass_rate: f64,
    side_m: f64,
    has_areas: bool,
}

impl Work {
    pub fn new(seed: u64, subscriptions: u32, topics: Option<u32>) -> Self {
        let topics = topics.unwrap_or(subscriptions.isqrt() / 10).max(1);
        let local_topics = (topics.isqrt() / 3).max(1);
        let in_topic = f64::from(subscriptions) / 2.0 / f64::from(topics);
        let matches_at = |rate: f64| in_topic * (rate.powi(2) + rate.powi(3) + rate.powi(4)) / 3.0;
        let mut rates = (1..6000).map(|step| f64::from(step) / 10_000.0);
        let pass_rate = rates.find(|rate| matches_at(*rate) >= MATCHES).unwrap_or(0.6);
        let mean_area_m2 =
            PI * (GREATEST_RADIUS_M.powi(3) - LEAST_RADIUS_M.powi(3)) / (3.0 * (GREATEST_RADIUS_M - LEAST_RADIUS_M));
        let side_m = (mean_area_m2 * f64::from(topics) / f64::from(local_topics)).sqrt().max(2.5 * GREATEST_RADIUS_M);

        let mut work =
            Self { subscriptions: Vec::new(), seed, topics, local_topics, pass_rate, side_m, has_areas: true };
        let rng = &mut StdRng::seed_from_u64(seed);
        work.subscriptions = (0..subscriptions).map(|number| work.subscription(rng, number % 2 == 1)).collect();
        work
    }

    pub fn without_areas(mut self) -> Self {
        self.subscriptions.iter_mut().for_each(|subscription| subscription.from = None);
        Self { has_areas: false, ..self }
    }

    pub fn topics(&self) -> u32 {
        self.topics
    }

    /// The same for the same number. Every other one has an area.
    pub fn item(&self, number: usize) -> Item {
        let rng = &mut StdRng::seed_from_u64(self.seed.rotate_left(32) ^ !(number as u64));
        let is_local = number % 2 == 1;
        // It keeps off the edges, which fewer ranges and circles cover.
        let area = self.circle(rng, GREATEST_RADIUS_M, PUBLICATION_RADIUS_M);
        Item {
            topic: self.topic(rng, is_local),
            labels: LABELS.map(|_| self.label(rng)),
            measures: MEASURES.map(|_| rng.random_range(self.mean_width() * 3 / 2..LARGEST_MEASURE)),
            words: sample(rng, self.vocabulary(), TITLE_WORDS).iter().map(|word| word as u32).collect(),
            area: (is_local && self.has_areas).then_some(area),
        }
    }

    /// Checks answers against brute force. `answers` has the sorted numbers of each publication's subscriptions.
    pub fn agrees_with(&self, answers: &[Vec<u32>]) -> bool {
        // An odd stride meets both the broadcasts and the publications with an area.
        let stride = (answers.len() * self.subscriptions.len() / CHECKED_PAIRS) | 1;
        answers
            .iter()
            .enumerate()
            .step_by(stride)
            .all(|(number, answer)| *answer == self.brute_force(&self.item(number)))
    }

    /// The numbers of the subscriptions that match, in order.
    fn brute_force(&self, item: &Item) -> Vec<u32> {
        (0..)
            .zip(&self.subscriptions)
            .filter(|(_, subscription)| subscription.matches(item))
            .map(|(number, _)| number)
            .collect()
    }

    fn subscription(&self, rng: &mut StdRng, is_local: bool) -> Subscription {
        let (count, radius_m) = (rng.random_range(2..=4), rng.random_range(LEAST_RADIUS_M..GREATEST_RADIUS_M).round());
        let predicates = sample(rng, 6, count).iter().map(|kind| self.predicate(rng, kind)).collect();
        Subscription {
            topic: self.topic(rng, is_local),
            predicates,
            from: is_local.then(|| self.circle(rng, 0.0, radius_m)),
        }
    }

    fn predicate(&self, rng: &mut StdRng, kind: usize) -> Predicate {
        match kind {
            0..2 => Predicate::Equals { label: kind, value: self.label(rng) },
            2..4 => {
                let (low, width) = (rng.random_range(0..LARGEST_MEASURE), self.mean_width());
                Predicate::Between { measure: kind - 2, low, high: low + rng.random_range(width / 2..=width * 3 / 2) }
            }
            _ => Predicate::HasWord(rng.random_range(0..self.vocabulary() as u32)),
        }
    }

    fn topic(&self, rng: &mut StdRng, is_local: bool) -> u32 {
        rng.random_range(0..if is_local { self.local_topics } else { self.topics })
    }

    fn label(&self, rng: &mut StdRng) -> u32 {
        rng.random_range(0..self.pass_rate.recip().round() as u32)
    }

    fn mean_width(&self) -> u32 {
        (self.pass_rate * f64::from(LARGEST_MEASURE)) as u32
    }

    fn vocabulary(&self) -> usize {
        (TITLE_WORDS as f64 / self.pass_rate).round() as usize
    }

    /// Near the equator, where a degree is about as wide as it is high.
    fn circle(&self, rng: &mut StdRng, margin_m: f64, radius_m: f64) -> Circle {
        let [lon, lat] =
            [20.0, 1.0].map(|from| from + rng.random_range(margin_m..self.side_m - margin_m) / METRES_PER_DEGREE);
        Circle { lon, lat, radius_m }
    }
}

impl Subscription {
    fn matches(&self, item: &Item) -> bool {
        let holds = |predicate: &Predicate| match *predicate {
            Predicate::Equals { label, value } => item.labels[label] == value,
            Predicate::Between { measure, low, high } => (low..=high).contains(&item.measures[measure]),
            Predicate::HasWord(word) => item.words.contains(&word),
        };
        self.topic == item.topic
            && self.from.is_some() == item.area.is_some()
            && self.predicates.iter().all(holds)
            && self.from.zip(item.area).is_none_or(|(from, area)| from.touches(area))
    }
}

impl Circle {
    fn touches(self, other: Self) -> bool {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let squeeze = self.lat.to_radians().cos() * other.lat.to_radians().cos();
        let half_angle = (haversine(other.lat - self.lat) + squeeze * haversine(other.lon - self.lon)).sqrt().asin();
        2.0 * EARTH_RADIUS_M * half_angle <= self.radius_m + other.radius_m
    }
}
