//! `waypost backup`, `restore` and `verify`.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
};

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    load::{BUSY_FLAGS, Load},
    support::{
        Api, Process, REACHING, Receiver, Server, Socket,
        backups::{restore, verify},
        bucket::Bucket,
        fake_clock, files, photos, run, wait_until, waypost,
    },
};

/// A hall, and Ann, who hears of everything. Gives her token.
fn open_hall(admin: &Api) -> String {
    admin.call("PUT", "/places/hall", json!({}));
    let token = admin.enrol("ann", json!({"name": "Ann Celadon"}));
    admin.call("PUT", "/users/ann/subscriptions/all", json!({"type": "content"}));
    token
}

fn broadcast(admin: &Api, ids: &[&str]) {
    for id in ids {
        admin.call("PUT", &format!("/publications/{id}"), json!({"topics": ["news"]}));
    }
}

fn post_file(admin: &Api, bytes: &[u8]) -> String {
    let id = admin.upload(bytes);
    admin.call("POST", "/publications", json!({"topics": ["files"], "attachments": [id]}));
    id
}

#[test]
fn a_restored_server_has_everything_and_goes_on_where_the_backup_was_taken() {
    let (mut live, receiver) = (Server::start_with(&REACHING, &[]), Receiver::start());
    let admin = Api::admin(&live);
    let token = open_hall(&admin);
    admin.below("").call("PUT", "/v1/spaces/gone", json!({}));
    admin.below("").call("PUT", "/v1/spaces/shop", json!({"timezone": "Europe/Oslo"}));
    admin.below("").call("DELETE", "/v1/spaces/gone", Value::Null);
    admin.below("/v1/spaces/shop").call("PUT", "/users/bob", json!({}));
    let large = Vec::from_iter((0..3_000_000).map(|at| (at % 251) as u8));
    let (photo, file) =
        (post_file(&admin, &photos::jpeg_with_gps(1)), post_file(&admin.below("/v1/spaces/shop"), &large));
    admin.call("PUT", "/publications/welcome", json!({"topics": ["t"], "places": ["hall"], "repeat": "once"}));
    admin.call("PUT", "/users/ann/subscriptions/stay", json!({"type": "presence", "on": ["dwell"], "dwell_s": 7200}));
    admin.call("POST", "/users/ann/location", json!({"place": "hall", "context": {"mood": "calm"}}));
    admin.call("POST", "/users/ann/inbox/read", json!({"seq": 1}));
    admin.call("POST", "/publications/welcome/comments", json!({"text": "Hello"}));
    // This send hangs, so it is pending in the backup.
    receiver.answer(|_| 0);
    admin.call("PUT", "/users/ann/channels/hook", receiver.webhook("/hook", json!({"default": true})));
    broadcast(&admin, &["pending"]);
    wait_until("it is being sent", || !receiver.tries("/hook").is_empty());

    let (backup, vapid_key) = (live.back_up(), admin.get("/channels")["vapid_public_key"].take());
    let without_health = |mut lines: Vec<Value>| {
        lines.retain(|line| line["type"] != "channel");
        lines
    };
    let exports = |server: &Server| ["default", "shop"].map(|space| without_health(server.exported(space)));
    let (expected, thumbnail) = (exports(&live), admin.download(&format!("/attachments/{photo}?size=thumb")).1);
    broadcast(&admin, &["too-late"]);
    live.kill();
    assert!(verify(&backup, &[]).success().ends_with("is sound, and not encrypted\n"));

    receiver.answer(|_| 200);
    let mut restored = Server::restored(&backup, &REACHING);
    let (admin, ann) = (Api::admin(&restored), Api::new(&restored, &token));
    assert_eq!(exports(&restored), expected);
    assert_eq!(admin.below("").list("/v1/spaces").len(), 2);
    assert_eq!(admin.get("/channels")["vapid_public_key"], vapid_key);
    assert_eq!(ann.download(&format!("/attachments/{photo}?size=thumb")).1, thumbnail);
    assert!(admin.below("/v1/spaces/shop").download(&format!("/attachments/{file}")).1 == large);
    assert_eq!(receiver.taken("/hook", 1)[0]["items"][0]["id"], "pending");
    let tries = receiver.tries("/hook");
    assert!(tries.iter().all(|each| each.headers["webhook-id"] == tries[0].headers["webhook-id"]));

    // Her dwell is still armed when the clock is three hours on.
    restored.kill();
    let restored = restored.hours_later(3);
    let ann = Api::new(&restored, &token);
    let dwell = ann.get("/users/me/inbox?after=3&wait_s=60")["notifications"][0].take();
    assert_eq!([&dwell["seq"], &dwell["event"]], [&json!(4), &json!("dwell")]);
    // This is her second visit, and she has had the welcome.
    ann.call("PUT", "/users/me/subscriptions/all", json!({"type": "content", "filter": "visit.count = 2"}));
    ann.call("POST", "/users/me/location", json!({"gone": true}));
    Api::admin(&restored).call("PUT", "/publications/again", json!({"topics": ["t"], "places": ["hall"]}));
    let told = ann.call("POST", "/users/me/location", json!({"place": "hall"}))["notifications"][0].take();
    assert_eq!([&told["seq"], &told["total"], &told["items"][0]["id"]], [&json!(5), &json!(1), &json!("again")]);
}

