//! Settings, health, metrics and logs.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use serde_json::{Value, json};

use crate::{
    support::{ADMIN_TOKEN, Api, Process, Server, run, waypost},
    venue::Venue,
};

fn serve(folder: &Path) -> Command {
    let mut command = waypost();
    command.args(["serve", "--listen", "127.0.0.1:0"]).current_dir(folder);
    command
}

#[test]
fn an_administrators_token_is_made_once_and_kept_private() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("waypost-data/admin-token");
    let tokens = [(); 2].map(|()| {
        let server = Process::spawn(&mut serve(folder.path()));
        let url = server.line().replace("listening on ", "");
        let token = fs::read_to_string(&path).unwrap().trim().to_owned();
        run(waypost().args(["space", "list", "--url", &url]).env("WAYPOST_TOKEN", &token)).success();
        assert!(!server.stderr().contains(&token));
        token
    });
    assert_eq!(tokens[0], tokens[1]);
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_flag_beats_a_variable_which_beats_the_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("waypost.toml"), "data = 'from-file'\nheartbeat_s = 0.5\n").unwrap();
    for (variable, flag, expected) in
        [(false, false, "from-file"), (true, false, "from-variable"), (true, true, "from-flag")]
    {
        let mut command = serve(folder.path());
        command.env("WAYPOST_CONFIG", "waypost.toml").envs(variable.then_some(("WAYPOST_DATA", "from-variable")));
        assert!(!folder.path().join(expected).exists());
        Process::spawn(command.args(flag.then_some("--data=from-flag"))).line();
        assert!(folder.path().join(expected).exists());
    }
}

#[test]
fn a_bad_setting_is_named_before_the_folder_is_made() {
    let folder = tempfile::tempdir().unwrap();
    for (file, named) in [
        ("max_topic = 1", "there is no setting `max_topic`"),
        ("max_topics = 0", "--max-topics"),
        ("max_topics = [1]", "`max_topics` must be a string or a number"),
        ("\nadmin_token = 'a-secret-never-closed", "line 2"),
        ("admin_token = 'a-secret'", "the administrator's token must be 16 or more"),
        ("public_url = 'example.org'", "--public-url"),
    ] {
        fs::write(folder.path().join("waypost.toml"), file).unwrap();
        let error = run(serve(folder.path()).args(["--config", "waypost.toml"])).failure(1);
        assert!(error.contains(named) && !error.contains("a-secret"), "{error}");
    }
    assert!(!folder.path().join("waypost-data").exists());
}

#[test]
fn a_port_that_is_taken_is_named() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let error = run(waypost().args(["serve", "--listen", server.address()]).current_dir(folder.path())).failure(1);
    assert!(error.contains(&format!("cannot listen on {}", server.address())), "{error}");
}

#[test]
fn health_needs_no_token_and_metrics_need_one_of_two() {
    let venue = Venue::open_with(&["--metrics-token", "only-for-the-metrics"]);
    let (nobody, scraper) = (Api::anonymous(&venue.server), Api::new(&venue.server, "only-for-the-metrics"));
    assert_eq!(["/healthz", "/readyz", "/openapi.json"].map(|path| nobody.below("").status_of(path)), [200; 3]);
    let statuses = [&nobody, &venue.ann, &scraper, &venue.admin].map(|api| api.below("").status_of("/metrics"));
    assert_eq!((statuses, scraper.status_of("")), ([401, 401, 200, 200], 401));

    venue.broadcast("p");
    let puts = r#"waypost_http_requests_total{method="PUT",route="/v1/spaces/{space}/publications/{id}",status="201"}"#;
    assert_eq!([puts, "waypost_notifications_total", "waypost_spaces"].map(|name| venue.metric(name)), [1.0; 3]);
}

#[test]
fn logs_are_json_with_no_token_user_or_place() {
    let mut venue = Venue::open_with(&["--log-level", "debug"]);
    venue.ann.call("POST", "/users/ann/location", json!({"place": "hall"}));
    venue.ann.get("/places/hall/occupants");
    venue.ann.status_of(&format!("/hall?token={}", venue.anns_token));
    assert!(venue.server.terminate().success());

    let log = venue.server.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["route"] == "/v1/spaces/{space}/users/{user}/location" && line["status"] == 200)
    );
    assert!(![ADMIN_TOKEN, &venue.anns_token, "hall", "ann"].iter().any(|secret| log.contains(secret)), "{log}");
}

#[test]
fn no_token_is_in_the_files() {
    let mut venue = Venue::open();
    let made = venue.ann.with_idempotency_key("k").call("POST", "/users/me/tokens", json!({}));
    venue.admin.call("PUT", "/users/a-name-to-look-for", json!({}));
    venue.server.terminate();
    let is_there = |text: &str| run(Command::new("grep").args(["-rqF", text]).arg(venue.server.data())).code == Some(0);
    let texts = ["a-name-to-look-for", ADMIN_TOKEN, &venue.anns_token, made["token"].as_str().unwrap()];
    assert_eq!(texts.map(is_there), [true, false, false, false]);
}
