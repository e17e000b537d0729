//! Channels that end at a person, against a real mail server and a real ntfy.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::{Value, json};

use super::{
    at_rest,
    servers::{NtfyServer, SmtpSecurity, SmtpServer},
};
use crate::{support::Api, venue::Venue};

const PUBLIC_URL: &str = "https://museum.example.org";

fn venue_with_mail() -> (Venue, SmtpServer) {
    let smtp = SmtpServer::start(SmtpSecurity::StartTls);
    let authority = smtp.certificates.ca_file.to_str().unwrap();
    let mail = ["--smtp-url", &smtp.url, "--smtp-from", "news@example.org", "--outbound-ca-file", authority];
    (Venue::open_with(&[&mail[..], &["--public-url", PUBLIC_URL]].concat()), smtp)
}

fn mail_to(address: &str) -> Value {
    json!({"type": "email", "address": address, "default": true})
}

fn subjects(smtp: &SmtpServer) -> Vec<String> {
    smtp.mails().iter().map(|mail| mail.header("Subject").unwrap().to_owned()).collect()
}

fn last_code(smtp: &SmtpServer) -> Value {
    json!({"code": subjects(smtp).pop().unwrap().strip_prefix("Your Waypost code is ").unwrap()})
}

#[test]
fn an_address_gets_only_its_code_until_it_is_verified_and_nothing_once_it_unsubscribes() {
    let (mut venue, smtp) = venue_with_mail();
    let (channel, verify) = ("/users/me/channels/mail", "/users/me/channels/mail/verify");
    assert_eq!(venue.ann.call("PUT", channel, mail_to("ann@example.org"))["health"], "unverified");
    venue.broadcast("too-soon");
    assert_eq!(venue.ann.refusal("POST", &format!("{channel}/test"), json!({})), "409 channel_inactive");
    assert_eq!(venue.ann.refusal("POST", verify, json!({"code": "wrong"})), "400 wrong_code /code");
    venue.restart();
    assert_eq!(venue.ann.call("POST", verify, last_code(&smtp))["health"], "ok");
    assert_eq!(venue.ann.call("PUT", channel, mail_to("ann@example.org"))["health"], "ok");

    let flood = json!({"topics": ["news"], "title": "Flood\r\nBcc: eve@example.org", "text": "<b>Leave</b> now"});
    venue.admin.call("PUT", "/publications/flood", flood);
    at_rest(&venue, "mail");
    assert_eq!(subjects(&smtp)[1..], ["Flood Bcc: eve@example.org"]);
    let mail = smtp.mails().pop().unwrap();
    assert!(mail.recipients == "ann@example.org" && mail.html.contains("&lt;b&gt;Leave"), "{mail:?}");

    let link = mail.header("List-Unsubscribe").unwrap().trim_matches(['<', '>']).strip_prefix(PUBLIC_URL).unwrap();
    let reader = Api::anonymous(&venue.server).below("");
    assert_eq!(reader.refusal("POST", &format!("{link}x"), Value::Null), "404 not_found");
    reader.get(link);
    assert_eq!(venue.ann.get(channel)["health"], "ok");
    reader.send("POST", link, b"List-Unsubscribe=One-Click").unwrap().answer().unwrap();
    venue.broadcast("too-late");
    assert_eq!((&at_rest(&venue, "mail")["health"], smtp.mails().len()), (&json!("ended"), 2));
    assert_eq!(venue.ann.call("PUT", channel, mail_to("ann@example.org"))["health"], "unverified");
}

#[test]
fn a_message_is_in_its_readers_language() {
    let (venue, smtp) = venue_with_mail();
    venue.admin.call("PATCH", "/places/hall", json!({"name": "Hall", "translations": {"de": {"name": "Halle"}}}));
    venue.admin.call(
        "PUT",
        "/users/ann/channels/mail",
        json!({"type": "email", "address": "ann@example.org", "default": true, "verified": true}),
    );
    venue.ann.call("POST", "/users/me/location", json!({"place": "hall"}));
    let publish = |language: &str| {
        venue.ann.call("PUT", "/users/me/language", json!({"language": language}));
        let work = json!({"topics": ["art"], "places": ["hall"], "title": "Tide", "attrs": {"artists": ["Marsh"]}, "translations": {"de": {"title": "Ebbe"}}});
        venue.admin.call("POST", "/publications", work);
        at_rest(&venue, "mail");
    };
    ["de-AT", "ja"].into_iter().for_each(publish);
    let template = json!({"title": "See {title}", "translations": {"de": {"title": "Sehen Sie {title}"}}});
    venue.admin.call("PATCH", "", json!({"templates": {"item": template}}));
    ["de", "es"].into_iter().for_each(publish);
    assert_eq!(subjects(&smtp), ["Ebbe von Marsh (Halle)", "Tide by Marsh in Hall", "Sehen Sie Ebbe", "See Tide"]);
    let wrong = json!({"templates": {"item": {"translations": {"de": {"line": "{nothing}"}}}}});
    assert_eq!(venue.admin.refusal("PATCH", "", wrong), "400 invalid_field /templates/item/translations/de/line");
}

