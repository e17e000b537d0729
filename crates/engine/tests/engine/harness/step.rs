//! One line of a transcript: `wait SECONDS`, `until MM-DDTHH:MM`, `clock SECONDS`, `down SECONDS`, `ticking`,
//! `restart`, `outage SECONDS`, `quotas …`, or `CALLER: VERB …`.

use std::hash::{DefaultHasher, Hash, Hasher};

use waypost_engine::{
    Beacon, Caller, Command, Destination, FromDevice, Query, Quotas, Report, Request, ScanTime, Target,
};
use waypost_model::{Id, Refusal, Retry, Time, TokenSeed};

use super::{START, id, token_hash, words::Words};

#[derive(Debug)]
pub enum Step {
    Wait {
        seconds: f64,
        /// Restart after each timer that stored something, even between two that are due together.
        restarting: bool,
    },
    /// The clock steps, either way, while the server runs or while it is down.
    Clock {
        by_s: f64,
        is_down: bool,
    },
    /// A wait whose lines give dates.
    Until(Time),
    /// From here on each step takes a millisecond, so that no `order` runs ahead of the clock.
    Ticking,
    Restart,
    /// The server is down for this many seconds, and says so when it is back.
    Outage(f64),
    /// A restart with other quotas.
    Quotas(Quotas),
    Call(Request),
    Ask(Caller, Ask),
}

/// A read that goes to the catalog.
#[derive(Debug)]
pub enum Ask {
    Query(Query),
    Place(Id),
    Publication(Id),
    Entity(Id, Id),
    DeliveryReport(Id),
}

impl Step {
    pub fn parse(line: &str) -> Self {
        if let Some((name, reports)) = line.split_once(": backlog ") {
            return backlog(name, reports);
        }
        let mut words = Words::of(line);
        let step = match words.word().as_str() {
            "wait" => Self::Wait { seconds: words.word().parse().unwrap(), restarting: words.flag("restarting") },
            "until" => {
                let time: jiff::Timestamp = format!("2027-{}Z", words.word()).parse().unwrap();
                Self::Until(Time(time.as_microsecond()))
            }
            verb @ ("clock" | "down") => Self::Clock { by_s: words.word().parse().unwrap(), is_down: verb == "down" },
            "ticking" => Self::Ticking,
            "restart" => Self::Restart,
            "outage" => Self::Outage(words.word().parse().unwrap()),
            "quotas" => Self::Quotas(words.quotas()),
            caller => call(caller.strip_suffix(':').expect("a call starts with `CALLER:`"), &mut words),
        };
        words.finish();
        step
    }
}

/// `USER: backlog REPORT | REPORT`, where each is a step without its caller.
fn backlog(name: &str, reports: &str) -> Step {
    let report = |text: &str| match Step::parse(&format!("{name}: {text}")) {
        Step::Call(Request { command: Command::Report(report), .. }) => report,
        _ => panic!("`{text}` is no report"),
    };
    let command = Command::ReportBacklog(reports.split(" | ").map(report).collect());
    Step::Call(Request { caller: Caller::Token(token_hash(name)), command, retry: None, basis: None })
}

/// `for=USER` acts under another's path, and `key=KEY` is an `Idempotency-Key`.
fn call(name: &str, words: &mut Words) -> Step {
    let caller = if name == "admin" { Caller::Administrator } else { Caller::Token(token_hash(name)) };
    let verb = words.word();
    // The server picks a new id each time that such a call is sent, so the id is no part of what was asked.
    let picked = ["post", "post-place", "token"].contains(&verb.as_str()).then(|| words.subject());
    let retry = words.text("key").map(|key| Retry { key: digest(&key), call: digest(&(&verb, &*words)) });
    let user = words.id("for").unwrap_or_else(|| id(name));
    let ask = match verb.as_str() {
        "query" => Ask::Query(words.query()),
        "get-place" => Ask::Place(words.subject()),
        "get" => Ask::Publication(words.subject()),
        "get-entity" => Ask::Entity(words.subject(), words.subject()),
        "receipts" => Ask::DeliveryReport(words.subject()),
        verb => return Step::Call(Request { caller, command: command(verb, user, picked, words), retry, basis: None }),
    };
    Step::Ask(caller, ask)
}

