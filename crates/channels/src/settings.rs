//! The flags of `waypost serve` that concern channels.

use std::{path::PathBuf, time::Duration};

use clap::{Args, Command, FromArgMatches};

use crate::http::{guard::Networks, urls};

// Secrets are checked by `Providers::new` and not here, since clap's errors quote the value.
#[derive(Clone, Args)]
pub struct ChannelSettings {
    /// Private or loopback networks that users' URLs may reach, separated by commas
    #[arg(long, env = "WAYPOST_OUTBOUND_ALLOW", value_name = "CIDRS")]
    pub outbound_allow: Option<Networks>,
    /// Certificates in PEM to trust beside the system's, for receivers and providers
    #[arg(long, env = "WAYPOST_OUTBOUND_CA_FILE", value_name = "FILE")]
    pub outbound_ca_file: Option<PathBuf>,
    /// How long one attempt to send may take
    #[arg(long = "send-timeout-s", env = "WAYPOST_SEND_TIMEOUT_S", value_name = "S", default_value = "15", value_parser = seconds)]
    pub send_timeout: Duration,
    /// The mail server: smtps://USER:PASSWORD@HOST, or smtp://… for STARTTLS
    #[arg(long, env = "WAYPOST_SMTP_URL", value_name = "URL", hide_env_values = true)]
    pub smtp_url: Option<String>,
    /// The sender of mail, such as `Waypost <alerts@example.org>`
    #[arg(long, env = "WAYPOST_SMTP_FROM", value_name = "ADDRESS")]
    pub smtp_from: Option<String>,
    /// The SID of the Twilio account that sends SMS
    #[arg(long, env = "WAYPOST_TWILIO_ACCOUNT", value_name = "SID", hide_env_values = true)]
    pub twilio_account: Option<String>,
    /// The Twilio account's auth token
    #[arg(long, env = "WAYPOST_TWILIO_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub twilio_token: Option<String>,
    /// The number, sender id or messaging service SID that SMS comes from
    #[arg(long, env = "WAYPOST_TWILIO_FROM", value_name = "SENDER")]
    pub twilio_from: Option<String>,
    /// The base URL of Twilio's API
    #[arg(long, env = "WAYPOST_TWILIO_URL", value_name = "URL", default_value = "https://api.twilio.com", value_parser = urls::base)]
    pub twilio_url: String,
    /// The JSON key of a Firebase service account
    #[arg(long, env = "WAYPOST_FCM_SERVICE_ACCOUNT_FILE", value_name = "FILE")]
    pub fcm_service_account_file: Option<PathBuf>,
    /// The base URL of FCM's API
    #[arg(long, env = "WAYPOST_FCM_URL", value_name = "URL", default_value = "https://fcm.googleapis.com", value_parser = urls::base)]
    pub fcm_url: String,
    /// The .p8 file of an APNs signing key
    #[arg(long, env = "WAYPOST_APNS_KEY_FILE", value_name = "FILE")]
    pub apns_key_file: Option<PathBuf>,
    /// The id of the APNs key
    #[arg(long, env = "WAYPOST_APNS_KEY_ID", value_name = "ID")]
    pub apns_key_id: Option<String>,
    /// The id of the Apple developer team
    #[arg(long, env = "WAYPOST_APNS_TEAM_ID", value_name = "ID")]
    pub apns_team_id: Option<String>,
    /// The app's bundle id
    #[arg(long, env = "WAYPOST_APNS_TOPIC", value_name = "ID")]
    pub apns_topic: Option<String>,
    /// The base URL of APNs. Development builds use https://api.sandbox.push.apple.com
    #[arg(long, env = "WAYPOST_APNS_URL", value_name = "URL", default_value = "https://api.push.apple.com", value_parser = urls::base)]
    pub apns_url: String,
    /// The ntfy server for channels that do not name one
    #[arg(long, env = "WAYPOST_NTFY_URL", value_name = "URL", default_value = "https://ntfy.sh", value_parser = urls::base)]
    pub ntfy_url: String,
    /// How many sends the server at --ntfy-url accepts in one burst
    #[arg(long, env = "WAYPOST_NTFY_BURST", value_name = "N", default_value = "60", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub ntfy_burst: u32,
    /// After a burst, the time between sends to the server at --ntfy-url. 0 turns this pacing off
    #[arg(long = "ntfy-interval-s", env = "WAYPOST_NTFY_INTERVAL_S", value_name = "S", default_value = "5", value_parser = seconds_or_zero)]
    pub ntfy_interval: Duration,
    /// Your MQTT 5 broker, for channels and sources: mqtt://USER:PASSWORD@HOST, or mqtts://… for TLS
    #[arg(long, env = "WAYPOST_MQTT_URL", value_name = "URL", hide_env_values = true)]
    pub mqtt_url: Option<String>,
    /// An MQTT channel publishes on PREFIX/SPACE/TOPIC
    #[arg(long, env = "WAYPOST_MQTT_PREFIX", value_name = "PREFIX", default_value = "waypost")]
    pub mqtt_prefix: String,
    /// Your NATS servers, for channels. A URL may hold `USER:PASSWORD@` or `TOKEN@`
    #[arg(long, env = "WAYPOST_CHANNEL_NATS_URL", value_name = "URL,…", hide_env_values = true)]
    pub channel_nats_url: Option<String>,
    /// A `.creds` file for those servers, or a file with an NKey's seed
    #[arg(long, env = "WAYPOST_CHANNEL_NATS_CREDENTIALS", value_name = "FILE")]
    pub channel_nats_credentials: Option<PathBuf>,
    /// A NATS channel publishes on PREFIX.SPACE.SUBJECT
    #[arg(long, env = "WAYPOST_CHANNEL_NATS_PREFIX", value_name = "PREFIX", default_value = "notifications")]
    pub channel_nats_prefix: String,
    /// A mailto: or https: contact for Web Push services. By default, --public-url if that is https
    #[arg(long, env = "WAYPOST_VAPID_SUBJECT", value_name = "URL", value_parser = contact)]
    pub vapid_subject: Option<String>,
    /// The P-256 key that signs Web Push. By default, one is generated and kept in DIR/vapid-key
    #[arg(long, env = "WAYPOST_VAPID_KEY_FILE", value_name = "FILE")]
    pub vapid_key_file: Option<PathBuf>,
}

/// The flags' defaults, ignoring environment variables.
impl Default for ChannelSettings {
    fn default() -> Self {
        let command = Self::augment_args(Command::new("channels")).mut_args(|flag| flag.env(None));
        Self::from_arg_matches(&command.get_matches_from(["channels"]))
            .expect("every setting is optional or has a default")
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("must be a number of seconds, from 0.001 to 3600")
}

fn seconds_or_zero(text: &str) -> Result<Duration, &'static str> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}

fn contact(text: &str) -> Result<String, &'static str> {
    let rest = text.strip_prefix("mailto:").or_else(|| text.strip_prefix("https://"));
    let is_usable = rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(char::is_whitespace));
    is_usable.then(|| text.to_owned()).ok_or("must be a mailto: or https:// URL")
}
