"""The queue of location reports, as a member's and as a service's."""

from datetime import datetime, timedelta, timezone

import pytest

from stage.proxy import HANG_UP, LOSE_ANSWER

EMPTIED = {"pending": 0, "dropped": 0, "refused": []}


class Reporter:
    """Reports where `ann` is, while `backend` watches."""

    def __init__(self, sdk, space, proxy, is_service):
        self.sdk, self.space, self.proxy, self.is_service = sdk, space, proxy, is_service
        self.user, self.token = ("backend", space.service) if is_service else ("ann", space.ann)
        for place in "abcd":
            space.call("PUT", f"/places/{place}", {})
        space.call("PUT", "/users/backend/subscriptions/watch", {"type": "presence", "on": ["enter"]})

    def open(self, capacity=100, saved=None):
        self.sdk.connect(self.space, self.token, self.proxy.url)
        self.sdk.call("queue_open", user=None if self.is_service else "me", capacity=capacity, saved=saved)

    def add(self, place, **fields):
        self.sdk.call("queue_add", report={"place": place, **fields, **({"user": "ann"} if self.is_service else {})})

    def flush(self):
        return self.sdk.call("queue_flush")

    def entered(self):
        return [notification["place"] for notification in self.space.inbox("backend")]


@pytest.fixture(params=["member", "service"])
def reporter(request, sdk, space, proxy):
    return Reporter(sdk, space, proxy, request.param == "service")


def minutes_ago(minutes, offset_hours=0):
    return (datetime.now(timezone(timedelta(hours=offset_hours))) - timedelta(minutes=minutes)).isoformat()


def test_reports_made_while_the_server_is_down_arrive_as_a_backlog(reporter, sdk, space, server, proxy):
    reporter.open()
    server.kill()
    before = datetime.now(timezone.utc) - timedelta(seconds=1)
    reporter.add("d")
    after = datetime.now(timezone.utc)
    # As text, these times would sort the other way round.
    reporter.add("b", at=minutes_ago(20))
    reporter.add("a", at=minutes_ago(30, offset_hours=5))
    reporter.add("c", at=minutes_ago(10, offset_hours=-5))
    assert reporter.flush() == {**EMPTIED, "pending": 4}

    saved = sdk.call("queue_save")
    reporter.open()
    server.start()
    proxy.requests.clear()
    reporter.open(saved=saved)
    assert reporter.flush() == EMPTIED
    assert reporter.entered() == ["a", "b", "c", "d"]
    assert before <= datetime.fromisoformat(space.inbox("backend")[-1]["occurred_at"]) <= after
    assert len(proxy.requests) < 4 if reporter.is_service else len(proxy.requests) >= 4


def test_a_report_keeps_its_key_when_it_is_saved_and_loaded(reporter, sdk, proxy):
    reporter.open()
    proxy.standing_fault = LOSE_ANSWER
    reporter.add("a")
    assert reporter.flush() == {**EMPTIED, "pending": 1}

    reporter.open(saved=sdk.call("queue_save"))
    proxy.standing_fault = None
    assert reporter.flush() == EMPTIED
    assert reporter.entered() == ["a"]
    [key] = {request.key for request in proxy.requests}
    assert key


def test_a_report_that_is_added_after_a_lost_answer_does_not_reuse_its_key(reporter, proxy):
    reporter.open()
    proxy.standing_fault = LOSE_ANSWER
    reporter.add("a")
    assert reporter.flush()["pending"] == 1
    reporter.add("b")
    proxy.standing_fault = None
    assert reporter.flush() == EMPTIED
    assert reporter.entered() == ["a", "b"]


def test_a_report_that_was_taken_under_an_earlier_token_is_not_called_refused(reporter, sdk, space, proxy):
    """The server answers `idempotency_key_reused` when a key comes again with another token."""
    reporter.open()
    proxy.standing_fault = LOSE_ANSWER
    reporter.add("a")
    assert reporter.flush()["pending"] == 1

    reporter.token = space.call("POST", f"/users/{reporter.user}/tokens", {})["token"]
    reporter.open(saved=sdk.call("queue_save"))
    proxy.standing_fault = None
    assert reporter.flush() == EMPTIED
    assert reporter.entered() == ["a"]


def test_a_refused_report_is_told_and_holds_up_no_other(reporter):
    reporter.open()
    for place in ["a", "attic", "b"]:
        reporter.add(place)
    assert reporter.flush() == {**EMPTIED, "refused": ["unknown_place"]}
    assert reporter.entered() == ["a", "b"]


def test_a_full_queue_drops_the_oldest(reporter, proxy):
    reporter.open(capacity=2)
    proxy.standing_fault = HANG_UP
    for place in "abcd":
        reporter.add(place)
    assert reporter.flush() == {**EMPTIED, "pending": 2, "dropped": 2}
    proxy.standing_fault = None
    assert reporter.flush() == {**EMPTIED, "dropped": 2}
    assert reporter.entered() == ["c", "d"]


def test_reports_are_kept_while_the_token_is_refused(reporter, space):
    reporter.open()
    [token] = space.items(f"/users/{reporter.user}/tokens")
    space.call("DELETE", f"/users/{reporter.user}/tokens/{token['id']}")
    reporter.add("a")
    assert reporter.flush() == {**EMPTIED, "pending": 1}
