// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: bans
impl Client {
    /// List the bans, by id.
    ///
    /// For staff.
    ///
    /// `GET /v1/spaces/{space}/bans`
    pub fn list_bans(&self) -> Pager<Ban> {
        self.call(Method::GET, &["bans"]).pages()
    }

    /// Ban a member.
    ///
    /// For staff. The member can still read and receive alerts, but can't publish, comment, upload, flag or join a
    /// group.
    ///
    /// `POST /v1/spaces/{space}/bans`
    pub async fn ban_user(&self, body: &BanFields) -> Result<(), Error> {
        self.call(Method::POST, &["bans"]).json(body).done().await
    }

    /// Lift a ban.
    ///
    /// For staff.
    ///
    /// `DELETE /v1/spaces/{space}/bans/{id}`
    pub async fn lift_ban(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["bans", id]).done().await
    }
}
