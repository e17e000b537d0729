//! Moves a second, and memory, with 200 visitors who each have a socket and ten subscriptions.
//!
//! `cargo bench -p waypost --bench moves -- COLLECTION`. Each visitor waits for a move's notifications before the next.

#![allow(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

#[path = "../tests/support/mod.rs"]
mod support;

use std::{env, fs, path::absolute, time::Instant};

use futures_util::{SinkExt, StreamExt, future::join_all};
use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use serde_json::{Value, json};
use support::{Api, Server};
use tokio::net::TcpStream;
use tokio_tungstenite::{WebSocketStream, client_async};
use tungstenite::{Message, client::IntoClientRequest};

const VISITORS: usize = 200;
const GROUP_SIZE: usize = 20;
const ROUNDS: usize = 10;
const MOVES_PER_VISITOR_AND_ROUND: usize = 500;

struct Visitor {
    socket: WebSocketStream<TcpStream>,
    dice: SmallRng,
    bytes: usize,
}

impl Visitor {
    async fn walk(&mut self, reports: &[Message]) {
        for _ in 0..MOVES_PER_VISITOR_AND_ROUND {
            self.socket.send(reports.choose(&mut self.dice).unwrap().clone()).await.unwrap();
            let reply = loop {
                if let Message::Text(reply) = self.socket.next().await.unwrap().unwrap() {
                    break reply;
                }
            };
            assert!(reply.starts_with(r#"{"type":"reply","status":200,"body":{"status":"applied""#), "{reply}");
            self.bytes += reply.len();
        }
    }
}

fn interests(artists: &[Value], room: &Value, group: &str, dice: &mut SmallRng) -> [Value; 10] {
    let named: Vec<&Value> = artists.sample(dice, 6).collect();
    let quoted = |artist: &&Value| format!("'{}'", artist.as_str().unwrap().replace('\'', "''"));
    let by_them = format!("artists IN ({})", named.iter().map(quoted).collect::<Vec<_>>().join(", "));
    let year = [1700, 1800, 1850, 1900, 1950].choose(dice).unwrap();
    let art = |field: &str, value: Value| json!({"type": "content", "topic": "art/#", field: value});
    [
        art("filter", by_them.into()),
        art("filter", "SIZE(artists) >= 2".into()),
        art("filter", format!("year_from >= {year} AND year_to <= {}", year + 25).into()),
        art("select", json!({"as": "values", "of": "artists", "among": named})),
        art("select", json!({"as": "values", "of": "artists", "min": 3})),
        art("select", json!({"as": "count"})),
        art("select", json!({"as": "count", "of": "artists"})),
        json!({"type": "content", "topic": "notes/#"}),
        json!({"type": "presence", "at": {"places": [room]}, "who": {"group": group}}),
        json!({"type": "occupancy", "at": {"places": [room]}, "who": {"group": group}, "at_least": 2}),
    ]
}

async fn admit(server: &Server, number: usize, artists: &[Value], rooms: &[Value]) -> Visitor {
    let (api, user, group) = (Api::admin(server), format!("v{number}"), format!("g{}", number / GROUP_SIZE));
    let mut dice = SmallRng::seed_from_u64(number as u64);
    let token = api.enrol(&user, json!({"groups": [group]}));
    api.call("PUT", &format!("/users/{user}/shares/group"), json!({"groups": [group]}));
    let room = rooms.choose(&mut dice).unwrap();
    let note = json!({"topics": ["notes"], "text": "Look up.", "places": [room], "audience": {"groups": [group]}});
    Api::new(server, &token).call("POST", "/publications", note);
    for (id, interest) in interests(artists, room, &group, &mut dice).into_iter().enumerate() {
        api.call("PUT", &format!("/users/{user}/subscriptions/s{id}"), interest);
    }
    let mut request = format!("ws://{}/v1/spaces/default/socket", server.address()).into_client_request().unwrap();
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
    let (socket, _) = client_async(request, TcpStream::connect(server.address()).await.unwrap()).await.unwrap();
    Visitor { socket, dice, bytes: 0 }
}

fn resident_mib(server: &Server) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process_id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<u64>().unwrap() / 1024
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let path = env::args().skip(1).find(|argument| argument != "--bench").expect("give the path of a collection");
    let server = Server::start();
    let (api, started) = (Api::admin(&server), Instant::now());
    let summary = server.run(&["import", "collection", absolute(path).unwrap().to_str().unwrap()]).success();
    println!("{summary}imported in {:.2} s\n", started.elapsed().as_secs_f64());

    api.call("PUT", "", json!({"member_rate_per_s": 0}));
    let rooms: Vec<Value> = api.list("/places").iter().map(|place| place["id"].clone()).collect();
    let artists = api.call("POST", "/query", json!({"select": {"as": "values", "of": "artists"}}));
    let artists: Vec<Value> = artists["values"].as_array().unwrap().iter().map(|each| each["value"].clone()).collect();
    let report = |room| Message::text(json!({"op": "report", "body": {"place": room}}).to_string());
    let reports: Vec<Message> = rooms.iter().map(report).collect();
    let mut visitors = join_all((0..VISITORS).map(|number| admit(&server, number, &artists, &rooms))).await;

    println!("{:>9}  {:>8}  {:>12}  {:>12}", "moves", "moves/s", "bytes/answer", "resident MiB");
    let moves_per_round = VISITORS * MOVES_PER_VISITOR_AND_ROUND;
    for round in 1..=ROUNDS {
        let started = Instant::now();
        join_all(visitors.iter_mut().map(|visitor| visitor.walk(&reports))).await;
        let rate = moves_per_round as f64 / started.elapsed().as_secs_f64();
        let (moves, bytes) = (round * moves_per_round, visitors.iter().map(|visitor| visitor.bytes).sum::<usize>());
        println!("{moves:>9}  {rate:>8.0}  {:>12}  {:>12}", bytes / moves, resident_mib(&server));
    }
}
