//! The WebSocket. `docs/reference/socket.md` describes its frames.

mod calls;
mod close;
mod task;
mod transport;

use std::{sync::Arc, time::Duration};

use waypost_api::frames::{ClientFrame, Op, ServerFrame};
use waypost_model::{Code, Id, Refusal};
use waypost_runtime::session::{Purpose, StreamGuard};

use self::{close::CloseReason, task::SocketTask};
use crate::{app::App, calls::ApiSession};

pub use transport::Socket;

const TIME_TO_AUTHENTICATE: Duration = Duration::from_secs(10);

/// Serves a socket until it closes. `admitted` is `Some` if the handshake had a token.
///
/// This future is most of an idle socket's memory, so the steps that do not last are boxed.
pub async fn serve(socket: &mut Socket, app: &Arc<App>, space: &Id, admitted: Option<(ApiSession, StreamGuard)>) {
    let admitted = match admitted {
        Some(admitted) => Ok(admitted),
        None => Box::pin(authenticate(socket, app, space)).await,
    };
    let reason = match admitted {
        Ok((session, guard)) => SocketTask::new(socket, session).run(guard).await,
        Err(reason) => reason,
    };
    Box::pin(reason.close(socket)).await;
}

async fn authenticate(
    socket: &mut Socket,
    app: &Arc<App>,
    space: &Id,
) -> Result<(ApiSession, StreamGuard), CloseReason> {
    let no_token = || Refusal::new(Code::Unauthorized, "the first frame must be an `auth` with a `token`");
    let message = tokio::select! {
        message = socket.receive() => message?,
        () = tokio::time::sleep(TIME_TO_AUTHENTICATE) => return Err(no_token().into()),
        () = app.host.stopping.cancelled() => return Err(CloseReason::Stopping),
    };
    let (id, frame) = ClientFrame::read(&message, app.settings.limits.max_nesting);
    let admit = async {
        let frame = frame?;
        let token = frame.token.filter(|_| frame.op == Op::Auth).ok_or_else(no_token)?;
        let session = ApiSession::new(app, app.open_session(space, &token, Purpose::Anything).await?);
        session.admit()?;
        session.guard_stream().map(|guard| (session, guard))
    };
    let admitted = admit.await;
    let answer = admitted.as_ref().map(|(session, _)| calls::identity(session)).map_err(Refusal::clone);
    socket.send(ServerFrame::reply(id, answer)).await?;
    Ok(admitted?)
}
