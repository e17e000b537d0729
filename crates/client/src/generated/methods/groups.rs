// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: groups
impl Client {
    /// List the groups that the caller has created or joined, by id.
    ///
    /// A service gets all groups.
    ///
    /// `GET /v1/spaces/{space}/groups`
    pub fn list_groups(&self) -> Pager<Group> {
        self.call(Method::GET, &["groups"]).pages()
    }

    /// Create a group, with the caller as its first member.
    ///
    /// `POST /v1/spaces/{space}/groups`
    pub async fn make_group(&self, body: &GroupFields) -> Result<Group, Error> {
        self.call(Method::POST, &["groups"]).json(body).answer().await
    }

    /// Join a group by an invitation's code.
    ///
    /// `POST /v1/spaces/{space}/groups/join`
    pub async fn join_group(&self, body: &Joining) -> Result<Group, Error> {
        self.call(Method::POST, &["groups", "join"]).json(body).answer().await
    }

    /// Delete a group.
    ///
    /// For the group's maker.
    ///
    /// `DELETE /v1/spaces/{space}/groups/{group}`
    pub async fn delete_group(&self, group: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["groups", group]).done().await
    }

    /// Read a group that the caller is in.
    ///
    /// `GET /v1/spaces/{space}/groups/{group}`
    pub async fn get_group(&self, group: &str) -> Result<Group, Error> {
        self.call(Method::GET, &["groups", group]).answer().await
    }

    /// Change a group's name.
    ///
    /// For the group's maker.
    ///
    /// `PATCH /v1/spaces/{space}/groups/{group}`
    pub async fn patch_group(&self, group: &str, body: &Map<String, Value>) -> Result<Group, Error> {
        self.call(Method::PATCH, &["groups", group]).json(body).answer().await
    }

    /// Rename a group.
    ///
    /// For the group's maker.
    ///
    /// `PUT /v1/spaces/{space}/groups/{group}`
    pub async fn rename_group(&self, group: &str, body: &GroupFields) -> Result<Group, Error> {
        self.call(Method::PUT, &["groups", group]).json(body).answer().await
    }

    /// Create an invitation, whose code lets people join until it expires.
    ///
    /// `POST /v1/spaces/{space}/groups/{group}/invitations`
    pub async fn invite(&self, group: &str, body: &InvitationFields) -> Result<NewInvitation, Error> {
        self.call(Method::POST, &["groups", group, "invitations"]).json(body).answer().await
    }

    /// Revoke an invitation.
    ///
    /// `DELETE /v1/spaces/{space}/groups/{group}/invitations/{id}`
    pub async fn disinvite(&self, group: &str, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["groups", group, "invitations", id]).done().await
    }

    /// Leave a group, or as its maker, remove a member.
    ///
    /// Removing a member revokes all open invitations, because that member may know their codes.
    ///
    /// `DELETE /v1/spaces/{space}/groups/{group}/members/{user}`
    pub async fn remove_member(&self, group: &str, user: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["groups", group, "members", user]).done().await
    }
}
