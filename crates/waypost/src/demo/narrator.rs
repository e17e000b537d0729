//! Acts as the story's users, each with their own token, and prints all that reaches their inboxes.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};
use waypost_client::Client;

use crate::show::{NotificationText, plain};
use crate::terminal::say;

const DETAILS_SHOWN: usize = 4;

pub struct Narrator {
    url: String,
    admin: Client,
    users: Vec<DemoUser>,
}

pub struct DemoUser {
    pub name: &'static str,
    pub token: String,
    pub client: Client,
    /// The last notification that was printed.
    pub seq: u64,
    /// Why the user has each subscription, in words.
    reasons: HashMap<String, String>,
}

impl Narrator {
    pub fn new(url: &str, admin: &Client) -> Self {
        Self { url: url.to_owned(), admin: admin.clone(), users: Vec::new() }
    }

    /// Makes a user, whose id is their name, and a token for them.
    pub async fn add_user(&mut self, name: &'static str, groups: &[&str]) -> anyhow::Result<()> {
        self.admin.put(&["users", name], &json!({"groups": groups})).await?;
        let token = plain(&self.admin.post(&["users", name, "tokens"], &json!({})).await?["token"]);
        let client = Client::new(&self.url, &token, self.admin.space())?;
        self.users.push(DemoUser { name, token, client, seq: 0, reasons: HashMap::new() });
        Ok(())
    }

    pub fn user(&self, name: &str) -> anyhow::Result<&DemoUser> {
        Ok(&self.users[self.position(name)?])
    }

    fn position(&self, name: &str) -> anyhow::Result<usize> {
        self.users.iter().position(|user| user.name == name).with_context(|| format!("{name} was not admitted"))
    }

    /// `request` completes "Ann asks…".
    pub async fn subscribe(&mut self, name: &str, id: &str, request: &str, subscription: Value) -> anyhow::Result<()> {
        let position = self.position(name)?;
        let user = &mut self.users[position];
        user.client.put(&["users", "me", "subscriptions", id], &subscription).await?;
        user.reasons.insert(id.to_owned(), format!("{name} asked {request}"));
        say(format!("  {name} asks {request}."))
    }

    /// Makes a shared subscription.
    pub async fn subscribe_everyone(&mut self, id: &str, reason: &str, subscription: Value) -> anyhow::Result<()> {
        self.admin.put(&["subscriptions", id], &subscription).await?;
        for user in &mut self.users {
            user.reasons.insert(format!("@{id}"), reason.to_owned());
        }
        Ok(())
    }

    pub async fn share(&self, name: &str, group: &str) -> anyhow::Result<()> {
        self.user(name)?.client.put(&["users", "me", "shares", group], &json!({"groups": [group]})).await?;
        Ok(())
    }

    pub async fn walk(&mut self, name: &str, room: &str) -> anyhow::Result<()> {
        self.user(name)?.client.post(&["users", "me", "location"], &json!({"place": room})).await?;
        self.narrate(&format!("{name} walks into {room}.")).await
    }

    /// Says what was just done, and what everyone was told because of it.
    pub async fn narrate(&mut self, action: &str) -> anyhow::Result<()> {
        say("")?;
        say(action)?;
        let mut anyone_told = false;
        for user in &mut self.users {
            let page = user.client.inbox("me", user.seq, Duration::ZERO).await?;
            user.seq = page.next;
            anyone_told |= !page.notifications.is_empty();
            page.notifications.iter().try_for_each(|notification| user.print_notification(notification))?;
        }
        if anyone_told { Ok(()) } else { say("  No one is told anything.") }
    }
}

impl DemoUser {
    fn print_notification(&self, notification: &Value) -> anyhow::Result<()> {
        let NotificationText { headline, details } = NotificationText::new(notification);
        // Only its subscription's id says which state it is.
        let state = (notification["type"] == "state").then(|| plain(&notification["subscription"]) + " ");
        say(format!("  {} is told: {}{headline}", self.name, state.unwrap_or_default()))?;
        details.iter().take(DETAILS_SHOWN).try_for_each(|detail| say(format!("      {detail}")))?;
        let total = notification["total"].as_u64().map_or(details.len(), |total| total as usize);
        if total > DETAILS_SHOWN {
            say(format!("      and {} more", total - DETAILS_SHOWN))?;
        }
        self.reasons.get(&plain(&notification["subscription"])).map_or(Ok(()), |reason| why(reason))
    }
}

pub fn why(reason: &str) -> anyhow::Result<()> {
    say(format!("    why: {reason}"))
}
