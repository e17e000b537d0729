//! The routes for the console's overview of a space: its settings, activity and failing channels.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging, checked_limit},
        values::{Name, Nothing, WireTime},
    },
    records::channel::Channel,
};
use waypost_engine::commands;
use waypost_runtime::{clock, readers::STEP_S};

use crate::{
    http::{
        Routes,
        request::{Call, RawRequest},
        response::HandlerResult,
    },
    routes::locations::links,
};

const MAX_FAILURES_COUNTED: usize = 100;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_site)).routes(routes!(get_activity)).routes(routes!(list_troubled))
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Site<'a> {
    /// The base URL for links and QR codes.
    public_url: Option<&'a str>,
    /// The URL template for map tiles, with `{z}`, `{x}` and `{y}`.
    map_tiles: Option<&'a str>,
    map_attribution: Option<&'a str>,
}

/// Read the server's settings that the pages need
///
/// For staff, because the map tiles' URL may contain a key. With `--public-map-tiles`, for every user and link.
#[utoipa::path(get, path = "/v1/spaces/{space}/site", responses((status = 200, body = Site)))]
async fn get_site(request: RawRequest) -> HandlerResult {
    let settings = &request.app.settings;
    // The tracking page shows public tiles too, and has only a link's token.
    let is_public_link = settings.web.public_map_tiles && Box::pin(links::follow(&request)).await.is_ok();
    if !is_public_link {
        let session = request.session().await?;
        if !settings.web.public_map_tiles {
            session.view()?.viewer().require_staff("read the server's settings")?;
        }
    }
    request.params::<Nothing>()?;
    Ok(Answer::ok(Site {
        public_url: settings.public_url.as_deref(),
        map_tiles: settings.web.map_tiles.as_ref().map(|tiles| tiles.template.as_str()),
        map_attribution: settings.web.map_attribution.as_deref(),
    }))
}

#[derive(Serialize, ToSchema)]
struct Activity {
    step_s: i64,
    /// The intervals, oldest first. The last one is still in progress.
    items: Vec<Step>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Step {
    /// When the interval began.
    at: WireTime,
    moves: u64,
    notifications: u64,
    /// The median time from a command's arrival until it was on disk.
    p50_ms: Option<f64>,
    p99_ms: Option<f64>,
}

/// Read the counts and latencies of the last half hour
///
/// For services. The figures are reset when the server restarts.
#[utoipa::path(get, path = "/v1/spaces/{space}/activity", responses((status = 200, body = Activity)))]
async fn get_activity(call: Call) -> HandlerResult {
    call.session.view()?.viewer().require_service("read the space's activity")?;
    let steps = call.session.space.activity.until(clock::now()).into_iter().map(|step| Step {
        at: WireTime(step.start()),
        moves: step.moves,
        notifications: step.notifications,
        p50_ms: step.p50_ms,
        p99_ms: step.p99_ms,
    });
    Ok(Answer::ok(Activity { step_s: STEP_S, items: steps.collect() }))
}

#[derive(Serialize, ToSchema)]
struct Troubled {
    user: Name,
    channel: Channel,
    /// How many sends were given up and can be resent, counted up to 100.
    given_up: usize,
}

/// List the channels that are failing or hold sends that were given up, by user and id
///
/// For services.
#[utoipa::path(get, path = "/v1/spaces/{space}/failures", params(Paging),
    responses((status = 200, body = Page<Troubled>)))]
async fn list_troubled(Call { session, params: paging, .. }: Call<Paging>) -> HandlerResult {
    let channels = session.ask(commands::ListTroubled).await?;
    let after = paging.after::<(Name, Name)>()?.map(|(user, id)| (user.0, id.0));
    let (catalog, stored, limit) = (session.space.catalog(), session.stored(), checked_limit(paging.limit)?);
    let read = stored.read(move |stored| {
        let keyed = channels.iter().filter_map(|channel| {
            Some(((catalog.users.get(channel.row.user)?.id.clone(), channel.row.id.clone()), channel))
        });
        let mut later = Vec::from_iter(keyed.filter(|(key, _)| Some(key) > after.as_ref()));
        later.sort_by(|(one, _), (other, _)| one.cmp(other));
        let mut entries = Vec::new();
        for ((user, id), channel) in later {
            let given_up = stored.failures(channel.row.key, 0, MAX_FAILURES_COUNTED)?.len();
            if given_up > 0 || channel.cursor.trouble.is_some() {
                let item = Troubled { user: Name::from(&user), channel: channel.into(), given_up };
                entries.push(((Name(user), Name(id)), item));
            }
            if entries.len() > limit {
                break;
            }
        }
        Ok(entries)
    });
    Ok(Answer::ok(paging.page(read.await?.into_iter())?))
}
