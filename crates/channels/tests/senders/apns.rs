use std::fs;

use hyper::Version;
use ring::signature::ECDSA_P256_SHA256_FIXED;
use serde_json::json;
use waypost_channels::{ChannelSettings, Providers};
use waypost_model::Address;

use crate::{
    mock::Mock,
    servers::{Certificates, openssl},
    support::*,
};

/// With the public half of the signing key.
async fn apple() -> (Mock, Providers, Vec<u8>) {
    let (certificates, folder) = (Certificates::make(), tempfile::tempdir().unwrap());
    let mock = Mock::start_tls(&certificates, "h2").await;
    openssl(folder.path(), "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out key.p8");
    openssl(folder.path(), "pkey -in key.p8 -pubout -outform DER -out public.der");
    let providers = providers(&ChannelSettings {
        apns_key_file: Some(folder.path().join("key.p8")),
        apns_key_id: Some("KEY".to_owned()),
        apns_team_id: Some("TEAM".to_owned()),
        apns_topic: Some("org.example.app".to_owned()),
        apns_url: mock.url.clone(),
        outbound_ca_file: Some(certificates.ca_file.clone()),
        ..strict_settings()
    });
    let der = fs::read(folder.path().join("public.der")).unwrap();
    (mock, providers, der[der.len() - 65..].to_vec())
}

fn device(byte: &str) -> Address {
    Address::Apns { token: secret(&byte.repeat(32)) }
}

#[tokio::test]
async fn pushes_share_a_connection_and_a_token() {
    let (mock, providers, public_key) = apple().await;
    assert_eq!(providers.check(&device("AB")), Ok(device("ab")));
    assert_eq!(providers.check(&device("zz")).unwrap_err().pointer.unwrap(), "/token");
    providers.send(&device("ab"), &message()).await.unwrap();
    let seen = mock.only();
    assert_eq!(seen.head.version, Version::HTTP_2);
    assert_eq!(seen.head.uri.path(), format!("/3/device/{}", "ab".repeat(32)));
    assert_eq!([seen.header("apns-topic"), seen.header("apns-push-type")], ["org.example.app", "alert"]);
    assert_eq!(seen.json()["aps"]["alert"], json!({"title": "Nymphéas", "body": message().line}));
    assert_eq!(seen.json()["data"]["seq"], 7);
    let jwt = seen.header("authorization").strip_prefix("Bearer ").unwrap();
    let [header, claims] = verified(jwt, &ECDSA_P256_SHA256_FIXED, &public_key);
    assert_eq!([&header["alg"], &header["kid"], &claims["iss"]], ["ES256", "KEY", "TEAM"]);

    providers.send(&device("ab"), &long_message()).await.unwrap();
    let long = mock.only();
    assert!(long.body.len() <= 4096);
    assert_eq!((long.connection, long.header("authorization")), (seen.connection, seen.header("authorization")));
}

#[tokio::test]
async fn a_critical_push_interrupts_and_replaces_the_last_about_its_publication() {
    let (mock, providers, _) = apple().await;
    let mut keys = Vec::new();
    for id in ["msg_1", "msg_2"] {
        providers.send(&device("ab"), &waypost_channels::Message { id: id.to_owned(), ..critical() }).await.unwrap();
        let seen = mock.only();
        let aps = &seen.json()["aps"];
        assert_eq!(json!([aps["interruption-level"], aps["sound"]["critical"]]), json!(["critical", 1]));
        keys.push(seen.header("apns-collapse-id").to_owned());
    }
    assert_eq!(keys[0], keys[1]);
}

#[tokio::test]
async fn an_expired_token_is_renewed_but_not_again_at_once() {
    let (mock, providers, _) = apple().await;
    let expired = json!({"reason": "ExpiredProviderToken"});
    mock.answer(403, &expired);
    providers.send(&device("ab"), &message()).await.unwrap();
    let seen = mock.take();
    assert_ne!(seen[0].header("authorization"), seen[1].header("authorization"));
    mock.answer(403, &expired);
    assert_eq!(providers.send(&device("ab"), &message()).await, retry("APNs answered 403 (ExpiredProviderToken)"));
    mock.only();
}

#[tokio::test]
async fn errors_are_sorted() {
    let (mock, providers, _) = apple().await;
    for (status, reason, outcome) in [
        (410, "Unregistered", gone("APNs answered 410 (Unregistered)")),
        (400, "BadDeviceToken", retry("APNs answered 400 (BadDeviceToken)")),
        (400, "DeviceTokenNotForTopic", retry("APNs answered 400 (DeviceTokenNotForTopic)")),
        (400, "PayloadEmpty", rejected("APNs answered 400 (PayloadEmpty)")),
        (413, "PayloadTooLarge", rejected("APNs answered 413 (PayloadTooLarge)")),
        (400, "TopicDisallowed", retry("APNs answered 400 (TopicDisallowed)")),
        (403, "InvalidProviderToken", retry("APNs answered 403 (InvalidProviderToken)")),
        (429, "TooManyRequests", retry("APNs answered 429 (TooManyRequests)")),
        (503, "prose about TEAM", retry("APNs answered 503")),
    ] {
        mock.answer(status, json!({"reason": reason}));
        assert_eq!(providers.send(&device("ab"), &message()).await, outcome);
    }
}

#[tokio::test]
async fn a_push_is_kept_until_it_expires_and_for_a_day_at_most() {
    let (mock, providers, _) = apple().await;
    for (message, kept_s) in [(expiring_in(3600), 3600), (expiring_in(1_000_000), 86_400), (message(), 86_400)] {
        providers.send(&device("ab"), &message).await.unwrap();
        assert_lasts(mock.only().header("apns-expiration").parse::<u64>().unwrap() - unix_time_s(), kept_s);
    }
}
