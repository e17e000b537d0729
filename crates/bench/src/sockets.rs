//! `waypost bench sockets`
//!
//! A turn opens the sockets, times a few broadcasts, and closes them, since there may not be files for two crowds.

use std::time::Instant;

use anyhow::ensure;
use clap::value_parser;
use serde_json::{Value, json};
use waypost_loopback::Server;

use super::clients::{self, Clients};
use super::figures::quantile;
use super::members::{Member, enrol};
use super::null::NullServer;
use super::{Figures, usage};
use crate::warn;

const TURNS: usize = 3;
const BROADCASTS_PER_TURN: usize = 3;

#[derive(clap::Args)]
pub struct Sockets {
    /// Each is a member's, with one subscription, and listens to their inbox
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    count: u32,
}

/// The sockets of one turn.
struct Audience {
    /// The last socket is the publisher's.
    clients: Clients,
    count: usize,
    process: u32,
    /// What each socket got in the last exchange, its messages run together.
    heard: Vec<Vec<u8>>,
}

#[derive(Default)]
struct Tally {
    /// An idle socket's memory. It is taken in the first turn, since later ones reuse memory that was freed.
    idle_kib: Option<f64>,
    /// From each publication until the last socket had it.
    broadcasts_ms: Vec<f64>,
    /// The same, for each socket.
    deliveries_ms: Vec<f64>,
    server_cpu_s: Option<f64>,
    load_cpu_s: Option<f64>,
}

