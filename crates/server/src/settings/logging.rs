//! Logs name routes, never paths or bodies, since those hold tokens and say where people are.

use tracing::Level;

use super::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Json,
    Text,
}

/// For the whole process. Call it once.
pub fn log_to_stderr(settings: &Settings) {
    let logger = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false);
    // A full disk must not turn a log line into a panic.
    let logger = logger.log_internal_errors(false).with_max_level(settings.log_level.min(Level::DEBUG));
    match settings.log_format {
        LogFormat::Json => logger.json().flatten_event(true).init(),
        LogFormat::Text => logger.init(),
    }
}
