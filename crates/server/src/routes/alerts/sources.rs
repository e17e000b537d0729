//! The routes for sources. They are for staff.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
    },
    records::source::{PolledSource, SourceFields},
};
use waypost_engine::{RecordId, commands};
use waypost_model::SourceKind;
use waypost_sources::{check_mqtt_topic, require_mqtt_access};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_sources)).routes(routes!(get_source, put_source, patch_source, delete_source))
}

/// List the sources with their health, by id
///
/// For staff.
#[utoipa::path(get, path = "/v1/spaces/{space}/sources", params(Paging), responses((status = 200, body = Page<PolledSource>)))]
async fn list_sources(call: Call<Paging>) -> HandlerResult {
    let view = call.session.view()?;
    view.viewer().require_staff("list the sources")?;
    Ok(Answer::ok(call.params.page_of::<PolledSource, _>(&view.catalog.sources)?))
}

/// Read a source and its health
///
/// For staff.
#[utoipa::path(get, path = "/v1/spaces/{space}/sources/{id}", responses((status = 200, body = PolledSource)))]
async fn get_source(call: Call) -> HandlerResult {
    let view = call.session.view()?;
    Ok(Answer::record(false, PolledSource::from(&**view.catalog.find_source(view.viewer(), &call.id("id")?)?)))
}

/// Have the server poll a feed, or read positions from its MQTT broker
///
/// A feed is for staff. A private address is refused, unless `--outbound-allow` lists it. MQTT is for services, and
/// only the administrator may give a topic outside `PREFIX/SPACE/`.
#[utoipa::path(put, path = "/v1/spaces/{space}/sources/{id}", request_body = SourceFields, responses((status = 200, body = PolledSource), (status = 201, body = PolledSource)))]
async fn put_source(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.save(RecordId::Source(id.clone()), move |session, body| {
        let view = session.view()?;
        view.viewer().require_staff("save a source")?;
        let record = Box::new(session.parse::<SourceFields>(body)?.checked()?);
        let providers = &session.app().delivery.providers;
        match record.kind {
            SourceKind::Cap => providers.check_url(&record.address, "/url")?,
            SourceKind::Mqtt(format) => {
                view.viewer().require_service("change a source of positions")?;
                let broker = providers.mqtt().map_err(|refusal| refusal.at("/type"))?;
                let old = view.catalog.sources.get(&id).map(|old| &old.record);
                check_mqtt_topic(&record.address, format)?;
                require_mqtt_access(broker, &session.space.id, view.viewer(), &record.address, old)?;
            }
        }
        Ok(commands::PutSource { id: id.clone(), record })
    })
    .await
}

/// Change some of a source's fields
///
/// For staff.
#[utoipa::path(patch, path = "/v1/spaces/{space}/sources/{id}", request_body = MergePatch, responses((status = 200, body = PolledSource)))]
async fn patch_source(call: Call) -> HandlerResult {
    put_source(call).await
}

/// Delete a source
///
/// For staff, or for services if it reads positions. The publications that it made stay.
#[utoipa::path(delete, path = "/v1/spaces/{space}/sources/{id}", responses((status = 204)))]
async fn delete_source(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.delete(RecordId::Source(id.clone()), commands::DeleteSource { id }).await
}
