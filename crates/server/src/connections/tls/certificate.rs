//! The certificate and its key, which are read again when their files change.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use parking_lot::RwLock;
use rustls::{
    ServerConfig,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};

use crate::settings::WebSettings;

/// How often the files are read again. Comparing contents also detects a swapped symlink, as certbot and Kubernetes
/// use.
const RELOAD_INTERVAL: Duration = Duration::from_secs(1);
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error("--tls-cert and --tls-key go together")]
    HalfSet,
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} holds no certificate in PEM form", .0.display())]
    NoCertificate(PathBuf),
    #[error("{} holds no private key in PEM form, or it has a passphrase", .0.display())]
    NoKey(PathBuf),
    #[error("the key in {} is not the first certificate's", .0.display())]
    OtherKey(PathBuf),
    #[error("the certificate or its key can't be used: {0}")]
    Unusable(#[from] rustls::Error),
}

#[derive(Debug)]
pub struct Certificate {
    chain_file: PathBuf,
    key_file: PathBuf,
    current: RwLock<Arc<CertifiedKey>>,
}

impl Certificate {
    pub fn open(settings: &WebSettings) -> Result<Option<Arc<Self>>, TlsError> {
        match (settings.tls_cert.clone(), settings.tls_key.clone()) {
            (None, None) => Ok(None),
            (Some(chain_file), Some(key_file)) => {
                let current = RwLock::new(Arc::new(read_pair(&chain_file, &key_file)?));
                Ok(Some(Arc::new(Self { chain_file, key_file, current })))
            }
            _ => Err(TlsError::HalfSet),
        }
    }

    pub fn server_config(self: Arc<Self>) -> Result<ServerConfig, TlsError> {
        let builder = ServerConfig::builder_with_provider(provider().into());
        let mut config = builder.with_safe_default_protocol_versions()?.with_no_client_auth().with_cert_resolver(self);
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Ok(config)
    }

    /// Reloads the certificate when it changes. A renewal writes two files, which may briefly not match. The old pair
    /// stays in use until they do.
    pub async fn follow_files(self: Arc<Self>) {
        let mut last_fault = None;
        loop {
            tokio::time::sleep(RELOAD_INTERVAL).await;
            let own = self.clone();
            let Ok(reloaded) = tokio::task::spawn_blocking(move || own.reload()).await else { continue };
            let fault = reloaded.err().map(|error| error.to_string());
            if let Some(error) = fault.as_ref().filter(|_| fault != last_fault) {
                tracing::warn!(error, "the old certificate stays in use");
            }
            last_fault = fault;
        }
    }

    fn reload(&self) -> Result<(), TlsError> {
        let new = read_pair(&self.chain_file, &self.key_file)?;
        if new.cert != self.current.read().cert {
            *self.current.write() = Arc::new(new);
            tracing::info!("a new certificate is in use");
        }
        Ok(())
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.current.read().clone())
    }
}

pub fn read_certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, TlsError> {
    let chain = CertificateDer::pem_slice_iter(&read(path)?).collect::<Result<Vec<_>, _>>();
    chain.ok().filter(|chain| !chain.is_empty()).ok_or_else(|| TlsError::NoCertificate(path.into()))
}

pub fn read_pair(chain_file: &Path, key_file: &Path) -> Result<CertifiedKey, TlsError> {
    let chain = read_certificates(chain_file)?;
    let key = PrivateKeyDer::from_pem_slice(&read(key_file)?).map_err(|_| TlsError::NoKey(key_file.into()))?;
    CertifiedKey::from_der(chain, key, &provider()).map_err(|error| match error {
        rustls::Error::InconsistentKeys(_) => TlsError::OtherKey(key_file.into()),
        error => error.into(),
    })
}

fn read(path: &Path) -> Result<Vec<u8>, TlsError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| TlsError::Unreadable(path.into(), error))?;
    // A file that is not text becomes empty, and the PEM parser refuses it.
    Ok(waypost_import::files::decode(&bytes, None).map(|decoded| decoded.text.as_bytes().to_vec()).unwrap_or_default())
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}
