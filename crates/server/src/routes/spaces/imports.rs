//! Reads a file as the command line does, and answers with the calls that would import it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use utoipa_axum::routes;
use waypost_api::{
    common::{answer::Answer, json},
    import::{
        BadRow, CollectionChoices, HeldRoom, ImportPlan, PlacesChoices, PlannedCall, UsersChoices,
        media::{AttachmentsPlan, MediaFolder, MediaPlan, UploadedMedia},
    },
    records::{
        device::Device,
        place::{Entity, Place},
        publication::Publication,
        user::User,
    },
};
use waypost_import::{
    collection::Options,
    files::Source,
    geofiles::places::{self, Input},
    plan::{
        collection::{self, ARTISTS, Existing, ROOMS, USUAL_NAME, WORKS},
        media::{Matches, Sources},
        places::PLACES,
        users::{DEVICES, USERS},
    },
    users,
};
use waypost_model::{Code, Id, Refusal};
use waypost_runtime::session::View;

use crate::http::{Routes, request::Call, response::HandlerResult};

const ROWS_SHOWN: usize = 10;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(plan_collection))
        .routes(routes!(plan_media))
        .routes(routes!(plan_attachments))
        .routes(routes!(plan_places))
        .routes(routes!(plan_users))
}

/// Plan the import of a museum's export
///
/// For staff. The body is a CSV, JSON, JSON Lines or .xlsx file. Nothing changes until you make the calls in the plan.
#[utoipa::path(post, path = "/v1/spaces/{space}/imports/collection", params(CollectionChoices),
    request_body(content = Vec<u8>, content_type = "application/octet-stream"),
    responses((status = 200, body = ImportPlan)))]
async fn plan_collection(call: Call<CollectionChoices>) -> HandlerResult {
    answer(call, collection_plan).await
}

/// Match a folder's files to the works of a museum's export
///
/// For staff. Give the same parameters as for the collection's plan. When that plan's calls are made, upload each
/// work's files, and ask for the patch that attaches them.
#[utoipa::path(post, path = "/v1/spaces/{space}/imports/media", params(CollectionChoices),
    request_body = MediaFolder, responses((status = 200, body = MediaPlan)))]
async fn plan_media(call: Call<CollectionChoices>) -> HandlerResult {
    let limits = call.session.limits();
    let (max_nesting, max_bytes) = (limits.max_nesting, call.request.app.settings.limits.max_attachment_bytes);
    answer(call, move |view, choices, body| media_plan(view, choices, &json::parse(body, max_nesting)?, max_bytes))
        .await
}

/// Plan how a work lists the files that an import uploaded
///
/// For staff. The patch replaces the files that earlier imports put in the same slots, and keeps all others. Nothing
/// changes until you send it.
#[utoipa::path(post, path = "/v1/spaces/{space}/imports/attachments",
    request_body = UploadedMedia, responses((status = 200, body = AttachmentsPlan)))]
async fn plan_attachments(mut call: Call) -> HandlerResult {
    call.session.view()?.viewer().require_staff("import a file")?;
    let (uploaded, view) = (call.body::<UploadedMedia>().await?, call.session.view()?);
    let work = view.catalog.find_publication(view.viewer(), &uploaded.publication.0, view.now())?;
    Ok(Answer::ok(uploaded.plan(&json!(Publication::new(&view.catalog, view.viewer(), work)))?))
}

/// Plan the import of places
///
/// For staff. The body is a GeoJSON, KML, KMZ, CSV or .xlsx file, or a zip archive such as a shapefile or an IMDF
/// venue. Nothing changes until you make the calls in the plan.
#[utoipa::path(post, path = "/v1/spaces/{space}/imports/places", params(PlacesChoices),
    request_body(content = Vec<u8>, content_type = "application/octet-stream"),
    responses((status = 200, body = ImportPlan)))]
async fn plan_places(call: Call<PlacesChoices>) -> HandlerResult {
    answer(call, places_plan).await
}

