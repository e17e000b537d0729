use serde_json::json;
use waypost_channels::{ChannelSettings, Outlets};
use waypost_model::Address;

use crate::{mock::Mock, support::*};

fn twilio(mock: &Mock, from: &str) -> Outlets {
    outlets(&ChannelSettings {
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
    assert!((1599..=1600).contains(&form["Body"].encode_utf16().count()));
}

#[tokio::test]
async fn errors_are_sorted_and_name_no_account() {
    let mock = Mock::start().await;
    let outlets = twilio(&mock, "+12025550100");
    for (status, code, outcome) in [
        (400, 21211, gone("Twilio answered 400 (21211)")),
        (400, 21610, gone("Twilio answered 400 (21610)")),
        (400, 21408, rejected("Twilio answered 400 (21408)")),
        (400, 21606, retry("Twilio answered 400 (21606)")),
        (401, 20003, retry("Twilio answered 401 (20003)")),
        (429, 20429, retry("Twilio answered 429 (20429)")),
    ] {
        mock.answer(status, json!({"code": code, "message": "about account AC1", "status": status}));
        assert_eq!(outlets.send(&number(), &message()).await, outcome);
    }
    mock.answer(502, "<html>");
    assert_eq!(outlets.send(&number(), &message()).await, retry("Twilio answered 502"));
}
