//! Finds the IP address of the client that sent a request, behind any trusted proxies.

use std::net::{IpAddr, SocketAddr};

use axum::{
    extract::ConnectInfo,
    http::{Extensions, HeaderMap, request::Parts},
};

use crate::{
    app::App,
    settings::{Networks, address_limit_key},
};

/// The client's address. Each proxy appends to `X-Forwarded-For`, so it is read from the end. Entries before the first
/// untrusted address could be forged.
pub fn address(extensions: &Extensions, headers: &HeaderMap, trusted: Option<&Networks>) -> Option<IpAddr> {
    let mut sender = extensions.get::<ConnectInfo<SocketAddr>>()?.ip().to_canonical();
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map_while(hop);
    while trusted.is_some_and(|trusted| trusted.contain(sender))
        && let Some(earlier) = hops.next()
    {
        sender = earlier.to_canonical();
    }
    Some(sender)
}

/// Parses one entry of `X-Forwarded-For`. Some proxies add the port.
fn hop(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().or_else(|_| entry.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

/// The client's network, which is the key for limits on an address.
pub fn network(head: &Parts, app: &App) -> Option<IpAddr> {
    address(&head.extensions, &head.headers, app.settings.web.trusted_proxies.as_ref()).map(address_limit_key)
}
