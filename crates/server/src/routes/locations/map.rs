//! `GET /locations`: the users whom the caller may see, as a list or as a live map.

use std::{fmt::Write, time::Duration};

use axum::{
    http::header::ACCEPT,
    response::{IntoResponse, Response},
};
use futures_util::stream;
use serde::Deserialize;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging, raw},
        values::Name,
    },
    locations::location::UserLocation,
};
use waypost_model::{Id, Refusal};
use waypost_runtime::{
    limits::WorkKind,
    readers::{Waiter, WakeEvent},
    session::{LiveMap, StreamGuard},
};

use crate::{
    calls::ApiSession,
    http::{
        Routes,
        event_stream::{HEARTBEAT, event_stream},
        request::Call,
        response::Refused,
    },
};

const TICK: Duration = Duration::from_millis(250);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_locations))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LocationsParams {
    /// Only the members of this group.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    group: Option<Name>,
    /// The most items to return: 1 to 1000. By default, 100. Not allowed for the stream.
    limit: Option<usize>,
    /// The `cursor` of the previous page. Not allowed for the stream.
    cursor: Option<String>,
}

/// List the locations of all users whom the caller may see, by id, or stream them
///
/// With `Accept: text/event-stream`, each event's `data` is one item. The stream first sends every user, and then those
/// who have changed, at most four times a second. It has only the latest positions, and can't be resumed.
#[utoipa::path(get, path = "/v1/spaces/{space}/locations", params(LocationsParams),
    responses((status = 200, content((Page<UserLocation> = "application/json"), (String = "text/event-stream")))))]
async fn list_locations(Call { session, params, request }: Call<LocationsParams>) -> Result<Response, Refused> {
    let (group, paging) = (params.group.map(|group| group.0), Paging { limit: params.limit, cursor: params.cursor });
    let mut accepted = request.head.headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok());
    if accepted.any(|types| types.to_ascii_lowercase().contains("text/event-stream")) {
        if paging.limit.is_some() || paging.cursor.is_some() {
            return Err(
                Refusal::invalid("/limit", "the stream has no pages, so it takes no `limit` or `cursor`").into()
            );
        }
        let events =
            stream::unfold(MapStream::new(session, group)?, async |mut events| Some((events.next().await?, events)));
        return Ok(event_stream(events));
    }
    let reader = session.position_reader(group)?;
    let answer = session.scan(move |_| {
        let found = reader.locations_after(paging.after_id()?);
        let entries =
            found.map(|(user, location)| (Name::from(&user.id), UserLocation::new(&user.id, Some(&location))));
        paging.page(entries).map(Answer::ok)
    });
    Ok(answer.await?.into_response())
}

struct MapStream {
    session: ApiSession,
    group: Option<Id>,
    guard: StreamGuard,
    changed: Waiter,
    /// `None` until the first full list has been sent.
    map: Option<LiveMap>,
    began: Instant,
    heartbeat: Interval,
}

impl MapStream {
    fn new(session: ApiSession, group: Option<Id>) -> Result<Self, Refusal> {
        let (began, period) = (Instant::now(), session.app().settings.heartbeat);
        let mut heartbeat = interval_at(began + period, period);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let (guard, changed) = (session.guard_stream()?, session.space.waiters.add(WakeEvent::Positions));
        Ok(Self { session, group, guard, changed, map: None, began, heartbeat })
    }

    async fn next(&mut self) -> Option<String> {
        loop {
            if self.map.is_some() {
                let next_look = async {
                    if let Some(wait) = self.session.space.meter.wait_left(self.session.metered(), WorkKind::Reads) {
                        tokio::time::sleep(wait).await;
                    }
                    self.changed.woken().await;
                };
                tokio::select! {
                    biased;
                    () = self.session.host().stopping.cancelled() => return None,
                    () = self.guard.ended() => return None,
                    _ = self.heartbeat.tick() => return Some(HEARTBEAT.to_owned()),
                    () = next_look => {}
                }
                // Send on a fixed tick, so that the timing of events does not reveal a hidden user's moves.
                let into_tick = self.began.elapsed().as_nanos() % TICK.as_nanos();
                tokio::time::sleep(TICK - Duration::from_nanos(into_tick as u64)).await;
            }
            let text = self.catch_up().await.ok()?;
            if !text.is_empty() {
                return Some(text);
            }
        }
    }

    async fn catch_up(&mut self) -> Result<String, Refusal> {
        let (reader, mut map) =
            (self.session.position_reader(self.group.clone())?, self.map.take().unwrap_or_default());
        let render = move || {
            let mut text = String::new();
            for (user, location) in map.catch_up(&reader) {
                _ = write!(text, "data: {}\n\n", raw(&UserLocation::new(&user, location.as_ref())));
            }
            Ok((map, text))
        };
        let (space, member) = (self.session.space.clone(), self.session.metered());
        let (map, text) =
            self.session.host().scan(move || space.meter.count_read(member, std::time::Instant::now(), render)).await?;
        self.map = Some(map);
        Ok(text)
    }
}
