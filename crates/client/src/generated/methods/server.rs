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
    /// The counts reveal users' activity, so this needs the administrator's token or the metrics token.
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
    /// For the administrator. The answer is this node's latest view of the cluster, so it works even while NATS is
    /// down.
    ///
    /// `GET /v1/cluster`
    pub async fn get_cluster(&self) -> Result<ClusterStatus, Error> {
        self.call_server(Method::GET, &["v1", "cluster"]).answer().await
    }

    /// Let a drained node own spaces again.
    ///
    /// For the administrator.
    ///
    /// `DELETE /v1/cluster/nodes/{node}/drain`
    pub async fn undrain_node(&self, node: &str) -> Result<(), Error> {
        self.call_server(Method::DELETE, &["v1", "cluster", "nodes", node, "drain"]).done().await
    }

    /// Drain a node: move its spaces to other nodes, and give it no more.
    ///
    /// For the administrator. The call returns at once. The node keeps serving requests, but its `/readyz` fails.
    ///
    /// `POST /v1/cluster/nodes/{node}/drain`
    pub async fn drain_node(&self, node: &str) -> Result<(), Error> {
        self.call_server(Method::POST, &["v1", "cluster", "nodes", node, "drain"]).json(&Map::new()).done().await
    }

    /// Balance the load across the nodes now.
    ///
    /// For the administrator. Unlike automatic balancing, this may also move spaces that were moved recently.
    ///
    /// `POST /v1/cluster/rebalance`
    pub async fn rebalance_cluster(&self, body: &RebalanceFields) -> Result<Moves, Error> {
        self.call_server(Method::POST, &["v1", "cluster", "rebalance"]).json(body).answer().await
    }

    /// List the keys that the data is encrypted with.
    ///
    /// For the administrator.
    ///
    /// `GET /v1/keys`
    pub async fn get_keys(&self) -> Result<Keys, Error> {
        self.call_server(Method::GET, &["v1", "keys"]).answer().await
    }

    /// Reload the key file, and start to encrypt all data with its first key.
    ///
    /// For the administrator.
    ///
    /// `POST /v1/keys/rotate`
    pub async fn start_key_rotation(&self) -> Result<Keys, Error> {
        self.call_server(Method::POST, &["v1", "keys", "rotate"]).json(&Map::new()).answer().await
    }
}
