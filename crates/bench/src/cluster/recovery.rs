//! Many spaces under a skewed load, while nodes are killed and brought back.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::task::JoinSet;
use waypost_client::types::ClusterStatus;
use waypost_loopback::{Cluster, new_folder};

use super::{Clustered, traffic::Traffic};
use crate::Figures;
use crate::fences::waypost::Waypost;

/// No node may carry more than this share of the mean, unless it has one space alone.
const EVEN: f64 = 1.25;
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// The time allowed for answers to the calls that a kill held up.
const CALM_AFTER: Duration = Duration::from_secs(3);

/// Each space's id, and its share of the load.
type Shares = Vec<(String, f64)>;

pub async fn measure(bench: &Clustered) -> anyhow::Result<Figures> {
    let (nodes, sum) = (bench.nodes as usize, (1..=bench.spaces).map(|rank| 1.0 / f64::from(rank)).sum::<f64>());
    let shares = Shares::from_iter((1..=bench.spaces).map(|rank| (format!("s{rank}"), 1.0 / f64::from(rank) / sum)));
    let (mut cluster, traffic) = (Cluster::start(nodes, new_folder).await?, Arc::new(Traffic::default()));
    let mut works = Vec::new();
    for (number, (space, share)) in shares.iter().enumerate() {
        let peer = Waypost::new(cluster.node(number % nodes)?, space)?;
        peer.client.put(&[], &json!({})).await?;
        peer.load(works.push_mut(bench.load.part(number as u64, *share)), None).await?;
    }
    share_clients(&cluster, &traffic)?;
    let mut drivers = JoinSet::new();
    for (number, ((space, share), work)) in shares.iter().cloned().zip(works).enumerate() {
        let driver = traffic.clone().drive(number, space.clone(), work, bench.rate * share);
        drivers.spawn(async move { driver.await.map(|(work, events)| (space, work, events)) });
    }
    let before =
        cluster.wait_until("the load is even", |status| highest_load(&cluster, status, &shares) <= EVEN).await?;

    let (loads, mut victims) = (loads(&cluster, &before, &shares), Vec::from_iter(0..nodes));
    victims.sort_by(|a, b| loads[*b].0.total_cmp(&loads[*a].0));
    victims.truncate(bench.kill as usize);
    traffic.take_tally();
    victims.iter().for_each(|victim| cluster.kill(*victim));
    let killed_at = Instant::now();
    cluster.wait_until("every space has an owner", |status| cluster.has_all_owners(status)).await?;
    let owned_after_s = killed_at.elapsed().as_secs_f64();
    tokio::time::sleep(CALM_AFTER).await;
    let during_kill = traffic.take_tally();

    victims.iter().try_for_each(|victim| cluster.start_node(*victim))?;
    let mut more = watch_balancing(&cluster, &traffic, &shares, Duration::from_secs(bench.seconds)).await?;
    more.splice(
        ..0,
        [
            ("owned_after_s", json!(owned_after_s)),
            ("kill_longest_wait_s", json!(during_kill.longest_wait.as_secs_f64())),
        ],
    );

    traffic.is_over.store(true, Ordering::Relaxed);
    let mut verified = true;
    while let Some(driven) = drivers.join_next().await {
        let (space, work, events) = driven??;
        verified &= Waypost::new(cluster.node(victims[0])?, &space)?.agrees_with(&work, events).await?;
    }
    Ok(Figures { more, verified, ..Figures::default() })
}

/// Gives the traffic its clients. They are not told of later changes, so they find out as real clients would.
fn share_clients(cluster: &Cluster, traffic: &Traffic) -> anyhow::Result<()> {
    *traffic.clients.lock() = cluster.running().map(|(_, node)| node.client()).collect::<Result<_, _>>()?;
    Ok(())
}

async fn watch_balancing(
    cluster: &Cluster,
    traffic: &Traffic,
    shares: &Shares,
    period: Duration,
) -> anyhow::Result<Vec<(&'static str, Value)>> {
    let owners = |status: &ClusterStatus| Vec::from_iter(shares.iter().map(|(space, _)| cluster.owner(status, space)));
    let (began, mut status) = (Instant::now(), cluster.status().await?);
    let (uneven, mut known, mut moves, mut even_since) =
        (highest_load(cluster, &status, shares), owners(&status), 0, None);
    traffic.take_tally();
    while began.elapsed() < period {
        tokio::time::sleep(BETWEEN_LOOKS).await;
        status = cluster.status().await?;
        for (known, now) in known.iter_mut().zip(owners(&status)).filter(|(known, now)| now.is_some() && *known != now)
        {
            (*known, moves) = (now, moves + 1);
        }
        // While a space is between owners, the loads say nothing.
        if cluster.has_all_owners(&status) {
            even_since =
                (highest_load(cluster, &status, shares) <= EVEN).then(|| even_since.unwrap_or(began.elapsed()));
        }
    }
    let tally = traffic.take_tally();
    Ok(vec![
        ("highest_load_on_return", json!(uneven)),
        ("even_after_s", json!(even_since.map(|since| since.as_secs_f64()))),
        ("highest_load_at_end", json!(highest_load(cluster, &status, shares))),
        ("moves", json!(moves)),
        ("balancing_longest_wait_s", json!(tally.longest_wait.as_secs_f64())),
        ("balancing_failed_calls", json!(tally.failed_calls)),
        ("balancing_fixes_per_s", json!(tally.fixes as f64 / began.elapsed().as_secs_f64())),
    ])
}

/// Each node's share of all the load that is sent, and its number of spaces.
fn loads(cluster: &Cluster, status: &ClusterStatus, shares: &Shares) -> Vec<(f64, usize)> {
    let of_node = |node| {
        let owned = shares.iter().filter(|(space, _)| cluster.owner(status, space) == Some(node));
        (owned.clone().map(|(_, share)| share).sum(), owned.count())
    };
    cluster.running().map(|(node, _)| of_node(node)).collect()
}

/// The highest load as a multiple of the mean, among the nodes that have more than one space.
fn highest_load(cluster: &Cluster, status: &ClusterStatus, shares: &Shares) -> f64 {
    let loads = loads(cluster, status, shares);
    loads.iter().filter(|(_, spaces)| *spaces > 1).map(|(share, _)| share * loads.len() as f64).fold(0.0, f64::max)
}