#[test]
fn a_backup_under_load_is_a_state_that_the_server_passed_through() {
    let mut live = Server::start_with(&BUSY_FLAGS, &[]);
    let mut load = Load::set_up(&live);
    for moves in [10, 50] {
        load.run(&mut live, moves, |live| {
            live.back_up();
            live.kill();
        });
        live.restart();
        load.check(&live).unwrap();
        load.check_is_an_earlier_state(&live, &Server::restored(&live.folder().join("backup"), &[]));
    }
}

#[test]
fn a_cursor_from_after_the_backup_is_told_so_and_misses_nothing_new() {
    let live = Server::start();
    let token = open_hall(&Api::admin(&live));
    broadcast(&Api::admin(&live), &["a", "b", "c"]);
    let backup = live.back_up();
    broadcast(&Api::admin(&live), &["lost-1", "lost-2"]);
    let seen = Api::admin(&live).inbox("ann");
    let cursor = |seq: usize| format!("after={seq}&order={}", seen[seq - 1]["order"]);

    let restored = Server::restored(&backup, &[]);
    let ann = Api::new(&restored, &token);
    let read = |query: &str| {
        let page = ann.get(&format!("/users/me/inbox?{query}"));
        let ids = Vec::from_iter(page["notifications"].as_array().unwrap().iter().map(|each| &each["items"][0]["id"]));
        json!([page["rewound"], page["gap"], ids, page["next"]])
    };
    assert_eq!(read("after=5&wait_s=300"), json!([true, true, [], 3]));
    assert_eq!(read(&cursor(5)), json!([true, true, [], 3]));
    assert_eq!(read(&cursor(2)), json!([null, null, ["c"], 3]));

    // The inbox overtakes the cursor, and only the order tells.
    broadcast(&Api::admin(&restored), &["x", "y", "z"]);
    assert_eq!(read(&cursor(5)), json!([true, true, ["x", "y", "z"], 6]));
    assert_eq!(read(&cursor(4)), json!([true, true, ["x", "y", "z"], 6]));
    assert_eq!(read(&cursor(3)), json!([null, null, ["x", "y", "z"], 6]));

    let mut stream = ann.send("GET", &format!("/users/me/stream?{}", cursor(5)), b"").unwrap();
    let blocks = Vec::from_iter(std::iter::from_fn(|| stream.block()).skip(2).take(2));
    assert_eq!(blocks[0], "event: gap\nid: 3\ndata: {\"gap\":true,\"next\":3,\"rewound\":true}");
    assert!(blocks[1].starts_with("id: 4\n"));
    let mut socket = Socket::open(&restored, Some(&token)).unwrap();
    socket.send([json!({"op": "listen", "after": 5, "order": seen[4]["order"]})]);
    let page = std::iter::repeat_with(|| socket.next()).find(|frame| frame["type"] == "notifications").unwrap();
    assert_eq!([&page["rewound"], &page["notifications"][0]["seq"]], [&json!(true), &json!(4)]);
}

