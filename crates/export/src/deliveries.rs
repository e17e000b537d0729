//! A publication's deliveries as CSV.

use bytes::Bytes;
use futures_util::Stream;
use serde::Serialize;
use waypost_api::diagnostics::deliveries::Delivery;
use waypost_model::{PublicationKey, Refusal, UserKey};
use waypost_runtime::session::Session;

use crate::{
    ExportScope, download,
    table::{self, as_text},
};

const HEADING: &str = "user,revision,notified_at,read_at,channel,channel_type,outcome,outcome_at,sent_revision";

/// One row for each channel of each delivery, or one with no channel. For services.
pub fn deliveries_as_csv(
    session: Session,
    publication: PublicationKey,
) -> Result<impl Stream<Item = Result<Bytes, Refusal>>, Refusal> {
    let (catalog, deliveries) = (session.view()?.catalog, session.stored().timed_deliveries(publication, UserKey::ALL));
    let lines = table::lines(HEADING, deliveries, move |(delivery, read_at)| {
        Delivery::new(&catalog, &delivery, read_at).map(|delivery| rows_of(&delivery)).unwrap_or_default()
    });
    download::of(session, lines, |view| ExportScope::Space.check(view))
}

fn rows_of(Delivery { user, revision, notified_at, read_at, channels }: &Delivery) -> Vec<impl Serialize + use<>> {
    let rows = channels.iter().map(Some).chain(channels.is_empty().then_some(None)).map(|channel| {
        let id = channel.and_then(|channel| channel.id.as_ref()).map(|id| as_text(&id.0));
        let (kind, outcome) = channel.map(|channel| (channel.kind, channel.outcome)).unzip();
        let (at, sent) = channel.map_or((None, None), |channel| (channel.at, channel.sent_revision));
        (as_text(&user.0), *revision, *notified_at, *read_at, id, kind, outcome, at, sent)
    });
    rows.collect()
}
