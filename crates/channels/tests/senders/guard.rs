use waypost_channels::ChannelSettings;
use waypost_model::Address;

use crate::{mock::Mock, support::*, webpush::subscription};

/// `check_url` only parses: nothing is looked up or connected to.
fn check(allowed: &str, hosts: &str, is_permitted: bool) {
    let providers = providers(&ChannelSettings { outbound_allow: Some(allowed.parse().unwrap()), ..strict_settings() });
    for host in hosts.split_whitespace() {
        assert_eq!(providers.check_url(&format!("http://{host}/"), "/url").is_ok(), is_permitted, "{host}");
    }
}

#[tokio::test]
async fn literal_addresses_are_judged_in_every_spelling() {
    check("", "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 0.0.0.0 10.0.0.1 172.16.0.1 172.31.255.255", false);
    check("", "192.168.0.1 169.254.0.1 100.64.0.1 100.127.255.255 198.18.0.1 224.0.0.1 255.255.255.255", false);
    check("", "[::] [::1] [fe80::1] [fc00::1] [fec0::1] [ff02::1] [2001::1] [64:ff9b:1::1] [::10.0.0.1]", false);
    check("", "[::ffff:127.0.0.1] [64:ff9b::10.0.0.1] [2002:c0a8:1::1]", false);
    check("", "203.0.113.1 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 [2001:db8::1] example.org", true);
    check("", "[::ffff:203.0.113.1] [64:ff9b::203.0.113.1] [2002:cb00:7101::1]", true);
    check("10.1.0.0/16, fd12::/16,127.0.0.1", "10.1.2.3 [::ffff:10.1.2.3] [fd12::1] 127.0.0.1", true);
    check("10.1.0.0/16, fd12::/16,127.0.0.1", "10.2.0.0 [fd13::1] 127.0.0.2 [::1]", false);
}

#[tokio::test]
async fn nothing_reaches_loopback_by_number_or_by_name_unless_allowed() {
    let mock = Mock::start().await;
    let (strict, lenient) = (providers(&strict_settings()), providers(&loopback_settings()));
    for url in [mock.url.clone(), mock.url.replace("127.0.0.1", "localhost")] {
        let ntfy = Address::Ntfy { url: url.clone(), topic: secret("topic"), token: None };
        for address in [webhook(&url), subscription(&url), ntfy] {
            let reason = strict.send(&address, &message()).await.unwrap_err().to_string();
            assert!(reason.contains("--outbound-allow"), "{reason}");
            assert!(mock.take().is_empty());
            lenient.send(&address, &message()).await.unwrap();
            mock.only();
        }
        assert!(strict.fetch(&url, 10).await.unwrap_err().contains("--outbound-allow"));
        assert!(mock.take().is_empty());
    }
}

#[tokio::test]
async fn the_operators_ntfy_is_trusted_at_its_own_url_and_for_ntfy_alone() {
    let mock = Mock::start().await;
    let url = mock.url.replace("127.0.0.1", "localhost");
    let providers = providers(&ChannelSettings { ntfy_url: url.clone(), ..strict_settings() });
    let ntfy = |url: &str| Address::Ntfy { url: url.to_owned(), topic: secret("topic"), token: None };
    providers.send(&ntfy(&url), &message()).await.unwrap();
    mock.only();
    for address in [ntfy(&format!("{url}/v1/account")), webhook(&url)] {
        providers.send(&address, &message()).await.unwrap_err();
    }
    assert!(mock.take().is_empty());
}
