//! The null server: Waypost's stack, with nothing behind it.
//!
//! The last number in a message is how many bytes to answer with. They are the end of one text that is made at the
//! start. After a `listen` a socket is no longer read, and a `publish` sends its bytes to all such sockets.

use std::io;
use std::sync::Arc;
use std::thread;

use axum::{Router, body::Bytes, extract::Request, http::StatusCode, routing::get, serve::ListenerExt};
use clap::value_parser;
use tokio::{net::TcpListener, runtime, sync::Mutex, task::JoinSet};
use waypost_bench::SOCKET_PATH;
use waypost_server::{JsonText, Socket};

use crate::terminal::say;

const LONGEST_ANSWER_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Null {
    #[arg(long, value_parser = value_parser!(u16).range(1..=4096))]
    threads: u16,
    /// The text looks like notifications of this size, so that the load has the same work in reading it
    #[arg(long, value_parser = value_parser!(u32).range(..=LONGEST_ANSWER_BYTES as i64))]
    notification_bytes: u32,
}

type Listeners = Arc<Mutex<Vec<Socket>>>;

impl Null {
    pub fn run(self) -> anyhow::Result<()> {
        // The null server exits when its standard input closes, which happens however the benchmark ends.
        thread::spawn(|| {
            _ = io::copy(&mut io::stdin(), &mut io::sink());
            std::process::exit(0);
        });
        let mut builder = if self.threads == 1 {
            runtime::Builder::new_current_thread()
        } else {
            runtime::Builder::new_multi_thread()
        };
        builder.worker_threads(self.threads.into()).enable_all();
        tokio::task::block_in_place(|| builder.build()?.block_on(self.serve()))
    }

    async fn serve(self) -> anyhow::Result<()> {
        let (text, listeners) = (&*text(self.notification_bytes as usize).leak(), Listeners::default());
        let upgrade = move |request: Request| async move {
            let accepted = Socket::accept(&mut request.into_parts().0, LONGEST_ANSWER_BYTES);
            let (response, opened) = accepted.map_err(|_| StatusCode::BAD_REQUEST)?;
            tokio::spawn(async move {
                if let Some(socket) = opened.await {
                    converse(socket, text, listeners, self.threads.into()).await;
                }
            });
            Ok::<_, StatusCode>(response)
        };
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        say(listener.local_addr()?.to_string())?;
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        Ok(axum::serve(listener, Router::new().route(SOCKET_PATH, get(upgrade)).into_make_service()).await?)
    }
}

fn text(notification_bytes: usize) -> String {
    let start = r#",{"seq":1000,"order":1800000000000000,"at":"2027-01-15T08:00:00.000000Z","text":""#;
    let filler = "x".repeat(notification_bytes.saturating_sub(start.len() + r#""}"#.len()));
    let notification = format!(r#"{start}{filler}"}}"#);
    notification.repeat(LONGEST_ANSWER_BYTES.div_ceil(notification.len())) + r#"],"last_seq":1000}}"#
}

async fn converse(mut socket: Socket, text: &'static str, listeners: Listeners, threads: usize) {
    while let Ok(call) = socket.receive().await {
        let call = String::from_utf8_lossy(&call);
        let digits = call.trim_end_matches('}').rsplit(':').next();
        let bytes = digits.and_then(|digits| digits.parse().ok()).unwrap_or(0);
        let answer = &text[text.len().saturating_sub(bytes)..];
        if call.starts_with(r#"{"op":"listen""#) {
            let mut listeners = listeners.lock().await;
            _ = send(listeners.push_mut(socket), answer).await;
            return;
        }
        if call.starts_with(r#"{"op":"publish""#) {
            broadcast(&mut *listeners.lock().await, answer, threads).await;
        }
        if send(&mut socket, answer).await.is_err() {
            return;
        }
    }
}

/// A plain loop on each thread, so that no task is woken for a socket.
async fn broadcast(listeners: &mut Vec<Socket>, text: &'static str, threads: usize) {
    let mut loops = JoinSet::new();
    for threads_left in (1..=threads).rev() {
        let mut share = listeners.split_off(listeners.len() - listeners.len() / threads_left);
        loops.spawn(async move {
            for socket in &mut share {
                _ = send(socket, text).await;
            }
            share
        });
    }
    listeners.extend(loops.join_all().await.into_iter().flatten());
}

async fn send(socket: &mut Socket, text: &'static str) -> io::Result<()> {
    let mut message = JsonText::default();
    message.push_shared(Bytes::from_static(text.as_bytes()));
    socket.send(message).await?;
    socket.flush().await
}
