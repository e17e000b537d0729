//! Reading an inbox, and following it by long poll.

use std::collections::VecDeque;
use std::time::Duration;

use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;

use crate::{Client, Error, retry};

const PAGE_SIZE: usize = 100;
/// The wait of a long poll. It is below the 30 s after which many proxies cut an idle request.
const LONG_POLL: Duration = Duration::from_secs(25);

#[derive(Debug, Deserialize)]
pub struct InboxPage {
    pub notifications: Vec<Value>,
    /// The `after` to ask with next.
    pub next: u64,
    /// Some notifications before these have expired.
    #[serde(default)]
    pub gap: bool,
}

#[derive(Debug)]
pub enum InboxEvent {
    Notification(Value),
    /// Some notifications past this `seq` expired before they were fetched.
    Gap {
        after: u64,
    },
    /// The server stopped answering. Told once for each outage; the follower keeps trying.
    Disconnected(Error),
    Reconnected,
}

impl Client {
    /// The next notifications past the `seq` given. If there are none, waits for one as long as `wait`.
    pub async fn inbox(&self, user: &str, after: u64, wait: Duration) -> Result<InboxPage, Error> {
        let mut url = self.url(&["users", user, "inbox"])?;
        url.set_query(Some(&format!("after={after}&limit={PAGE_SIZE}&wait_s={}", wait.as_secs())));
        let mut transport = self.transport.clone();
        transport.timeout = transport.timeout.saturating_add(wait);
        let (_, answer) = transport.send(Method::GET, url, None).await?;
        InboxPage::deserialize(answer).map_err(|error| Error::BadAnswer(error.to_string()))
    }

    /// Every notification past the `seq` given, once and in order, across outages and restarts.
    pub fn follow(&self, user: &str, after: u64) -> Follower {
        Follower { client: self.clone(), user: user.to_owned(), after, ready: VecDeque::new(), link: Link::Untried }
    }
}

pub struct Follower {
    client: Client,
    user: String,
    after: u64,
    ready: VecDeque<InboxEvent>,
    link: Link,
}

#[derive(Clone, Copy)]
enum Link {
    Untried,
    Up,
    Down { failures: u32 },
}

impl Follower {
    /// Waits for the next event. Fails if the first call does, since the address is then likely wrong, and on a
    /// refusal that waiting will not cure, such as a revoked token.
    pub async fn next(&mut self) -> Result<InboxEvent, Error> {
        loop {
            match self.ready.pop_front() {
                Some(event) => return Ok(event),
                None => self.poll().await?,
            }
        }
    }

    async fn poll(&mut self) -> Result<(), Error> {
        if let Link::Down { failures } = self.link {
            tokio::time::sleep(retry::backoff(failures)).await;
        }
        // Until the link is known to be up, ask for an answer at once, so that its state is learnt at once.
        let wait = if matches!(self.link, Link::Up) { LONG_POLL } else { Duration::ZERO };
        match (self.client.inbox(&self.user, self.after, wait).await, self.link) {
            (Ok(page), _) => self.accept(page),
            (Err(error), Link::Up) if error.is_transient() => {
                self.ready.push_back(InboxEvent::Disconnected(error));
                self.link = Link::Down { failures: 0 };
            }
            (Err(error), Link::Down { failures }) if error.is_transient() => {
                self.link = Link::Down { failures: failures.saturating_add(1) };
            }
            (Err(error), _) => return Err(error),
        }
        Ok(())
    }

    fn accept(&mut self, page: InboxPage) {
        if matches!(self.link, Link::Down { .. }) {
            self.ready.push_back(InboxEvent::Reconnected);
        }
        if page.gap {
            self.ready.push_back(InboxEvent::Gap { after: self.after });
        }
        self.ready.extend(page.notifications.into_iter().map(InboxEvent::Notification));
        self.after = page.next;
        self.link = Link::Up;
    }
}