#[test]
fn a_member_can_neither_guess_a_code_nor_pester_a_stranger() {
    let (venue, smtp) = venue_with_mail();
    let (channel, verify) = ("/users/me/channels/mail", "/users/me/channels/mail/verify");
    venue.ann.call("PUT", channel, mail_to("stranger@example.org"));
    for guess in (0..5).map(|guess| json!({"code": guess.to_string()})).chain([last_code(&smtp)]) {
        assert_eq!(venue.ann.refusal("POST", verify, guess), "400 wrong_code /code");
    }
    venue.ann.call("POST", verify, json!({}));
    let eve = venue.user("eve", json!({}));
    eve.call("PUT", channel, mail_to("Stranger+1@example.org"));
    assert_eq!(eve.refusal("PUT", "/users/me/channels/again", mail_to("stranger@example.org")), "429 rate_limited");
    assert_eq!(smtp.mails().len(), 3);

    let vouched = json!({"type": "email", "address": "eve@example.org", "verified": true});
    assert_eq!(eve.refusal("PUT", channel, vouched.clone()), "403 forbidden /verified");
    assert_eq!(venue.admin.call("PUT", "/users/eve/channels/mail", vouched)["health"], "ok");
    let put = |number| venue.ann.refusal("PUT", channel, mail_to(&format!("other{number}@example.org")));
    assert_eq!([1, 2, 3, 4].map(put), ["200", "200", "200", "429 rate_limited"]);
}

#[test]
fn a_request_for_a_code_that_began_before_the_address_changed_counts_against_the_new_one() {
    let (venue, smtp) = venue_with_mail();
    let vouched = json!({"type": "email", "address": "ann@example.org", "verified": true});
    venue.admin.call("PUT", "/users/ann/channels/mail", vouched);
    let slow = [(); 5].map(|()| {
        let mut stream = TcpStream::connect(venue.server.address()).unwrap();
        let line = "POST /v1/spaces/default/users/me/channels/mail/verify HTTP/1.1\r\nHost: a\r\nConnection: close";
        let headers =
            format!("Content-Length: 2\r\nExpect: 100-continue\r\nAuthorization: Bearer {}", venue.anns_token);
        write!(stream, "{line}\r\n{headers}\r\n\r\n").unwrap();
        stream.peek(&mut [0]).unwrap();
        stream
    });
    venue.ann.call("PUT", "/users/me/channels/mail", mail_to("stranger@example.org"));
    for mut stream in slow {
        stream.write_all(b"{}").unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(smtp.mails().len(), 3);
}

#[test]
fn a_phone_is_told_in_words_which_the_space_may_choose() {
    let ntfy = NtfyServer::start();
    let venue = Venue::open_with(&["--ntfy-url", &ntfy.url]);
    venue.admin.call("PUT", "/places/G355", json!({}));
    for title in ["Cliffs", "Lilies", "The Sea"] {
        let attrs = json!({"artists": ["Claude Monet"], "school": "French"});
        let work = json!({"topics": ["art"], "title": title, "attrs": attrs, "places": ["G355"]});
        venue.admin.call("PUT", &format!("/publications/{}", title.replace(' ', "-")), work);
    }
    venue.ann.call("PUT", "/users/me/channels/phone", json!({"type": "ntfy", "topic": "anns", "default": true}));
    let visit = |count: usize| {
        for place in ["hall", "G355"] {
            venue.ann.call("POST", "/users/me/location", json!({"place": place}));
        }
        let message: Value = serde_json::from_str(&ntfy.messages("anns", count)[count - 1]).unwrap();
        [message["title"].clone(), message["message"].clone()]
    };
    assert_eq!(visit(1), ["3 works by Claude Monet in G355", "Cliffs; Lilies; The Sea"]);

    let settings = |title: &str| json!({"member_rate_per_s": 0, "templates": {"items": {"title": title}}});
    assert_eq!(venue.admin.refusal("PUT", "", settings("{colour}")), "400 invalid_field /templates/items/title");
    venue.admin.call("PUT", "", settings("{count} Werke[ ({attrs.school})][ von {attrs.year}] im Saal {place}"));
    assert_eq!(visit(2), ["3 Werke (French) im Saal G355", "Cliffs; Lilies; The Sea"]);

    venue.admin.call("PUT", "", settings("{count} Werke[: {by}]"));
    let attribute = |id| {
        venue.admin.call("PATCH", &format!("/publications/{id}"), json!({"attrs": {"attribution": "After Monet"}}))
    };
    attribute("Cliffs");
    assert_eq!(visit(3)[0], "3 Werke");
    attribute("Lilies");
    attribute("The-Sea");
    assert_eq!(visit(4)[0], "3 Werke: After Monet");
}

#[test]
fn right_to_left_names_are_isolated_in_a_subject_and_a_list() {
    let (venue, smtp) = venue_with_mail();
    let address = json!({"type": "email", "address": "ann@example.org", "default": true, "verified": true});
    venue.admin.call("PUT", "/users/ann/channels/mail", address);
    venue.ann.call("PUT", "/users/me/subscriptions/who", json!({"type": "presence"}));
    let leila = venue.user("%D9%84%D9%8A%D9%84%D9%89", json!({}));
    leila.call("PUT", "/users/me/shares/all", json!({"public": true}));
    leila.call("POST", "/users/me/location", json!({"place": "hall"}));
    at_rest(&venue, "mail");
    venue.ann.call("DELETE", "/users/me/subscriptions/who", Value::Null);
    for (id, title) in [("a", "אור"), ("b", "ים")] {
        let work = json!({"topics": ["art"], "title": title, "places": ["hall"]});
        venue.admin.call("PUT", &format!("/publications/{id}"), work);
    }
    venue.ann.call("POST", "/users/me/location", json!({"place": "hall"}));
    at_rest(&venue, "mail");
    assert_eq!(subjects(&smtp), ["\u{200E}\u{2068}ليلى\u{2069} arrived at hall", "2 items in hall"]);
    let list = &smtp.mails()[1].text;
    assert!(["אור", "ים"].iter().all(|title| list.contains(&format!("\u{2068}{title}\u{2069}"))), "{list}");
}
