//! Saving, listing and deleting, which read the same for every kind of record.

use serde_json::Value;
use waypost_client::Saved;

use super::saving::Saving;
use crate::connection::Connection;
use crate::show::{Column, plain, print_table};
use crate::terminal::{say, say_json};

/// One kind of record, in the collection at `path`.
pub struct Records<'a> {
    pub connection: &'a Connection,
    pub noun: &'a str,
    pub path: &'a [&'a str],
}

impl Records<'_> {
    /// Creates the record, or replaces it whole.
    pub async fn put(&self, id: &str, body: &Value) -> anyhow::Result<()> {
        let saved = self.connection.client()?.put(&[self.path, &[id]].concat(), body).await?;
        print_saved(self.connection, self.noun, &saved)
    }

    pub async fn save(&self, id: &str, fields: Value, saving: &Saving) -> anyhow::Result<()> {
        let saved = saving.save(&self.connection.client()?, &[self.path, &[id]].concat(), fields).await?;
        print_saved(self.connection, self.noun, &saved)
    }

    /// Creates a record, with an id that the server picks.
    pub async fn create(&self, body: &Value) -> anyhow::Result<()> {
        let record = self.connection.client()?.post(self.path, body).await?;
        print_saved(self.connection, self.noun, &Saved { record, created: true })
    }

    pub async fn list(&self, columns: &[Column]) -> anyhow::Result<()> {
        print_list(self.connection, columns, &self.connection.client()?.list(self.path).await?)
    }

    pub async fn delete(&self, id: &str) -> anyhow::Result<()> {
        self.connection.client()?.delete(&[self.path, &[id]].concat()).await?;
        print_deleted(self.connection, self.noun, id)
    }
}

pub fn print_saved(connection: &Connection, noun: &str, saved: &Saved) -> anyhow::Result<()> {
    if connection.json {
        return say_json(&saved.record);
    }
    say(format!("{} {noun} {}", if saved.created { "created" } else { "replaced" }, plain(&saved.record["id"])))
}

pub fn print_list(connection: &Connection, columns: &[Column], records: &[Value]) -> anyhow::Result<()> {
    if connection.json { records.iter().try_for_each(say_json) } else { print_table(columns, records) }
}

pub fn print_deleted(connection: &Connection, noun: &str, id: &str) -> anyhow::Result<()> {
    if connection.json { Ok(()) } else { say(format!("deleted {noun} {id}")) }
}
