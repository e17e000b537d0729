use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use serde_json::json;
use waypost_channels::{ChannelSettings, Message, SendError};
use waypost_model::Address;

use crate::{mock::Mock, servers::Certificates, support::*};

#[tokio::test]
async fn every_form_of_body_verifies_with_the_standard_library() {
    let (mock, providers) = (Mock::start().await, providers(&loopback_settings()));
    let event = |seq: u64| {
        json!({
            "specversion": "1.0", "id": format!("note_{seq}"), "source": "/v1/spaces/museum/users/zo%C3%AB%2F1",
            "type": "waypost.content", "time": "2023-11-14T22:13:20.000000Z", "datacontenttype": "application/json",
            "data": {"seq": seq},
        })
    };
    for (cloud_events, batch, count, content_type, body) in [
        (false, None, 1, "application/json", json!({"seq": 1})),
        (false, Some(5), 1, "application/json", json!([{"seq": 1}])),
        (false, Some(5), 2, "application/json", json!([{"seq": 1}, {"seq": 2}])),
        (true, None, 1, "application/cloudevents+json", event(1)),
        (true, Some(5), 2, "application/cloudevents-batch+json", json!([event(1), event(2)])),
    ] {
        let address = Address::Webhook { url: mock.url.clone(), secret: secret(WEBHOOK_SECRET), cloud_events, batch };
        providers
            .send(&address, &Message { notifications: (1..=count).map(note).collect(), ..message() })
            .await
            .unwrap();
        let seen = mock.only();
        standardwebhooks::Webhook::new(WEBHOOK_SECRET).unwrap().verify(&seen.body, &seen.head.headers).unwrap();
        assert_eq!(seen.json(), body);
        let headers = ["content-type", "webhook-id", "waypost-space", "waypost-user"].map(|name| seen.header(name));
        assert_eq!(headers, [content_type, "msg_7", "museum", "zo%C3%AB%2F1"]);
    }
}

#[tokio::test]
async fn only_410_ends_a_webhook_and_no_redirect_is_followed() {
    let (mock, providers) = (Mock::start().await, providers(&loopback_settings()));
    for (status, header, outcome) in [
        (202, ("x", ""), Ok(())),
        (307, ("location", "/elsewhere"), retry("the receiver answered 307")),
        (404, ("x", ""), retry("the receiver answered 404")),
        (410, ("x", ""), gone("the receiver answered 410")),
        (429, ("retry-after", "7"), retry_after("the receiver answered 429", 7)),
        (503, ("retry-after", "99999999999"), retry_after("the receiver answered 503", 86_400)),
        (503, ("retry-after", "soon"), retry("the receiver answered 503")),
    ] {
        mock.answer_with(status, &[header], "private text ".repeat(10_000));
        assert_eq!(providers.send(&webhook(&mock.url), &message()).await, outcome);
        mock.only();
    }
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(7200));
    mock.answer_with(503, &[("retry-after", &date)], "");
    let outcome = providers.send(&webhook(&mock.url), &message()).await;
    assert!(
        matches!(outcome, Err(SendError::Retry { after: Some(wait), .. }) if (3600..=7200).contains(&wait.as_secs()))
    );
}

#[tokio::test]
async fn receivers_that_hang_hold_up_no_other_and_connections_are_kept() {
    let (mock, providers) = (Mock::start().await, Arc::new(providers(&loopback_settings())));
    for _ in 0..50 {
        let (providers, address) = (providers.clone(), webhook(&format!("{}/hang", mock.url)));
        tokio::spawn(async move { providers.send(&address, &message()).await });
    }
    mock.wait_for(50).await;
    mock.take();
    for _ in 0..50 {
        mock.answer(200, "thanks");
        providers.send(&webhook(&mock.url), &message()).await.unwrap();
    }
    assert!(mock.take().windows(2).any(|pair| pair[0].connection == pair[1].connection));
}

#[tokio::test]
async fn a_receiver_that_never_answers_times_out() {
    let mock = Mock::start().await;
    let providers = providers(&ChannelSettings { send_timeout: Duration::from_millis(50), ..loopback_settings() });
    let (url, reason) = (format!("{}/hang", mock.url), "there was no answer within 0.05 s");
    assert_eq!(providers.send(&webhook(&url), &message()).await, retry(reason));
    assert_eq!(providers.fetch(&url, 10).await.unwrap_err(), reason);
}

#[tokio::test]
async fn a_private_authority_is_trusted_only_when_named() {
    let certificates = Certificates::make();
    let address = webhook(&Mock::start_tls(&certificates, "http/1.1").await.url);
    let trusting = |ca_file| providers(&ChannelSettings { outbound_ca_file: Some(ca_file), ..loopback_settings() });
    let other = Certificates::make();
    let refused = trusting(other.ca_file).send(&address, &message()).await;
    assert_eq!(refused, retry("the receiver could not be reached: its TLS certificate is not trusted"));
    trusting(certificates.ca_file).send(&address, &message()).await.unwrap();
}

#[tokio::test]
async fn a_fetch_is_bounded_and_needs_success() {
    let (mock, providers) = (Mock::start().await, providers(&loopback_settings()));
    mock.answer(200, "12345");
    mock.answer(200, "123456");
    mock.answer(404, "12345");
    assert_eq!(providers.fetch(&mock.url, 5).await.unwrap(), "12345");
    assert_eq!(providers.fetch(&mock.url, 5).await.unwrap_err(), "the answer is over 5 bytes");
    assert_eq!(providers.fetch(&mock.url, 5).await.unwrap_err(), "the server answered 404");
}
