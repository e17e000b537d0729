//! What a command says, and its exit status, when it cannot do its job.

use crate::script::Script;
use crate::support::{Server, run};

#[test]
fn a_missing_or_wrong_token_is_explained() {
    let server = Server::start();
    let missing = run(server.command(&["query"]).env_remove("WAYPOST_TOKEN")).failure(1);
    assert!(missing.contains("set WAYPOST_TOKEN"), "{missing}");
    let wrong = server.run_as("not-a-token", &["query"]).failure(1);
    assert!(wrong.contains("401") && wrong.contains("hint: check WAYPOST_TOKEN"), "{wrong}");
}

#[test]
fn a_refusal_names_its_field_and_prints_no_result() {
    let outcome = Server::start().typed("publish notes --place nowhere --json");
    assert_eq!(outcome.stdout, "");
    let error = outcome.failure(1);
    assert!(error.contains("(400 ") && error.contains("at /places"), "{error}");
}

#[test]
fn a_server_that_is_down_has_its_own_status() {
    let mut server = Server::start();
    server.kill();
    for line in ["query", "inbox --follow"] {
        let error = server.typed(line).failure(3);
        assert!(error.contains(&format!("cannot reach {}", server.url())), "{error}");
    }
}

#[test]
fn an_id_of_dots_does_not_reach_the_record_above_it() {
    let server = Server::start();
    server.given(&["user put ann"]);
    let error = server.typed("unsubscribe .. --user ann").failure(1);
    assert!(error.contains(r#"the id ".." cannot be part of a URL"#), "{error}");
    server.given(&["inbox --user ann"]);
}

#[test]
fn flags_that_make_no_sense_together_are_refused() {
    let server = Server::start();
    for (line, named) in [
        ("move", "--gone"),
        ("move hall --gone", "--gone"),
        ("query --top 1", "--values"),
        ("query --count --top 1", "--top"),
        ("query --count --values artists", "--values"),
        ("query --count --limit 3", "--limit"),
        ("share put nobody", "--public"),
        ("subscribe presence p --who ann --group class", "--group"),
        ("publish notes --expires soon", "90m"),
        ("move hall --alias qr7", "--alias"),
        ("move --fix 1,1 --gone", "--gone"),
        ("move hall --accuracy 5", "--fix"),
        ("move --gone --level 1", "--level"),
        ("move --fix 151.2,-33.9", "latitude comes first"),
        ("place put p --circle 1,1", "--radius"),
        ("place put p --radius 5", "--circle"),
        ("place put p --circle 1,1 --radius NaN", "not a number"),
        ("place put p --circle 1,1 --radius 5 --geometry p.json", "--geometry"),
        ("place put p --settle soon", "10m"),
        ("place list --limit 3", "--near"),
        ("publish notes --place hall --circle 1,1 --radius 5", "--place"),
        ("publish notes --place hall --radius 5", "--radius"),
        ("publish notes --notify", "--id"),
        ("publish notes --repeat twice", "once"),
        ("publish notes --schedule weekdays", "mon-fri"),
        ("subscribe content c --within 5 --from hall", "--from"),
        ("subscribe content c --for-group class", "--shared"),
        ("subscribe content c --max-per 3", "3/1h"),
        ("subscribe presence p --on enter,dwell", "--dwell"),
        ("subscribe content c --timezone UTC", "--schedule"),
        ("subscribe proximity p", "--within"),
        ("where ann --group class", "--group"),
    ] {
        let error = server.typed(line).failure(2);
        assert!(error.contains(named), "{line}: {error}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let server = Server::start();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = run(server.command(&["query"]).stdout(writer));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
}

#[test]
fn help_does_not_show_the_token() {
    let help = Server::start().run_as("a-secret", &["query", "--help"]).success();
    assert!(help.contains("WAYPOST_TOKEN") && !help.contains("a-secret"), "{help}");
}

#[test]
fn no_error_and_no_help_shows_the_password_in_an_address() {
    let mut server = Server::start();
    server.kill();
    let down = format!("http://ann:SECRET@{}", server.address());
    for url in [&down, &format!("{down}?a=1"), "ann:SECRET@127.0.0.1", "http://ann:SECRET/x@127.0.0.1"] {
        for arguments in [&["query"][..], &["backup", "file"], &["query", "--help"], &["man"]] {
            let outcome = run(server.command(arguments).env("WAYPOST_URL", url));
            let said = outcome.stdout + &outcome.stderr;
            assert!(!said.is_empty() && !said.contains("SECRET"), "{arguments:?}: {said}");
        }
    }
}
