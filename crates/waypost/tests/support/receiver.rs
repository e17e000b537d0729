//! An HTTP server on loopback that stands where a webhook's receiver or an issuer would.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use serde_json::{Value, json};

use super::wait_until;

/// The flags that let a server reach it, and try again soon.
pub const REACHING: [&str; 4] = ["--outbound-allow", "127.0.0.1/32", "--send-first-retry-s", "0.01"];
pub const WEBHOOK_SECRET: &str = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";

#[derive(Clone, Debug)]
pub struct Received {
    pub path: String,
    pub headers: BTreeMap<String, String>,
    pub body: Value,
    /// What it was answered. 0 is no answer: the connection is held open.
    pub status: u16,
}

type Judge = Box<dyn FnMut(&Received) -> u16 + Send>;

struct State {
    judge: Judge,
    document: Value,
    /// Each with its line end.
    headers: &'static str,
    /// The bodies of some paths, in place of `document`.
    files: BTreeMap<String, String>,
    log: Vec<Received>,
}

/// It answers 200 until it is told otherwise.
pub struct Receiver {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Receiver {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Arc::new(Mutex::new(State {
            judge: Box::new(|_| 200),
            document: json!({}),
            headers: "",
            files: BTreeMap::new(),
            log: Vec::new(),
        }));
        let receiver = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: state.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (state, mut stream) = (state.clone(), BufReader::new(stream));
                thread::spawn(move || while answer_one(&mut stream, &state).is_some() {});
            }
        });
        receiver
    }

    pub fn answer(&self, judge: impl FnMut(&Received) -> u16 + Send + 'static) {
        self.state.lock().unwrap().judge = Box::new(judge);
    }

    /// The body of every answer.
    pub fn serve(&self, document: Value) {
        self.state.lock().unwrap().document = document;
    }

    pub fn serve_file(&self, path: &str, text: &str) {
        self.state.lock().unwrap().files.insert(path.to_owned(), text.to_owned());
    }

    pub fn add_headers(&self, headers: &'static str) {
        self.state.lock().unwrap().headers = headers;
    }

    /// The fields of a channel that sends to this path.
    pub fn webhook(&self, path: &str, more: Value) -> Value {
        let mut fields = json!({"type": "webhook", "url": format!("{}{path}", self.url), "secret": WEBHOOK_SECRET});
        fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        fields
    }

    pub fn tries(&self, path: &str) -> Vec<Received> {
        self.state.lock().unwrap().log.iter().filter(|each| each.path == path).cloned().collect()
    }

    /// The bodies that were answered 200, once there are this many.
    #[track_caller]
    pub fn taken(&self, path: &str, count: usize) -> Value {
        let taken =
            || Vec::from_iter(self.tries(path).into_iter().filter(|each| each.status == 200).map(|each| each.body));
        wait_until("the receiver has taken enough", || taken().len() >= count);
        taken().into()
    }
}

fn answer_one(stream: &mut BufReader<TcpStream>, state: &Mutex<State>) -> Option<()> {
    let head = Vec::from_iter(stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
    let path = head.first()?.split(' ').nth(1)?.to_owned();
    let pairs = head.iter().filter_map(|line| line.split_once(": "));
    let headers = BTreeMap::from_iter(pairs.map(|(name, value)| (name.to_lowercase(), value.to_owned())));
    let mut body = vec![0; headers.get("content-length").map_or(Some(0), |length| length.parse().ok())?];
    stream.read_exact(&mut body).ok()?;
    let mut received = Received { path, headers, body: serde_json::from_slice(&body).unwrap_or_default(), status: 0 };
    let mut state = state.lock().unwrap();
    let (status, headers) = ((state.judge)(&received), state.headers);
    let document = state.files.get(&received.path).cloned().unwrap_or_else(|| state.document.to_string());
    let document = if status == 304 { String::new() } else { document };
    received.status = status;
    state.log.push(received);
    drop(state);
    let answer = format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\n\r\n{document}", document.len());
    if status == 0 { Some(()) } else { stream.get_mut().write_all(answer.as_bytes()).ok() }
}
