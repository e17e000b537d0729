"""Verifies a request from a webhook channel, as Standard Webhooks describes."""

import base64
import hmac
import json
import re
import time
from collections.abc import Iterable
from typing import Protocol

from ._errors import WebhookError
from .types import Notification


class Headers(Protocol):
    """A dict, or any web framework's headers."""

    def items(self) -> Iterable[tuple[str, str]]: ...


def verify_webhook(secret: str, headers: Headers, body: bytes, *, tolerance_s: float = 300) -> list[Notification]:
    """Gives the notifications in a request, or raises `WebhookError`. `body` must be its bytes as they came."""
    key = read_secret(secret)
    found = {name.lower(): value for name, value in headers.items()}
    try:
        id, timestamp, signatures = (found[f"webhook-{name}"] for name in ("id", "timestamp", "signature"))
    except KeyError as name:
        raise WebhookError(f"the header {name} is missing") from None
    if not (id + signatures).isascii() or not re.fullmatch(r"[0-9]{1,15}", timestamp):
        raise WebhookError("a webhook-* header is malformed")
    if not abs(time.time() - int(timestamp)) <= tolerance_s:
        raise WebhookError(f"the timestamp is more than {tolerance_s} s from now")

    expected = "v1," + base64.b64encode(hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256")).decode()
    if not any(hmac.compare_digest(expected, signature) for signature in signatures.split()):
        raise WebhookError("no signature matches")
    return read_notifications(body)


def read_secret(secret: str) -> bytes:
    encoded = secret.removeprefix("whsec_")
    try:
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if not key:
        raise ValueError("a webhook's secret must be `whsec_` and base64")
    return key


def read_notifications(body: bytes) -> list[Notification]:
    try:
        content = json.loads(body)
        messages = content if isinstance(content, list) else [content]
        if all(isinstance(message, dict) for message in messages):
            return [message["data"] if "specversion" in message else message for message in messages]
    except (ValueError, KeyError):
        pass
    raise WebhookError("the body is signed, but holds no notifications")
