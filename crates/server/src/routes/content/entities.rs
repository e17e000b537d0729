//! The routes for entities.

use std::ops::Bound;

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging, entries_after},
        values::Name,
    },
    records::place::{Entity, EntityFields},
};
use waypost_engine::{RecordId, commands};
use waypost_model::{Id, Refusal};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_entities)).routes(routes!(list_entities_of)).routes(routes!(
        get_entity,
        put_entity,
        patch_entity,
        delete_entity
    ))
}

/// List the entities, by attribute and then by value
#[utoipa::path(get, path = "/v1/spaces/{space}/entities", params(Paging),
    responses((status = 200, body = Page<Entity>)))]
async fn list_entities(call: Call<Paging>) -> HandlerResult {
    let (view, after) = (call.session.view()?, call.params.after::<(Name, Name)>()?);
    let start = after.as_ref().map_or(Bound::Unbounded, |(attribute, _)| Bound::Included(attribute.0.clone()));
    let entries = view.catalog.entities.range::<Id, _>((start, Bound::Unbounded)).flat_map(|(attribute, values)| {
        let value = after.as_ref().filter(|(last, _)| last.0 == *attribute).map(|(_, value)| value.0.clone());
        entries_after(values, value)
            .map(move |(value, entity): (Name, Entity)| ((Name::from(attribute), value), entity))
    });
    Ok(Answer::ok(call.params.page(entries)?))
}

/// List one attribute's entities, by value
#[utoipa::path(get, path = "/v1/spaces/{space}/entities/{attribute}", params(Paging),
    responses((status = 200, body = Page<Entity>)))]
async fn list_entities_of(call: Call<Paging>) -> HandlerResult {
    let values = call.session.view()?.catalog.entities.get(&call.id("attribute")?).cloned().unwrap_or_default();
    Ok(Answer::ok(call.params.page_of::<Entity, _>(&values)?))
}

/// Read an entity
#[utoipa::path(get, path = "/v1/spaces/{space}/entities/{attribute}/{value}", responses((status = 200, body = Entity)))]
async fn get_entity(call: Call) -> HandlerResult {
    let (view, value) = (call.session.view()?, call.id("value")?);
    let entity =
        view.catalog.entity(&call.id("attribute")?, &value).ok_or_else(|| Refusal::not_found("entity", &value))?;
    Ok(Answer::record(false, Entity::from(&**entity)))
}

/// Create or replace an entity
///
/// For staff.
#[utoipa::path(put, path = "/v1/spaces/{space}/entities/{attribute}/{value}", request_body = EntityFields,
    responses((status = 200, body = Entity), (status = 201, body = Entity)))]
async fn put_entity(call: Call) -> HandlerResult {
    let (attribute, value) = (call.id("attribute")?, call.id("value")?);
    call.save(RecordId::Entity(attribute.clone(), value.clone()), move |session, body| {
        session.put_entity(attribute.clone(), value.clone(), body)
    })
    .await
}

/// Change some of an entity's attributes
///
/// For staff.
#[utoipa::path(patch, path = "/v1/spaces/{space}/entities/{attribute}/{value}", request_body = MergePatch,
    responses((status = 200, body = Entity)))]
async fn patch_entity(call: Call) -> HandlerResult {
    put_entity(call).await
}

/// Delete an entity
///
/// For staff.
#[utoipa::path(delete, path = "/v1/spaces/{space}/entities/{attribute}/{value}", responses((status = 204)))]
async fn delete_entity(call: Call) -> HandlerResult {
    let (attribute, value) = (call.id("attribute")?, call.id("value")?);
    call.delete(RecordId::Entity(attribute.clone(), value.clone()), commands::DeleteEntity { attribute, value }).await
}
