//! Waypost's side: `POST /locations`, and a service's event stream. Requests are made before the clock starts.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use waypost_client::Client;
use waypost_loopback::Server;

use super::drive::{Link, Peer, Run, connect};
use super::work::{Batch, Event, Fence, Work};

const CALLS_IN_FLIGHT: usize = 256;
const SAMPLE_SIZE: usize = 1000;
/// A heartbeat keeps a read from timing out, so they are counted.
const MAX_HEARTBEATS: usize = 4;

/// One space of a server.
pub struct Waypost<'a> {
    pub server: &'a Server,
    pub client: Client,
}

/// Makes a call for each number below `count`, many at a time.
pub async fn call_each<T, F: Future<Output = Result<T, waypost_client::Error>>>(
    count: usize,
    call: impl Fn(usize) -> F,
) -> anyhow::Result<()> {
    let calls = stream::iter(0..count).map(call).buffer_unordered(CALLS_IN_FLIGHT);
    Ok(calls.try_for_each(async |_| Ok(())).await?)
}

/// Numbers that are spread evenly below `count`.
pub fn sample(count: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(count.div_ceil(SAMPLE_SIZE).max(1))
}

impl<'a> Waypost<'a> {
    pub fn new(server: &'a Server, space: &str) -> anyhow::Result<Self> {
        Ok(Self { server, client: server.client()?.in_space(space) })
    }

    /// Makes the fences, the movers and the watcher. With a `label`, the watcher heeds no other place or user.
    pub async fn load(&self, work: &Work, label: Option<&str>) -> anyhow::Result<()> {
        let client = &self.client;
        let place = async |number: usize| {
            let fence = &work.fences[number];
            let radius_m = if let Fence::Circle { radius_m, .. } = fence { Some(radius_m) } else { None };
            let place = json!({"geometry": fence.geometry(), "radius_m": radius_m, "kind": label});
            client.put(&["places", &format!("f{number}")], &place).await
        };
        call_each(work.fences.len(), place).await?;
        let mover = json!({"groups": label.as_slice()});
        call_each(work.mover_count(), async |number| client.put(&["users", &format!("m{number}")], &mover).await)
            .await?;
        client.put(&["users", "watcher"], &json!({"role": "service"})).await?;
        let (at, who) = label.map(|label| (json!({"kind": label}), json!({"group": label}))).unzip();
        let presence = json!({"type": "presence", "at": at, "who": who});
        client.put(&["users", "watcher", "subscriptions", "all"], &presence).await?;
        Ok(())
    }

    /// Gives each mover a first fix, a part of them at a time. Returns how many events that gave.
    pub fn place(run: &mut Run, work: &mut Work, lanes: u32) -> anyhow::Result<usize> {
        const PART: usize = 50_000;
        let mut events = 0;
        for placed in (0..work.mover_count()).step_by(PART) {
            run.time(&work.next_fixes(PART.min(work.mover_count() - placed), lanes), None)?;
            events += std::mem::take(&mut run.tally).latencies.len();
        }
        Ok(events)
    }

    /// Whether a sample of the movers are where the work left them, and the watcher's inbox ends at `events`.
    pub async fn agrees_with(&self, work: &Work, events: usize) -> anyhow::Result<bool> {
        let mut agrees = self.last_seq("watcher").await? == events;
        for mover in sample(work.mover_count()) {
            let (point, fences) = work.whereabouts(mover);
            let mut places: Vec<_> = fences.iter().map(|fence| format!("f{fence}")).collect();
            places.sort_unstable();
            let found = self.client.get(&["users", &format!("m{mover}"), "location"]).await?;
            agrees &= found["lon"] == point.lon && found["lat"] == point.lat && found["places"] == json!(places);
        }
        Ok(agrees)
    }

    pub async fn last_seq(&self, user: &str) -> anyhow::Result<usize> {
        let page = self.client.clone().with_query([("limit", 1)]).get(&["users", user, "inbox"]).await?;
        Ok(page["last_seq"].as_u64().context("an inbox has no `last_seq`")? as usize)
    }

