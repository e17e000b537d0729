//! Sets up logging. Logs name routes, but never paths or bodies, which can hold tokens and locations.

use tracing::Level;

use super::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Json,
    Text,
}

/// Installs the logger for the whole process. Call it once.
pub fn log_to_stderr(settings: &Settings) {
    let logger = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false);
    // A full disk must not turn a log line into a panic.
    let logger = logger.log_internal_errors(false).with_max_level(settings.log_level.min(Level::DEBUG));
    match settings.log_format {
        LogFormat::Json => logger.json().flatten_event(true).init(),
        LogFormat::Text => logger.init(),
    }
}
