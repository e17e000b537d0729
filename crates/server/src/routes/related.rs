//! Ratings, profiles and recommendations.

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use waypost_api::{
    answer::Answer,
    related::{Feedback, Profile, Recommendations, WishFields},
    values::Name,
};
use waypost_engine::commands;
use waypost_model::{Id, Refusal};

use super::{Routes, call::Call, respond::Outcome};
use crate::calls::ApiSession;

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
struct Rater {
    /// Whose rating it is, for a service. By default, the caller's.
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
/// It replaces the user's earlier rating, and shapes no one else's recommendations.
#[utoipa::path(post, path = "/v1/spaces/{space}/publications/{id}/feedback", request_body = Feedback, responses((status = 204)))]
async fn post_feedback(mut call: Call) -> Outcome {
    let Feedback { liked, user } = call.body().await?;
    let (user, publication) = (rater(&call.session, user)?, call.id("id")?);
    call.run(commands::Rate { user, publication, liked: Some(liked) }).await
}

/// Take a rating back
#[utoipa::path(delete, path = "/v1/spaces/{space}/publications/{id}/feedback", params(Rater), responses((status = 204)))]
async fn delete_feedback(mut call: Call<Rater>) -> Outcome {
    let (user, publication) = (rater(&call.session, call.params.user.take())?, call.id("id")?);
    call.run(commands::Rate { user, publication, liked: None }).await
}

/// Read a user's profile: its main terms, and their ratings
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/profile", responses((status = 200, body = Profile)))]
async fn get_profile(call: Call) -> Outcome {
    let (user, session) = (call.user()?, call.session);
    Ok(Answer::ok(session.app().recommender.show_profile(&session, user).await?))
}

/// Reset a user's profile
///
/// Their ratings are deleted, and what they were sent until now ceases to count.
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/profile", responses((status = 204)))]
async fn delete_profile(call: Call) -> Outcome {
    let user = call.user()?;
    call.run(commands::ResetProfile { user }).await
}

/// List the live publications that are closest to what a user liked and was sent
///
/// It leaves out their own, and those that they have rated. What they were sent comes last.
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/recommendations", params(WishFields),
    responses((status = 200, body = Recommendations)))]
async fn get_recommendations(call: Call<WishFields>) -> Outcome {
    let (user, Call { session, params, .. }) = (call.user()?, call);
    let wanted = params.checked(session.limits())?;
    Ok(Answer::ok(session.app().recommender.recommend(&session, user, wanted).await?))
}

/// List the live publications in the caller's audience that are closest to this one
///
/// It leaves out its copies, and those that the caller has rated.
#[utoipa::path(get, path = "/v1/spaces/{space}/publications/{id}/related", params(WishFields),
    responses((status = 200, body = Recommendations)))]
async fn get_related(call: Call<WishFields>) -> Outcome {
    let (id, Call { session, params, .. }) = (call.id("id")?, call);
    let wanted = params.checked(session.limits())?;
    Ok(Answer::ok(session.app().recommender.list_related(&session, id, wanted).await?))
}
