"""Follows an inbox from a cursor. It does no I/O, so both clients share it."""

import logging
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from ._errors import WaypostError
from ._retry import Retry
from .types import InboxPage, Notification

# Under the 30 s or 60 s after which proxies often end a silent request.
WAIT_S = 25

log = logging.getLogger("waypost")


class Cursor(NamedTuple):
    """The last notification seen. With its `order`, a restore from a backup is always noticed."""

    seq: int = 0
    order: int | None = None


@dataclass(frozen=True)
class Gap:
    """Notifications have expired unread; or if `rewound`, the server was restored and has forgotten some."""

    rewound: bool


class Follower:
    def __init__(self, user: str, cursor: Cursor, retry: Retry) -> None:
        self._user = user
        self._cursor = cursor
        self._retry = retry
        self._failures = 0
        self._ahead: deque[tuple[Notification | Gap, Cursor]] = deque()

    @property
    def cursor(self) -> Cursor:
        """Where to resume so as to get all that follows the last event given."""
        return self._cursor

    def _accept(self, page: InboxPage) -> None:
        self._failures = 0
        notifications = page["notifications"]
        if page.get("gap"):
            seq = notifications[0]["seq"] - 1 if notifications else page["next"]
            self._ahead.append((Gap(page.get("rewound", False)), Cursor(seq)))
        self._ahead.extend((each, Cursor(each["seq"], each["order"])) for each in notifications)

    def _take(self) -> Notification | Gap:
        event, self._cursor = self._ahead.popleft()
        return event

    def _pause_s_or_raise(self, error: WaypostError) -> float:
        if error.status is not None and error.status < 500 and error.status not in (408, 429):
            raise error
        self._failures += 1
        log.warning("can't read the inbox, and will try again: %s", error)
        return self._retry.pause_s(self._failures, error.retry_after_s)
