//! `waypost bench neighbour`: the fences load beside members who do the costliest things that they may.
//!
//! Each kind gets a server of its own, since only a kill is sure to end what the members set off. The rate is the
//! lowest beside any kind, and the baseline that of the same trial with no member, before and after them all.

mod bodies;
mod calls;
mod connection;
mod kinds;
mod members;
mod script;

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use clap::{ValueEnum, value_parser};
use serde_json::{Value, json};
use tokio::task::block_in_place;
use waypost_loopback::Server;

use self::calls::Calls;
use self::kinds::{Kind, Sizes};
use self::script::Script;
use super::clients::check_room_for;
use super::fences::Load;
use super::fences::drive::{Peer, Run};
use super::fences::waypost::{Waypost, call_each};
use super::fences::work::{BATCH_FIXES, Work};
use super::{Figures, usage};
use crate::{positive, warn};

/// Turns grow until they take this long, so that a trial ends on time however slow the server has become.
const TURN: Duration = Duration::from_millis(100);
const MAX_TURN_FIXES: usize = 100_000;

#[derive(clap::Args)]
pub struct Neighbour {
    #[command(flatten)]
    load: Load,
    /// What the member does, each in turn [default: all]
    #[arg(long, value_delimiter = ',')]
    kinds: Vec<Kind>,
    /// How long the movers of each space are timed beside each kind
    #[arg(long, default_value_t = 5.0, value_parser = positive)]
    seconds: f64,
    /// A batch that waits this long is a stall: the rate counts as 0, and the run as not verified
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=60))]
    patience_s: u32,
    /// The movers share their location with everyone, in every row
    #[arg(long)]
    public_movers: bool,
    #[command(flatten)]
    sizes: Sizes,
}

struct Trial {
    /// The rates in the member's space, and in another.
    rates_per_s: [f64; 2],
    resident_mib: Option<f64>,
    details: Value,
    is_verified: bool,
}

