//! The routes for flags, reviews, blocks and bans.

use itertools::Itertools;
use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        page::{Page, Paging},
        values::{Name, names},
    },
    records::{
        moderation::{Ban, BanFields, Blocks, Flag, FlagFields},
        publication::Publication,
    },
};
use waypost_engine::{RecordId, commands};
use waypost_model::{FlagRow, Id, Refusal};
use waypost_runtime::secrets;

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(flag_publication))
        .routes(routes!(flag_comment))
        .routes(routes!(list_flags))
        .routes(routes!(dismiss_flag))
        .routes(routes!(approve_publication))
        .routes(routes!(list_blocks))
        .routes(routes!(block_user, unblock_user))
        .routes(routes!(list_bans, ban_user))
        .routes(routes!(lift_ban))
}

async fn flag(mut call: Call, comment: Option<Id>) -> HandlerResult {
    let (reason, publication) = (call.body::<FlagFields>().await?.checked()?, call.id("id")?);
    let command = call.session.flag(publication, comment, reason).await?;
    call.run(command).await
}

/// Report a publication to staff
///
/// Its author is not told.
#[utoipa::path(post, path = "/v1/spaces/{space}/publications/{id}/flags", request_body = FlagFields, responses((status = 204)))]
async fn flag_publication(call: Call) -> HandlerResult {
    flag(call, None).await
}

/// Report a comment to staff
///
/// Its writer is not told.
#[utoipa::path(post, path = "/v1/spaces/{space}/publications/{id}/comments/{comment}/flags", request_body = FlagFields,
    responses((status = 204)))]
async fn flag_comment(call: Call) -> HandlerResult {
    let comment = call.id("comment")?;
    flag(call, Some(comment)).await
}

/// List the open flags, oldest first
///
/// For staff. A flag stays open until it is dismissed, or its publication or comment is deleted.
#[utoipa::path(get, path = "/v1/spaces/{space}/flags", params(Paging), responses((status = 200, body = Page<Flag>)))]
async fn list_flags(Call { session, params: paging, .. }: Call<Paging>) -> HandlerResult {
    let stored = session.stored();
    let answer = session.scan(move |view| {
        let (after, position) = (paging.after::<(i64, Name)>()?, |row: &FlagRow| (row.at.0, Name::from(&row.id)));
        let rest = view.catalog.open_flags(view.viewer())?.filter(|row| Some(position(row)) > after);
        let flags = rest.sorted_by_key(|row| position(row)).map(|row| {
            let comment = row.comment.and_then(|key| stored.comments(row.publication, key).next()).transpose()?;
            let comment = comment.filter(|comment| Some(comment.key) == row.comment);
            // A comment that is gone was deleted after the view was taken, and its flag with it.
            let flag = Flag::new(&view.catalog, view.viewer(), row, comment.as_deref());
            Ok::<_, Refusal>((comment.is_some() == row.comment.is_some()).then(|| (position(row), flag)))
        });
        flags.process_results(|flags| paging.page(flags.flatten()).map(Answer::ok))?
    });
    Ok(answer.await?)
}

/// Close a flag, and keep what it reports
///
/// For staff.
#[utoipa::path(delete, path = "/v1/spaces/{space}/flags/{id}", responses((status = 204)))]
async fn dismiss_flag(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.run(commands::DismissFlag { id }).await
}

/// Approve a publication that is held
///
/// For staff. Send the publication's ETag, so that you approve only the version that you have read.
#[utoipa::path(put, path = "/v1/spaces/{space}/publications/{id}/approval",
    params(("If-Match" = Option<String>, Header, nullable = false,
        description = "The call is refused with 412 unless the publication still has this ETag.")),
    responses((status = 200, body = Publication)))]
async fn approve_publication(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.save(RecordId::Publication(id.clone()), move |_, _| Ok(commands::Approve { publication: id.clone() })).await
}

/// List the users whom a user has blocked
#[utoipa::path(get, path = "/v1/spaces/{space}/users/{user}/blocks", responses((status = 200, body = Blocks)))]
async fn list_blocks(call: Call) -> HandlerResult {
    Ok(Answer::ok(Blocks { items: names(call.session.view()?.acting_for(&call.user()?)?.blocked()) }))
}

async fn set_blocked(call: Call, is_blocked: bool) -> HandlerResult {
    let (user, other) = (call.user()?, call.id("id")?);
    call.run(commands::Block { user, other, is_blocked }).await
}

/// Block a member
///
/// The user no longer gets that member's publications and comments, except for anonymous ones. The member is not told.
#[utoipa::path(put, path = "/v1/spaces/{space}/users/{user}/blocks/{id}", responses((status = 204)))]
async fn block_user(call: Call) -> HandlerResult {
    set_blocked(call, true).await
}

/// Stop blocking a member
#[utoipa::path(delete, path = "/v1/spaces/{space}/users/{user}/blocks/{id}", responses((status = 204)))]
async fn unblock_user(call: Call) -> HandlerResult {
    set_blocked(call, false).await
}

/// List the bans, by id
///
/// For staff.
#[utoipa::path(get, path = "/v1/spaces/{space}/bans", params(Paging), responses((status = 200, body = Page<Ban>)))]
async fn list_bans(call: Call<Paging>) -> HandlerResult {
    let view = call.session.view()?;
    let bans = view.catalog.bans_after(view.viewer(), call.params.after_id()?)?;
    Ok(Answer::ok(call.params.page(bans.map(|(ban, user)| (Name::from(&ban.id), Ban::new(ban, user))))?))
}

/// Ban a member
///
/// For staff. The member can still read and receive alerts, but can't publish, comment, upload, flag or join a group.
#[utoipa::path(post, path = "/v1/spaces/{space}/bans", request_body = BanFields, responses((status = 204)))]
async fn ban_user(mut call: Call) -> HandlerResult {
    let target = call.body::<BanFields>().await?.checked()?;
    call.run(commands::Ban { id: secrets::random_id(), target }).await
}

/// Lift a ban
///
/// For staff.
#[utoipa::path(delete, path = "/v1/spaces/{space}/bans/{id}", responses((status = 204)))]
async fn lift_ban(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    call.run(commands::LiftBan { id }).await
}
