//! Following an inbox by long poll.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use futures_util::Stream;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::types::Notification;
use crate::{Client, Error, InboxPage, Retries};

/// The wait of a long poll. It is below the 30 s after which many proxies cut an idle request.
const LONG_POLL: Duration = Duration::from_secs(25);

/// A reader's place in an inbox. The default is its start, and a bare `seq` converts into one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    /// The `seq` of the last notification seen.
    pub seq: u64,
    /// That notification's `order`, by which the server notices that its inbox was restored from a backup.
    pub order: Option<i64>,
}

impl From<u64> for Cursor {
    fn from(seq: u64) -> Self {
        Self { seq, order: None }
    }
}

/// What a [`Follower`] gives.
#[derive(Debug)]
pub enum InboxEvent<N = Notification> {
    Notification(N),
    /// The inbox does not go on from the notification whose `seq` is `after`.
    Gap {
        after: u64,
        /// If false, some notifications expired before they were fetched. If true, the server was restored from a
        /// backup: it has forgotten some that were seen, and gives their `seq` to new ones.
        rewound: bool,
    },
    /// The server does not answer. Told once for each outage; the follower keeps trying.
    Disconnected(Error),
    Reconnected,
}

/// A user's notifications, once each and in order, across outages, restarts and changes of node.
#[must_use = "it fetches nothing until it is asked"]
pub struct Follower<N = Notification> {
    client: Client,
    user: String,
    /// The cursor past the events that were given out.
    given: Cursor,
    /// The cursor past the events in `ready` too.
    fetched: Cursor,
    /// At most a page of events, each with the cursor past it.
    ready: VecDeque<(InboxEvent<N>, Cursor)>,
    has_connected: bool,
    /// How many polls in a row have failed.
    failures: u32,
    /// When the next poll is due.
    due: Instant,
}

impl Client {
    /// Every notification past the cursor. `user` is an id, or `me`.
    pub fn notifications(&self, user: &str, after: impl Into<Cursor>) -> Follower {
        Follower::new(self, user, after.into())
    }
}

impl<N: DeserializeOwned> Follower<N> {
    pub(crate) fn new(client: &Client, user: &str, after: Cursor) -> Self {
        // One try for each node. The pauses between rounds are the follower's own, and have no end.
        let tries = u32::try_from(client.transport.nodes.all().len()).unwrap_or(u32::MAX);
        Self {
            client: client.clone().with_retries(Retries { tries, ..client.transport.retries }),
            user: user.to_owned(),
            given: after,
            fetched: after,
            ready: VecDeque::new(),
            has_connected: false,
            failures: 0,
            due: Instant::now(),
        }
    }

    /// Save this once an event is handled. A follower that starts from it gives the events after that one.
    pub fn cursor(&self) -> Cursor {
        self.given
    }

    /// Whether the server has ever answered. If not, an outage may really be a wrong address.
    pub fn has_connected(&self) -> bool {
        self.has_connected
    }

    /// Waits for the next event. It fails only on a refusal that waiting will not cure, such as 401, 403 or 404.
    ///
    /// No event is lost if the future is dropped, so it may be a branch of `select!`.
    pub async fn next(&mut self) -> Result<InboxEvent<N>, Error> {
        loop {
            if let Some((event, cursor)) = self.ready.pop_front() {
                self.given = cursor;
                return Ok(event);
            }
            self.poll().await?;
        }
    }

    /// Each event with the cursor past it, as a stream that ends after an error.
    pub fn into_stream(self) -> impl Stream<Item = Result<(InboxEvent<N>, Cursor), Error>> {
        futures_util::stream::try_unfold(self, |mut follower| async {
            Ok(Some(((follower.next().await?, follower.cursor()), follower)))
        })
    }

    async fn poll(&mut self) -> Result<(), Error> {
        if self.due > Instant::now() {
            tokio::time::sleep_until(self.due.into()).await;
        }
        let retries = self.client.transport.retries;
        // Until the link is known to be up, ask for an answer at once, so that its state is learnt at once.
        let wait = if self.has_connected && self.failures == 0 { LONG_POLL } else { Duration::ZERO };
        let began = Instant::now();
        match self.client.inbox_page(&self.user, self.fetched, wait).await {
            Ok(page) => {
                self.accept(page)?;
                if self.ready.is_empty() && !wait.is_zero() {
                    // A server that is stopping answers at once, and must not be asked in a tight loop.
                    self.due = began + retries.backoff(0);
                }
            }
            Err(error) if is_outage(&error) => {
                let asked = error.retry_after().unwrap_or_default().min(retries.longest_retry_after);
                self.due = Instant::now() + asked + retries.backoff(self.failures);
                if self.failures == 0 {
                    self.push(InboxEvent::Disconnected(error));
                }
                self.failures = self.failures.saturating_add(1);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn accept(&mut self, page: InboxPage) -> Result<(), Error> {
        let notifications = page.notifications.into_iter().map(read).collect::<Result<Vec<(N, Cursor)>, _>>()?;
        self.has_connected = true;
        if std::mem::take(&mut self.failures) > 0 {
            self.push(InboxEvent::Reconnected);
        }
        if page.gap || page.rewound {
            let after = self.fetched.seq;
            self.fetched = notifications.first().map_or(page.next, |(_, first)| first.seq.saturating_sub(1)).into();
            self.push(InboxEvent::Gap { after, rewound: page.rewound });
        }
        for (notification, cursor) in notifications {
            if cursor.seq > self.fetched.seq {
                self.fetched = cursor;
                self.push(InboxEvent::Notification(notification));
            }
        }
        if page.next > self.fetched.seq {
            self.fetched = page.next.into();
        }
        Ok(())
    }

    fn push(&mut self, event: InboxEvent<N>) {
        self.ready.push_back((event, self.fetched));
    }
}

fn read<N: DeserializeOwned>(notification: Value) -> Result<(N, Cursor), Error> {
    let cursor = Cursor::deserialize(&notification).map_err(Error::unreadable)?;
    Ok((serde_json::from_value(notification).map_err(Error::unreadable)?, cursor))
}

/// A Wi-Fi portal's page or redirect counts as one.
fn is_outage(error: &Error) -> bool {
    match error.status() {
        Some(status) => matches!(status, 408 | 429) || !(400..500).contains(&status),
        None => error.is_transient() || matches!(error, Error::BadAnswer(_) | Error::Renewal(_)),
    }
}
