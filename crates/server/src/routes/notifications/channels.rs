//! The routes for a user's channels, with their verification, tests and failures.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging, checked_limit},
        values::{Name, Nothing},
    },
    records::channel::{Channel, ChannelFields, ChannelType, Failure},
};
use waypost_engine::{self as engine, ChannelAction, ChannelReply, RecordId, commands};
use waypost_model::{ChannelKind, ChannelRow, Code, Id, Refusal, Secret};
use waypost_runtime::{host::Pending, secrets};

use crate::{
    calls::{ApiSession, Attempt, Render},
    http::{Routes, request::Call, response::HandlerResult},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_channel_types))
        .routes(routes!(list_channels))
        .routes(routes!(get_channel, put_channel, patch_channel, delete_channel))
        .routes(routes!(verify_channel))
        .routes(routes!(test_channel))
        .routes(routes!(retry_channel))
        .routes(routes!(list_failures))
        .routes(routes!(resend_failures))
}

#[derive(Serialize, ToSchema)]
struct ChannelTypes {
    /// The types of channel that the server has a provider for.
    #[schema(value_type = Vec<ChannelType>)]
    types: Vec<&'static str>,
    /// A browser's `applicationServerKey`, in base64url.
    vapid_public_key: String,
}

/// List the types of channel that can be created
#[utoipa::path(get, path = "/v1/spaces/{space}/channels", responses((status = 200, body = ChannelTypes)))]
async fn list_channel_types(call: Call) -> HandlerResult {
    let providers = &call.session.app().delivery.providers;
    let types = ChannelKind::ALL.into_iter().filter(|kind| providers.offers(*kind)).map(ChannelKind::name).collect();
    Ok(Answer::ok(ChannelTypes { types, vapid_public_key: providers.vapid_public_key().to_owned() }))
}

/// The user's channels, sorted by id. Their cursors are not in the catalog, so this asks the engine.
fn channels_of<P: serde::de::DeserializeOwned>(
    call: &Call<P>,
) -> impl Future<Output = Result<Vec<engine::Channel>, Refusal>> + use<P> {
    let (session, user) = (call.session.clone(), call.user());
    async move { session.ask(commands::ListCursors { user: user? }).await }
}

fn row_of<P: serde::de::DeserializeOwned>(call: &Call<P>) -> Result<Arc<ChannelRow>, Refusal> {
    let (view, id) = (call.session.view()?, call.id("id")?);
    view.acting_for(&call.user()?)?.channels.get(&id).cloned().ok_or_else(|| Refusal::not_found("channel", &id))
}

fn command(call: &Call, action: ChannelAction) -> Result<commands::Channel, Refusal> {
    Ok(commands::Channel { user: call.user()?, id: call.id("id")?, action })
}

/// List a user's channels with their health, by id
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/channels", params(Paging),
    responses((status = 200, body = Page<Channel>)))]
async fn list_channels(call: Call<Paging>) -> HandlerResult {
    let (after, channels) = (call.params.after_id()?, channels_of(&call).await?);
    let later = channels.iter().filter(|channel| Some(&channel.row.id) > after.as_ref());
    Ok(Answer::ok(call.params.page(later.map(|channel| (Name::from(&channel.row.id), Channel::from(channel))))?))
}

/// Read a channel with its health
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/channels/{id}", responses((status = 200, body = Channel)))]
async fn get_channel(call: Call) -> HandlerResult {
    let (id, channels) = (call.id("id")?, channels_of(&call).await?);
    let channel =
        channels.iter().find(|channel| channel.row.id == id).ok_or_else(|| Refusal::not_found("channel", &id))?;
    Ok(Answer::record(false, Channel::from(channel)))
}

/// Create or replace a channel
///
/// A new email address or phone number is sent a code, and gets nothing else until it is verified. Saving a channel
/// that has ended starts it again.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/channels/{id}", request_body = ChannelFields,
    responses((status = 200, body = Channel), (status = 201, body = Channel)))]
async fn put_channel(mut call: Call) -> HandlerResult {
    let (user, id) = (call.user()?, call.id("id")?);
    call.session.view()?.acting_for(&user)?;
    let edit = call.edit(RecordId::Channel(user.clone(), id.clone())).await?;
    Ok(call.session.edit_by(edit, move |attempt| save(attempt, user.clone(), id.clone())).await?)
}

/// Change some of a channel's fields
///
/// The channel keeps its secrets unless the patch gives new ones.
#[utoipa::path(patch, path = "/v1/spaces/{space}/users/{user}/channels/{id}", request_body = MergePatch,
    responses((status = 200, body = Channel)))]
async fn patch_channel(call: Call) -> HandlerResult {
    put_channel(call).await
}

async fn save(attempt: Attempt, user: Id, id: Id) -> Result<Answer, Refusal> {
    let (session, app) = (&attempt.session, attempt.session.app());
    let fields = session.parse::<ChannelFields>(&attempt.body)?;
    let owner = session.view()?.acting_for(&user)?.clone();
    let (is_verified, mut record) =
        (fields.verified.unwrap_or(false), fields.checked(&app.settings.channels.ntfy_url)?);
    record.address = app.delivery.providers.check(&record.address)?;
    let is_known = owner.channels.get(&id).is_some_and(|old| old.stands_for(&record.address));
    let needs_code = record.address.kind().needs_verifying() && !is_verified && !is_known;
    if needs_code {
        app.delivery.admit_code(session, owner.key, &record.address)?;
    }
    let (code, unsubscribe_key) = (needs_code.then(secrets::verification_code), secrets::new_key());
    let action = ChannelAction::Put { record: Box::new(record), is_verified, code: code.clone(), unsubscribe_key };
    let saving = attempt.submit(commands::Channel { user: user.clone(), id, action })?;
    send_code_once_saved(session, &user, saving, code).await
}

