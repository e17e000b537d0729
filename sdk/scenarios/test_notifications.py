"""The notification iterator."""

import shutil

from stage.adapter import TRIES
from stage.proxy import Refusal

START = {"seq": 0, "order": None}


def listen(sdk, space, *urls, cursor=START):
    sdk.connect(space, space.ann, *urls)
    sdk.call("listen", user="me", cursor=cursor)


def check_notification(event, seq, title):
    notification = event.get("notification")
    assert notification, event
    assert (notification["seq"], notification["type"], notification["items"][0]["title"]) == (seq, "content", title)
    assert event["cursor"] == {"seq": seq, "order": notification["order"]}


def expect(sdk, first_seq, *titles):
    """Gives the cursor after the last."""
    for seq, title in enumerate(titles, first_seq):
        event = sdk.call("next")
        check_notification(event, seq, title)
    return event["cursor"]


def expect_gap(sdk, rewound, seq):
    event = sdk.call("next")
    assert event.get("gap") == {"rewound": rewound}, event
    assert (event["cursor"]["seq"], event["cursor"].get("order")) == (seq, None)


def test_nothing_is_missed_or_repeated_across_a_kill(sdk, space, server, proxy):
    space.publish("a", "b")
    listen(sdk, space, proxy.url)
    expect(sdk, 1, "a", "b")
    space.publish("c")
    expect(sdk, 3, "c")

    sdk.send("next")
    server.kill()
    # It outlasts the tries that a call has.
    proxy.wait_for_requests(len(proxy.requests) + 2 * TRIES)
    proxy.go_down()
    server.start()
    space.publish("d", "e")
    proxy.standing_fault = None
    check_notification(sdk.result(), 4, "d")
    space.publish("f")
    expect(sdk, 5, "e", "f")


def test_a_saved_cursor_resumes_in_the_middle_of_a_page(sdk, space, server):
    space.publish("a", "b", "c")
    listen(sdk, space, server.url)
    cursor = expect(sdk, 1, "a")
    listen(sdk, space, server.url, cursor=cursor)
    expect(sdk, 2, "b", "c")
    listen(sdk, space, server.url, cursor={"seq": 2, "order": None})
    expect(sdk, 3, "c")


def test_it_resumes_through_a_second_url(sdk, space, proxy, second_proxy):
    space.publish("a")
    listen(sdk, space, proxy.url, second_proxy.url)
    expect(sdk, 1, "a")
    assert second_proxy.requests == []

    sdk.send("next")
    proxy.go_down()
    space.publish("b", "c")
    check_notification(sdk.result(), 2, "b")
    expect(sdk, 3, "c")
    assert second_proxy.requests


def test_it_outlasts_refusals_that_pass(sdk, space, proxy):
    space.publish("a")
    proxy.faults = [Refusal(503, "unavailable"), Refusal(502), Refusal(429, "rate_limited", retry_after="0")] * TRIES
    listen(sdk, space, proxy.url)
    expect(sdk, 1, "a")


def test_what_expired_is_a_gap(sdk, space, server):
    space.publish("a", "b")
    space.expire_inboxes()
    space.publish("c")
    listen(sdk, space, server.url)
    expect_gap(sdk, rewound=False, seq=2)
    expect(sdk, 3, "c")


def test_a_gap_with_nothing_after_it_is_told_once(sdk, space, server):
    space.publish("a")
    listen(sdk, space, server.url)
    cursor = expect(sdk, 1, "a")
    space.publish("b")
    space.expire_inboxes()

    listen(sdk, space, server.url, cursor=cursor)
    expect_gap(sdk, rewound=False, seq=2)
    space.publish("c")
    expect(sdk, 3, "c")


def test_a_cursor_past_the_end_is_rewound(sdk, space, server):
    space.publish("a")
    listen(sdk, space, server.url, cursor={"seq": 9, "order": None})
    expect_gap(sdk, rewound=True, seq=1)
    space.publish("b")
    expect(sdk, 2, "b")


def test_a_restored_inbox_is_rewound_even_if_it_has_grown_past_the_cursor(sdk, space, server, proxy, tmp_path):
    space.publish("a")
    server.kill()
    shutil.copytree(server.data, tmp_path / "copy")
    server.start()
    space.publish("lost 1", "lost 2")
    listen(sdk, space, proxy.url)
    expect(sdk, 1, "a", "lost 1", "lost 2")

    proxy.go_down()
    server.kill()
    shutil.rmtree(server.data)
    shutil.move(tmp_path / "copy", server.data)
    server.start()
    space.publish("b", "c", "d")
    proxy.standing_fault = None
    expect_gap(sdk, rewound=True, seq=1)
    expect(sdk, 2, "b", "c", "d")


def test_a_type_from_a_newer_server_does_not_stop_it(sdk, space, proxy):
    space.publish("a")
    proxy.rewrite = (b'"content"', b'"novelty"')
    listen(sdk, space, proxy.url)
    event = sdk.call("next")
    assert event["notification"].get("type") != "content"
    assert event["cursor"]["seq"] == 1

    proxy.rewrite = (b"", b"")
    space.publish("b")
    expect(sdk, 2, "b")


def test_a_revoked_token_ends_it(sdk, space, proxy):
    space.publish("a")
    listen(sdk, space, proxy.url)
    expect(sdk, 1, "a")
    sdk.send("next")
    [token] = space.items("/users/ann/tokens")
    space.call("DELETE", f"/users/ann/tokens/{token['id']}")
    error = sdk.error()
    assert (error["status"], error["code"]) == (401, "unauthorized")


def test_an_inbox_that_is_not_the_callers_ends_it(sdk, space, server):
    for token, user, status in [(space.ann, "backend", 403), (space.service, "nobody", 404)]:
        sdk.connect(space, token, server.url)
        sdk.call("listen", user=user, cursor=START)
        assert sdk.fail("next")["status"] == status
