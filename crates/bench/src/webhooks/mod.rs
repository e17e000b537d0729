//! `waypost bench webhooks`. A turn runs from its first publication until the last receiver has the last.

use base64::{Engine, prelude::BASE64_STANDARD};
use clap::value_parser;
use foldhash::HashSet;
use futures_util::future::try_join_all;
use ring::hmac;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Duration, Instant};
use waypost_client::Client;
use waypost_loopback::{Server, new_folder};

use super::members::{Member, enrol};
use super::receivers::{ANSWER, Receivers, Request};
use super::{Figures, clients, usage};

const TURNS: usize = 3;
const RECEIVERS: usize = 10;
/// With the rest of a notification, a text of this length makes about 500 bytes.
const TEXT_BYTES: usize = 260;
const KEY: [u8; 32] = *b"the key that the benchmark signs";

#[derive(clap::Args)]
pub struct Webhooks {
    /// Each is a member's, and gets every notification in a POST of its own
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=5000))]
    channels: u32,
    /// How many each gets in a turn
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u32).range(1..=1000))]
    notifications: u32,
    /// Further receivers, in every other turn, that take a request and never answer
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1000))]
    hanging: u32,
}

/// What has been sent so far.
struct Run {
    client: Client,
    receivers: Receivers,
    published_at: Vec<Instant>,
    /// The last `seq` of each channel.
    last_seqs: Vec<usize>,
    ids: HashSet<String>,
    latencies_ms: Vec<f64>,
    is_verified: bool,
}

fn member(id: String, address: &str, number: usize) -> Member {
    let secret = format!("whsec_{}", BASE64_STANDARD.encode(KEY));
    let channel =
        json!({"type": "webhook", "url": format!("http://{address}/{number}"), "secret": secret, "default": true});
    Member {
        id,
        record: json!({}),
        belongings: vec![("channels", "hook", channel), ("subscriptions", "all", json!({"type": "content"}))],
    }
}

impl Webhooks {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let (channels, hanging) = (self.channels as usize, self.hanging as usize);
        clients::check_room_for(3 * (channels + hanging) as u64)?;
        let server = Server::start_in(new_folder()?, &["--outbound-allow", "127.0.0.1/32"])?;
        let (client, receivers) = (server.client()?, Receivers::start(RECEIVERS, Some(Duration::ZERO))?);
        let members =
            (0..channels).map(|number| member(format!("u{number}"), &receivers.addresses[number % RECEIVERS], number));
        enrol(&client, members).await?;
        let (published_at, ids, latencies_ms) = Default::default();
        let mut run =
            Run { client, receivers, published_at, last_seqs: vec![0; channels], ids, latencies_ms, is_verified: true };
        // It opens the connections.
        let (_, samples) = run.turn(1).await?;

        let (mut plain_s, mut beside_hanging_s, mut bare_s) = (0.0, 0.0, 0.0);
        let (count, cpu_before_s) = (self.notifications as usize, usage::cpu_s(server.process_id()));
        for _ in 0..TURNS {
            plain_s += run.turn(count).await?.0;
            let mut silent = Receivers::start(hanging, None)?;
            enrol(
                &run.client,
                (0..hanging).map(|number| member(format!("h{number}"), &silent.addresses[number], number)),
            )
            .await?;
            beside_hanging_s += run.turn(count).await?.0;
            silent.take(hanging).await?;
            for number in 0..hanging {
                run.client.delete(&["users", &format!("h{number}")]).await?;
            }
            drop(silent);
            bare_s += bare_loop(&mut run.receivers, &samples, count).await?;
        }
        let sends = (TURNS * count * channels) as f64;
        run.latencies_ms.sort_by(f64::total_cmp);
        let latency_ms =
            |quantile: f64| run.latencies_ms.get((run.latencies_ms.len() as f64 * quantile) as usize).copied();
        Ok(Figures {
            rate_per_s: sends / plain_s,
            baseline_per_s: Some(sends / bare_s),
            like_for_like_ratio: None,
            p50_ms: latency_ms(0.5),
            p99_ms: latency_ms(0.99),
            resident_mib: usage::resident_mib(server.process_id()),
            more: vec![
                ("beside_hanging_per_s", json!(sends / beside_hanging_s)),
                ("beside_hanging_ratio", json!(plain_s / beside_hanging_s)),
                ("body_bytes", json!(samples.first().map(|request| request.body().len()))),
                ("sends", json!(run.ids.len())),
                (
                    "server_cpu_s",
                    json!(usage::cpu_s(server.process_id()).zip(cpu_before_s).map(|(after, before)| after - before)),
                ),
            ],
            verified: run.is_verified && !run.receivers.has_more(),
        })
    }
}

impl Run {
    /// How many seconds it took, and what came.
    async fn turn(&mut self, count: usize) -> anyhow::Result<(f64, Vec<Request>)> {
        let (started, Self { client, receivers, published_at, last_seqs, .. }) = (Instant::now(), &mut *self);
        let publish = async {
            for _ in 0..count {
                published_at.push(Instant::now());
                let body = json!({"topics": ["news"], "text": "x".repeat(TEXT_BYTES)});
                client.put(&["publications", &format!("p{}", published_at.len())], &body).await?;
            }
            anyhow::Ok(())
        };
        let ((), requests) = tokio::try_join!(publish, receivers.take(count * last_seqs.len()))?;
        let elapsed_s = started.elapsed().as_secs_f64();
        for request in &requests {
            self.is_verified &= self.check(request) == Some(true);
        }
        Ok((elapsed_s, requests))
    }

    /// Checks that a request is signed, is its channel's next, and has an id of its own.
    fn check(&mut self, request: &Request) -> Option<bool> {
        let (id, seq) = (request.header("webhook-id")?, self.last_seqs.get_mut(request.channel()?)?);
        *seq += 1;
        self.latencies_ms.push((request.came_at - *self.published_at.get(*seq - 1)?).as_secs_f64() * 1000.0);
        let signed = [format!("{id}.{}.", request.header("webhook-timestamp")?).as_bytes(), request.body()].concat();
        let signature = BASE64_STANDARD.decode(request.header("webhook-signature")?.strip_prefix("v1,")?).ok()?;
        hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, &KEY), &signed, &signature).ok()?;
        let body: Value = serde_json::from_slice(request.body()).ok()?;
        Some(body["seq"] == *seq && body["items"][0]["id"] == format!("p{seq}") && self.ids.insert(id.to_owned()))
    }
}

/// Each channel's request, as it was, on a connection of its own. Returns how many seconds it took.
async fn bare_loop(receivers: &mut Receivers, samples: &[Request], count: usize) -> anyhow::Result<f64> {
    let connect = |number: usize| TcpStream::connect(receivers.addresses[number % RECEIVERS].clone());
    let (streams, started) = (try_join_all((0..samples.len()).map(connect)).await?, Instant::now());
    let loops = streams.into_iter().zip(samples).map(|(mut stream, sample)| {
        let bytes = sample.bytes.clone();
        tokio::spawn(async move {
            for _ in 0..count {
                stream.write_all(&bytes).await?;
                stream.read_exact(&mut [0; ANSWER.len()]).await?;
            }
            std::io::Result::Ok(())
        })
    });
    let loops = Vec::from_iter(loops);
    receivers.take(count * samples.len()).await?;
    let elapsed_s = started.elapsed().as_secs_f64();
    try_join_all(loops).await?.into_iter().collect::<Result<(), _>>()?;
    Ok(elapsed_s)
}
