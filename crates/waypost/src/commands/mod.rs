//! The small commands: each is one or two calls to a server.

pub mod query;
