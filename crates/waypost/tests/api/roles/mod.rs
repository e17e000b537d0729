//! Makes every call in the OpenAPI document as every kind of caller, against the table in `who_may.txt`.
//!
//! A refused call must change nothing, no answer may hold what its reader may not see, and all must fit the document.

mod records;
mod world;

use std::io::Read;

use serde_json::{Value, json};

use self::world::{CALLERS, World};
use crate::{
    contract::{Contract, Operation},
    support::{Server, Socket},
};

const TABLE: &str = include_str!("who_may.txt");

/// No GET shows a difference after these.
const LEAVE_NO_TRACE: [&str; 10] = [
    "/estimate",
    "/rotate",
    "/imports/",
    "query",
    "/explain",
    "/resend",
    "/retry",
    "POST ~/attachments",
    "SEND auth",
    "SEND listen",
];

struct Row {
    statuses: Vec<u16>,
    call: &'static str,
}

/// A row's call, on the records that were made for it. With `SEND`, the target is the frame's `op`.
struct Call {
    method: String,
    target: String,
    body: String,
}

impl Call {
    fn new(text: &str) -> Self {
        let text = text.replacen('~', "/v1/spaces/default", usize::from(text.contains(" ~")));
        let mut parts = text.splitn(3, ' ').map(str::to_owned);
        Self { method: parts.next().unwrap(), target: parts.next().unwrap(), body: parts.next().unwrap_or_default() }
    }

    /// Where its effect would show. A frame that names no publication gives its `op`.
    fn path(&self) -> String {
        let frame = (self.method == "SEND").then(|| serde_json::from_str::<Value>(&self.body).unwrap());
        match frame.as_ref().and_then(|frame| frame["publication"].as_str()) {
            Some(id) => format!("/v1/spaces/default/publications/{id}/comments"),
            None => self.target.split('?').next().unwrap().to_owned(),
        }
    }
}

fn rows() -> Vec<Row> {
    let row = |line: &'static str| {
        let (statuses, call) = line.trim().split_once("  ").unwrap();
        let statuses = Vec::from_iter(statuses.split(' ').map(|status| status.parse().unwrap()));
        assert_eq!(statuses.len(), CALLERS.len(), "{line}");
        Row { statuses, call }
    };
    TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(row).collect()
}

#[test]
fn the_table_has_a_row_for_every_operation_and_for_nothing_else() {
    let contract = Contract::of(&Server::start());
    let mut operations = contract.operations();
    let ops = contract.document["components"]["schemas"]["Op"]["enum"].as_array().unwrap();
    operations.extend(ops.iter().map(|op| Operation { method: "SEND".into(), route: op.as_str().unwrap().into() }));
    // A record whose name is its route's last segment, such as `$jwt`, counts as that.
    let calls = Vec::from_iter(rows().iter().map(|row| Call::new(&row.call.replace('$', ""))));
    for operation @ Operation { method, route } in &operations {
        assert!(calls.iter().any(|call| operation.takes(&call.method, &call.target)), "{method} {route} has no row");
    }
    for Call { method, target, .. } in &calls {
        let count = operations.iter().filter(|operation| operation.takes(method, target)).count();
        assert_eq!(count, 1, "{method} {target} must be one operation");
    }
}

#[test]
fn each_caller_gets_what_the_table_says() {
    let world = World::new();
    let contract = Contract::of(&world.server);
    let mut walk = Walk { operations: contract.operations(), world, contract, faults: Vec::new() };
    rows().iter().for_each(|row| walk.try_row(row));
    assert!(walk.faults.is_empty(), "\n{}", walk.faults.join("\n"));
    assert_eq!(walk.world.admin.metric("waypost_panics_total"), 0.0);
}

/// Every call in the table is tried, so a new route is covered as soon as it has a row.
#[test]
fn a_limited_token_may_only_report_for_its_own_user() {
    let world = World::new();
    let contract = Contract::of(&world.server);
    let mut walk = Walk { operations: contract.operations(), world, contract, faults: Vec::new() };
    let callers = [("ann", "report"), ("ann", "report_and_friends"), ("hub", "report")]
        .map(|(user, scope)| (user, scope, walk.world.add_caller(user, json!({"scope": scope}))));
    for row in rows() {
        let (owners, anyones) = (row.statuses[0], row.statuses[CALLERS.len() - 1]);
        let needs_a_user = owners != 401 && (anyones == 401 || row.call.ends_with("/socket"));
        if !needs_a_user {
            continue;
        }
        let call = Call::new(&walk.world.make_records(row.call));
        for (user, scope, caller) in callers {
            let is_report = call.target.contains("/phones/")
                || (call.method == "POST" && call.target.ends_with(&format!("/users/{user}/location")));
            let (status, text, _) =
                if call.method == "SEND" { walk.send(&call, caller) } else { walk.ask(&call, caller) };
            assert_eq!(status, if is_report { 200 } else { 403 }, "{} as {user} with {scope}: {text}", row.call);
        }
    }
}

