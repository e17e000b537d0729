//! `waypost bench nearest`. Its rate is of searches, each connection asking for one at a time.

use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use clap::value_parser;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use tokio::task::block_in_place;
use waypost_loopback::Server;

use super::fences::drive::{Link, Peer, Run, connect};
use super::fences::tile38::{KEY, Tile38, command, read_reply};
use super::fences::waypost::{Waypost, read_response};
use super::fences::work::{Point, SOUTH_WEST, Work};
use super::{Figures, quantile, usage};

const NEAREST: usize = 10;
const SIDE_M: f64 = 50_000.0;
const TURNS: u32 = 4;
/// How many answers of each turn are checked against a scan of every mover.
const CHECKED: usize = 50;

#[derive(clap::Args)]
pub struct Nearest {
    /// They lie in a square of 50 km
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    movers: u32,
    /// Searches in each of four turns. Every mover takes a step before each turn
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    searches: u32,
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u32).range(1..=256))]
    connections: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A Tile38 to run the same work on, as the baseline. It should hold nothing else
    #[arg(long, value_name = "HOST:PORT")]
    tile38: Option<String>,
}

/// A server that gives the nearest movers, each with its point and distance.
trait Finder: Peer {
    fn encode_search(&self, at: Point) -> Vec<u8>;
    fn read_found(&self, link: &mut Link) -> anyhow::Result<String>;
    /// The movers' numbers, nearest first.
    fn parse_found(&self, found: &str) -> Option<Vec<usize>>;
}

impl Finder for Waypost<'_> {
    fn encode_search(&self, at: Point) -> Vec<u8> {
        let path = format!("locations?lat={}&lon={}&limit={NEAREST}", at.lat, at.lon);
        self.request(&self.server.admin_token, "GET", &path, &Value::Null)
    }

    fn read_found(&self, link: &mut Link) -> anyhow::Result<String> {
        let (status, body) = read_response(link)?;
        ensure!(status == 200, "the server answered {status}: {body}");
        Ok(body)
    }

    fn parse_found(&self, found: &str) -> Option<Vec<usize>> {
        let page: Value = serde_json::from_str(found).ok()?;
        page["items"].as_array()?.iter().map(|item| item["user"].as_str()?.strip_prefix('m')?.parse().ok()).collect()
    }
}

impl Finder for Tile38 {
    fn encode_search(&self, at: Point) -> Vec<u8> {
        let [limit, lat, lon] = [NEAREST.to_string(), at.lat.to_string(), at.lon.to_string()];
        command(&["NEARBY", KEY, "LIMIT", &limit, "DISTANCE", "POINTS", "POINT", &lat, &lon]).into()
    }

    fn read_found(&self, link: &mut Link) -> anyhow::Result<String> {
        let mut words = Vec::with_capacity(1024);
        read_reply(link, |word| {
            words.extend_from_slice(word);
            words.push(b' ');
        })?;
        Ok(String::from_utf8(words)?)
    }

    /// After a cursor, each mover has an id, a latitude, a longitude and a distance.
    fn parse_found(&self, found: &str) -> Option<Vec<usize>> {
        found.split_whitespace().skip(1).step_by(4).map(|id| id.parse().ok()).collect()
    }
}

#[derive(Default)]
struct Tally {
    elapsed: Duration,
    latencies_ms: Vec<f64>,
    wrong: usize,
}

impl Tally {
    fn rate_per_s(&self) -> f64 {
        self.latencies_ms.len() as f64 / self.elapsed.as_secs_f64()
    }
}

/// Returns each search's time in milliseconds, and its answer.
fn ask_each(finder: &dyn Finder, mut link: Link, requests: &[Vec<u8>]) -> anyhow::Result<Vec<(f64, String)>> {
    let ask = |request: &Vec<u8>| {
        let started = Instant::now();
        link.get_mut().write_all(request)?;
        let found = finder.read_found(&mut link)?;
        Ok((started.elapsed().as_secs_f64() * 1e3, found))
    };
    requests.iter().map(ask).collect()
}

