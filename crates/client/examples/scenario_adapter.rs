//! Turns lines of JSON into calls of this SDK, for the tests that `sdk/scenarios/README.md` describes.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use waypost_client::types::{GuestFields, PlaceFields, PublicationFields, ReportFields};
use waypost_client::webhook::{HeaderMap, Verifier};
use waypost_client::{Client, Cursor, ETag, Error, Follower, InboxEvent, ReportQueue, Retries};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Op {
    Connect { urls: Vec<String>, space: String, token: String },
    PutPlace { id: String, body: PlaceFields },
    GetPlace { id: String },
    DeletePlace { id: String },
    WatchPlace { id: String },
    PatchPlace { id: String, body: Map<String, Value> },
    DeleteComment { publication: String, id: String },
    ListPlaces { limit: u64 },
    PostPublication { body: Box<PublicationFields> },
    AdmitGuest { body: GuestFields },
    Listen { user: String, cursor: Cursor },
    Next,
    QueueOpen { user: Option<String>, capacity: usize, saved: Option<ReportQueue> },
    QueueAdd { report: ReportFields },
    QueueSave,
    QueueFlush,
    VerifyWebhook { secret: String, headers: std::collections::HashMap<String, String>, body: String },
}

#[derive(Default)]
struct Adapter {
    client: Option<Client>,
    follower: Option<Follower>,
    queue: Option<ReportQueue>,
    etag: ETag,
    dropped: usize,
    refused: Vec<String>,
}

impl Adapter {
    async fn run(&mut self, op: Op) -> Outcome<Value> {
        let client = self.client.clone().ok_or("no client");
        let queue = self.queue.as_mut().ok_or("no queue");
        Ok(match op {
            Op::Connect { urls, space, token } => {
                let (first_pause, longest_pause) = (Duration::from_millis(10), Duration::from_millis(50));
                let retries = Retries { tries: 4, first_pause, longest_pause, ..Retries::default() };
                let client = Client::for_nodes(urls, &token, &space)?.with_retries(retries);
                *self = Self { client: Some(client), ..Self::default() };
                Value::Null
            }
            Op::PutPlace { id, body } => json!(client?.put_place(&id, &body).await?.record),
            Op::GetPlace { id } => json!(client?.get_place(&id).await?),
            Op::DeletePlace { id } => json!(client?.delete_place(&id).await?),
            Op::WatchPlace { id } => json!(client?.with_etag(&self.etag).get_place(&id).await?),
            Op::PatchPlace { id, body } => json!(client?.with_etag(&self.etag).patch_place(&id, &body).await?),
            Op::DeleteComment { publication, id } => json!(client?.delete_comment(&publication, &id).await?),
            Op::ListPlaces { limit } => json!(client?.list_places().with_page_size(limit).all().await?),
            Op::PostPublication { body } => json!(client?.post_publication(&body).await?),
            Op::AdmitGuest { body } => json!(client?.admit_guest(&body).await?),
            Op::Listen { user, cursor } => {
                self.follower = Some(client?.notifications(&user, cursor));
                Value::Null
            }
            Op::Next => next_event(self.follower.as_mut().ok_or("no follower")?).await?,
            Op::QueueOpen { user, capacity, saved } => {
                let empty = user.map_or(ReportQueue::for_service(capacity), |id| ReportQueue::for_user(&id, capacity));
                (self.queue, self.dropped, self.refused) = (Some(saved.unwrap_or(empty)), 0, Vec::new());
                Value::Null
            }
            Op::QueueAdd { report } => {
                self.dropped += usize::from(queue?.push(report)?.is_some());
                Value::Null
            }
            Op::QueueSave => json!(queue?),
            Op::QueueFlush => {
                let queue = queue?;
                self.refused.extend(queue.flush(&client?).await.refused.into_iter().map(|each| each.problem.code));
                json!({"pending": queue.len(), "dropped": self.dropped, "refused": self.refused})
            }
            Op::VerifyWebhook { secret, headers, body } => {
                json!(Verifier::new(&secret)?.verify(&HeaderMap::try_from(&headers)?, body.as_bytes())?.notifications)
            }
        })
    }
}

async fn next_event(follower: &mut Follower) -> Outcome<Value> {
    loop {
        match (follower.next().await?, follower.cursor()) {
            (InboxEvent::Notification(news), cursor) => return Ok(json!({"notification": news, "cursor": cursor})),
            (InboxEvent::Gap { rewound, .. }, cursor) => {
                return Ok(json!({"gap": {"rewound": rewound}, "cursor": cursor}));
            }
            (InboxEvent::Disconnected(_) | InboxEvent::Reconnected, _) => {}
        }
    }
}

// Its connections are tended on other threads while this one waits for a line.
#[tokio::main]
async fn main() -> Outcome<()> {
    let mut adapter = Adapter::default();
    for line in std::io::stdin().lines() {
        let answer = match adapter.run(serde_json::from_str(&line?)?).await {
            Ok(result) => json!({"ok": result}),
            Err(error) => {
                let problem = error.downcast_ref().and_then(Error::problem);
                json!({"error": {
                    "status": problem.map(|problem| problem.status),
                    "code": problem.map(|problem| &problem.code),
                    "detail": problem.map_or_else(|| error.to_string(), |problem| problem.detail.clone()),
                    "pointer": problem.map(|problem| &problem.pointer),
                }})
            }
        };
        println!("{answer}");
    }
    Ok(())
}
