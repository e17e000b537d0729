// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

mod methods;
pub mod types;

/// They take an `Idempotency-Key`.
pub const KEYED_POSTS: &[&str] = &[
    "/v1/spaces/*/places",
    "/v1/spaces/*/publications",
    "/v1/spaces/*/publications/*/cancel",
    "/v1/spaces/*/publications/*/flags",
    "/v1/spaces/*/publications/*/comments",
    "/v1/spaces/*/publications/*/comments/*/flags",
    "/v1/spaces/*/publications/*/feedback",
    "/v1/spaces/*/users/*/inbox/read",
    "/v1/spaces/*/locations",
    "/v1/spaces/*/users/*/location",
    "/v1/spaces/*/users/*/links",
    "/v1/spaces/*/users/*/tokens",
    "/v1/spaces/*/users/*/channels/*/resend",
    "/v1/spaces/*/users/*/channels/*/retry",
    "/v1/spaces/*/attachments",
    "/v1/spaces/*/bans",
    "/v1/spaces/*/groups",
    "/v1/spaces/*/groups/join",
    "/v1/spaces/*/groups/*/invitations",
];
