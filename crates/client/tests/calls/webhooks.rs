//! Verifying webhooks. `sdk/scenarios` tries those of the real server.

use std::time::{Duration, SystemTime};

use waypost_client::webhook::{Delivery, HeaderMap, Verifier, WebhookError};

const SECRET: &str = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";
const BODY: &str = r#"{"type":"test","at":"2030-01-01T00:00:00Z"}"#;
/// Made with `openssl dgst -sha256 -hmac`, of `m1.1000.` and the body.
const SIGNATURE: &str = "v1,scNKxWhVDL0v3n621fTHEuOH2jg1pr2OOcAoUejdYCc=";

fn headers(timestamp: &str) -> HeaderMap {
    let headers = [
        ("webhook-id", "m1"),
        ("webhook-timestamp", timestamp),
        ("webhook-signature", SIGNATURE),
        ("waypost-user", "a%2Fb"),
    ];
    HeaderMap::from_iter(headers.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())))
}

fn at(now_s: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(now_s)
}

fn verified(timestamp: &str, body: &str, now_s: u64) -> Result<Delivery, WebhookError> {
    Verifier::new(SECRET)?.verify_at(&headers(timestamp), body.as_bytes(), at(now_s))
}

#[test]
fn a_channels_test_is_verified_and_holds_no_notification() {
    let delivery = verified("1000", BODY, 1000).unwrap();
    assert_eq!((delivery.id.as_str(), delivery.user.as_deref(), delivery.notifications.len()), ("m1", Some("a/b"), 0));
}

#[test]
fn each_fault_is_named() {
    for (timestamp, body, now_s, fault) in [
        ("1000", BODY, 700, None),
        ("1000", BODY, 1300, None),
        ("1000", BODY, 699, Some(WebhookError::Untimely)),
        ("1000", BODY, 1301, Some(WebhookError::Untimely)),
        ("18446744073709551615", BODY, 1000, Some(WebhookError::Untimely)),
        ("-1", BODY, 0, Some(WebhookError::BadHeader("webhook-timestamp"))),
        ("1001", BODY, 1000, Some(WebhookError::BadSignature)),
        ("1000", "{}", 1000, Some(WebhookError::BadSignature)),
    ] {
        assert_eq!(verified(timestamp, body, now_s).err(), fault, "{timestamp} {body} {now_s}");
    }
    for secret in ["", "whsec_", "whsec_AAAA", &SECRET[6..]] {
        assert_eq!(Verifier::new(secret).unwrap_err(), WebhookError::BadSecret, "{secret}");
    }
}

#[test]
fn the_tolerance_can_be_narrowed() {
    let verifier = Verifier::new(SECRET).unwrap().with_tolerance(Duration::from_secs(10));
    let fault = |now_s| verifier.verify_at(&headers("1000"), BODY.as_bytes(), at(now_s)).err();
    assert_eq!([fault(1010), fault(1011)], [None, Some(WebhookError::Untimely)]);
}
