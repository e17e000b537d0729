//! Runs steps on the engine as a server would, with a clock and a disk of its own.

use waypost_engine::{Caller, Catalog, Command, Mirror, Quotas, Reply, Request, Space};
use waypost_model::{Row, RowKey, SpaceRecord, Time};

use super::{Answer, Observed, Round, START, Step, disk::Disk, id, step::make_token};

const MAX_TIMERS_PER_STEP: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Restarts {
    WhenAsked,
    Always,
}

pub struct Driver {
    pub space: Space,
    pub disk: Disk,
    /// The last one that the engine handed out, so that a change which it fails to publish is missed here too.
    pub catalog: Catalog,
    /// As a cluster's follower has it.
    mirror: Mirror,
    pub now: Time,
    quotas: Quotas,
    restarts: Restarts,
    tick_s: f64,
    /// The end of the last outage. Later restarts take no time, and so start no grace of their own.
    started_at: Option<Time>,
    last_order: Time,
    rounds: Vec<Round>,
}

impl Driver {
    pub fn new(restarts: Restarts) -> Self {
        let quotas = Quotas::default();
        let space = Space::create(
            id("museum"),
            SpaceRecord { member_rate_per_s: 0.0, ..SpaceRecord::default() },
            quotas,
            START,
        );
        let (catalog, disk, rounds) = (space.snapshot(), Disk::default(), Vec::new());
        let mut driver = Self {
            mirror: Mirror::of(catalog.clone()),
            space,
            disk,
            catalog,
            now: START,
            quotas,
            restarts,
            tick_s: 0.0,
            started_at: None,
            last_order: Time::MIN,
            rounds,
        };
        driver.commit();
        driver
    }

    pub fn run(&mut self, step: &Step) -> Observed {
        let mut answer = Answer::Done;
        let mut restarting = self.restarts == Restarts::Always;
        self.now = self.now.plus_seconds(self.tick_s);
        match step {
            Step::Ticking => self.tick_s = 0.001,
            Step::Wait { seconds, restarting: asked } => {
                (self.now, answer) = (self.now.plus_seconds(*seconds), Answer::Waited);
                restarting |= asked;
            }
            Step::Until(time) => (self.now, answer) = (*time, Answer::WaitedUntil),
            Step::Restart => self.restart(),
            Step::Outage(seconds) => {
                (self.now, answer) = (self.now.plus_seconds(*seconds), Answer::Waited);
                self.started_at = Some(self.now);
                self.restart();
                self.space.step_clock(self.space.now(), self.now);
                self.commit();
            }
            Step::Clock { by_s, is_down } => {
                if *is_down {
                    self.restart();
                }
                let from = if *is_down { self.space.now() } else { self.now };
                (self.now, answer) = (self.now.plus_seconds(*by_s), Answer::Waited);
                self.space.step_clock(from, self.now);
                if self.commit() && restarting {
                    self.restart();
                }
            }
            Step::Quotas(quotas) => {
                self.quotas = *quotas;
                self.restart();
            }
            Step::Call(request) => answer = self.call(request.clone()),
            Step::Ask(..) => answer = self.read(step),
        }
        // The engine is woken only when it has asked to be, so a timer that it fails to announce comes late.
        let mut fired = 0;
        while self.now.has_reached(self.space.next_deadline()) {
            fired += 1;
            assert!(fired < MAX_TIMERS_PER_STEP, "timers never stop falling due");
            assert!(self.space.fire_next_timer(self.now), "a deadline came with no timer");
            if self.commit() && restarting {
                self.restart();
            }
        }
        self.disk.assert_no_orphans();
        Observed { answer, rounds: std::mem::take(&mut self.rounds) }
    }

    /// Takes no time and checks no rows, so that a property can afford many.
    pub fn read(&mut self, step: &Step) -> Answer {
        match step {
            Step::Call(request) => self.call(request.clone()),
            Step::Ask(caller, ask) => self.ask(*caller, ask).unwrap_or_else(Answer::from),
            _ => panic!("{step:?} is no read"),
        }
    }

