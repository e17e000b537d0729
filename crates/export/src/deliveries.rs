//! A publication's deliveries as CSV.

use std::iter;

use bytes::Bytes;
use futures_util::{Stream, stream};
use serde::Serialize;
use waypost_api::{common::text::JsonText, diagnostics::deliveries::Delivery};
use waypost_model::{Code, PublicationKey, Refusal, UserKey};
use waypost_runtime::session::Session;

use super::{ExportScope, Progress, take_turn};

/// The byte order mark makes spreadsheets read the file as UTF-8.
const HEADER: &str =
    "\u{feff}user,revision,notified_at,read_at,channel,channel_type,outcome,outcome_at,sent_revision\n";

/// One row for each channel of each delivery, or one with no channel. For services.
pub fn deliveries_as_csv(
    session: Session,
    publication: PublicationKey,
) -> Result<impl Stream<Item = Result<Bytes, Refusal>>, Refusal> {
    let (guard, catalog) = (session.guard_stream()?, session.view()?.catalog);
    let rows = session.stored().timed_deliveries(publication, UserKey::ALL).map(move |found| {
        let (delivery, read_at) = found?;
        let rows = Delivery::new(&catalog, &delivery, read_at).map(|delivery| rows_of(&delivery)).transpose();
        Ok(text_of(&rows.map_err(|error| Refusal::new(Code::Internal, error.to_string()))?.unwrap_or_default()))
    });
    let lines = Box::new(iter::once(Ok(text_of(HEADER.as_bytes()))).chain(rows));
    Ok(stream::try_unfold(Progress { session, scope: ExportScope::Space, guard, lines }, take_turn))
}

fn text_of(bytes: &[u8]) -> JsonText {
    let mut text = JsonText::default();
    text.push(bytes);
    text
}

fn rows_of(delivery: &Delivery) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(&mut bytes);
    let Delivery { user, revision, notified_at, read_at, channels } = delivery;
    for channel in channels.iter().map(Some).chain(channels.is_empty().then_some(None)) {
        let id = channel.and_then(|channel| channel.id.as_ref()).map(|id| as_text(&id.0));
        let (kind, outcome) = channel.map(|channel| (channel.kind, channel.outcome)).unzip();
        let (at, sent) = channel.map_or((None, None), |channel| (channel.at, channel.sent_revision));
        writer.serialize((as_text(&user.0), revision, notified_at, read_at, id, kind, outcome, at, sent))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// A spreadsheet would run a cell that starts like a formula, unless a `'` comes first.
fn as_text(cell: &str) -> impl Serialize + use<> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '\'']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}
