"""A loopback proxy that keeps its address while the server restarts, records requests, and makes faults."""

import contextlib
import http.client
import json
import select
import socket
import socketserver
import threading
import time
from dataclasses import dataclass

from stage import PATIENCE_S

# Faults. A `Refusal` is one too.
HANG_UP = "hang up before the server has the request"
LOSE_ANSWER = "hang up once the server has answered"


@dataclass
class Refusal:
    status: int
    code: str | None = None
    retry_after: str | None = None

    def __bytes__(self):
        """With no code, it is a gateway's own page."""
        problem = {"title": "Refused", "status": self.status, "code": self.code, "detail": "the proxy says no"}
        kind, body = ("application/problem+json", json.dumps(problem)) if self.code else ("text/html", "<h1>No</h1>")
        head = f"HTTP/1.1 {self.status} Refused\r\nconnection: close\r\ncontent-type: {kind}\r\n"
        if self.retry_after:
            head += f"retry-after: {self.retry_after}\r\n"
        return f"{head}content-length: {len(body)}\r\n\r\n{body}".encode()


@dataclass
class Request:
    line: str
    key: str | None
    body: bytes
    arrived_s: float


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.upstream = server
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.requests = []
        # One for each of the next requests, and then `standing_fault` for all.
        self.faults = []
        self.standing_fault = None
        # Two byte strings of one length: in answers, the second takes the place of the first.
        self.rewrite = (b"", b"")
        self.clients = set()
        self.changed = threading.Condition()
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def server_close(self):
        self.shutdown()
        self.go_down()
        super().server_close()

    def go_down(self):
        with self.changed:
            self.standing_fault = HANG_UP
            for client in self.clients:
                with contextlib.suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)

    def wait_for_requests(self, count):
        with self.changed:
            assert self.changed.wait_for(lambda: len(self.requests) >= count, PATIENCE_S), self.requests

    def record(self, request):
        """Gives the fault that it is to meet."""
        with self.changed:
            self.requests.append(request)
            self.changed.notify_all()
            return self.faults.pop(0) if self.faults else self.standing_fault


class Exchange(socketserver.StreamRequestHandler):
    """One request to a connection, so that each fault meets exactly one try."""

    disable_nagle_algorithm = True

    def handle(self):
        with self.server.changed:
            self.server.clients.add(self.connection)
        with contextlib.suppress(OSError):
            self.serve()
        with self.server.changed:
            self.server.clients.remove(self.connection)

    def serve(self):
        line = self.rfile.readline().decode()
        if not line:
            return
        headers = http.client.parse_headers(self.rfile)
        body = self.rfile.read(int(headers.get("content-length", 0)))
        fault = self.server.record(Request(line.strip(), headers["idempotency-key"], body, time.monotonic()))
        port = self.server.upstream.port
        if isinstance(fault, Refusal):
            self.connection.sendall(bytes(fault))
        elif fault != HANG_UP and port:
            if "upgrade" not in headers:
                del headers["connection"]
                headers["connection"] = "close"
            head = line + "".join(f"{name}: {value}\r\n" for name, value in headers.items()) + "\r\n"
            with socket.create_connection(("127.0.0.1", port), PATIENCE_S) as upstream:
                upstream.sendall(head.encode() + body)
                if fault == LOSE_ANSWER:
                    upstream.recv(1)
                else:
                    self.relay(upstream)

    def relay(self, upstream):
        while ready := select.select([upstream, self.connection], [], [], PATIENCE_S)[0]:
            data = ready[0].recv(1 << 16)
            if not data:
                return
            if ready[0] is upstream:
                self.connection.sendall(data.replace(*self.server.rewrite))
            else:
                upstream.sendall(data)


@contextlib.contextmanager
def refusing_url():
    """An address that refuses connections. It is held, so that no other program can come to listen there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
