//! `waypost flag`, `waypost review`, `waypost block` and `waypost ban`

use serde_json::json;

use super::{
    fields::{Subject, given},
    records::{Records, print_list},
};
use crate::{
    connection::Connection,
    show::{Column, elements},
    terminal::say,
};

const FLAG_COLUMNS: &[Column] = &[
    ("ID", "/id"),
    ("PUBLICATION", "/publication"),
    ("COMMENT", "/comment/id"),
    ("BY", "/by"),
    ("REASON", "/reason"),
    ("TEXT", "/comment/text|/item/text|/item/title"),
];
const HELD_COLUMNS: &[Column] =
    &[("ID", "/id"), ("FROM", "/source/id"), ("TITLE", "/title"), ("TEXT", "/text"), ("ATTACHMENTS", "/attachments")];
const BAN_COLUMNS: &[Column] = &[("ID", "/id"), ("USER", "/user"), ("AT", "/at")];

fn print_done(connection: &Connection, line: String) -> anyhow::Result<()> {
    if connection.json { Ok(()) } else { say(line) }
}

#[derive(clap::Args)]
pub struct Flag {
    #[command(subcommand)]
    action: FlagAction,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum FlagAction {
    /// Report a publication, or one of its comments, to staff
    Add {
        /// The publication's id
        publication: String,
        /// The comment's id
        #[arg(long, value_name = "ID")]
        comment: Option<String>,
        /// What is wrong
        #[arg(long)]
        reason: Option<String>,
    },
    /// List the open flags, oldest first. For staff
    List,
    /// Close a flag, and keep what it reports. For staff
    Dismiss {
        /// The flag's id
        id: String,
    },
}

impl Flag {
    pub async fn run(self) -> anyhow::Result<()> {
        let flags = Records { connection: &self.connection, noun: "flag", path: &["flags"] };
        match self.action {
            FlagAction::Add { publication, comment, reason } => {
                let of_comment = comment.iter().flat_map(|id| ["comments", id]);
                let path =
                    Vec::from_iter(["publications", &publication].into_iter().chain(of_comment).chain(["flags"]));
                self.connection.client()?.post(&path, &given(json!({"reason": reason}))).await?;
                print_done(&self.connection, format!("flagged {}", comment.as_ref().unwrap_or(&publication)))
            }
            FlagAction::List => flags.list(FLAG_COLUMNS).await,
            FlagAction::Dismiss { id } => flags.delete(&id).await,
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "To hold members' public posts, run: waypost space put SPACE --set public_posts=review")]
pub struct Review {
    #[command(subcommand)]
    action: ReviewAction,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum ReviewAction {
    /// List the publications that are held
    List,
    /// Let one out. To reject it, use `unpublish`
    Approve {
        /// The publication's id
        id: String,
    },
}

impl Review {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = self.connection.client()?;
        match self.action {
            ReviewAction::List => print_list(
                &self.connection,
                HELD_COLUMNS,
                &client.with_query([("held", true)]).list(&["publications"]).await?,
            ),
            ReviewAction::Approve { id } => {
                client.put(&["publications", &id, "approval"], &json!({})).await?;
                print_done(&self.connection, format!("approved publication {id}"))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Block {
    #[command(subcommand)]
    action: BlockAction,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum BlockAction {
    /// Block a member. They are not told
    Add {
        /// The member's id
        id: String,
    },
    /// List the blocked members
    List,
    /// Stop blocking a member
    Delete {
        /// The member's id
        id: String,
    },
}

impl Block {
    pub async fn run(self) -> anyhow::Result<()> {
        let (client, path) = (self.connection.client()?, &["users", &self.subject.user, "blocks"][..]);
        match self.action {
            BlockAction::Add { id } => {
                client.put(&[path, &[&id]].concat(), &json!({})).await?;
                print_done(&self.connection, format!("blocked {id}"))
            }
            BlockAction::List => {
                print_list(&self.connection, &[("USER", "")], elements(&client.get(path).await?["items"]))
            }
            BlockAction::Delete { id } => {
                Records { connection: &self.connection, noun: "block", path }.delete(&id).await
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Ban {
    #[command(subcommand)]
    action: BanAction,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Subcommand)]
enum BanAction {
    /// Ban a member. They can still read, and what they have posted stays
    Add {
        /// The member's id
        #[arg(required_unless_present = "author_of", conflicts_with = "author_of")]
        user: Option<String>,
        /// Ban the author of this publication, even if it is anonymous
        #[arg(long, value_name = "PUBLICATION")]
        author_of: Option<String>,
    },
    /// List the bans
    List,
    /// Lift a ban
    Delete {
        /// The ban's id
        id: String,
    },
}

impl Ban {
    pub async fn run(self) -> anyhow::Result<()> {
        let bans = Records { connection: &self.connection, noun: "ban", path: &["bans"] };
        match self.action {
            BanAction::Add { user, author_of } => {
                self.connection
                    .client()?
                    .post(&["bans"], &given(json!({"user": user, "author_of": author_of})))
                    .await?;
                print_done(&self.connection, format!("banned {}", user.as_deref().unwrap_or("the author")))
            }
            BanAction::List => bans.list(BAN_COLUMNS).await,
            BanAction::Delete { id } => bans.delete(&id).await,
        }
    }
}
