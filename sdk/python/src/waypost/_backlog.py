"""Holds location reports in order of time until they are answered. It does no I/O, so both clients share it."""

import bisect
import hashlib
import itertools
import json
import logging
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Any

from ._call import new_key, to_json
from ._errors import ApiError
from .types import BatchResult, ReportFields

OnDropped = Callable[[ReportFields], object]
OnRefused = Callable[[ReportFields, ApiError], object]

BATCH_REPORTS = 500
SAVED_FORMAT = 1
RFC_3339 = re.compile(r"(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d:\d\d)(?:\.(\d+))?(?:[Zz]|([+-]\d\d:\d\d))")

log = logging.getLogger("waypost")


def log_dropped(report: ReportFields) -> None:
    log.warning("the queue is full, so the report of %s was dropped", report["at"])


def log_refused(report: ReportFields, error: ApiError) -> None:
    log.warning("the report of %s was refused: %s", report["at"], error)


def read_time(text: object) -> datetime:
    match = RFC_3339.fullmatch(text) if isinstance(text, str) else None
    if not match:
        raise ValueError(f"`at` must be an RFC 3339 time with an offset, and is {text!r}")
    # Python 3.10 reads neither `Z` nor every length of fraction.
    day, clock, fraction, offset = match.groups("")
    return datetime.fromisoformat(f"{day}T{clock}.{fraction[:6]:0<6}{offset or '+00:00'}")


@dataclass(eq=False)
class Entry:
    at: datetime
    report: ReportFields
    id: str
    was_tried: bool


@dataclass
class Batch:
    entries: list[Entry]

    @property
    def reports(self) -> list[ReportFields]:
        return [entry.report for entry in self.entries]

    @property
    def key(self) -> str:
        """The same for the same reports, in any process."""
        return hashlib.sha256(" ".join(entry.id for entry in self.entries).encode()).hexdigest()[:32]


class Backlog:
    def __init__(
        self, user: str | None, capacity: int, saved: str | None, on_dropped: OnDropped, on_refused: OnRefused
    ) -> None:
        if capacity < 1:
            raise ValueError("`capacity` must be 1 or more")
        self._user = user
        self._capacity = capacity
        self._on_dropped = on_dropped
        self._on_refused = on_refused
        self._batch_reports = BATCH_REPORTS if user is None else 1
        self._entries: list[Entry] = []
        self._lock = threading.Lock()
        if saved is not None:
            self._load(saved)

    @property
    def pending(self) -> int:
        """How many reports wait."""
        return len(self._entries)

    def add(self, report: ReportFields) -> None:
        """Keeps a copy of the report until it is flushed, with `at` set to now if it has none."""
        copy: ReportFields = json.loads(to_json(report))
        if copy.get("at") is None:
            copy["at"] = datetime.now(timezone.utc).isoformat()
        self._insert(copy, new_key(), was_tried=False)

    def save(self) -> str:
        """Its contents as JSON, for a later queue's `saved`."""
        with self._lock:
            entries = [[entry.report, entry.id, entry.was_tried] for entry in self._entries]
        return json.dumps({"format": SAVED_FORMAT, "entries": entries})

    def _load(self, saved: str) -> None:
        try:
            contents = json.loads(saved)
            if contents["format"] != SAVED_FORMAT:
                raise ValueError(f"its format is {contents['format']!r}")
            entries: list[tuple[Any, str, bool]] = [
                ({**report}, str(id), bool(was_tried)) for report, id, was_tried in contents["entries"]
            ]
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"`saved` is not what a queue's `save` gave: {error!r}") from None
        for entry in entries:
            self._insert(*entry)

    def _insert(self, report: ReportFields, id: str, was_tried: bool) -> None:
        if self._user is None and not report.get("user"):
            raise ValueError("a report in a service's queue needs a `user`")
        entry = Entry(read_time(report.get("at")), report, id, was_tried)
        with self._lock:
            bisect.insort(self._entries, entry, key=lambda entry: entry.at)
            dropped = self._entries.pop(0) if len(self._entries) > self._capacity else None
        if dropped:
            self._on_dropped(dropped.report)

    def _next_batch(self) -> Batch | None:
        with self._lock:
            # What was tried goes again as it was, without newer reports, so that its key is the same.
            for _, alike in itertools.groupby(self._entries, lambda entry: entry.was_tried):
                entries = list(itertools.islice(alike, self._batch_reports))
                for entry in entries:
                    entry.was_tried = True
                return Batch(entries)
        return None

    def _remove(self, batch: Batch) -> None:
        with self._lock:
            for entry in batch.entries:
                # It may have been dropped meanwhile.
                if entry in self._entries:
                    self._entries.remove(entry)

    def _answered(self, batch: Batch, results: list[BatchResult]) -> None:
        self._remove(batch)
        for report, result in zip(batch.reports, results, strict=False):
            if "error" in result:
                problem = result["error"]
                error = ApiError(problem["detail"], problem["status"], problem["code"], problem.get("pointer"))
                self._on_refused(report, error)

    def _refused(self, batch: Batch, error: ApiError) -> None:
        """Raises the error unless the reports are to blame for it."""
        if error.code == "idempotency_key_reused":
            # Only these reports have this key, so they were taken under an earlier token.
            self._remove(batch)
        elif error.status != 413 and (error.status != 400 or error.code is None):
            raise error
        elif len(batch.entries) > 1:
            self._batch_reports = len(batch.entries) // 2
        else:
            self._remove(batch)
            self._on_refused(batch.reports[0], error)
