//! The flags of every command that talks to a server.

use anyhow::Context;
use serde::de::DeserializeOwned;
use serde_json::Value;
use waypost_client::Client;

use crate::terminal::say_json;

#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub struct Connection {
    /// The server's address
    #[arg(long, env = "WAYPOST_URL", default_value = "http://127.0.0.1:7450", global = true)]
    pub url: String,

    /// A user's token, or the administrator's
    #[arg(long, env = "WAYPOST_TOKEN", hide_env_values = true, allow_hyphen_values = true, global = true)]
    pub token: Option<String>,

    /// The space to work in
    #[arg(long, env = "WAYPOST_SPACE", default_value = "default", global = true)]
    pub space: String,

    /// Print JSON, one value to a line, for programs
    #[arg(long, global = true)]
    pub json: bool,
}

impl Connection {
    pub fn client(&self) -> anyhow::Result<Client> {
        let token = self.token.as_deref().filter(|token| !token.is_empty()).context(
            "no token: set WAYPOST_TOKEN or pass --token. The administrator's is the server's \
             WAYPOST_ADMIN_TOKEN, or else is in the file admin-token in its data folder",
        )?;
        Ok(Client::new(&self.url, token, &self.space)?)
    }

    /// With `--json`, prints the server's answer as it came, with any fields that this build does not know. Otherwise
    /// reads it as one of the SDK's types, for `in_words` to print.
    pub fn print<T: DeserializeOwned>(
        &self,
        answer: &Value,
        in_words: impl FnOnce(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if self.json {
            say_json(answer)
        } else {
            in_words(T::deserialize(answer).context("cannot read the server's answer")?)
        }
    }
}
