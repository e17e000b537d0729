//! Clients that are idle, slow or too many.

use std::{
    io::{Read, Write},
    net::TcpStream,
    thread,
    time::Duration,
};

use serde_json::json;

use crate::{
    support::{ADMIN_TOKEN, Api, PATIENCE, Server, Socket, wait_until},
    venue::Venue,
};

const IMPATIENT: [&str; 2] = ["--idle-timeout-s", "1.5"];

fn sent(server: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

/// All that comes until the server closes it.
fn rest_of(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

fn head(method: &str, path: &str, body_bytes: usize) -> String {
    format!(
        "{method} /v1/spaces/default{path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\nContent-Length: {body_bytes}\r\n\r\n"
    )
}

#[test]
fn idle_and_slow_clients_are_closed_and_those_who_wait_for_news_are_not() {
    let server = Server::start_with(&IMPATIENT, &[]);
    // On a loaded machine the test's own call may be too slow.
    let put = |path: &str, body| {
        wait_until("it is taken", || {
            Api::admin(&server).try_call("PUT", path, &body).is_some_and(|answer| answer.status < 300)
        })
    };
    put("/users/ann", json!({}));
    put("/users/ann/subscriptions/all", json!({"type": "content"}));
    let polling = sent(&server, &head("GET", "/users/ann/inbox?wait_s=300", 0));
    let mut socket = Socket::open(&server, Some(ADMIN_TOKEN)).unwrap();
    socket.call(json!({"op": "listen", "user": "ann"}));

    let [silent, half_a_head, kept_alive] =
        ["", "GET /healthz HTTP/1.1\r\nHo", &head("GET", "", 0)].map(|text| sent(&server, text));
    let stalled =
        [head("PUT", "/users/bob", 9) + "{", head("POST", "/attachments", 9) + "x"].map(|text| sent(&server, &text));
    let mut trickle = sent(&server, &head("PUT", "/users/bob", 100_000));
    let trickled = (0..100_000).take_while(|_| {
        thread::sleep(Duration::from_millis(20));
        trickle.write_all(b" ").is_ok()
    });
    assert!(trickled.count() < 5000);
    assert_eq!([rest_of(silent), rest_of(half_a_head)], ["", ""]);
    assert!(rest_of(kept_alive).starts_with("HTTP/1.1 200"));
    for answer in stalled.map(rest_of) {
        assert!(answer.starts_with("HTTP/1.1 408") && answer.contains(r#""code":"timed_out""#), "{answer}");
    }

    put("/publications/late", json!({"topics": ["news"]}));
    assert_eq!(socket.next()["next"], 1);
    assert!(rest_of(polling).contains(r#""id":"late""#));
}

#[test]
fn a_client_that_takes_no_answer_is_closed() {
    let mut venue = Venue::open();
    let file = venue.admin.upload(&vec![7; 24 << 20]);
    venue.server.add_flags(&IMPATIENT);
    venue.restart();
    let mut unread = venue.admin.send("GET", &format!("/attachments/{file}"), b"").unwrap();
    assert_eq!(unread.head().unwrap().status, 200);
    wait_until("only the call that asks is left", || venue.metric("waypost_connections") == 1.0);
    let mut bytes = Vec::new();
    _ = unread.0.read_to_end(&mut bytes);
    assert!(bytes.len() < 24 << 20);
}

#[test]
fn past_a_cap_the_answer_is_503_until_a_seat_is_free_and_a_socket_keeps_its_seat() {
    for (flag, cause) in [("--max-connections", "the server is"), ("--connections-per-address", "this address is")] {
        let server = Server::start_with(&[flag, "2"], &[]);
        let ask = || Api::admin(&server).try_call("GET", "", &json!(null));
        let (socket, _idle) = (Socket::open(&server, Some(ADMIN_TOKEN)).unwrap(), sent(&server, ""));
        let refused = ask().unwrap();
        assert_eq!((refused.refusal().as_str(), refused.header("retry-after")), ("503 unavailable", Some("1")));
        assert_eq!(refused.body["detail"], format!("{cause} at its limit of 2 connections"));
        drop(socket);
        wait_until("its seat is free", || ask().is_some_and(|answer| answer.status == 200));
    }
    let server = Server::start_with(&["--connections-per-address", "1", "--trusted-proxies", "127.0.0.1"], &[]);
    let _idle = sent(&server, "");
    assert_eq!(Api::admin(&server).status_of(""), 200);
}