struct Walk {
    world: World,
    contract: Contract,
    operations: Vec<Operation>,
    faults: Vec<String>,
}

impl Walk {
    fn try_row(&mut self, row: &Row) {
        let (allowed, refused): (Vec<_>, Vec<_>) = (0..CALLERS.len()).partition(|caller| row.statuses[*caller] < 400);
        let mut call = Call::new(&self.world.make_records(row.call));
        if call.method == "GET" && !call.target.contains("/phones/") {
            return (0..CALLERS.len()).for_each(|caller| self.try_call(row, &call, caller));
        }
        let before = self.world.state(&call.path());
        refused.iter().for_each(|caller| self.try_call(row, &call, *caller));
        if !refused.is_empty() && self.world.state(&call.path()) != before {
            self.faults.push(format!("{}: a refused call changed something", row.call));
        }
        for (turn, caller) in allowed.into_iter().enumerate() {
            if turn > 0 {
                call = Call::new(&self.world.make_records(row.call));
            }
            self.try_call(row, &call, caller);
            // Or the comparison above would prove nothing.
            let must_show = turn == 0 && !LEAVE_NO_TRACE.iter().any(|part| row.call.contains(part));
            if must_show && self.world.state(&call.path()) == before {
                self.faults.push(format!("{}: no change was seen", row.call));
            }
            self.world.repair();
        }
    }

    fn try_call(&mut self, row: &Row, call: &Call, caller: usize) {
        let (status, text, fit) = if call.method == "SEND" { self.send(call, caller) } else { self.ask(call, caller) };
        let (name, hidden) = CALLERS[caller];
        let faults = [
            (status != row.statuses[caller]).then(|| format!("{status}, not {}: {text}", row.statuses[caller])),
            hidden.iter().find(|word| text.contains(**word)).map(|word| format!("`{word}` is in {text}")),
            fit.err(),
        ];
        self.faults.extend(faults.into_iter().flatten().map(|fault| format!("{} as {name}: {fault}", row.call)));
    }

    /// The status, the body, and whether the call and the answer fit the document.
    fn ask(&mut self, call: &Call, caller: usize) -> (u16, String, Result<(), String>) {
        if call.target.ends_with("/socket") {
            let status = Socket::open(&self.world.server, self.world.token(caller)).err().unwrap_or(101);
            return (status, String::new(), Ok(()));
        }
        let mut sent = self.world.api(caller).send(&call.method, &call.target, call.body.as_bytes()).unwrap();
        let (head, mut bytes) = (sent.head().unwrap(), Vec::new());
        let media_type = head.header("content-type");
        if media_type != Some("text/event-stream") {
            sent.0.read_to_end(&mut bytes).unwrap();
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let operation = self.operations.iter().find(|operation| operation.takes(&call.method, &call.target)).unwrap();
        let fit = self.contract.check_request(operation, &call.body);
        let fit = fit.and(self.contract.check_answer(operation, head.status, media_type, &text));
        (head.status, text, fit)
    }

    fn send(&mut self, call: &Call, caller: usize) -> (u16, String, Result<(), String>) {
        let mut frame: Value = serde_json::from_str(&call.body).unwrap();
        frame["op"] = call.target.as_str().into();
        let mut frames = Vec::from_iter(self.world.token(caller).map(|token| json!({"op": "auth", "token": token})));
        if call.target != "auth" || frames.is_empty() {
            frames.push(frame.clone());
        }
        // They go together, so that a call behind a wrong token is there to be applied.
        let mut socket = Socket::open(&self.world.server, None).unwrap();
        socket.send(frames.clone());
        let mut reply = socket.next();
        if reply["status"] == 401 {
            assert_eq!(socket.next(), json!({"closed": 4401}));
        } else if reply["status"] == 403 {
            assert_eq!(socket.next(), json!({"closed": 4403}));
        } else if frames.len() == 2 {
            reply = std::iter::repeat_with(|| socket.next()).find(|frame| frame["type"] != "notifications").unwrap();
        }
        let fit = self.contract.check_schema("ClientFrame", &frame);
        let fit = fit.and(self.contract.check_schema("ServerFrame", &reply));
        (serde_json::from_value(reply["status"].clone()).unwrap(), reply.to_string(), fit)
    }
}
