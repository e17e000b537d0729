use utoipa_axum::routes;
use waypost_engine::Command;
use waypost_model::Refusal;

use super::{Routes, call::Call, respond::Outcome};
use crate::{
    session::Answer,
    wire::{
        page::{Page, Paging},
        people::{Share, ShareFields},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_shares)).routes(routes!(get_share, put_share, delete_share))
}

/// List a user's shares, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/shares", params(Paging), responses((status = 200, body = Page<Share>)))]
async fn list_shares(call: Call<Paging>) -> Outcome {
    Ok(Answer::ok(call.params.page_of::<Share, _>(&call.session.view()?.acting_for(&call.user()?)?.shares)?))
}

/// Read a share
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/shares/{id}", responses((status = 200, body = Share)))]
async fn get_share(call: Call) -> Outcome {
    let (view, id) = (call.session.view()?, call.id("id")?);
    let share = view.acting_for(&call.user()?)?.shares.get(&id).ok_or_else(|| Refusal::not_found("share", &id))?;
    Ok(Answer::ok(Share::from(&**share)))
}

/// Let some people see where a user is
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/shares/{id}", request_body = ShareFields,
    responses((status = 200, body = Share), (status = 201, body = Share)))]
async fn put_share(mut call: Call) -> Outcome {
    let (user, id) = (call.user()?, call.id("id")?);
    let record = Box::new(call.body::<ShareFields>().await?.checked()?);
    call.run(Command::PutShare { user, id, record }).await
}

/// End a share
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/shares/{id}", responses((status = 204)))]
async fn delete_share(call: Call) -> Outcome {
    let (user, id) = (call.user()?, call.id("id")?);
    call.run(Command::DeleteShare { user, id }).await
}
