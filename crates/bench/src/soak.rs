//! `waypost bench soak`. The server is never restarted, which would hide a leak: a copy of its folder is.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::value_parser;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use serde_json::json;
use tempfile::TempDir;
use tokio::task::block_in_place;
use waypost_loopback::{Server, new_folder};

use super::fences::{Load, disk, drive::Run, waypost::Waypost, work::Work};
use super::{Figures, usage};
use crate::{positive, warn};

/// The load holds one turn at a time, and checks it before it makes the next.
const MAX_TURN_FIXES: f64 = 100_000.0;

#[derive(clap::Args)]
pub struct Soak {
    #[command(flatten)]
    load: Load,
    /// How long the load runs, apart from the pauses for samples
    #[arg(long, default_value_t = 20.0, value_parser = positive)]
    minutes: f64,
    /// Send this many fixes a second, and not as many as are taken
    #[arg(long, value_parser = positive)]
    rate: Option<f64>,
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000))]
    samples: u32,
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    inbox_retention_s: u32,
    /// The server's own default of 600 would leave two sweeps in 20 minutes, too few to show a level
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    sweep_interval_s: u32,
}

/// The load between two samples.
#[derive(Default)]
struct Interval {
    fixes: usize,
    events: usize,
    /// The time that it took, including the making and checking of the turns.
    elapsed_s: f64,
    worst_p99_ms: f64,
    highest_resident_mib: f64,
}

impl Soak {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let mut work = self.load.work();
        let server = Server::start_in(new_folder()?, &["--sweep-interval-s", &self.sweep_interval_s.to_string()])?;
        let space = Waypost::new(&server, "default")?;
        space.client.put(&[], &json!({"inbox_retention_s": self.inbox_retention_s})).await?;
        space.load(&work, None).await?;
        let mut run = Run::new(&space, self.load.in_flight)?;
        let mut events = block_in_place(|| Waypost::place(&mut run, &mut work, self.load.in_flight))?;

        let (mut fixes, mut elapsed_s, mut series, mut copies_agree) = (0, 0.0, Vec::new(), true);
        for _ in 0..self.samples {
            let interval = block_in_place(|| self.interval(&mut run, &mut work))?;
            (fixes, events, elapsed_s) =
                (fixes + interval.fixes, events + interval.events, elapsed_s + interval.elapsed_s);
            let (resident_mib, disk_mib) =
                (usage::resident_mib(server.process_id()), disk::size_mib(&server.data_folder())?);
            let (folder, started) = (block_in_place(|| crash_image(&server))?, Instant::now());
            let copy = block_in_place(|| Server::start_in(folder, &[]))?;
            let sample = json!({
                "at_s": elapsed_s.round(),
                "restart_ms": started.elapsed().as_millis(),
                "rate_per_s": (interval.fixes as f64 / interval.elapsed_s).round(),
                "worst_p99_ms": interval.worst_p99_ms.round(),
                "resident_mib": resident_mib.map(f64::round),
                "highest_resident_mib": resident_mib.map(|mib| mib.max(interval.highest_resident_mib).round()),
                "disk_mib": disk_mib.round(),
            });
            copies_agree &= Waypost::new(&copy, "default")?.agrees_with(&work, events).await?;
            warn(sample.to_string());
            series.push(sample);
        }
        Ok(Figures {
            rate_per_s: fixes as f64 / elapsed_s,
            resident_mib: usage::resident_mib(server.process_id()),
            more: vec![
                ("inbox_retention_s", json!(self.inbox_retention_s)),
                ("sweep_interval_s", json!(self.sweep_interval_s)),
                ("load_resident_mib", json!(usage::resident_mib(std::process::id()))),
                ("events", json!(events)),
                ("series", json!(series)),
            ],
            verified: run.is_verified && copies_agree,
            ..Figures::default()
        })
    }

    fn interval(&self, run: &mut Run, work: &mut Work) -> anyhow::Result<Interval> {
        let (length_s, started) = (self.minutes * 60.0 / f64::from(self.samples), Instant::now());
        let turn_fixes = self.rate.map_or(MAX_TURN_FIXES, |rate| (rate * length_s.min(1.0)).clamp(1.0, MAX_TURN_FIXES));
        let mut interval = Interval::default();
        while interval.elapsed_s < length_s {
            run.time(&work.next_fixes(turn_fixes as usize, self.load.in_flight), self.rate)?;
            let tally = std::mem::take(&mut run.tally);
            interval.fixes += tally.fixes;
            interval.events += tally.latencies.len();
            interval.worst_p99_ms = interval.worst_p99_ms.max(tally.latency_ms(0.99).unwrap_or(0.0));
            interval.highest_resident_mib = interval.highest_resident_mib.max(tally.resident_mib.unwrap_or(0.0));
            // A turn ends as its last batch is answered, which is before the next one is due.
            let due_s = self.rate.map_or(0.0, |rate| interval.fixes as f64 / rate).min(length_s);
            std::thread::sleep(Duration::try_from_secs_f64(due_s)?.saturating_sub(started.elapsed()));
            interval.elapsed_s = started.elapsed().as_secs_f64();
        }
        Ok(interval)
    }
}

/// What a kill at this moment would leave. The server stands still while it is copied.
fn crash_image(server: &Server) -> anyhow::Result<TempDir> {
    let folder = new_folder()?;
    let process = Pid::from_raw(server.process_id().try_into()?).context("the server has no process id")?;
    kill_process(process, Signal::STOP)?;
    waitpid(Some(process), WaitOptions::UNTRACED)?;
    copy_folder(&server.data_folder(), &folder.path().join("data")).context("cannot copy the data folder")?;
    kill_process(process, Signal::CONT)?;
    Ok(folder)
}

/// Synced, so that the start does not pay for the copy.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            File::open(copy)?.sync_all()?;
        }
    }
    Ok(())
}