impl Neighbour {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let kinds = if self.kinds.is_empty() { Kind::value_variants() } else { &self.kinds };
        if kinds.iter().any(|kind| kind.is_crowd()) {
            // Each guest has one connection to prepare on, and one to call on.
            check_room_for(2 * u64::from(self.sizes.guests))?;
        }
        let (before, mut trials) = (self.trial(None).await?, Vec::new());
        for &kind in kinds {
            trials.push(self.trial(Some(kind)).await?);
        }
        let idle = [before, self.trial(None).await?];
        let baselines_per_s = [0, 1].map(|space| (idle[0].rates_per_s[space] + idle[1].rates_per_s[space]) / 2.0);
        for trial in &mut trials {
            for (space, name) in ["own_share", "other_share"].into_iter().enumerate() {
                trial.details[name] =
                    json!((trial.rates_per_s[space] / baselines_per_s[space] * 1000.0).round() / 1000.0);
            }
        }
        let lowest_per_s = |space: usize| trials.iter().map(|trial| trial.rates_per_s[space]).fold(f64::MAX, f64::min);
        Ok(Figures {
            rate_per_s: lowest_per_s(0),
            baseline_per_s: Some(baselines_per_s[0]),
            resident_mib: trials.iter().filter_map(|trial| trial.resident_mib).reduce(f64::max),
            more: vec![
                ("other_space_ratio", json!(lowest_per_s(1) / baselines_per_s[1])),
                ("kinds", trials.iter().map(|trial| trial.details.clone()).collect()),
            ],
            verified: trials.iter().chain(&idle).all(|trial| trial.is_verified),
            ..Figures::default()
        })
    }

    async fn trial(&self, kind: Option<Kind>) -> anyhow::Result<Trial> {
        let server = Server::start()?;
        let (own, other) = (Waypost::new(&server, "default")?, Waypost::new(&server, "other")?);
        let (own_work, other_work) = (self.load.work(), self.load.work());
        other.client.put(&[], &json!({})).await?;
        let are_movers_public = self.public_movers || kind == Some(Kind::WatchesPublic);
        for space in [&own, &other] {
            // The watcher is not to be told of the member, or of the member's places.
            space.load(&own_work, Some("load")).await?;
            let share = async |mover| {
                space.client.put(&["users", &format!("m{mover}"), "shares", "all"], &json!({"public": true})).await
            };
            call_each(if are_movers_public { own_work.mover_count() } else { 0 }, share).await?;
        }
        // The records come before the first fixes, so that making them costs little.
        let (mut script, mut turns) = (None, Vec::new());
        if let Some(kind) = kind {
            turns = script.insert(Script::new(&own, &self.sizes, kind, own_work.north_east).await?).prepare().await?;
        }
        let mut both = block_in_place(|| anyhow::Ok([self.place(&own, own_work)?, self.place(&other, other_work)?]))?;
        let placed = both[0].fixes;
        if let Some(script) = &mut script {
            script.start_notes().await?;
        }

        let (rates_per_s, resident_mib, answers) = block_in_place(|| {
            let calls = Calls::start(own.address(), turns, self.patience());
            // Their own space first, while the members still have their whole burst to spend.
            let rates_per_s = [both[0].rate_per_s(self.seconds)?, both[1].rate_per_s(self.seconds)?];
            anyhow::Ok((rates_per_s, usage::resident_mib(server.process_id()), calls.finish()?))
        })?;
        let has_stalled = both.iter().any(|movers| movers.has_stalled);
        let mut is_verified = !has_stalled && answers.are_right && both.iter().all(|movers| movers.run.is_verified);
        if let Some(script) = script.as_ref().filter(|_| is_verified) {
            is_verified = script.have_notes_started().await?;
        }
        let details = json!({
            "kind": kind.and_then(|kind| kind.to_possible_value()).as_ref().map_or("idle", |name| name.get_name()),
            "own_per_s": rates_per_s[0].round(),
            "other_per_s": rates_per_s[1].round(),
            "stalled": has_stalled,
            "verified": is_verified,
            "movers_placed": placed,
            "member_holds": script.map(|script| script.members.holdings),
            "member_answered": answers.answered,
            "member_refused": answers.refused,
            "resident_mib": resident_mib.map(f64::round),
        });
        warn(details.to_string());
        Ok(Trial { rates_per_s, resident_mib, details, is_verified })
    }

    fn patience(&self) -> Duration {
        Duration::from_secs(self.patience_s.into())
    }

    /// First fixes are not timed. If they outlast the patience, those that are left go among the timed ones.
    fn place<'a>(&self, space: &'a Waypost, work: Work) -> anyhow::Result<Movers<'a>> {
        let (lanes, count, started) = (self.load.in_flight, work.mover_count(), Instant::now());
        let run = Run::new(space, lanes)?;
        run.set_patience(self.patience())?;
        let mut movers = Movers { run, work, lanes, turn_fixes: 0, fixes: 0, has_stalled: false };
        while movers.fixes < count && !movers.has_stalled && started.elapsed() < self.patience() {
            movers.turn(count - movers.fixes)?;
        }
        Ok(movers)
    }
}

/// The fences load in one space.
struct Movers<'a> {
    run: Run<'a>,
    work: Work,
    lanes: u32,
    turn_fixes: usize,
    fixes: usize,
    has_stalled: bool,
}

impl Movers<'_> {
    fn rate_per_s(&mut self, length_s: f64) -> anyhow::Result<f64> {
        let mut elapsed_s = 0.0;
        (self.fixes, self.turn_fixes) = (0, 0);
        while elapsed_s < length_s && !self.has_stalled {
            elapsed_s += self.turn(MAX_TURN_FIXES)?.as_secs_f64();
        }
        Ok(if self.has_stalled { 0.0 } else { self.fixes as f64 / elapsed_s })
    }

    fn turn(&mut self, max_fixes: usize) -> anyhow::Result<Duration> {
        let fixes = self.turn_fixes.max(self.lanes as usize * BATCH_FIXES).min(max_fixes);
        let is_timeout = |error: &io::Error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut);
        match self.run.time(&self.work.next_fixes(fixes, self.lanes), None) {
            Err(error) if error.downcast_ref().is_some_and(is_timeout) => self.has_stalled = true,
            result => result?,
        }
        let tally = std::mem::take(&mut self.run.tally);
        self.fixes += tally.fixes;
        self.turn_fixes = if tally.elapsed < TURN { fixes * 2 } else { fixes };
        Ok(tally.elapsed)
    }
}
