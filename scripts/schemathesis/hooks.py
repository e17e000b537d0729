"""Aims most of schemathesis's calls at real records, so that they get past the 404s."""

import contextlib
import itertools
import math
import os
import random
import re
from typing import Any

import requests
import schemathesis

SPACE = os.environ["WAYPOST_URL"] + "/v1/spaces/default"
ADMINISTRATOR = os.environ["WAYPOST_TOKEN"]
REAL_SHARE = 0.85
NAMES_A_HOST = re.compile(r"/channels/[^/]+$|/jwt$")

session = requests.Session()
# By the path's segment before the id, or the name of a field.
real: dict[str, str] = {}


def call(token: str, method: str, path: str, body: dict[str, Any] | bytes | None) -> Any:
    data, json = (body, None) if isinstance(body, bytes) else (None, body)
    answer = session.request(method, SPACE + path, data=data, json=json, headers={"Authorization": f"Bearer {token}"})
    answer.raise_for_status()
    return answer.json() if answer.content else None


def seed() -> None:
    circle = {"geometry": {"type": "Point", "coordinates": [20, 10]}, "radius_m": 50}
    work = {"topics": ["art"], "title": "Water lilies", "attrs": {"artists": ["Monet"]}}
    call(ADMINISTRATOR, "DELETE", "", None)
    for path, fields in {
        "": {"member_rate_per_s": 0, "guests": True, "guests_per_minute": 1e6},
        "/jwt": {"issuer": "issuer", "audience": "waypost", "secret": "s" * 32},
        "/places/hall": circle,
        "/entities/artists/Monet": {"attrs": {"born": 1840}},
        "/users/ann": {"name": "Ann"},
        "/users/ann/shares/all": {"public": True},
        "/users/ann/subscriptions/all": {"type": "content"},
        "/users/ann/subscriptions/doors": {"type": "presence"},
        "/subscriptions/all": {"select": {"as": "values", "of": "artists"}},
        "/publications/work": {**work, "places": ["hall"]},
    }.items():
        call(ADMINISTRATOR, "PUT", path, fields)
    ann = call(ADMINISTRATOR, "POST", "/users/ann/tokens", {})["token"]
    file = call(ann, "POST", "/attachments", b"some text")["id"]
    note = call(ann, "POST", "/publications", {**work, "title": "Lilies", "attachments": [file]})["id"]
    group = call(ann, "POST", "/groups", {})["id"]
    invitation = call(ann, "POST", f"/groups/{group}/invitations", {})
    call(ann, "POST", f"/publications/{note}/comments", {"text": "Lovely"})
    call(ann, "POST", "/users/me/location", {"lat": 10, "lon": 20})
    real.update(
        bearer=ann if os.environ["CALLER"] == "member" else ADMINISTRATOR,
        spaces="default",
        users="ann",
        members="ann",
        tokens=call(ann, "POST", "/users/me/tokens", {})["id"],
        shares="all",
        subscriptions="all",
        places=call(ann, "POST", "/places", circle)["id"],
        publications=note,
        attachments=file,
        groups=group,
        invitations=invitation["id"],
        entities="artists",
        user="ann",
        publication=note,
        place="hall",
        parent="hall",
        only_in="hall",
        code=invitation["code"],
        filter="artists = 'Monet'",
        when="me.id = 'ann'",
        timezone="Europe/Berlin",
    )
    real["{attribute}"] = "Monet"


def is_id(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 256


def aimed(name: str, value: Any) -> Any:
    """What breaks its schema is left alone, since it must be refused."""
    if isinstance(value, dict):
        return {key: aimed(key, each) for key, each in value.items()}
    if isinstance(value, list):
        return [aimed(name, each) for each in value]
    if str(value).isascii() and str(value).isdigit() and 19 <= len(str(value)) <= 20 and int(value) >= 2**63:
        # The server takes any u64 where the document promises only an int64.
        return type(value)(2**64)
    return real[name] if is_id(value) and name in real and random.random() < REAL_SHARE else value


@schemathesis.hook
def before_call(context: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict[str, Any]) -> None:
    if case.method.upper() == "PUT" and NAMES_A_HOST.search(case.path):
        raise RuntimeError(f"{case.path} must stay disabled in schemathesis.toml")
    if not real:
        seed()
    segments = case.path.split("/")
    before = {segment.strip("{}"): earlier for earlier, segment in itertools.pairwise(segments)}
    case.path_parameters = {name: aimed(before[name], value) for name, value in case.path_parameters.items()}
    case.query = aimed("", dict(case.query))
    if isinstance(case.body, dict):
        case.body = aimed("", case.body)
    with contextlib.suppress(KeyError, TypeError, ValueError, OverflowError):
        if 0 < float(case.query["wait_s"]) < math.inf:
            case.query["wait_s"] = 0.01
    # A made-up cursor, or a key that was used before, would end most calls early.
    if isinstance(case.query.get("cursor"), str) and random.random() < REAL_SHARE:
        del case.query["cursor"]
    if is_id(case.headers.get("Idempotency-Key")) and random.random() < REAL_SHARE:
        case.headers["Idempotency-Key"] = random.randbytes(8).hex()
    case.headers["Authorization"] = f"Bearer {real['bearer']}"


@schemathesis.hook
def after_call(context: schemathesis.HookContext, case: schemathesis.Case, response: schemathesis.Response) -> None:
    changes_access = case.method.upper() == "PUT" and case.path.endswith(("{space}", "{user}"))
    if response.status_code in (200, 204) and (changes_access or case.method.upper() == "DELETE"):
        call(ADMINISTRATOR, "PUT", "", {})
        real.clear()
