//! What a client saves under an id. Each file has the fields that a client sends, and the record that it gets back.

pub mod address;
pub mod app;
pub mod attachment;
pub mod batch;
pub mod channel;
pub mod comment;
pub mod device;
pub mod group;
pub mod jwt;
pub mod link;
pub mod moderation;
pub mod place;
pub mod publication;
pub mod source;
pub mod space;
pub mod standing;
pub mod subscription;
pub mod token;
pub mod tour;
pub mod user;
