import { pauseMs } from "./backoff";
import type { Client } from "./client";
import type { InboxPage } from "./types";

/** A page can't see the socket's pings, so it asks for a sign of life itself. */
const PROBE_MS = 20_000;
const UNAUTHORIZED = 4401;

export interface InboxListener {
  /** In order, and with no notification twice. One with none brings a new read mark. */
  onPage(page: InboxPage): void;
  onConnection?(isOpen: boolean): void;
  onSignedOut?(): void;
}

type Frame = { type: "reply"; id?: string; status: number } | ({ type: "notifications" } & InboxPage);

/** Follows an inbox past `after`, across lost connections, until the returned function is called. */
export function followInbox(client: Client, user: string, after: number, listener: InboxListener): () => void {
  let [cursor, failures, hasAnswered] = [after, 0, true];
  let socket: WebSocket | undefined;
  let retry: number | undefined;

  const listen = (): void =>
    socket?.send(JSON.stringify({ op: "listen", id: "listen", user, after: cursor, marks: true }));

  function receive(frame: Frame): void {
    hasAnswered = true;
    if (frame.type === "notifications") {
      const notifications = frame.notifications.filter(({ seq }) => seq > cursor);
      cursor = Math.max(cursor, frame.next);
      listener.onPage({ ...frame, notifications });
    } else if (frame.id === "listen" && frame.status >= 400) {
      tryLater();
    } else if (frame.id === "listen") {
      failures = 0;
      listener.onConnection?.(true);
    }
  }

  function hangUp(): void {
    clearTimeout(retry);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = undefined;
  }

  function tryLater(): void {
    hangUp();
    listener.onConnection?.(false);
    retry = window.setTimeout(connect, pauseMs(failures++));
  }

  function connect(): void {
    hangUp();
    hasAnswered = true;
    socket = new WebSocket(client.url(["socket"]).href.replace(/^http/, "ws"));
    socket.onopen = () => {
      socket?.send(JSON.stringify({ op: "auth", token: client.token }));
      listen();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code !== UNAUTHORIZED) return tryLater();
      stop();
      listener.onSignedOut?.();
    };
  }

  const probe = setInterval(() => {
    if (socket && !hasAnswered) return tryLater();
    hasAnswered = false;
    if (socket?.readyState === WebSocket.OPEN) listen();
  }, PROBE_MS);
  // A phone drops its connections while it sleeps, and does not say so.
  const wake = (): void => void (document.hidden || connect());
  const events = new AbortController();
  addEventListener("online", connect, events);
  document.addEventListener("visibilitychange", wake, events);

  function stop(): void {
    clearInterval(probe);
    events.abort();
    hangUp();
  }

  connect();
  return stop;
}