    /// A call's bytes. `path` is below the space, and a null is no body.
    pub fn request(&self, token: &str, method: &str, path: &str, body: &Value) -> Vec<u8> {
        self.request_with_text(token, method, path, &if body.is_null() { String::new() } else { body.to_string() })
    }

    pub fn request_with_text(&self, token: &str, method: &str, path: &str, body: &str) -> Vec<u8> {
        format!("{}Content-Length: {}\r\n\r\n{body}", self.head(token, method, path, "1.1"), body.len()).into()
    }

    fn head(&self, token: &str, method: &str, path: &str, version: &str) -> String {
        let (space, host) = (self.client.space(), self.address());
        format!(
            "{method} /v1/spaces/{space}/{path} HTTP/{version}\r\nHost: {host}\r\nAuthorization: Bearer {token}\r\n"
        )
    }
}

/// Returns the status, and the body's length if it is given.
fn read_head(link: &mut Link) -> anyhow::Result<(u16, Option<u64>)> {
    let (mut lines, mut length) = (link.lines(), None);
    let first = lines.next().context("the server hung up")??;
    let status = first.split(' ').nth(1).and_then(|status| status.parse().ok());
    for line in lines {
        match line?.as_str() {
            "" => break,
            line => length = length.or(line.strip_prefix("content-length: ").and_then(|length| length.parse().ok())),
        }
    }
    Ok((status.with_context(|| format!("the server answered {first}"))?, length))
}

/// Returns the status and the body.
pub fn read_response(link: &mut Link) -> anyhow::Result<(u16, String)> {
    let ((status, length), mut body) = (read_head(link)?, String::new());
    link.take(length.context("the answer has no length")?).read_to_string(&mut body)?;
    Ok((status, body))
}

impl Peer for Waypost<'_> {
    fn address(&self) -> &str {
        &self.server.address
    }

    fn process_id(&self) -> Option<u32> {
        Some(self.server.process_id())
    }

    fn encode(&self, batch: &Batch) -> Vec<u8> {
        let reports =
            batch.fixes.iter().map(|(mover, at)| json!({"user": format!("m{mover}"), "lat": at.lat, "lon": at.lon}));
        self.request(&self.server.admin_token, "POST", "locations", &json!({"reports": reports.collect::<Vec<_>>()}))
    }

    fn read_answer(&self, link: &mut Link, batch: &Batch) -> anyhow::Result<()> {
        let (status, body) = read_response(link)?;
        ensure!(status == 200, "the server answered {status}: {body}");
        ensure!(body.matches("\"applied\"").count() == batch.fixes.len(), "some fixes were not applied: {body}");
        Ok(())
    }

    fn subscribe(&self) -> anyhow::Result<Link> {
        let mut link = connect(self.address())?;
        // In HTTP/1.0 a stream is not chunked.
        write!(link.get_mut(), "{}\r\n", self.head(&self.server.admin_token, "GET", "users/watcher/stream", "1.0"))?;
        let (status, _) = read_head(&mut link)?;
        ensure!(status == 200, "the server answered {status}");
        Ok(link)
    }

    fn read_event(&self, link: &mut Link, into: &mut Vec<u8>) -> anyhow::Result<()> {
        let (start, mut heartbeats) = (into.len(), 0);
        while !into[start..].starts_with(b"data: ") {
            into.truncate(start);
            ensure!(link.read_until(b'\n', into)? > 0, "the stream ended");
            heartbeats += usize::from(into[start] == b':');
            ensure!(heartbeats <= MAX_HEARTBEATS, "the stream has only heartbeats");
        }
        into.drain(start..start + "data: ".len());
        Ok(())
    }

    fn parse_event(&self, json: &[u8]) -> Option<Event> {
        #[derive(Deserialize)]
        struct Presence<'a> {
            event: &'a str,
            user: &'a str,
            place: &'a str,
        }

        let Presence { event, user, place } = serde_json::from_slice(json).ok()?;
        Event::named(event, user.strip_prefix('m')?, place.strip_prefix('f')?)
    }
}
