use utoipa_axum::routes;
use waypost_engine::Command;

use super::{
    Routes,
    call::{Call, Incoming},
    respond::Outcome,
};
use crate::{
    session::Answer,
    wire::{
        page::{Page, Paging},
        space::{Space, SpaceFields},
        values::{Name, Nothing},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_spaces)).routes(routes!(get_space, put_space, delete_space))
}

/// List the spaces
///
/// For the administrator.
#[utoipa::path(get, path = "/v1/spaces", params(Paging), responses((status = 200, body = Page<Space>)))]
async fn list_spaces(request: Incoming) -> Outcome {
    request.require_administrator("listing the spaces")?;
    let paging: Paging = request.params()?;
    let after: Option<Name> = paging.after()?;
    let spaces = request.app.host.spaces().into_iter().filter(|space| Some(Name::from(&space.id)) > after);
    Ok(Answer::ok(paging.page(spaces.map(|space| (Name::from(&space.id), Space::from(&*space.catalog().space))))?))
}

/// Read a space's settings
#[utoipa::path(get, path = "/v1/spaces/{space}", responses((status = 200, body = Space)))]
async fn get_space(call: Call) -> Outcome {
    Ok(Answer::ok(Space::from(&*call.session.view()?.catalog.space)))
}

/// Create a space, or replace its settings
///
/// The administrator creates one. Its services may change it too.
#[utoipa::path(put, path = "/v1/spaces/{space}", request_body = SpaceFields,
    responses((status = 200, body = Space), (status = 201, body = Space)))]
async fn put_space(mut request: Incoming) -> Outcome {
    let may_create = request.is_administrator();
    if !may_create {
        request.session().await?.view()?.viewer().require_service("change a space's settings")?;
    }
    let (Nothing {}, app) = (request.params()?, request.app.clone());
    let record = request.json::<SpaceFields>().await?.checked()?;
    if may_create && let Some(space) = app.host.create_space(request.id("space")?, record.clone()).await? {
        return Ok(Answer::saved(true, Space::from(&*space.catalog().space)));
    }
    Call::<Nothing>::new(request).await?.run(Command::PutSpace(Box::new(record))).await
}

/// Delete a space, with all that is in it
///
/// For the administrator.
#[utoipa::path(delete, path = "/v1/spaces/{space}", responses((status = 204)))]
async fn delete_space(call: Call) -> Outcome {
    call.run(Command::DeleteSpace).await
}
