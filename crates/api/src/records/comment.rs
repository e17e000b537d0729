//! Comments on publications.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::Catalog;
use waypost_model::{CommentRow, Refusal, Time};

use crate::common::values::{Name, WireTime, require_visible};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CommentFields {
    #[schema(min_length = 1)]
    text: String,
}

impl CommentFields {
    pub fn checked(self) -> Result<String, Refusal> {
        require_visible(&self.text, "text").map(|()| self.text)
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Comment {
    id: Name,
    /// The user who wrote the comment. Absent if the administrator did.
    pub user: Option<Name>,
    pub text: String,
    at: WireTime,
}

impl Comment {
    /// Returns `None` if the comment's writer was deleted. The row itself stays until the next purge.
    pub fn new(catalog: &Catalog, row: &CommentRow) -> Option<Self> {
        let user = match row.writer {
            Some(writer) => Some(Name::from(&catalog.users.get(writer)?.id)),
            None => None,
        };
        Some(Self {
            id: Name::from(&row.id),
            user,
            text: row.text.clone(),
            at: WireTime(row.at.unwrap_or(Time(row.key.0.cast_signed()))),
        })
    }
}
