//! Why a call is refused.

use minicbor::{Decode, Encode};

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident $tag:tt $name:literal $status:literal,)*) => {
        /// The one catalogue of error codes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
        #[cbor(index_only)]
        pub enum Code {
            $($(#[$doc])* #[n($tag)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn status(self) -> u16 {
                match self {
                    $(Self::$variant => $status,)*
                }
            }
        }
    };
}

codes! {
    /// The body is not a JSON object.
    InvalidJson 0 "invalid_json" 400,
    /// A field, id or parameter has a wrong value or is missing.
    InvalidField 1 "invalid_field" 400,
    /// A field or parameter does not exist.
    UnknownField 2 "unknown_field" 400,
    /// A filter has a syntax error or a name that it may not use.
    InvalidFilter 3 "invalid_filter" 400,
    /// A place or alias does not exist, or is unknown to the user.
    UnknownPlace 4 "unknown_place" 400,
    /// A place would be its own ancestor.
    ParentCycle 5 "parent_cycle" 400,
    /// A value is too large, too long or too deeply nested.
    OverLimit 6 "over_limit" 400,
    /// The token is missing, revoked, or of another space.
    Unauthorized 7 "unauthorized" 401,
    /// The caller's role does not allow the call.
    Forbidden 8 "forbidden" 403,
    /// The record or route does not exist, or is hidden from the caller.
    NotFound 9 "not_found" 404,
    /// The route has no such method.
    MethodNotAllowed 10 "method_not_allowed" 405,
    /// Another place has the alias, or another device the external id.
    AliasTaken 11 "alias_taken" 409,
    /// The `Idempotency-Key` came with another call before.
    IdempotencyKeyReused 12 "idempotency_key_reused" 409,
    /// The publication has `track` off.
    NotTracked 13 "not_tracked" 409,
    /// A body or a batch is over its limit.
    TooLarge 14 "too_large" 413,
    /// The member has as many records or streams as they may.
    QuotaExceeded 15 "quota_exceeded" 429,
    /// The member is over `member_rate_per_s`.
    RateLimited 16 "rate_limited" 429,
    /// The server has a fault. The call changed nothing.
    Internal 17 "internal" 500,
    /// The server is busy, stopping, or unable to write.
    Unavailable 18 "unavailable" 503,
    /// A geometry is not a shape.
    InvalidShape 19 "invalid_shape" 400,
    /// The server has no provider for this type of channel, or no key file. Or no history is kept.
    NotConfigured 20 "not_configured" 400,
    /// A code is wrong or has expired.
    WrongCode 21 "wrong_code" 400,
    /// An image is damaged, or of a kind that can't be cleaned.
    UnusableImage 22 "unusable_image" 400,
    /// A channel is not verified, or has ended.
    ChannelInactive 23 "channel_inactive" 409,
    /// A range lies past the end of the file.
    RangeNotSatisfiable 24 "range_not_satisfiable" 416,
    /// A file can't be read as a collection or as places.
    UnusableFile 25 "unusable_file" 400,
    /// The body came too slowly.
    TimedOut 26 "timed_out" 408,
    /// The record is not as `If-Match` or `If-None-Match` requires.
    PreconditionFailed 27 "precondition_failed" 412,
    /// Staff have banned the member from posting.
    Banned 28 "banned" 403,
    /// The publication was cancelled, and can't be changed.
    Cancelled 29 "cancelled" 409,
    /// A CAP message can't be read, or its area can't be found.
    InvalidCap 30 "invalid_cap" 400,
}

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    #[n(0)]
    pub code: Code,
    #[n(1)]
    pub detail: String,
    /// A JSON pointer to the field at fault.
    #[n(2)]
    pub pointer: Option<String>,
    /// When to try again, for a refusal that passes with time.
    #[n(3)]
    pub retry_after_s: Option<u16>,
    /// Set where a caller must tell apart refusals that share a `code`. Match on this, never on `pointer` or `detail`.
    #[n(4)]
    pub cause: Option<RefusalCause>,
}

/// The exact cause of a [`Refusal`], for code that reacts to it. The API does not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum RefusalCause {
    /// A report's time is too far ahead of the server's clock.
    #[n(0)]
    FutureTime,
    /// A report's fix is (0, 0).
    #[n(1)]
    ZeroFix,
}

impl Refusal {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: None, retry_after_s: None, cause: None }
    }

    pub fn rate_limited(limit: impl std::fmt::Display, wait: std::time::Duration) -> Self {
        let wait_s = u16::try_from(wait.as_secs() + 1).unwrap_or(u16::MAX);
        let detail = format!("over the limit of {limit}; try again in {wait_s} s");
        Self { retry_after_s: Some(wait_s), ..Self::new(Code::RateLimited, detail) }
    }

    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    pub fn caused_by(self, cause: RefusalCause) -> Self {
        Self { cause: Some(cause), ..self }
    }

    pub fn invalid(pointer: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidField, detail).at(pointer)
    }

    pub fn forbidden(detail: impl Into<String>) -> Self {
        Self::new(Code::Forbidden, detail)
    }

    pub fn not_found(what: &str, id: &str) -> Self {
        Self::new(Code::NotFound, format!("there is no {what} `{id}`"))
    }

    /// The same for a user who is hidden, is nowhere or does not exist.
    pub fn no_location() -> Self {
        Self::new(Code::NotFound, "no location is known for that user")
    }

    pub fn unauthorized() -> Self {
        Self::new(Code::Unauthorized, "the token is missing, revoked, or not of this space")
    }

    /// Refuses a guest. A space that does not exist gives the same refusal, so that it reveals nothing.
    pub fn no_guests() -> Self {
        Self::forbidden("this space takes no guests")
    }

    pub fn over_quota(what: &str, limit: usize) -> Self {
        Self::new(Code::QuotaExceeded, format!("over the limit of {limit} {what} per member"))
    }
}
