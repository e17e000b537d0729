//! `waypost bench`: seeded load through the public API, with the answers checked after the clock stops.

mod fences;
mod server;
mod usage;

use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;

use crate::terminal::{say, say_json, warn};

#[derive(clap::Args)]
pub struct Bench {
    #[command(subcommand)]
    name: Name,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Name {
    /// Movers among geofences, and one subscriber to every enter and exit
    Fences(fences::Fences),
}

/// A figure that could not be had, such as a baseline's with no baseline, is null.
#[derive(Serialize)]
struct Figures {
    rate_per_s: f64,
    baseline_per_s: Option<f64>,
    ratio: Option<f64>,
    p50_ms: Option<f64>,
    p99_ms: Option<f64>,
    resident_mib: Option<f64>,
    baseline_resident_mib: Option<f64>,
    server_cpu_s: Option<f64>,
    baseline_cpu_s: Option<f64>,
    load_cpu_s: Option<f64>,
    events: usize,
    verified: bool,
}

impl Bench {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        if cfg!(debug_assertions) {
            warn("warning: this is a debug build, so its times say little");
        }
        let Name::Fences(fences) = self.name;
        let figures = fences.run().await?;
        let shown = json!(figures);
        if self.json {
            say_json(&shown)?;
        } else {
            for (name, value) in shown.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
                let fraction = value.as_f64().filter(|_| value.is_f64());
                say(format!("{name:<22} {}", fraction.map_or(value.to_string(), |number| format!("{number:.1}"))))?;
            }
        }
        Ok(if figures.verified { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
