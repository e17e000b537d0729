//! Flags, blocks and bans.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{BanTarget, Catalog, Viewer};
use waypost_model::{self as model, Code, CommentRow, FlagRow, Id, Refusal};

use super::{comment::Comment, publication::Item};
use crate::common::values::{Name, WireTime};

const MAX_REASON_CHARS: usize = 500;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FlagFields {
    /// What is wrong. Only staff read it.
    #[schema(max_length = 500)]
    reason: Option<String>,
}

impl FlagFields {
    pub fn checked(self) -> Result<Option<String>, Refusal> {
        if self.reason.as_ref().is_some_and(|reason| reason.chars().count() > MAX_REASON_CHARS) {
            let detail = format!("over the limit of {MAX_REASON_CHARS} characters in a reason");
            return Err(Refusal::new(Code::OverLimit, detail).at("/reason"));
        }
        Ok(self.reason.filter(|reason| !reason.trim().is_empty()))
    }
}

/// A reader's report of a publication or a comment.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Flag {
    id: Name,
    /// The id of the publication that was flagged, or whose comment was.
    publication: Name,
    /// That publication.
    item: Item,
    /// The comment, if one was flagged.
    comment: Option<Comment>,
    reason: Option<String>,
    /// The user who flagged it.
    by: Name,
    at: WireTime,
}

impl Flag {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, row: &FlagRow, comment: Option<&CommentRow>) -> Self {
        let publication = &catalog.publications[row.publication];
        Self {
            id: Name::from(&row.id),
            publication: Name::from(&publication.id),
            item: Item::new(catalog, viewer, publication),
            comment: comment.and_then(|comment| Comment::new(catalog, comment)),
            reason: row.reason.clone(),
            by: Name::from(&catalog.users[row.by].id),
            at: WireTime(row.at),
        }
    }
}

/// Whom to ban. Give one of the two fields.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BanFields {
    user: Option<Name>,
    /// Ban the author of this publication. An anonymous author stays unnamed.
    author_of: Option<Name>,
}

impl BanFields {
    pub fn checked(self) -> Result<BanTarget, Refusal> {
        match (self.user, self.author_of) {
            (Some(user), None) => Ok(BanTarget::User(user.0)),
            (None, Some(publication)) => Ok(BanTarget::AuthorOf(publication.0)),
            _ => Err(Refusal::invalid("/user", "a ban takes either `user` or `author_of`")),
        }
    }
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Ban {
    id: Name,
    /// Absent for the author of an anonymous publication.
    user: Option<Name>,
    at: WireTime,
}

impl Ban {
    pub fn new(ban: &model::Ban, user: Option<&Id>) -> Self {
        Self { id: Name::from(&ban.id), user: user.map(Name::from), at: WireTime(ban.at) }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Blocks {
    /// The ids of the blocked users, sorted.
    pub items: Vec<Name>,
}
