//! The queue of reports. `sdk/scenarios` tries it against the real server.

use serde_json::{Value, json};
use waypost_client::types::{Moment, ReportFields};
use waypost_client::{Error, ReportQueue};

use crate::scripted::{Scripted, answer};

fn queue_of(places: &[&str]) -> ReportQueue {
    let mut queue = ReportQueue::for_service(10);
    places.iter().for_each(|place| assert_eq!(queue.push(report(place)).unwrap(), None));
    queue
}

fn report(place: &str) -> ReportFields {
    ReportFields::new().with_user("ann").with_place(place).with_at("2030-01-01T00:00:00Z".parse::<Moment>().unwrap())
}

fn results(statuses: &[&str]) -> Value {
    json!({"results": Vec::from_iter(statuses.iter().map(|status| json!({"status": status})))})
}

/// The places of each batch, joined.
fn batches(server: &Scripted) -> Vec<String> {
    let places =
        |body: &Value| body["reports"].as_array().unwrap().iter().map(|each| each["place"].as_str().unwrap()).collect();
    server.asked().iter().map(|asked| places(&asked.body)).collect()
}

#[tokio::test]
async fn a_batch_that_may_have_been_applied_is_sent_again_as_it_was() {
    let answers = [answer(504, ""), answer(200, results(&["applied", "stale"])), answer(200, results(&["applied"]))];
    let server = Scripted::start(answers).await;
    let mut queue = queue_of(&["a", "b"]);
    assert_eq!(queue.flush(&server.client.clone().without_retries()).await.error.unwrap().status(), Some(504));

    let mut queue: ReportQueue = serde_json::from_str(&serde_json::to_string(&queue).unwrap()).unwrap();
    queue.push(report("c")).unwrap();
    let flushed = queue.flush(&server.client).await;
    assert_eq!((flushed.sent, flushed.ignored, queue.len()), (3, 1, 0));
    assert_eq!(batches(&server), ["ab", "ab", "c"]);
    let keys = server.keys();
    assert!(keys[0] == keys[1] && keys[1] != keys[2], "{keys:?}");
}

#[tokio::test]
async fn a_batch_that_is_too_large_is_split_until_the_report_to_blame_stands_alone() {
    let (large, taken) = (|| answer(413, json!({"code": "too_large"})), || answer(200, results(&["applied"])));
    let server = Scripted::start([large(), large(), taken(), large(), taken(), taken()]).await;
    let flushed = queue_of(&["a", "b", "c", "d"]).flush(&server.client).await;
    assert_eq!(batches(&server), ["abcd", "ab", "a", "b", "c", "d"]);
    assert_eq!(
        (flushed.sent, Vec::from_iter(flushed.refused.into_iter().map(|each| each.report))),
        (3, vec![report("b")])
    );
}

#[tokio::test]
async fn what_was_applied_under_an_earlier_token_counts_as_sent() {
    let server = Scripted::start([answer(409, json!({"code": "idempotency_key_reused"}))]).await;
    let flushed = queue_of(&["a", "b"]).flush(&server.client).await;
    assert_eq!((flushed.sent, flushed.refused.len()), (2, 0));
}

#[tokio::test]
async fn reports_stay_if_the_answer_does_not_account_for_them() {
    for unusable in [answer(200, results(&["applied"])), answer(400, "<html>")] {
        let mut queue = queue_of(&["a", "b"]);
        assert!(queue.flush(&Scripted::start([unusable]).await.client).await.error.is_some());
        assert_eq!(queue.len(), 2);
    }
}

#[test]
fn a_report_that_could_never_be_sent_is_not_queued() {
    let mut queue = queue_of(&[]);
    assert!(matches!(queue.push(report("a").with_accuracy_m(f64::NAN)), Err(Error::Unsendable(_))));
    assert!(queue.is_empty());
}
