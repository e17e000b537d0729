//! A disk that loses all that was not synced.

use std::fs;

use serde_json::{Value, json};

use crate::{
    disk::{Disk, Fault, cut_at_every_step},
    files,
    load::{BUSY_FLAGS, Load},
    support::{Api, Server, wait_until},
};

#[test]
fn nothing_that_was_answered_is_lost() {
    let (disk, mut server) = Disk::with_server(&BUSY_FLAGS);
    let mut load = Load::set_up(&server);
    for (round, moves) in [30, 1, 80, 15, 50, 20].into_iter().enumerate() {
        load.run(&mut server, moves, Server::kill);
        let head = fs::read(server.data().join("head")).unwrap();
        disk.lose_power();
        // A disk may also keep what was not synced. This file must never name a commit that the log lacks.
        if round % 2 == 1 {
            fs::write(server.data().join("head"), head).unwrap();
        }
        server.restart();
        load.check(&server).unwrap();
    }
}

/// It shows that the test above can fail.
#[test]
fn without_the_logs_syncs_answers_are_lost() {
    let (disk, mut server) = Disk::with_server(&[]);
    let mut load = Load::set_up(&server);
    disk.set(Fault::Lying, ".log");
    load.run(&mut server, 20, Server::kill);
    disk.lose_power();
    server.restart();
    let loss = load.check(&server).unwrap_err();
    assert!(loss.ends_with("lost"), "{loss}");
}

#[test]
fn a_checkpoint_and_a_purge_can_be_cut_at_any_step() {
    const SECRET: &str = "q7Zk2Xw9Lm4Rv8Tb1Yc6Np3H";
    const PURGED: &str = "erased data has left the files";
    let mut first = Server::start();
    for (user, name) in [("stayer", "Ann"), ("leaver", SECRET)] {
        Api::admin(&first).call("PUT", &format!("/users/{user}"), json!({"name": name}));
    }
    // A backup makes a checkpoint, so the secret is in the tables.
    first.back_up();
    Api::admin(&first).call("DELETE", "/users/leaver", Value::Null);
    first.kill();
    assert!(files::any_holds(&first.data().join("tables"), SECRET));

    let sweeping = ["--sweep-interval-s", "0.05"];
    let states = cut_at_every_step(&first.data(), &sweeping, PURGED, |folder, has_purged| {
        assert!(!(has_purged && files::any_holds(folder.path(), SECRET)));
        let must_purge = files::any_holds(folder.path(), SECRET);
        let mut server = Server::start_in(folder, &sweeping, &[]);
        let api = Api::admin(&server);
        assert_eq!((api.get("/users/stayer")["name"].take(), api.status_of("/users/leaver")), (json!("Ann"), 404));
        wait_until("the purge is done again", || !must_purge || server.log().contains(PURGED));
        server.kill();
        assert!(!files::any_holds(&server.data(), SECRET));
    });
    assert!(states > 10, "{states}");
}
