//! Keywords, profiles and recommendations. Internal to Waypost.
//!
//! An [`Index`] holds a [`Document`] for each publication of a space, and a [`Backlog`] says which have changed. A
//! [`Profile`] is made from what a reader rated and was sent. [`Index::search`] ranks documents for a profile, and the
//! [`Analyser`] ranks profiles for a new document. It all reads catalogs, and so holds up no engine.
//! `docs/internals/recommendation-method.md` has the method.

mod analyser;
mod backlog;
mod bag;
mod document;
mod index;
mod inverted_index;
mod meaning;
mod profile;
mod reasons;
mod search;
mod sent;
mod text;
mod vector;

pub use analyser::Analyser;
pub use backlog::Backlog;
pub use document::Document;
pub use index::Index;
pub use meaning::{Hub, Model, ModelError, Passage};
pub use profile::Profile;
pub use search::ListOptions;
pub use sent::{Inboxes, Sent};
pub use text::{AttributeRoles, keep_written, keywords};
pub use vector::Vector;
