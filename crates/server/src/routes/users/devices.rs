//! The routes for a user's devices. Only the user and services may call them.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
    },
    records::device::{Device, DeviceFields},
};
use waypost_engine::{RecordId, commands};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_devices)).routes(routes!(get_device, put_device, patch_device, delete_device))
}

/// List a user's devices, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/devices", params(Paging), responses((status = 200, body = Page<Device>)))]
async fn list_devices(call: Call<Paging>) -> HandlerResult {
    Ok(Answer::ok(call.params.page_of::<Device, _>(&call.session.view()?.acting_for(&call.user()?)?.devices)?))
}

/// Read a device
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/devices/{id}", responses((status = 200, body = Device)))]
async fn get_device(call: Call) -> HandlerResult {
    let view = call.session.view()?;
    let row = view.catalog.find_device(view.viewer(), &call.user()?, &call.id("id")?)?;
    Ok(Answer::record(false, Device::from(&**row)))
}

/// Save a device, to give it a priority or an external id
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/devices/{id}", request_body = DeviceFields, responses((status = 200, body = Device), (status = 201, body = Device)))]
async fn put_device(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.save(RecordId::Device(user.clone(), id.clone()), move |session, body| {
        session.put_device(user.clone(), id.clone(), body)
    })
    .await
}

/// Change some of a device's fields
#[utoipa::path(patch, path = "/v1/spaces/{space}/users/{user}/devices/{id}", request_body = MergePatch, responses((status = 200, body = Device)))]
async fn patch_device(call: Call) -> HandlerResult {
    put_device(call).await
}

/// Delete a device
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/devices/{id}", responses((status = 204)))]
async fn delete_device(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.delete(RecordId::Device(user.clone(), id.clone()), commands::DeleteDevice { user, id }).await
}
