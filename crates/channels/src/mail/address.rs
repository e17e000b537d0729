//! Mail addresses.

use url::Host;

const MAX_ADDRESS_BYTES: usize = 254;

/// One form for the spellings that commonly reach one person, for limiting mail to them. It is not for sending.
pub fn mailbox_of(address: &str) -> String {
    let address = address.trim().to_lowercase();
    let Some((local, domain)) = address.rsplit_once('@') else { return address };
    let untagged = local.split('+').next().unwrap_or(local);
    format!("{}@{}", untagged.replace('.', ""), domain.trim_end_matches('.'))
}

/// Quotes, `%` and `!` routes and IP addresses are refused: each is one more spelling of a stranger's address.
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
