//! The administrator's routes for a cluster's nodes and spaces.

mod status;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use waypost_api::common::{answer::Answer, values::Nothing};
use waypost_cluster::{Cluster, nats::balance::Placement};
use waypost_model::{Code, Refusal};

use self::status::{ClusterStatus, SpaceMove};
use crate::http::{Routes, request::RawRequest, response::HandlerResult};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_cluster)).routes(routes!(drain_node, undrain_node)).routes(routes!(rebalance))
}

fn cluster_of(request: &RawRequest) -> Result<Cluster, Refusal> {
    request.require_administrator("the cluster")?;
    let Nothing {} = request.params()?;
    request
        .app
        .cluster
        .clone()
        .ok_or_else(|| Refusal::new(Code::NotConfigured, "this is a single server, started with no --nats"))
}

/// List the nodes and the spaces, with their load and lag
///
/// For the administrator. The answer is this node's latest view of the cluster, so it works even while NATS is down.
#[utoipa::path(get, path = "/v1/cluster", responses((status = 200, body = ClusterStatus)))]
async fn get_cluster(request: RawRequest) -> HandlerResult {
    Ok(Answer::ok(ClusterStatus::of(&cluster_of(&request)?)))
}

/// Drain a node: move its spaces to other nodes, and give it no more
///
/// For the administrator. The call returns at once. The node keeps serving requests, but its `/readyz` fails.
#[utoipa::path(post, path = "/v1/cluster/nodes/{node}/drain", request_body = Nothing, responses((status = 204)))]
async fn drain_node(mut request: RawRequest) -> HandlerResult {
    let (cluster, node) = (cluster_of(&request)?, request.id("node")?);
    let Nothing {} = request.json().await?;
    cluster.set_draining(&node, true).await?;
    Ok(Answer::NO_CONTENT)
}

/// Let a drained node own spaces again
///
/// For the administrator.
#[utoipa::path(delete, path = "/v1/cluster/nodes/{node}/drain", responses((status = 204)))]
async fn undrain_node(request: RawRequest) -> HandlerResult {
    let (cluster, node) = (cluster_of(&request)?, request.id("node")?);
    cluster.set_draining(&node, false).await?;
    Ok(Answer::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RebalanceFields {
    /// Only return the moves, and do not make them.
    dry_run: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Moves {
    /// The moves, in the order in which they are made.
    items: Vec<SpaceMove>,
}

/// Balance the load across the nodes now
///
/// For the administrator. Unlike automatic balancing, this may also move spaces that were moved recently.
#[utoipa::path(post, path = "/v1/cluster/rebalance", request_body = RebalanceFields,
    responses((status = 200, body = Moves)))]
async fn rebalance(mut request: RawRequest) -> HandlerResult {
    let cluster = cluster_of(&request)?;
    let RebalanceFields { dry_run } = request.json().await?;
    let (view, listing) = (cluster.membership.view(), cluster.directory.listing());
    let plan = Placement::of(&view, true).plan();
    if dry_run != Some(true) {
        cluster.make_moves(&plan).await?;
    }
    Ok(Answer::ok(Moves { items: plan.iter().filter_map(|each| SpaceMove::of(each, &view, &listing)).collect() }))
}