#[test]
fn what_an_overdue_timer_says_after_a_restore_is_news_to_a_rewound_cursor() {
    let live = Server::start();
    let admin = Api::admin(&live);
    open_hall(&admin);
    admin.call("PUT", "/users/ann/subscriptions/doors", json!({"type": "presence", "on": ["exit"]}));
    admin.call("PUT", "/users/ann", json!({"presence_ttl_s": 3600}));
    admin.call("POST", "/users/ann/location", json!({"place": "hall"}));
    let backup = live.back_up();
    admin.call("PUT", "/users/ann", json!({}));
    let live = live.hours_later(2);
    broadcast(&Api::admin(&live), &["lost"]);
    let order = Api::admin(&live).inbox("ann")[0]["order"].take();

    let folder = TempDir::new().unwrap();
    let mut restore = waypost();
    restore.arg("restore").arg(backup).arg("--data").arg(folder.path().join("data"));
    run(restore.envs(fake_clock()).env("FAKETIME", "+3h")).success();
    let restored = Server::start_in(folder, &[], &[]).hours_later(3);
    wait_until("she has timed out", || Api::admin(&restored).inbox("ann").len() == 1);
    let page = Api::admin(&restored).get(&format!("/users/ann/inbox?after=1&order={order}"));
    assert_eq!([&page["rewound"], &page["notifications"][0]["cause"]], [&json!(true), &json!("lost")]);
}

#[test]
fn a_restore_refuses_a_used_folder_or_a_bad_file_and_leaves_nothing() {
    let mut live = Server::start();
    open_hall(&Api::admin(&live));
    post_file(&Api::admin(&live), b"A leaflet");
    let backup = live.back_up();
    assert!(restore(&backup, &live.data(), &[]).failure(1).contains("another Waypost server is using"));
    live.kill();
    let before = files::read(&live.data());
    assert!(restore(&backup, &live.data(), &[]).failure(1).contains("is not an empty folder"));
    assert!(files::read(&live.data()) == before);

    let (whole, bad, new, empty) = (
        fs::read(&backup).unwrap(),
        live.folder().join("bad"),
        live.folder().join("new/data"),
        TempDir::new().unwrap(),
    );
    let mut changed = whole.clone();
    changed[whole.len() - 100] ^= 1;
    for (bytes, cause) in [
        (&whole[..whole.len() - 1], "cut short"),
        (&whole[..whole.len() / 2], "cut short"),
        (&changed[..], "fails its check"),
        (b"name,room\n", "not a Waypost backup"),
        (b"", "not a Waypost backup"),
    ] {
        fs::write(&bad, bytes).unwrap();
        for outcome in [restore(&bad, &new, &[]), restore(&bad, empty.path(), &[]), verify(&bad, &[])] {
            assert!(outcome.failure(1).contains(cause), "{cause}");
        }
        assert!(!live.folder().join("new").exists() && fs::read_dir(empty.path()).unwrap().count() == 0);
    }

    // What a crash leaves is no server's folder, and no hindrance to the next try.
    fs::create_dir_all(new.join("unfinished/tables")).unwrap();
    assert!(
        run(waypost().args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(&new))
            .failure(1)
            .contains("restore again")
    );
    restore(&backup, &new, &[]).success();
    verify(&new, &[]).success();
}

#[test]
fn a_backup_that_fails_leaves_the_last_one() {
    let live = Server::start();
    let token = open_hall(&Api::admin(&live));
    let (backup, names) = (live.back_up(), || fs::read_dir(live.folder()).unwrap().count());
    let (before, count) = (fs::read(&backup).unwrap(), names());
    assert!(live.run_as(&token, &["backup", "backup"]).failure(1).contains("needs the administrator's token"));
    assert!(live.run(&["backup", "data"]).failure(1).contains("is not a plain file"));
    assert!(live.run(&["backup", "data/format"]).failure(1).contains("exists, and is not a Waypost backup"));
    assert!(live.run(&["backup", "-"]).failure(1).contains("not to the standard output"));
    assert_eq!((fs::read(&backup).unwrap(), names()), (before, count));
}