async fn send_code_once_saved(
    session: &ApiSession,
    user: &Id,
    saving: Pending<ChannelReply>,
    code: Option<Secret>,
) -> Result<Answer, Refusal> {
    let (channel, created) = match saving.reply(session.host()).await? {
        ChannelReply::Saved { channel, created } => (channel, created),
        other => return other.render(session),
    };
    let mut shown = Channel::from(&channel);
    if let Some(code) = code {
        shown.last_error =
            session.app().delivery.send_code(session, user, &channel.row, &code).await.err().or(shown.last_error);
    }
    Ok(Answer::record(created, shown))
}

/// Delete a channel and its unsent messages
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/channels/{id}", responses((status = 204)))]
async fn delete_channel(call: Call) -> HandlerResult {
    let (record, command) = (RecordId::Channel(call.user()?, call.id("id")?), command(&call, ChannelAction::Delete)?);
    call.delete(record, command).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Verification {
    /// The code that was sent to the address. Leave it out to have a new code sent.
    code: Option<String>,
}

/// Verify an email address or a phone number, or ask for a new code
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/channels/{id}/verify", request_body = Verification,
    responses((status = 200, body = Channel)))]
async fn verify_channel(mut call: Call) -> HandlerResult {
    let (Verification { code }, row) = (call.body().await?, row_of(&call)?);
    if let Some(code) = code {
        let pending =
            call.session.submit(command(&call, ChannelAction::Verify(Secret(code.trim().to_owned())))?, None)?;
        return Ok(call.session.answer(pending).await?);
    }
    if !row.awaits_code() {
        return Err(Refusal::new(Code::InvalidField, "the channel is not waiting to be verified").into());
    }
    call.session.app().delivery.admit_code(&call.session, row.user, &row.record.address)?;
    let code = secrets::verification_code();
    let renew = ChannelAction::RenewCode(code.clone(), Box::new(row.record.address.clone()));
    let (user, saving) = (call.user()?, call.session.submit(command(&call, renew)?, None)?);
    Ok(send_code_once_saved(&call.session, &user, saving, Some(code)).await?)
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct TestResult {
    sent: bool,
    /// Why the test was not sent.
    error: Option<String>,
}

/// Send a test message now, and return the result
///
/// The test ignores the channel's schedule. If it succeeds, a failing channel becomes healthy, and its waiting messages
/// are sent at once.
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/channels/{id}/test", request_body = Nothing,
    responses((status = 200, body = TestResult)))]
async fn test_channel(mut call: Call) -> HandlerResult {
    let (Nothing {}, row, user) = (call.body().await?, row_of(&call)?, call.user()?);
    let error = call.session.app().delivery.send_test(&call.session, &user, &row).await?.err();
    if error.is_none() {
        // The test was sent, so the answer says so even if the space can't store the recovery now.
        if let Ok(pending) = call.session.submit(command(&call, ChannelAction::Recover)?, None) {
            _ = pending.reply(call.session.host()).await;
        }
    }
    Ok(Answer::ok(TestResult { sent: error.is_none(), error }))
}

/// Try a failing channel now, without waiting for `next_try_at`
///
/// The delay between retries starts again from the shortest. The channel's schedule still applies.
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/channels/{id}/retry", request_body = Nothing,
    responses((status = 204)))]
async fn retry_channel(mut call: Call) -> HandlerResult {
    let (Nothing {}, row) = (call.body().await?, row_of(&call)?);
    call.session.app().delivery.admit_try(&call.session, &row)?;
    let command = command(&call, ChannelAction::Retry)?;
    call.run(command).await
}

/// List the sends that a channel gave up in the last 30 days, oldest first
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/channels/{id}/failures", params(Paging),
    responses((status = 200, body = Page<Failure>)))]
async fn list_failures(call: Call<Paging>) -> HandlerResult {
    let channel = row_of(&call)?.key;
    let (after, limit) = (call.params.after()?.unwrap_or(0), checked_limit(call.params.limit)? + 1);
    let rows = call.session.stored().read(move |stored| stored.failures(channel, after, limit)).await?;
    Ok(Answer::ok(call.params.page(rows.iter().map(|row| (row.seq, Failure::from(&**row))))?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Resend {
    /// Resend only the notification with this `seq`. By default, all that were given up.
    seq: Option<u64>,
}

/// Resend the messages that a channel gave up
///
/// They keep their ids, and are sent before any messages that are waiting.
#[utoipa::path(post, path = "/v1/spaces/{space}/users/{user}/channels/{id}/resend", request_body = Resend,
    responses((status = 204)))]
async fn resend_failures(mut call: Call) -> HandlerResult {
    let Resend { seq } = call.body().await?;
    let command = command(&call, ChannelAction::Resend(seq.unwrap_or(0), seq.unwrap_or(u64::MAX)))?;
    call.run(command).await
}
