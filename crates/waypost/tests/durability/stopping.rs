//! SIGTERM finishes what was accepted.

use std::thread;

use serde_json::json;

use crate::{
    disk::{Disk, Fault},
    load::{BUSY_FLAGS, Load},
    support::{Api, wait_until},
};

#[test]
fn a_call_that_waits_for_the_disk_is_unreadable_until_then_and_still_answered() {
    let (disk, mut server) = Disk::with_server(&["--stop-grace-s", "120"]);
    let api = Api::admin(&server);
    disk.set(Fault::Stalled, ".log");
    let caller = api.clone();
    let call = thread::spawn(move || caller.try_call("PUT", "/users/late", &json!({})));
    wait_until("the commit has reached its sync", || disk.holds_up_a_sync());
    assert_eq!(api.status_of("/users/late"), 404);

    server.ask_to_stop();
    wait_until("the server is stopping", || server.log().contains("stopping"));
    assert!(!call.is_finished());
    disk.clear(Fault::Stalled);
    assert_eq!(call.join().unwrap().unwrap().status, 201);
    assert!(server.wait().success());

    disk.lose_power();
    server.restart();
    assert_eq!(Api::admin(&server).status_of("/users/late"), 200);
}

#[test]
fn under_load_every_call_is_answered_or_not_applied() {
    let (disk, mut server) = Disk::with_server(&[&BUSY_FLAGS[..], &["--stop-grace-s", "120"]].concat());
    let mut load = Load::set_up(&server);
    for moves in [30, 10] {
        load.run(&mut server, moves, |server| assert!(server.terminate().success()));
        disk.lose_power();
        server.restart();
        load.check(&server).unwrap();
        assert_eq!(load.moves_applied_but_not_answered(&server), 0);
    }
}
