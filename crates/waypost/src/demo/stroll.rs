//! The people who keep moving once the story is over, so that the pages have something to show.

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use waypost_client::Client;

use super::spot::{Plot, Spot};

pub const NAMES: [&str; 24] = [
    "Ayo", "Bea", "Cai", "Dev", "Ema", "Fen", "Gil", "Hui", "Ida", "Jon", "Kit", "Lux", "Mia", "Nia", "Oli", "Paz",
    "Quy", "Ren", "Sol", "Tam", "Uma", "Vic", "Wyn", "Zoe",
];
const STEP: Duration = Duration::from_millis(500);
const LONGEST_REST_STEPS: u32 = 16;

pub enum Ground {
    /// They send fixes. Each plot has its level.
    Plots { plots: Vec<(Plot, Option<i32>)>, speed_m_per_s: f64 },
    /// They name the rooms, which have no shapes.
    Rooms(Vec<String>),
}

pub struct Crowd {
    admin: Client,
    ground: Ground,
    dice: StdRng,
    strollers: Vec<Stroller>,
}

struct Stroller {
    name: &'static str,
    /// Where the walk that is under way ends.
    goal: Option<Spot>,
    /// Its reports, the last first. Null is a step of rest.
    ahead: Vec<Value>,
}

impl Crowd {
    /// Everyone is somewhere when it returns.
    pub async fn gather(admin: &Client, ground: Ground) -> anyhow::Result<Self> {
        for name in NAMES {
            admin.put(&["users", name], &json!({})).await?;
        }
        let strollers = NAMES.map(|name| Stroller { name, goal: None, ahead: Vec::new() }).into();
        let mut crowd = Self { admin: admin.clone(), ground, dice: StdRng::seed_from_u64(1), strollers };
        crowd.step().await?;
        Ok(crowd)
    }

    /// It never ends. The reader may delete a stroller or a room, and the others go on.
    pub async fn stroll(mut self) {
        loop {
            tokio::time::sleep(STEP).await;
            _ = self.step().await;
        }
    }

    async fn step(&mut self) -> anyhow::Result<()> {
        let mut reports = Vec::new();
        for stroller in &mut self.strollers {
            if stroller.ahead.is_empty() {
                stroller.choose_next(&self.ground, &mut self.dice);
            }
            if let Some(mut report @ Value::Object(_)) = stroller.ahead.pop() {
                report["user"] = stroller.name.into();
                reports.push(report);
            }
        }
        self.admin.post(&["locations"], &json!({"reports": reports})).await?;
        Ok(())
    }
}

impl Stroller {
    fn choose_next(&mut self, ground: &Ground, dice: &mut StdRng) {
        self.ahead = vec![Value::Null; dice.random_range(1..=LONGEST_REST_STEPS) as usize];
        match ground {
            Ground::Rooms(rooms) => self.ahead.extend(rooms.choose(dice).map(|room| json!({"place": room}))),
            Ground::Plots { plots, speed_m_per_s } => {
                let Some(&(Plot(low, high), level)) = plots.choose(dice) else { return };
                let to = Spot(dice.random_range(low.0 + 1..high.0), dice.random_range(low.1 + 1..high.1));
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
