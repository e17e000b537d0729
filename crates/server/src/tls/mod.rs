//! HTTPS.

mod certificate;
mod listener;

pub use certificate::{Certificate, TlsError, read_certificates, read_pair};
pub use listener::TlsListener;
