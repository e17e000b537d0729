//! Reading an inbox as JSON values.

use std::time::Duration;

use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;

use crate::{Client, Cursor, Error, Follower};

const PAGE_SIZE: usize = 100;

/// As [`types::InboxPage`](crate::types::InboxPage), with each notification as the server wrote it.
#[derive(Debug, Deserialize)]
#[non_exhaustive]
pub struct InboxPage {
    pub notifications: Vec<Value>,
    /// The `after` to ask with next.
    pub next: u64,
    /// Some notifications before these have expired, or the inbox was rewound.
    #[serde(default)]
    pub gap: bool,
    /// The inbox never held the notification that `after` names, as after a restore from a backup.
    #[serde(default)]
    pub rewound: bool,
}

/// # An inbox as JSON values
impl Client {
    /// The next notifications past the `seq` given. If there are none, waits for one as long as `wait`.
    pub async fn inbox(&self, user: &str, after: u64, wait: Duration) -> Result<InboxPage, Error> {
        self.inbox_page(user, after.into(), wait).await
    }

    /// As [`notifications`](Self::notifications), with each as the server wrote it.
    pub fn follow(&self, user: &str, after: u64) -> Follower<Value> {
        Follower::new(self, user, after.into())
    }

    pub(crate) async fn inbox_page(&self, user: &str, after: Cursor, wait: Duration) -> Result<InboxPage, Error> {
        let call = self.call(Method::GET, &["users", user, "inbox"]).parameter("after", after.seq);
        let call = after.order.into_iter().fold(call, |call, order| call.parameter("order", order));
        call.parameter("limit", PAGE_SIZE).parameter("wait_s", wait.as_secs()).answer().await
    }
}
