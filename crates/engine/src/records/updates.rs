//! Tells those who got a publication that it has changed or was cancelled.

use std::sync::Arc;

use waypost_model::{Body, ChannelKey, ChannelState, Few, Priority, UpdateEvent, UserDelivery};

use super::Editor;
use crate::{
    catalog::{PREFETCHED_USERS, Publication, User, Viewer},
    inbox::{AlertDrafts, Draft, Followup, channels_for},
};

/// What recipients are told, and by whom.
#[derive(Clone, Copy)]
pub(super) struct Update<'a> {
    pub viewer: Viewer<'a>,
    pub event: UpdateEvent,
    /// The priority of the version before.
    pub earlier_priority: Priority,
    pub deliveries: &'a [UserDelivery],
}

/// Each recipient's deliveries, leaving out those from before the publication last began.
pub(super) fn by_recipient<'a>(
    publication: &Publication,
    deliveries: &'a [UserDelivery],
) -> impl Iterator<Item = &'a [UserDelivery]> + use<'a> {
    // What was delivered before the publication was standing has the revision 0.
    let began = publication.standing.as_ref().map(|standing| standing.began).filter(|began| *began > 1).unwrap_or(0);
    let by_user = deliveries.chunk_by(|one, next| one.receipt.user == next.receipt.user);
    by_user
        .map(move |own| &own[own.partition_point(|each| each.receipt.revision() < began)..])
        .filter(|own| !own.is_empty())
}

impl Editor<'_> {
    /// The notifications name the publication's present revision, unless it is being deleted.
    pub(super) fn notify_recipients(&mut self, publication: &Arc<Publication>, update: Update<'_>) {
        if !publication.record.track {
            return;
        }
        let (catalog, event) = (self.rules.catalog(), update.event);
        let is_deleted = event == UpdateEvent::Cancelled && publication.cancellation().is_none();
        let body =
            Arc::new(Body::Update { event, publication: publication.key, publication_id: publication.id.clone() });
        let mut alerts = AlertDrafts::new(publication, self.tx.command());
        let recipients = Vec::from_iter(by_recipient(publication, update.deliveries));
        alerts.reserve(recipients.len());
        let prefetched = recipients
            .chunks(PREFETCHED_USERS)
            .inspect(|some| catalog.prefetch_users(some.iter().map(|own| own[0].receipt.user)));
        for &own in prefetched.flatten() {
            let (first, evidence) =
                (&own[0].receipt, || own.iter().filter_map(|each| each.receipt.evidence.as_deref()));
            let Some(user) = catalog.users.get(first.user) else { continue };
            if !catalog.in_audience(Viewer::User(user), publication) {
                continue;
            }
            let earlier = evidence().map(|each| each.priority).max().unwrap_or(update.earlier_priority);
            let priority =
                if update.viewer.is_staff() { earlier.max(publication.record.priority()) } else { Priority::Normal };
            let channels = channels_of(user, own);
            if publication.is_standing() && !is_deleted {
                let (witnesses, is_unaimed) = (first.witnesses.clone(), evidence().all(|each| each.is_unaimed));
                let is_unaimed = is_unaimed && first.evidence.is_some();
                let address =
                    evidence().find_map(|each| each.address.clone()).filter(|id| user.addresses.contains_key(id));
                alerts
                    .add_update(event, Followup { user: user.key, channels, priority, witnesses, is_unaimed, address });
            } else {
                let channels = Some(Box::new(channels));
                self.partition.notify(Draft { priority, channels, ..Draft::direct(user.key, body.clone()) });
            }
        }
        self.partition.notify_of_alert(alerts);
    }
}

/// The channels that carried the publication to the user. If none of them is left, those that it would take now.
fn channels_of(user: &User, own: &[UserDelivery]) -> Few<ChannelKey> {
    if user.channels.is_empty() {
        return Few::new();
    }
    let carried = |key| own.iter().flat_map(|each| &each.outcomes).any(|(outcome, _)| outcome.channel == key);
    let active = user.channels.values().filter(|row| row.state == ChannelState::Active);
    let channels: Few<ChannelKey> = active.map(|row| row.key).filter(|key| carried(*key)).collect();
    if !channels.is_empty() {
        return channels;
    }
    let subscription = own[0].receipt.evidence.as_ref().and_then(|evidence| evidence.subscription);
    channels_for(user, user.subscriptions.values().find(|row| Some(row.key) == subscription).map(|row| &**row))
}
