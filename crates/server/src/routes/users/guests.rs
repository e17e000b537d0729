//! The routes for signing up as a guest, and changing a name or a language.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        json,
        values::{Language, Name, Nothing, label},
    },
    records::user::User,
};
use waypost_engine::commands;
use waypost_model::{Code, Refusal};
use waypost_runtime::{limits::Rate, secrets};

use crate::http::{
    Routes, client_address,
    request::{Call, RawRequest},
    response::HandlerResult,
};

/// The limit on the body. It is small, because the body is read without a token.
const MAX_BODY_BYTES: usize = 4096;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(admit_guest)).routes(routes!(rename_guest)).routes(routes!(set_language))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GuestFields {
    #[schema(max_length = 256)]
    name: Option<String>,
    /// The language of a new guest. A change of name takes none.
    language: Option<Language>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LanguageFields {
    language: Option<Language>,
}

#[derive(Serialize, ToSchema)]
struct NewGuest {
    /// The id of the new user.
    id: Name,
    /// The guest's token. It is shown only this once, and there is no other way to sign in as this guest.
    token: String,
}

/// Sign up as a guest, in a space that has `guests` on
#[utoipa::path(post, path = "/v1/spaces/{space}/guests", request_body = GuestFields,
    responses((status = 201, body = NewGuest)))]
async fn admit_guest(mut request: RawRequest) -> HandlerResult {
    let (Nothing {}, app) = (request.params()?, request.app.clone());
    let space = app.runtime.space(&request.id("space")?).await?.filter(|space| space.catalog().space.record.guests);
    let space = space.ok_or_else(Refusal::no_guests)?;
    let body = request.read_body(MAX_BODY_BYTES).await?;
    let GuestFields { name, language } = json::parse(&body, app.settings.limits.max_nesting)?;
    let (name, language) = (label(name)?, language.map(|language| language.0));
    if let (limit @ 1.., Some(network)) =
        (app.settings.limits.guests_per_address, client_address::network(&request.head, &app))
    {
        app.new_guests.take(network, Rate::of(limit.into(), 60.0)).map_err(|wait| {
            Refusal::rate_limited(format_args!("{limit} new guests a minute from one address"), wait)
        })?;
    }
    let limit = space.catalog().space.record.guests_per_minute();
    let admitted = space.members.new_guests.take((), Rate::of(limit, 60.0));
    admitted.map_err(|wait| {
        Refusal::rate_limited(format_args!("{limit} new guests a minute (`guests_per_minute`)"), wait)
    })?;

    let (id, token) = (secrets::random_id_after("guest-"), secrets::new_token());
    let command =
        commands::AdmitGuest { id: id.clone(), name, language, token: (secrets::random_id(), secrets::hash(&token)) };
    space.submit(&app.host, command)?.reply(&app.host).await?;
    Ok(Answer::saved(true, NewGuest { id: Name(id), token }))
}

/// Change or remove a user's name
///
/// For a guest, and for services. Leave out `name` to remove it.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/name", request_body = GuestFields,
    responses((status = 200, body = User)))]
async fn rename_guest(mut call: Call) -> HandlerResult {
    let (id, GuestFields { name, language }) = (call.user()?, call.body().await?);
    if language.is_some() {
        return Err(Refusal::new(Code::UnknownField, "set a language at `/users/{user}/language`")
            .at("/language")
            .into());
    }
    let name = label(name)?;
    call.run(commands::RenameUser { id, name }).await
}

/// Change or remove a user's language
///
/// For the user, and for services. Leave out `language` to remove it.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/language", request_body = LanguageFields,
    responses((status = 200, body = User)))]
async fn set_language(mut call: Call) -> HandlerResult {
    let (user, LanguageFields { language }) = (call.user()?, call.body().await?);
    call.run(commands::SetLanguage { user, language: language.map(|language| language.0) }).await
}
