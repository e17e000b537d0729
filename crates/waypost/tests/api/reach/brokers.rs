//! Channels that publish on the operator's brokers, against a real Mosquitto and a real nats-server.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;
use waypost_fixtures::{mosquitto::Mosquitto, servers::Certificates};
use waypost_loopback::NatsServers;

use super::at_rest;
use crate::{support::wait_until, venue::Venue};

const BUS: &str = "/users/ann/channels/bus";
const PATIENCE: Duration = Duration::from_secs(60);

fn mqtt(topic: &str) -> Value {
    json!({"type": "mqtt", "topic": topic, "default": true})
}

fn nats(subject: &str, jetstream: bool) -> Value {
    json!({"type": "nats", "subject": subject, "jetstream": jetstream, "default": true})
}

fn test_error(venue: &Venue, channel: Value) -> Value {
    venue.admin.call("PUT", "/users/ann/channels/trial", channel);
    let error = venue.admin.call("POST", "/users/ann/channels/trial/test", json!({}))["error"].take();
    venue.admin.call("DELETE", "/users/ann/channels/trial", Value::Null);
    error
}

fn wait_for_health(venue: &Venue, health: &str) {
    wait_until("the channel's health changes", || venue.admin.get(BUS)["health"] == health);
}

fn publish_large(venue: &Venue) {
    venue.admin.call("PUT", "/publications/large", json!({"topics": ["news"], "text": "long ".repeat(2000)}));
}

#[test]
fn mqtt_gets_each_notification_in_order_over_one_tls_connection() {
    let broker = Mosquitto::start("");
    let authority = broker.certificates.ca_file.to_str().unwrap();
    let venue = Venue::open_with(&["--mqtt-url", &broker.tls_url, "--outbound-ca-file", authority]);
    broker.record();
    venue.server.run(&["channel", "put", "bus", "--user", "ann", "--mqtt", "vans/news"]).success();
    ["a", "b", "c"].into_iter().for_each(|id| venue.broadcast(id));
    let (messages, channel) = (broker.received(3), at_rest(&venue, "bus"));
    assert_eq!(Vec::from_iter(messages.iter().map(|message| message["payload"].clone())), venue.admin.inbox("ann"));
    let first = &messages[0];
    assert_eq!(json!([first["topic"], first["qos"]]), json!(["waypost/default/vans/news", 1]));
    assert!(first["properties"].as_str().unwrap().ends_with("waypost-space:default waypost-user:ann"));
    assert_eq!(json!([channel["topic"], channel["sent"]]), json!(["vans/news", 3]));
    assert_eq!(broker.log().matches("u'waypost'").count(), 1);
    assert!(venue.server.exported("default").iter().any(|line| line.to_string().contains("vans/news")));

    let untrusting = Venue::open_with(&["--mqtt-url", &broker.tls_url]);
    assert!(test_error(&untrusting, mqtt("news")).as_str().unwrap().contains("certificate"));
}

#[test]
fn mqtt_counts_only_what_the_broker_acknowledges() {
    let mut broker = Mosquitto::start("max_packet_size 4000");
    let venue = Venue::open_with(&["--mqtt-url", &broker.url]);
    assert_eq!(test_error(&venue, mqtt("news")), Value::Null);
    assert_eq!(test_error(&venue, mqtt("forbidden")), "the broker refused the message: NotAuthorized");
    venue.admin.call("PUT", BUS, mqtt("news"));
    publish_large(&venue);
    assert_eq!(at_rest(&venue, "bus")["failed"], 1);

    broker.kill();
    venue.broadcast("late");
    wait_for_health(&venue, "failing");
    assert_eq!(venue.admin.get(BUS)["sent"], 0);
    broker.restart();
    venue.admin.call("POST", &format!("{BUS}/retry"), json!({}));
    assert_eq!(at_rest(&venue, "bus")["sent"], 1);
    assert!(broker.log().contains("'waypost/default/news'"));

    let stranger = Venue::open_with(&["--mqtt-url", &broker.url.replace("p%40ss", "wrong")]);
    assert_eq!(test_error(&stranger, mqtt("news")), "the broker refused the connection: NotAuthorized");
}

#[test]
fn only_a_service_chooses_a_topic_and_it_stays_below_its_space() {
    let (broker, servers) = (Mosquitto::start(""), NatsServers::start(1, TempDir::new().unwrap(), "").unwrap());
    assert_eq!(Venue::open().admin.refusal("PUT", BUS, mqtt("news")), "400 not_configured /type");
    let venue = Venue::open_with(&["--mqtt-url", &broker.url, "--channel-nats-url", &servers.urls()]);
    for channel in [mqtt("news"), nats("news", false)] {
        assert_eq!(venue.ann.refusal("PUT", BUS, channel), "403 forbidden /type");
    }
    for bad in ["", "a/+", "#", "/a", "a//b", "a\0", "a b", "$SYS", "a\u{FFFF}", &"a".repeat(201)] {
        assert_eq!(venue.admin.refusal("PUT", BUS, mqtt(bad)), "400 invalid_field /topic", "{bad}");
    }
    for bad in ["", "a.*", ">", ".a", "a..b", "a\r\nPUB b", "a b"] {
        assert_eq!(venue.admin.refusal("PUT", BUS, nats(bad, false)), "400 invalid_field /subject", "{bad}");
    }
    venue.admin.call("PUT", BUS, mqtt("news"));
    assert_eq!(venue.ann.call("PATCH", BUS, json!({"default": false}))["topic"], "news");
    assert_eq!(venue.ann.refusal("PATCH", BUS, json!({"topic": "doors"})), "403 forbidden /type");

    let odd = venue.admin.below("/v1/spaces/a.b%2F%23");
    odd.call("PUT", "", json!({}));
    odd.call("PUT", "/users/ann", json!({}));
    broker.record();
    let mut subscriber = Subscriber::new(&servers, "{}");
    for channel in [mqtt("news"), nats("news", false)] {
        odd.call("PUT", BUS, channel);
        assert_eq!(odd.call("POST", &format!("{BUS}/test"), json!({}))["sent"], true);
    }
    assert_eq!(broker.received(1)[0]["topic"], "waypost/a.b%2F%23/news");
    assert_eq!(subscriber.next().0, "notifications.a%2Eb%2F%23.news");
}

