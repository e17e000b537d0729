//! Waypost's side: `POST /locations`, and a service's event stream. Requests are made before the clock starts.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};

use super::drive::{Link, Peer, connect};
use super::work::{Batch, Event, Fence};
use crate::bench::server::Server;

const CALLS_IN_FLIGHT: usize = 64;
const SPACE: &str = "/v1/spaces/default";

pub struct Waypost(Server);

impl Waypost {
    pub async fn load(fences: &[Fence], movers: u32) -> anyhow::Result<Self> {
        let server = Server::start()?;
        let client = &server.client()?;
        let place = |(number, fence): (usize, &Fence)| {
            let radius_m = if let Fence::Circle { radius_m, .. } = fence { Some(radius_m) } else { None };
            ("places", format!("f{number}"), json!({"geometry": fence.geometry(), "radius_m": radius_m}))
        };
        let users = (0..movers).map(|number| ("users", format!("m{number}"), json!({})));
        let records = stream::iter(fences.iter().enumerate().map(place).chain(users)).map(Ok);
        let put = async |(kind, id, body): (&str, String, Value)| client.put(&[kind, &id], &body).await.map(drop);
        records.try_for_each_concurrent(CALLS_IN_FLIGHT, put).await?;
        client.put(&["users", "watcher"], &json!({"role": "service"})).await?;
        client.put(&["users", "watcher", "subscriptions", "all"], &json!({"type": "presence"})).await?;
        Ok(Self(server))
    }

    fn head(&self, request_line: &str) -> String {
        format!("{request_line}\r\nHost: {}\r\nAuthorization: Bearer {}\r\n", self.0.address, self.0.admin_token)
    }
}

/// Returns the body's length, if it is given.
fn read_head(link: &mut Link) -> anyhow::Result<Option<usize>> {
    let (mut lines, mut length) = (link.lines(), None);
    let status = lines.next().context("the server hung up")??;
    ensure!(status.split(' ').nth(1) == Some("200"), "the server answered {status}");
    for line in lines {
        match line?.as_str() {
            "" => break,
            line => length = length.or(line.strip_prefix("content-length: ").and_then(|length| length.parse().ok())),
        }
    }
    Ok(length)
}

impl Peer for Waypost {
    fn address(&self) -> &str {
        &self.0.address
    }

    fn process_id(&self) -> Option<u32> {
        Some(self.0.process_id())
    }

    fn encode(&self, batch: &Batch) -> Vec<u8> {
        let reports =
            batch.fixes.iter().map(|(mover, at)| json!({"user": format!("m{mover}"), "lat": at.lat, "lon": at.lon}));
        let body = json!({"reports": reports.collect::<Vec<_>>()}).to_string();
        format!(
            "{}Content-Length: {}\r\n\r\n{body}",
            self.head(&format!("POST {SPACE}/locations HTTP/1.1")),
            body.len()
        )
        .into()
    }

    fn read_answer(&self, link: &mut Link, batch: &Batch) -> anyhow::Result<()> {
        let (length, mut body) = (read_head(link)?.context("the answer has no length")?, String::new());
        link.take(length as u64).read_to_string(&mut body)?;
        ensure!(body.matches("\"applied\"").count() == batch.fixes.len(), "some fixes were not applied: {body}");
        Ok(())
    }

    fn subscribe(&self) -> anyhow::Result<Link> {
        let mut link = connect(self.address())?;
        // In HTTP/1.0 a stream is not chunked.
        write!(link.get_mut(), "{}\r\n", self.head(&format!("GET {SPACE}/users/watcher/stream HTTP/1.0")))?;
        read_head(&mut link)?;
        Ok(link)
    }

    fn read_event(&self, link: &mut Link, into: &mut Vec<u8>) -> anyhow::Result<()> {
        let start = into.len();
        while !into[start..].starts_with(b"data: ") {
            into.truncate(start);
            ensure!(link.read_until(b'\n', into)? > 0, "the stream ended");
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
