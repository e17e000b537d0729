//! Starts and stops the server.

use std::{future::Future, io, net::SocketAddr, sync::Arc};

use tokio::net::{TcpListener, TcpSocket};
use waypost_backup::Backups;
use waypost_cluster::{Cluster, NodeFolder};
use waypost_delivery::{Delivery, Vocabulary};
use waypost_import::collection::attributes;
use waypost_model::Id;
use waypost_recommend::{IndexedSpaces, Recommender};
use waypost_related::{Hub, Model};
use waypost_runtime::{
    Deployment, FatalError, Runtime, clock,
    deployment::SingleServer,
    host::{BlockingPool, Host},
    limits::Throttle,
    secrets,
    writer::Workers,
};

use crate::{
    app::App,
    connections::{self, tls::Certificate},
    error::{StartError, check_token},
    map_file::MapFile,
    routes,
    settings::Settings,
};

/// Room for many clients that reconnect at once. The system may allow less.
const LISTEN_BACKLOG: u32 = 4096;

/// How a push names the maker of a work that was imported from a collection.
const COLLECTION: Vocabulary =
    Vocabulary { makers: attributes::ARTISTS, credit: attributes::ATTRIBUTION, noun: attributes::NOUN };

/// A server that is answering requests.
pub struct Server {
    app: Arc<App>,
    address: SocketAddr,
    admin_token: String,
    workers: Workers,
}

impl Server {
    pub async fn start(settings: Settings) -> Result<Self, StartError> {
        check_token("the administrator's token", settings.admin_token.as_deref())?;
        check_token("the metrics token", settings.metrics_token.as_deref())?;
        MapFile::check(&settings.web)?;
        let certificate = Certificate::open(&settings.web)?;
        let tls = certificate.clone().map(Certificate::server_config).transpose()?;
        let config = settings.runtime();
        let node_folder = waypost_cluster::prepare_folder(&config, settings.cluster.node_name.as_deref())?;
        let (indexed, newly_indexed) = IndexedSpaces::new();
        let (host, workers, wakeups) = Host::open(config, indexed.observer(settings.embeddings().is_some()))?;
        match Self::prepare(settings, &host, node_folder, indexed).await {
            Ok((app, listener, address, admin_token)) => {
                app.host.tasks.spawn(app.delivery.clone().run(wakeups));
                app.host.tasks.spawn(waypost_sources::run(app.host.clone(), app.delivery.clone()));
                app.host.tasks.spawn(app.recommender.clone().run(newly_indexed));
                let watching = clock::watch(app.host.metrics.clock_jumps.clone());
                app.host.tasks.spawn(app.host.stopping.clone().run_until_cancelled_owned(watching));
                if let Some(certificate) = certificate {
                    app.host
                        .tasks
                        .spawn(app.host.stopping.clone().run_until_cancelled_owned(certificate.follow_files()));
                }
                app.host.tasks.spawn(connections::accept(
                    app.clone(),
                    routes::router(app.clone()),
                    listener,
                    tls.map(|tls| Arc::new(tls).into()),
                ));
                tracing::info!(%address, spaces = app.host.spaces().len(), version = env!("CARGO_PKG_VERSION"), "ready");
                Ok(Self { app, address, admin_token, workers })
            }
            Err(error) => {
                workers.finish(&host).await;
                Err(error)
            }
        }
    }

    async fn prepare(
        settings: Settings,
        host: &Arc<Host>,
        node_folder: Option<NodeFolder>,
        indexed: IndexedSpaces,
    ) -> Result<(Arc<App>, TcpListener, SocketAddr, String), StartError> {
        let model = open_model(&settings).await?;
        let (listener, address) = bind(settings.listen).map_err(|error| StartError::Listen(settings.listen, error))?;
        let admin_token = match &settings.admin_token {
            Some(token) => token.clone(),
            None => {
                let path = settings.data.join(secrets::ADMIN_TOKEN_FILE);
                let token = secrets::read_or_make(&path).map_err(|error| StartError::TokenFile(path.clone(), error))?;
                check_token(&format!("the token in {}", path.display()), Some(&token))?;
                tracing::info!(file = %path.display(), "the administrator's token is in a file");
                token
            }
        };
        let shares_vapid_key = settings.channels.vapid_key_file.is_none();
        let cluster = match node_folder {
            Some(node_folder) => {
                Some(Cluster::join(host, settings.cluster.clone(), node_folder, shares_vapid_key).await?)
            }
            None => None,
        };
        let deployment: Arc<dyn Deployment> = match &cluster {
            Some(cluster) => Arc::new(cluster.clone()),
            None => Arc::new(SingleServer::new(host)?),
        };
        let (runtime, render_cache) = (Arc::new(Runtime::new(host.clone(), deployment, &admin_token)), Arc::default());
        let app = App {
            limits: settings.limits.on_requests(),
            host: host.clone(),
            delivery: Arc::new(Delivery::new(&runtime, Arc::clone(&render_cache), settings.delivery(COLLECTION))?),
            recommender: Arc::new(Recommender::new(host, model, indexed)),
            backups: Backups::default(),
            new_guests: Throttle::default(),
            importer: BlockingPool::new(1),
            settings,
            runtime,
            render_cache,
            cluster,
        };
        app.runtime.deployment.start(Id::from_static("default")).await?;
        Ok((Arc::new(app), listener, address, admin_token))
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn scheme(&self) -> &'static str {
        if self.app.settings.web.tls_cert.is_some() { "https" } else { "http" }
    }

    pub fn admin_token(&self) -> &str {
        &self.admin_token
    }

    /// Serves until `stop` completes or a write to disk fails. Then finishes the calls that were already accepted.
    pub async fn run_until(self, stop: impl Future<Output = ()>) -> Result<(), FatalError> {
        let Self { app, workers, .. } = self;
        app.host.stopping.run_until_cancelled(stop).await;
        app.host.stopping.run_until_cancelled(app.runtime.deployment.hand_over_spaces()).await;
        app.host.stopping.cancel();
        tracing::info!("stopping");
        let answered = async {
            app.host.tasks.close();
            app.host.tasks.wait().await;
        };
        if tokio::time::timeout(app.settings.stop_grace, answered).await.is_err() {
            tracing::warn!("some clients did not finish in time");
        }
        app.runtime.deployment.leave().await;
        workers.finish(&app.host).await;
        app.host.failure().map_or(Ok(()), Err)
    }
}

async fn open_model(settings: &Settings) -> Result<Option<Model>, StartError> {
    let Some(source) = settings.embeddings() else { return Ok(None) };
    tracing::info!(model = source, "loading the model for embeddings; the first time, this may download it");
    let opened = Model::open(source, &Hub::new(settings.models.as_deref(), &settings.data)).await;
    opened.map(Some).map_err(|error| StartError::Model(source.to_owned(), error))
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    let listener = socket.listen(LISTEN_BACKLOG)?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}

/// Completes at SIGINT or SIGTERM. The handlers are installed when this is called, not when the future is first polled.
pub fn termination() -> impl Future<Output = ()> + Send + 'static {
    use tokio::signal::unix::{SignalKind, signal};
    let take = |kind| signal(kind).expect("SIGINT and SIGTERM can be handled");
    let (mut interrupt, mut terminate) = (take(SignalKind::interrupt()), take(SignalKind::terminate()));
    async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}
