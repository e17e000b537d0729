//! Accepts connections up to a limit, and closes those that are idle or too slow.

mod body;
mod connection;
mod limiter;
pub mod tls;

use std::{
    io,
    net::SocketAddr,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::{Router, extract::ConnectInfo, serve::Listener};
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use waypost_api::common::problem::Problem;
use waypost_model::Refusal;

use self::{body::TimedBody, limiter::ConnectionLimiter};
use crate::app::App;

pub use body::refusal_for_broken_body;
pub use connection::Connection;

/// How many connections over the limit can be getting a 503 at once. Any more are closed without a response.
const MAX_REJECTING: usize = 64;
const REJECT_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_UNREAD_BYTES: u64 = 64 << 10;

/// Accepts connections until the server stops. Each connection runs as one of the server's tasks.
pub async fn accept(app: Arc<App>, router: Router, mut listener: TcpListener, acceptor: Option<TlsAcceptor>) {
    let (limiter, idle_timeout) = (ConnectionLimiter::new(&app), app.settings.limits.idle_timeout);
    let rejecting = Arc::new(Semaphore::new(if acceptor.is_some() { 0 } else { MAX_REJECTING }));
    while let Some((mut stream, peer)) = app.host.stopping.run_until_cancelled(Listener::accept(&mut listener)).await {
        let permit = match limiter.take(peer.ip()) {
            Ok(permit) => permit,
            Err(refusal) => {
                app.host.metrics.refused_connections.inc();
                if let Ok(turn) = rejecting.clone().try_acquire_owned() {
                    tokio::spawn(async move { (reject(&mut stream, &answer_to(refusal)).await, turn) });
                }
                continue;
            }
        };
        // Without this, a small answer can wait 40 ms for the acknowledgement of the one before.
        _ = stream.set_nodelay(true);
        let connection = Connection::new(stream, permit, idle_timeout);
        let client = Client { router: router.clone(), peer, idle_timeout, stopping: app.host.stopping.child_token() };
        match acceptor.clone() {
            None => app.host.tasks.spawn(client.serve(connection)),
            Some(acceptor) => app.host.tasks.spawn(async move {
                if let Some(Ok(stream)) = client.stopping.run_until_cancelled(tls::accept(acceptor, connection)).await {
                    client.serve(stream).await;
                }
            }),
        };
    }
}

struct Client {
    router: Router,
    peer: SocketAddr,
    idle_timeout: Duration,
    stopping: CancellationToken,
}

impl Client {
    async fn serve(self, stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) {
        let Self { router, peer, idle_timeout, stopping } = self;
        let router = TowerToHyperService::new(router);
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            let left_unread = Arc::new(AtomicBool::new(false));
            let answer = router.call(request.map(|body| TimedBody::new(body, idle_timeout, left_unread.clone())));
            async move {
                let answer = answer.await;
                // hyper closes a connection if it can't skip the unread body at once. Yielding lets it say so in the
                // response, so that the client does not send its next request on that connection and lose it.
                if left_unread.load(Ordering::Relaxed) {
                    tokio::task::yield_now().await;
                }
                answer
            }
        });
        // The header timeout starts when the previous response ends, so it also closes idle connections.
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(idle_timeout);
        let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
        if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            _ = connection.await;
        }
    }
}

fn answer_to(refusal: Refusal) -> Vec<u8> {
    let body = serde_json::to_string(&Problem::from(refusal)).unwrap_or_default();
    let head = "HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/problem+json\r\nretry-after: 1\r\nconnection: close";
    format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

/// Writes a fixed response without parsing the request, and closes the connection.
pub async fn reject(stream: &mut TcpStream, answer: &[u8]) -> io::Result<()> {
    let answered = async {
        stream.write_all(answer).await?;
        stream.shutdown().await?;
        // Closing with the request unread would reset the connection, and lose the answer.
        tokio::io::copy(&mut stream.take(MAX_UNREAD_BYTES), &mut tokio::io::sink()).await.map(drop)
    };
    tokio::time::timeout(REJECT_TIMEOUT, answered).await?
}
