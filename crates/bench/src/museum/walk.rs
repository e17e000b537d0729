//! Walks the visitors through a lap. The work is the same for either server.

use std::time::{Duration, Instant};

use anyhow::Context;

use super::collection::room_id;
use super::transcript::{Move, Transcript};
use crate::clients::{Clients, FrameWriter};
use crate::usage;

pub struct Walkers {
    clients: Clients,
    /// For each room, its report up to the value of `after`.
    reports: Vec<String>,
    last_seqs: Vec<u64>,
    /// The answers of the last lap.
    pub transcript: Transcript,
    pub tally: Tally,
}

#[derive(Default)]
pub struct Tally {
    pub elapsed: Duration,
    pub bytes: usize,
    pub notifications: usize,
    /// One for each move.
    pub latencies_ms: Vec<f32>,
    pub load_cpu_s: Option<f64>,
}

impl Tally {
    pub fn rate_per_s(&self) -> f64 {
        self.latencies_ms.len() as f64 / self.elapsed.as_secs_f64()
    }

    pub fn latency_ms(&mut self, quantile: f64) -> Option<f64> {
        let rank = (self.latencies_ms.len().checked_sub(1)? as f64 * quantile) as usize;
        Some((*self.latencies_ms.select_nth_unstable_by(rank, f32::total_cmp).1).into())
    }
}

impl Walkers {
    pub fn open(address: &str, tokens: &[String], rooms: usize) -> anyhow::Result<Self> {
        let report = |room| format!(r#"{{"op":"report","body":{{"place":"{}","after":"#, room_id(room));
        Ok(Self {
            clients: Clients::open(address, tokens)?,
            reports: (0..rooms).map(report).collect(),
            last_seqs: vec![0; tokens.len()],
            transcript: Transcript::new(),
            tally: Tally::default(),
        })
    }

    /// The size of each visitor's answer at each step of the last lap.
    pub fn answer_sizes(&self) -> Vec<Vec<u64>> {
        let mut sizes = vec![Vec::new(); self.last_seqs.len()];
        self.transcript.answers.iter().for_each(|answer| sizes[answer.to.visitor].push(answer.bytes as u64));
        sizes
    }

    /// The null server is sent `sizes` in place of `after`.
    pub fn walk(&mut self, routes: &[Vec<usize>], sizes: Option<&[Vec<u64>]>) -> anyhow::Result<()> {
        let Self { clients, reports, last_seqs, transcript, tally } = self;
        let report = |visitor: usize, step: usize, last_seq: u64, writer: &mut FrameWriter| {
            let Some(room) = routes[visitor].get(step) else { return Ok(()) };
            let after = sizes.map_or(last_seq, |sizes| sizes[visitor][step]);
            writer.send(&[reports[*room].as_bytes(), itoa::Buffer::new().format(after).as_bytes(), b"}}"])
        };
        transcript.start_lap();
        let (cpu_before_s, started) = (usage::cpu_s(std::process::id()), Instant::now());

        // Each visitor's step, and when it was sent.
        let mut awaited = Vec::with_capacity(routes.len());
        for (visitor, last_seq) in last_seqs.iter().enumerate() {
            awaited.push((0, Instant::now()));
            report(visitor, 0, *last_seq, &mut clients.writer(visitor))?;
        }
        clients.hear(routes.iter().map(Vec::len).sum(), |visitor, answer, writer| {
            let ((step, sent), now) = (awaited[visitor], Instant::now());
            let to = (step < routes[visitor].len()).then_some(Move { visitor, step, latency: now - sent });
            last_seqs[visitor] = to.and_then(|to| transcript.record(to, answer)).with_context(|| {
                format!("this is not the answer to a move: {:.500}", String::from_utf8_lossy(answer))
            })?;
            awaited[visitor] = (step + 1, now);
            report(visitor, step + 1, last_seqs[visitor], writer)
        })?;

        tally.elapsed += started.elapsed();
        let cpu_s = usage::cpu_s(std::process::id()).zip(cpu_before_s).map(|(after_s, before_s)| after_s - before_s);
        tally.load_cpu_s = cpu_s.map(|cpu_s| cpu_s + tally.load_cpu_s.unwrap_or(0.0));
        tally.bytes += transcript.answers.iter().map(|answer| answer.bytes).sum::<usize>();
        tally.notifications += transcript.notifications.len();
        tally.latencies_ms.extend(transcript.answers.iter().map(|answer| answer.to.latency.as_secs_f32() * 1000.0));
        Ok(())
    }
}
