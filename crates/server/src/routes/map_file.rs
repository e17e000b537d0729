//! The maps' background, from `--map-file`. It is public map data, so these routes need no token.

use std::{io, path::Path, sync::Arc};

use axum::{
    Router,
    extract::State,
    http::{
        HeaderMap, StatusCode,
        header::{ACCEPT_RANGES, CACHE_CONTROL, CONTENT_RANGE, CONTENT_TYPE, ETAG},
    },
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::json;
use waypost_api::common::answer::Answer;
use waypost_model::{Code, Refusal};
use waypost_runtime::host::BlockingPool;

use crate::{
    app::App,
    http::{
        request::{is_cached, wanted_range},
        response::Refused,
    },
    map_file::MapFile,
    settings::WebSettings,
};

/// Far more than a tile or a directory takes.
const MAX_RANGE_BYTES: u64 = 4 << 20;
/// The reads have their own pool, so that strangers can't hold up those of the store.
const READS_AT_ONCE: usize = 4;

pub fn routes(settings: &WebSettings) -> Router<Arc<App>> {
    let about = match settings.map_file {
        Some(_) => json!({"file": "map.pmtiles", "attribution": settings.map_attribution}),
        None => json!({}),
    };
    let router = Router::new().route("/map.json", get(async move || Answer::ok(about)));
    let Some(path) = settings.map_file.clone() else { return router };
    let readers = Arc::new(BlockingPool::new(READS_AT_ONCE));
    let read = async move |State(app): State<Arc<App>>, headers: HeaderMap| {
        readers.run(&app.host, move || respond(&path, &headers)).await.map_err(Refused)
    };
    router.route("/map.pmtiles", get(read))
}

/// Opens the file for each request, so that it can be replaced while the server runs.
fn respond(path: &Path, request: &HeaderMap) -> Result<Response, Refusal> {
    let file = MapFile::open(path).map_err(unreadable)?;
    let caching = [(ETAG, file.tag.as_str()), (CACHE_CONTROL, "no-cache"), (ACCEPT_RANGES, "bytes")];
    if is_cached(request, &file.tag) {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let range = wanted_range(request, &file.tag, file.bytes).and_then(|range| {
        let detail = format!("read the map with a `Range` of at most {MAX_RANGE_BYTES} bytes");
        let range = range.filter(|range| range.end - range.start <= MAX_RANGE_BYTES);
        range.ok_or_else(|| Refusal::new(Code::RangeNotSatisfiable, detail))
    });
    let range = match range {
        Ok(range) => range,
        Err(refusal) => {
            return Ok(([(CONTENT_RANGE, format!("bytes */{}", file.bytes))], Refused(refusal)).into_response());
        }
    };
    let part = format!("bytes {}-{}/{}", range.start, range.end - 1, file.bytes);
    let content = [(CONTENT_TYPE, "application/vnd.pmtiles"), (CONTENT_RANGE, part.as_str())];
    Ok((StatusCode::PARTIAL_CONTENT, caching, content, file.read(&range).map_err(unreadable)?).into_response())
}

fn unreadable(error: io::Error) -> Refusal {
    Refusal::new(Code::Unavailable, format!("the server cannot read its map file: {error}"))
}
