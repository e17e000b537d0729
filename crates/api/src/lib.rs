//! The JSON that clients send and get. It knows nothing of sockets or of a running server. Internal to Waypost.
//!
//! These types are the OpenAPI document's schemas, so their comments are its text.
//!
//! A field that is sent is an `Option` unless it is required, since null counts as absent.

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
