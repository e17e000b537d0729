//! Tile38's side, in RESP: a channel for each fence, pipelined `SET`s, and one `PSUBSCRIBE`.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, bail};
use serde::Deserialize;

use super::drive::{Link, Peer, connect};
use super::work::{Batch, Event, Fence};
use crate::usage;

/// The movers' collection, and the start of each channel's name. Nothing else on the server is touched.
pub const KEY: &str = "waypost-bench";
const CHANNEL_PREFIX: &str = "waypost-bench:";
const CHANNELS: &str = "waypost-bench:*";
const COMMANDS_IN_FLIGHT: usize = 500;

/// Its channels and movers are removed when it is dropped.
pub struct Tile38 {
    address: String,
    process_id: Option<u32>,
    /// Tile38's memory before the fences were loaded.
    pub empty_resident_mib: Option<f64>,
}

pub fn command(words: &[&str]) -> String {
    format!("*{}\r\n", words.len())
        + &words.iter().map(|word| format!("${}\r\n{word}\r\n", word.len())).collect::<String>()
}

/// Reads one reply, and gives each scalar in it, however deep, to `each`.
pub fn read_reply(link: &mut Link, mut each: impl FnMut(&[u8])) -> anyhow::Result<()> {
    let (mut unread, mut line, mut bulk) = (1_u64, String::new(), Vec::new());
    while unread > 0 {
        unread -= 1;
        line.clear();
        link.read_line(&mut line)?;
        match line.trim_end().split_at_checked(1).context("Tile38 hung up")? {
            ("+" | ":", scalar) => each(scalar.as_bytes()),
            ("*" | "$", "-1") => {}
            ("*", count) => unread += u64::from(count.parse::<u32>()?),
            ("$", length) => {
                bulk.clear();
                link.take(u64::from(length.parse::<u32>()?) + 2).read_to_end(&mut bulk)?;
                each(bulk.strip_suffix(b"\r\n").context("Tile38 hung up")?);
            }
            _ => bail!("Tile38 answered {line}"),
        }
    }
    Ok(())
}

fn call(link: &mut Link, commands: &[String]) -> anyhow::Result<Vec<String>> {
    link.get_mut().write_all(commands.concat().as_bytes())?;
    let mut scalars = Vec::new();
    for _ in commands {
        read_reply(link, |scalar| scalars.push(String::from_utf8_lossy(scalar).into_owned()))?;
    }
    Ok(scalars)
}

fn channel((number, fence): (usize, &Fence)) -> String {
    let name = format!("{CHANNEL_PREFIX}{number}");
    let (search, shape) = match fence {
        Fence::Circle { centre, radius_m } => {
            ("NEARBY", vec!["POINT".to_owned(), centre.lat.to_string(), centre.lon.to_string(), radius_m.to_string()])
        }
        Fence::Polygon(_) => ("WITHIN", vec!["OBJECT".to_owned(), fence.geometry().to_string()]),
    };
    let start = ["SETCHAN", &name, search, KEY, "FENCE", "DETECT", "enter,exit"];
    command(&start.into_iter().chain(shape.iter().map(String::as_str)).collect::<Vec<_>>())
}

fn clear(link: &mut Link) -> anyhow::Result<()> {
    call(link, &[command(&["PDELCHAN", CHANNELS]), command(&["DROP", KEY])]).map(drop)
}

impl Tile38 {
    pub fn load(address: &str, fences: &[Fence]) -> anyhow::Result<Self> {
        let mut link = connect(address)?;
        let is_here = link.get_ref().peer_addr()?.ip().is_loopback();
        let facts = call(&mut link, &[command(&["SERVER"])])?;
        let process_id = facts.iter().skip_while(|name| *name != "pid").nth(1).and_then(|id| id.parse().ok());
        // In a container its id is that of some other process here.
        let is_tile38 =
            |id: &u32| std::fs::read_to_string(format!("/proc/{id}/comm")).is_ok_and(|name| name.contains("tile38"));
        let process_id = process_id.filter(|id| is_here && is_tile38(id));
        clear(&mut link)?;
        // Waypost starts afresh, so what earlier runs left in Tile38's heap must not count either.
        call(&mut link, &[command(&["GC"])])?;
        let empty_resident_mib = process_id.and_then(usage::resident_mib);
        let loaded = Self { address: address.to_owned(), process_id, empty_resident_mib };
        let channels: Vec<String> = fences.iter().enumerate().map(channel).collect();
        channels.chunks(COMMANDS_IN_FLIGHT).try_for_each(|commands| call(&mut link, commands).map(drop))?;
        Ok(loaded)
    }
}

impl Drop for Tile38 {
    fn drop(&mut self) {
        _ = connect(&self.address).and_then(|mut link| clear(&mut link));
    }
}

impl Peer for Tile38 {
    fn address(&self) -> &str {
        &self.address
    }

    fn process_id(&self) -> Option<u32> {
        self.process_id
    }

    fn encode(&self, batch: &Batch) -> Vec<u8> {
        let sets = batch.fixes.iter().map(|(mover, at)| {
            command(&["SET", KEY, &mover.to_string(), "POINT", &at.lat.to_string(), &at.lon.to_string()])
        });
        sets.collect::<String>().into()
    }

    fn read_answer(&self, link: &mut Link, batch: &Batch) -> anyhow::Result<()> {
        batch.fixes.iter().try_for_each(|_| read_reply(link, |_| {}))
    }

    fn subscribe(&self) -> anyhow::Result<Link> {
        let mut link = connect(&self.address)?;
        call(&mut link, &[command(&["PSUBSCRIBE", CHANNELS])])?;
        Ok(link)
    }

    /// The message is the last part of its reply.
    fn read_event(&self, link: &mut Link, into: &mut Vec<u8>) -> anyhow::Result<()> {
        let start = into.len();
        read_reply(link, |part| {
            into.truncate(start);
            into.extend_from_slice(part);
        })
    }

    fn parse_event(&self, json: &[u8]) -> Option<Event> {
        #[derive(Deserialize)]
        struct Message<'a> {
            detect: &'a str,
            id: &'a str,
            hook: &'a str,
        }

        let Message { detect, id, hook } = serde_json::from_slice(json).ok()?;
        Event::named(detect, id, hook.strip_prefix(CHANNEL_PREFIX)?)
    }
}
