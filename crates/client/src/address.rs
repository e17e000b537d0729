//! Where a server is, and the URLs of its routes.

use std::net::IpAddr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Url;

use crate::Error;

const ALL_BUT_UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone)]
pub(crate) struct Address(Url);

impl Address {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let bad = |reason: &str| Error::BadUrl { url: text.to_owned(), reason: reason.to_owned() };
        if !["http://", "https://"].iter().any(|scheme| text.to_ascii_lowercase().starts_with(scheme)) {
            return Err(bad("it must start with http:// or https://"));
        }
        let url = Url::parse(text).map_err(|error| bad(&error.to_string()))?;
        if url.query().is_some() || url.fragment().is_some() {
            return Err(bad("it must have no ? or # part"));
        }
        Ok(Self(url))
    }

    pub fn uses_tls(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    pub fn outside_spaces(&self, path: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(&format!("{}{path}", self.0.path().trim_end_matches('/')));
        url
    }

    /// The URL of a route below `/v1/spaces`. The server's own path is kept, since a proxy may mount it anywhere.
    pub fn route<'a>(&self, segments: impl IntoIterator<Item = &'a str>) -> Result<Url, Error> {
        self.below("/v1/spaces", segments)
    }

    pub fn below<'a>(&self, start: &str, segments: impl IntoIterator<Item = &'a str>) -> Result<Url, Error> {
        let mut path = format!("{}{start}", self.0.path().trim_end_matches('/'));
        for segment in segments {
            // URL parsers resolve these even when percent-encoded, which would send the call to another route.
            if matches!(segment, "" | "." | "..") {
                return Err(Error::UnusableId(segment.to_owned()));
            }
            path.push('/');
            path.extend(utf8_percent_encode(segment, ALL_BUT_UNRESERVED));
        }
        let mut url = self.0.clone();
        url.set_path(&path);
        Ok(url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(server: &str, id: &str) -> Result<String, Error> {
        Address::parse(server)?.route(["default", "places", id]).map(String::from)
    }

    #[test]
    fn an_id_is_one_segment_whatever_it_holds() {
        for (id, encoded) in [
            ("Hall 3/A", "Hall%203%2FA"),
            ("a?b#c", "a%3Fb%23c"),
            ("%2e%2e", "%252e%252e"),
            ("../x", "..%2Fx"),
            ("a\\b\tc", "a%5Cb%09c"),
            ("é", "%C3%A9"),
            ("...", "..."),
        ] {
            assert_eq!(route("http://host", id).unwrap(), format!("http://host/v1/spaces/default/places/{encoded}"));
        }
    }

    #[test]
    fn an_id_that_would_change_the_route_is_refused() {
        for id in ["", ".", ".."] {
            assert!(matches!(route("http://host", id), Err(Error::UnusableId(_))), "{id:?}");
        }
    }

    #[test]
    fn the_servers_own_path_is_kept() {
        assert_eq!(route("https://host/way/", "a").unwrap(), "https://host/way/v1/spaces/default/places/a");
    }

    #[test]
    fn only_a_plain_http_or_https_url_is_an_address() {
        for url in ["localhost:7450", "ftp://host", "http://", "http://host?a=1", ""] {
            assert!(matches!(route(url, "a"), Err(Error::BadUrl { .. })), "{url:?}");
        }
    }
}
