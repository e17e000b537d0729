//! `waypost device`

use serde_json::json;

use super::fields::{Subject, given};
use super::records::Records;
use super::saving::Saving;
use super::timing::seconds;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] =
    &[("ID", "/id"), ("PRIORITY", "/priority"), ("STALE_AFTER_S", "/stale_after_s"), ("EXTERNAL ID", "/external_id")];

#[derive(clap::Args)]
pub struct Device {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Save a device, or change what these flags give and keep the rest
    Put {
        /// The device's id, such as tracker
        id: String,
        /// Of the devices that have been heard lately, only the highest moves the user. Default: 0
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        priority: Option<i64>,
        /// How long after each of its reports it outranks lower devices: 90s, 10m. Default: 5m
        #[arg(long, value_name = "DURATION", value_parser = seconds)]
        stale_after: Option<f64>,
        /// What another system calls it, such as a tracker's IMEI. For services
        #[arg(long, value_name = "ID")]
        external_id: Option<String>,
        #[command(flatten)]
        saving: Saving,
    },
    /// List the user's devices
    List,
    /// Delete a device's record. Its tokens still work, until `token delete` revokes them
    Delete {
        /// The device's id
        id: String,
    },
}

impl Device {
    pub async fn run(self) -> anyhow::Result<()> {
        let path = &["users", &self.subject.user, "devices"];
        let devices = Records { connection: &self.connection, noun: "device", path };
        match self.action {
            Action::Put { id, priority, stale_after, external_id, saving } => {
                let fields = json!({"priority": priority, "stale_after_s": stale_after, "external_id": external_id});
                devices.save(&id, given(fields), &saving).await
            }
            Action::List => devices.list(COLUMNS).await,
            Action::Delete { id } => devices.delete(&id).await,
        }
    }
}
