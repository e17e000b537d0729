//! `check`, which connects to nothing.

use waypost_channels::{ChannelSettings, Providers};
use waypost_model::{Address, Code};

use crate::{
    support::*,
    webpush::{AUTH, P256DH},
};

const URL: &str = "https://example.org/in";

fn with_mail_and_sms() -> Providers {
    let some = |text: &str| Some(text.to_owned());
    providers(&ChannelSettings {
        smtp_url: some("smtps://mail.example"),
        smtp_from: some("alerts@waypost.example"),
        twilio_account: some("AC1"),
        twilio_token: some("token"),
        twilio_from: some("Waypost"),
        ..strict_settings()
    })
}

fn signed(text: &str, batch: Option<u32>) -> Address {
    Address::Webhook { url: URL.to_owned(), secret: secret(text), cloud_events: false, batch }
}

fn push(endpoint: &str, p256dh: &str, auth: &str) -> Address {
    Address::WebPush { endpoint: secret(endpoint), p256dh: p256dh.to_owned(), auth: secret(auth) }
}

fn mail(address: &str) -> Address {
    Address::Email { address: address.to_owned() }
}

fn sms(number: &str) -> Address {
    Address::Sms { number: number.to_owned() }
}

fn ntfy(url: &str, topic: &str, token: Option<&str>) -> Address {
    Address::Ntfy { url: url.to_owned(), topic: secret(topic), token: token.map(secret) }
}

#[tokio::test]
async fn addresses_are_normalised() {
    let providers = with_mail_and_sms();
    for (given, stored) in [
        (webhook("HTTPS://Example.org:443/in"), webhook(URL)),
        (signed(WEBHOOK_SECRET, Some(100)), signed(WEBHOOK_SECRET, Some(100))),
        (push(URL, &P256DH.replace('-', "+"), &format!("{AUTH}==")), push(URL, P256DH, AUTH)),
        (mail(" Ada+x@Bücher.Example "), mail("Ada+x@xn--bcher-kva.example")),
        (sms("+1 (202) 555-0123"), sms("+12025550123")),
        (ntfy("https://example.org/", "a-b_1", None), ntfy("https://example.org", "a-b_1", None)),
    ] {
        assert_eq!(providers.check(&given), Ok(stored));
    }
}

#[tokio::test]
async fn a_bad_field_is_pointed_at() {
    let providers = with_mail_and_sms();
    let long_url = format!("{URL}{}", "a".repeat(2048));
    let urls = ["", "ftp://example.org", "https://a:b@example.org", "http://10.0.0.1", &long_url];
    let mails =
        ["ada", "a@b@example.org", "\"a\"@example.org", "a@127.0.0.1", "a@localhost", "a\r\nb@example.org", "@a.org"];
    let cases: [(_, Vec<_>); 10] = [
        ("/url", urls.map(webhook).into_iter().chain([ntfy("https://example.org?a", "a", None)]).collect()),
        ("/secret", ["whsec_c2hvcnQ=", &WEBHOOK_SECRET[6..], "whsec_!"].map(|text| signed(text, None)).into()),
        ("/batch", [0, 101].map(|batch| signed(WEBHOOK_SECRET, Some(batch))).into()),
        ("/endpoint", vec![push("http://[::1]", P256DH, AUTH)]),
        ("/keys/p256dh", vec![push(URL, AUTH, AUTH), push(URL, &P256DH.replace('x', "y"), AUTH)]),
        ("/keys/auth", vec![push(URL, P256DH, "AAAA")]),
        ("/address", mails.map(mail).into()),
        ("/number", ["2025550123", "+02025550123", "+123", "+1202555012345678", "+1202555O123"].map(sms).into()),
        ("/topic", ["", "a/b", &"a".repeat(65)].map(|topic| ntfy(URL, topic, None)).into()),
        ("/token", vec![ntfy(URL, "a", Some("a\nb"))]),
    ];
    for (pointer, addresses) in cases {
        for address in addresses {
            let refusal = providers.check(&address).unwrap_err();
            assert_eq!((refusal.code, refusal.pointer.unwrap().as_str()), (Code::InvalidField, pointer), "{address:?}");
        }
    }
}

#[tokio::test]
async fn a_missing_provider_names_its_flags() {
    let providers = providers(&strict_settings());
    for (address, flag) in [
        (mail("ada@example.org"), "--smtp-url"),
        (sms("+12025550123"), "--twilio-account"),
        (Address::Fcm { token: secret("a") }, "--fcm-service-account-file"),
        (Address::Apns { token: secret("a") }, "--apns-key-file"),
    ] {
        let refusal = providers.check(&address).unwrap_err();
        assert!(refusal.code == Code::NotConfigured && refusal.detail.contains(flag), "{refusal}");
        assert_eq!(providers.send(&address, &message()).await, retry(&refusal.detail));
    }
}
