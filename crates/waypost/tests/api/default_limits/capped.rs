//! A server with its default limits, which the system ends if it takes too much memory or processor time.

#![allow(dead_code, reason = "each test binary that includes this file uses a part of it")]

use std::{
    io::{BufReader, Write},
    net::TcpStream,
};

use serde_json::{Value, json};

use crate::support::{ADMIN_TOKEN, Answer, Api, REACHING, Sent, Server, Socket};

pub const MIB: usize = 1 << 20;
/// Many times what any test needs.
const PROCESSOR_S: u64 = 120;

pub struct Capped {
    pub server: Server,
    pub admin: Api,
    pub ann: Api,
    pub anns_token: String,
}

impl Capped {
    /// `memory_bytes` is on top of what it has mapped once it has started, which depends on the machine.
    pub fn start(memory_bytes: usize) -> Self {
        // The allocator would otherwise map a gigabyte ahead, and the cap would not bind within that.
        let server = Server::start_with(&REACHING, &[("MIMALLOC_ARENA_RESERVE", "32MiB")]);
        let admin = Api::admin(&server);
        admin.call("PUT", "", json!({"member_rate_per_s": 0}));
        let anns_token = admin.enrol("ann", json!({}));
        let capped = Self { ann: Api::new(&server, &anns_token), server, admin, anns_token };
        #[cfg(target_os = "linux")]
        capped.cap(memory_bytes as u64);
        capped
    }

    #[cfg(target_os = "linux")]
    fn cap(&self, memory_bytes: u64) {
        use rustix::process::{Pid, Resource, Rlimit, prlimit};
        let process = Pid::from_raw(self.server.process_id().cast_signed());
        let memory_bytes = self.memory_bytes("VmData").unwrap() + memory_bytes;
        for (resource, most) in [(Resource::Data, memory_bytes), (Resource::Cpu, PROCESSOR_S), (Resource::Core, 0)] {
            prlimit(process, resource, Rlimit { current: Some(most), maximum: Some(most) }).unwrap();
        }
    }

    /// A figure from the process's status, where the system has one.
    pub fn memory_bytes(&self, name: &str) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.server.process_id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(name))?;
        Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? << 10)
    }

    /// Sends no more than `rest` after the first headers, so an answer shows that the server waited for no more.
    pub fn begin(&self, token: &str, call: &str, rest: &[u8]) -> Answer {
        let (method, path) = call.split_once(' ').unwrap();
        let headers = format!("Host: x\r\nConnection: close\r\nAuthorization: Bearer {token}");
        let mut stream = TcpStream::connect(self.server.address()).unwrap();
        write!(stream, "{method} /v1/spaces/default{path} HTTP/1.1\r\n{headers}\r\n").unwrap();
        stream.write_all(rest).unwrap();
        Sent(BufReader::new(stream)).answer().unwrap()
    }

    pub fn declare(&self, call: &str, bytes: usize) -> Answer {
        self.begin(ADMIN_TOKEN, call, format!("Content-Length: {bytes}\r\n\r\n").as_bytes())
    }

    /// Ann's calls, pipelined. Gives their replies.
    pub fn pipeline(&self, frames: impl Iterator<Item = Value>) -> Vec<Value> {
        let mut socket = Socket::open(&self.server, Some(&self.anns_token)).unwrap();
        let replies_to = |frames: &[Value]| {
            socket.send(frames.to_vec());
            Vec::from_iter(frames.iter().map(|_| socket.next()))
        };
        Vec::from_iter(frames).chunks(100).flat_map(replies_to).collect()
    }

    #[track_caller]
    pub fn assert_goes_on(&self) {
        self.ann.call("POST", "/users/me/location", json!({"lat": 1, "lon": 2}));
        assert_eq!(self.admin.metric("waypost_panics_total"), 0.0);
    }
}

/// `call` is a method and a path.
#[track_caller]
pub fn send(api: &Api, call: &str, body: impl AsRef<[u8]>) -> Answer {
    let (method, path) = call.split_once(' ').unwrap();
    api.send(method, path, body.as_ref()).and_then(Sent::answer).expect("the server answers")
}

#[track_caller]
pub fn assert_taken(answer: &Answer) {
    assert!(answer.status < 300, "{}", answer.body);
}

#[track_caller]
pub fn assert_refused(problem: &Value, status: u16, limit: &str) {
    let detail = problem["detail"].as_str().unwrap_or_default();
    assert!(
        problem["status"] == status && detail.contains(limit),
        "not {status} for {limit}: {:.300}",
        problem.to_string()
    );
}

/// Without brackets.
pub fn list_of(item: &str, count: usize) -> String {
    vec![item; count].join(",")
}

/// The fields of a polygon with this many positions, the closing one too.
pub fn polygon(vertices: usize) -> String {
    let position = |index: usize| {
        let (sine, cosine) =
            (std::f64::consts::TAU * (index % (vertices - 1)) as f64 / (vertices - 1) as f64).sin_cos();
        format!("[{:.6},{:.6}]", 20.0 + 5.0 * cosine, 20.0 + 5.0 * sine)
    };
    let ring = Vec::from_iter((0..vertices).map(position)).join(",");
    format!(r#"{{"geometry":{{"type":"Polygon","coordinates":[[{ring}]]}}}}"#)
}

/// A grey baseline JPEG in three components. Each block takes two bits, so a small file holds a vast image.
pub fn flat_jpeg(width: u16, height: u16, metadata: &[u8]) -> Vec<u8> {
    use crate::support::photos::segment;
    let one_code = |table: u8| [&[table, 1][..], &[0; 16]].concat();
    let frame = [&[8][..], &height.to_be_bytes(), &width.to_be_bytes(), &[3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0]];
    let blocks = 3 * usize::from(width.div_ceil(8)) * usize::from(height.div_ceil(8));
    let parts = [
        &[0xFF, 0xD8][..],
        metadata,
        &segment(0xDB, &[&[0][..], &[1; 64]].concat()),
        &segment(0xC0, &frame.concat()),
        &segment(0xC4, &[one_code(0x00), one_code(0x10)].concat()),
        &segment(0xDA, &[3, 1, 0, 2, 0, 3, 0, 0, 63, 0]),
        &vec![0; blocks.div_ceil(4)],
        &[0xFF, 0xD9],
    ];
    parts.concat()
}
