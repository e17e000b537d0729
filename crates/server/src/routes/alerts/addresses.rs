//! The routes for a user's addresses. Only the user and services may call them.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
    },
    records::address::{AddressFields, UserAddress},
};
use waypost_engine::{RecordId, commands};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_addresses)).routes(routes!(
        get_address,
        put_address,
        patch_address,
        delete_address
    ))
}

/// List a user's addresses, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/addresses", params(Paging), responses((status = 200, body = Page<UserAddress>)))]
async fn list_addresses(call: Call<Paging>) -> HandlerResult {
    Ok(Answer::ok(call.params.page_of::<UserAddress, _>(&call.session.view()?.acting_for(&call.user()?)?.addresses)?))
}

/// Read an address
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/addresses/{id}", responses((status = 200, body = UserAddress)))]
async fn get_address(call: Call) -> HandlerResult {
    let view = call.session.view()?;
    let row = view.catalog.find_address(view.viewer(), &call.user()?, &call.id("id")?)?;
    Ok(Answer::record(false, UserAddress::from(&**row)))
}

/// Save an address, so that the standing publications that cover it reach its user anywhere
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/addresses/{id}", request_body = AddressFields, responses((status = 200, body = UserAddress), (status = 201, body = UserAddress)))]
async fn put_address(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.save(RecordId::Address(user.clone(), id.clone()), move |session, body| {
        let record = Box::new(session.parse::<AddressFields>(body)?.checked()?);
        Ok(commands::PutAddress { user: user.clone(), id: id.clone(), record })
    })
    .await
}

/// Change some of an address's fields
#[utoipa::path(patch, path = "/v1/spaces/{space}/users/{user}/addresses/{id}", request_body = MergePatch, responses((status = 200, body = UserAddress)))]
async fn patch_address(call: Call) -> HandlerResult {
    put_address(call).await
}

/// Delete an address
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/addresses/{id}", responses((status = 204)))]
async fn delete_address(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.delete(RecordId::Address(user.clone(), id.clone()), commands::DeleteAddress { user, id }).await
}
