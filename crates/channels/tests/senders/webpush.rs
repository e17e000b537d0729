#[path = "../../src/providers/webpush/encryption.rs"]
mod encryption;

use ring::{aead, agreement, hmac, signature::ECDSA_P256_SHA256_FIXED};
use serde_json::{Value, json};
use waypost_model::Address;

use crate::{mock::Mock, support::*};

// RFC 8291, section 5.
const PLAINTEXT: &[u8] = b"When I grow up, I want to be a watermelon";
const SERVER_PRIVATE: &str = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw";
const BROWSER_PRIVATE: &str = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94";
pub const P256DH: &str = "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
pub const AUTH: &str = "BTBZMqHH6r4Tts7J_aSIgg";
const SALT: &str = "DGv6ra1nlYgDCS1FRnbzlw";
const BODY: &str = "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz\
                    AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN";

pub fn subscription(endpoint: &str) -> Address {
    Address::WebPush { endpoint: secret(endpoint), p256dh: P256DH.to_owned(), auth: secret(AUTH) }
}

#[allow(deprecated, reason = "it is the one way to give ring a known key for ECDH")]
fn yielding(bytes: &[u8]) -> impl ring::rand::SecureRandom {
    ring::test::rand::FixedSliceRandom { bytes }
}

/// What the RFC's browser does.
fn decrypt(body: &[u8]) -> Vec<u8> {
    let (salt, server_key, mut record) = (&body[..16], &body[21..86], body[86..].to_vec());
    let mac = |key: &[u8], data: &[u8]| hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), data).as_ref().to_vec();
    let own = agreement::EphemeralPrivateKey::generate(&agreement::ECDH_P256, &yielding(&decoded(BROWSER_PRIVATE)));
    let peer = agreement::UnparsedPublicKey::new(&agreement::ECDH_P256, server_key);
    let shared = agreement::agree_ephemeral(own.unwrap(), &peer, <[u8]>::to_vec).unwrap();
    let info = [b"WebPush: info\0".as_slice(), &decoded(P256DH), server_key, &[1]].concat();
    let root = mac(salt, &mac(&mac(&decoded(AUTH), &shared), &info));
    let key = aead::UnboundKey::new(&aead::AES_128_GCM, &mac(&root, b"Content-Encoding: aes128gcm\0\x01")[..16]);
    let nonce = aead::Nonce::try_assume_unique_for_key(&mac(&root, b"Content-Encoding: nonce\0\x01")[..12]).unwrap();
    let padded = aead::LessSafeKey::new(key.unwrap()).open_in_place(nonce, aead::Aad::empty(), &mut record).unwrap();
    padded.strip_suffix(&[2]).unwrap().to_vec()
}

#[test]
fn the_worked_example_of_rfc_8291_is_reproduced() {
    let (salt, key) = (decoded(SALT).try_into().unwrap(), decoded(SERVER_PRIVATE));
    let body = encryption::encrypt(PLAINTEXT, &decoded(P256DH), &decoded(AUTH), &salt, &yielding(&key)).unwrap();
    assert_eq!(body, decoded(BODY));
    assert_eq!(decrypt(&body), PLAINTEXT);
}

#[tokio::test]
async fn a_push_is_signed_for_its_service_and_readable_by_its_browser() {
    let (mock, providers) = (Mock::start().await, providers(&loopback_settings()));
    let address = subscription(&format!("{}/push/abc", mock.url));
    providers.send(&address, &message()).await.unwrap();
    let seen = mock.only();
    let data = json!({"id": "msg_7", "space": "museum", "user": "zoë/1", "seq": 7, "type": "content"});
    let push: Value = serde_json::from_slice(&decrypt(&seen.body)).unwrap();
    assert_eq!(push, json!({"title": "Nymphéas", "body": message().line, "data": data}));
    assert_eq!([seen.header("ttl"), seen.header("content-encoding")], ["86400", "aes128gcm"]);
    assert_eq!(seen.header("topic").len(), 32);
    let (jwt, key) = seen.header("authorization").strip_prefix("vapid t=").unwrap().split_once(", k=").unwrap();
    assert_eq!(key, providers.vapid_public_key());
    let [_, claims] = verified(jwt, &ECDSA_P256_SHA256_FIXED, &decoded(key));
    assert_eq!([&claims["aud"], &claims["sub"]], [mock.url.as_str(), "https://waypost.example"]);

    providers.send(&address, &long_message()).await.unwrap();
    let long = mock.only();
    assert!((2794..=2800).contains(&long.body.len()), "{}", long.body.len());
    assert_ne!(long.body[..16], seen.body[..16]);
    let push: Value = serde_json::from_slice(&decrypt(&long.body)).unwrap();
    assert!(long_message().line.starts_with(push["body"].as_str().unwrap().strip_suffix('…').unwrap()));
}

#[tokio::test]
async fn answers_are_sorted() {
    let (mock, providers) = (Mock::start().await, providers(&loopback_settings()));
    for (status, outcome) in [
        (201, Ok(())),
        (403, retry("the receiver answered 403")),
        (404, gone("the receiver answered 404")),
        (410, gone("the receiver answered 410")),
        (400, retry("the receiver answered 400")),
        (429, retry("the receiver answered 429")),
    ] {
        mock.answer(status, "");
        assert_eq!(providers.send(&subscription(&mock.url), &message()).await, outcome);
    }
}

#[tokio::test]
async fn a_push_that_is_too_large_goes_again_smaller() {
    let (mock, providers) = (Mock::start().await, providers(&loopback_settings()));
    for (refusals, outcome) in [(2, Ok(())), (3, retry("the receiver answered 413"))] {
        (0..refusals).for_each(|_| mock.answer(413, ""));
        assert_eq!(providers.send(&subscription(&mock.url), &long_message()).await, outcome);
        let Ok([_, short, bare]) = <[_; 3]>::try_from(mock.take()) else { panic!("it was not sent three times") };
        assert!((1018..=1024).contains(&short.body.len()), "{}", short.body.len());
        let push: Value = serde_json::from_slice(&decrypt(&bare.body)).unwrap();
        assert_eq!([&push["body"], &push["data"]["id"]], ["", "msg_7"]);
        assert!(push["title"].as_str().unwrap().starts_with("ééé"));
    }
}

#[tokio::test]
async fn a_push_is_not_kept_past_its_expiry() {
    let (mock, providers) = (Mock::start().await, providers(&loopback_settings()));
    for (expires_s, kept_s) in [(0, 0), (3600, 3600), (1_000_000, 86_400)] {
        providers.send(&subscription(&mock.url), &expiring_in(expires_s)).await.unwrap();
        assert_lasts(mock.only().header("ttl").parse().unwrap(), kept_s);
    }
}
