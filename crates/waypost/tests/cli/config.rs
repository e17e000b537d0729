//! `waypost config check`

use std::{fs, path::Path, process::Command};

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Outcome, Server, files, run, waypost};

const NODE: &str = "--nats nats://127.0.0.1:1 --admin-token sixteen-or-more-characters";

fn command(folder: &Path, line: &str) -> Command {
    let mut command = waypost();
    command.args(shlex::split(line).unwrap()).current_dir(folder);
    command
}

fn check(folder: &Path, flags: &str) -> Outcome {
    run(&mut command(folder, &format!("config check {flags}")))
}

#[test]
fn it_says_where_each_value_came_from_and_makes_nothing() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("w.toml"), "max_topics = 1\nmax_ratings = 1\nmember_places = 1").unwrap();
    let mut asked = command(folder.path(), "config check --config w.toml --json --max-topics 3");
    let lines = run(asked.env("WAYPOST_MAX_TOPICS", "2").env("WAYPOST_MAX_RATINGS", "2")).json_lines();
    for (setting, value, from) in [
        ("max-topics", "3", "flag"),
        ("max-ratings", "2", "variable"),
        ("member-places", "1", "file"),
        ("member-shares", "100", "default"),
    ] {
        assert!(lines.contains(&json!({"setting": setting, "value": value, "from": from})), "{setting}: {lines:?}");
    }
    assert!(!lines.iter().any(|line| line["setting"] == "key-file"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn it_shows_no_secret() {
    let folder = TempDir::new().unwrap();
    let settings = "
        admin_token = 'the-SECRET-of-the-administrator'
        metrics_token = 'the-SECRET-of-the-metrics'
        nats = 'nats://waypost:SECRET@127.0.0.1:1'
        smtp_url = 'smtps://waypost:SECRET@127.0.0.1:1'
        smtp_from = 'waypost@example.org'
        public_url = 'https://example.org'
        twilio_account = 'AC0123456789abcdef0123456789abcdef'
        twilio_token = 'SECRET'
        twilio_from = '+15550100'
        s3_bucket = 'photos'
        s3_endpoint = 'http://127.0.0.1:1'
        s3_access_key_id = 'id'
        s3_secret_access_key = 'SECRET'
        map_tiles = 'https://example.org/{z}/{x}/{y}?key=SECRET'";
    fs::write(folder.path().join("w.toml"), settings).unwrap();
    let [table, json] = ["", "--json"].map(|flag| check(folder.path(), &format!("--config w.toml {flag}")).success());
    assert!(!table.contains("SECRET") && !json.contains("SECRET"), "{table}{json}");
    assert_eq!((table.matches("(hidden)").count(), json.matches(r#""value":null"#).count()), (8, 8), "{table}");
    assert!(table.ends_with("no fault found\n"), "{table}");
}

#[test]
fn a_url_that_is_refused_keeps_its_secret() {
    let folder = TempDir::new().unwrap();
    for (setting, url) in [
        ("ntfy-url", "https://ann:SECRET@example.org"),
        ("ntfy-url", "ann:SECRET@example.org"),
        ("public-url", "https://example.org/?key=SECRET"),
        ("map-tiles", "https://example.org/{z}?key=SECRET"),
    ] {
        fs::write(folder.path().join("w.toml"), format!("{setting} = '{url}'")).unwrap();
        let variable = format!("WAYPOST_{}", setting.to_uppercase().replace('-', "_"));
        for error in [
            check(folder.path(), &format!("--{setting} '{url}'")).failure(2),
            check(folder.path(), "--config w.toml").failure(1),
            run(command(folder.path(), "config check").env(variable, url)).failure(2),
        ] {
            assert!(error.contains(&format!("'(hidden)' for '--{setting}")) && !error.contains("SECRET"), "{error}");
        }
    }
    let stray = check(folder.path(), "nats://ann:SECRET@example.org").failure(2);
    assert!(stray.contains("unexpected argument '(hidden)'"), "{stray}");
    for (flag, plain) in [("--ntfy-url", "ftp://example.org"), ("--public-url", "mailto:ann@example.org")] {
        assert!(check(folder.path(), &format!("{flag} {plain}")).failure(2).contains(plain));
    }
}

#[test]
fn it_refuses_what_a_start_refuses_in_the_same_words() {
    for (flags, file, named) in [
        ("--config f", "f", "the settings file f"),
        ("--admin-token short", "f", "the administrator's token must be"),
        ("--metrics-token short", "f", "the metrics token must be"),
        ("", "waypost-data/admin-token", "the token in waypost-data/admin-token"),
        ("--tls-cert f", "f", "go together"),
        ("--tls-cert f --tls-key f", "f", "f holds no certificate"),
        ("--key-file f", "f", "line 1 is not 32 bytes"),
        ("", "waypost-data/format", "does not name a format"),
        ("", "waypost-data/head", "`format` is missing"),
        ("", "waypost-data/node-name", "the folder of a cluster's node"),
        ("", "waypost-data/vapid-key", "P-256"),
        ("--outbound-ca-file f", "f", "--outbound-ca-file"),
        ("--smtp-url smtps://127.0.0.1:1", "f", "--smtp-from"),
        ("--twilio-token t", "f", "--twilio-"),
        ("--fcm-service-account-file f", "f", "--fcm-service-account-file"),
        ("--apns-key-id k", "f", "--apns-"),
        ("--s3-bucket b", "f", "S3 needs"),
        ("--embeddings ./model", "model/config.json", "cannot use the model"),
        ("--embeddings ./nowhere", "f", "neither a folder nor a name"),
        ("--nats nats://127.0.0.1:1", "f", "a cluster needs --admin-token"),
        (NODE, "waypost-data/format", "a single server's folder"),
        (NODE, "waypost-data/cache/f", "that no node made"),
        (&format!("{NODE} --nats-credentials f"), "f", "--nats-credentials"),
        (&format!("{NODE} --nats-cert f"), "f", "go together"),
    ] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "rubbish").unwrap();
        let error = check(folder.path(), flags).failure(1);
        assert!(error.contains(named), "{flags} {file}: {error}");
        assert_eq!(files::names(folder.path()), [Path::new(file)]);

        let at_start = run(&mut command(folder.path(), &format!("serve --listen 127.0.0.1:0 {flags}"))).failure(1);
        assert!(at_start.ends_with(&error), "{flags} {file}: {at_start} differs from {error}");
    }
}

#[test]
fn it_names_every_part_at_fault_and_a_misspelt_variable() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("f"), "rubbish").unwrap();
    let line = format!("config check {NODE} --data f/data --nats-ca f --s3-bucket b");
    let errors = run(command(folder.path(), &line).env("WAYPOST_KEYFILE", "k").env("WAYPOST_TOKEN", "t")).failure(1);
    let named = ["WAYPOST_KEYFILE is set", "f is not a folder", "S3 needs", "--nats-ca: f holds no certificate"];
    assert!(errors.lines().count() == 4 && named.iter().all(|each| errors.contains(each)), "{errors}");
}

#[test]
fn it_knows_which_keys_a_running_servers_folder_needs() {
    let folder = TempDir::new().unwrap();
    for name in ["right", "other"] {
        run(&mut command(folder.path(), &format!("keys add {name}"))).success();
    }
    let right = folder.path().join("right").display().to_string();
    let server = Server::start_in(folder, &["--key-file", &right], &[]);
    check(server.folder(), &format!("--data data --key-file right --listen {}", server.address())).success();
    for flags in ["--data data", "--data data --key-file other"] {
        let error = check(server.folder(), flags).failure(1);
        assert!(error.contains("cannot open data") && error.contains("key"), "{error}");
    }
}

#[test]
fn the_sample_passes_and_its_commented_keys_are_settings() {
    let (folder, sample) = (TempDir::new().unwrap(), include_str!("../../../../deploy/debian/waypost.toml"));
    fs::write(folder.path().join("w.toml"), sample).unwrap();
    check(folder.path(), "--config w.toml --data data").success();

    // Their files are not here, so this fails, but only after it has listed them.
    fs::write(folder.path().join("w.toml"), sample.replace("\n#", "\n").replace("\n ", "\n# ")).unwrap();
    let listed = check(folder.path(), "--config w.toml --data data --json");
    let from_file = listed.stdout.matches(r#""from":"file""#).count();
    assert_eq!(from_file + 1, sample.matches(" = ").count(), "{listed:#?}");
}