/// A NATS client that subscribes to all notifications.
struct Subscriber(BufReader<TcpStream>);

impl Subscriber {
    fn new(servers: &NatsServers, login: &str) -> Self {
        let mut stream = TcpStream::connect(("127.0.0.1", servers.servers[0].port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(stream, "CONNECT {login}\r\nSUB notifications.> 1\r\nPING\r\n").unwrap();
        let mut subscriber = Self(BufReader::new(stream));
        subscriber.line_starting("PONG");
        subscriber
    }

    fn line_starting(&mut self, start: &str) -> String {
        (&mut self.0).lines().map(Result::unwrap).find(|line| line.starts_with(start)).unwrap()
    }

    /// The next message's subject and payload.
    fn next(&mut self) -> (String, Value) {
        let subject = self.line_starting("MSG ").split(' ').nth(1).unwrap().to_owned();
        (subject, serde_json::from_str(&self.line_starting("{")).unwrap())
    }
}

#[test]
fn nats_counts_only_what_the_server_passes_on() {
    let settings = r#"max_payload: 4000
        authorization { users: [{user: waypost, password: "p@ss", permissions: {publish: {deny: "*.*.Forbidden"}}}] }"#;
    let mut servers = NatsServers::start(1, TempDir::new().unwrap(), settings).unwrap();
    let venue = Venue::open_with(&["--channel-nats-url", &servers.urls().replace("//", "//waypost:p%40ss@")]);
    let mut subscriber = Subscriber::new(&servers, r#"{"user": "waypost", "pass": "p@ss"}"#);
    venue.server.run(&["channel", "put", "bus", "--user", "ann", "--nats", "vans.news"]).success();
    venue.broadcast("a");
    assert_eq!(subscriber.next(), ("notifications.default.vans.news".to_owned(), venue.admin.inbox("ann").remove(0)));
    assert_eq!(test_error(&venue, nats("Forbidden", false)), "NATS does not permit this server to use the subject");
    publish_large(&venue);
    assert_eq!(at_rest(&venue, "bus")["failed"], 1);

    servers.servers[0].kill();
    venue.broadcast("late");
    wait_for_health(&venue, "failing");
    assert_eq!(venue.admin.get(BUS)["sent"], 1);
    servers.servers[0].restart().unwrap();
    wait_until("it has reconnected", || test_error(&venue, nats("news", false)).is_null());
    venue.admin.call("POST", &format!("{BUS}/retry"), json!({}));
    assert_eq!(at_rest(&venue, "bus")["sent"], 2);
}

#[test]
fn jetstream_waits_for_a_stream_and_gives_it_an_id_against_duplicates() {
    let servers = NatsServers::start(1, TempDir::new().unwrap(), "").unwrap();
    let venue = Venue::open_with(&["--channel-nats-url", &servers.urls()]);
    let ask = |call: &str, body: Value| -> Value {
        let answer = servers.servers[0].ask(&format!("$JS.API.STREAM.{call}.news"), &body.to_string(), PATIENCE);
        serde_json::from_str(&answer.unwrap()).unwrap()
    };
    venue.server.run(&["channel", "put", "bus", "--user", "ann", "--nats", "news", "--jetstream"]).success();
    venue.broadcast("a");
    wait_for_health(&venue, "failing");
    assert_eq!(venue.admin.get(BUS)["last_error"], "no JetStream stream takes the subject");
    ask("CREATE", json!({"name": "news", "subjects": ["notifications.>"]}));
    venue.admin.call("POST", &format!("{BUS}/retry"), json!({}));
    assert_eq!(at_rest(&venue, "bus")["sent"], 1);
    assert_eq!(ask("INFO", json!({}))["state"]["messages"], 1);
    let headers = ask("MSG.GET", json!({"seq": 1}))["message"]["hdrs"].take();
    let headers = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, headers.as_str().unwrap()).unwrap();
    assert!(String::from_utf8(headers).unwrap().contains("Nats-Msg-Id: "));
}

#[test]
fn nats_with_tls_needs_a_trusted_certificate() {
    let Certificates { ca_file, certificate_file, key_file, .. } = &Certificates::make();
    let settings = format!("tls {{ cert_file: {certificate_file:?}, key_file: {key_file:?} }}");
    let servers = NatsServers::start(1, TempDir::new().unwrap(), &settings).unwrap();
    let url = servers.urls().replace("nats:", "tls:");
    let flags = ["--channel-nats-url", &url, "--outbound-ca-file", ca_file.to_str().unwrap()];
    assert_eq!(test_error(&Venue::open_with(&flags), nats("news", false)), Value::Null);
    assert!(test_error(&Venue::open_with(&flags[..2]), nats("news", false)).is_string());
}
