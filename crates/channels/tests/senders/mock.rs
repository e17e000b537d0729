//! An HTTP server on loopback that records requests and gives the answers that it is told to.

use std::{
    collections::{HashMap, VecDeque},
    convert::Infallible,
    sync::Arc,
};

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::{Request, Response, body::Incoming, http::request::Parts, server::conn, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo};
use parking_lot::Mutex;
use rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use serde_json::Value;
use tokio::{net::TcpListener, sync::Notify};
use tokio_rustls::TlsAcceptor;

use crate::servers::Certificates;

pub struct Seen {
    pub head: Parts,
    pub body: Bytes,
    pub connection: usize,
}

impl Seen {
    pub fn header(&self, name: &str) -> &str {
        self.head.headers[name].to_str().unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    pub fn form(&self) -> HashMap<String, String> {
        form_urlencoded::parse(&self.body).into_owned().collect()
    }
}

#[derive(Default)]
struct State {
    seen: Mutex<Vec<Seen>>,
    answers: Mutex<VecDeque<Response<Full<Bytes>>>>,
    arrived: Notify,
}

/// Answers 200 unless told otherwise, and never answers `/hang`.
pub struct Mock {
    pub url: String,
    state: Arc<State>,
}

impl Mock {
    pub async fn start() -> Self {
        Self::listen(None).await
    }

    /// It speaks only `protocol`: `h2` or `http/1.1`.
    pub async fn start_tls(certificates: &Certificates, protocol: &str) -> Self {
        let chain = vec![CertificateDer::from_pem_file(&certificates.certificate_file).unwrap()];
        let key = PrivateKeyDer::from_pem_file(&certificates.key_file).unwrap();
        #[allow(deprecated, reason = "ring is the provider that the server uses")]
        let builder = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let builder = builder.with_safe_default_protocol_versions().unwrap();
        let mut config = builder.with_no_client_auth().with_single_cert(chain, key).unwrap();
        config.alpn_protocols = vec![protocol.into()];
        Self::listen(Some(Arc::new(config).into())).await
    }

    async fn listen(tls: Option<TlsAcceptor>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let mock = Self { url, state: Arc::default() };
        let state = mock.state.clone();
        tokio::spawn(async move {
            for connection in 0.. {
                let (stream, _) = listener.accept().await.unwrap();
                let (state, tls) = (state.clone(), tls.clone());
                let service = service_fn(move |request| serve(state.clone(), request, connection));
                tokio::spawn(async move {
                    let http1 = conn::http1::Builder::new();
                    let Some(tls) = tls else {
                        return drop(http1.serve_connection(TokioIo::new(stream), service).await);
                    };
                    let Ok(stream) = tls.accept(stream).await else { return };
                    _ = if stream.get_ref().1.alpn_protocol() == Some(b"h2") {
                        conn::http2::Builder::new(TokioExecutor::new())
                            .serve_connection(TokioIo::new(stream), service)
                            .await
                    } else {
                        http1.serve_connection(TokioIo::new(stream), service).await
                    };
                });
            }
        });
        mock
    }

    pub fn answer(&self, status: u16, body: impl ToString) {
        self.answer_with(status, &[], body);
    }

    pub fn answer_with(&self, status: u16, headers: &[(&str, &str)], body: impl ToString) {
        let head =
            headers.iter().fold(Response::builder().status(status), |head, (name, value)| head.header(*name, *value));
        self.state.answers.lock().push_back(head.body(body.to_string().into()).unwrap());
    }

    /// The requests since the last call.
    pub fn take(&self) -> Vec<Seen> {
        std::mem::take(&mut self.state.seen.lock())
    }

    pub fn only(&self) -> Seen {
        let mut seen = self.take();
        assert_eq!(seen.len(), 1);
        seen.remove(0)
    }

    pub async fn wait_for(&self, count: usize) {
        while self.state.seen.lock().len() < count {
            self.state.arrived.notified().await;
        }
    }
}

async fn serve(
    state: Arc<State>,
    request: Request<Incoming>,
    connection: usize,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let hangs = head.uri.path() == "/hang";
    let body = body.collect().await.map(|body| body.to_bytes()).unwrap_or_default();
    state.seen.lock().push(Seen { head, body, connection });
    state.arrived.notify_one();
    if hangs {
        std::future::pending::<()>().await;
    }
    Ok(state.answers.lock().pop_front().unwrap_or_default())
}
