use serde_json::json;
use waypost_channels::{ChannelSettings, Message, Providers};
use waypost_model::Address;

use crate::{mock::Mock, support::*};

fn twilio(mock: &Mock, from: &str) -> Providers {
    providers(&ChannelSettings {
        twilio_account: Some("AC1".to_owned()),
        twilio_token: Some("token".to_owned()),
        twilio_from: Some(from.to_owned()),
        twilio_url: mock.url.clone(),
        ..strict_settings()
    })
}

fn number() -> Address {
    Address::Sms { number: "+12025550123".to_owned() }
}

#[tokio::test]
async fn a_text_is_a_form_with_basic_auth() {
    let mock = Mock::start().await;
    twilio(&mock, "+12025550100").send(&number(), &message()).await.unwrap();
    let seen = mock.only();
    assert_eq!(seen.head.uri, "/2010-04-01/Accounts/AC1/Messages.json");
    assert_eq!(seen.header("authorization"), "Basic QUMxOnRva2Vu");
    let form = seen.form();
    assert_eq!([&form["To"], &form["From"]], ["+12025550123", "+12025550100"]);
    assert_eq!(form["Body"], "Nymphéas\n3 works by Claude Monet in G355");

    let service = format!("MG{}", "0".repeat(32));
    twilio(&mock, &service).send(&number(), &long_message()).await.unwrap();
    let form = mock.only().form();
    assert_eq!(form["MessagingServiceSid"], service);
    assert!((319..=320).contains(&form["Body"].encode_utf16().count()));
}

#[tokio::test]
async fn errors_are_sorted_and_name_no_account() {
    let mock = Mock::start().await;
    let providers = twilio(&mock, "+12025550100");
    for (status, code, outcome) in [
        (400, 21211, gone("Twilio answered 400 (21211)")),
        (400, 21610, gone("Twilio answered 400 (21610)")),
        (400, 21617, rejected("Twilio answered 400 (21617)")),
        (400, 21408, retry("Twilio answered 400 (21408)")),
        (400, 21608, retry("Twilio answered 400 (21608)")),
        (400, 21612, retry("Twilio answered 400 (21612)")),
        (400, 21606, retry("Twilio answered 400 (21606)")),
        (401, 20003, retry("Twilio answered 401 (20003)")),
        (429, 20429, retry("Twilio answered 429 (20429)")),
    ] {
        mock.answer(status, json!({"code": code, "message": "about account AC1", "status": status}));
        assert_eq!(providers.send(&number(), &message()).await, outcome);
    }
    mock.answer(502, "<html>");
    assert_eq!(providers.send(&number(), &message()).await, retry("Twilio answered 502"));
}

#[tokio::test]
async fn a_cut_keeps_a_plain_text_plain_and_closes_an_isolate() {
    let mock = Mock::start().await;
    let providers = twilio(&mock, "+12025550100");
    for (title, line, expected) in [
        ("Flood…", "a".repeat(2000), format!("Flood...\n{}...", "a".repeat(308))),
        ("Flood", "a".repeat(314), format!("Flood\n{}", "a".repeat(314))),
        (
            "Flood",
            format!("\u{2068}{}\u{2069}", "م".repeat(400)),
            format!("Flood\n\u{2068}{}...\u{2069}", "م".repeat(309)),
        ),
    ] {
        providers.send(&number(), &Message { title: title.to_owned(), line, ..message() }).await.unwrap();
        assert_eq!(mock.only().form()["Body"], expected);
    }
}

#[tokio::test]
async fn a_text_is_not_queued_past_its_expiry() {
    let mock = Mock::start().await;
    let providers = twilio(&mock, "+12025550100");
    let validity_s = async |message| {
        providers.send(&number(), &message).await.unwrap();
        mock.only().form().get("ValidityPeriod").map(|text| text.parse::<u64>().unwrap())
    };
    assert_lasts(validity_s(expiring_in(3600)).await.unwrap(), 3600);
    assert_eq!(validity_s(expiring_in(0)).await, Some(1));
    assert_eq!([validity_s(expiring_in(86_400)).await, validity_s(message()).await], [None, None]);
}
