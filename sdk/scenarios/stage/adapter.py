"""The driver's end of the protocol in README.md."""

import json
import os
import select
import shlex
import subprocess
import sys
import tempfile

from stage import PATIENCE_S, ROOT

TRIES = 4

COMMANDS = {
    "python": [sys.executable, "sdk/python/tests/adapter.py"],
    "python-async": [sys.executable, "sdk/python/tests/adapter.py", "--async"],
    "typescript": ["node", "sdk/typescript/test/adapter.mjs"],
    "rust": ["target/debug/examples/scenario_adapter"],
}


class Adapter:
    def __init__(self, name):
        replacement = os.environ.get(f"WAYPOST_ADAPTER_{name.upper().replace('-', '_')}")
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115 - `end` closes it.
        self.is_busy = False
        self.connection = None
        self.process = subprocess.Popen(
            shlex.split(replacement) if replacement else COMMANDS[name],
            cwd=ROOT,
            env={key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
            | {"PYTHONPATH": str(ROOT / "sdk/python/src")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            encoding="utf-8",
        )

    def send(self, op, **fields):
        self.is_busy = True
        print(json.dumps({"op": op, **fields}), file=self.process.stdin, flush=True)

    def receive(self):
        has_answer = select.select([self.process.stdout], [], [], PATIENCE_S)[0]
        line = self.process.stdout.readline() if has_answer else ""
        assert line, "the adapter exited" if has_answer else "the adapter did not answer"
        self.is_busy = False
        return json.loads(line)

    def result(self):
        answer = self.receive()
        assert not answer.get("error"), answer
        return answer.get("ok")

    def error(self):
        answer = self.receive()
        assert answer.get("error"), answer
        return {"status": None, "pointer": None, **answer["error"]}

    def call(self, op, **fields):
        self.send(op, **fields)
        return self.result()

    def fail(self, op, **fields):
        self.send(op, **fields)
        return self.error()

    def connect(self, space, token, *urls):
        self.connection = {"urls": urls, "space": space.id, "token": token}
        self.call("connect", **self.connection)

    def let_go(self):
        """Stops its iterator and queue, and says whether it is fit for another test."""
        self.log.seek(0)
        print(self.log.read(), end="", file=sys.stderr)
        self.log.truncate(0)
        if self.is_busy or self.process.poll() is not None:
            return False
        if self.connection:
            self.call("connect", **self.connection)
        return True

    def end(self):
        self.process.kill()
        self.process.wait()
        self.log.close()
