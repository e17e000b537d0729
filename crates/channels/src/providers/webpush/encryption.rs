//! Web Push encryption (RFC 8291), so that only the browser can read a push.

use ring::{
    aead::{AES_128_GCM, Aad, LessSafeKey, Nonce, UnboundKey},
    agreement::{ECDH_P256, EphemeralPrivateKey, UnparsedPublicKey, agree_ephemeral},
    error::Unspecified,
    hkdf::{HKDF_SHA256, Salt},
    rand::SecureRandom,
};

const RECORD_BYTES: u32 = 4096;
const LAST_RECORD: u8 = 2;

/// Encrypts the body of a push as one record. Fails if `browser_key` is not a point of P-256.
pub fn encrypt(
    plaintext: &[u8],
    browser_key: &[u8],
    auth: &[u8],
    salt: &[u8; 16],
    random: &dyn SecureRandom,
) -> Result<Vec<u8>, Unspecified> {
    let private_key = EphemeralPrivateKey::generate(&ECDH_P256, random)?;
    let public_key = private_key.compute_public_key()?;
    let public_key = public_key.as_ref();
    let material = agree_ephemeral(private_key, &UnparsedPublicKey::new(&ECDH_P256, browser_key), |shared| {
        derive(auth, shared, &[b"WebPush: info\0", browser_key, public_key])
    })??;
    let key = derive(salt, &material, &[b"Content-Encoding: aes128gcm\0"])?;
    let nonce = derive(salt, &material, &[b"Content-Encoding: nonce\0"])?;

    let mut record = [plaintext, &[LAST_RECORD]].concat();
    let key = LessSafeKey::new(UnboundKey::new(&AES_128_GCM, &key[..16])?);
    key.seal_in_place_append_tag(Nonce::try_assume_unique_for_key(&nonce[..12])?, Aad::empty(), &mut record)?;
    Ok([&salt[..], &RECORD_BYTES.to_be_bytes(), &[public_key.len() as u8], public_key, &record].concat())
}

/// Derives 32 bytes with HKDF. For a shorter output, take the start of the result.
fn derive(salt: &[u8], secret: &[u8], info: &[&[u8]]) -> Result<[u8; 32], Unspecified> {
    let mut output = [0; 32];
    Salt::new(HKDF_SHA256, salt).extract(secret).expand(info, HKDF_SHA256)?.fill(&mut output)?;
    Ok(output)
}
