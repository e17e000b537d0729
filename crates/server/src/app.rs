use std::{net::IpAddr, sync::Arc};

use waypost_api::{Limits, renderings::Renderings};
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
    pub renderings: Arc<Renderings>,
    pub backups: Backups,
    /// Only the routes that manage a cluster use it. `None` on a single server.
    pub cluster: Option<Cluster>,
    pub new_guests: Throttle<IpAddr>,
    /// Plans one import at a time, since a file takes many times its size once it is read.
    pub importer: BlockingPool,
}
