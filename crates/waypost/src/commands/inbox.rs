//! `waypost inbox`

use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};
use waypost_client::{Client, InboxEvent};

use super::fields::Subject;
use crate::connection::Connection;
use crate::show::{NotificationText, plain};
use crate::terminal::{say, say_json, warn};

#[derive(clap::Args)]
pub struct Inbox {
    /// Start after the notification with this number
    #[arg(long, value_name = "SEQ", default_value_t = 0)]
    after: u64,
    /// Keep printing notifications as they come, and reconnect if the server goes away
    #[arg(long, short)]
    follow: bool,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Inbox {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        if self.follow { self.follow(&client).await } else { self.read(&client).await }
    }

    async fn read(&self, client: &Client) -> anyhow::Result<()> {
        let (mut after, mut found_any) = (self.after, false);
        loop {
            let page = client.inbox(&self.subject.user, after, Duration::ZERO).await?;
            if page.gap {
                self.print_gap(after, page.rewound)?;
            }
            if page.notifications.is_empty() {
                return if found_any || self.connection.json { Ok(()) } else { say("none") };
            }
            page.notifications.iter().try_for_each(|notification| self.print(notification))?;
            (after, found_any) = (page.next, true);
        }
    }

    async fn follow(&self, client: &Client) -> anyhow::Result<()> {
        let mut follower = client.follow(&self.subject.user, self.after);
        loop {
            match follower.next().await? {
                InboxEvent::Notification(notification) => self.print(&notification)?,
                InboxEvent::Gap { after, rewound } => self.print_gap(after, rewound)?,
                // A server that never answered most likely has another address.
                InboxEvent::Disconnected(error) if !follower.has_connected() => return Err(error.into()),
                InboxEvent::Disconnected(error) => warn(format!("{error}; trying again")),
                InboxEvent::Reconnected => warn("connected again"),
            }
        }
    }

    fn print(&self, notification: &Value) -> anyhow::Result<()> {
        if self.connection.json {
            return say_json(notification);
        }
        let time = plain(&notification["at"]).parse::<Timestamp>().map(|time| format!("{time:.0} "));
        print_notification(&time.unwrap_or_default(), notification)
    }

    fn print_gap(&self, after: u64, rewound: bool) -> anyhow::Result<()> {
        match (self.connection.json, rewound) {
            (true, false) => say_json(&json!({"gap": true, "after": after})),
            (true, true) => say_json(&json!({"gap": true, "after": after, "rewound": true})),
            (false, false) => say(format!("some notifications after #{after} have expired")),
            (false, true) => say(format!(
                "the inbox was rewound to before #{after}, as by a restore from a backup; its numbers will be used again"
            )),
        }
    }
}

pub fn print_notification(prefix: &str, notification: &Value) -> anyhow::Result<()> {
    let text = NotificationText::new(notification);
    let label = plain(notification.get("subscription").unwrap_or(&notification["type"]));
    say(format!("{prefix}#{} {label}: {}", notification["seq"], text.headline))?;
    text.details.iter().try_for_each(|detail| say(format!("    {detail}")))
}
