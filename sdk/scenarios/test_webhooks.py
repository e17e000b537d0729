"""Verifying webhooks that the real server sent."""

import base64
import hmac
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from stage import PATIENCE_S

KEY = bytes(range(224, 256))
SECRET = "whsec_" + base64.b64encode(KEY).decode()
OTHER_KEY = bytes(32)


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.received = headers, self.rfile.read(int(headers["content-length"])).decode()
        self.send_response(204)
        self.end_headers()


def real_webhook(space, **fields):
    with HTTPServer(("127.0.0.1", 0), Receiver) as receiver:
        url = f"http://127.0.0.1:{receiver.server_port}/"
        channel = {"type": "webhook", "url": url, "secret": SECRET, "default": True, **fields}
        space.call("PUT", "/users/ann/channels/hook", channel)
        space.publish("Größe 🏛")
        receiver.timeout = PATIENCE_S
        receiver.handle_request()
        space.call("DELETE", "/users/ann/channels/hook")
        return receiver.received


def signed(headers, body, age_s=0, key=KEY):
    timestamp = int(time.time()) - age_s
    digest = hmac.digest(key, f"{headers['webhook-id']}.{timestamp}.{body}".encode(), "sha256")
    signature = "v1," + base64.b64encode(digest).decode()
    return {**headers, "webhook-timestamp": str(timestamp), "webhook-signature": signature}


@pytest.mark.parametrize(
    "fields",
    [{}, {"batch": 10}, {"cloud_events": True}, {"batch": 10, "cloud_events": True}],
    ids=lambda fields: "+".join(fields) or "plain",
)
def test_a_real_webhook_gives_its_notification(sdk, space, fields):
    headers, body = real_webhook(space, **fields)
    [notification] = sdk.call("verify_webhook", secret=SECRET, headers=headers, body=body)
    assert (notification["seq"], notification["type"], notification["items"][0]["title"]) == (1, "content", "Größe 🏛")


def test_one_good_signature_among_several_is_enough(sdk, space):
    headers, body = real_webhook(space)
    other = signed(headers, body, key=OTHER_KEY)["webhook-signature"]
    headers = signed(headers, body, age_s=60)
    headers["webhook-signature"] = f"v2,AAAA v1,!! {other} {headers['webhook-signature']}"
    assert sdk.call("verify_webhook", secret=SECRET, headers=headers, body=body)[0]["seq"] == 1


def test_a_tampered_or_stale_webhook_is_refused(sdk, space):
    headers, body = real_webhook(space)
    timestamp, signature = int(headers["webhook-timestamp"]), headers["webhook-signature"]
    cases = {
        "another body": (headers, body.replace("Größe", "Grüße")),
        "another id": ({**headers, "webhook-id": "other"}, body),
        "another time": ({**headers, "webhook-timestamp": str(timestamp + 1)}, body),
        "no number for a time": ({**headers, "webhook-timestamp": "soon"}, body),
        "another key": (signed(headers, body, key=OTHER_KEY), body),
        "another version": ({**headers, "webhook-signature": signature.replace("v1,", "v2,")}, body),
        "a signature cut short": ({**headers, "webhook-signature": signature[:11]}, body),
        "an empty signature": ({**headers, "webhook-signature": "v1,"}, body),
        "no headers": ({}, body),
        "stale": (signed(headers, body, age_s=600), body),
        "from the future": (signed(headers, body, age_s=-3600), body),
    }
    for name, (their_headers, their_body) in cases.items():
        sdk.send("verify_webhook", secret=SECRET, headers=their_headers, body=their_body)
        assert sdk.receive().get("error"), name