#[test]
fn the_token_that_a_server_made_comes_back() {
    let folder = TempDir::new().unwrap();
    let [data, backup, again] = ["data", "backup", "again"].map(|name| folder.path().join(name));
    let server = Process::spawn(waypost().args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(&data));
    let url = server.line().replace("listening on ", "");
    let token = fs::read_to_string(data.join("admin-token")).unwrap();
    run(waypost().args(["backup", "--url", &url, "--token", token.trim()]).arg(&backup)).success();
    restore(&backup, &again, &[]).success();
    assert_eq!(fs::read_to_string(again.join("admin-token")).unwrap(), token);
}

#[test]
fn an_encrypted_store_gives_an_encrypted_backup_that_needs_its_key() {
    let folder = TempDir::new().unwrap();
    let [right, wrong, new] = ["right", "wrong", "new"].map(|name| folder.path().join(name).display().to_string());
    [&right, &wrong].iter().for_each(|file| _ = run(waypost().args(["keys", "add", file])).success());
    let live = Server::start_with(&["--key-file", &right], &[]);
    open_hall(&Api::admin(&live));
    let file = post_file(&Api::admin(&live), b"Celadon glaze");
    assert_eq!(live.run(&["backup", "backup", "--json"]).json()["encrypted"], true);
    let backup = live.folder().join("backup");
    assert!(memchr::memmem::find(&fs::read(&backup).unwrap(), b"Celadon").is_none());

    assert!(restore(&backup, new.as_ref(), &[]).failure(1).contains("no key file was given"));
    assert!(verify(&backup, &["--key-file", &wrong]).failure(1).contains("which the key file does not hold"));
    // A newer key has come since.
    run(waypost().args(["keys", "add", &right])).success();
    let restored = Server::restored(&backup, &["--key-file", &right]);
    assert_eq!(restored.exported("default"), live.exported("default"));
    assert_eq!(Api::admin(&restored).download(&format!("/attachments/{file}")).1, b"Celadon glaze");
    assert!(!files::any_holds(&restored.data(), "Celadon"));
}

#[test]
fn attachments_come_out_of_a_bucket_and_go_into_one_unless_the_restore_fails() {
    let bucket = Bucket::start();
    let live = Server::start_with(&bucket.flags(), &[]);
    let file = post_file(&Api::admin(&live), b"A leaflet");
    let (backup, cut) = (live.back_up(), live.folder().join("cut"));
    let whole = fs::read(&backup).unwrap();
    fs::write(&cut, &whole[..whole.len() - 1]).unwrap();
    restore(&cut, &live.folder().join("new"), &bucket.flags()).failure(1);
    assert_eq!(bucket.count(), 1);
    for flags in [bucket.flags(), Vec::new()] {
        let restored = Server::restored(&backup, &flags);
        assert_eq!(Api::admin(&restored).download(&format!("/attachments/{file}")).1, b"A leaflet");
    }
    assert_eq!(bucket.count(), 2);
}

