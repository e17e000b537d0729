//! `waypost share`

use serde_json::json;

use super::fields::{Expiry, Subject, given};
use super::records::Records;
use crate::connection::Connection;
use crate::show::Column;

const COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("PUBLIC", "/public"),
    ("GROUPS", "/groups"),
    ("USERS", "/users"),
    ("ONLY IN", "/only_in"),
    ("CONTEXT", "/context"),
    ("HISTORY", "/history"),
    ("EXPIRES", "/expires_at"),
    ("PAUSED", "/paused"),
];

#[derive(clap::Args)]
pub struct Share {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Let some people see where the user is, or replace such a share
    Put {
        /// A name for the share, of your choosing
        id: String,
        #[command(flatten)]
        with: Recipients,
        /// Only while the user is in this place. Repeatable
        #[arg(long, value_name = "PLACE")]
        only_in: Vec<String>,
        /// Share the user's context and attributes too, such as their speed and battery
        #[arg(long)]
        context: bool,
        /// Share the user's history too, from now on
        #[arg(long, conflicts_with = "only_in")]
        history: bool,
        #[command(flatten)]
        expiry: Expiry,
    },
    /// List the user's shares
    List,
    /// Resume a share that a restore has paused
    Resume {
        /// The share's id
        id: String,
    },
    /// End a share
    Delete {
        /// The share's id
        id: String,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Recipients {
    /// Share with everyone in the space
    #[arg(long)]
    public: bool,
    /// Share with the members of this group. Repeatable
    #[arg(long, value_name = "GROUP")]
    with_group: Vec<String>,
    /// Share with this user. Repeatable
    #[arg(long, value_name = "USER")]
    with_user: Vec<String>,
}

impl Share {
    pub async fn run(self) -> anyhow::Result<()> {
        let path = &["users", &self.subject.user, "shares"];
        let shares = Records { connection: &self.connection, noun: "share", path };
        match self.action {
            Action::Put { id, with, only_in, context, history, expiry } => {
                let fields = json!({
                    "public": with.public,
                    "groups": with.with_group,
                    "users": with.with_user,
                    "only_in": only_in,
                    "context": context,
                    "history": history,
                    "expires_at": expiry.expires,
                });
                shares.put(&id, &given(fields)).await
            }
            Action::List => shares.list(COLUMNS).await,
            Action::Resume { id } => {
                let mut share = self.connection.client()?.get(&[shares.path, &[&id]].concat()).await?;
                share
                    .as_object_mut()
                    .into_iter()
                    .for_each(|fields| fields.retain(|name, _| name != "id" && name != "paused"));
                shares.put(&id, &share).await
            }
            Action::Delete { id } => shares.delete(&id).await,
        }
    }
}
