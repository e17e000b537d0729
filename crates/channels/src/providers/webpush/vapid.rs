//! VAPID (RFC 8292): how the server identifies itself to a push service.

use std::{
    collections::HashMap,
    fs::{self, File, OpenOptions},
    io::{self, Write},
    os::unix::fs::OpenOptionsExt,
    path::Path,
};

use base64::{
    Engine,
    prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD},
};
use parking_lot::Mutex;
use ring::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair},
};
use serde_json::json;

use crate::{
    error::{SendError, SetupError},
    providers::keys,
    settings::ChannelSettings,
};

/// The name of the key's file in the data folder.
pub const VAPID_KEY_FILE: &str = "vapid-key";
const FLAG: &str = "--vapid-key-file";
/// Half of the RFC's maximum, which leaves room for a wrong clock.
const TOKEN_LIFE_S: u64 = 12 * 3600;
const TOKEN_REUSE_S: u64 = 6 * 3600;
const MAX_CACHED_TOKENS: usize = 1024;
const PEM_LINE_BYTES: usize = 48;

pub(crate) struct Vapid {
    pub public_key: String,
    key: EcdsaKeyPair,
    subject: Option<String>,
    /// The cached `Authorization` header for each origin, with the time when it was signed.
    headers: Mutex<HashMap<String, (String, u64)>>,
}

impl Vapid {
    pub fn new(settings: &ChannelSettings, data_folder: &Path, public_url: Option<&str>) -> Result<Self, SetupError> {
        let path = settings.vapid_key_file.clone().unwrap_or_else(|| data_folder.join(VAPID_KEY_FILE));
        if settings.vapid_key_file.is_none() {
            let failed = |error| SetupError::new(FLAG, format_args!("{} could not be made: {error}", path.display()));
            make_if_missing(&path, data_folder).map_err(failed)?;
        }
        Ok(Self::with_key(keys::read_p256(FLAG, &path)?, settings, public_url))
    }

    /// Like `new`, but if a key has to be generated, it is not written to disk.
    pub fn without_saving(
        settings: &ChannelSettings,
        data_folder: &Path,
        public_url: Option<&str>,
    ) -> Result<Self, SetupError> {
        if settings.vapid_key_file.is_some() || data_folder.join(VAPID_KEY_FILE).exists() {
            return Self::new(settings, data_folder, public_url);
        }
        let key = new_vapid_key().ok().and_then(|pem| keys::parse_p256(pem.as_bytes()));
        Ok(Self::with_key(key.ok_or_else(|| SetupError::new(FLAG, "no key could be made"))?, settings, public_url))
    }

    fn with_key(key: EcdsaKeyPair, settings: &ChannelSettings, public_url: Option<&str>) -> Self {
        let subject = settings.vapid_subject.as_deref().or(public_url.filter(|url| url.starts_with("https://")));
        let public_key = BASE64_URL_SAFE_NO_PAD.encode(key.public_key());
        Self { public_key, key, subject: subject.map(str::to_owned), headers: Mutex::default() }
    }

    pub fn authorization(&self, origin: String) -> Result<String, SendError> {
        let now = keys::unix_time_s();
        if let Some((header, _)) = self.headers.lock().get(&origin).filter(|(_, at)| now.abs_diff(*at) < TOKEN_REUSE_S)
        {
            return Ok(header.clone());
        }
        let mut claims = json!({"aud": origin, "exp": now + TOKEN_LIFE_S});
        if let Some(subject) = &self.subject {
            claims["sub"] = subject.as_str().into();
        }
        let token = keys::es256_jwt(&self.key, &json!({"typ": "JWT", "alg": "ES256"}), &claims)?;
        let header = format!("vapid t={token}, k={}", self.public_key);
        let mut headers = self.headers.lock();
        if headers.len() >= MAX_CACHED_TOKENS {
            headers.clear();
        }
        headers.insert(origin, (header.clone(), now));
        Ok(header)
    }
}

/// Generates a key, in PEM.
pub fn new_vapid_key() -> io::Result<String> {
    let der = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
    let der = der.map_err(|_| io::Error::other("the system gave no random bytes"))?;
    let lines: Vec<_> = der.as_ref().chunks(PEM_LINE_BYTES).map(|line| BASE64_STANDARD.encode(line)).collect();
    Ok(format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n", lines.join("\n")))
}

/// Browsers bind their subscriptions to the key, so it must be on disk before any client sees it.
fn make_if_missing(path: &Path, folder: &Path) -> io::Result<()> {
    if path.try_exists()? {
        return Ok(());
    }
    let draft = path.with_extension("new");
    _ = fs::remove_file(&draft);
    let mut file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(&draft)?;
    file.write_all(new_vapid_key()?.as_bytes())?;
    file.sync_all()?;
    fs::rename(&draft, path)?;
    File::open(folder)?.sync_all()
}
