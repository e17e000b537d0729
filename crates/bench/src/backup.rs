//! `waypost bench backup`. Its rate is of the fixes that are taken while the backup runs.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use serde_json::{Value, json};
use tokio::task::block_in_place;
use waypost_loopback::{Server, new_folder};

use super::fences::work::{Batch, Lanes, Point, Work};
use super::fences::{drive::Run, waypost::Waypost};
use super::restart::Population;
use super::{Figures, usage};

const BATCHES_IN_FLIGHT: u32 = 4;
const FIXES_PER_TURN: usize = 50_000;
/// The most turns, since every fix of each is kept for the check.
const MAX_TURNS: usize = 1000;

#[derive(clap::Args)]
pub struct Backup {
    #[command(flatten)]
    population: Population,
}

impl Backup {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let (server, folder, mut work) = (Server::start()?, new_folder()?, self.population.work());
        let (live, file) = (Waypost::new(&server, "default")?, folder.path().join("backup"));
        live.load(&work, None).await?;
        let mut run = Run::new(&live, BATCHES_IN_FLIGHT)?;
        let placing_events = block_in_place(|| Waypost::place(&mut run, &mut work, BATCHES_IN_FLIGHT))?;
        let first = Vec::from_iter((0..work.mover_count()).map(|mover| work.whereabouts(mover).0));
        let quiet_s = block_in_place(|| time(&mut backup_command(&server, &file)?))?;

        let mut lanes = Lanes::from_iter((0..BATCHES_IN_FLIGHT).map(|_| Vec::new()));
        block_in_place(|| (0..2).try_for_each(|_| walk(&mut run, &mut work, &mut lanes)))?;
        let before = std::mem::take(&mut run.tally);
        let backup_s = block_in_place(|| {
            thread::scope(|scope| {
                let backup = scope.spawn(|| time(&mut backup_command(&server, &file)?));
                for _ in (0..MAX_TURNS).take_while(|turn| *turn == 0 || !backup.is_finished()) {
                    walk(&mut run, &mut work, &mut lanes)?;
                }
                backup.join().map_err(|_| anyhow!("the backup panicked"))?
            })
        })?;
        let mut restore = own_command("restore", &file)?;
        let restore_s = block_in_place(|| time(restore.arg("--data").arg(folder.path().join("data"))))?;
        let backup_mib = file.metadata()?.len() as f64 / f64::from(1 << 20);

        let copy = Server::start_in(folder, &[])?;
        let restored = Waypost::new(&copy, "default")?;
        let events = events_behind(&restored, first, &lanes).await?;
        let is_an_earlier_state = match events {
            Some(events) => {
                restored.last_seq("watcher").await? == placing_events + events && is_prefix(&restored, &live).await?
            }
            None => false,
        };
        Ok(Figures {
            rate_per_s: run.tally.rate_per_s(),
            baseline_per_s: Some(before.rate_per_s()),
            p50_ms: run.tally.latency_ms(0.5),
            p99_ms: run.tally.latency_ms(0.99),
            resident_mib: run.tally.resident_mib,
            more: vec![
                ("baseline_p99_ms", json!(before.latency_ms(0.99))),
                ("baseline_resident_mib", json!(before.resident_mib)),
                ("quiet_backup_s", json!(quiet_s)),
                ("backup_s", json!(backup_s)),
                ("backup_mib", json!(backup_mib)),
                ("restore_s", json!(restore_s)),
                ("restored_resident_mib", json!(usage::resident_mib(copy.process_id()))),
                ("events_in_backup", json!(events.map(|events| placing_events + events))),
                ("events", json!(live.last_seq("watcher").await?)),
            ],
            verified: run.is_verified && is_an_earlier_state,
            ..Figures::default()
        })
    }
}

fn walk(run: &mut Run, work: &mut Work, walked: &mut Lanes) -> anyhow::Result<()> {
    let turn = work.next_fixes(FIXES_PER_TURN.min(work.mover_count() * 10), BATCHES_IN_FLIGHT);
    run.time(&turn, None)?;
    walked.iter_mut().zip(turn).for_each(|(lane, batches)| lane.extend(batches));
    Ok(())
}

fn own_command(name: &str, file: &Path) -> anyhow::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.env_clear().arg(name).arg(file).stdout(Stdio::null());
    Ok(command)
}

fn backup_command(server: &Server, file: &Path) -> anyhow::Result<Command> {
    let mut command = own_command("backup", file)?;
    command.env("WAYPOST_URL", format!("http://{}", server.address)).env("WAYPOST_TOKEN", &server.admin_token);
    Ok(command)
}

fn time(command: &mut Command) -> anyhow::Result<f64> {
    let started = Instant::now();
    ensure!(
        command.status()?.success(),
        "`waypost {}` failed",
        command.get_args().next().unwrap_or_default().display()
    );
    Ok(started.elapsed().as_secs_f64())
}

/// Every mover must be where some first batches of their lane left them. If so, how many events those batches gave.
async fn events_behind(restored: &Waypost<'_>, first: Vec<Point>, lanes: &Lanes) -> anyhow::Result<Option<usize>> {
    let point = |found: &Value| {
        let mover: usize = found["user"].as_str()?.strip_prefix('m')?.parse().ok()?;
        Some((mover, (found["lon"].as_f64()?, found["lat"].as_f64()?)))
    };
    let found: Option<HashMap<_, _>> = restored.client.list(&["locations"]).await?.iter().map(point).collect();
    let found = found.context("a location is not a mover's fix")?;
    let is_there = |mover: usize, at: Point| found.get(&mover) == Some(&(at.lon, at.lat));
    let mut agrees = Vec::from_iter(first.into_iter().enumerate().map(|(mover, at)| is_there(mover, at)));
    let mut events = 0;
    for (lane, batches) in lanes.iter().enumerate() {
        let mut astray = agrees.iter().skip(lane).step_by(lanes.len()).filter(|agrees| !**agrees).count();
        let mut batches = batches.iter();
        while astray > 0 {
            let Some(Batch { fixes, events: caused }) = batches.next() else { return Ok(None) };
            events += caused.len();
            for &(mover, at) in fixes {
                let now = is_there(mover as usize, at);
                astray = astray + usize::from(std::mem::replace(&mut agrees[mover as usize], now)) - usize::from(now);
            }
        }
    }
    Ok(Some(events))
}

/// Whether the live watcher's inbox begins with the whole of the restored one.
async fn is_prefix(restored: &Waypost<'_>, live: &Waypost<'_>) -> anyhow::Result<bool> {
    let mut after = 0;
    loop {
        let read = async |side: &Waypost<'_>| side.client.inbox("watcher", after, Duration::ZERO).await;
        let (ours, theirs) = tokio::try_join!(read(restored), read(live))?;
        if ours.notifications.is_empty() || !theirs.notifications.starts_with(&ours.notifications) {
            return Ok(ours.notifications.is_empty());
        }
        after = ours.next;
    }
}
