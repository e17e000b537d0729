//! Who is calling, which rule takes the call, and retries.

use std::rc::Rc;

use waypost_engine::{Caller, Command, Request};
use waypost_model::{Cause, Code, Id, Retry, SpaceRecord, Time};

use super::{
    Model, Outcome, found, require,
    world::{Serial, User, World},
};
use crate::harness::{Answer, Saved, id, token_hash};

/// A call that came with an `Idempotency-Key`.
pub struct Answered {
    caller: Serial,
    retry: Retry,
    answer: Answer,
    /// The place or publication that it made or commented on, or the user whom it moved.
    about: Option<Serial>,
    at: Time,
}

impl World {
    pub fn authenticate(&self, caller: Caller) -> Outcome<Rc<User>> {
        let Caller::Token(hash) = caller else { return found((!self.deleted).then(|| User::administrator().into())) };
        let holder = self.users.values().find(|user| user.tokens.iter().any(|token| token_hash(token) == hash));
        holder.filter(|_| !self.deleted).cloned().ok_or(Answer::Refused(Code::Unauthorized, None))
    }

    pub fn acting_for(&self, caller: &User, user: &Id) -> Outcome<Rc<User>> {
        require(caller.is_service() || caller.id == *user, Code::Forbidden)?;
        found(self.user_named(user).cloned())
    }
}

impl Model {
    pub(super) fn call(&mut self, request: &Request) -> Outcome {
        let caller = self.world.authenticate(request.caller)?;
        let Some(retry) = request.retry else { return self.apply(&caller, request.command.clone()) };
        // The engine may keep an answer for a while past its day, so no step may ask within that while.
        let a_day_ago = self.world.now.plus_seconds(-86_400.0);
        let world = &self.world;
        self.retries.retain(|earlier| {
            let erased = matches!(earlier.answer, Answer::Reported(..))
                && earlier.about.is_some_and(|user| !world.users.contains_key(&user));
            earlier.at >= a_day_ago && !erased
        });
        if let Some(earlier) =
            self.retries.iter().find(|each| (each.caller, each.retry.key) == (caller.serial, retry.key))
        {
            require(earlier.retry == retry, Code::IdempotencyKeyReused)?;
            return self.answer_again(&caller, earlier, &request.command);
        }
        let answer = self.apply(&caller, request.command.clone())?;
        let about = self.subject(&request.command, &answer);
        self.retries.push(Answered { caller: caller.serial, retry, answer: answer.clone(), about, at: self.world.now });
        Ok(answer)
    }

    fn subject(&self, command: &Command, answer: &Answer) -> Option<Serial> {
        Some(match (command, answer) {
            (Command::SavePlace { .. }, Answer::Saved(id, _)) => self.world.place_named(id)?.serial,
            (Command::SavePublication { .. }, Answer::Saved(id, _)) | (Command::Comment { publication: id, .. }, _) => {
                self.world.publication_named(id)?.serial
            }
            (Command::Report(report), _) => self.world.user_named(&report.user)?.serial,
            _ => return None,
        })
    }

    fn answer_again(&self, caller: &User, earlier: &Answered, command: &Command) -> Outcome {
        let Answer::Saved(id, _) = &earlier.answer else { return Ok(earlier.answer.clone()) };
        let (world, about) = (&self.world, earlier.about.unwrap_or_default());
        let stands = match command {
            Command::SavePlace { .. } => world.knows(caller, about),
            Command::SavePublication { .. } => world.publications.contains_key(&about),
            Command::Comment { .. } => world.publications.get(&about).is_some_and(|on| world.may_read(caller, on)),
            _ => true,
        };
        found(stands.then(|| Answer::Saved(id.clone(), Saved::Unchanged)))
    }

    fn apply(&mut self, caller: &User, command: Command) -> Outcome {
        let answer = match command {
            Command::Report(report) => return self.report(caller, &report),
            Command::ReportAll(reports) => return self.report_all(caller, &reports),
            Command::Comment { publication, id, text } => return self.comment(caller, &publication, id, &text),
            Command::Locate { user } => return self.world.locate(caller, &user),
            Command::ListOccupants { place } => return self.world.occupants(caller, &place),
            Command::PutSpace(record) => self.put_space(caller, *record),
            Command::DeleteSpace => self.delete_space(caller),
            Command::PutUser { id, record } => self.put_user(caller, id, *record),
            Command::DeleteUser { id } => self.delete_user(caller, &id),
            Command::MakeToken { user, id, .. } => self.make_token(caller, &user, id),
            Command::RevokeToken { user, id } => self.remove_from(caller, &user, |user| user.tokens.take(&id)),
            Command::PutShare { user, id, record } => self.put_share(caller, &user, id, *record),
            Command::DeleteShare { user, id } => self.remove_from(caller, &user, |user| user.shares.remove(&id)),
            Command::PutSubscription { user, id, record } => self.put_subscription(caller, &user, id, *record),
            Command::DeleteSubscription { user, id } => {
                self.remove_from(caller, &user, |user| user.subscriptions.remove(&id))
            }
            Command::MarkRead { user, seq } => self.mark_read(caller, &user, seq),
            Command::SavePlace { target, record } => self.save_place(caller, target, *record),
            Command::DeletePlace { id } => self.delete_place(caller, &id),
            Command::PutEntity { attribute, value, attrs } => self.put_entity(caller, (attribute, value), attrs),
            Command::DeleteEntity { attribute, value } => self.delete_entity(caller, &(attribute, value)),
            Command::SavePublication { target, record, .. } => self.save_publication(caller, target, *record),
            Command::DeletePublication { id, .. } => self.delete_publication(caller, &id),
            other => unreachable!("the model has no {other:?}"),
        }?;
        // With no report, only a change of places can begin or end a visit.
        self.finish_command(Cause::PlaceChanged, self.world.now);
        Ok(answer)
    }

    fn put_space(&mut self, caller: &User, record: SpaceRecord) -> Outcome {
        require(caller.is_service(), Code::Forbidden)?;
        let old = std::mem::replace(&mut self.world.settings, record);
        Ok(saved(id("space"), Some(old), &self.world.settings))
    }

    fn delete_space(&mut self, caller: &User) -> Outcome {
        require(caller.is_administrator(), Code::Forbidden)?;
        self.world.deleted = true;
        Ok(Answer::Done)
    }
}

pub fn saved<T: PartialEq>(id: Id, old: Option<T>, new: &T) -> Answer {
    let saved = match old {
        None => Saved::Created,
        Some(old) if old == *new => Saved::Unchanged,
        Some(_) => Saved::Replaced,
    };
    Answer::Saved(id, saved)
}
