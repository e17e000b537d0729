//! The JSON that clients send and get. It knows nothing of sockets or of a running server. Internal to Waypost.
//!
//! Each folder imports only from those above it in this list:
//! - `common` has what all types share: parsing, small values, paging, ETags, answers and errors.
//! - `records` has what a client saves under an id, such as users, places, publications and subscriptions.
//! - `locations` has reports and locations.
//! - `search` has queries, recommendations and explanations.
//! - `inbox` has notifications and delivery reports.
//! - `admin` has the audit log and the plans of imports.
//! - `frames` has the WebSocket's frames.
//!
//! A type named `XFields` is what a client sends, and its `checked` method validates it into the model's record. The
//! type `X` is what a client gets. A field that a client sends is an `Option` unless it is required, because null
//! counts as absent.
//!
//! These types are the OpenAPI document's schemas, so their names and comments also appear in the SDKs.

pub mod answer;
pub mod attachment;
pub mod audit;
pub mod batch;
pub mod channel;

pub mod comment;
pub mod edit;
pub mod explanation;
pub mod frames;
pub mod group;
pub mod import;
pub mod json;
pub mod jwt;
mod limits;
pub mod location;
pub mod names;
pub mod notification;
pub mod page;
pub mod people;
pub mod place;
pub mod problem;
pub mod publication;
pub mod query;
pub mod related;
pub mod renderings;
pub mod report;
pub mod reporting;
pub mod selection;
pub mod shape;
pub mod space;
pub mod subscription;
pub mod text;
pub mod timing;
pub mod token;
pub mod values;
pub mod watching;

pub use limits::Limits;
