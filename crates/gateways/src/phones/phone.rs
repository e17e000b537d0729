//! One phone's call: turns its readings into reports, and notes those that are dropped.
//!
//! An app deletes a message on a 4xx, or sends it again without end. So what may work later is answered 503, and what
//! never can is counted, and answered as a success.

use std::time::Duration;

use waypost_api::reporting::cause_name;
use waypost_engine::{Location, commands};
use waypost_model::{Code, Id, ProblemCause, Refusal};
use waypost_runtime::{clock, metrics::DropLabels, session::Session};

use crate::phones::{self, Readings};

/// A batch is applied in slices. Each counts against the member's rate, and lets others' commands in.
const POINTS_PER_CALL: usize = 8;
const TRIES_FOR_A_TURN: usize = 100;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(20);

pub struct Phone {
    session: Session,
    user: Id,
    app: &'static str,
}

const MAX_FRIENDS: usize = 100;

fn try_later(refusal: Refusal) -> Refusal {
    if refusal.code == Code::RateLimited { Refusal { code: Code::Unavailable, ..refusal } } else { refusal }
}

impl Phone {
    /// `app` names the phone's app in the metrics.
    pub fn admit(app: &'static str, session: Session) -> Result<Self, Refusal> {
        let no_user = || Refusal::new(Code::Unauthorized, "a phone needs a user's token, not the administrator's");
        let user = session.own_id().cloned().ok_or_else(no_user)?;
        session.admit().map_err(try_later)?;
        Ok(Self { session, user, app })
    }

    /// Some of the other users whom the phone's user sees, each as `show` gives them.
    pub async fn friends<T: Send + 'static>(&self, show: fn(&Id, &Location) -> Option<T>) -> Result<Vec<T>, Refusal> {
        if !self.session.may_see_friends() {
            return Err(Refusal::forbidden("this token's scope has no friends"));
        }
        let session = self.session.clone();
        let list = move |_: &_| {
            let reader = session.position_reader(None)?;
            Ok(reader.friends(MAX_FRIENDS).iter().filter_map(|(user, location)| show(&user.id, location)).collect())
        };
        self.session.scan(list).await
    }

    pub async fn drop_too_large(&self) {
        self.note_drops(vec![ProblemCause::TooLarge]).await;
    }

    /// It returns once they are on disk.
    pub async fn report(&self, readings: Readings) -> Result<(), Refusal> {
        let invalid = readings.iter().flatten().filter(|reading| reading.has_invalid_fix()).count();
        let (reports, mut drops) =
            phones::reports(readings, &self.user, self.session.token_id().as_ref(), clock::now());
        for (index, slice) in reports.chunks(POINTS_PER_CALL).enumerate() {
            if index > 0 {
                self.wait_for_turn().await?;
            }
            let results = self.session.ask(commands::ReportBacklog(slice.to_vec())).await.map_err(try_later)?;
            drops.extend(results.iter().filter_map(|result| result.as_ref().err()).map(phones::cause_of));
        }
        // Only now, since a batch that was turned away comes again.
        self.count_drops(ProblemCause::InvalidFix, invalid as u64);
        self.note_drops(drops).await;
        Ok(())
    }

    /// If it gives up, the app sends the whole batch again, and what was applied is then stale.
    async fn wait_for_turn(&self) -> Result<(), Refusal> {
        for _ in 0..TRIES_FOR_A_TURN {
            match self.session.admit() {
                Err(refusal) if refusal.code == Code::RateLimited => tokio::time::sleep(PAUSE_BETWEEN_TRIES).await,
                outcome => return outcome,
            }
        }
        self.session.admit().map_err(try_later)
    }

    /// For the metric and for the user's list of problems. The app's answer does not depend on it.
    async fn note_drops(&self, mut causes: Vec<ProblemCause>) {
        if causes.is_empty() {
            return;
        }
        causes.sort_unstable_by_key(|cause| *cause as u8);
        let drops = Vec::from_iter(causes.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as u64)));
        drops.iter().for_each(|(cause, count)| self.count_drops(*cause, *count));
        _ = self
            .session
            .ask(commands::NoteDrops { user: self.user.clone(), token: self.session.token_id(), drops })
            .await;
    }

    fn count_drops(&self, cause: ProblemCause, count: u64) {
        if count > 0 {
            let labels = DropLabels { app: self.app, cause: cause_name(cause) };
            self.session.host().metrics.phone_drops.get_or_create(&labels).inc_by(count);
        }
    }
}
