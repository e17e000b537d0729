//! Where others reach the server, which may not be where this client does.

use reqwest::{Method, Url};

use crate::address::Address;
use crate::{Client, Error};

pub struct PublicRoute {
    pub url: Url,
    /// No other machine can reach it.
    pub is_loopback: bool,
}

impl Client {
    /// A path below the space, on the server's public URL. If it names none, on this client's own.
    pub async fn public_route(&self, path: &[&str]) -> Result<PublicRoute, Error> {
        let (_, document) =
            self.transport.send(Method::GET, self.address.outside_spaces("/openapi.json"), None).await?;
        let named = document["servers"][0]["url"].as_str().filter(|url| *url != "/");
        let address = named.map_or_else(|| Ok(self.address.clone()), Address::parse)?;
        let url = address.route([self.space()].into_iter().chain(path.iter().copied()))?;
        Ok(PublicRoute { url, is_loopback: address.is_loopback() })
    }
}
