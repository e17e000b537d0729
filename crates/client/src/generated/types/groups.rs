// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// The group's id, which starts with `~`. Use it in audiences, shares and `who`.
    pub id: String,
    /// The members, in the order in which they joined.
    pub members: Vec<GroupMember>,
    /// The invitations that can still be used.
    pub invitations: Vec<Invitation>,
    /// The member who has been in the group longest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maker: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl From<Group> for GroupFields {
    fn from(whole: Group) -> Self {
        Self { name: whole.name }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupFields {
    /// A name for people to read. It does not identify the group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl GroupFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// A name for people to read. It does not identify the group.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupMember {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Invitation {
    pub id: String,
    pub from: String,
    pub expires_at: Moment,
}

impl From<Invitation> for InvitationFields {
    fn from(whole: Invitation) -> Self {
        Self { expires_at: Some(whole.expires_at) }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InvitationFields {
    /// When the invitation expires: at most 30 days from now. By default, one day from now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
}

impl InvitationFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// When the invitation expires: at most 30 days from now. By default, one day from now.
    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joining {
    /// The invitation's code. Case, dashes and spaces are ignored.
    pub code: String,
}

impl Joining {
    pub fn new(code: impl Into<String>) -> Self {
        Self { code: code.into() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewInvitation {
    pub id: String,
    /// The code to join with. It is shown only this once. Any number of people may use it.
    pub code: String,
    pub expires_at: Moment,
}
