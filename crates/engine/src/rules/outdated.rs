//! Records that an earlier release stored, and that are unsafe as they are. They are put right when the space is
//! loaded, before any command.

use std::sync::Arc;

use waypost_filter::Limits;
use waypost_model::{Condition, Selection, SubscriptionKind, SubscriptionRecord, SubscriptionRow, UserKey};

use crate::{Space, state::Timer};

/// The visitor's app gave each new guest this subscription, which any note matches. It is narrowed here and not only by
/// the app, since a guest who does not open the app again is still sent its pushes.
const NOTES_ID: &str = "notes";
const ANY_NOTE: &str = "source.id IS NULL OR source.id <> me.id";
const HERE_OR_FOR_ME: &str = "pub.addressed = TRUE OR pub.radius_m <= 50 OR pub.places IS NOT NULL";

impl Space {
    pub(crate) fn arm_outdated(&mut self, user: UserKey) {
        if self.owner_sharing_with_left_group(user).is_some() || self.narrowed_notes(user).is_some() {
            self.timers.set(Some(self.now), Timer::Outdated(user));
        }
    }

    pub(crate) fn update_outdated(&mut self, user: UserKey) {
        self.end_shares_with_left_groups(user);
        if let Some(row) = self.narrowed_notes(user) {
            let row = if row.is_paused() { Arc::new(row) } else { self.start_subscription(row) };
            self.store_subscription(row);
        }
    }

    fn narrowed_notes(&self, user: UserKey) -> Option<SubscriptionRow> {
        let row = self.catalog.users.get(user)?.subscriptions.get(NOTES_ID)?;
        let SubscriptionKind::Content(selection) = &row.record.kind else { return None };
        let is_the_apps = matches!(&selection.topics[..], [topic] if topic.as_id().as_str() == "notes/#")
            && selection.filter.as_ref()?.text() == ANY_NOTE;
        let text = is_the_apps.then(|| format!("({ANY_NOTE}) AND ({HERE_OR_FOR_ME})"))?;
        let filter = Some(Condition::parse(&text, Limits::default()).ok()?);
        let kind = SubscriptionKind::Content(Arc::new(Selection { filter, ..Selection::clone(selection) }));
        Some(SubscriptionRow {
            record: SubscriptionRecord { kind, ..row.record.clone() },
            ..SubscriptionRow::clone(row)
        })
    }
}
