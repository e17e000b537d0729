//! The routes for a user's own subscriptions.

use foldhash::HashMap;
use utoipa_axum::routes;
use waypost_api::{
    common::values::Name,
    common::values::WireTime,
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging, rows_after},
    },
    records::subscription::HeldState,
    records::subscription::{Subscription, SubscriptionFields},
};
use waypost_engine::{RecordId, User, commands};
use waypost_model::{Refusal, SubscriptionRow};

use crate::{
    calls::ApiSession,
    http::{Routes, request::Call, response::HandlerResult},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_states)).routes(routes!(list_subscriptions)).routes(routes!(
        get_subscription,
        put_subscription,
        patch_subscription,
        delete_subscription
    ))
}

/// List a user's subscriptions, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/subscriptions", params(Paging),
    responses((status = 200, body = Page<Subscription>)))]
async fn list_subscriptions(call: Call<Paging>) -> HandlerResult {
    let user = call.session.view()?.acting_for(&call.user()?)?.clone();
    let show = showing_dropped(&call.session, &user).await?;
    let rows = rows_after(&user.subscriptions, call.params.after_id()?);
    Ok(Answer::ok(call.params.page(rows.map(|(id, row)| (id, show(row))))?))
}

/// Returns a function that renders a subscription with its `dropped` count. The counts are not in the catalog, so this
/// asks the engine if any subscription has `max_per`.
async fn showing_dropped(
    session: &ApiSession,
    user: &User,
) -> Result<impl Fn(&SubscriptionRow) -> Subscription + use<>, Refusal> {
    let mut counts = HashMap::default();
    if user.subscriptions.values().any(|row| row.record.max_per.is_some()) {
        counts.extend(session.ask(commands::CountDropped { user: user.id.clone() }).await?);
    }
    Ok(move |row: &SubscriptionRow| {
        Subscription::new(row, row.record.max_per.map(|_| counts.get(&row.key).copied().unwrap_or(0)))
    })
}

/// Read a subscription
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/subscriptions/{id}",
    responses((status = 200, body = Subscription)))]
async fn get_subscription(call: Call) -> HandlerResult {
    let (user, id) = (call.session.view()?.acting_for(&call.user()?)?.clone(), call.id("id")?);
    let row = user.subscriptions.get(&id).ok_or_else(|| Refusal::not_found("subscription", &id))?;
    Ok(Answer::record(false, showing_dropped(&call.session, &user).await?(row)))
}

/// Create or replace a subscription
///
/// Publications that already match are delivered at once. A replacement notifies only about new matches.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/subscriptions/{id}", request_body = SubscriptionFields,
    responses((status = 200, body = Subscription), (status = 201, body = Subscription)))]
async fn put_subscription(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    let record = RecordId::Subscription(user.clone(), id.clone());
    call.save(record, move |session, body| session.subscribe(user.clone(), id.clone(), body)).await
}

/// Change some of a subscription's fields
#[utoipa::path(patch, path = "/v1/spaces/{space}/users/{user}/subscriptions/{id}", request_body = MergePatch,
    responses((status = 200, body = Subscription)))]
async fn patch_subscription(call: Call) -> HandlerResult {
    put_subscription(call).await
}

/// Delete a subscription
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/subscriptions/{id}", responses((status = 204)))]
async fn delete_subscription(call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.delete(RecordId::Subscription(user.clone(), id.clone()), commands::DeleteSubscription { user, id }).await
}

/// List the states that hold now for a user's subscriptions, by subscription and then by the user who is watched
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/states", params(Paging), responses((status = 200, body = Page<HeldState>)))]
async fn list_states(call: Call<Paging>) -> HandlerResult {
    let (user, after) = (call.user()?, call.params.after::<(Name, Name)>()?);
    let states = call.session.ask(commands::ListStates { user }).await?.into_iter().map(|state| {
        let (subscription, user) = (Name(state.subscription), Name(state.user));
        ((subscription.clone(), user.clone()), HeldState { subscription, user, since: WireTime(state.since) })
    });
    Ok(Answer::ok(call.params.page(states.filter(|(key, _)| Some(key) > after.as_ref()))?))
}
