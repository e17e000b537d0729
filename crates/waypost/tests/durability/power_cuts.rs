//! A disk that loses all that was not synced.

use std::fs;

use crate::{
    disk::{Disk, Fault},
    load::{BUSY_FLAGS, Load},
    support::Server,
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
