//! Lists that stay on the disk, read a few rows at a time. They block.

use std::sync::Arc;

use waypost_model::{AuditRow, CommentKey, CommentRow, PublicationKey, Time};
use waypost_store::{Store, StoreError};

use super::Session;
use crate::clock;

/// A comment may be as large as a body.
const COMMENTS_PER_READ: usize = 32;
const ENTRIES_PER_READ: usize = 256;

/// `read` is given the last row so far, and gives the next ones. It ends at an error.
pub fn paged<T: Clone, F>(session: &Session, read: F) -> impl Iterator<Item = Result<T, StoreError>> + use<T, F>
where
    F: Fn(&Store, Option<&T>) -> Result<Vec<T>, StoreError>,
{
    let (app, mut last, mut has_failed) = (session.app.clone(), None, false);
    let next_page = move || match (!has_failed).then(|| read(&app.host.store, last.as_ref()))? {
        Ok(rows) => {
            last = Some(rows.last()?.clone());
            Some(Vec::from_iter(rows.into_iter().map(Ok)))
        }
        Err(error) => {
            has_failed = true;
            Some(vec![Err(error)])
        }
    };
    std::iter::from_fn(next_page).flatten()
}

pub fn thread(
    session: &Session,
    publication: PublicationKey,
    first: CommentKey,
) -> impl Iterator<Item = Result<Arc<CommentRow>, StoreError>> + use<> {
    let space = session.space.key;
    paged(session, move |store, last: Option<&Arc<CommentRow>>| {
        let next = last.map_or(first, |last| CommentKey(last.key.0 + 1));
        store.comments(space, publication, next..=CommentKey(u64::MAX), COMMENTS_PER_READ)
    })
}

pub fn audit_log(session: &Session, from: Time) -> impl Iterator<Item = Result<Arc<AuditRow>, StoreError>> + use<> {
    let (catalog, retention_s) = (session.space.catalog(), session.app.settings.audit_retention_s as f64);
    let from = from.max(catalog.space.timeline.horizon(catalog.expiry_time(clock::now()), retention_s));
    let space = session.space.key;
    paged(session, move |store, last: Option<&Arc<AuditRow>>| {
        store.audit(space, last.map_or(from, |last| Time(last.order.0 + 1)), ENTRIES_PER_READ)
    })
}

/// The rows up to an error, which is left in `failure`.
pub fn until_failure<T>(
    rows: impl Iterator<Item = Result<T, StoreError>>,
    failure: &mut Option<StoreError>,
) -> impl Iterator<Item = T> {
    rows.map_while(|row| row.map_err(|error| *failure = Some(error)).ok())
}
