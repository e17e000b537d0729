use utoipa_axum::routes;
use waypost_engine::Command;
use waypost_model::Refusal;

use super::{Routes, call::Call, respond::Outcome};
use crate::{
    session::Answer,
    wire::{
        page::{Page, Paging},
        subscription::{Subscription, SubscriptionFields},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_subscriptions)).routes(routes!(
        get_subscription,
        put_subscription,
        delete_subscription
    ))
}

/// List a user's subscriptions, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/subscriptions", params(Paging),
    responses((status = 200, body = Page<Subscription>)))]
async fn list_subscriptions(call: Call<Paging>) -> Outcome {
    let view = call.session.view()?;
    Ok(Answer::ok(call.params.page_of::<Subscription, _>(&view.acting_for(&call.user()?)?.subscriptions)?))
}

/// Read a subscription
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/subscriptions/{id}", responses((status = 200, body = Subscription)))]
async fn get_subscription(call: Call) -> Outcome {
    let (view, id) = (call.session.view()?, call.id("id")?);
    let row = view.acting_for(&call.user()?)?.subscriptions.get(&id);
    Ok(Answer::ok(Subscription::from(&**row.ok_or_else(|| Refusal::not_found("subscription", &id))?)))
}

/// Create or replace a subscription
///
/// What already matches is delivered at once. A replacement announces only what is new.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/subscriptions/{id}", request_body = SubscriptionFields,
    responses((status = 200, body = Subscription), (status = 201, body = Subscription)))]
async fn put_subscription(mut call: Call) -> Outcome {
    let body = call.bytes().await?;
    let command = call.session.subscribe(call.user()?, call.id("id")?, &body)?;
    call.run(command).await
}

/// Delete a subscription
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/subscriptions/{id}", responses((status = 204)))]
async fn delete_subscription(call: Call) -> Outcome {
    let (user, id) = (call.user()?, call.id("id")?);
    call.run(Command::DeleteSubscription { user, id }).await
}
