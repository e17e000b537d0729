use waypost_channels::{ChannelSettings, Message, Providers, mailbox_of};
use waypost_model::Address;

use crate::{
    servers::{Certificates, SmtpSecurity, SmtpServer},
    support::*,
};

fn mailer(url: &str, certificates: &Certificates) -> Providers {
    providers(&ChannelSettings {
        smtp_url: Some(url.to_owned()),
        smtp_from: Some("Waypost <alerts@waypost.example>".to_owned()),
        outbound_ca_file: Some(certificates.ca_file.clone()),
        ..strict_settings()
    })
}

fn to(name: &str) -> Address {
    Address::Email { address: format!("{name}@example.org") }
}

#[tokio::test]
async fn mail_arrives_by_each_kind_of_connection() {
    for security in [SmtpSecurity::Tls, SmtpSecurity::StartTls, SmtpSecurity::Plain] {
        let server = SmtpServer::start(security);
        let providers = mailer(&server.url, &server.certificates);
        let link = format!("https://waypost.example/unsubscribe?a=1&key={}", "k".repeat(100));
        providers.send(&to("ada"), &Message { unsubscribe_url: Some(link.clone()), ..message() }).await.unwrap();
        providers.send(&to("bob"), &Message { notifications: Vec::new(), ..long_message() }).await.unwrap();
        let [mail, code] = server.mails().try_into().unwrap();
        assert_eq!([&mail.recipients, &code.recipients], ["ada@example.org", "bob@example.org"]);
        assert_eq!(mail.header("Subject"), Some("Nymphéas"));
        assert_eq!(mail.header("Message-ID"), Some("<msg_7@waypost.example>"));
        assert_eq!(mail.header("List-Unsubscribe").unwrap(), format!("<{link}>"));
        assert_eq!(mail.header("List-Unsubscribe-Post"), Some("List-Unsubscribe=One-Click"));
        assert!(mail.text.contains(&message().line) && mail.text.contains(&link));
        assert!(mail.html.contains(&link.replace('&', "&amp;")));
        assert_eq!(code.header("List-Unsubscribe"), None);
    }
}

#[tokio::test]
async fn critical_mail_is_marked_as_important() {
    let server = SmtpServer::start(SmtpSecurity::Plain);
    mailer(&server.url, &server.certificates).send(&to("ada"), &critical()).await.unwrap();
    let [mail] = server.mails().try_into().unwrap();
    assert_eq!([mail.header("Importance"), mail.header("X-Priority")], [Some("high"), Some("1")]);
}

#[tokio::test]
async fn user_text_is_only_ever_text() {
    let server = SmtpServer::start(SmtpSecurity::StartTls);
    let title = "Hi\r\nBcc: eve@example.org =?utf-8?q?=0A?=".to_owned();
    let line = "<script>&\r\n.\r\nQUIT\n.\nend".to_owned();
    mailer(&server.url, &server.certificates).send(&to("ada"), &Message { title, line, ..message() }).await.unwrap();
    let [mail] = server.mails().try_into().unwrap();
    assert_eq!((mail.recipients.as_str(), mail.header("Bcc")), ("ada@example.org", None));
    assert_eq!(mail.header("Subject"), Some("Hi  Bcc: eve@example.org = ?utf-8?q?=0A?="));
    assert!(mail.text.contains("<script>&\n.\nQUIT\n.\nend"), "{}", mail.text);
    assert!(mail.html.contains("&lt;script&gt;&amp;<br>"), "{}", mail.html);
}

#[tokio::test]
async fn refusals_are_sorted_by_whose_fault_they_are() {
    let server = SmtpServer::start(SmtpSecurity::StartTls);
    let providers = mailer(&server.url, &server.certificates);
    for (name, outcome) in [
        ("unknown", gone("the mail server refused the recipient with 550 5.1.1")),
        ("busy", retry("the mail server refused the recipient with 451 4.3.0")),
        ("relay", retry("the mail server refused the recipient with 554 5.7.1")),
        ("spam", rejected("the mail server refused the message with 554 5.6.0")),
        ("filter", rejected("the mail server refused the message with 550 5.7.1")),
        ("score", rejected("the mail server refused the message with 550")),
        ("greylist", retry("the mail server refused the message with 451 4.7.1")),
        ("workspace", retry("the mail server refused the message with 550 5.7.1")),
        ("full", rejected("the mail server refused the recipient with 552 5.2.2")),
        ("exim", retry("the mail server refused the recipient with 550")),
        ("sender", retry("the mail server refused the recipient with 550 5.1.8")),
        ("gmail", retry("the mail server refused the message with 550 5.4.5")),
        ("exchange", retry("the mail server refused the message with 554 5.2.0")),
        ("ses", retry("the mail server refused the message with 554")),
        ("ada", Ok(())),
    ] {
        assert_eq!(providers.send(&to(name), &message()).await, outcome);
    }
    let wrong_password = mailer(&server.url.replace("p%40ss", "wrong"), &server.certificates);
    let outcome = wrong_password.send(&to("ada"), &message()).await;
    assert_eq!(outcome, retry("the mail server refused the login with 535 5.7.8"));
}

#[tokio::test]
async fn nothing_is_sent_without_tls_that_checks_out() {
    let (plain, secure) = (SmtpServer::start(SmtpSecurity::Plain), SmtpServer::start(SmtpSecurity::StartTls));
    let outcome = mailer(&plain.url.replace("?tls=none", ""), &plain.certificates).send(&to("ada"), &message()).await;
    assert_eq!(outcome, retry("the mail server does not offer TLS"));
    let outcome = mailer(&secure.url, &plain.certificates).send(&to("ada"), &message()).await;
    assert_eq!(outcome, retry("the mail server failed at STARTTLS: its TLS certificate is not trusted"));
    assert!(plain.mails().is_empty() && secure.mails().is_empty());
}

#[test]
fn spellings_of_one_mailbox_agree() {
    for address in ["ada@example.org", "A.d.a+news+2@Example.ORG", "ada@example.org."] {
        assert_eq!(mailbox_of(address), "ada@example.org");
    }
}

#[tokio::test]
async fn a_mail_says_when_it_expires_and_a_cut_subject_closes_its_isolate() {
    let server = SmtpServer::start(SmtpSecurity::Plain);
    let title = format!("\u{200E}\u{2068}{}\u{2069} left", "م".repeat(150));
    let message = Message { title, ..expiring_in(3600) };
    mailer(&server.url, &server.certificates).send(&to("ada"), &message).await.unwrap();
    let [mail] = server.mails().try_into().unwrap();
    assert_eq!(mail.header("Subject").unwrap(), format!("\u{200E}\u{2068}{}…\u{2069}", "م".repeat(122)));
    let expires = httpdate::parse_http_date(&mail.header("Expires").unwrap().replace("+0000", "GMT")).unwrap();
    assert_lasts(expires.duration_since(std::time::SystemTime::now()).unwrap().as_secs(), 3600);
}
