//! Groups that members make.

use utoipa_axum::routes;
use waypost_api::{
    common::{
        answer::Answer,
        edit::MergePatch,
        page::{Page, Paging},
        values::{Name, label},
    },
    records::group::{Group, GroupFields, InvitationFields, Joining, NewInvitation},
};
use waypost_engine::{GroupAction, RecordId, commands};
use waypost_model::{GroupRow, MEMBERS_GROUP_PREFIX};
use waypost_runtime::secrets;

use crate::http::{Routes, request::Call, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_groups, make_group))
        .routes(routes!(join_group))
        .routes(routes!(get_group, rename_group, patch_group, delete_group))
        .routes(routes!(invite))
        .routes(routes!(disinvite))
        .routes(routes!(remove_member))
}

async fn change(call: Call, action: GroupAction) -> HandlerResult {
    let id = call.id("group")?;
    call.run(commands::Group { id, action }).await
}

/// List the groups that the caller has created or joined, by id
///
/// A service gets all groups.
#[utoipa::path(get, path = "/v1/spaces/{space}/groups", params(Paging), responses((status = 200, body = Page<Group>)))]
async fn list_groups(Call { session, params: paging, .. }: Call<Paging>) -> HandlerResult {
    let answer = session.scan(move |view| {
        let (catalog, viewer, after) = (&view.catalog, view.viewer(), paging.after_id()?);
        let show = |row: &GroupRow| (Name::from(&row.id), Group::new(catalog, viewer, row, view.now()));
        paging.page(catalog.groups_after(viewer, after).map(show)).map(Answer::ok)
    });
    Ok(answer.await?)
}

/// Create a group, with the caller as its first member
#[utoipa::path(post, path = "/v1/spaces/{space}/groups", request_body = GroupFields,
    responses((status = 201, body = Group)))]
async fn make_group(mut call: Call) -> HandlerResult {
    let name = label(call.body::<GroupFields>().await?.name)?;
    call.run(commands::Group { id: secrets::random_id_after(MEMBERS_GROUP_PREFIX), action: GroupAction::Make { name } })
        .await
}

/// Join a group by an invitation's code
#[utoipa::path(post, path = "/v1/spaces/{space}/groups/join", request_body = Joining,
    responses((status = 200, body = Group)))]
async fn join_group(mut call: Call) -> HandlerResult {
    let Joining { code } = call.body().await?;
    call.run(commands::JoinGroup(secrets::hash_of_code(&code))).await
}

/// Read a group that the caller is in
#[utoipa::path(get, path = "/v1/spaces/{space}/groups/{group}", responses((status = 200, body = Group)))]
async fn get_group(call: Call) -> HandlerResult {
    let view = call.session.view()?;
    let row = view.catalog.find_group(view.viewer(), &call.id("group")?)?;
    Ok(Answer::record(false, Group::new(&view.catalog, view.viewer(), row, view.now())))
}

/// Rename a group
///
/// For the group's maker.
#[utoipa::path(put, path = "/v1/spaces/{space}/groups/{group}", request_body = GroupFields,
    responses((status = 200, body = Group)))]
async fn rename_group(call: Call) -> HandlerResult {
    let id = call.id("group")?;
    call.save(RecordId::Group(id.clone()), move |session, body| {
        let name = label(session.parse::<GroupFields>(body)?.name)?;
        Ok(commands::Group { id: id.clone(), action: GroupAction::Rename { name } })
    })
    .await
}

/// Change a group's name
///
/// For the group's maker.
#[utoipa::path(patch, path = "/v1/spaces/{space}/groups/{group}", request_body = MergePatch,
    responses((status = 200, body = Group)))]
async fn patch_group(call: Call) -> HandlerResult {
    rename_group(call).await
}

/// Delete a group
///
/// For the group's maker.
#[utoipa::path(delete, path = "/v1/spaces/{space}/groups/{group}", responses((status = 204)))]
async fn delete_group(call: Call) -> HandlerResult {
    let id = call.id("group")?;
    call.delete(RecordId::Group(id.clone()), commands::Group { id, action: GroupAction::Delete }).await
}

/// Create an invitation, whose code lets people join until it expires
#[utoipa::path(post, path = "/v1/spaces/{space}/groups/{group}/invitations", request_body = InvitationFields,
    responses((status = 201, body = NewInvitation)))]
async fn invite(mut call: Call) -> HandlerResult {
    let InvitationFields { expires_at } = call.body().await?;
    let command = call.session.invite(call.id("group")?, expires_at.map(|time| time.0));
    call.run(command).await
}

/// Revoke an invitation
#[utoipa::path(delete, path = "/v1/spaces/{space}/groups/{group}/invitations/{id}", responses((status = 204)))]
async fn disinvite(call: Call) -> HandlerResult {
    let id = call.id("id")?;
    change(call, GroupAction::Disinvite { id }).await
}

/// Leave a group, or as its maker, remove a member
///
/// Removing a member revokes all open invitations, because that member may know their codes.
#[utoipa::path(delete, path = "/v1/spaces/{space}/groups/{group}/members/{user}", responses((status = 204)))]
async fn remove_member(call: Call) -> HandlerResult {
    let user = call.user()?;
    change(call, GroupAction::Remove { user }).await
}
