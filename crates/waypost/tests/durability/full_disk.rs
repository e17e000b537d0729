//! A write that fails is answered with 503 and ends the server, which starts again once the disk is sound.

use serde_json::{Value, json};

use crate::{
    disk::{Disk, Fault},
    files,
    load::{BUSY_FLAGS, Load},
    refusals::refusal,
    support::{Api, Server, wait_until},
};

const NO_SPACE: &str = "No space left on device";

#[test]
fn the_call_that_meets_the_fault_gets_503() {
    for (fault, cause) in [(Fault::Full, NO_SPACE), (Fault::Failing, "Input/output error")] {
        let (disk, mut server) = Disk::with_server(&[]);
        let api = Api::admin(&server);
        api.call("PUT", "/users/before", json!({}));
        disk.set(fault, "/");
        let answer = api.try_call("PUT", "/users/during", &json!({})).unwrap();
        assert_eq!((answer.status, &answer.body["code"]), (503, &json!("unavailable")));
        assert_eq!(server.wait().code(), Some(1));
        assert!(server.log().contains(cause), "{}", server.log());

        disk.lose_power();
        server.restart();
        let api = Api::admin(&server);
        assert_eq!(["/users/before", "/users/during"].map(|path| api.status_of(path)), [200, 404]);
        api.call("PUT", "/users/after", json!({}));
    }
}

#[test]
fn a_disk_that_fills_under_load_loses_nothing_that_was_answered() {
    let (disk, mut server) = Disk::with_server(&BUSY_FLAGS);
    let mut load = Load::set_up(&server);
    for moves in [30, 5, 45] {
        let endings = load.run(&mut server, moves, |server| {
            disk.set(Fault::Full, "/");
            assert_eq!(server.wait().code(), Some(1));
        });
        assert!(endings.iter().flatten().all(|answer| answer.status == 503), "{endings:?}");

        let still_full = refusal(&server.data(), &disk.environment());
        assert!(still_full.contains(NO_SPACE), "{still_full}");

        disk.clear(Fault::Full);
        server.restart();
        load.check(&server).unwrap();
    }
}

/// The disk fills where no commit sees it, and the power fails too.
#[test]
fn a_checkpoint_that_fills_the_disk_is_done_again() {
    let (disk, mut server) = Disk::with_server(&BUSY_FLAGS);
    let mut load = Load::set_up(&server);
    load.run(&mut server, 20, |server| {
        disk.set(Fault::Full, "/data/tables/");
        assert_eq!(server.wait().code(), Some(1));
    });
    disk.lose_power();
    server.restart();
    load.check(&server).unwrap();
}

/// The disk fills while the new tables are being written, and the power fails too.
#[test]
fn a_purge_that_fills_the_disk_is_done_again() {
    const SECRET: &str = "q7Zk2Xw9Lm4Rv8Tb1Yc6Np3H";
    let (disk, mut server) = Disk::with_server(&BUSY_FLAGS);
    let mut load = Load::set_up(&server);
    let api = Api::admin(&server);
    api.call("PUT", "/users/leaver", json!({"name": SECRET}));
    assert!(files::any_holds(&server.data(), SECRET));
    load.run(&mut server, 20, |server| {
        disk.set(Fault::Full, "/data/scratch/");
        api.call("DELETE", "/users/leaver", Value::Null);
        assert_eq!(server.wait().code(), Some(1));
    });

    disk.lose_power();
    server.restart();
    load.check(&server).unwrap();
    wait_until("the purge is done", || server.log().contains("erased data has left the files"));

    // From here on the data is in tables that the purge wrote.
    load.run(&mut server, 20, Server::kill);
    disk.lose_power();
    assert!(!files::any_holds(&server.data(), SECRET));
    server.restart();
    load.check(&server).unwrap();
    assert_eq!(Api::admin(&server).status_of("/users/leaver"), 404);
}
