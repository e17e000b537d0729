//! The people who keep moving once the story is over, so that the pages have something to show.

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use waypost_client::Client;

use super::geometry::{Point, Rectangle};

pub const NAMES: [&str; 24] = [
    "Ayo", "Bea", "Cai", "Dev", "Ema", "Fen", "Gil", "Hui", "Ida", "Jon", "Kit", "Lux", "Mia", "Nia", "Oli", "Paz",
    "Quy", "Ren", "Sol", "Tam", "Uma", "Vic", "Wyn", "Zoe",
];
const STEP: Duration = Duration::from_millis(500);
const LONGEST_REST_STEPS: u32 = 16;

pub enum WalkArea {
    /// The walkers send fixes. Each rectangle has its level.
    Rectangles { rectangles: Vec<(Rectangle, Option<i32>)>, speed_m_per_s: f64 },
    /// The walkers report rooms by name, since these have no shapes.
    Rooms(Vec<String>),
}

pub struct Crowd {
    admin: Client,
    walk_area: WalkArea,
    rng: StdRng,
    walkers: Vec<Walker>,
}

struct Walker {
    name: &'static str,
    /// Where the walk that is under way ends.
    goal: Option<Point>,
    /// The walker's coming reports, the last first. Null is a step of rest.
    ahead: Vec<Value>,
}

impl Crowd {
    /// Makes the walkers, and puts each of them somewhere.
    pub async fn gather(admin: &Client, walk_area: WalkArea) -> anyhow::Result<Self> {
        for name in NAMES {
            admin.put(&["users", name], &json!({})).await?;
        }
        let walkers = NAMES.map(|name| Walker { name, goal: None, ahead: Vec::new() }).into();
        let mut crowd = Self { admin: admin.clone(), walk_area, rng: StdRng::seed_from_u64(1), walkers };
        crowd.step().await?;
        Ok(crowd)
    }

    /// Moves the walkers for ever. If someone deletes a walker or a room, the others go on.
    pub async fn keep_moving(mut self) {
        loop {
            tokio::time::sleep(STEP).await;
            _ = self.step().await;
        }
    }

    async fn step(&mut self) -> anyhow::Result<()> {
        let mut reports = Vec::new();
        for walker in &mut self.walkers {
            if walker.ahead.is_empty() {
                walker.choose_next(&self.walk_area, &mut self.rng);
            }
            if let Some(mut report @ Value::Object(_)) = walker.ahead.pop() {
                report["user"] = walker.name.into();
                reports.push(report);
            }
        }
        self.admin.post(&["locations"], &json!({"reports": reports})).await?;
        Ok(())
    }
}

impl Walker {
    fn choose_next(&mut self, walk_area: &WalkArea, rng: &mut StdRng) {
        self.ahead = vec![Value::Null; rng.random_range(1..=LONGEST_REST_STEPS) as usize];
        match walk_area {
            WalkArea::Rooms(rooms) => self.ahead.extend(rooms.choose(rng).map(|room| json!({"place": room}))),
            WalkArea::Rectangles { rectangles, speed_m_per_s } => {
                let Some(&(Rectangle(low, high), level)) = rectangles.choose(rng) else { return };
                let to = Point(rng.random_range(low.0 + 1..high.0), rng.random_range(low.1 + 1..high.1));
                let from = self.goal.replace(to).unwrap_or(to);
                let metres = f64::from(to.0 - from.0).hypot(f64::from(to.1 - from.1));
                let steps = (metres / (speed_m_per_s * STEP.as_secs_f64())).ceil().max(1.0);
                self.ahead.extend((0..steps as u32).map(|left| {
                    let between = |to: f64, from: f64| to + (from - to) * f64::from(left) / steps;
                    json!({"lat": between(to.lat(), from.lat()), "lon": between(to.lon(), from.lon()), "level": level})
                }));
            }
        }
    }
}
