//! The Rust SDK's types, which follow the OpenAPI document, against what the server really takes and gives.

use serde::Serialize;
use serde_json::{Value, json};
use waypost_client::Client;
use waypost_client::types::*;

use crate::support::{REACHING, Receiver, Server, WEBHOOK_SECRET};

/// A typed answer writes `5.0` for `5`, and leaves out what is null or false by default.
fn plain(value: Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(elements) => elements.into_iter().map(plain).collect(),
        Value::Object(fields) => {
            let fields = fields.into_iter().filter(|(_, value)| !matches!(value, Value::Null | Value::Bool(false)));
            fields.map(|(name, value)| (name, plain(value))).collect()
        }
        other => other,
    }
}

async fn check(client: &Client, typed: impl Serialize, path: &str) {
    let mut raw = client.get(&Vec::from_iter(path.split_terminator('/'))).await.unwrap();
    if raw.get("cursor").is_some() {
        raw = raw["items"].take();
        assert_ne!(raw, json!([]), "{path}");
    }
    assert_eq!(plain(json!(typed)), plain(raw), "{path}");
}

/// Ann is told in each way, and Bob walks about.
async fn furnish(admin: &Client, receiver: &Receiver) -> Result<(), waypost_client::Error> {
    let circle = json!({"type": "Point", "coordinates": [13.4, 52.5]});
    admin.put_place("hall", &PlaceFields::new().with_geometry(circle).with_radius_m(50.0).with_aliases(["qr"])).await?;
    admin.put_entity("artists", "Monet", &EntityFields::new().with_attrs([("born", 1840)])).await?;
    for user in ["ann", "bob"] {
        admin.put_user(user, &UserFields::new().with_role(Role::Staff).with_groups(["class"])).await?;
        admin.put_share(user, "all", &ShareFields::new().with_public(true)).await?;
    }
    let of = |kind: SubscriptionType| SubscriptionFields::new().with_type(kind);
    for (id, subscription) in [
        ("items", of(SubscriptionType::Content).with_topic("art").with_max_per(MaxPer::new(9, 60.0))),
        ("values", of(SubscriptionType::Content).with_select(Select::new(SelectAs::Values).with_of("artists"))),
        ("presence", of(SubscriptionType::Presence).with_who(Who::new().with_group("class"))),
        ("occupancy", of(SubscriptionType::Occupancy).with_at_least(2)),
        ("proximity", of(SubscriptionType::Proximity).with_within_m(100.0)),
    ] {
        admin.put_subscription("ann", id, &subscription).await?;
    }
    let work = PublicationFields::new(["art"])
        .with_places(["hall"])
        .with_attrs([("artists", "Monet")])
        .with_repeat(RepeatWord::Once);
    for id in ["lilies", "pond", "withdrawn"] {
        admin.put_publication(id, &work.clone().with_title("Water lilies")).await?;
    }
    let ann = admin.clone().with_token(&admin.make_token("ann").await?.token)?;
    let bob = admin.clone().with_token(&admin.make_token("bob").await?.token)?;
    for user in [&ann, &bob] {
        user.report_location("me", &ReportFields::new().with_lat(52.5).with_lon(13.4).with_at(Moment::now())).await?;
        user.post_comment("lilies", &CommentFields::new("Lovely")).await?;
    }
    ann.post_feedback("lilies", &Feedback::new(true)).await?;
    ann.invite(&ann.make_group(&GroupFields::new()).await?.id, &InvitationFields::new()).await?;
    let hook = ChannelFields::new(ChannelType::Webhook).with_url(&receiver.url).with_secret(WEBHOOK_SECRET);
    admin.put_channel("bob", "hook", &hook.with_default(false)).await?;
    admin.delete_publication_with("withdrawn", &DeletePublicationParams::new().with_notify(true)).await
}

#[tokio::test]
async fn typed_answers_hold_all_that_the_server_says() -> Result<(), waypost_client::Error> {
    let server = Server::start_with(&REACHING, &[]);
    let admin = &server.client();
    let receiver = Receiver::start();
    furnish(admin, &receiver).await?;

    let inbox = admin.get_inbox("ann").await?;
    let kinds = inbox.notifications.iter().map(|each| format!("{:?}", each.news).split('(').next().unwrap().to_owned());
    let kinds = std::collections::BTreeSet::from_iter(kinds);
    assert_eq!(Vec::from_iter(kinds), ["Comment", "Content", "Occupancy", "Presence", "Proximity", "Update"]);
    assert!(!format!("{inbox:?}").contains("Unknown("), "{inbox:?}");

    check(admin, inbox, "users/ann/inbox").await;
    check(admin, admin.get_space().await?, "").await;
    check(admin, admin.list_places().all().await?, "places").await;
    check(admin, admin.list_entities().all().await?, "entities").await;
    check(admin, admin.list_users().with_page_size(1).all().await?, "users").await;
    check(admin, admin.list_locations().all().await?, "locations").await;
    check(admin, admin.list_groups().all().await?, "groups").await;
    check(admin, admin.list_topics().all().await?, "topics").await;
    check(admin, admin.list_publications().all().await?, "publications").await;
    check(admin, admin.list_comments("lilies").all().await?, "publications/lilies/comments").await;
    check(admin, admin.get_delivery_report("lilies").await?, "publications/lilies/report").await;
    check(admin, admin.list_subscriptions("ann").all().await?, "users/ann/subscriptions").await;
    check(admin, admin.list_shares("ann").all().await?, "users/ann/shares").await;
    check(admin, admin.list_tokens("ann").all().await?, "users/ann/tokens").await;
    check(admin, admin.list_channels("bob").all().await?, "users/bob/channels").await;
    check(admin, admin.get_feed("ann").all().await?, "users/ann/feed").await;
    check(admin, admin.list_occupants("hall").await?, "places/hall/occupants").await;

    let count = admin.query(&QueryFields::new().with_select(Select::new(SelectAs::Count))).await?;
    assert!(matches!(count, Found::Count(found) if found.count == 2));
    let found = admin.query_pages(&QueryFields::new().with_limit(1)).all().await?;
    assert_eq!(Vec::from_iter(found.iter().map(|item| &item.id)), ["pond", "lilies"]);
    Ok(())
}

#[tokio::test]
async fn a_record_is_read_changed_and_saved_and_a_file_comes_back() -> Result<(), waypost_client::Error> {
    let server = Server::start();
    let admin = server.client();
    let saved = admin.put_space(&SpaceFields::from(admin.get_space().await?).with_guests(true)).await?;
    assert!(!saved.created);

    let nobody = Client::anonymous([server.url()], "default")?;
    let token = nobody.admit_guest(&GuestFields::new().with_name("Gus")).await?.token;
    let gus = nobody.with_token(&token)?;
    let attachment = gus.post_attachment("the minutes").await?;
    assert_eq!(gus.get_attachment(&attachment.id).await?.bytes(100).await?, b"the minutes");
    Ok(())
}