fn command(verb: &str, user: Id, picked: Option<Id>, words: &mut Words) -> Command {
    let mut target = || picked.clone().map_or_else(|| Target::Named(words.subject()), Target::Picked);
    match verb {
        "place" | "post-place" => Command::SavePlace { target: target(), record: words.place().into() },
        "delete-place" => Command::DeletePlace { id: words.subject() },
        "publish" | "post" => Command::SavePublication {
            target: target(),
            record: words.publication().into(),
            notify: words.flag("notify"),
        },
        "unpublish" => Command::DeletePublication { id: words.subject(), notify: words.flag("notify") },
        "comment" => Command::Comment { publication: words.subject(), id: id("comment"), text: words.word() },
        "space" => Command::PutSpace(words.space().into()),
        "delete-space" => Command::DeleteSpace,
        "user" => Command::PutUser { id: words.subject(), record: words.user().into() },
        "delete-user" => Command::DeleteUser { id: words.subject() },
        "token" => make_token(user, picked.unwrap()),
        "revoke" => Command::RevokeToken { user, id: words.subject() },
        "share" => Command::PutShare { user, id: words.subject(), record: words.share().into() },
        "unshare" => Command::DeleteShare { user, id: words.subject() },
        "subscribe" | "presence" | "occupancy" | "proximity" | "state" => {
            Command::PutSubscription { user, id: words.subject(), record: words.subscription(verb).into() }
        }
        "unsubscribe" => Command::DeleteSubscription { user, id: words.subject() },
        "subscribe-all" => {
            Command::PutShared { id: words.subject(), record: words.subscription(verb).into(), who: words.who() }
        }
        "unsubscribe-all" => Command::DeleteShared { id: words.subject() },
        "device" => Command::PutDevice { user, id: words.subject(), record: words.device().into() },
        "delete-device" => Command::DeleteDevice { user, id: words.subject() },
        "context" => Command::PutContext { user, context: words.attrs() },
        "get-context" => Command::GetContext { user },
        "dropped" => Command::CountDropped { user },
        "explain" => Command::Explain { user, publication: words.subject() },
        "entity" => Command::PutEntity { attribute: words.subject(), value: words.subject(), attrs: words.attrs() },
        "delete-entity" => Command::DeleteEntity { attribute: words.subject(), value: words.subject() },
        "move" | "scan" | "hear" | "gone" | "fix" => Command::Report(report(verb, user, words)),
        "batch" => Command::ReportAll(words.remaining().iter().map(|item| batch_item(item)).collect()),
        "mark-read" => Command::MarkRead { user, seq: words.word().parse().unwrap() },
        "locate" => Command::Locate { user: words.subject() },
        "occupants" => Command::ListOccupants { place: words.subject() },
        _ => panic!("there is no verb `{verb}`"),
    }
}

/// `fix EAST,NORTH` stands alone, and `fix=EAST,NORTH` beside a name. The attributes are its context.
fn report(verb: &str, user: Id, words: &mut Words) -> Report {
    let to = match verb {
        "move" => Some(Destination::Place(words.subject())),
        "scan" => Some(Destination::Alias(words.subject())),
        "hear" => Some(Destination::AnyAlias(words.word().split(',').map(id).collect())),
        "gone" => Some(Destination::Gone),
        _ => None,
    };
    let point = if to.is_some() { words.text("fix") } else { Some(words.word()) };
    let (fix, at) = (point.map(|point| words.fix(&point)), words.time("at"));
    let stopped = words.text("stopped").map(|text| text == "yes");
    let device = words.text("phone").map(|token| {
        let heard = words.time("heard").map(ScanTime::At).or(words.text("ping").map(|_| ScanTime::OnArrival));
        let beacon = words.number("range").map(|range_m| Beacon {
            id: words.id("beacon").unwrap(),
            range_m: Some(range_m),
            round: None,
        });
        Box::new(FromDevice { token: Some(id(&token)), newest_at: at, heard, beacon, amended: None })
    });
    Report { user, to, fix, at, context: words.attrs(), stopped, device, device_id: words.id("device") }
}

pub fn make_token(user: Id, id: Id) -> Command {
    let hash = token_hash(&id);
    Command::MakeToken { user, id, hash, seed: TokenSeed(hash.0) }
}

/// `USER>PLACE` or `USER>gone`, perhaps with `@TIME`. Any other word is an item that the server refused as malformed.
fn batch_item(item: &str) -> Result<Report, Refusal> {
    let (user, rest) = item.split_once('>').ok_or_else(|| Refusal::invalid("", "malformed"))?;
    let (place, at) = rest.split_once('@').map_or((rest, None), |(place, at)| (place, Some(at.parse().unwrap())));
    let to = if place == "gone" { Destination::Gone } else { Destination::Place(id(place)) };
    let at = at.map(|seconds| START.plus_seconds(seconds));
    Ok(Report { to: Some(to), at, ..Report::of(id(user)) })
}

fn digest(value: &impl Hash) -> [u8; 16] {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    u128::from(hasher.finish()).to_be_bytes()
}
