//! Applies one request from a phone app: turns its readings into reports, and records those that are dropped.
//!
//! On a 4xx, an app either deletes the message or resends it forever. So a request that may work later gets a 503. One
//! that can never work is counted as dropped, and answered as a success.

use std::time::Duration;

use waypost_api::diagnostics::report_problems::cause_name;
use waypost_engine::{Location, commands};
use waypost_model::{Code, Id, ProblemCause, Refusal};
use waypost_runtime::{clock, session::Session};

use super::{
    Readings,
    drops::{count_drops, note_drops},
};
use crate::phones;

/// A batch is applied in slices. Each counts against the member's rate, and lets others' commands in.
const POINTS_PER_CALL: usize = 8;
const TRIES_FOR_A_TURN: usize = 100;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(20);

/// One request from a phone app, acting as the user whose token it sent.
///
/// Open a session for reporting, and pass it to [`admit`](Self::admit). Parse the body with the app's module, such as
/// [`owntracks::read`](super::owntracks::read), and pass the readings to [`report`](Self::report). If the body was over
/// its limit, call [`drop_too_large`](Self::drop_too_large) instead. Then answer the app with a success.
pub struct Phone {
    session: Session,
    user: Id,
    app_name: &'static str,
}

const MAX_FRIENDS: usize = 100;

fn try_later(refusal: Refusal) -> Refusal {
    if refusal.code == Code::RateLimited { Refusal { code: Code::Unavailable, ..refusal } } else { refusal }
}

impl Phone {
    /// Checks that the session belongs to a user who is within the rate limit. `app_name` labels the metrics.
    pub fn admit(app_name: &'static str, session: Session) -> Result<Self, Refusal> {
        let no_user = || Refusal::new(Code::Unauthorized, "a phone needs a user's token, not the administrator's");
        let user = session.own_id().cloned().ok_or_else(no_user)?;
        session.admit().map_err(try_later)?;
        Ok(Self { session, user, app_name })
    }

    /// Up to `MAX_FRIENDS` other users whom the phone's user may see, each rendered by `show`.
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
        note_drops(&self.session, self.app_name, &self.user, vec![ProblemCause::TooLarge]).await;
    }

    /// Reports the readings, and returns once they are on disk.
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
        // Count drops only now, because the app resends a batch that was refused.
        count_drops(&self.session, self.app_name, cause_name(ProblemCause::InvalidFix), invalid as u64);
        note_drops(&self.session, self.app_name, &self.user, drops).await;
        Ok(())
    }

    /// Waits until the rate limit allows another slice. If this gives up, the app resends the whole batch, and the
    /// points that were already applied are then stale.
    async fn wait_for_turn(&self) -> Result<(), Refusal> {
        for _ in 0..TRIES_FOR_A_TURN {
            match self.session.admit() {
                Err(refusal) if refusal.code == Code::RateLimited => tokio::time::sleep(PAUSE_BETWEEN_TRIES).await,
                outcome => return outcome,
            }
        }
        self.session.admit().map_err(try_later)
    }
}
