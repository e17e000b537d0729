//! The administrator's calls on a cluster.

use reqwest::Method;
use serde_json::{Value, json};

use crate::{Client, Error};

impl Client {
    /// The nodes and the spaces, with their load and lag.
    pub async fn cluster(&self) -> Result<Value, Error> {
        Ok(self.transport.send(Method::GET, self.address.outside_spaces("/v1/cluster"), None).await?.1)
    }

    /// A node that is draining gives its spaces away, and takes no more. This does not wait for them to go.
    pub async fn set_draining(&self, node: &str, is_draining: bool) -> Result<(), Error> {
        let url = self.address.below("/v1/cluster/nodes", [node, "drain"])?;
        self.transport.send(if is_draining { Method::POST } else { Method::DELETE }, url, None).await.map(drop)
    }

    /// Gives the moves that even out the load, and makes them unless it is a dry run.
    pub async fn rebalance(&self, dry_run: bool) -> Result<Value, Error> {
        let url = self.address.outside_spaces("/v1/cluster/rebalance");
        Ok(self.transport.send(Method::POST, url, Some(&json!({"dry_run": dry_run}))).await?.1)
    }
}
