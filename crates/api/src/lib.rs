//! The JSON that clients send and get. It knows nothing of sockets or of a running server. Internal to Waypost.
//!
//! Each folder imports only from those above it in this list:
//! - `common` has what all types share: parsing, small values, paging, ETags, answers and errors.
//! - `fields` has the structured fields that several records share.
//! - `locations` has reports, locations and their history.
//! - `records` has what a client saves under an id, such as users, places, publications and subscriptions.
//! - `search` has queries and recommendations.
//! - `inbox` has notifications.
//! - `diagnostics` has explanations, delivery reports, problems with reports, and the audit log.
//! - `frames` has the WebSocket's frames, and `import` the plans of imports.
//!
//! A type named `XFields` is what a client sends, and its `checked` method validates it into the model's record. The
//! type `X` is what a client gets. A field that a client sends is an `Option` unless it is required, because null
//! counts as absent.
//!
//! These types are the OpenAPI document's schemas, so their names and comments also appear in the SDKs.

pub mod common;
pub mod diagnostics;
pub mod fields;
pub mod frames;
pub mod import;
pub mod inbox;
pub mod locations;
pub mod records;
pub mod search;

pub use common::limits::Limits;
