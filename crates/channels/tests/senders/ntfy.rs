use serde_json::Value;
use waypost_channels::{ChannelSettings, Message, SendError, ntfy_server_of};
use waypost_model::Address;

use crate::{mock::Mock, servers::NtfyServer, support::*};

fn topic(url: &str, name: &str, token: Option<&str>) -> Address {
    Address::Ntfy { url: url.to_owned(), topic: secret(name), token: token.map(secret) }
}

#[tokio::test]
async fn a_real_server_takes_short_long_and_empty_lines() {
    let server = NtfyServer::start();
    let providers = providers(&ChannelSettings { ntfy_url: server.url.clone(), ..strict_settings() });
    let address = providers.check(&topic("", "floods", None)).unwrap();
    assert_eq!(address, topic(&server.url, "floods", None));
    let bare = Message { id: "msg_8".to_owned(), line: String::new(), ..message() };
    let mut received = Vec::<Value>::new();
    for (index, message) in [message(), long_message(), bare].iter().enumerate() {
        providers.send(&address, message).await.unwrap();
        received.push(serde_json::from_str(&server.messages("floods", index + 1)[index]).unwrap());
    }
    let [short, long, bare] = received.try_into().unwrap();
    assert_eq!([&short["title"], &short["message"]], ["Nymphéas", &message().line]);
    assert!(long["message"].as_str().unwrap().ends_with('…') && long["attachment"].is_null());
    assert_eq!(bare["message"], "Nymphéas");
    assert_eq!(short["sequence_id"], long["sequence_id"]);
    assert_ne!(short["sequence_id"], bare["sequence_id"]);
    assert_eq!(providers.send(&topic(&server.url, "docs", None), &message()).await, rejected("ntfy answered 400"));
}

#[tokio::test]
async fn a_closed_server_is_tried_again() {
    let server = NtfyServer::start_with("auth-file: users.db\nauth-default-access: deny-all");
    let providers = providers(&loopback_settings());
    for (token, reason) in [(None, "the receiver answered 403"), (Some("tk_wrong"), "the receiver answered 401")] {
        assert_eq!(providers.send(&topic(&server.url, "floods", token), &message()).await, retry(reason));
    }
}

#[tokio::test]
async fn the_token_goes_as_a_bearer_to_the_servers_root() {
    let mock = Mock::start().await;
    let address = topic(&format!("{}/ntfy", mock.url), "floods", Some("tk_1"));
    providers(&loopback_settings()).send(&address, &message()).await.unwrap();
    let seen = mock.only();
    assert_eq!([seen.head.uri.path(), seen.header("authorization")], ["/ntfy/", "Bearer tk_1"]);
}

#[tokio::test]
async fn a_real_servers_limit_is_told_from_other_failures() {
    // The check that it has started may spend one of the two.
    let server = NtfyServer::start_with("visitor-request-limit-burst: 2\nvisitor-request-limit-replenish: 1h");
    let (providers, address) = (providers(&loopback_settings()), topic(&server.url, "floods", None));
    providers.send(&address, &message()).await.unwrap();
    _ = providers.send(&address, &message()).await;
    let limited = SendError::Limited { reason: "the receiver answered 429".to_owned(), after: None };
    assert_eq!(providers.send(&address, &message()).await, Err(limited));
}

#[test]
fn spellings_of_one_server_agree() {
    for url in ["http://ntfy.example", "https://NTFY.example.:443/path"] {
        assert_eq!(ntfy_server_of(url), ntfy_server_of("https://ntfy.example"));
    }
    assert_ne!(ntfy_server_of("https://ntfy.example:8443"), ntfy_server_of("https://ntfy.example"));
}
