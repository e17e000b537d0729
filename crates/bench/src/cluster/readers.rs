//! One hot space whose readers are spread over the nodes. Each hears every broadcast, and then makes a query.

use anyhow::Context;
use memchr::memmem;
use serde_json::json;
use waypost_loopback::{Cluster, new_folder};

use crate::clients::{Clients, check_room_for};
use crate::fences::waypost::call_each;
use crate::members::{Member, enrol};
use crate::{Figures, usage};

const ROUNDS: usize = 20;
const WORKS: usize = 500;
const QUERY: &[u8] = br#"{"op":"query","body":{"topic":"works","filter":"year < 1520"}}"#;

pub async fn measure(readers: usize) -> anyhow::Result<Figures> {
    check_room_for(readers as u64)?;
    let (one, three) = (spread_over(1, readers).await?, spread_over(3, readers).await?);
    let total_s: Option<f64> = three.nodes_s.as_ref().map(|nodes_s| nodes_s.iter().sum());
    let shares = three.nodes_s.as_ref().zip(total_s).map(|(nodes_s, total_s)| {
        Vec::from_iter(nodes_s.iter().map(|used_s| (used_s / total_s * 100.0).round() / 100.0))
    });
    Ok(Figures {
        more: vec![
            ("hot_cpu_s_on_one_node", json!(one.nodes_s.map(|nodes_s| nodes_s[0]))),
            ("hot_cpu_s_on_three_nodes", json!(total_s)),
            ("hot_shares_owner_first", json!(shares)),
            ("hot_nats_cpu_s", json!(three.nats_s)),
        ],
        verified: one.is_verified && three.is_verified,
        ..Figures::default()
    })
}

struct CpuTimes {
    /// Each node's processor time, the owner's first.
    nodes_s: Option<Vec<f64>>,
    nats_s: Option<f64>,
    is_verified: bool,
}

async fn spread_over(nodes: usize, readers: usize) -> anyhow::Result<CpuTimes> {
    let cluster = Cluster::start(nodes, new_folder).await?;
    let owner = cluster.owner(&cluster.status().await?, "default").context("the space has no owner")?;
    let servers = (0..nodes).map(|offset| cluster.node((owner + offset) % nodes)).collect::<Result<Vec<_>, _>>()?;
    let client = servers[0].client()?;
    client.put(&["places", "store"], &json!({})).await?;
    let work = |number: usize| json!({"topics": ["works"], "places": ["store"], "attrs": {"year": 1500 + number}});
    call_each(WORKS, async |number| client.put(&["publications", &format!("w{number}")], &work(number)).await).await?;
    let news = ("subscriptions", "news", json!({"type": "content", "topic": "news"}));
    let reader = |number| Member { id: format!("r{number}"), record: json!({}), belongings: vec![news.clone()] };
    let tokens = enrol(&client, (0..readers).map(reader)).await?;

    let mut crowds = Vec::new();
    for (server, tokens) in servers.iter().zip(tokens.chunks(readers.div_ceil(nodes))) {
        crowds.push((Clients::open(&server.address, tokens)?, tokens.len()));
    }
    let mut is_verified = exchange(&mut crowds, Some(br#"{"op":"listen"}"#), br#""status":204"#)?;
    let node_ids = Vec::from_iter(servers.iter().map(|server| server.process_id()));
    let nats_ids = Vec::from_iter(cluster.nats.servers.iter().map(|server| server.process_id()));
    let cpu_s = |ids: &[u32]| ids.iter().map(|id| usage::cpu_s(*id)).collect::<Option<Vec<f64>>>();
    let (nodes_before_s, nats_before_s) = (cpu_s(&node_ids), cpu_s(&nats_ids));
    for round in 0..ROUNDS {
        let title = format!("News of round {round}.");
        client.post(&["publications"], &json!({"topics": ["news"], "title": title})).await?;
        is_verified &= exchange(&mut crowds, None, title.as_bytes())?;
        is_verified &= exchange(&mut crowds, Some(QUERY), br#""total":20"#)?;
    }
    let since = |ids, before_s: Option<Vec<f64>>| {
        Some(Vec::from_iter(cpu_s(ids)?.iter().zip(before_s?).map(|(now_s, then_s)| now_s - then_s)))
    };
    let nats_s = since(&nats_ids, nats_before_s).map(|used_s| used_s.iter().sum());
    Ok(CpuTimes { nodes_s: since(&node_ids, nodes_before_s), nats_s, is_verified })
}

/// Every socket sends the call, if there is one, and hears one message. Returns whether each held what is expected.
fn exchange(crowds: &mut [(Clients, usize)], call: Option<&[u8]>, expected: &[u8]) -> anyhow::Result<bool> {
    for ((clients, count), call) in crowds.iter_mut().zip(call.into_iter().cycle()) {
        (0..*count).try_for_each(|socket| clients.writer(socket).send(&[call]))?;
    }
    let (finder, mut is_right) = (memmem::Finder::new(expected), true);
    for (clients, count) in crowds {
        clients.hear(*count, |_, message, _| {
            is_right &= finder.find(message).is_some();
            Ok(())
        })?;
    }
    Ok(is_right)
}