#[test]
fn verify_changes_nothing_and_names_a_lost_file_which_holds_up_no_backup() {
    let mut live = Server::start_with(&["--checkpoint-bytes", "1"], &[]);
    open_hall(&Api::admin(&live));
    let [lost, cut, kept] = [b"One", b"Ten", b"Two"].map(|bytes| post_file(&Api::admin(&live), bytes));
    assert!(verify(&live.data(), &[]).failure(1).contains("another Waypost server is using"));
    live.kill();
    let before = files::read(&live.data());
    let table = verify(&live.data(), &[]).success();
    assert_eq!(Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace()), ["default", "1", "1", "3", "3"]);
    assert!(files::read(&live.data()) == before);
    assert!(verify(live.folder(), &[]).failure(1).contains("is not a single server's data folder"));

    let file_of = |id: &str| live.data().join(before.keys().find(|name| name.ends_with(id)).unwrap());
    fs::remove_file(file_of(&lost)).unwrap();
    fs::write(file_of(&cut), "").unwrap();
    let names_both = |said: String| {
        [&lost, &cut]
            .iter()
            .all(|id| said.contains(&format!("the attachment `{id}` of the space `default` is missing")))
    };
    assert!(names_both(verify(&live.data(), &[]).failure(1)));
    live.restart();
    assert!(live.run(&["backup", "backup"]).failure(1).contains("could not read 2 attachments;"));
    let backup = live.folder().join("backup");
    assert!(names_both(verify(&backup, &[]).failure(1)));
    assert_eq!(Api::admin(&Server::restored(&backup, &[])).download(&format!("/attachments/{kept}")).1, b"Two");
}

#[test]
fn a_wrong_bucket_fails_the_backup_and_leaves_the_last_one() {
    let bucket = Bucket::start();
    let mut live = Server::start_with(&bucket.flags()[2..], &[("WAYPOST_S3_BUCKET", "photos")]);
    post_file(&Api::admin(&live), b"A leaflet");
    let backup = live.back_up();
    let good = fs::read(&backup).unwrap();
    live.add_flags(&["--s3-bucket", "fotos"]);
    live.restart();
    let refusal = live.run(&["backup", "backup"]).failure(1);
    assert!(refusal.contains("could not read 1 attachment; all else is in backup.incomplete"), "{refusal}");
    assert!(fs::read(&backup).unwrap() == good);
    assert!(verify(&backup.with_extension("incomplete"), &[]).failure(1).contains("is missing or damaged"));
    assert_eq!(Api::admin(&live).metric("waypost_last_backup_timestamp_seconds"), 0.0);
    live.run(&["backup", "backup", "--skip-lost-attachments"]).success();
    verify(&backup, &[]).failure(1);
}

#[test]
fn a_deleted_attachment_leaves_a_bucket_that_has_no_bulk_delete() {
    let bucket = Bucket::start().without_bulk_delete();
    let live = Server::start_with(&[&bucket.flags()[..], &["--sweep-interval-s", "0.05"]].concat(), &[]);
    let file = post_file(&Api::admin(&live), b"A leaflet");
    assert_eq!(bucket.count(), 1);
    Api::admin(&live).call("DELETE", &format!("/attachments/{file}"), Value::Null);
    wait_until("the bucket is empty", || bucket.count() == 0);
}

#[test]
fn a_killed_backup_leaves_no_partial_file_for_good() {
    let (live, stalled) = (Server::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let partial_files = || {
        let names = fs::read_dir(live.folder()).unwrap().map(|entry| entry.unwrap().file_name());
        Vec::from_iter(names.filter(|name| name != "data" && name != "backup"))
    };
    let url = format!("http://{}", stalled.local_addr().unwrap());
    let mut backup = Process::spawn(&mut live.command(&["backup", "backup", "--url", &url]));
    let (mut link, _) = stalled.accept().unwrap();
    assert!(link.read(&mut [0; 1024]).unwrap() > 0);
    link.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 1000\r\n\r\nwaypost backup 1\n").unwrap();
    backup.stop(Signal::KILL);

    // Where a file can't be without a name, a kill leaves one of these. The second is a running backup's.
    let [_, running] = ["killed", "running"]
        .map(|name| fs::File::create(live.folder().join(format!(".waypost-backup-{name}"))).unwrap());
    running.lock().unwrap();
    live.back_up();
    assert_eq!(partial_files(), [".waypost-backup-running"]);
}

/// Ann and a van are in the hall, and both share with Bob. Ann made her share, and a service made the van's.
fn share_with_bob(live: &Server) -> [String; 2] {
    let admin = Api::admin(live);
    let (ann, bob) = (open_hall(&admin), admin.enrol("bob", json!({})));
    admin.call("PUT", "/users/van", json!({}));
    admin.call("PUT", "/users/van/shares/fleet", json!({"users": ["bob"]}));
    Api::new(live, &ann).call("PUT", "/users/me/shares/friend", json!({"users": ["bob"]}));
    for user in ["ann", "van"] {
        admin.call("POST", &format!("/users/{user}/location"), json!({"place": "hall"}));
    }
    [ann, bob]
}

fn seen_by(server: &Server, token: &str) -> Vec<&'static str> {
    let is_seen = |user: &&str| Api::new(server, token).status_of(&format!("/users/{user}/location")) == 200;
    ["ann", "van"].into_iter().filter(is_seen).collect()
}

