"""When a call is tried again, and where."""

import time
from email.utils import formatdate

import pytest

from stage.adapter import TRIES
from stage.proxy import HANG_UP, LOSE_ANSWER, Refusal, refusing_url

NEWS = {"topics": ["news"], "title": "once"}


def guests(space):
    return [user["id"] for user in space.items("/users") if user.get("guest")]


def test_a_post_whose_answer_is_lost_acts_once(sdk, space, proxy):
    sdk.connect(space, space.service, proxy.url)
    proxy.faults = [LOSE_ANSWER, LOSE_ANSWER]
    first = sdk.call("post_publication", body=NEWS)
    assert [publication["id"] for publication in space.items("/publications")] == [first["id"]]
    assert len(proxy.requests) == 3

    assert sdk.call("post_publication", body=NEWS)["id"] != first["id"]


@pytest.mark.parametrize(
    ("fault", "status", "made"), [(LOSE_ANSWER, None, 1), (Refusal(504), 504, 0), (Refusal(503, "unavailable"), 503, 0)]
)
def test_a_post_with_no_key_is_not_repeated_if_it_may_have_acted(sdk, space, proxy, fault, status, made):
    sdk.connect(space, space.service, proxy.url)
    proxy.faults = [fault]
    assert sdk.fail("admit_guest", body={"name": "Gus"})["status"] == status
    assert (len(proxy.requests), len(guests(space))) == (1, made)


def test_a_post_with_no_key_is_repeated_if_it_surely_did_not_act(sdk, space, proxy):
    with refusing_url() as down:
        sdk.connect(space, space.service, down, proxy.url)
        proxy.faults = [Refusal(429, "rate_limited", retry_after="0")]
        guest = sdk.call("admit_guest", body={"name": "Gus"})
    assert guests(space) == [guest["id"]]


def test_a_deletion_does_not_fail_for_what_its_own_lost_try_deleted(sdk, space, proxy):
    space.call("PUT", "/places/hall", {})
    sdk.connect(space, space.service, proxy.url)
    proxy.faults = [LOSE_ANSWER]
    assert sdk.call("delete_place", id="hall") is None
    assert space.items("/places") == []

    proxy.faults = [Refusal(429, "rate_limited", retry_after="0")]
    assert sdk.fail("delete_place", id="hall")["code"] == "not_found"


@pytest.mark.parametrize("fault", [HANG_UP, Refusal(502), Refusal(503, "unavailable"), Refusal(504)])
def test_a_call_moves_to_the_next_url(sdk, space, proxy, second_proxy, fault):
    sdk.connect(space, space.service, proxy.url, second_proxy.url)
    proxy.standing_fault = fault
    assert sdk.call("put_place", id="hall", body={})["id"] == "hall"
    assert (len(proxy.requests), len(second_proxy.requests)) == (1, 1)


@pytest.mark.parametrize(("fault", "status"), [(HANG_UP, None), (Refusal(502), 502)])
def test_tries_are_bounded(sdk, space, proxy, fault, status):
    sdk.connect(space, space.service, proxy.url)
    proxy.standing_fault = fault
    assert sdk.fail("get_place", id="hall")["status"] == status
    assert len(proxy.requests) == TRIES


def test_retry_after_is_waited_out(sdk, space, proxy):
    sdk.connect(space, space.service, proxy.url)
    proxy.faults = [Refusal(429, "rate_limited", retry_after="1")]
    assert sdk.call("post_publication", body=NEWS)["title"] == "once"
    refused, taken = proxy.requests
    # A lower bound, which a slow machine only makes safer.
    assert taken.arrived_s - refused.arrived_s > 0.9


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(429, "rate_limited", retry_after="3600"),
        Refusal(503, "unavailable", retry_after=formatdate(time.time() + 86400, usegmt=True)),
        Refusal(429, "quota_exceeded"),
        Refusal(409, "a_code_from_a_newer_server"),
    ],
    ids=lambda refusal: refusal.code,
)
def test_a_refusal_that_a_short_wait_cannot_cure_is_given_at_once(sdk, space, proxy, refusal):
    sdk.connect(space, space.service, proxy.url)
    proxy.faults = [refusal]
    error = sdk.fail("post_publication", body=NEWS)
    assert (error["status"], error["code"], len(proxy.requests)) == (refusal.status, refusal.code, 1)
