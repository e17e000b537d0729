//! Reads a file as the command line does, and answers with the calls that would import it.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use utoipa_axum::routes;
use waypost_api::{
    common::answer::Answer,
    import::{BadRow, CollectionChoices, HeldRoom, ImportPlan, PlacesChoices, PlannedCall},
    records::{
        place::{Entity, Place},
        publication::Publication,
    },
};
use waypost_import::{
    files::Source,
    geofiles::places::{self, Input},
    plan::{
        collection::{self, ARTISTS, Existing, ROOMS, USUAL_NAME, WORKS},
        places::PLACES,
    },
};
use waypost_model::{Code, Id, Refusal};
use waypost_runtime::session::View;

use crate::http::{Routes, request::Call, response::HandlerResult};

const ROWS_SHOWN: usize = 10;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(plan_collection)).routes(routes!(plan_places))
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

async fn answer<P: DeserializeOwned + Send + 'static>(
    Call { session, params, mut request }: Call<P>,
    plan: fn(&View, &P, &[u8]) -> Result<ImportPlan, Refusal>,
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

fn collection_plan(view: &View, choices: &CollectionChoices, file: &[u8]) -> Result<ImportPlan, Refusal> {
    let read = waypost_import::collection::read(Source::Bytes(file), &choices.options()?, || {}).map_err(unusable)?;
    let (name, prune) = (choices.name.as_deref().filter(|name| !name.is_empty()), choices.prune.unwrap_or(false));
    let collection::Plan { rooms, artists, works, removals, changes } =
        collection::Plan::draw_up(&read, &existing_collection(view), name.unwrap_or(USUAL_NAME), prune)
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
    let read = places::read(&[input], &choices.options()?, || {}).map_err(unusable)?;
    let plan = waypost_import::plan::places::Plan::draw_up(
        &read.places,
        existing_places(view),
        choices.create_parents.unwrap_or(false),
    );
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
        warnings: read.warnings,
        failed: BadRow::in_order([read.bad_rows, plan.refused].concat()),
        stages: plan.generations.into_values().map(|puts| PlannedCall::puts(PLACES, puts)).collect(),
        ..ImportPlan::default()
    })
}
