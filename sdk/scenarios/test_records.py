"""Records, paging and errors."""

import pytest


@pytest.mark.parametrize("id", ["hall", "Salle 3/é?#%2F +&"])
def test_a_record_is_made_read_and_deleted(sdk, space, server, id):
    sdk.connect(space, space.service, server.url + "/")
    fields = {"name": "Große Halle 🏛", "attrs": {"floor": 2, "tags": ["a", "b"]}, "aliases": ["qr-1"]}
    expected = {"id": id, **fields}.items()

    assert sdk.call("put_place", id=id, body=fields).items() >= expected
    assert space.items("/places")[0].items() >= expected
    assert sdk.call("get_place", id=id).items() >= expected
    assert sdk.call("delete_place", id=id) is None
    assert space.items("/places") == []


def test_a_patch_changes_only_what_it_names_and_a_stale_etag_is_refused(sdk, space, server):
    sdk.connect(space, space.service, server.url)
    space.call("PUT", "/places/hall", {"name": "Hall", "kind": "room", "attrs": {"floor": 2, "wing": "east"}})
    sdk.call("watch_place", id="hall")
    sdk.call("patch_place", id="hall", body={"attrs": {"wing": None}})
    patched = sdk.call("patch_place", id="hall", body={"kind": None})
    assert (patched["name"], patched.get("kind"), patched["attrs"]) == ("Hall", None, {"floor": 2})

    space.call("PATCH", "/places/hall", {"name": "Theirs"})
    error = sdk.fail("patch_place", id="hall", body={"name": "Mine"})
    assert (error["status"], error["code"]) == (412, "precondition_failed")
    assert sdk.call("watch_place", id="hall")["name"] == "Theirs"
    assert sdk.call("patch_place", id="hall", body={"name": "Mine"})["name"] == "Mine"


def test_a_comment_is_deleted(sdk, space, server):
    sdk.connect(space, space.service, server.url)
    space.call("PUT", "/publications/vase", {"topics": ["art"]})
    comment = space.call("POST", "/publications/vase/comments", {"text": "rude"})
    assert sdk.call("delete_comment", publication="vase", id=comment["id"]) is None
    assert space.items("/publications/vase/comments") == []


def test_an_id_that_would_change_the_route_is_never_sent(sdk, space, proxy):
    sdk.connect(space, space.service, proxy.url)
    for id in ["", ".", ".."]:
        assert sdk.fail("delete_place", id=id)["status"] is None
    assert proxy.requests == []


def test_paging_gives_every_record_once(sdk, space, proxy):
    sdk.connect(space, space.ann, proxy.url)
    assert sdk.call("list_places", limit=2) == []

    ids = [f"room+{number}&é" for number in range(5)]
    for id in ids:
        space.call("PUT", f"/places/{id}", {})
    proxy.requests.clear()
    assert [place["id"] for place in sdk.call("list_places", limit=2)] == ids
    assert len(proxy.requests) == 3


def test_errors_carry_the_problem_and_are_not_retried(sdk, space, proxy):
    def summary(error):
        return error["status"], error["code"], error["pointer"]

    sdk.connect(space, space.ann, proxy.url)
    assert summary(sdk.fail("get_place", id="attic")) == (404, "not_found", None)

    error = sdk.fail("post_publication", body={"topics": ["news"], "places": ["attic"]})
    assert summary(error) == (400, "unknown_place", "/places/0")
    assert "attic" in error["detail"]

    assert summary(sdk.fail("put_place", id="attic", body={})) == (403, "forbidden", None)

    sdk.connect(space, "not-a-token", proxy.url)
    assert summary(sdk.fail("list_places", limit=2)) == (401, "unauthorized", None)
    assert len(proxy.requests) == 4
