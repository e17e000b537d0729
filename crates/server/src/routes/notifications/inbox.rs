//! The routes for reading an inbox, with long polling, and marking it as read.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::{Instant, sleep_until};
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    common::{answer::Answer, page::checked_limit, values::Amount},
    inbox::notification::{InboxPage, ReadMark},
};
use waypost_runtime::session::{ClientCursor, InboxReader};

use crate::{
    calls::PageSize,
    http::{Routes, request::Call, response::HandlerResult},
};

const LONGEST_WAIT_S: f64 = 300.0;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_inbox)).routes(routes!(mark_read))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct InboxCursor {
    /// The last `seq` that the reader has. By default, 0.
    after: Option<u64>,
    /// The `order` of the notification that `after` names. If you send it, a restore from a backup is always detected.
    order: Option<i64>,
    /// The most notifications to return: 1 to 1000. By default, 100.
    limit: Option<usize>,
    /// If there is no notification, wait this many seconds for one. A value above 300 counts as 300.
    #[param(value_type = Option<f64>, minimum = 0)]
    wait_s: Option<Amount>,
}

/// Read a user's notifications, or wait for the next
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/inbox", params(InboxCursor),
    responses((status = 200, body = InboxPage)))]
async fn get_inbox(call: Call<InboxCursor>) -> HandlerResult {
    let (user, InboxCursor { after, order, limit, wait_s }) = (call.user()?, call.params);
    let (session, size) = (call.session, PageSize { count: checked_limit(limit)?, bytes: PageSize::FULL_BYTES });
    let wait = Duration::from_secs_f64(wait_s.map_or(0.0, |wait| wait.0.min(LONGEST_WAIT_S)));
    let deadline = Instant::now() + wait;

    let mut reader = InboxReader::new(&session, &user, ClientCursor::new(after, order))?;
    let mut read = session.next_page(&mut reader, size).await?;
    if !read.has_news && !wait.is_zero() {
        let guard = session.guard_stream()?;
        while !read.has_news {
            tokio::select! {
                () = reader.ready() => {}
                () = guard.ended() => {}
                () = sleep_until(deadline) => break,
                () = session.host().stopping.cancelled() => break,
            }
            read = session.next_page(&mut reader, size).await?;
        }
    }
    Ok(Answer::around(&read.fields, read.notifications))
}

/// Mark an inbox as read up to a `seq`, on all the user's devices
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/inbox/read", request_body = ReadMark,
    responses((status = 204)))]
async fn mark_read(mut call: Call) -> HandlerResult {
    let body = call.bytes().await?;
    let command = call.session.mark_read(call.user()?, &body)?;
    call.run(command).await
}
