//! The task of an authenticated socket. It reads the calls, and writes the replies and notifications.
//!
//! While a client does not read, the task waits in a write and takes no more calls. So it holds only a bounded number
//! of replies and a cursor, and no other task waits for it.

use std::{
    collections::VecDeque,
    future::{pending, ready},
};

use futures_util::{FutureExt, StreamExt, stream::FuturesUnordered};
use serde_json::Value;
use tokio::time::sleep;
use waypost_api::{
    common::{answer::Answer, text::JsonText},
    frames::{ClientFrame, Op, ServerFrame},
};
use waypost_model::Refusal;
use waypost_runtime::session::StreamGuard;

use super::{
    calls::{self, Listening, StartedCall},
    close::CloseReason,
    transport::Socket,
};
use crate::calls::{ApiSession, PageSize};

/// At either of these limits, the socket is not read until a call is answered.
const MAX_CALLS_IN_FLIGHT: usize = 256;
const MAX_BYTES_IN_FLIGHT: usize = 4 << 20;

struct InFlight {
    id: Option<Value>,
    bytes: usize,
    reads_first: bool,
    call: StartedCall,
}

pub struct SocketTask<'a> {
    socket: &'a mut Socket,
    session: ApiSession,
    calls: VecDeque<InFlight>,
    bytes_in_flight: usize,
    listening: Option<Listening>,
}

impl<'a> SocketTask<'a> {
    pub fn new(socket: &'a mut Socket, session: ApiSession) -> Self {
        Self { socket, session, calls: VecDeque::new(), bytes_in_flight: 0, listening: None }
    }

    /// Runs until the socket must close. The calls that were already accepted are answered first.
    pub async fn run(mut self, guard: StreamGuard) -> CloseReason {
        let Err(reason) = self.serve_calls(&guard).await;
        while !self.calls.is_empty() && !matches!(reason, CloseReason::Gone) {
            let answer = next_answer(&mut self.calls).await;
            if let Err(broken) = self.reply(answer).await {
                return broken;
            }
        }
        reason
    }

    async fn serve_calls(&mut self, guard: &StreamGuard) -> Result<std::convert::Infallible, CloseReason> {
        let app = self.session.app().clone();
        // Use a child token, so that sockets do not contend for the parent's lock.
        let stopping = app.host.stopping.child_token();
        let next_heartbeat = async || {
            tokio::select! {
                biased;
                () = stopping.cancelled() => Err(CloseReason::Stopping),
                () = guard.ended() => Err(guard.cause().into()),
                () = sleep(app.settings.heartbeat) => Ok(()),
            }
        };
        // `FuturesUnordered` polls these rare events only when one has woken, and not at every call.
        let mut rare_events = FuturesUnordered::from_iter([next_heartbeat()]);
        loop {
            let has_room = self.has_room();
            let has_unsent = self.socket.has_unsent();
            tokio::select! {
                biased;
                Some(heartbeat) = rare_events.next() => {
                    heartbeat?;
                    self.socket.ping();
                    rare_events.push(next_heartbeat());
                }
                answer = next_answer(&mut self.calls) => self.reply(answer).await?,
                message = self.socket.receive(), if has_room => self.start(&message?).await,
                () = inbox_ready(&mut self.listening) => Box::pin(self.send_notifications()).await?,
                () = ready(()), if has_unsent => self.socket.flush().await?,
            }
        }
    }

    /// Whether to read another call. None is read behind a query, a patch or an `if_match`, which would otherwise see
    /// the effects of later calls.
    fn has_room(&self) -> bool {
        self.calls.len() < MAX_CALLS_IN_FLIGHT
            && self.bytes_in_flight < MAX_BYTES_IN_FLIGHT
            && !self.calls.back().is_some_and(|last| last.reads_first)
    }

    async fn start(&mut self, message: &[u8]) {
        let (id, mut frame) = ClientFrame::read(message, self.session.limits().max_nesting);
        if frame.as_ref().is_ok_and(|frame| calls::reads_records_first(&self.session, frame.op)) {
            frame = Box::pin(self.session.sync()).await.and(frame);
        }
        let reads_first = frame.as_ref().is_ok_and(|frame| frame.op == Op::Query || frame.is_conditional());
        let started = frame.and_then(|frame| calls::start(&self.session, &mut self.listening, frame));
        let call = started.unwrap_or_else(|refusal| ready(Err(refusal)).boxed());
        self.bytes_in_flight += message.len();
        self.calls.push_back(InFlight { id, bytes: message.len(), reads_first, call });
    }

    /// Sends the reply to the oldest call.
    async fn reply(&mut self, answer: Result<Answer, Refusal>) -> Result<(), CloseReason> {
        let Some(InFlight { id, bytes, .. }) = self.calls.pop_front() else { return Ok(()) };
        self.bytes_in_flight -= bytes;
        Ok(self.socket.send(ServerFrame::reply(id, answer)).await?)
    }

    async fn send_notifications(&mut self) -> Result<(), CloseReason> {
        let Some(listening) = &mut self.listening else { return Ok(()) };
        let read = self.session.next_page(&mut listening.reader, PageSize::STREAM).await?;
        if listening.note_mark(read.fields.read_seq) || read.has_news {
            self.socket.send(JsonText::around(&ServerFrame::Notifications(read.fields), read.notifications)).await?;
        }
        Ok(())
    }
}

async fn next_answer(calls: &mut VecDeque<InFlight>) -> Result<Answer, Refusal> {
    match calls.front_mut() {
        Some(oldest) => (&mut oldest.call).await,
        None => pending().await,
    }
}

async fn inbox_ready(listening: &mut Option<Listening>) {
    match listening {
        Some(listening) => listening.reader.ready().await,
        None => pending().await,
    }
}