#[test]
fn a_restore_pauses_a_members_share_and_tells_her_and_saving_it_resumes_it() {
    let (live, receiver, folder) = (Server::start_with(&REACHING, &[]), Receiver::start(), TempDir::new().unwrap());
    let [ann, bob] = share_with_bob(&live);
    Api::admin(&live).call("PUT", "/users/ann/channels/hook", receiver.webhook("/hook", json!({"default": true})));
    let stay = json!({"type": "presence", "who": {"users": ["ann"]}, "on": ["exit", "dwell"], "dwell_s": 7200});
    Api::admin(&live).call("PUT", "/users/bob/subscriptions/stay", stay);
    assert_eq!(seen_by(&live, &bob), ["ann", "van"]);

    let said = restore(&live.back_up(), &folder.path().join("data"), &[]).success();
    for line in ["is turned back", "3 users: any that were deleted", "2 tokens:", "1 channel:", "Paused 1 share "] {
        assert!(said.contains(line), "{said}");
    }
    // Her dwell falls due meanwhile, and Bob must not hear of it.
    let mut restored = Server::start_in(folder, &REACHING, &[]);
    let told = receiver.taken("/hook", 1)[0].take();
    assert_eq!(json!([told["type"], told["event"], told["shares"]]), json!(["share", "paused", ["friend"]]));
    assert_eq!(Api::admin(&restored).inbox("ann"), [told]);
    restored = restored.hours_later(3);
    assert_eq!(seen_by(&restored, &bob), ["van"]);
    assert_eq!(Vec::from_iter(Api::admin(&restored).inbox("bob").iter().map(|each| &each["cause"])), ["lost"]);
    assert!(restored.run_as(&ann, &["share", "list"]).success().contains("PAUSED"));
    assert!(restored.run_as(&ann, &["inbox"]).success().contains("paused your shares: friend"));
    assert_eq!(Api::new(&restored, &ann).get("/users/me/shares/friend")["paused"], true);

    // Another restore, even a planned one, leaves it paused.
    let moved = TempDir::new().unwrap();
    restore(&restored.back_up(), &moved.path().join("data"), &["--resume-shares"]).success();
    assert_eq!(seen_by(&Server::start_in(moved, &[], &[]), &bob), ["van"]);

    restored.run_as(&ann, &["share", "resume", "friend"]).success();
    assert_eq!(seen_by(&restored, &bob), ["ann", "van"]);
    let share = Api::new(&restored, &ann).get("/users/me/shares/friend");
    assert_eq!(share, json!({"id": "friend", "public": false, "users": ["bob"]}));
}

#[test]
fn a_planned_move_keeps_the_shares_going() {
    let (live, folder) = (Server::start(), TempDir::new().unwrap());
    let [_, bob] = share_with_bob(&live);
    let config = folder.path().join("waypost.toml");
    fs::write(&config, "").unwrap();
    let flags = ["--resume-shares", "--config", config.to_str().unwrap()];
    let said = restore(&live.back_up(), &folder.path().join("data"), &flags).success();
    assert!(said.contains("2 active shares") && !said.contains("Paused"), "{said}");
    let moved = Server::start_in(folder, &[], &[]);
    assert_eq!((seen_by(&moved, &bob), Api::admin(&moved).inbox("ann")), (vec!["ann", "van"], vec![]));
}
