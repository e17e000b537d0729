//! `waypost keys`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use serde_json::{Value, json};
use waypost_vault::KeyRing;

use crate::connection::Connection;
use crate::show::plain;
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
        let state = match &self.action {
            Action::Add { file } => {
                let id = KeyRing::add_to(file)?.to_string();
                return if self.connection.json {
                    say_json(&json!({"id": id}))
                } else {
                    say(format!("added key {id}"))
                };
            }
            Action::Rotate => self.rotate().await?,
            Action::Status => self.connection.client()?.keys().await?,
        };
        if self.connection.json { say_json(&state) } else { in_words(&state).into_iter().try_for_each(say) }
    }

    async fn rotate(&self) -> anyhow::Result<Value> {
        let client = self.connection.client()?;
        let mut state = client.rotate_keys().await?;
        if state["rotating"] == true {
            warn("rotating; the server goes on with it if this command ends");
        }
        while state["rotating"] == true {
            if let Some(error) = state["error"].as_str() {
                bail!("the rotation is held up, and the server keeps trying: {error}");
            }
            tokio::time::sleep(BETWEEN_LOOKS).await;
            state = client.keys().await?;
        }
        Ok(state)
    }
}

fn in_words(state: &Value) -> Vec<String> {
    let Some(current) = state["current"].as_str() else { return vec!["nothing is encrypted".to_owned()] };
    let mut lines = vec![match state["rotating"].as_bool() {
        Some(true) => format!("moving to key {current}; keep {}", plain(&state["in_use"])),
        _ => format!("everything is encrypted with key {current}"),
    }];
    lines.extend(state["error"].as_str().map(|error| format!("held up: {error}")));
    let unused = state["unused"].as_array().into_iter().flatten();
    lines.extend(unused.map(|id| format!("key {} can go, once no backup needs it", plain(id))));
    lines
}
