use std::fs;

use ring::signature::RSA_PKCS1_2048_8192_SHA256;
use serde_json::{Value, json};
use waypost_channels::{ChannelSettings, Providers};
use waypost_model::Address;

use crate::{mock::Mock, servers::openssl, support::*};

struct Google {
    tokens: Mock,
    fcm: Mock,
    public_key: Vec<u8>,
    providers: Providers,
}

impl Google {
    async fn start() -> Self {
        let (tokens, fcm, folder) = (Mock::start().await, Mock::start().await, tempfile::tempdir().unwrap());
        let folder = folder.path();
        openssl(folder, "genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:2048 -out key.pem");
        openssl(folder, "rsa -in key.pem -RSAPublicKey_out -outform DER -out public.der");
        let account = json!({
            "type": "service_account", "project_id": "demo", "client_email": "sender@demo.example",
            "private_key": fs::read_to_string(folder.join("key.pem")).unwrap(), "token_uri": tokens.url,
        });
        fs::write(folder.join("account.json"), account.to_string()).unwrap();
        let fcm_service_account_file = Some(folder.join("account.json"));
        let providers =
            providers(&ChannelSettings { fcm_service_account_file, fcm_url: fcm.url.clone(), ..strict_settings() });
        Self { tokens, fcm, public_key: fs::read(folder.join("public.der")).unwrap(), providers }
    }

    fn grant(&self, token: &str) {
        self.tokens.answer(200, json!({"access_token": token, "expires_in": 3599, "token_type": "Bearer"}));
    }
}

fn from_apple(reason: &str) -> Value {
    let mut body = error("INVALID_ARGUMENT", "INVALID_ARGUMENT");
    let detail = json!({"@type": "type.googleapis.com/google.firebase.fcm.v1.ApnsError", "reason": reason});
    body["error"]["details"].as_array_mut().unwrap().push(detail);
    body
}

fn device() -> Address {
    Address::Fcm { token: secret("device:1") }
}

fn error(status: &str, code: &str) -> Value {
    let detail = json!({"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": code});
    json!({"error": {"message": "about project demo", "status": status, "details": [detail]}})
}

#[tokio::test]
async fn a_critical_push_has_the_urgent_form_of_each_platform() {
    let google = Google::start().await;
    google.grant("first");
    google.providers.send(&device(), &critical()).await.unwrap();
    let push = &google.fcm.only().json()["message"];
    assert_eq!(push["android"]["notification"]["notification_priority"], "PRIORITY_MAX");
    assert_eq!([&push["apns"]["payload"]["aps"]["interruption-level"], &push["data"]["priority"]], ["critical"; 2]);
}

#[tokio::test]
async fn one_token_serves_many_pushes_and_is_renewed_when_refused() {
    let google = Google::start().await;
    let Google { tokens, fcm, providers, public_key } = &google;
    google.grant("first");
    assert_eq!(providers.check(&device()), Ok(device()));
    providers.send(&device(), &message()).await.unwrap();
    let seen = fcm.only();
    assert_eq!(
        [seen.head.uri.path(), seen.header("authorization")],
        ["/v1/projects/demo/messages:send", "Bearer first"]
    );
    let push = &seen.json()["message"];
    assert_eq!([&push["token"], &push["notification"]["title"]], ["device:1", "Nymphéas"]);
    assert_eq!(push["data"], json!({"id": "msg_7", "space": "museum", "user": "zoë/1", "seq": "7", "type": "content"}));
    providers.send(&device(), &long_message()).await.unwrap();
    assert!(fcm.only().body.len() <= 4096);

    let form = tokens.only().form();
    assert_eq!(form["grant_type"], "urn:ietf:params:oauth:grant-type:jwt-bearer");
    let [_, claims] = verified(&form["assertion"], &RSA_PKCS1_2048_8192_SHA256, public_key);
    assert_eq!([&claims["iss"], &claims["aud"]], ["sender@demo.example", &tokens.url]);
    assert_eq!(claims["scope"], "https://www.googleapis.com/auth/firebase.messaging");

    google.grant("second");
    fcm.answer(401, json!({"error": {"code": 401, "status": "UNAUTHENTICATED"}}));
    providers.send(&device(), &message()).await.unwrap();
    assert_eq!(fcm.take()[1].header("authorization"), "Bearer second");
}

#[tokio::test]
async fn errors_are_sorted() {
    let google = Google::start().await;
    google.tokens.answer(400, json!({"error": "invalid_grant", "error_description": "Invalid JWT Signature."}));
    let outcome = google.providers.send(&device(), &message()).await;
    assert_eq!(outcome, retry("Google's token service answered 400 (invalid_grant)"));
    google.grant("first");
    for (status, body, outcome) in [
        (404, error("NOT_FOUND", "UNREGISTERED"), gone("FCM answered 404 (UNREGISTERED)")),
        (404, json!({"error": {"status": "NOT_FOUND"}}), retry("FCM answered 404 (NOT_FOUND)")),
        (400, error("INVALID_ARGUMENT", "INVALID_ARGUMENT"), rejected("FCM answered 400 (INVALID_ARGUMENT)")),
        (403, error("PERMISSION_DENIED", "SENDER_ID_MISMATCH"), retry("FCM answered 403 (SENDER_ID_MISMATCH)")),
        (400, json!({"error": {"status": "FAILED_PRECONDITION"}}), retry("FCM answered 400 (FAILED_PRECONDITION)")),
        (400, from_apple("TopicDisallowed"), retry("FCM answered 400 (TopicDisallowed)")),
        (400, from_apple("PayloadTooLarge"), rejected("FCM answered 400 (INVALID_ARGUMENT)")),
        (401, error("UNAUTHENTICATED", "THIRD_PARTY_AUTH_ERROR"), retry("FCM answered 401 (THIRD_PARTY_AUTH_ERROR)")),
        (429, error("RESOURCE_EXHAUSTED", "QUOTA_EXCEEDED"), retry_after("FCM answered 429 (QUOTA_EXCEEDED)", 60)),
        (503, error("UNAVAILABLE", "UNAVAILABLE"), retry("FCM answered 503 (UNAVAILABLE)")),
    ] {
        google.fcm.answer(status, body);
        assert_eq!(google.providers.send(&device(), &message()).await, outcome);
    }
}

#[tokio::test]
async fn each_platform_gets_the_lifetime_and_an_iphone_gets_a_sound() {
    let google = Google::start().await;
    google.grant("first");
    for (message, kept_s) in [(expiring_in(3600), 3600), (message(), 86_400)] {
        google.providers.send(&device(), &message).await.unwrap();
        let push = &google.fcm.only().json()["message"];
        let number = |text: &Value| text.as_str().unwrap().trim_end_matches('s').parse::<u64>().unwrap();
        assert_lasts(number(&push["android"]["ttl"]), kept_s);
        assert_lasts(number(&push["webpush"]["headers"]["TTL"]), kept_s);
        assert_lasts(number(&push["apns"]["headers"]["apns-expiration"]) - unix_time_s(), kept_s);
        assert_eq!(push["apns"]["payload"]["aps"]["sound"], "default");
    }
}
