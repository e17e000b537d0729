//! A visitor walks into a room and is told what hangs there.
//!
//! It needs `WAYPOST_TOKEN`, a service's or the administrator's, and `WAYPOST_URL` unless that is
//! `http://127.0.0.1:7450`.

use waypost_client::types::{
    ListedItem, News, PlaceFields, PublicationFields, ReportFields, SubscriptionFields, SubscriptionType, UserFields,
};
use waypost_client::{Client, InboxEvent, ReportQueue};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let url = std::env::var("WAYPOST_URL").unwrap_or_else(|_| "http://127.0.0.1:7450".to_owned());
    let token = std::env::var("WAYPOST_TOKEN").map_err(|_| "set WAYPOST_TOKEN")?;
    let museum = Client::new(&url, &token, "default")?;

    museum.put_place("example-room", &PlaceFields::new().with_name("The Water Lily Room")).await?;
    let work = PublicationFields::new(["example"]).with_title("Water Lilies").with_places(["example-room"]);
    museum.put_publication("example-work", &work).await?;
    museum.put_user("example-visitor", &UserFields::new().with_name("Ann")).await?;

    let ann = museum.clone().with_token(&museum.make_token("example-visitor").await?.token)?;
    let outcome = visit(&ann).await;

    museum.delete_user("example-visitor").await?;
    museum.delete_publication("example-work").await?;
    museum.delete_place("example-room").await?;
    outcome
}

async fn visit(ann: &Client) -> Outcome {
    let art = SubscriptionFields::new().with_type(SubscriptionType::Content).with_topic("example");
    ann.put_subscription("me", "art", &art).await?;
    let mut inbox = ann.notifications("me", ann.get_inbox("me").await?.last_seq);

    let mut reports = ReportQueue::for_user("me", 100);
    reports.push(ReportFields::new().with_place("example-room"))?;
    if let Some(error) = reports.flush(ann).await.error {
        return Err(error.into());
    }

    loop {
        if let InboxEvent::Notification(notification) = inbox.next().await?
            && let News::Content(content) = notification.news
            && let (Some(place), Some([ListedItem::Item(work), ..])) = (content.place, content.items.as_deref())
        {
            println!("In {place}: {}", work.title.as_deref().unwrap_or(&work.id));
            return Ok(());
        }
    }
}
