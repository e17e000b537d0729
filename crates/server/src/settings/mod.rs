//! Each setting is a flag, a `WAYPOST_*` variable and a key in a TOML file, in that order of precedence.

mod file;
mod in_effect;
mod limits;
mod logging;
mod secrets;
mod web;

use std::{net::SocketAddr, path::PathBuf, time::Duration};

use clap::{Args, Command, FromArgMatches};
use waypost_blobs::BlobSettings;
use waypost_channels::ChannelSettings;
use waypost_cluster::nats::ClusterSettings;
use waypost_delivery::Vocabulary;

use self::logging::LogFormat;

pub use file::SettingsError;
pub use in_effect::{InEffect, Source};
pub use limits::LimitSettings;
pub use logging::log_to_stderr;
pub use secrets::{hide_secrets_in_help, without_secrets};
pub use web::{Networks, Origins, WebSettings, address_limit_key};

#[derive(Clone, Args)]
pub struct Settings {
    /// A TOML file whose keys are these flags, such as `checkpoint_bytes`
    #[arg(long, env = "WAYPOST_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The data folder. It is made if it does not exist
    #[arg(long, env = "WAYPOST_DATA", value_name = "DIR", default_value = "waypost-data")]
    pub data: PathBuf,
    /// Where to listen. Port 0 takes a free one
    #[arg(long, env = "WAYPOST_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:7450")]
    pub listen: SocketAddr,
    /// The address at which clients reach the server, and the base of its links
    #[arg(long, env = "WAYPOST_PUBLIC_URL", value_name = "URL", value_parser = base_url)]
    pub public_url: Option<String>,
    /// The administrator's token. By default, one is generated and kept in DIR/admin-token
    #[arg(long, env = "WAYPOST_ADMIN_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub admin_token: Option<String>,
    /// A token that gives access only to /metrics
    #[arg(long, env = "WAYPOST_METRICS_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub metrics_token: Option<String>,
    /// error, warn, info, or debug, which logs every request
    #[arg(long, env = "WAYPOST_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: tracing::Level,
    /// The format of the log lines on standard error
    #[arg(long, env = "WAYPOST_LOG_FORMAT", value_name = "FORMAT", default_value = "json")]
    pub log_format: LogFormat,
    /// How often an idle stream or socket is sent a heartbeat
    #[arg(long = "heartbeat-s", env = "WAYPOST_HEARTBEAT_S", value_name = "S", default_value = "15", value_parser = seconds)]
    pub heartbeat: Duration,
    /// How long a stopping server waits for its clients to read their answers
    #[arg(long = "stop-grace-s", env = "WAYPOST_STOP_GRACE_S", value_name = "S", default_value = "5", value_parser = seconds)]
    pub stop_grace: Duration,
    /// How many bytes are committed between two checkpoints
    #[arg(long, env = "WAYPOST_CHECKPOINT_BYTES", value_name = "N", default_value_t = 8 << 20, value_parser = count)]
    pub checkpoint_bytes: usize,
    /// How often expired and deleted data is dropped
    #[arg(long = "sweep-interval-s", env = "WAYPOST_SWEEP_INTERVAL_S", value_name = "S", default_value = "600", value_parser = seconds)]
    pub sweep_interval: Duration,
    /// The minimum time between two rewrites of the data files, which remove erased data from the disk
    #[arg(long = "purge-interval-s", env = "WAYPOST_PURGE_INTERVAL_S", value_name = "S", default_value = "86400", value_parser = seconds_or_zero)]
    pub purge_interval: Duration,
    /// How long the audit log keeps an entry
    #[arg(long, env = "WAYPOST_AUDIT_RETENTION_S", value_name = "S", default_value_t = 365 * 86_400, value_parser = count)]
    pub audit_retention_s: usize,
    /// Encrypt the data and the attachments with the first key in this file
    #[arg(long, env = "WAYPOST_KEY_FILE", value_name = "FILE")]
    pub key_file: Option<PathBuf>,
    /// How long an attachment is kept while no publication lists it
    #[arg(long = "unlisted-attachment-s", env = "WAYPOST_UNLISTED_ATTACHMENT_S", value_name = "S", default_value = "3600", value_parser = seconds)]
    pub unlisted_attachment: Duration,
    /// The longest wait before the first retry of a failed send. It doubles with each retry, up to an hour
    #[arg(long = "send-first-retry-s", env = "WAYPOST_SEND_FIRST_RETRY_S", value_name = "S", default_value = "2", value_parser = seconds)]
    pub send_first_retry: Duration,
    /// How long a send is retried before it is given up
    #[arg(long = "send-give-up-s", env = "WAYPOST_SEND_GIVE_UP_S", value_name = "S", default_value = "259200", value_parser = seconds_or_zero)]
    pub send_give_up: Duration,
    /// Also recommend by meaning, with this model: its name on Hugging Face, or its folder
    #[arg(long, env = "WAYPOST_EMBEDDINGS", value_name = "MODEL")]
    pub embeddings: Option<String>,
    /// Where downloaded models are kept [default: waypost/models in the user's cache]
    #[arg(long, env = "WAYPOST_MODELS", value_name = "DIR")]
    pub models: Option<PathBuf>,
    #[command(flatten)]
    pub web: WebSettings,
    #[command(flatten)]
    pub channels: ChannelSettings,
    #[command(flatten)]
    pub blobs: BlobSettings,
    #[command(flatten)]
    pub limits: LimitSettings,
    #[command(flatten)]
    pub cluster: ClusterSettings,
}

