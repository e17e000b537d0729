//! Keys and certificates in PEM, and the JWTs that the keys sign.

use std::{
    fs,
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ring::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, RSA_PKCS1_SHA256, RsaKeyPair},
};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, pem::PemObject};
use serde_json::{Value, json};

use crate::error::{SendError, SetupError};

pub(crate) fn unix_time_s() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

pub(crate) fn read_file(flag: &'static str, path: &Path) -> Result<Vec<u8>, SetupError> {
    fs::read(path).map_err(|error| SetupError::new(flag, format_args!("{}: {error}", path.display())))
}

pub(crate) fn read_roots(flag: &'static str, path: &Path) -> Result<Vec<CertificateDer<'static>>, SetupError> {
    let pem = read_file(flag, path)?;
    let roots: Vec<_> = CertificateDer::pem_slice_iter(&pem).collect::<Result<_, _>>().unwrap_or_default();
    let (_, unusable) = rustls::RootCertStore::empty().add_parsable_certificates(roots.clone());
    if roots.is_empty() || unusable > 0 {
        return Err(SetupError::new(flag, format_args!("{} must hold certificates in PEM", path.display())));
    }
    Ok(roots)
}

pub(crate) fn read_p256(flag: &'static str, path: &Path) -> Result<EcdsaKeyPair, SetupError> {
    let key = parse_p256(&read_file(flag, path)?);
    key.ok_or_else(|| SetupError::new(flag, format_args!("{} must hold a P-256 key in PKCS #8 PEM", path.display())))
}

pub(crate) fn parse_p256(pem: &[u8]) -> Option<EcdsaKeyPair> {
    let der = PrivatePkcs8KeyDer::from_pem_slice(pem).ok()?;
    EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, der.secret_pkcs8_der(), &SystemRandom::new()).ok()
}

pub(crate) fn parse_rsa(pem: &str) -> Option<RsaKeyPair> {
    RsaKeyPair::from_pkcs8(PrivatePkcs8KeyDer::from_pem_slice(pem.as_bytes()).ok()?.secret_pkcs8_der()).ok()
}

pub(crate) fn es256_jwt(key: &EcdsaKeyPair, header: &Value, claims: &Value) -> Result<String, SendError> {
    jwt(header, claims, |input| Some(key.sign(&SystemRandom::new(), input).ok()?.as_ref().to_vec()))
}

pub(crate) fn rs256_jwt(key: &RsaKeyPair, claims: &Value) -> Result<String, SendError> {
    jwt(&json!({"alg": "RS256", "typ": "JWT"}), claims, |input| {
        let mut signature = vec![0; key.public().modulus_len()];
        key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), input, &mut signature).ok()?;
        Some(signature)
    })
}

fn jwt(header: &Value, claims: &Value, sign: impl FnOnce(&[u8]) -> Option<Vec<u8>>) -> Result<String, SendError> {
    let input = [header, claims].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    let signature = sign(input.as_bytes()).ok_or_else(|| SendError::retry("the server could not sign a token"))?;
    Ok(format!("{input}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature)))
}
