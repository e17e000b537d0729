//! The frames that a client and the server send on a WebSocket.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::Refusal;

use crate::{
    common::{
        answer::Answer,
        edit::Etag,
        json,
        problem::Problem,
        text::{JsonText, Placeholder},
        values::Name,
    },
    inbox::notification::InboxPage,
};

/// The limit on a call's id. The id is held in memory until its reply is sent.
const MAX_ID_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    Auth,
    Listen,
    Report,
    ReportAll,
    Publish,
    Unpublish,
    Comment,
    Subscribe,
    Unsubscribe,
    Read,
    Query,
}

/// A call on a socket.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClientFrame<'a> {
    pub op: Op,
    /// A number or a string that the client chooses. The reply has the same id.
    #[serde(borrow)]
    #[schema(value_type = Option<Value>)]
    id: Option<&'a RawValue>,
    /// For `auth`: the caller's token.
    pub token: Option<String>,
    /// For `listen`, `report`, `subscribe`, `unsubscribe` and `read`: the user to act for. By default, the caller.
    pub user: Option<Name>,
    /// For `listen`: the last `seq` that the client has.
    pub after: Option<u64>,
    /// For `listen`: the `order` of the notification that `after` names.
    pub order: Option<i64>,
    /// For `listen`: send a frame at once, and whenever `read_seq` moves, even with no notification.
    pub marks: Option<bool>,
    /// The publication's id: for `unpublish` and `comment`, and for a `publish` that chooses its own id.
    pub publication: Option<Name>,
    /// For `publish` and `unpublish`: notify the users who already received the publication.
    pub notify: Option<bool>,
    /// For `subscribe` and `unsubscribe`: the subscription's id.
    pub subscription: Option<Name>,
    /// An idempotency key: for `report`, `report_all`, `comment`, and a `publish` without `publication`.
    pub key: Option<Name>,
    /// For `subscribe`, and a `publish` with `publication`: treat the body as a merge patch of the record.
    pub patch: Option<bool>,
    /// For `subscribe`, `unsubscribe`, `unpublish`, and a `publish` with `publication`: works like the `If-Match`
    /// header.
    pub if_match: Option<String>,
    /// The body that the same call takes over HTTP.
    #[serde(borrow)]
    #[schema(value_type = Option<Object>)]
    pub body: Option<&'a RawValue>,
}

impl<'a> ClientFrame<'a> {
    /// Parses a frame. The id is returned even for a bad frame, if it can be read, so that the client can match the
    /// refusal to its call.
    pub fn read(message: &'a [u8], max_nesting: usize) -> (Option<Value>, Result<Self, Refusal>) {
        #[derive(Deserialize)]
        struct JustId<'a> {
            #[serde(borrow)]
            id: Option<&'a RawValue>,
        }

        // The frame adds one level of nesting around its body.
        let frame = json::parse::<Self>(message, max_nesting + 1);
        let id = match &frame {
            Ok(frame) => frame.id,
            Err(_) => serde_json::from_slice(message).ok().and_then(|JustId { id }| id),
        };
        match id.map(read_id).transpose() {
            Ok(id) => (id, frame.and_then(Self::with_suitable_fields)),
            Err(refusal) => (None, Err(refusal)),
        }
    }

    /// Whether the call depends on the record's current state: it is a patch, or has `if_match`.
    pub fn is_conditional(&self) -> bool {
        self.patch == Some(true) || self.if_match.is_some()
    }

    fn with_suitable_fields(self) -> Result<Self, Refusal> {
        use Op::{Auth, Comment, Listen, Publish, Query, Read, Report, ReportAll, Subscribe, Unpublish, Unsubscribe};
        let keyed: &[Op] = if self.publication.is_some() { &[Comment] } else { &[Report, ReportAll, Publish, Comment] };
        let saves: &[Op] = if self.publication.is_some() { &[Publish, Subscribe] } else { &[Subscribe] };
        let edits = [saves, &[Unpublish, Unsubscribe]].concat();
        let fields: [(&str, bool, &[Op]); _] = [
            ("token", self.token.is_some(), &[Auth]),
            ("user", self.user.is_some(), &[Listen, Report, Subscribe, Unsubscribe, Read]),
            ("after", self.after.is_some(), &[Listen]),
            ("order", self.order.is_some(), &[Listen]),
            ("marks", self.marks.is_some(), &[Listen]),
            ("publication", self.publication.is_some(), &[Publish, Unpublish, Comment]),
            ("notify", self.notify.is_some(), &[Publish, Unpublish]),
            ("subscription", self.subscription.is_some(), &[Subscribe, Unsubscribe]),
            ("key", self.key.is_some(), keyed),
            ("patch", self.patch.is_some(), saves),
            ("if_match", self.if_match.is_some(), &edits),
            ("body", self.body.is_some(), &[Report, ReportAll, Publish, Comment, Subscribe, Read, Query]),
        ];
        json::check_fields_suit(&self.op, &fields, "this call")?;
        Ok(self)
    }
}

/// An array or an object is refused without being parsed. Parsing could take a hundred times its size in memory, before
/// the client has sent a token.
fn read_id(id: &RawValue) -> Result<Value, Refusal> {
    let is_nested = id.get().starts_with(['[', '{']);
    let id = if is_nested { None } else { serde_json::from_str::<Value>(id.get()).ok() };
    id.filter(|id| id.is_number() || id.as_str().is_some_and(|id| id.len() <= MAX_ID_BYTES)).ok_or_else(|| {
        Refusal::invalid("/id", format!("`id` must be a number, or a string of up to {MAX_ID_BYTES} bytes"))
    })
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerFrame {
    /// The reply to a call. Replies come in the order of the calls.
    Reply {
        id: Option<Value>,
        /// The status that the same call has over HTTP.
        status: u16,
        #[schema(value_type = Option<Object>)]
        body: Option<Placeholder>,
        /// The ETag of the record that the call saved.
        #[schema(value_type = Option<String>)]
        etag: Option<Etag>,
        error: Option<Problem>,
    },
    /// The next page of the inbox that the socket listens to.
    Notifications(InboxPage),
}

impl ServerFrame {
    pub fn reply(id: Option<Value>, answer: Result<Answer, Refusal>) -> JsonText {
        match answer {
            Ok(Answer { status, body: Some(body), etag }) => {
                JsonText::around(&Self::Reply { id, status, body: Some(Placeholder), etag, error: None }, body)
            }
            Ok(Answer { status, body: None, etag }) => {
                JsonText::of(&Self::Reply { id, status, body: None, etag, error: None })
            }
            Err(refusal) => JsonText::of(&Self::Reply {
                id,
                status: refusal.code.status(),
                body: None,
                etag: None,
                error: Some(refusal.into()),
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_key_is_never_unfolded_and_its_refusal_finds_its_call() {
        let reserved = r#"{"$serde_json::private::RawValue": "7"}"#;
        for (id, body, expected) in [("7", reserved, Some(7.into())), (reserved, "{}", None), ("null", reserved, None)]
        {
            let message = format!(r#"{{"op": "report", "id": {id}, "body": {body}}}"#);
            let (id, frame) = ClientFrame::read(message.as_bytes(), 64);
            assert_eq!((id, frame.is_err()), (expected, true), "{message}");
        }
    }
}
