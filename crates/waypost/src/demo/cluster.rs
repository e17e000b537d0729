//! `waypost demo cluster`: three nodes, and a visitor who walks on while one of them is killed.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::json;
use waypost_client::Client;
use waypost_client::types::ClusterStatus;
use waypost_loopback::Cluster;

use crate::show::{NotificationText, elements, print_cluster};
use crate::terminal::say;

const NODES: usize = 3;
const ROOMS: [&str; 3] = ["Egypt", "Armour", "Prints"];
/// A pause, so that a person can follow the output.
const BETWEEN_STEPS: Duration = Duration::from_millis(400);

struct Walk {
    /// A client of a node that is not killed.
    admin: Client,
    steps: usize,
}

pub async fn run(interrupted: impl Future<Output = ()>) -> anyhow::Result<()> {
    tokio::select! {
        shown = show() => shown,
        () = interrupted => Ok(()),
    }
}

/// Runs the demo. It ends only with an error.
async fn show() -> anyhow::Result<()> {
    say("Starting three NATS servers and three nodes.")?;
    let mut cluster = Cluster::start(NODES, || tempfile::tempdir().context("cannot make a temporary folder")).await?;
    let owner = cluster.owner(&cluster.status().await?, "default").context("the space has no owner")?;
    let (other, victim) = ((owner + 1) % NODES, Cluster::name(owner));
    let mut walk = Walk::prepare(cluster.node(other)?.client()?).await?;
    show_status(&cluster.status().await?)?;

    say(format!("Ann's phone talks to {}, which passes her moves on to {victim}.", Cluster::name(other)))?;
    walk.take_steps().await?;
    say("")?;
    say(format!("Killing {victim} with SIGKILL, and erasing its folder. Ann walks on."))?;
    cluster.kill(owner);
    walk.take_steps().await?;
    show_status(&cluster.wait_until("the space has an owner", |status| cluster.has_all_owners(status)).await?)?;

    say(format!("Starting {victim} again, with an empty folder."))?;
    cluster.start_node(owner)?;
    let reborn = cluster.node(owner)?;
    let inbox = reborn.client()?.inbox("ann", 0, Duration::ZERO).await?.notifications;
    ensure!(inbox.len() == walk.steps, "Ann took {} steps, and has {} notifications", walk.steps, inbox.len());
    say(format!("It has all {} of her notifications, each once.", inbox.len()))?;

    let (url, token) = (format!("http://{}", reborn.address), &reborn.admin_token);
    say("")?;
    say("The cluster stays up. Any node takes any call:")?;
    for (number, node) in cluster.running() {
        say(format!("  {} is process {}, at http://{}", Cluster::name(number), node.process_id(), node.address))?;
    }
    say("")?;
    say(format!("  export WAYPOST_URL={url} WAYPOST_TOKEN={token}"))?;
    say("  waypost cluster status")?;
    say(format!("  {url}/console#cluster?space=default&token={token}"))?;
    say("")?;
    say("Ctrl-C stops it all and removes its data.")?;
    std::future::pending().await
}

fn show_status(status: &ClusterStatus) -> anyhow::Result<()> {
    say("")?;
    print_cluster(status)?;
    say("")
}

impl Walk {
    async fn prepare(admin: Client) -> anyhow::Result<Self> {
        for room in ROOMS {
            admin.put(&["places", room], &json!({})).await?;
            let welcome = json!({"topics": ["welcome"], "title": format!("Welcome to {room}"), "places": [room]});
            admin.put(&["publications", room], &welcome).await?;
        }
        admin.put(&["users", "ann"], &json!({})).await?;
        admin.put(&["users", "ann", "subscriptions", "welcome"], &json!({"type": "content"})).await?;
        Ok(Self { admin, steps: 0 })
    }

    async fn take_steps(&mut self) -> anyhow::Result<()> {
        for room in ROOMS {
            let began = Instant::now();
            let answer = self.admin.post(&["users", "ann", "location"], &json!({"place": room})).await?;
            say(format!("  Ann walks into {room}. It is stored after {} ms.", began.elapsed().as_millis()))?;
            for notification in elements(&answer["notifications"]) {
                say(format!(
                    "    {}: {}",
                    notification["seq"],
                    NotificationText::new(notification).details.join(", ")
                ))?;
            }
            self.steps += 1;
            tokio::time::sleep(BETWEEN_STEPS).await;
        }
        Ok(())
    }
}
