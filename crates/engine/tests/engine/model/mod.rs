//! The rules done the slow, plain way, to compare the engine with.
//!
//! A command edits a [`World`], which has no index and no cache. Then every subscription is worked out in the world
//! before and the world after, and the difference is what it is told. A new rule is therefore a field in `world`, a
//! condition in `whereabouts` or `matching`, and, if it falls due by itself, a [`Deadline`].
//!
//! It knows named places only: no fix, context, schedule or history. `walks` has the properties of those.
//!
//! With the engine it shares the record types, topic patterns and the filter language, which have their own tests.

mod calls;
mod content;
mod matching;
mod people;
mod places;
mod publications;
mod reads;
mod sight;
mod telling;
mod watching;
mod whereabouts;
mod world;

use std::rc::Rc;

use waypost_engine::Quotas;
use waypost_model::{Cause, Code, Time};

use crate::harness::{Answer, Observed, Round, Step};
use telling::Memory;
use world::Serial;
pub use world::World;

#[derive(Default)]
pub struct Model {
    pub world: World,
    /// As the last command left it.
    before: Rc<World>,
    memory: Memory,
    quotas: Quotas,
    retries: Vec<calls::Answered>,
    last_serial: Serial,
    rounds: Vec<Round>,
}

/// A refusal is an answer too. It is the error, so that `?` ends a call.
type Outcome<T = Answer> = Result<T, Answer>;

/// In the order in which those of one instant fall. Each is a command of its own.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Deadline {
    SharesEnd(Serial),
    TimesOut(Serial),
    Starts(Serial),
}

impl Model {
    pub fn run(&mut self, step: &Step) -> Observed {
        let mut until = self.world.now;
        let outcome = match step {
            Step::Wait { seconds, .. } => {
                until = until.plus_seconds(*seconds);
                Ok(Answer::Waited)
            }
            Step::Until(_) | Step::Clock { .. } | Step::Outage(_) | Step::Ticking => {
                unreachable!("the model has no {step:?}")
            }
            Step::Restart => Ok(Answer::Done),
            Step::Quotas(quotas) => {
                self.quotas = *quotas;
                Ok(Answer::Done)
            }
            Step::Call(request) => self.call(request),
            Step::Ask(caller, ask) => self.ask(*caller, ask),
        };
        while let Some((due, deadline)) = self.deadlines().min().filter(|(due, _)| *due <= until) {
            self.world.now = self.world.now.max(due);
            self.meet(deadline);
        }
        self.world.now = until;
        Observed { answer: outcome.unwrap_or_else(|refusal| refusal), rounds: std::mem::take(&mut self.rounds) }
    }

    fn deadlines(&self) -> impl Iterator<Item = (Time, Deadline)> {
        let world = &self.world;
        let shares = world.users.values().flat_map(|user| {
            let open = user.shares.values().filter(|share| !share.ended);
            open.filter_map(|share| Some((share.record.expires_at?, Deadline::SharesEnd(user.serial))))
        });
        let time_outs = world.users.values().filter_map(|user| {
            let ttl_s = user.record.presence_ttl_s.unwrap_or(world.settings.presence_ttl_s);
            Some((user.heard_at?.plus_seconds(ttl_s), Deadline::TimesOut(user.serial)))
        });
        let unstarted = world.publications.values().filter(|publication| !publication.started);
        let starts = unstarted.filter_map(|each| Some((each.record.starts_at?, Deadline::Starts(each.serial))));
        shares.chain(time_outs).chain(starts).filter(|_| !world.deleted)
    }

    fn meet(&mut self, deadline: Deadline) {
        let now = self.world.now;
        match deadline {
            Deadline::SharesEnd(user) => {
                for share in self.world.user_mut(user).shares.values_mut() {
                    share.ended = now.has_reached(share.record.expires_at);
                }
            }
            Deadline::TimesOut(user) => self.world.user_mut(user).lose(),
            Deadline::Starts(publication) => self.world.publication_mut(publication).started = true,
        }
        self.finish_command(Cause::Lost, now);
    }

    fn new_serial(&mut self) -> Serial {
        self.last_serial += 1;
        self.last_serial
    }
}

fn require(holds: bool, code: Code) -> Outcome<()> {
    if holds { Ok(()) } else { Err(Answer::Refused(code, None)) }
}

fn require_at(holds: bool, code: Code, pointer: &str) -> Outcome<()> {
    if holds { Ok(()) } else { Err(Answer::Refused(code, Some(pointer.to_owned()))) }
}

fn found<T>(record: Option<T>) -> Outcome<T> {
    record.ok_or(Answer::Refused(Code::NotFound, None))
}
