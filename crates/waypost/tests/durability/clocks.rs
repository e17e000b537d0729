//! A system clock that is wrong for a while, under the real binary.

use std::{fs, path::Path};

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    files,
    support::{Api, Server, fake_clock, wait_until},
};

const YEAR_S: i64 = 366 * 86_400;

/// A clock that a test can set while its server runs.
struct Clock(TempDir);

impl Clock {
    fn start(setting: &str, folder: TempDir) -> (Self, Server) {
        let clock = Self(TempDir::new().unwrap());
        clock.set(setting);
        let (fake, file) = (fake_clock(), clock.0.path().join("clock"));
        let own = [("FAKETIME_TIMESTAMP_FILE", file.to_str().unwrap()), ("FAKETIME_NO_CACHE", "1")];
        let environment = Vec::from_iter(fake.iter().map(|(name, value)| (&**name, &**value)).chain(own));
        let server = Server::start_in(folder, &["--sweep-interval-s", "0.05"], &environment);
        (clock, server)
    }

    fn set(&self, setting: &str) {
        let draft = self.0.path().join("draft");
        fs::write(&draft, setting).unwrap();
        fs::rename(draft, self.0.path().join("clock")).unwrap();
    }
}

fn soon(seconds: i64) -> String {
    (Timestamp::now() + SignedDuration::from_secs(seconds)).to_string()
}

fn items(api: &Api, user: &str) -> Vec<Value> {
    api.inbox(user).iter().map(|notification| notification["items"][0]["id"].clone()).collect()
}

fn wait_for_a_sweep(api: &Api) {
    let before = api.metric("waypost_sweeps_total");
    wait_until("a whole sweep has run", || api.metric("waypost_sweeps_total") >= before + 2.0);
}

#[test]
fn a_start_with_a_wrong_clock_erases_nothing_and_leaves_no_wrong_time() {
    for wrong_s in [YEAR_S, -50 * YEAR_S] {
        let (clock, mut server) = Clock::start("+0", TempDir::new().unwrap());
        let api = Api::admin(&server);
        api.call("PUT", "", json!({"guests": true}));
        let guest = Api::anonymous(&server).call("POST", "/guests", json!({}))["id"].as_str().unwrap().to_owned();
        api.call("PUT", &format!("/users/{guest}/subscriptions/all"), json!({"type": "content"}));
        api.call("PUT", "/places/fair", json!({"expires_at": soon(86_400)}));
        api.call("PUT", "/publications/before", json!({"topics": ["news"]}));

        clock.set(&format!("{wrong_s:+}"));
        server.restart();
        let api = Api::admin(&server);
        api.call("PUT", "/publications/during", json!({"topics": ["news"]}));
        wait_for_a_sweep(&api);
        assert_eq!(api.metric("waypost_clock_jumps_total"), 1.0);

        clock.set("+0");
        server.restart();
        let api = Api::admin(&server);
        api.call("PUT", "/publications/after", json!({"topics": ["news"], "expires_at": soon(3600)}));
        api.call("PUT", "/publications/embargoed", json!({"topics": ["news"], "starts_at": soon(3600)}));
        wait_for_a_sweep(&api);
        assert_eq!(items(&api, &guest), ["before", "during", "after"]);
        let inbox = api.inbox(&guest);
        assert!(inbox.is_sorted_by(|one, next| one["order"].as_i64() < next["order"].as_i64()), "{inbox:?}");
        assert!((soon(-3600)..soon(1)).contains(&inbox[2]["at"].as_str().unwrap().to_owned()), "{inbox:?}");
        assert_eq!(api.status_of("/places/fair"), 200);
    }
}

#[test]
fn a_clock_that_is_ahead_erases_no_token_and_one_that_goes_back_revives_none() {
    let (clock, mut server) = Clock::start("+0", TempDir::new().unwrap());
    let mut restart_at = |offset_s: i64| {
        clock.set(&format!("{offset_s:+}"));
        server.restart();
        (Api::admin(&server), Api::anonymous(&server))
    };
    let (admin, _) = restart_at(0);
    admin.call("PUT", "/users/ann", json!({}));
    let make = |admin: &Api, fields: Value| admin.try_call("POST", "/users/ann/tokens", &fields).unwrap();
    let status = |anyone: &Api, token: &Value| {
        anyone
            .with_header("Authorization", &format!("Bearer {}", token["token"].as_str().unwrap()))
            .status_of("/users/me")
    };
    let brief = make(&admin, json!({"expires_at": soon(600)})).body;
    let lasting = Vec::from_iter((1..100).map(|_| make(&admin, json!({"expires_at": soon(86_400)})).body));

    let (admin, anyone) = restart_at(YEAR_S);
    assert_eq!((status(&anyone, &lasting[0]), make(&admin, json!({})).status), (401, 429));
    let (admin, anyone) = restart_at(0);
    assert_eq!((status(&anyone, &brief), admin.list("/users/ann/tokens").len()), (200, 100));

    let (admin, anyone) = restart_at(1200);
    admin.call("PUT", "/places/hall", json!({}));
    assert_eq!(status(&anyone, &brief), 401);
    let (admin, anyone) = restart_at(-30 * 86_400);
    admin.call("PUT", "/places/yard", json!({}));
    assert_eq!([status(&anyone, &brief), status(&anyone, &lasting[0])], [401, 200]);

    // The quota is full, so a new token takes the place of the expired one.
    assert_eq!([make(&admin, json!({})).status, make(&admin, json!({})).status], [201, 429]);
    assert!(admin.list("/users/ann/tokens").iter().all(|token| token["id"] != brief["id"]));
}

#[test]
fn a_step_while_running_is_logged_and_counted_and_one_back_is_followed() {
    let (clock, server) = Clock::start("+86400", TempDir::new().unwrap());
    let api = Api::admin(&server);
    api.enrol("ann", json!({}));
    api.call("PUT", "/users/ann/subscriptions/all", json!({"type": "content"}));
    api.call("PUT", "/publications/flood", json!({"topics": ["news"], "expires_at": soon(3600)}));
    assert!(items(&api, "ann").is_empty());

    clock.set("+0");
    wait_until("the alert has gone out", || items(&api, "ann") == ["flood"]);
    wait_until("the jump is counted", || api.metric("waypost_clock_jumps_total") == 1.0);
    assert!(server.log().contains("the system clock jumped"));
}

/// Format 1 wrote the folder on 1 January 2027, and was started a year ahead once in between.
#[test]
fn a_folder_that_format_1_left_in_the_future_recovers() {
    let (stored, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/durability/stored"), TempDir::new().unwrap());
    files::copy(&stored.join("format-1-ahead/data"), &folder.path().join("data"));
    let then: Timestamp = "2027-01-01T13:00:00Z".parse().unwrap();
    let (_clock, server) = Clock::start(&format!("{:+}", then.duration_since(Timestamp::now()).as_secs()), folder);
    let api = Api::admin(&server);
    wait_until("the dwell that was stuck has come", || api.inbox("office").len() == 1);
    wait_for_a_sweep(&api);
    assert_eq!(items(&api, "ann"), ["first", "unsent"]);
    let report = json!({"gone": true, "at": (then + SignedDuration::from_secs(200)).to_string()});
    assert_eq!(api.call("POST", "/users/ann/location", report)["status"], "applied");
    assert_eq!(fs::read_to_string(server.data().join("format")).unwrap(), "waypost format 3\n");
}
