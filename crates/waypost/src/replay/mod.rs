//! `waypost replay`: reports a recorded track as a user's fixes, and prints what follows.

mod pace;
mod player;
mod printer;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use serde_json::json;
use waypost_import::files::{Encoding, Source};
use waypost_import::geofiles::track::{self, Options, Track};

use self::pace::Pace;
use self::player::{Fix, Player};
use self::printer::Printer;
use crate::connection::Connection;
use crate::numbers;
use crate::show::counted;
use crate::terminal::{say_json, warn};

#[derive(clap::Args)]
pub struct Replay {
    /// A GPX file, or points as CSV or GeoJSON, such as `waypost track` writes
    #[arg(value_name = "FILE")]
    path: PathBuf,

    /// The user who moves, with a service's or the administrator's token. `me` is the token's own
    #[arg(long, default_value = "me")]
    user: String,

    /// Play this many times faster than real time
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = speed)]
    speed: f64,

    /// Send the whole track now, as a phone sends its backlog
    #[arg(long, conflicts_with = "speed")]
    at_once: bool,

    /// The time between points that have no usable time of their own
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    interval: Duration,

    /// Cut a longer pause between two points to this
    #[arg(long, value_name = "SECONDS", default_value = "86400", value_parser = seconds)]
    max_pause: Duration,

    /// The accuracy to report with each fix, in place of the file's
    #[arg(long, value_name = "METRES", value_parser = numbers::positive)]
    accuracy: Option<f64>,

    /// The floor to report with each fix, in place of the file's
    #[arg(long, allow_negative_numbers = true, value_parser = numbers::finite)]
    level: Option<f64>,

    /// Which of the user's devices the reports come from
    #[arg(long, value_name = "ID")]
    device: Option<String>,

    /// At the end, report that the user is gone
    #[arg(long)]
    gone: bool,

    /// Show how the file is read, and send nothing. It needs no server
    #[arg(long)]
    dry_run: bool,

    /// The file's encoding, if it is neither declared nor detected rightly: utf-16le
    #[arg(long)]
    encoding: Option<Encoding>,

    #[command(flatten)]
    connection: Connection,
}

impl Replay {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let client = (!self.dry_run).then(|| self.connection.client()).transpose()?;
        let options = Options { interval: self.interval, max_pause: self.max_pause, encoding: self.encoding };
        let track = track::read(Source::Path(&self.path), &options)
            .with_context(|| format!("cannot replay {}", self.path.display()))?;
        self.print_doubts(&track);

        let length = Duration::from_millis(track.duration_ms());
        let pace = Pace::new(length, (!self.at_once).then_some(self.speed))?;
        let mut printer = Printer::new(self.connection.json);
        match &client {
            None if self.connection.json => track.points.iter().try_for_each(|point| say_json(&json!(point)))?,
            None => printer.preview(&track, &pace)?,
            Some(client) => {
                warn(format!("playing {}", printer::outline(&track, &pace)));
                let fix = Fix { accuracy_m: self.accuracy, level: self.level };
                let player = Player::new(client, &self.user, self.device.as_deref(), pace, &mut printer).await?;
                let totals = player.play(&track, fix, self.gone).await?;
                printer.summary(&track, &totals)?;
            }
        }
        Ok(if track.bad_points.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn print_doubts(&self, track: &Track) {
        track.bad_points.iter().for_each(|fault| warn(format!("error: {fault}")));
        if track.estimated_times > 0 {
            warn(format!(
                "warning: the time is missing or broken at {} of {}; they are spread between the good times, or else \
                 {} s apart (--interval)",
                track.estimated_times,
                counted(track.points.len() as u64, "point"),
                self.interval.as_secs_f64(),
            ));
        }
        if track.shortened_pauses > 0 {
            let pauses = counted(track.shortened_pauses as u64, "pause");
            warn(format!("warning: {pauses} cut to {} s (--max-pause)", self.max_pause.as_secs_f64()));
        }
    }
}

fn speed(text: &str) -> Result<f64, &'static str> {
    Some(numbers::finite(text)?).filter(|speed| *speed >= 1.0).ok_or("it must be 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Duration::try_from_secs_f64(numbers::positive(text)?).map_err(|_| "it is too long")
}
