//! HTTPS.

mod certificate;
mod handshake;

pub use certificate::{Certificate, TlsError, read_certificates, read_pair};
pub use handshake::accept;
