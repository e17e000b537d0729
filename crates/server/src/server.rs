//! Starting and stopping.

use std::{future::Future, io, net::SocketAddr, path::PathBuf, sync::Arc};

use tokio::net::{TcpListener, TcpSocket};
use waypost_model::{Id, SpaceRecord};
use waypost_related::{Hub, Model, ModelError};
use waypost_store::StoreError;

use crate::{
    Settings,
    app::App,
    clock,
    cluster::{self, Node},
    connections, files,
    host::{Host, Workers},
    related, rotation, secrets, sending,
    tls::{Certificate, TlsError},
};

/// Room for a crowd that reconnects at once. The system may allow less.
const LISTEN_BACKLOG: u32 = 4096;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot open {}: {}", .0.display(), .1)]
    Store(PathBuf, StoreError),
    #[error("cannot keep the administrator's token in {}: {}", .0.display(), .1)]
    TokenFile(PathBuf, io::Error),
    #[error("{0} must be 16 or more characters of printable ASCII, with no spaces")]
    WeakToken(String),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error(transparent)]
    Key(#[from] waypost_vault::KeyError),
    #[error(transparent)]
    Channels(#[from] waypost_channels::SetupError),
    #[error("cannot speak HTTPS: {0}")]
    Tls(#[from] TlsError),
    #[error("cannot keep attachments: {0}")]
    Attachments(#[from] waypost_blobs::BlobError),
    #[error("cannot use the model `{0}` for embeddings: {1}")]
    Model(String, ModelError),
    #[error(transparent)]
    Cluster(#[from] waypost_cluster::ClusterError),
    /// The settings and the folder do not go together.
    #[error("{0}")]
    Unsuited(String),
    #[error(transparent)]
    Failed(#[from] Failure),
}

/// Why the server stopped of its own accord. All that it answered is on the disk.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub(crate) String);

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
        let certificate = Certificate::open(&settings.web)?;
        let tls = certificate.clone().map(Certificate::server_config).transpose()?;
        let lodging = cluster::prepare_folder(&settings)?;
        let (host, workers, calls) = Host::open(&settings)?;
        match Self::prepare(settings, &host, lodging).await {
            Ok((app, listener, address, admin_token)) => {
                app.tasks.spawn(sending::dispatch(app.clone(), calls.senders));
                app.tasks.spawn(related::dispatch(app.clone(), calls.libraries));
                if app.node.is_none() {
                    app.tasks.spawn(files::collect(app.clone()));
                }
                app.tasks.spawn(rotation::run(app.clone()));
                let watching = clock::watch(app.host.metrics.clock_jumps.clone());
                app.tasks.spawn(app.host.stopping.clone().run_until_cancelled_owned(watching));
                if let Some(certificate) = certificate {
                    app.tasks.spawn(app.host.stopping.clone().run_until_cancelled_owned(certificate.follow_files()));
                }
                app.tasks.spawn(connections::accept(app.clone(), listener, tls.map(|tls| Arc::new(tls).into())));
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
        lodging: Option<cluster::Lodging>,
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
        let node = match lodging {
            Some(lodging) => Some(Arc::new(Node::join(&settings, lodging).await?)),
            None => None,
        };
        let app = Arc::new(App::new(settings, host.clone(), node, model, &admin_token)?);
        let default = Id::from_static("default");
        match app.cluster() {
            Some(cluster) => cluster.start(default).await?,
            None => {
                let created = host.create_space(default, SpaceRecord::default()).await;
                created.map_err(|refusal| host.failure().unwrap_or(Failure(refusal.detail)))?;
            }
        }
        Ok((app, listener, address, admin_token))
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

    /// Serves until `stop` or a failed write, and then finishes the calls that it accepted.
    pub async fn run_until(self, stop: impl Future<Output = ()>) -> Result<(), Failure> {
        let Self { app, workers, .. } = self;
        app.host.stopping.run_until_cancelled(stop).await;
        if let Some(cluster) = app.cluster() {
            app.host.stopping.run_until_cancelled(cluster.give_spaces_away()).await;
        }
        app.host.stopping.cancel();
        tracing::info!("stopping");
        let answered = async {
            app.tasks.close();
            app.tasks.wait().await;
        };
        if tokio::time::timeout(app.settings.stop_grace, answered).await.is_err() {
            tracing::warn!("some clients did not finish in time");
        }
        if let Some(cluster) = app.cluster() {
            cluster.leave().await;
        }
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

pub(crate) fn check_token(what: &str, token: Option<&str>) -> Result<(), StartError> {
    if token.is_none_or(secrets::is_usable) { Ok(()) } else { Err(StartError::WeakToken(what.to_owned())) }
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    let listener = socket.listen(LISTEN_BACKLOG)?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}

/// Ends at SIGINT or SIGTERM. It takes them over when it is called, not when it is first polled.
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
