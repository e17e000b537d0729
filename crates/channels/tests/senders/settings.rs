use std::{fs, os::unix::fs::PermissionsExt};

use clap::{Args, Command, FromArgMatches};
use waypost_channels::{ChannelSettings, Providers};

use crate::support::*;

fn command() -> Command {
    ChannelSettings::augment_args(Command::new("serve"))
}

fn parse(flags: &str) -> ChannelSettings {
    let command = command().mut_args(|flag| flag.env(None)).no_binary_name(true);
    ChannelSettings::from_arg_matches(&command.try_get_matches_from(flags.split_whitespace()).unwrap()).unwrap()
}

#[test]
fn every_flag_has_its_variable_and_its_line_in_the_manual() {
    let manual = include_str!("../../../../docs/reference/channel-settings.md");
    for flag in command().get_arguments() {
        let name = flag.get_long().unwrap();
        assert_eq!(flag.get_env().unwrap(), format!("WAYPOST_{}", name.replace('-', "_").to_uppercase()).as_str());
        let default = flag.get_default_values().first().map(|default| format!(" `{}`", default.display()));
        let start = format!("| `--{name}` |{} |", default.unwrap_or_default());
        assert!(manual.lines().any(|line| line.starts_with(&start)), "the manual lacks {start}");
    }
}

#[tokio::test]
async fn a_bad_setting_names_its_flag_and_no_secret() {
    for (flags, flag) in [
        ("--smtp-url smtps://a:hunter2@mail.example", "--smtp-from"),
        ("--smtp-url imap://a:hunter2@mail.example --smtp-from a@b.example", "--smtp-url"),
        ("--smtp-url smtp://mail.example?tls=opportunistic --smtp-from a@b.example", "--smtp-url"),
        ("--smtp-url smtps://mail.example --smtp-from nobody", "--smtp-from"),
        ("--twilio-account AC1 --twilio-token hunter2", "--twilio-from"),
        ("--apns-topic app", "--apns-key-file"),
        ("--apns-topic app --apns-key-id K --apns-team-id T --apns-key-file Cargo.toml", "--apns-key-file"),
        ("--fcm-service-account-file Cargo.toml", "--fcm-service-account-file"),
        ("--outbound-ca-file Cargo.toml", "--outbound-ca-file"),
        ("--vapid-key-file no-such-file", "--vapid-key-file"),
    ] {
        let error = try_providers(&parse(flags)).err().unwrap().to_string();
        assert!(error.starts_with(flag) && !error.contains("hunter2"), "{error}");
    }
    let mail = parse("--smtp-url smtps://mail.example --smtp-from a@b.example");
    let error = Providers::new(&mail, tempfile::tempdir().unwrap().path(), None).err().unwrap();
    assert!(error.to_string().starts_with("--public-url"));
}

#[tokio::test]
async fn the_vapid_key_is_made_once_and_kept_private() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vapid-key");
    let key = || Providers::new(&strict_settings(), folder.path(), None).unwrap().vapid_public_key().to_owned();
    let first = key();
    assert_eq!((key(), decoded(&first).len()), (first.clone(), 65));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(
        providers(&ChannelSettings { vapid_key_file: Some(path), ..strict_settings() }).vapid_public_key(),
        first
    );
}
