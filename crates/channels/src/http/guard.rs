//! Decides which IP addresses a user's URL may reach, to prevent server-side request forgery.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    str::FromStr,
};

use ipnet::IpNet;
use url::{Host, Url};

use super::urls;

/// A list of networks, written as CIDRs or single addresses with commas between them.
#[derive(Clone, Debug, Default)]
pub struct Networks(Vec<IpNet>);

impl FromStr for Networks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let network = |item: &str| {
            let parsed = item.parse().or_else(|_| item.parse::<IpAddr>().map(IpNet::from));
            parsed.map_err(|_| format!("`{item}` is not a network such as 10.0.0.0/8"))
        };
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        items.map(network).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Clone)]
pub(crate) struct Guard {
    pub allowed: Networks,
}

impl Guard {
    pub const REFUSAL: &str = "leads to a private or local address, which --outbound-allow does not cover";

    pub fn permits(&self, address: IpAddr) -> bool {
        if self.allowed.0.iter().any(|network| network.contains(&address)) {
            return true;
        }
        match address {
            IpAddr::V4(address) => is_public_v4(address),
            IpAddr::V6(address) => match embedded_v4(address) {
                Some(inner) => self.permits(inner.into()),
                None => is_public_v6(address),
            },
        }
    }

    /// Parses a URL, and checks its host if that is an IP address, which no resolver sees. A host name is checked at
    /// each lookup.
    pub fn url(&self, text: &str) -> Result<Url, &'static str> {
        let url = urls::parse(text)?;
        let is_permitted = match url.host() {
            Some(Host::Ipv4(address)) => self.permits(address.into()),
            Some(Host::Ipv6(address)) => self.permits(address.into()),
            Some(Host::Domain(_)) => true,
            None => false,
        };
        if is_permitted { Ok(url) } else { Err(Self::REFUSAL) }
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    match address.octets() {
        [0 | 127, ..] => false,                                  // This machine
        [10, ..] | [172, 16..=31, ..] | [192, 168, ..] => false, // Private
        [100, 64..=127, ..] => false,                            // Carrier-grade NAT
        [169, 254, ..] => false,                                 // Link-local
        [192, 0, 0, _] | [198, 18..=19, ..] => false,            // Protocol assignments, benchmarks
        [224..=255, ..] => false,                                // Multicast, reserved, broadcast
        _ => true,
    }
}

/// Public means global unicast, except Teredo, whose tunnels can end anywhere.
fn is_public_v6(address: Ipv6Addr) -> bool {
    let [first, second, ..] = address.segments();
    (0x2000..0x4000).contains(&first) && (first, second) != (0x2001, 0)
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
fn embedded_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        _ => None,
    }
}
