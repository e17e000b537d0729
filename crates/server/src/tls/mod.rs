//! HTTPS.

mod certificate;
mod handshake;

pub use certificate::{Certificate, TlsError};
pub use handshake::shake_hands;
