//! Sends lines that are read from the disk, a little at a time.

use std::time::Instant;

use bytes::Bytes;
use futures_util::{Stream, stream};
use waypost_api::common::text::JsonText;
use waypost_model::{Code, Refusal};
use waypost_runtime::{
    limits::WorkKind,
    session::{Session, StreamGuard, View},
};

use crate::Lines;

const BYTES_PER_TURN: usize = 256 << 10;
const ITEMS_PER_TURN: usize = 1024;

struct Progress<F> {
    session: Session,
    check: F,
    _guard: StreamGuard,
    lines: Lines,
}

/// `check` is asked again before each part is sent, since the caller's rights may have changed.
pub fn of<F: Fn(&View) -> Result<(), Refusal>>(
    session: Session,
    lines: Lines,
    check: F,
) -> Result<impl Stream<Item = Result<Bytes, Refusal>> + use<F>, Refusal> {
    Ok(stream::try_unfold(Progress { _guard: session.guard_stream()?, session, check, lines }, take_turn))
}

pub fn text_of(bytes: &[u8]) -> JsonText {
    let mut text = JsonText::default();
    text.push(bytes);
    text
}

async fn take_turn<F: Fn(&View) -> Result<(), Refusal>>(
    progress: Progress<F>,
) -> Result<Option<(Bytes, Progress<F>)>, Refusal> {
    let Progress { session, check, _guard, mut lines } = progress;
    if let Some(wait) = session.space.meter.wait_left(session.metered(), WorkKind::Reads) {
        session.host().stopping.run_until_cancelled(tokio::time::sleep(wait)).await;
    }
    if session.host().stopping.is_cancelled() {
        return Err(Refusal::new(Code::Unavailable, "the server is stopping"));
    }
    let metered = session.clone();
    let turn = move || {
        let mut text = None::<JsonText>;
        for item in lines.by_ref().take(ITEMS_PER_TURN) {
            let text = text.get_or_insert_default();
            text.append(item?);
            if text.size() >= BYTES_PER_TURN {
                break;
            }
        }
        Ok((text, lines))
    };
    let (text, lines) =
        session.host().scan(move || metered.space.meter.count_read(metered.metered(), Instant::now(), turn)).await?;
    check(&session.view()?)?;
    Ok(text.map(|text| (text.into(), Progress { session, check, _guard, lines })))
}
