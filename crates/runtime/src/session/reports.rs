//! One report, and the notifications that its answer lists.

use waypost_engine::{Report, commands};
use waypost_model::{Refusal, ReportStatus, Reported, Retry};

use super::{InboxView, Session, cursor::Cursor};

const MAX_NOTIFICATIONS: u64 = 1000;

pub struct ReportAnswer {
    pub reported: Reported,
    /// The notifications to list. `None` if there are none, or the inbox can't be read. The report was applied in
    /// either case.
    pub inbox: Option<InboxView>,
}

impl Session {
    /// Queues a report at once, and returns a future of its answer. The answer lists the notifications past `after`, or
    /// else those that the report caused. `is_listening` leaves the latter out, for a client that receives them on a
    /// stream anyway.
    pub fn report(
        &self,
        report: Report,
        after: Option<u64>,
        is_listening: bool,
        retry: Option<Retry>,
    ) -> Result<impl Future<Output = Result<ReportAnswer, Refusal>> + use<>, Refusal> {
        self.check_report(&report.user, after)?;
        let (pending, session) = (self.submit(commands::Report(report), retry)?, self.clone());
        Ok(async move {
            let mut reported = pending.reply(session.host()).await?;
            if session.is_limited() {
                // A limited token learns nothing from the answer. Even the status `held` would tell its holder where
                // the user is not.
                let status = ReportStatus::Applied;
                reported = Reported { status, places: Vec::new(), seq_before: 0, seq_after: 0, ..reported };
            }
            let after = after.unwrap_or(if is_listening { u64::MAX } else { reported.seq_before });
            let inbox = match reported.seq_after.saturating_sub(after).min(MAX_NOTIFICATIONS) as usize {
                0 => None,
                count => session.read_inbox(reported.user, Cursor::after(after), count).await.ok(),
            };
            Ok(ReportAnswer { reported, inbox })
        })
    }
}
