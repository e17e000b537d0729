//! The routes that take CAP messages in, and that give a space's own alerts out as CAP.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use axum::{
    body::Bytes,
    http::{
        StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE, ETAG},
    },
    response::{IntoResponse, Response},
};
use parking_lot::Mutex;
use utoipa_axum::routes;
use waypost_api::{common::values::Nothing, records::standing::CapOutcome};
use waypost_cap::{OwnAlert, Reading};
use waypost_channels::escaped;
use waypost_engine::{Catalog, Publication, commands};
use waypost_model::{self as model, CapAction, CapFeed, Code, PublicationRecord, Refusal, Time};
use waypost_runtime::{clock, secrets};

use crate::{
    calls::Render,
    http::{
        Routes,
        request::{Call, RawRequest, is_cached},
        response::{HandlerResult, Refused},
    },
};

/// A cancellation stays in the feed for this long.
const CANCELLATION_LISTED_S: f64 = 86_400.0;
/// The feed needs no token, so each document is written at most this often while the records stay the same.
const CACHE_LIFE: Duration = Duration::from_secs(1);
const MAX_CACHED: usize = 256;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(import_cap)).routes(routes!(get_cap_feed)).routes(routes!(get_cap_message))
}

/// Apply a CAP 1.1 or 1.2 message
///
/// For staff. The body is the message's bytes, whatever its `Content-Type`. Sending it again changes nothing.
#[utoipa::path(post, path = "/v1/spaces/{space}/cap", request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = 200, body = CapOutcome)))]
async fn import_cap(mut call: Call) -> HandlerResult {
    call.session.view()?.viewer().require_staff("send a CAP message")?;
    let body = call.request.read_body(waypost_cap::MAX_BYTES).await?;
    let read = call.session.scan(move |view| waypost_sources::read_cap(&view.catalog, &body));
    let outcome = match read.await? {
        Reading { message: Some(message), warnings } => {
            call.session.ask(commands::ApplyCap { message: Box::new(message), warnings }).await?
        }
        Reading { warnings, .. } => {
            model::CapOutcome { action: CapAction::Ignored, publications: Vec::new(), warnings }
        }
    };
    Ok(outcome.render(&call.session)?)
}

/// Read the Atom index of the space's own public alerts
///
/// It needs no token, and exists only if the space has the setting `cap_feed`.
#[utoipa::path(get, path = "/v1/spaces/{space}/cap/feed", responses((status = 200, body = Vec<u8>, content_type = "application/atom+xml")))]
async fn get_cap_feed(request: RawRequest) -> Result<Response, Refused> {
    let origin = request.public_url();
    let base = format!("{origin}/v1/spaces/{}/cap", escaped(&request.id("space")?));
    serve(request, base.clone(), "application/atom+xml", move |catalog, feed, now| {
        let is_current = |each: &&Arc<Publication>| match each.cancellation() {
            Some(_) => !now.plus_seconds(-CANCELLATION_LISTED_S).has_reached(each.ends_at()),
            None => !each.has_ended(now),
        };
        let listed = catalog.publications.after(None).filter(|each| is_in_feed(catalog, each, now)).filter(is_current);
        let entries =
            listed.map(|each| (format!("{base}/messages/{}/{}", escaped(&each.id), each.revision()), &*each.row));
        Some(waypost_cap::write_index(feed, &format!("{base}/feed"), &Vec::from_iter(entries), now))
    })
    .await
}

/// Read the present revision of one of the space's own public alerts, as CAP 1.2
///
/// It needs no token, and exists only if the space has the setting `cap_feed`.
#[utoipa::path(get, path = "/v1/spaces/{space}/cap/messages/{id}/{revision}", responses((status = 200, body = Vec<u8>, content_type = "application/cap+xml")))]
async fn get_cap_message(request: RawRequest) -> Result<Response, Refused> {
    let (id, revision) = (request.id("id")?, request.id("revision")?);
    serve(request, format!("{revision} {id}"), "application/cap+xml", move |catalog, feed, now| {
        let row = catalog.publications.named(&id).filter(|each| is_in_feed(catalog, each, now))?;
        let began = row.standing.as_ref().filter(|standing| standing.revision.to_string() == *revision)?.began;
        let earlier =
            catalog.earlier_revisions(row.key).filter(|each| each.revision() >= began && is_public(&each.record));
        let earlier = earlier.map(|each| (each.revision(), each.revised_at()));
        let places = row.places.iter().filter_map(|key| catalog.places.get(*key)).map(|place| &place.record);
        Some(waypost_cap::write(feed, &OwnAlert { row, earlier: earlier.collect(), places: places.collect() }))
    })
    .await
}

fn is_public(record: &PublicationRecord) -> bool {
    record.is_public_alert() && record.when.is_none()
}

/// Alerts that came as CAP are left out, so that two spaces can follow each other.
fn is_in_feed(catalog: &Catalog, publication: &Publication, now: Time) -> bool {
    publication.standing.as_ref().is_some_and(|standing| !standing.is_from_cap)
        && is_public(&publication.record)
        && publication.record.has_started(now)
        && catalog.member_author(publication).is_none()
        && catalog.looks_the_same_to_all(publication.key)
}

/// A document and its ETag.
type Written = (Bytes, String);

/// The documents that were written from one catalog, and when that began.
#[derive(Default)]
struct Cache(Mutex<Option<Documents>>);

type Documents = (Weak<Catalog>, Instant, HashMap<String, Written>);

async fn serve(
    request: RawRequest,
    key: String,
    media_type: &'static str,
    write: impl FnOnce(&Catalog, &CapFeed, Time) -> Option<String> + Send + 'static,
) -> Result<Response, Refused> {
    let (Nothing {}, id) = (request.params()?, request.id("space")?);
    let missing = || Refusal::new(Code::NotFound, "there is no such CAP message, or the space has no `cap_feed`");
    let space = request.app.runtime.space(&id).await?.filter(|space| space.catalog().space.record.cap_feed.is_some());
    let space = space.ok_or_else(missing)?;
    let written = request.app.host.scan(move || {
        let (catalog, cache) = (space.catalog(), space.extensions.get_or_default::<Cache>());
        let mut cache = cache.0.lock();
        cache.take_if(|(from, since, all)| {
            from.as_ptr() != Arc::as_ptr(&catalog) || since.elapsed() >= CACHE_LIFE || all.len() >= MAX_CACHED
        });
        let (_, _, documents) = cache.get_or_insert_with(|| (Arc::downgrade(&catalog), Instant::now(), HashMap::new()));
        if !documents.contains_key(&key) {
            let feed = catalog.space.record.cap_feed.as_ref();
            let text = feed.and_then(|feed| write(&catalog, feed, catalog.time(clock::now()))).ok_or_else(missing)?;
            let digest = secrets::hash(&text).0;
            let etag = format!("\"{:032x}\"", u128::from_be_bytes(std::array::from_fn(|index| digest[index])));
            documents.insert(key.clone(), (text.into(), etag));
        }
        Ok(documents[&key].clone())
    });
    let (body, etag) = written.await?;
    let is_unchanged = is_cached(&request.head.headers, &etag);
    let headers = [(CONTENT_TYPE, media_type.to_owned()), (CACHE_CONTROL, "no-cache".to_owned()), (ETAG, etag)];
    Ok(if is_unchanged { (StatusCode::NOT_MODIFIED, headers).into_response() } else { (headers, body).into_response() })
}
