//! `waypost cluster`

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use waypost_client::Client;
use waypost_client::types::NodeCondition;
use waypost_server::Settings;

use crate::connection::Connection;
use crate::show::{counted, elements, plain, print_cluster, print_table};
use crate::terminal::{say, say_json};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// The longest wait with no progress. It allows for one large space to be copied.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(300);

#[derive(clap::Args)]
pub struct Cluster {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the nodes and the spaces, with their load and lag
    Status {
        #[command(flatten)]
        connection: Connection,
    },
    /// Move every space off a node, and wait until they have gone
    Drain {
        /// Its name, as `status` shows it
        node: String,
        /// Have it take spaces again
        #[arg(long)]
        undo: bool,
        #[command(flatten)]
        connection: Connection,
    },
    /// Even out the load now
    Rebalance {
        /// Only say what would move
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        connection: Connection,
    },
    /// Copy a stopped server's folder (--data) into a cluster (--nats). It takes the settings of `serve`
    Import(Box<Transfer>),
    /// Copy a stopped cluster (--nats) into a new folder (--data). It takes the settings of `serve`
    Export(Box<Transfer>),
}

#[derive(clap::Args)]
struct Transfer {
    /// Go on without attachments whose files are missing or damaged
    #[arg(long)]
    skip_lost_attachments: bool,
    #[command(flatten)]
    settings: Settings,
}

impl Cluster {
    pub async fn run(self) -> anyhow::Result<()> {
        match self.action {
            Action::Status { connection } => {
                let status = connection.client()?.cluster().await?;
                connection.print(&status, |status| print_cluster(&status))
            }
            Action::Drain { node, undo, connection } => {
                let client = connection.client()?;
                client.set_draining(&node, !undo).await?;
                if !undo {
                    wait_until_drained(&client, &node).await?;
                }
                if connection.json {
                    return say_json(&json!({"node": node, "draining": !undo}));
                }
                say(format!("{node} {}", if undo { "takes spaces again" } else { "owns no space, and can be stopped" }))
            }
            Action::Rebalance { dry_run, connection } => {
                let moves = connection.client()?.with_timeout(LONGEST_STANDSTILL).rebalance(dry_run).await?;
                if connection.json {
                    elements(&moves["items"]).iter().try_for_each(say_json)
                } else {
                    print_moves(&moves, dry_run)
                }
            }
            Action::Import(transfer) => {
                let settings = complete(transfer.settings)?;
                report(waypost_server::move_in(&settings, transfer.skip_lost_attachments).await?, "into the cluster")
            }
            Action::Export(transfer) => {
                let settings = complete(transfer.settings)?;
                report(waypost_server::move_out(&settings, transfer.skip_lost_attachments).await?, "into the folder")
            }
        }
    }
}

async fn wait_until_drained(client: &Client, name: &str) -> anyhow::Result<()> {
    let (mut fewest, mut since) = (u64::MAX, Instant::now());
    loop {
        let nodes = client.get_cluster().await?.nodes;
        let node = nodes.iter().find(|node| node.name == name && node.state != NodeCondition::Lost);
        let left = node.with_context(|| format!("{name} has stopped"))?.spaces;
        if left == 0 {
            return Ok(());
        } else if left < fewest {
            (fewest, since) = (left, Instant::now());
        }
        ensure!(since.elapsed() < LONGEST_STANDSTILL, "{name} still owns {}, and keeps trying", counted(left, "space"));
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}

fn print_moves(moves: &Value, is_dry_run: bool) -> anyhow::Result<()> {
    let moves = elements(&moves["items"]);
    if moves.is_empty() {
        return say("no move would make the load more even");
    }
    print_table(&[("SPACE", "/space"), ("COMMANDS/S", "/commands_per_s"), ("FROM", "/from"), ("TO", "/to")], moves)?;
    say(format!("{} {}", if is_dry_run { "would move" } else { "moved" }, counted(moves.len() as u64, "space")))
}

fn complete(settings: Settings) -> anyhow::Result<Settings> {
    // Skips the program's name, `cluster` and the action.
    let settings = settings.with_file(std::env::args_os().skip(3))?;
    waypost_server::log_to_stderr(&settings);
    Ok(settings)
}

fn report(spaces: Vec<String>, destination: &str) -> anyhow::Result<()> {
    say(format!("copied {} {destination}: {}", counted(spaces.len() as u64, "space"), plain(&spaces.into())))
}