fn nearest_by_scan(work: &Work, at: Point) -> Vec<usize> {
    let mut movers =
        Vec::from_iter((0..work.mover_count()).map(|mover| (at.metres_to(work.whereabouts(mover).0), mover)));
    movers.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    movers.into_iter().take(NEAREST).map(|(_, mover)| mover).collect()
}

impl Nearest {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let mut work = Work::new(self.seed, 0, SIDE_M, self.movers);
        let baseline = self.tile38.as_deref().map(|address| Tile38::load(address, &[])).transpose()?;
        let server = Server::start()?;
        let product = Waypost::new(&server, "default")?;
        product.load(&work, None).await?;
        let finders = [Some(&product as &dyn Finder), baseline.as_ref().map(|baseline| baseline as &dyn Finder)];
        let tallies = block_in_place(|| self.measure(&mut work, &Vec::from_iter(finders.into_iter().flatten())))?;
        let (own, other) = (&tallies[0], tallies.get(1));
        Ok(Figures {
            rate_per_s: own.rate_per_s(),
            baseline_per_s: other.map(Tally::rate_per_s),
            p50_ms: Some(quantile(&own.latencies_ms, 0.5)),
            p99_ms: Some(quantile(&own.latencies_ms, 0.99)),
            resident_mib: usage::resident_mib(server.process_id()),
            more: vec![("baseline_p99_ms", json!(other.map(|other| quantile(&other.latencies_ms, 0.99))))],
            verified: tallies.iter().all(|tally| tally.wrong == 0),
            ..Figures::default()
        })
    }

    fn measure(&self, work: &mut Work, finders: &[&dyn Finder]) -> anyhow::Result<Vec<Tally>> {
        let mut tallies = Vec::from_iter(finders.iter().map(|_| Tally::default()));
        let mut rng = StdRng::seed_from_u64(!self.seed);
        for _ in 0..TURNS {
            let anywhere = |_| SOUTH_WEST.moved(rng.random_range(0.0..SIDE_M), rng.random_range(0.0..SIDE_M));
            let (points, steps) = (Vec::from_iter((0..self.searches).map(anywhere)), work.walk(1, self.connections));
            let expected = Vec::from_iter(points.iter().take(CHECKED).map(|at| nearest_by_scan(work, *at)));
            for (finder, tally) in finders.iter().zip(&mut tallies) {
                Run::new(*finder, self.connections)?.warm_up(&steps)?;
                finders.iter().filter_map(|finder| finder.process_id()).for_each(usage::wait_until_idle);
                let answers = self.time(*finder, &points, tally)?;
                let pairs = expected.iter().zip(&answers);
                tally.wrong += pairs.filter(|(right, found)| finder.parse_found(found).as_ref() != Some(right)).count();
            }
        }
        Ok(tallies)
    }

    /// Returns the answers in the order of the points.
    fn time(&self, finder: &dyn Finder, points: &[Point], tally: &mut Tally) -> anyhow::Result<Vec<String>> {
        let requests = Vec::from_iter(points.iter().map(|at| finder.encode_search(*at)));
        let shares = requests.chunks(requests.len().div_ceil(self.connections as usize));
        let lanes = shares.map(|share| Ok((connect(finder.address())?, share))).collect::<anyhow::Result<Vec<_>>>()?;
        let started = Instant::now();
        let answers = thread::scope(|scope| {
            let spawn = |(link, share)| scope.spawn(move || ask_each(finder, link, share));
            let threads = Vec::from_iter(lanes.into_iter().map(spawn));
            let answers = threads.into_iter().map(|thread| thread.join().map_err(|_| anyhow!("a sender panicked"))?);
            answers.collect::<anyhow::Result<Vec<_>>>()
        })?;
        tally.elapsed += started.elapsed();
        let (latencies_ms, answers): (Vec<_>, _) = answers.into_iter().flatten().unzip();
        tally.latencies_ms.extend(latencies_ms);
        Ok(answers)
    }
}
