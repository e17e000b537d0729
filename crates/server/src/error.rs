//! Why the server could not start.

use std::{io, net::SocketAddr, path::PathBuf};

use waypost_related::ModelError;
use waypost_runtime::{OpenError, secrets};

use crate::connections::tls::TlsError;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot keep the administrator's token in {}: {}", .0.display(), .1)]
    TokenFile(PathBuf, io::Error),
    #[error("{0} must be 16 or more characters of printable ASCII, with no spaces")]
    WeakToken(String),
    #[error(transparent)]
    Channels(#[from] waypost_channels::SetupError),
    #[error("cannot speak HTTPS: {0}")]
    Tls(#[from] TlsError),
    #[error("cannot use {} as the map: {}", .0.display(), .1)]
    MapFile(PathBuf, io::Error),
    #[error("cannot use the model `{0}` for embeddings: {1}")]
    Model(String, ModelError),
    #[error(transparent)]
    Open(#[from] OpenError),
}

pub fn check_token(what: &str, token: Option<&str>) -> Result<(), StartError> {
    if token.is_none_or(secrets::is_usable) { Ok(()) } else { Err(StartError::WeakToken(what.to_owned())) }
}
