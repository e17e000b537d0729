//! `waypost keys`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use serde_json::json;
use waypost_client::types::Keys as KeyStatus;
use waypost_vault::KeyRing;

use crate::connection::Connection;
use crate::terminal::{say, say_json, warn};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Keys {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Put a new key at the top of a key file, which is made if there is none. It needs no server
    Add {
        /// The file that `serve --key-file` names
        file: PathBuf,
    },
    /// Have the server encrypt everything with the first key in its key file, and wait until it has
    Rotate,
    /// Say which keys the server's data is under
    Status,
}

impl Keys {
    pub async fn run(self) -> anyhow::Result<()> {
        match &self.action {
            Action::Add { file } => {
                let id = KeyRing::add_to(file)?.to_string();
                return if self.connection.json {
                    say_json(&json!({"id": id}))
                } else {
                    say(format!("added key {id}"))
                };
            }
            Action::Rotate => self.rotate().await?,
            Action::Status => {}
        }
        self.connection.print(&self.connection.client()?.keys().await?, print_status)
    }

    async fn rotate(&self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        let mut status: KeyStatus = serde_json::from_value(client.rotate_keys().await?)?;
        if status.rotating {
            warn("rotating; the server goes on with it if this command ends");
        }
        while status.rotating {
            if let Some(error) = status.error {
                bail!("the rotation is held up, and the server keeps trying: {error}");
            }
            tokio::time::sleep(BETWEEN_LOOKS).await;
            status = client.get_keys().await?;
        }
        Ok(())
    }
}

fn print_status(status: KeyStatus) -> anyhow::Result<()> {
    let Some(current) = status.current else { return say("nothing is encrypted") };
    if status.rotating {
        say(format!("moving to key {current}; keep {}", status.in_use.join(", ")))?;
    } else {
        say(format!("everything is encrypted with key {current}"))?;
    }
    if let Some(error) = status.error {
        say(format!("held up: {error}"))?;
    }
    status.unused.iter().try_for_each(|id| say(format!("key {id} can go, once no backup needs it")))
}
