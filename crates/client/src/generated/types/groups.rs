// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// It starts with `~`. Audiences, shares and `who` name the group by it.
    pub id: String,
    /// In the order in which they joined.
    pub members: Vec<GroupMember>,
    /// Those that are open.
    pub invitations: Vec<Invitation>,
    /// Whoever has been in it longest.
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
    /// Only a label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl GroupFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only a label.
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
    /// Within 30 days. By default, in a day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
}

impl InvitationFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Within 30 days. By default, in a day.
    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joining {
    /// Its case, dashes and spaces do not matter.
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
    /// Shown this once. Any number of people may use it.
    pub code: String,
    pub expires_at: Moment,
}