/// Plan the import of users
///
/// For services. The body is a CSV, JSON, JSON Lines or .xlsx file. Nothing changes until you make the calls in the plan.
#[utoipa::path(post, path = "/v1/spaces/{space}/imports/users", params(UsersChoices),
    request_body(content = Vec<u8>, content_type = "application/octet-stream"),
    responses((status = 200, body = ImportPlan)))]
async fn plan_users(call: Call<UsersChoices>) -> HandlerResult {
    call.session.view()?.viewer().require_service("import users")?;
    answer(call, users_plan).await
}

async fn answer<P: DeserializeOwned + Send + 'static, T: Serialize>(
    Call { session, params, mut request }: Call<P>,
    plan: impl FnOnce(&View, &P, &[u8]) -> Result<T, Refusal> + Send + 'static,
) -> HandlerResult {
    session.view()?.viewer().require_staff("import a file")?;
    let file = request.read_body(request.app.settings.limits.max_import_bytes).await?;
    Ok(request
        .app
        .importer
        .run(&request.app.host, move || plan(&session.view()?, &params, &file).map(Answer::ok))
        .await?)
}

fn unusable(error: impl ToString) -> Refusal {
    Refusal::new(Code::UnusableFile, error.to_string())
}

fn existing_places(view: &View) -> Vec<Value> {
    view.catalog.places.all().map(|place| json!(Place::new(&view.catalog, view.viewer(), place))).collect()
}

fn existing_collection(view: &View) -> Existing {
    let (catalog, viewer, now) = (&view.catalog, view.viewer(), view.now());
    let artists = catalog.entities.get(&Id::from_static("artists")).into_iter().flat_map(|artists| artists.values());
    let readable = catalog.publications.all().filter(|each| catalog.may_read(viewer, each, now));
    Existing::new(
        existing_places(view),
        artists.map(|artist| json!(Entity::from(&**artist))).collect(),
        readable.map(|each| json!(Publication::new(catalog, viewer, each))).collect(),
    )
}

fn name_of(choices: &CollectionChoices) -> &str {
    choices.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(USUAL_NAME)
}

fn media_plan(
    view: &View,
    choices: &CollectionChoices,
    folder: &MediaFolder,
    max_bytes: usize,
) -> Result<MediaPlan, Refusal> {
    let (options, existing) = (Options { reads_media: true, ..choices.options()? }, existing_collection(view));
    let read =
        waypost_import::collection::read(Source::Bytes(&folder.collection()?), &options, || {}).map_err(unusable)?;
    let changes = collection::Plan::draw_up(&read, &existing, name_of(choices), false).map_err(unusable)?.changes;
    let sources = Sources { folder: Some(&folder.paths()), fetches: false };
    Ok(folder.plan(Matches::find(&read, sources, &existing, &changes.refused_ids), options.encoding, max_bytes))
}

fn collection_plan(view: &View, choices: &CollectionChoices, file: &[u8]) -> Result<ImportPlan, Refusal> {
    let read = waypost_import::collection::read(Source::Bytes(file), &choices.options()?, || {}).map_err(unusable)?;
    let collection::Plan { rooms, artists, works, removals, changes } =
        collection::Plan::draw_up(&read, &existing_collection(view), name_of(choices), choices.prune.unwrap_or(false))
            .map_err(unusable)?;
    let warnings = collection::warnings(&read, Some(&changes));
    let withheld = changes.prune_withheld.map(|doubt| format!("nothing will be removed: {doubt}"));
    Ok(ImportPlan {
        read_as: read.layout.to_string(),
        columns: collection::sources(&read).map(|(name, columns)| (name.to_owned(), columns.to_vec())).collect(),
        sample: read.works.iter().take(ROWS_SHOWN).map(|work| json!(work)).collect(),
        changes: [
            ("rooms", changes.rooms.after(&rooms)),
            ("artists", changes.artists.after(&artists)),
            ("works", changes.works.after(&works)),
        ]
        .into(),
        not_on_view: read.off_view_ids.len(),
        held_back: read.held_rooms.iter().map(HeldRoom::from).collect(),
        unreadable_dates: read.unreadable_dates().count(),
        joined: changes.joined,
        left_over: changes.left_over.len(),
        visible_to: BTreeMap::new(),
        warnings: withheld.into_iter().chain(warnings).collect(),
        failed: BadRow::in_order([read.bad_rows, changes.refused].concat()),
        unused_columns: read.unused_columns,
        stages: vec![
            PlannedCall::puts(ROOMS, rooms),
            PlannedCall::puts(ARTISTS, artists),
            PlannedCall::puts(WORKS, works),
            removals.into_iter().map(|id| PlannedCall::delete(WORKS, id)).collect(),
        ],
    })
}

