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
        let bad = |reason: &str| Error::bad_url(text, reason);
        if !["http://", "https://"].iter().any(|scheme| text.to_ascii_lowercase().starts_with(scheme)) {
            return Err(bad("it must start with http:// or https://"));
        }
        let url = Url::parse(text).map_err(|error| bad(&error.to_string()))?;
        if url.query().is_some() || url.fragment().is_some() {
            return Err(bad("it must have no ? or # part"));
        }
        Ok(Self(url))
    }

    /// The address without its user name and password, to show to others.
    pub fn without_login(mut self) -> Self {
        _ = self.0.set_password(None).and(self.0.set_username(""));
        self
    }

    pub fn uses_tls(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    /// The server's own path is kept, since a proxy may mount it anywhere.
    pub fn url(&self, path: &str, query: &[(String, String)]) -> Url {
        let mut url = self.0.clone();
        url.set_path(&format!("{}{path}", self.mount()));
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        url
    }

    /// The path that [`url`](Self::url) was given, if the URL is one of this server's.
    pub fn path_of<'a>(&self, url: &'a Url) -> Option<&'a str> {
        let path = url.path().strip_prefix(self.mount())?;
        (url.origin() == self.0.origin() && path.starts_with('/')).then_some(path)
    }

    fn mount(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }
}

pub(crate) fn encoded_path(segments: &[&str]) -> Result<String, Error> {
    let mut path = String::new();
    for segment in segments {
        // URL parsers resolve these even when percent-encoded, which would send the call to another route.
        if matches!(*segment, "" | "." | "..") {
            return Err(Error::UnusableId((*segment).to_owned()));
        }
        path.push('/');
        path.extend(utf8_percent_encode(segment, ALL_BUT_UNRESERVED));
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(server: &str, id: &str) -> Result<String, Error> {
        Ok(Address::parse(server)?.url(&encoded_path(&["places", id])?, &[]).into())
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
            assert_eq!(route("http://host", id).unwrap(), format!("http://host/places/{encoded}"));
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
        assert_eq!(route("https://host/way/", "a").unwrap(), "https://host/way/places/a");
    }

    #[test]
    fn only_a_url_below_the_server_has_a_path_on_it() {
        let address = Address::parse("https://host/way/").unwrap();
        for (url, path) in [
            ("https://host/way/v1/keys?a=1", Some("/v1/keys")),
            ("https://host/wayside/v1/keys", None),
            ("https://host:444/way/v1/keys", None),
            ("http://host/way/v1/keys", None),
        ] {
            assert_eq!(address.path_of(&Url::parse(url).unwrap()), path, "{url}");
        }
    }

    #[test]
    fn a_refusal_keeps_a_password_or_a_key_to_itself() {
        for url in ["ann:SECRET@host", "ftp://ann:SECRET@host", "http://ann:SECRET/x@host", "http://host?key=SECRET"] {
            let error = route(url, "a").unwrap_err();
            assert!(!format!("{error} {error:?}").contains("SECRET"), "{error:?}");
        }
        assert!(route("ftp://host", "a").unwrap_err().to_string().contains("ftp://host"));
    }

    #[test]
    fn only_a_plain_http_or_https_url_is_an_address() {
        for url in ["localhost:7450", "ftp://host", "http://", "http://host?a=1", ""] {
            assert!(matches!(route(url, "a"), Err(Error::BadUrl { .. })), "{url:?}");
        }
    }
}
