"""Serves the protocol of sdk/scenarios/README.md with `Client`, or given --async, with `AsyncClient`."""

import asyncio
import contextlib
import inspect
import json
import sys

import httpx

from waypost import AsyncClient, Client, Cursor, ETag, Gap, Retry, WaypostError, verify_webhook

IS_ASYNC = "--async" in sys.argv
RETRY = Retry(tries=4, first_pause_s=0.005, longest_pause_s=0.05, longest_retry_after_s=30)


class Adapter:
    def __init__(self):
        # Shared, since making one takes longer than most scenarios.
        self.http = httpx.AsyncClient() if IS_ASYNC else httpx.Client()
        self.loop = asyncio.new_event_loop()

    def finish(self, result):
        return self.loop.run_until_complete(result) if inspect.isawaitable(result) else result

    def connect(self, urls, space, token):
        self.client = (AsyncClient if IS_ASYNC else Client)(urls, token, space=space, retry=RETRY, http=self.http)
        self.etag = ETag()

    def put_place(self, id, body):
        return self.client.put_place(id, body)

    def get_place(self, id):
        return self.client.get_place(id)

    def watch_place(self, id):
        return self.client.get_place(id, etag=self.etag)

    def patch_place(self, id, body):
        return self.client.patch_place(id, body, etag=self.etag)

    def delete_comment(self, publication, id):
        return self.client.delete_comment(publication, id)

    def delete_place(self, id):
        return self.client.delete_place(id)

    def list_places(self, limit):
        async def collect():
            return [place async for place in places]

        places = self.client.iter_places(limit=limit)
        return collect() if IS_ASYNC else list(places)

    def post_publication(self, body):
        return self.client.post_publication(body)

    def admit_guest(self, body):
        return self.client.admit_guest(body)

    def listen(self, user, cursor):
        self.events = self.client.notifications(user, Cursor(**cursor))

    def next(self):
        event = self.finish(anext(self.events)) if IS_ASYNC else next(self.events)
        shown = {"gap": {"rewound": event.rewound}} if isinstance(event, Gap) else {"notification": event}
        return {**shown, "cursor": self.events.cursor._asdict()}

    def queue_open(self, user, capacity, saved):
        self.dropped, self.refused = [], []
        self.queue = self.client.report_queue(
            user,
            capacity=capacity,
            saved=saved,
            on_dropped=self.dropped.append,
            on_refused=lambda _, error: self.refused.append(error.code),
        )

    def queue_add(self, report):
        self.queue.add(report)

    def queue_save(self):
        return self.queue.save()

    def queue_flush(self):
        with contextlib.suppress(WaypostError):
            self.finish(self.queue.flush())
        return {"pending": self.queue.pending, "dropped": len(self.dropped), "refused": self.refused}

    def verify_webhook(self, secret, headers, body):
        return verify_webhook(secret, headers, body.encode())


adapter = Adapter()
for line in sys.stdin:
    fields = json.loads(line)
    try:
        answer = {"ok": adapter.finish(getattr(adapter, fields.pop("op"))(**fields))}
    except WaypostError as error:
        answer = {"error": {name: getattr(error, name) for name in ("status", "code", "detail", "pointer")}}
    except ValueError as error:
        answer = {"error": {"detail": str(error)}}
    print(json.dumps(answer), flush=True)
