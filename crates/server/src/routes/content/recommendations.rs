//! Ratings, profiles and recommendations.

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    common::{answer::Answer, values::Name},
    search::recommendation::{Feedback, Profile, RecommendationParams, Recommendations},
};
use waypost_engine::commands;
use waypost_model::{Id, Refusal};

use crate::{
    calls::ApiSession,
    http::{Routes, request::Call, response::HandlerResult},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(post_feedback, delete_feedback))
        .routes(routes!(get_profile, delete_profile))
        .routes(routes!(get_recommendations))
        .routes(routes!(get_related))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RaterParams {
    /// The user whose rating this is. Only a service may name another user. By default, the caller.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    user: Option<Name>,
}

fn rater(session: &ApiSession, named: Option<Name>) -> Result<Id, Refusal> {
    match named {
        Some(user) => session.user_id(user.0),
        None => {
            session.own_id().cloned().ok_or_else(|| Refusal::invalid("/user", "the administrator must name a `user`"))
        }
    }
}

/// Like or dislike a publication
///
/// The rating replaces the user's earlier one. It does not affect other users' recommendations.
#[utoipa::path(post, path = "/v1/spaces/{space}/publications/{id}/feedback", request_body = Feedback,
    responses((status = 204)))]
async fn post_feedback(mut call: Call) -> HandlerResult {
    let Feedback { liked, user } = call.body().await?;
    let (user, publication) = (rater(&call.session, user)?, call.id("id")?);
    call.run(commands::Rate { user, publication, liked: Some(liked) }).await
}

/// Remove a rating
#[utoipa::path(delete, path = "/v1/spaces/{space}/publications/{id}/feedback", params(RaterParams),
    responses((status = 204)))]
async fn delete_feedback(mut call: Call<RaterParams>) -> HandlerResult {
    let (user, publication) = (rater(&call.session, call.params.user.take())?, call.id("id")?);
    call.run(commands::Rate { user, publication, liked: None }).await
}

/// Read a user's profile: its main terms, and the user's ratings
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/profile", responses((status = 200, body = Profile)))]
async fn get_profile(call: Call) -> HandlerResult {
    let (user, session) = (call.user()?, call.session);
    Ok(Answer::ok(session.app().recommender.show_profile(&session, user).await?))
}

/// Reset a user's profile
///
/// The user's ratings are deleted, and the publications received until now no longer affect recommendations.
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/profile", responses((status = 204)))]
async fn delete_profile(call: Call) -> HandlerResult {
    let user = call.user()?;
    call.run(commands::ResetProfile { user }).await
}

/// List the live publications that are most similar to those that a user liked or received
///
/// The list leaves out the user's own publications, and those that the user has rated. Publications that the user
/// already received come last.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/recommendations", params(RecommendationParams),
    responses((status = 200, body = Recommendations)))]
async fn get_recommendations(call: Call<RecommendationParams>) -> HandlerResult {
    let (user, Call { session, params, .. }) = (call.user()?, call);
    let wanted = params.checked(session.limits())?;
    Ok(Answer::ok(session.app().recommender.recommend(&session, user, wanted).await?))
}

/// List the live publications that are most similar to this one
///
/// The list has only publications that the caller may receive. It leaves out copies of this one, and those that the
/// caller has rated.
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}/related", params(RecommendationParams),
    responses((status = 200, body = Recommendations)))]
async fn get_related(call: Call<RecommendationParams>) -> HandlerResult {
    let (id, Call { session, params, .. }) = (call.id("id")?, call);
    let wanted = params.checked(session.limits())?;
    Ok(Answer::ok(session.app().recommender.list_related(&session, id, wanted).await?))
}
