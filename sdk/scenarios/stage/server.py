"""The real server, and plain HTTP calls that set a scene without any SDK."""

import itertools
import os
import select
import subprocess

import httpx

from stage import PATIENCE_S, ROOT

ADMIN_TOKEN = "the-scenarios-administrator"


class Server:
    def __init__(self, data):
        self.data = data
        self.port = None
        self.process = None
        self.http = httpx.Client(
            headers={"authorization": f"Bearer {ADMIN_TOKEN}"},
            timeout=PATIENCE_S,
            limits=httpx.Limits(max_keepalive_connections=0),
            trust_env=False,
        )

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Takes a new port each time, since the old one may be another program's by now. A proxy follows it."""
        binary = os.environ.get("WAYPOST_BINARY", ROOT / "target/debug/waypost")
        flags = ["--listen", "127.0.0.1:0", "--outbound-allow", "127.0.0.1/32", "--log-level", "error"]
        self.process = subprocess.Popen(
            [binary, "serve", "--data", self.data, *flags],
            env={"WAYPOST_ADMIN_TOKEN": ADMIN_TOKEN},
            stdout=subprocess.PIPE,
            text=True,
        )
        assert select.select([self.process.stdout], [], [], PATIENCE_S)[0], "the server did not start"
        address = self.process.stdout.readline()
        assert address, "the server exited as it started"
        self.port = int(address.rpartition(":")[2])

    def kill(self):
        self.port = None
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None


class Space:
    """A new space, in which `ann` is a member who subscribes to everything."""

    numbers = itertools.count()

    def __init__(self, server):
        self.server = server
        self.id = f"scene-{next(self.numbers)}"
        self.configure()
        self.ann = self.add_user("ann")
        self.service = self.add_user("backend", role="service")
        self.call("PUT", "/users/ann/subscriptions/all", {"type": "content"})

    def call(self, method, path, body=None):
        response = self.server.http.request(method, f"{self.server.url}/v1/spaces/{self.id}{path}", json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def configure(self, **fields):
        self.call("PUT", "", {"member_rate_per_s": 0, "guests": True, **fields})

    def add_user(self, user, **fields):
        self.call("PUT", f"/users/{user}", fields)
        return self.call("POST", f"/users/{user}/tokens", {})["token"]

    def publish(self, *titles):
        for title in titles:
            self.call("POST", "/publications", {"topics": ["news"], "title": title})

    def expire_inboxes(self):
        self.configure(inbox_retention_s=0)
        self.configure()

    def items(self, path):
        return self.call("GET", f"{path}?limit=1000")["items"]

    def inbox(self, user):
        return self.call("GET", f"/users/{user}/inbox?limit=1000")["notifications"]
