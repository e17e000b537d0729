//! Validates and escapes URLs.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use url::Url;

const MAX_URL_BYTES: usize = 2048;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(crate) fn parse(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).map_err(|_| "is not a URL")?;
    if url.as_str().len().max(text.len()) > MAX_URL_BYTES {
        return Err("must be at most 2048 bytes");
    }
    if !matches!(url.scheme(), "http" | "https") {
        return Err("must start with http:// or https://");
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err("must have no user name or password");
    }
    Ok(url)
}

/// Validates a base URL, to which paths will be added, and removes any trailing slash.
pub(crate) fn base(text: &str) -> Result<String, &'static str> {
    let url = parse(text)?;
    if url.query().is_some() || url.fragment().is_some() {
        return Err("must have no query or fragment");
    }
    Ok(url.as_str().trim_end_matches('/').to_owned())
}

/// The text as one segment of a path.
pub fn escaped(text: &str) -> PercentEncode<'_> {
    utf8_percent_encode(text, RESERVED)
}
