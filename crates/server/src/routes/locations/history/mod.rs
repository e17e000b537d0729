//! The routes that read history. The user and services may call them, and others through a share that has `history`.

mod params;

use std::ops::RangeInclusive;

use axum::{
    body::Body,
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging, checked_limit},
        values::Name,
    },
    locations::history::{Spot, TimedFix, TrackStop, Trip, Visit},
};
use waypost_export::history::{self as files, File, Rows};
use waypost_model::{Code, Id, Refusal, Time};
use waypost_runtime::session::{Session, Stop};

use self::params::{Selection, StopParams, TrackFormat, TrackParams, VisitParams};
use crate::http::{Routes, request::Call, response::Refused};

const CSV: &str = "text/csv; charset=utf-8";

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_track))
        .routes(routes!(list_stops))
        .routes(routes!(list_trips))
        .routes(routes!(list_visits))
}

fn file(media_type: &'static str, file: File) -> Response {
    ([(CONTENT_TYPE, media_type)], Body::from_stream(file)).into_response()
}

/// Reads one page of rows. `cursor_of` gives what the next page goes on from.
async fn page<K: Serialize, T: Serialize>(
    session: &Session,
    paging: Paging,
    rows: impl Rows<T>,
    cursor_of: impl Fn(&T) -> K + Send + 'static,
) -> Result<Response, Refused> {
    let answer = session.scan(move |_| {
        let rows: Vec<T> = rows.take(checked_limit(paging.limit)? + 1).collect::<Result<_, _>>()?;
        paging.page(rows.into_iter().map(|row| (cursor_of(&row), row))).map(Answer::ok)
    });
    Ok(answer.await?.into_response())
}

/// The times from where the cursor says to go on.
fn remaining(Selection { times, paging, .. }: &Selection) -> Result<RangeInclusive<Time>, Refusal> {
    let next = paging.as_ref().map(Paging::after::<i64>).transpose()?.flatten();
    Ok(next.map_or(*times.start(), |next| Time(next).max(*times.start()))..=*times.end())
}

/// List a user's past fixes, oldest first
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/track", params(TrackParams), responses((status = 200, content((Page<TimedFix> = "application/json"), (String = "application/gpx+xml"), (String = "application/geo+json"), (String = "text/csv")))))]
async fn get_track(call: Call<TrackParams>) -> Result<Response, Refused> {
    let (user, session, selection) = (call.user()?, Session::clone(&call.session), call.params.select(&call.session)?);
    let (history, times) = (session.history(&user)?, remaining(&selection)?);
    let fixes: Box<dyn Iterator<Item = _> + Send> = match call.params.device {
        Some(Name(device)) => Box::new(
            history
                .all_fixes(times)
                .filter(move |point| !point.as_ref().is_ok_and(|point| point.device.as_ref() != Some(&device))),
        ),
        None => Box::new(history.track(times)),
    };
    let fixes = fixes.map(|point| point.map(TimedFix::from));
    Ok(match (selection.paging, call.params.format) {
        (Some(paging), _) => page(&session, paging, fixes, |fix| fix.at.0.0 + 1).await?,
        (None, Some(TrackFormat::Gpx)) => file("application/gpx+xml", files::track_as_gpx(session, user, fixes)?),
        (None, Some(TrackFormat::GeoJson)) => {
            file("application/geo+json", files::track_as_geojson(session, user, fixes)?)
        }
        (None, _) => file(CSV, files::track_as_csv(session, user, fixes)?),
    })
}

fn spot(stop: &Stop) -> Spot {
    Spot::new(stop.point, &stop.places)
}

/// List where a user stood still, oldest first
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/stops", params(StopParams), responses((status = 200, content((Page<TrackStop> = "application/json"), (String = "text/csv")))))]
async fn list_stops(call: Call<StopParams>) -> Result<Response, Refused> {
    let (user, session) = (call.user()?, Session::clone(&call.session));
    let ((selection, rule), history) = (call.params.select(&session)?, session.history(&user)?);
    let times = remaining(&selection)?;
    let stops = session.scan(move |_| history.stops(times, rule)).await?;
    let stops = stops.map(|stop| stop.map(|stop| TrackStop::new(stop.from, stop.to, spot(&stop))));
    match selection.paging {
        Some(paging) => page(&session, paging, stops, |stop| stop.to.0.0 + 1).await,
        None => Ok(file(CSV, files::stops_as_csv(session, user, stops)?)),
    }
}