    /// Whether the last command that stored anything sent a notification.
    pub fn last_command_notified(&self) -> bool {
        matches!(self.disk.get(RowKey::Clock), Some(Row::Clock(clock)) if clock.order == self.last_order)
    }

    fn call(&mut self, request: Request) -> Answer {
        let only_reads = matches!(
            request.command,
            Command::Locate { .. }
                | Command::ListOccupants { .. }
                | Command::Explain { .. }
                | Command::GetContext { .. }
                | Command::CountDropped { .. }
        );
        let puts_context = matches!(request.command, Command::PutContext { .. });
        let found = self.space.lookup_for(&request).map(|lookup| self.disk.look_up(lookup));
        let result = forwarded(self.space.apply_knowing(forwarded(request), &found.unwrap_or_default(), self.now));
        let stored = self.commit();
        assert!(!stored || (result.is_ok() && !only_reads), "a read or a refused call stored something: {result:?}");
        match &result {
            Ok(Reply::User { row, created: true }) => {
                let command = make_token(row.id.clone(), row.id.clone());
                self.call(Request { caller: Caller::Administrator, command, retry: None, basis: None });
            }
            Ok(Reply::Reported(reported)) if stored => {
                let user = &self.catalog.users.get(reported.user).unwrap().id;
                let own = self.rounds.iter().flat_map(|round| &round.notes).filter(|note| note.to == *user).count();
                let last = self.disk.last_seq(reported.user);
                assert_eq!((reported.seq_before, reported.seq_after), (last - own as u64, last));
            }
            _ => {}
        }
        if stored && self.restarts == Restarts::Always {
            self.restart();
        }
        result.map_or_else(Answer::from, |reply| {
            if puts_context { Answer::Done } else { Answer::of(reply, stored, &self.catalog) }
        })
    }

    /// Whether there was anything to store.
    fn commit(&mut self) -> bool {
        let outcome = self.space.take_outcome();
        let stored = !outcome.changes.is_empty();
        assert_eq!(self.mirror.apply(&outcome.changes), outcome.catalog.is_some());
        if let Some(catalog) = outcome.catalog {
            self.catalog = catalog;
            self.check_mirror(&self.mirror);
        }
        let notices = self.disk.store(outcome.changes);
        for notices in notices.chunk_by(|one, next| one.notification.order == next.notification.order) {
            let order = notices[0].notification.order;
            assert!(order > std::mem::replace(&mut self.last_order, order), "`order` did not rise");
            let mut notes: Vec<_> = notices.iter().map(|notice| self.note(notice)).collect();
            notes.sort_by_key(|note| note.to.clone());
            self.rounds.push(Round { at_s: Observed::seconds(notices[0].notification.at), notes });
        }
        stored
    }

    pub fn restart(&mut self) {
        self.space = Space::restore(self.disk.load(), self.quotas).unwrap();
        self.started_at.into_iter().for_each(|time| self.space.note_start(time));
        assert_eq!(self.space.pending_changes(), 0, "a restore changed something");
        self.catalog = self.space.snapshot();
        self.check_mirror(&Mirror::restore(self.disk.load()).unwrap());
        self.mirror = Mirror::of(self.catalog.clone());
    }

    fn check_mirror(&self, mirror: &Mirror) {
        let mut mirrored = mirror.catalog().clone();
        mirrored.as_of = self.catalog.as_of;
        assert_eq!(mirrored, self.catalog);
    }
}

/// As it reaches another node, if it is of a kind that does.
fn forwarded<T: minicbor::Encode<()> + for<'b> minicbor::Decode<'b, ()>>(value: T) -> T {
    minicbor::to_vec(&value).map_or(value, |bytes| minicbor::decode(&bytes).unwrap())
}
