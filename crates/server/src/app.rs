//! The state that all handlers share.

use std::{net::IpAddr, sync::Arc};

use waypost_api::{Limits, inbox::render_cache::RenderCache};
use waypost_backup::Backups;
use waypost_cluster::Cluster;
use waypost_delivery::Delivery;
use waypost_recommend::Recommender;
use waypost_runtime::{
    Runtime,
    host::{BlockingPool, Host},
    limits::Throttle,
};

use crate::settings::Settings;

/// The parts of a running server that its handlers call.
pub struct App {
    pub settings: Settings,
    /// The settings' limits on what a client sends.
    pub limits: Limits,
    pub runtime: Arc<Runtime>,
    pub host: Arc<Host>,
    pub delivery: Arc<Delivery>,
    pub recommender: Arc<Recommender>,
    pub render_cache: Arc<RenderCache>,
    pub backups: Backups,
    /// This server's cluster membership; `None` on a single server. Only the routes that manage a cluster use it.
    pub cluster: Option<Cluster>,
    pub new_guests: Throttle<IpAddr>,
    /// Plans one import at a time, because a parsed file takes many times its size in memory.
    pub importer: BlockingPool,
}
