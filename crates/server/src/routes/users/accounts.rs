//! Users and their tokens.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
        values::Name,
    },
    records::{
        token::{NewToken, Token, TokenFields},
        user::{User, UserFields},
    },
};
use waypost_engine::{RecordId, commands};

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_users))
        .routes(routes!(get_user, put_user, patch_user, delete_user))
        .routes(routes!(list_tokens, make_token))
        .routes(routes!(revoke_token))
}

/// List the users, by id
///
/// For services.
#[utoipa::path(get, path = "/v1/spaces/{space}/users", params(Paging), responses((status = 200, body = Page<User>)))]
async fn list_users(call: Call<Paging>) -> HandlerResult {
    let view = call.session.view()?;
    view.viewer().require_service("list the users")?;
    let users = view.catalog.users.after(call.params.after_id()?);
    Ok(Answer::ok(call.params.page(users.map(|user| (Name::from(&user.id), User::from(&*user.row))))?))
}

/// Read a user
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}", responses((status = 200, body = User)))]
async fn get_user(call: Call) -> HandlerResult {
    Ok(Answer::record(false, User::from(&*call.session.view()?.acting_for(&call.user()?)?.row)))
}

/// Create or replace a user
///
/// For services.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}", request_body = UserFields,
    responses((status = 200, body = User), (status = 201, body = User)))]
async fn put_user(call: Call) -> HandlerResult {
    let id = call.user()?;
    call.save(RecordId::User(id.clone()), move |session, body| session.put_user(id.clone(), body)).await
}

/// Change some of a user's fields
///
/// For services.
#[utoipa::path(patch, path = "/v1/spaces/{space}/users/{user}", request_body = MergePatch,
    responses((status = 200, body = User)))]
async fn patch_user(call: Call) -> HandlerResult {
    let id = call.user()?;
    call.save(RecordId::User(id.clone()), move |session, body| session.patch_user(id.clone(), body)).await
}

/// Erase a user and all of the user's data
///
/// Users may erase themselves.
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}", responses((status = 204)))]
async fn delete_user(call: Call) -> HandlerResult {
    let id = call.user()?;
    call.delete(RecordId::User(id.clone()), commands::DeleteUser { id }).await
}

/// List a user's tokens, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/tokens", params(Paging),
    responses((status = 200, body = Page<Token>)))]
async fn list_tokens(call: Call<Paging>) -> HandlerResult {
    Ok(Answer::ok(call.params.page_of::<Token, _>(&call.session.view()?.acting_for(&call.user()?)?.tokens)?))
}

/// Create a token
///
/// A token that expires can create only tokens that expire no later than it does.
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/tokens", request_body = TokenFields,
    responses((status = 201, body = NewToken)))]
async fn make_token(mut call: Call) -> HandlerResult {
    let record = call.body::<TokenFields>().await?.checked()?;
    let command = call.session.make_token(call.user()?, record)?;
    call.run(command).await
}

/// Revoke a token, and close its streams
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/tokens/{id}", responses((status = 204)))]
async fn revoke_token(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.run(commands::RevokeToken { user, id }).await
}
