//! The settings for HTTPS, proxies and browsers.

use std::{
    net::{IpAddr, Ipv6Addr},
    path::PathBuf,
};

use axum::http::{HeaderValue, Uri};
use clap::Args;
use ipnet::IpNet;

#[derive(Clone, Args)]
#[command(next_help_heading = "HTTPS and browsers")]
pub struct WebSettings {
    /// Serve HTTPS, with the certificate chain in this PEM file. It is read again when it changes
    #[arg(long, env = "WAYPOST_TLS_CERT", value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,
    /// The certificate's private key, as PEM
    #[arg(long, env = "WAYPOST_TLS_KEY", value_name = "FILE")]
    pub tls_key: Option<PathBuf>,
    /// Other sites whose pages may call the API, separated by commas, or `*`
    #[arg(long, env = "WAYPOST_CORS_ORIGINS", value_name = "ORIGINS", value_parser = origins)]
    pub cors_origins: Option<Origins>,
    /// The addresses or networks whose X-Forwarded-For header is trusted, separated by commas
    #[arg(long, env = "WAYPOST_TRUSTED_PROXIES", value_name = "NETWORKS", value_parser = networks)]
    pub trusted_proxies: Option<Networks>,
    /// A PMTiles file to draw under every map. Anyone who can reach the server can read it
    #[arg(long, env = "WAYPOST_MAP_FILE", value_name = "FILE")]
    pub map_file: Option<PathBuf>,
    /// Raster tiles for the console's map: a URL with {z}, {x} and {y}
    #[arg(long, env = "WAYPOST_MAP_TILES", value_name = "URL", value_parser = tiles)]
    pub map_tiles: Option<Tiles>,
    /// Show those tiles in the app and on the tracking page too. Any member or link holder can then read the URL
    #[arg(long, env = "WAYPOST_PUBLIC_MAP_TILES", requires = "map_tiles")]
    pub public_map_tiles: bool,
    /// The credit that a map shows for its tiles. By default, the one in the map file
    #[arg(long, env = "WAYPOST_MAP_ATTRIBUTION", value_name = "TEXT")]
    pub map_attribution: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origins {
    Any,
    Only(Vec<HeaderValue>),
}

#[derive(Clone)]
pub struct Networks(Vec<IpNet>);

impl Networks {
    pub fn contain(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }
}

/// The key for limits on an address: an IPv4 address, or an IPv6 /64, because one customer has a whole /64.
pub fn address_limit_key(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[derive(Clone)]
pub struct Tiles {
    pub template: String,
    pub origin: String,
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// The URL's origin, as a browser writes it. It contains nothing that could end a header or a policy directive.
fn origin_of(url: &Uri) -> Option<String> {
    let (scheme, authority) = (url.scheme_str()?.to_lowercase(), url.authority()?.as_str().to_lowercase());
    let authority = match scheme.as_str() {
        "http" => authority.trim_end_matches(":80"),
        "https" => authority.trim_end_matches(":443"),
        // An app's web view has a scheme of its own, such as `capacitor`.
        _ => &authority,
    };
    let is_plain = authority.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._:[]".contains(letter));
    is_plain.then(|| format!("{scheme}://{authority}"))
}

fn origins(list: &str) -> Result<Origins, String> {
    if list.trim() == "*" {
        return Ok(Origins::Any);
    }
    let origin = |entry: &str| {
        let url = entry.parse().ok().filter(|url: &Uri| url.path() == "/" && url.query().is_none());
        let origin = url.and_then(|url| HeaderValue::try_from(origin_of(&url)?).ok());
        origin.ok_or_else(|| format!("`{entry}` is not an origin, such as https://example.org"))
    };
    entries(list).map(origin).collect::<Result<_, _>>().map(Origins::Only)
}

fn networks(list: &str) -> Result<Networks, String> {
    let network = |entry: &str| {
        let parsed = entry.parse().or_else(|_| entry.parse().map(|one: IpAddr| one.to_canonical().into()));
        parsed.map_err(|_| format!("`{entry}` is not an address or a network, such as 10.0.0.0/8"))
    };
    entries(list).map(network).collect::<Result<_, _>>().map(Networks)
}

fn tiles(template: &str) -> Result<Tiles, &'static str> {
    let url = template.parse().ok().filter(|url: &Uri| matches!(url.scheme_str(), Some("http" | "https")));
    let origin = url.as_ref().and_then(origin_of).ok_or("must be an http:// or https:// URL on one host")?;
    if !["{z}", "{x}", "{y}"].iter().all(|name| template.contains(name)) {
        return Err("must hold {z}, {x} and {y}");
    }
    Ok(Tiles { template: template.to_owned(), origin })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_kept_as_a_browser_sends_it() {
        let expected = ["https://example.org", "http://localhost:8080", "capacitor://localhost"];
        let parsed = origins("https://Example.org:443/, http://localhost:8080,capacitor://localhost,");
        assert_eq!(parsed, Ok(Origins::Only(expected.map(HeaderValue::from_static).into())));
        for wrong in ["example.org", "https://example.org/app", "https://*.example.org", "*,https://a.example", "null"]
        {
            assert!(origins(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn tiles_come_from_one_plain_host() {
        assert_eq!(tiles("https://tiles.example/{z}/{x}/{y}.png?key=a;b").unwrap().origin, "https://tiles.example");
        for wrong in ["https://{s}.example/{z}/{x}/{y}", "https://a;b/{z}/{x}/{y}", "https://a/{z}", "/{z}/{x}/{y}"] {
            assert!(tiles(wrong).is_err(), "{wrong}");
        }
    }
}
