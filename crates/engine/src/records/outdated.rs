//! Records that an earlier release stored, and that are unsafe as they are. They are corrected when the space is
//! loaded, before any command.

use std::sync::Arc;

use waypost_filter::Limits;
use waypost_model::{Condition, Selection, SubscriptionKind, SubscriptionRecord, SubscriptionRow, UserKey};

use super::{Editor, shares::shares_with_left_group};
use crate::{catalog::User, transaction::Timer};

/// The visitor's app gave each new guest this subscription, which any note matches. It is narrowed here and not only by
/// the app, since a guest who does not open the app again is still sent its pushes.
const NOTES_ID: &str = "notes";
const ANY_NOTE: &str = "source.id IS NULL OR source.id <> me.id";
const HERE_OR_FOR_ME: &str = "pub.addressed = TRUE OR pub.radius_m <= 50 OR pub.places IS NOT NULL";

impl Editor<'_> {
    pub(super) fn arm_outdated(&mut self, key: UserKey) {
        let user = &self.catalog().users[key];
        if shares_with_left_group(user) || narrowed_notes(user).is_some() {
            self.tx.timers.set(Some(self.tx.now()), Timer::Outdated(key));
        }
    }

    pub(super) fn update_outdated(&mut self, user: UserKey) {
        self.end_shares_with_left_groups(user);
        if let Some(row) = narrowed_notes(&self.catalog().users[user]) {
            self.start_subscription(row);
        }
    }
}

fn narrowed_notes(user: &User) -> Option<SubscriptionRow> {
    let row = user.subscriptions.get(NOTES_ID)?;
    let SubscriptionKind::Content(selection) = &row.record.kind else { return None };
    let is_the_apps = matches!(&selection.topics[..], [topic] if topic.as_id().as_str() == "notes/#")
        && selection.filter.as_ref()?.text() == ANY_NOTE;
    let text = is_the_apps.then(|| format!("({ANY_NOTE}) AND ({HERE_OR_FOR_ME})"))?;
    let filter = Some(Condition::parse(&text, Limits::default()).ok()?);
    let kind = SubscriptionKind::Content(Arc::new(Selection { filter, ..Selection::clone(selection) }));
    Some(SubscriptionRow { record: SubscriptionRecord { kind, ..row.record.clone() }, ..SubscriptionRow::clone(row) })
}