impl Sockets {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        clients::check_room_for(self.count.into())?;
        let server = Server::start()?;
        let member = |number| Member {
            id: format!("u{number}"),
            record: json!({}),
            belongings: vec![("subscriptions", "alerts", json!({"type": "content", "topic": "alerts/#"}))],
        };
        let mut tokens = enrol(&server.client()?, (0..self.count).map(member)).await?;
        tokens.push(server.admin_token.clone());
        tokio::task::block_in_place(|| self.measure(&server, &tokens))
    }

    fn measure(&self, server: &Server, tokens: &[String]) -> anyhow::Result<Figures> {
        let (mut own, mut resident_mib, mut verified) = (Tally::default(), None, true);
        let mut others = Vec::from_iter(NullServer::thread_counts().into_iter().map(|it| (it, Tally::default())));
        for sent in (0..TURNS).map(|turn| turn * BROADCASTS_PER_TURN) {
            let mut audience = Audience::gather(&server.address, server.process_id(), tokens, sent, &mut own)?;
            verified &= audience.all_heard(is_no_content);
            let (reply_bytes, mut sizes) = (audience.heard[0].len(), Vec::new());
            for seq in (sent + 1..).take(BROADCASTS_PER_TURN) {
                let call = json!({"op": "publish", "publication": format!("alert-{seq}"), "body": alert(seq)});
                audience.broadcast(&call.to_string(), &mut own)?;
                verified &= audience.all_heard(|heard| is_just_the_alert(heard, seq));
                sizes.push(audience.heard[0].len());
            }
            resident_mib = usage::resident_mib(server.process_id());
            // A second copy of the last alert would come before this call's reply.
            audience.call_on_each(r#"{"op":"read","body":{"seq":0}}"#)?;
            verified &= audience.all_heard(is_no_content);
            drop(audience);
            usage::wait_until_idle(server.process_id());

            for (threads, tally) in &mut others {
                let null = NullServer::start(*threads, sizes[0])?;
                let mut audience = Audience::gather(&null.address, null.process_id(), tokens, reply_bytes, tally)?;
                for bytes in &sizes {
                    audience.broadcast(&format!(r#"{{"op":"publish","bytes":{bytes}}}"#), tally)?;
                    verified &= audience.all_heard(|heard| heard.len() == *bytes);
                }
            }
        }
        others.sort_by(|(_, a), (_, b)| quantile(&a.broadcasts_ms, 0.5).total_cmp(&quantile(&b.broadcasts_ms, 0.5)));
        let (threads, other) = &others[0];
        let [own_ms, other_ms] = [&own, other].map(|tally| quantile(&tally.broadcasts_ms, 0.5));
        Ok(Figures {
            rate_per_s: f64::from(self.count) * 1000.0 / own_ms,
            baseline_per_s: Some(f64::from(self.count) * 1000.0 / other_ms),
            like_for_like_ratio: None,
            p50_ms: Some(quantile(&own.deliveries_ms, 0.5)),
            p99_ms: Some(quantile(&own.deliveries_ms, 0.99)),
            resident_mib,
            more: vec![
                ("idle_socket_kib", json!(own.idle_kib)),
                ("broadcast_ms", json!(own_ms)),
                ("slowest_broadcast_ms", json!(quantile(&own.broadcasts_ms, 1.0))),
                ("deliveries", json!(own.deliveries_ms.len())),
                ("server_cpu_s", json!(own.server_cpu_s)),
                ("load_cpu_s", json!(own.load_cpu_s)),
                ("baseline_idle_socket_kib", json!(other.idle_kib)),
                ("baseline_broadcast_ms", json!(other_ms)),
                ("baseline_cpu_s", json!(other.server_cpu_s)),
                ("baseline_load_cpu_s", json!(other.load_cpu_s)),
                ("baseline_threads", json!(threads)),
            ],
            verified,
        })
    }
}

impl Audience {
    /// The null server takes `after` as the size of its reply.
    fn gather(address: &str, process: u32, tokens: &[String], after: usize, tally: &mut Tally) -> anyhow::Result<Self> {
        let idle_mib = || {
            usage::wait_until_idle(process);
            usage::resident_mib(process)
        };
        let (before_mib, count) = (idle_mib(), tokens.len() - 1);
        let mut audience =
            Self { clients: Clients::open(address, tokens)?, count, process, heard: vec![Vec::new(); tokens.len()] };
        audience.call_on_each(&format!(r#"{{"op":"listen","after":{after}}}"#))?;
        let growth_mib = idle_mib().zip(before_mib).map(|(after_mib, before_mib)| after_mib - before_mib);
        tally.idle_kib = tally.idle_kib.or(growth_mib.map(|growth_mib| growth_mib * 1024.0 / count as f64));
        Ok(audience)
    }

    /// A few at a time, as a crowd that came one by one would, and within the server's queue.
    fn call_on_each(&mut self, call: &str) -> anyhow::Result<()> {
        const AT_A_TIME: usize = 500;
        self.heard.iter_mut().for_each(Vec::clear);
        for first in (0..self.count).step_by(AT_A_TIME) {
            let sockets = first..self.count.min(first + AT_A_TIME);
            sockets.clone().try_for_each(|socket| self.clients.writer(socket).send(&[call.as_bytes()]))?;
            self.clients.hear(sockets.len(), |socket, message, _| {
                self.heard[socket].extend_from_slice(message);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn broadcast(&mut self, call: &str, tally: &mut Tally) -> anyhow::Result<()> {
        for heard in &mut self.heard {
            heard.clear();
            heard.reserve(1024);
        }
        let mut deliveries_ms = Vec::with_capacity(self.count);
        let cpu_s = || [self.process, std::process::id()].map(usage::cpu_s);
        let (cpu_before_s, started) = (cpu_s(), Instant::now());
        self.clients.writer(self.count).send(&[call.as_bytes()])?;
        self.clients.hear(self.count + 1, |socket, message, _| {
            self.heard[socket].extend_from_slice(message);
            if socket < self.count {
                deliveries_ms.push(started.elapsed().as_secs_f64() * 1000.0);
            } else {
                let reply = String::from_utf8_lossy(message);
                ensure!(!reply.contains(r#""error":"#), "the broadcast was refused: {reply}");
            }
            Ok(())
        })?;
        usage::wait_until_idle(self.process);
        let spent_s = cpu_s().into_iter().zip(cpu_before_s).map(|(after_s, before_s)| Some(after_s? - before_s?));
        for (total_s, spent_s) in [&mut tally.server_cpu_s, &mut tally.load_cpu_s].into_iter().zip(spent_s) {
            *total_s = spent_s.map(|spent_s| spent_s + total_s.unwrap_or(0.0));
        }
        tally.broadcasts_ms.extend(deliveries_ms.last());
        tally.deliveries_ms.extend(deliveries_ms);
        Ok(())
    }

    fn all_heard(&self, is_right: impl Fn(&[u8]) -> bool) -> bool {
        let wrong = self.heard[..self.count].iter().find(|heard| !is_right(heard));
        wrong.inspect(|heard| warn(format!("a socket got a wrong answer: {}", heard.escape_ascii()))).is_none()
    }
}

fn alert(seq: usize) -> Value {
    let text = "The river is rising. Leave the lower town now, by the north bridge, and go to the school on the hill.";
    json!({"topics": ["alerts"], "title": format!("Flood warning {seq}"), "text": text})
}

fn is_no_content(heard: &[u8]) -> bool {
    serde_json::from_slice::<Value>(heard).is_ok_and(|reply| reply == json!({"type": "reply", "status": 204}))
}

/// Two messages run together are not JSON.
fn is_just_the_alert(heard: &[u8], seq: usize) -> bool {
    let Ok(frame) = serde_json::from_slice::<Value>(heard) else { return false };
    // The times are the server's to choose.
    let (first, mut item) = (&frame["notifications"][0], alert(seq));
    item["id"] = format!("alert-{seq}").into();
    item["attrs"] = json!({});
    item["created_at"] = first["items"][0]["created_at"].clone();
    item["revision"] = 1.into();
    let notification = json!({
        "seq": seq, "order": first["order"], "at": first["at"],
        "subscription": "alerts", "type": "content", "total": 1, "items": [item],
    });
    frame
        == json!({"type": "notifications", "notifications": [notification], "next": seq, "last_seq": seq, "read_seq": 0})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alert_that_is_wrong_missing_or_repeated_is_noticed() {
        let item = json!({
            "id": "alert-2", "topics": ["alerts"], "title": "Flood warning 2", "text": alert(2)["text"], "attrs": {},
            "created_at": "then", "revision": 1,
        });
        let once = json!({
            "seq": 2, "order": 7, "at": "then", "subscription": "alerts", "type": "content", "total": 1, "items": [item],
        });
        let frame = |list: &[&Value]| {
            json!({"type": "notifications", "notifications": list, "next": 2, "last_seq": 2, "read_seq": 0}).to_string()
        };
        let right = frame(&[&once]);
        assert!(is_just_the_alert(right.as_bytes(), 2));
        assert!(!is_just_the_alert(right.as_bytes(), 3) && !is_no_content(right.as_bytes()));
        let longer_inbox = right.replace(r#""last_seq":2"#, r#""last_seq":3"#);
        let other_text = right.replace("north", "south");
        for wrong in [String::new(), frame(&[]), frame(&[&once, &once]), right.repeat(2), longer_inbox, other_text] {
            assert!(!is_just_the_alert(wrong.as_bytes(), 2), "{wrong}");
        }
    }
}
