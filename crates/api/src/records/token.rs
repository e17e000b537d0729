//! A user's tokens.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, Refusal, TokenRecord, TokenRow};

use crate::common::values::{Name, WireTime, label};

/// What a token may do. `full`: everything that its user may do. `report`: only report its user's location.
/// `report_and_friends`: report, and also get the friends' locations in the answer to OwnTracks.
#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TokenScope {
    Full,
    Report,
    ReportAndFriends,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenFields {
    /// A name that says what the token is for, such as the device that holds it.
    #[schema(max_length = 256)]
    name: Option<String>,
    #[schema(default = "full")]
    scope: Option<TokenScope>,
    /// When the token expires. By default, it lasts until it is revoked.
    expires_at: Option<WireTime>,
    /// The user's device that every report with this token comes from.
    device: Option<Name>,
}

impl TokenFields {
    pub fn checked(self) -> Result<TokenRecord, Refusal> {
        let scope = match self.scope {
            None | Some(TokenScope::Full) => model::TokenScope::Full,
            Some(TokenScope::Report) => model::TokenScope::Report,
            Some(TokenScope::ReportAndFriends) => model::TokenScope::ReportAndFriends,
        };
        Ok(TokenRecord {
            name: label(self.name)?,
            scope,
            expires_at: self.expires_at.map(|time| time.0),
            device: self.device.map(|device| device.0),
        })
    }
}

#[derive(Serialize, ToSchema)]
pub struct NewToken {
    pub id: Name,
    /// The token. It is shown only this once, because the server stores only its hash.
    pub token: String,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Token {
    id: Name,
    name: Option<String>,
    scope: TokenScope,
    created_at: WireTime,
    expires_at: Option<WireTime>,
    device: Option<Name>,
}

impl From<&TokenRow> for Token {
    fn from(row: &TokenRow) -> Self {
        let TokenRecord { name, scope, expires_at, device } = row.record.as_deref().cloned().unwrap_or_default();
        let scope = match scope {
            model::TokenScope::Full => TokenScope::Full,
            model::TokenScope::Report => TokenScope::Report,
            model::TokenScope::ReportAndFriends => TokenScope::ReportAndFriends,
        };
        Self {
            id: Name::from(&row.id),
            name,
            scope,
            created_at: WireTime(row.created_at),
            expires_at: expires_at.map(WireTime),
            device: device.map(Name),
        }
    }
}