impl Settings {
    pub(crate) fn runtime(&self) -> waypost_runtime::Config {
        waypost_runtime::Config {
            data: self.data.clone(),
            is_cache: self.cluster.is_set(),
            key_file: self.key_file.clone(),
            blobs: self.blobs.clone(),
            admin_token: self.admin_token.clone(),
            checkpoint_bytes: self.checkpoint_bytes,
            sweep_interval: self.sweep_interval,
            purge_interval: self.purge_interval,
            audit_retention_s: self.audit_retention_s as f64,
            quotas: self.limits.quotas(self.unlisted_attachment.as_secs_f64()),
            limits: self.limits.of_runtime(),
        }
    }

    pub(crate) fn delivery(&self, vocabulary: Vocabulary) -> waypost_delivery::Config {
        waypost_delivery::Config {
            channels: self.channels.clone(),
            public_url: self.public_url.clone(),
            send_first_retry: self.send_first_retry,
            send_give_up: self.send_give_up,
            max_codes_per_hour: self.limits.max_codes_per_hour,
            vocabulary,
        }
    }

    /// The model for embeddings. An empty value means none.
    pub(crate) fn embeddings(&self) -> Option<&str> {
        self.embeddings.as_deref().filter(|model| !model.is_empty())
    }

    fn command() -> Command {
        Self::augment_args(Command::new("waypost serve"))
    }
}

/// The flags' defaults, ignoring environment variables.
impl Default for Settings {
    fn default() -> Self {
        let matches = Self::command().mut_args(|flag| flag.env(None)).get_matches_from(["serve"]);
        Self::from_arg_matches(&matches).expect("every setting is optional or has a default")
    }
}

const YEAR: Duration = Duration::from_secs(365 * 86_400);

fn seconds_or_zero(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| *duration <= YEAR).ok_or("must be a number of seconds, up to a year")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Some(seconds_or_zero(text)?).filter(|duration| duration.as_millis() > 0).ok_or("must be at least 0.001")
}

fn count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse::<u32>().ok().filter(|count| *count > 0);
    count.map(|count| count as usize).ok_or("must be a whole number from 1 to 4294967295")
}

fn base_url(text: &str) -> Result<String, &'static str> {
    let uri: axum::http::Uri = text.parse().map_err(|_| "is not a URL")?;
    if !matches!(uri.scheme_str(), Some("http" | "https")) || text.contains(['?', '#']) {
        return Err("must start with http:// or https://, and have no query or fragment");
    }
    Ok(text.trim_end_matches('/').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_has_its_variable_and_its_line_in_the_manual() {
        let manual = [
            include_str!("../../../../docs/reference/settings.md"),
            include_str!("../../../../docs/reference/channel-settings.md"),
        ]
        .concat();
        for flag in Settings::command().get_arguments() {
            let name = flag.get_long().unwrap();
            let variable = format!("WAYPOST_{}", name.replace('-', "_").to_uppercase());
            assert_eq!(flag.get_env().unwrap(), variable.as_str());
            let line = manual.lines().find(|line| line.starts_with(&format!("| `--{name}`")));
            let line = line.unwrap_or_else(|| panic!("--{name} is not in the manual"));
            for default in flag.get_default_values() {
                assert!(line.contains(&format!("| `{}` |", default.display())), "{line} lacks {default:?}");
            }
        }
    }
}