/// List a user's trips between stops, oldest first
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/trips", params(StopParams), responses((status = 200, content((Page<Trip> = "application/json"), (String = "text/csv")))))]
async fn list_trips(call: Call<StopParams>) -> Result<Response, Refused> {
    let (user, session) = (call.user()?, Session::clone(&call.session));
    let ((selection, rule), history) = (call.params.select(&session)?, session.history(&user)?);
    let times = remaining(&selection)?;
    let trips = session.scan(move |_| history.trips(times, rule)).await?.map(|trip| {
        trip.map(|trip| {
            Trip::new((trip.start.to, spot(&trip.start)), (trip.end.from, spot(&trip.end)), trip.distance_m)
        })
    });
    match selection.paging {
        // The next page starts with the stop at which this one ends.
        Some(paging) => page(&session, paging, trips, |trip| trip.to.0.0).await,
        None => Ok(file(CSV, files::trips_as_csv(session, user, trips)?)),
    }
}

/// A visit's user, start and place.
type VisitCursor = (Name, i64, Name);

fn cursor_of(visit: &Visit) -> VisitCursor {
    (visit.user.clone(), visit.from.0.0, visit.place.clone())
}

/// List visits to places as a timesheet, by user and then oldest first
///
/// It has every user whose history the caller may read. Each visit is cut to the range.
#[utoipa::path(get, path = "/v1/spaces/{space}/visits", params(VisitParams), responses((status = 200, content((Page<Visit> = "application/json"), (String = "text/csv")))))]
async fn list_visits(Call { session, params, .. }: Call<VisitParams>) -> Result<Response, Refused> {
    let (session, Selection { span, paging, .. }) = (Session::clone(&session), params.select(&session)?);
    let after = paging.as_ref().map(Paging::after::<VisitCursor>).transpose()?.flatten();
    let only = params.user.clone().map(|user| session.user_id(user.0)).transpose()?;
    let users = match only {
        Some(user) => session.history(&user).map(|_| vec![user])?,
        None => {
            let (group, first) = (params.group.clone(), after.as_ref().map(|(user, ..)| user.0.clone()));
            session
                .scan(move |view| {
                    view.catalog.histories(view.viewer(), group.as_ref().map(|group| &group.0), first, view.now())
                })
                .await?
        }
    };
    let reader = session.clone();
    let visits = users.into_iter().flat_map(move |user| match visits_of(&reader, &user, &params, &span) {
        Ok(visits) => Vec::from_iter(visits.into_iter().filter(|visit| Some(cursor_of(visit)) > after).map(Ok)),
        // The user has been erased or hidden since the call began.
        Err(refusal) if matches!(refusal.code, Code::NotFound | Code::NotConfigured) => Vec::new(),
        Err(refusal) => vec![Err(refusal)],
    });
    match paging {
        Some(paging) => page(&session, paging, visits, cursor_of).await,
        None => Ok(file(CSV, files::visits_as_csv(session, visits)?)),
    }
}

fn visits_of(
    session: &Session,
    user: &Id,
    params: &VisitParams,
    span: &RangeInclusive<Time>,
) -> Result<Vec<Visit>, Refusal> {
    let history = session.history(user)?;
    let is_in_group = params.group.as_ref().is_none_or(|group| history.user.record.groups.has(&group.0));
    let least_s = params.min_duration_s.map_or(0.0, |least| least.0);
    let lasting =
        history.visits(span.clone())?.into_iter().filter(|visit| visit.from.plus_seconds(least_s) <= visit.to);
    let shown = lasting.filter_map(|visit| Visit::new(user, visit, span, history.view.now()));
    let mut visits = Vec::from_iter(shown.filter(|visit| {
        is_in_group
            && params.place.as_ref().is_none_or(|place| *place == visit.place)
            && (params.kind.is_none() || params.kind == visit.kind)
    }));
    visits.sort_by_cached_key(cursor_of);
    Ok(visits)
}
