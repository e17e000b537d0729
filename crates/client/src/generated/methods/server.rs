// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: server
impl Client {
    /// Whether the process is alive.
    ///
    /// `GET /healthz`
    pub async fn healthz(&self) -> Result<Download, Error> {
        self.call_server(Method::GET, &["healthz"]).download().await
    }

    /// Prometheus metrics.
    ///
    /// Counts betray activity, so this needs the administrator's token or the metrics token.
    ///
    /// `GET /metrics`
    pub async fn metrics(&self) -> Result<Download, Error> {
        self.call_server(Method::GET, &["metrics"]).download().await
    }

    /// Whether the server takes calls.
    ///
    /// `GET /readyz`
    pub async fn readyz(&self) -> Result<Download, Error> {
        self.call_server(Method::GET, &["readyz"]).download().await
    }

    /// List the nodes and the spaces, with their load and lag.
    ///
    /// For the administrator. It is what this node has heard, so it is answered even while NATS is down.
    ///
    /// `GET /v1/cluster`
    pub async fn get_cluster(&self) -> Result<ClusterStatus, Error> {
        self.call_server(Method::GET, &["v1", "cluster"]).answer().await
    }

    /// Have a drained node take spaces again.
    ///
    /// For the administrator.
    ///
    /// `DELETE /v1/cluster/nodes/{node}/drain`
    pub async fn undrain_node(&self, node: &str) -> Result<(), Error> {
        self.call_server(Method::DELETE, &["v1", "cluster", "nodes", node, "drain"]).done().await
    }

    /// Have a node give its spaces away, and take no more.
    ///
    /// For the administrator. It is answered at once. The node serves on, but its `/readyz` fails.
    ///
    /// `POST /v1/cluster/nodes/{node}/drain`
    pub async fn drain_node(&self, node: &str) -> Result<(), Error> {
        self.call_server(Method::POST, &["v1", "cluster", "nodes", node, "drain"]).json(&Map::new()).done().await
    }

    /// Even out the load now.
    ///
    /// For the administrator. Unlike the cluster's own balancing, it also moves spaces that have just moved.
    ///
    /// `POST /v1/cluster/rebalance`
    pub async fn rebalance_cluster(&self, body: &RebalanceFields) -> Result<Moves, Error> {
        self.call_server(Method::POST, &["v1", "cluster", "rebalance"]).json(body).answer().await
    }

    /// Ask which keys the data is under.
    ///
    /// For the administrator.
    ///
    /// `GET /v1/keys`
    pub async fn get_keys(&self) -> Result<Keys, Error> {
        self.call_server(Method::GET, &["v1", "keys"]).answer().await
    }

    /// Read the key file again, and start to move everything to its first key.
    ///
    /// For the administrator.
    ///
    /// `POST /v1/keys/rotate`
    pub async fn start_key_rotation(&self) -> Result<Keys, Error> {
        self.call_server(Method::POST, &["v1", "keys", "rotate"]).json(&Map::new()).answer().await
    }
}
