use serde_json::{Value, json};
use tungstenite::Message;

use crate::{
    support::{ADMIN_TOKEN, Socket, wait_until},
    venue::{Venue, first_items},
};

impl Socket {
    fn anns(venue: &Venue) -> Self {
        Self::open(&venue.server, Some(&venue.anns_token)).unwrap()
    }
}

#[test]
fn pipelined_calls_are_answered_in_order_and_a_refusal_spoils_no_other() {
    let venue = Venue::open();
    let mut socket = Socket::open(&venue.server, Some(ADMIN_TOKEN)).unwrap();
    let calls = [
        (json!({"op": "publish", "publication": "p", "body": {"topics": ["t"], "places": ["hall"]}}), 201),
        (json!({"op": "query", "body": {"select": {"as": "count"}}}), 200),
        (json!({"op": "report", "user": "ann", "body": {"place": "attic"}}), 400),
        (json!({"op": "dance"}), 400),
        (json!({"op": "query", "after": 1}), 400),
        (json!({"op": "unpublish"}), 400),
        (json!({"op": "auth", "token": "again"}), 400),
        (json!({"op": "subscribe", "user": "ann", "subscription": "s", "body": {"type": "presence"}}), 201),
        (json!({"op": "report", "user": "ann", "body": {"place": "hall"}}), 200),
        (json!({"op": "unsubscribe", "user": "ann", "subscription": "s"}), 204),
        (json!({"op": "report_all", "body": {"reports": [{"user": "ann", "gone": true}]}}), 200),
        (json!({"op": "comment", "publication": "p", "body": {"text": "hello"}}), 201),
        (json!({"op": "read", "user": "ann", "body": {"seq": 2}}), 204),
        (json!({"op": "unpublish", "publication": "q"}), 404),
    ];
    socket.send(calls.iter().enumerate().map(|(id, (call, _))| {
        let mut call = call.clone();
        call["id"] = id.into();
        call
    }));
    let replies = calls.each_ref().map(|_| socket.next());
    for (id, (reply, (_, status))) in replies.iter().zip(&calls).enumerate() {
        assert_eq!(
            [&reply["type"], &reply["id"], &reply["status"]],
            [&json!("reply"), &json!(id), &json!(status)],
            "{reply}"
        );
    }
    assert_eq!(replies[1]["body"], json!({"count": 1}));
    assert_eq!(replies[2]["error"]["code"], "unknown_place");
    assert_eq!(replies[8]["body"]["notifications"][1]["items"][0]["id"], "p");
    assert_eq!(venue.ann.get("/users/me/inbox")["read_seq"], 2);

    socket.0.send(Message::text("{not json")).unwrap();
    assert_eq!(socket.next()["error"]["code"], "invalid_json");
    assert_eq!(socket.call(json!({"op": "query", "id": "still open"}))["id"], "still open");
}

#[test]
fn more_calls_than_fit_in_flight_keep_their_order() {
    let venue = Venue::open();
    let mut socket = Socket::anns(&venue);
    socket.send((0..600).map(|id| json!({"op": "publish", "id": id, "body": {"topics": ["t"], "attrs": {"n": id}}})));
    (0..600).for_each(|id| assert_eq!(socket.next()["id"], id));
    let order: Vec<Value> = venue.ann.inbox("me").iter().map(|each| each["items"][0]["attrs"]["n"].clone()).collect();
    assert_eq!(order, (0..600).map(Value::from).collect::<Vec<_>>());
}

#[test]
fn a_browser_authenticates_in_its_first_frame() {
    let venue = Venue::open();
    let mut socket = Socket::open(&venue.server, None).unwrap();
    socket.send([json!({"op": "auth", "id": 1, "token": venue.anns_token}), json!({"op": "query", "id": 2})]);
    assert_eq!(socket.next(), json!({"type": "reply", "id": 1, "status": 200, "body": {"user": "ann"}}));
    assert_eq!(socket.next()["status"], 200);

    for first in [json!({"op": "auth", "token": "wrong"}), json!({"op": "query"})] {
        let mut socket = Socket::open(&venue.server, None).unwrap();
        assert_eq!((&socket.call(first)["status"], socket.next()), (&json!(401), json!({"closed": 4401})));
    }
    assert_eq!(Socket::open(&venue.server, Some("wrong")).err(), Some(401));
}

#[test]
fn it_resumes_from_a_seq_and_tells_each_thing_once() {
    let venue = Venue::open();
    ["a", "b"].into_iter().for_each(|id| venue.broadcast(id));
    venue.admin.call("PUT", "/publications/here", json!({"topics": ["t"], "places": ["hall"]}));
    let mut socket = Socket::anns(&venue);
    assert_eq!(socket.call(json!({"op": "listen", "user": "bob"}))["status"], 403);
    assert_eq!(socket.call(json!({"op": "listen", "after": 1}))["status"], 204);
    assert_eq!(first_items(&socket.next()["notifications"]), ["b"]);

    socket.send([json!({"op": "report", "body": {"place": "hall"}})]);
    let mut frames = [socket.next(), socket.next()];
    frames.sort_by_key(|frame| frame["type"].to_string());
    let [news, reply] = frames;
    assert_eq!(reply["body"], json!({"status": "applied", "places": ["hall"], "notifications": [], "last_seq": 3}));
    assert_eq!((first_items(&news["notifications"]), &news["next"]), (vec!["here"], &json!(3)));
}

