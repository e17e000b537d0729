//! Making and hashing tokens.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::Path,
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};
use waypost_model::{Id, Retry, Secret, TokenHash, TokenSeed};

pub const ADMIN_TOKEN_FILE: &str = "admin-token";
const MIN_TOKEN_CHARS: usize = 16;

/// A plain hash is enough, since a token is too random to guess.
pub fn hash(token: &str) -> TokenHash {
    TokenHash(Sha256::digest(token).into())
}

pub fn random_id() -> Id {
    Id::from_random(rand::random())
}

pub fn random_id_after(prefix: impl std::fmt::Display) -> Id {
    Id::new(&format!("{prefix}{}", random_id())).expect("a prefix is short")
}

/// The `wp_` prefix lets scanners for leaked secrets recognise a token.
fn format_token(bits: [u8; 32]) -> String {
    format!("wp_{}", BASE64_URL_SAFE_NO_PAD.encode(bits))
}

pub fn derive_token(makers_token: &str, seed: TokenSeed) -> String {
    format_token(digest(&[b"token", makers_token.as_bytes(), &seed.0]))
}

pub fn new_token() -> String {
    format_token(rand::random())
}

pub fn new_key() -> Secret {
    Secret(format!("{:032x}", rand::random::<u128>()))
}

/// A code of six digits. It can be short enough to type, since only a few tries are allowed.
pub fn verification_code() -> Secret {
    Secret(format!("{:06}", rand::random_range(0..1_000_000)))
}

/// A code of 80 bits, in letters and digits that are hard to confuse.
pub fn invitation_code(makers_token: &str, seed: TokenSeed) -> String {
    const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    let bits = digest(&[b"invitation", makers_token.as_bytes(), &seed.0]);
    let letters =
        |four: &[u8]| four.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect::<String>();
    Vec::from_iter(bits[..16].chunks(4).map(letters)).join("-")
}

/// Hashes an invitation code, ignoring case, dashes and spaces.
pub fn hash_of_code(code: &str) -> TokenHash {
    hash(&code.replace(['-', ' '], "").to_ascii_uppercase())
}

/// A message's id. It is the same for every retry, and differs between channels and between notifications.
pub fn send_id(channel_key: &Secret, numbers: &[u64]) -> String {
    let numbers = Vec::from_iter(numbers.iter().map(|number| number.to_be_bytes()));
    let bits = digest(&[b"send", channel_key.0.as_bytes(), numbers.as_flattened()]);
    format!("msg_{:032x}", u128::from_be_bytes(std::array::from_fn(|index| bits[index])))
}

/// Hashes an idempotency key. `call` holds the parts of the request that must be the same when the key is used again.
pub fn retry(key: &[u8], call: &[&[u8]]) -> Retry {
    let half = |digest: [u8; 32]| std::array::from_fn(|index| digest[index]);
    Retry { key: half(digest(&[key])), call: half(digest(call)) }
}

pub(crate) fn digest(parts: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_be_bytes());
        hasher.update(part);
    }
    hasher.finalize().into()
}

/// Whether an operator's own token can be sent in a header, and is long enough not to be guessed.
pub fn is_usable(token: &str) -> bool {
    token.len() >= MIN_TOKEN_CHARS && token.bytes().all(|byte| byte.is_ascii_graphic())
}

/// Reads the token in the file, or makes one and keeps it there.
pub fn read_or_make(path: &Path) -> io::Result<String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        read => return Ok(read?.trim().to_owned()),
    }
    let (token, draft) = (new_token(), path.with_extension("new"));
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    writeln!(file, "{token}")?;
    file.sync_all()?;
    fs::rename(&draft, path)?;
    path.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())?;
    Ok(token)
}
