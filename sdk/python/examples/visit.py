"""A visitor walks into a room and is told what hangs there.

It needs WAYPOST_TOKEN, a service's or the administrator's, and WAYPOST_URL unless that is http://127.0.0.1:7450.
"""

import os

from waypost import Client, Cursor, Gap

url = os.environ.get("WAYPOST_URL", "http://127.0.0.1:7450")

with Client(url, os.environ["WAYPOST_TOKEN"]) as museum:
    museum.put_place("example-room", {"name": "The Water Lily Room"})
    museum.put_publication("example-work", {"topics": ["example"], "title": "Water Lilies", "places": ["example-room"]})
    museum.put_user("example-visitor", {"name": "Ann"})
    try:
        with Client(url, museum.make_token("example-visitor")["token"]) as ann:
            ann.put_subscription("me", "art", {"type": "content", "topic": "example"})
            from_now = Cursor(ann.get_inbox("me")["last_seq"])

            reports = ann.report_queue()
            reports.add({"place": "example-room"})
            reports.flush()

            for event in ann.notifications(cursor=from_now):
                if isinstance(event, Gap):
                    print("Some notifications were missed")
                elif event["type"] == "content" and event.get("subscription") == "art":
                    for item in event.get("items") or []:
                        if "title" in item:
                            print(f"In {event['place']}: {item['title']}")
                    break
    finally:
        museum.delete_user("example-visitor")
        museum.delete_publication("example-work")
        museum.delete_place("example-room")
