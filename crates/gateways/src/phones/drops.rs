//! Records the points that a gateway has dropped. `app_name` labels the metric.

use waypost_api::diagnostics::report_problems::cause_name;
use waypost_engine::commands;
use waypost_model::{Id, ProblemCause};
use waypost_runtime::{metrics::DropLabels, session::Session};

/// Records dropped points in the metric and in the user's list of problems. A failure here does not change the answer.
pub async fn note_drops(session: &Session, app_name: &'static str, user: &Id, mut causes: Vec<ProblemCause>) {
    if causes.is_empty() {
        return;
    }
    causes.sort_unstable_by_key(|cause| *cause as u8);
    let drops = Vec::from_iter(causes.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as u64)));
    drops.iter().for_each(|(cause, count)| count_drops(session, app_name, cause_name(*cause), *count));
    let token = session.token_id().filter(|_| session.own_id() == Some(user));
    _ = session.ask(commands::NoteDrops { user: user.clone(), token, drops }).await;
}

pub fn count_drops(session: &Session, app_name: &'static str, cause: String, count: u64) {
    if count > 0 {
        session.host().metrics.phone_drops.get_or_create(&DropLabels { app: app_name, cause }).inc_by(count);
    }
}
