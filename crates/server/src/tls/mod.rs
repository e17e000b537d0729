//! HTTPS.

mod certificate;
mod listener;

pub use certificate::{Certificate, TlsError};
pub use listener::TlsListener;