fn places_plan(view: &View, choices: &PlacesChoices, file: &[u8]) -> Result<ImportPlan, Refusal> {
    let input = Input { name: choices.file_name.as_deref().unwrap_or("the file"), source: Source::Bytes(file) };
    let (options, wanted) = (choices.options()?, choices.for_plan(view.now())?);
    let read = places::read(&[input], &options, || {}).map_err(unusable)?;
    let plan = waypost_import::plan::places::Plan::draw_up(&read, existing_places(view), &wanted).map_err(unusable)?;
    let withheld = plan.prune_withheld.map(|doubt| format!("nothing will be removed: {doubt}"));
    let removals = Vec::from_iter(plan.removals.into_iter().map(|id| PlannedCall::delete(PLACES, id)));
    let shown = |place: &places::Place| {
        let mut shown = json!(place);
        shown["shape"] = shown["geometry"].take()["type"].take();
        shown
    };
    let columns =
        read.field_properties.into_iter().map(|(field, names)| (field.name().to_owned(), Vec::from_iter(names)));
    Ok(ImportPlan {
        read_as: Vec::from_iter(BTreeSet::from_iter(read.files.into_iter().map(|file| file.layout))).join("; "),
        columns: columns.collect(),
        sample: read.places.iter().take(ROWS_SHOWN).map(shown).collect(),
        changes: [("places", plan.tally.after(plan.generations.values().flatten()))].into(),
        left_over: plan.left_over.len(),
        visible_to: plan.visible_to,
        warnings: withheld.into_iter().chain(read.warnings).collect(),
        failed: BadRow::in_order([read.bad_rows, plan.refused].concat()),
        stages: (plan.generations.into_values().map(|puts| PlannedCall::puts(PLACES, puts)))
            .chain(Some(removals).filter(|removals| !removals.is_empty()))
            .collect(),
        ..ImportPlan::default()
    })
}

fn users_plan(view: &View, choices: &UsersChoices, file: &[u8]) -> Result<ImportPlan, Refusal> {
    view.viewer().require_service("import users")?;
    let options = choices.options()?;
    let read = users::read(Source::Bytes(file), &options, || {}).map_err(unusable)?;
    let existing = view.catalog.users.all().map(|user| {
        let mut shown = json!(User::from(&*user.row));
        shown[DEVICES] = user.devices.values().map(|device| json!(Device::from(&**device))).collect();
        shown
    });
    let existing = existing.collect();
    let plan = waypost_import::plan::users::Plan::draw_up(&read.users, existing, &options);
    let columns = read.columns.into_iter().map(|(field, names)| (field.name().to_owned(), Vec::from_iter(names)));
    Ok(ImportPlan {
        read_as: read.layout.to_string(),
        columns: columns.collect(),
        sample: read.users.iter().take(ROWS_SHOWN).map(|user| json!(user)).collect(),
        changes: [("users", plan.tally.after(&plan.users)), ("trackers", plan.tracker_tally.after(&plan.trackers))]
            .into(),
        warnings: [read.warnings, plan.warnings].concat(),
        failed: BadRow::in_order([read.bad_rows, plan.refused].concat()),
        stages: [plan.users, plan.releases, plan.trackers].map(|puts| PlannedCall::puts(USERS, puts)).into(),
        ..ImportPlan::default()
    })
}
