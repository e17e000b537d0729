//! `waypost rate`, `waypost recommend` and `waypost profile`

use serde_json::json;
use waypost_client::types;

use super::fields::Subject;
use super::records::{print_deleted, print_list};
use crate::connection::Connection;
use crate::show::{Column, MAKER, elements, print_table};
use crate::terminal::say;

const COLUMNS: &[Column] =
    &[("ID", "/id"), ("SCORE", "/score"), ("PLACES", "/places"), ("TITLE", "/title"), MAKER, ("BECAUSE", "/because")];
const TERM_COLUMNS: &[Column] = &[("TERM", "/term"), ("WEIGHT", "/weight")];

#[derive(clap::Args)]
pub struct Rate {
    /// The publication's id
    publication: String,
    rating: Rating,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rating {
    Like,
    Dislike,
    /// Take the rating back
    None,
}

impl Rate {
    pub async fn run(self) -> anyhow::Result<()> {
        let (client, path) = (self.connection.client()?, &["publications", &self.publication, "feedback"]);
        if self.rating == Rating::None {
            client.with_query([("user", &self.subject.user)]).delete(path).await?;
            return print_deleted(&self.connection, "the rating of", &self.publication);
        }
        let liked = self.rating == Rating::Like;
        client.post(path, &json!({"liked": liked, "user": self.subject.user})).await?;
        if self.connection.json {
            return Ok(());
        }
        say(format!("{} {}", if liked { "liked" } else { "disliked" }, self.publication))
    }
}

#[derive(clap::Args)]
pub struct Recommend {
    /// List what is close to this publication, and not to the user's profile
    #[arg(long, value_name = "PUBLICATION", conflicts_with = "user")]
    like: Option<String>,
    /// Only this topic, in which + stands for one level and a last # for any number
    #[arg(long)]
    topic: Option<String>,
    /// A CQL2 condition, such as "year_from < 1900"
    #[arg(long)]
    filter: Option<String>,
    /// Only what waits in this place or its descendants
    #[arg(long)]
    place: Option<String>,
    /// From 0 to 1: how much closeness to give up for items that differ from each other
    #[arg(long, value_name = "SHARE")]
    variety: Option<String>,
    /// List this many, up to 1000
    #[arg(long, value_name = "N", default_value = "10")]
    limit: Option<String>,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Recommend {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self { like, topic, filter, place, variety, limit, subject, connection } = self;
        let query = [("topic", topic), ("filter", filter), ("place", place), ("variety", variety), ("limit", limit)];
        let client =
            connection.client()?.with_query(query.into_iter().filter_map(|(name, value)| Some((name, value?))));
        let path = match &like {
            Some(publication) => ["publications", publication, "related"],
            None => ["users", &subject.user, "recommendations"],
        };
        print_list(&connection, COLUMNS, elements(&client.get(&path).await?["items"]))
    }
}

#[derive(clap::Args)]
pub struct Profile {
    /// Delete the ratings, and forget what was sent until now
    #[arg(long)]
    reset: bool,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    connection: Connection,
}

impl Profile {
    pub async fn run(self) -> anyhow::Result<()> {
        let (client, path) = (self.connection.client()?, &["users", &self.subject.user, "profile"]);
        if self.reset {
            client.delete(path).await?;
            return print_deleted(&self.connection, "the profile of", &self.subject.user);
        }
        self.connection.print(&client.get(path).await?, |profile: types::Profile| {
            for (name, ids) in [("liked", profile.liked), ("disliked", profile.disliked)] {
                if !ids.is_empty() {
                    say(format!("{name}: {}", ids.join(", ")))?;
                }
            }
            print_table(TERM_COLUMNS, &profile.terms)
        })
    }
}
