//! Mail addresses.

use url::Host;

const MAX_ADDRESS_BYTES: usize = 254;

/// One canonical form for the spellings of an address that usually reach the same person. Use it for rate limits, and
/// never for sending.
pub fn mailbox_of(address: &str) -> String {
    let address = address.trim().to_lowercase();
    let Some((local, domain)) = address.rsplit_once('@') else { return address };
    let untagged = local.split('+').next().unwrap_or(local);
    format!("{}@{}", untagged.replace('.', ""), domain.trim_end_matches('.'))
}

/// Validates and normalizes an address. Quotes, `%` and `!` routes and IP addresses are refused, because each gives
/// another spelling of the same address, which would evade the rate limits.
pub(crate) fn normal_address(text: &str) -> Option<String> {
    let (local, domain) = text.trim().split_once('@').filter(|_| text.len() <= MAX_ADDRESS_BYTES)?;
    let is_plain = local.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".+-_'=#$&*/^`{|}~".contains(&byte));
    let Ok(Host::Domain(domain)) = Host::parse(domain) else { return None };
    let is_name =
        domain.contains('.') && domain.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    let address = format!("{local}@{domain}");
    let is_usable = is_plain && is_name && address.len() <= MAX_ADDRESS_BYTES;
    (is_usable && address.parse::<lettre::Address>().is_ok()).then_some(address)
}