#[test]
fn a_key_makes_a_call_act_once_across_sockets() {
    let venue = Venue::open();
    let publish = json!({"op": "publish", "key": "k", "body": {"topics": ["t"]}});
    let [first, again] = [(); 2].map(|()| Socket::anns(&venue).call(publish.clone()));
    assert_eq!((&first["status"], &first), (&json!(201), &again));
    assert_eq!(venue.ann.list("/publications").len(), 1);
}

#[test]
fn each_end_has_its_close_code() {
    let mut venue = Venue::open_with(&["--max-body-bytes", "200"]);
    let too_large = json!({"op": "publish", "body": {"topics": ["t"], "text": "x".repeat(200)}});
    assert_eq!(Socket::anns(&venue).call(too_large), json!({"closed": 1009}));

    let mut socket = Socket::anns(&venue);
    venue.revoke_anns_token();
    assert_eq!(socket.next(), json!({"closed": 4401}));

    let mut socket = Socket::open(&venue.server, Some(ADMIN_TOKEN)).unwrap();
    venue.server.ask_to_stop();
    assert_eq!(socket.next(), json!({"closed": 1001}));
    assert!(venue.server.wait().success());
}

#[test]
fn an_idle_socket_is_pinged() {
    let venue = Venue::open_with(&["--heartbeat-s", "0.01"]);
    assert!(Socket::anns(&venue).0.read().unwrap().is_ping());
}

#[test]
fn a_listener_who_stops_reading_holds_up_no_one_and_misses_nothing() {
    let venue = Venue::open();
    let mut stalled = Socket::anns(&venue);
    stalled.call(json!({"op": "listen"}));
    let (text, count) = ("x".repeat(1 << 20), 24);
    for seq in 1..=count {
        venue.admin.call("PUT", &format!("/publications/p{seq}"), json!({"topics": ["t"], "text": text}));
    }
    venue.admin.call("DELETE", &format!("/publications/p{count}"), Value::Null);
    (1..count).for_each(|seq| assert_eq!(first_items(&stalled.next()["notifications"]), [format!("p{seq}")]));
    assert_eq!(stalled.next()["notifications"][0]["items"][0]["withdrawn"], true);
}

#[test]
fn a_query_does_not_see_the_calls_behind_it() {
    let venue = Venue::open();
    let mut socket = Socket::open(&venue.server, Some(ADMIN_TOKEN)).unwrap();
    socket.send([
        json!({"op": "publish", "publication": "p", "body": {"topics": ["t"]}}),
        json!({"op": "query", "body": {"select": {"as": "count"}}}),
        json!({"op": "unpublish", "publication": "p"}),
    ]);
    assert_eq!([socket.next(), socket.next()][1]["body"], json!({"count": 1}));
}

#[test]
fn a_full_queue_sheds_moves_and_still_takes_revocations() {
    let venue = Venue::open_with(&["--max-queued-commands", "1"]);
    let mut socket = Socket::anns(&venue);
    wait_until("a move is shed", || {
        venue.ann.call("PUT", "/users/me/shares/all", json!({"public": true}));
        socket.send(vec![json!({"op": "report", "body": {"place": "hall"}}); 200]);
        venue.ann.call("DELETE", "/users/me/shares/all", Value::Null);
        let replies: Vec<Value> = (0..200).map(|_| socket.next()).collect();
        replies.iter().any(|reply| reply["status"] == 503 && reply["error"]["code"] == "unavailable")
    });
    assert!(venue.metric("waypost_shed_commands_total") > 0.0);
}

#[test]
fn a_listener_that_asks_for_marks_hears_of_what_was_read_elsewhere() {
    let venue = Venue::open();
    venue.broadcast("first");
    let (mut with_marks, mut without) = (Socket::anns(&venue), Socket::anns(&venue));
    assert_eq!(with_marks.call(json!({"op": "listen", "after": 1, "marks": true}))["status"], 204);
    assert_eq!(without.call(json!({"op": "listen", "after": 1}))["status"], 204);
    assert_eq!(with_marks.next()["read_seq"], 0);

    venue.ann.call("POST", "/users/me/inbox/read", json!({"seq": 1}));
    let frame = with_marks.next();
    assert_eq!((&frame["read_seq"], &frame["notifications"]), (&json!(1), &json!([])));
    venue.broadcast("second");
    assert_eq!(first_items(&without.next()["notifications"]), ["second"]);
}
