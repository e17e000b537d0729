"""History, states, devices and links, against the real server."""

from datetime import datetime, timedelta, timezone

import pytest

from waypost import ApiError, Client

START = datetime.now(timezone.utc) - timedelta(hours=1)


@pytest.fixture
def client(server, space):
    """Ann's tracker stood in the yard for ten minutes, and then drove north."""
    space.configure(track_retention_s=86400)
    with Client(server.url, space.service, space=space.id) as client:
        client.put_place("yard", {"geometry": {"type": "Point", "coordinates": [5, 1]}, "radius_m": 100})
        client.put_device("ann", "tracker", {"priority": 1})
        for minute, lat in [(0, 1), (10, 1), (15, 1.01)]:
            at = START + timedelta(minutes=minute)
            client.report_location("ann", {"lat": lat, "lon": 5, "at": at, "device": "tracker"})
        yield client


def test_a_history_comes_in_pages_or_as_a_file(client):
    assert [fix["lat"] for fix in client.iter_track("ann", from_=START, limit=2)] == [1, 1, 1.01]
    assert client.get_location("ann", at=START + timedelta(minutes=11))["lat"] == 1
    assert [stop["places"] for stop in client.iter_stops("ann")] == [["yard"]]
    assert [round(trip["distance_m"]) for trip in client.iter_trips("ann")] == [1112]
    assert [visit["duration_s"] for visit in client.iter_visits(user="ann")] == [900]

    assert client.download_track("ann", format="gpx", to=START + timedelta(minutes=11)).count(b"<trkpt") == 2
    assert len(client.download_track("ann", format="geojson").splitlines()) == 5
    assert b",yard" in client.download_stops("ann", format="csv")
    assert b",yard," in client.download_trips("ann", format="csv")
    assert b"\nann,yard," in client.download_visits(format="csv")


def test_a_van_is_found_watched_and_shown_by_a_link(client, server, space):
    assert [found["user"] for found in client.iter_locations(lat=1.01, lon=5, within_m=10)] == ["ann"]
    away = {"type": "state", "who": {"users": ["ann"]}, "holds": "NOT A_CONTAINS(user.places, ('yard'))"}
    client.put_subscription("me", "away", away)
    assert [state["user"] for state in client.iter_states("me")] == ["ann"]

    link = client.make_link("ann", {"destination": {"place": "yard"}})
    with Client(server.url, link["token"], space=space.id) as customer:
        assert round(customer.view_link()["distance_m"]) == 1112
        client.revoke_link("ann", link["id"])
        with pytest.raises(ApiError) as refusal:
            customer.view_link()
    assert refusal.value.status == 401
