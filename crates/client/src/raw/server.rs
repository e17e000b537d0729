//! Calls outside the spaces, with answers as JSON values.

use reqwest::{Method, Url};
use serde_json::{Value, json};

use crate::address::Address;
use crate::{Client, Error};

/// Where others reach a route, which may not be where this client does.
#[derive(Debug)]
pub struct PublicRoute {
    pub url: Url,
    /// No other machine can reach it.
    pub is_loopback: bool,
}

/// # The whole server as JSON values
///
/// All but `public_route` are for the administrator.
impl Client {
    /// Every space on the server.
    pub async fn spaces(&self) -> Result<Vec<Value>, Error> {
        self.call_server(Method::GET, &["v1", "spaces"]).pages().all().await
    }

    /// Which keys the server's data is under.
    pub async fn keys(&self) -> Result<Value, Error> {
        self.call_server(Method::GET, &["v1", "keys"]).answer().await
    }

    /// Starts a rotation, and gives the same as [`keys`](Self::keys).
    pub async fn rotate_keys(&self) -> Result<Value, Error> {
        self.call_server(Method::POST, &["v1", "keys", "rotate"]).answer().await
    }

    /// The nodes and the spaces, with their load and lag.
    pub async fn cluster(&self) -> Result<Value, Error> {
        self.call_server(Method::GET, &["v1", "cluster"]).answer().await
    }

    /// A node that is draining gives its spaces away, and takes no more. This does not wait for them to go.
    pub async fn set_draining(&self, node: &str, is_draining: bool) -> Result<(), Error> {
        if is_draining { self.drain_node(node).await } else { self.undrain_node(node).await }
    }

    /// Gives the moves that even out the load, and makes them unless it is a dry run.
    pub async fn rebalance(&self, dry_run: bool) -> Result<Value, Error> {
        self.call_server(Method::POST, &["v1", "cluster", "rebalance"])
            .json(&json!({"dry_run": dry_run}))
            .answer()
            .await
    }

    /// A path below the space, on the server's public URL. If it names none, on this client's own.
    pub async fn public_route(&self, path: &[&str]) -> Result<PublicRoute, Error> {
        let document: Value = self.call_server(Method::GET, &["openapi.json"]).answer().await?;
        let named = document["servers"][0]["url"].as_str().filter(|url| *url != "/");
        let address = named.map_or_else(|| Ok(self.transport.nodes.current().address.clone()), Address::parse)?;
        let address = address.without_login();
        Ok(PublicRoute { url: address.url(&self.path_in_space(path)?, &[]), is_loopback: address.is_loopback() })
    }
}
