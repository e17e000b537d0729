//! SIGKILL under load.

use crate::{
    load::{BUSY_FLAGS, Load},
    support::Server,
};

fn kill_and_check(flags: &[&str], rounds: &[usize]) {
    let mut server = Server::start_with(flags, &[]);
    let mut load = Load::set_up(&server);
    for &moves in rounds {
        let endings = load.run(&mut server, moves, Server::kill);
        assert!(endings.iter().all(Option::is_none), "{endings:?}");
        server.restart();
        load.check(&server).unwrap();
    }
}

#[test]
fn nothing_that_was_answered_is_lost_amid_checkpoints() {
    kill_and_check(&BUSY_FLAGS, &[40, 1, 90, 15, 60, 25]);
}

#[test]
fn nothing_that_was_answered_is_lost_before_the_first_checkpoint() {
    kill_and_check(&[], &[30, 30]);
}
