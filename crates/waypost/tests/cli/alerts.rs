//! The commands for alerts. The alert guide covers their usual course.

use crate::support::Server;

#[test]
fn a_change_of_an_alert_must_not_leave_a_translation_in_the_old_words() {
    let server = Server::start();
    let publish = |more: &[&str]| server.run(&[&["publish", "alerts", "--id", "fire"], more].concat());
    publish(&["--text", "Go north", "--translation", "fr.text=Au nord"]).success();
    assert!(
        publish(&["--text", "Go south", "--notify"]).failure(1).contains("the fr translation still has the old text")
    );
    assert!(publish(&["--text", "Go south", "--translation", "fr.text=Au sud"]).stderr.contains("were not told"));
}

#[test]
fn a_cap_file_that_is_refused_stops_no_other() {
    let server = Server::start();
    let test = "<alert><status>Test</status></alert>";
    for (name, text) in [("cut.xml", &test[..20]), ("test.xml", test)] {
        std::fs::write(server.folder().join(name), text).unwrap();
    }
    let outcome = server.run(&["import", "cap", "cut.xml", "missing.xml", "test.xml"]);
    assert_eq!((outcome.code, outcome.stdout.trim()), (Some(1), "test.xml: ignored"));
    assert!(outcome.stderr.contains("error: cut.xml: ") && outcome.stderr.contains("error: missing.xml: "));
}

#[test]
fn an_address_moves_between_a_point_and_a_place() {
    let server = Server::start();
    for words in [
        "user put ann",
        "place put school",
        "address put a --user ann --at 1,2",
        "address put a --user ann --place school",
    ] {
        server.run(&Vec::from_iter(words.split(' '))).success();
    }
    assert_eq!(
        server.run(&["address", "list", "--user", "ann", "--json"]).json(),
        serde_json::json!({"id": "a", "place": "school"})
    );
}
