//! `GET /locations`: the users whom the caller may see, as a list or as a live map.

use std::{fmt::Write, time::Duration};

use axum::{
    http::header::ACCEPT,
    response::{IntoResponse, Response},
};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    Limits,
    common::{
        answer::Answer,
        page::{Page, Paging, raw},
        values::Name,
    },
    common::{
        page::checked_limit,
        values::{Amount, Attributes},
    },
    fields::user_filter,
    locations::location::UserLocation,
    locations::location::checked_point,
};
use waypost_geo::BoundingBox;
use waypost_model::{Id, Refusal};
use waypost_runtime::{
    limits::WorkKind,
    readers::{Waiter, WakeEvent},
    session::{FoundUser, LocationSearch},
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
    /// With `lon`: list the users who have a fix, nearest to this point first.
    #[param(minimum = -90, maximum = 90)]
    lat: Option<f64>,
    #[param(minimum = -180, maximum = 180)]
    lon: Option<f64>,
    /// Only those within this distance of `lat` and `lon`.
    #[param(value_type = Option<f64>, minimum = 0)]
    within_m: Option<Amount>,
    /// Only those whose fix is in this box: `WEST,SOUTH,EAST,NORTH`.
    bbox: Option<String>,
    /// Only those of whom this filter on `user.*` is true.
    filter: Option<String>,
    /// Only those whose `at` is no older than this.
    #[param(value_type = Option<f64>, minimum = 0)]
    max_age_s: Option<Amount>,
    /// With `context`, each item has the user's `context`, `attrs` and `still_s`, if the caller may read them.
    #[param(value_type = Option<String>)]
    include: Option<Extra>,
    /// The most items to return: 1 to 1000. By default, 100.
    limit: Option<usize>,
    /// The `cursor` of the previous page.
    cursor: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Extra {
    Context,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StreamParams {
    #[serde(rename = "group")]
    _group: Option<Name>,
}

/// A page's cursor: the last user's id, after their distance if the list goes by that.
#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Last {
    Id(Name),
    Distance(f64, Name),
}

impl LocationsParams {
    fn checked(self, paging: &Paging, limits: &Limits) -> Result<LocationSearch, Refusal> {
        let near = checked_point(self.lat, self.lon)?;
        if near.is_none() && self.within_m.is_some() {
            return Err(Refusal::invalid("/within_m", "`within_m` needs `lat` and `lon`"));
        }
        Ok(LocationSearch {
            group: self.group.map(|group| group.0),
            near,
            within_m: self.within_m.map(|metres| metres.0),
            in_box: self.bbox.as_deref().map(checked_box).transpose()?,
            filter: self.filter.map(|text| user_filter::anywhere(&text, limits, "/filter")).transpose()?,
            max_age_s: self.max_age_s.map(|seconds| seconds.0),
            after: paging.after()?.map(|last| match last {
                Last::Id(id) => (0.0, id.0),
                Last::Distance(metres, id) => (metres, id.0),
            }),
            wants_context: self.include.is_some(),
            count: checked_limit(paging.limit)? + 1,
        })
    }
}

fn checked_box(text: &str) -> Result<BoundingBox, Refusal> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    let corners = numbers.and_then(|numbers| numbers.try_into().ok());
    let corners =
        corners.ok_or_else(|| Refusal::invalid("/bbox", "`bbox` must be four numbers: WEST,SOUTH,EAST,NORTH"))?;
    BoundingBox::new(corners).map_err(|error| Refusal::invalid("/bbox", format!("`bbox`: {error}")))
}

fn show(found: FoundUser, has_context: bool) -> (Last, UserLocation) {
    let mut shown = UserLocation::new(&found.id, Some(&found.location));
    shown.distance_m = found.distance_m.map(Amount::metres);
    if has_context {
        (shown.context, shown.attrs) =
            found.context.map(|(context, attrs)| (Attributes(context), Attributes(attrs))).unzip();
        shown.still_s = found.still_s.map(|seconds| Amount(seconds.floor()));
    }
    let id = Name(found.id);
    (
        match found.distance_m {
            Some(metres) => Last::Distance(metres, id),
            None => Last::Id(id),
        },
        shown,
    )
}

/// List the locations of all users whom the caller may see, by id or by distance, or stream them
///
/// With `Accept: text/event-stream`, each event's `data` is one item. The stream first sends every user, and then those
/// who have changed, at most four times a second. It has only the latest positions, and can't be resumed. It
/// takes no parameter but `group`.
#[utoipa::path(get, path = "/v1/spaces/{space}/locations", params(LocationsParams),
    responses((status = 200, content((Page<UserLocation> = "application/json"), (String = "text/event-stream")))))]
async fn list_locations(Call { session, params, request }: Call<LocationsParams>) -> Result<Response, Refused> {
    let mut accepted = request.head.headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok());
    if accepted.any(|types| types.to_ascii_lowercase().contains("text/event-stream")) {
        let refuse = |other: Refusal| {
            Refusal::invalid(other.pointer.unwrap_or_default(), "the stream takes no parameter but `group`")
        };
        request.params::<StreamParams>().map_err(refuse)?;
        let stream = MapStream::new(session, params.group.map(|group| group.0))?;
        return Ok(event_stream(stream::unfold(stream, async |mut events| Some((events.next().await?, events)))));
    }
    let (paging, has_context) =
        (Paging { limit: params.limit, cursor: params.cursor.clone() }, params.include.is_some());
    let found = session.search_locations(params.checked(&paging, session.limits())?).await?;
    Ok(Answer::ok(paging.page(found.into_iter().map(|found| show(found, has_context)))?).into_response())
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
