//! `import users`: what it makes, what it leaves alone, and what it refuses.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::import_places::tally;
use crate::script::Script;
use crate::support::{Api, Outcome, Server, run, waypost};

const VANS: &str = "ID;Name;Role;Groups;Time zone;Language;plate;capacity
van-1;Van 1;;vans, north;Europe/Berlin;German;AB 12;900
007;Zoë;Staff;;;fr;;
";

fn import(server: &Server, file: &str, flags: &str) -> Outcome {
    fs::write(server.folder().join("users.txt"), file).unwrap();
    server.typed(&format!("import users users.txt {flags}"))
}

#[test]
fn rows_become_users_and_another_file_changes_only_its_own_columns() {
    let server = Server::start();
    let api = Api::admin(&server);
    let outcome = import(&server, VANS, "--number capacity");
    assert!(outcome.stderr.contains("warning: line 3: \"007\" gets the role staff"), "{outcome:?}");
    assert!(outcome.success().contains("2 created, 0 updated, 0 unchanged"));
    let mut van = json!({
        "id": "van-1", "name": "Van 1", "role": "member", "groups": ["north", "vans"], "timezone": "Europe/Berlin",
        "language": "de", "attrs": {"plate": "AB 12", "capacity": 900},
    });
    assert_eq!(api.get("/users/van-1"), van);
    assert_eq!(import(&server, VANS, "--json").json()["changes"], tally(0, 0, 2));
    let listed = server.typed("user list --json").success();
    assert_eq!(import(&server, &listed, "--json").json()["changes"], tally(0, 0, 2));

    let staff = api.get("/users/007");
    let file = r#"[{"id": "van-1", "plate": null, "attrs": {"axles": 2}}, {"id": "007", "role": "", "language": ""}]"#;
    assert_eq!(import(&server, file, "--json").json()["changes"], tally(0, 1, 1));
    van["attrs"] = json!({"capacity": 900, "axles": 2});
    assert_eq!([api.get("/users/van-1"), api.get("/users/007")], [van, staff]);

    import(&server, "Vehicle,Driver\nvan-1,Ann\n", "--id-from Vehicle --column name=Driver --group day").success();
    let van = api.get("/users/van-1");
    assert_eq!([&van["name"], &van["groups"]], [&json!("Ann"), &json!(["day", "north", "vans"])]);
}

#[test]
fn a_file_of_users_makes_and_unmakes_a_service_only_when_allowed() {
    let server = Server::start();
    let api = Api::admin(&server);
    assert!(import(&server, "id,role\nbot,Service\n", "").failure(1).contains("\"bot\" would become a service"));
    assert!(api.list("/users").is_empty());
    import(&server, "id,role\nbot,Service\n", "--allow-services").success();
    import(&server, "id,role,name\nbot,service,Bot\n", "").success();
    assert!(import(&server, "id,role\nbot,member\n", "").failure(1).contains("would stop being a service"));
    import(&server, "id,role\nann,service\n", "--attr role").success();
    assert_eq!([&api.get("/users/bot")["role"], &api.get("/users/ann")["role"]], ["service", "member"]);
}

#[test]
fn bad_users_are_named_and_the_rest_load() {
    let server = Server::start();
    let file = "id,role,timezone,password\n,member,,\nme,,,\na,driver,,\nb,,Mars,\nc,,,hush\nc,,,\n3.5E+14,,,\n";
    let errors = import(&server, file, "").failure(1);
    for cause in [
        "line 2: it has no id",
        "line 3: its `id` \"me\" can't name a user",
        "line 4: its `role` \"driver\" is not member, staff or service; to keep it as an attribute, use --attr role",
        "line 5: the server refused the user \"b\"",
        "line 7: the id \"c\" is already used by line 6",
        "line 8: its `id` \"3.5E+14\" was rounded by a spreadsheet",
        "`password` is left out",
    ] {
        assert!(errors.contains(cause), "{errors}");
    }
    assert_eq!(Api::admin(&server).list("/users"), [json!({"id": "c", "role": "member", "groups": [], "attrs": {}})]);
    assert!(import(&server, "van,name\na,b\n", "").failure(1).contains("name one with --id-from"));
    assert!(import(&server, VANS, "--number weight").failure(1).contains("it has no column `weight`"));
}

#[test]
fn a_dry_run_of_users_needs_no_server() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("vans.csv"), VANS).unwrap();
    let shown = run(waypost().args(["import", "users", "vans.csv", "--dry-run"]).current_dir(&folder)).success();
    assert!(shown.contains("Europe/Berlin") && shown.contains("Attributes (2): capacity; plate"), "{shown}");
}

#[test]
fn a_column_of_imeis_gives_users_trackers_that_they_can_swap() {
    let server = Server::start();
    let api = Api::admin(&server);
    let tracker = |user: &str| {
        let device = api.get(&format!("/users/{user}/devices/tracker"));
        json!([device["external_id"], device["priority"]])
    };
    let file = "id,IMEI\na,012345678901234\nb,2\nc,\n";
    assert_eq!(import(&server, file, "--json").json()["trackers"], tally(2, 0, 0));
    assert_eq!(tracker("a"), json!(["012345678901234", 1]));
    assert!(api.list("/users/c/devices").is_empty());
    assert_eq!(import(&server, file, "--json").json()["trackers"], tally(0, 0, 2));

    api.call("PATCH", "/users/a/devices/tracker", json!({"priority": 7}));
    let swapped = "id,device\na,2\nb,012345678901234\n";
    let plan = api.send("POST", "/imports/users", swapped.as_bytes()).unwrap().answer().unwrap().body;
    assert_eq!(plan["changes"]["trackers"], tally(0, 2, 0));
    assert_eq!(import(&server, swapped, "--json").json()["trackers"], tally(0, 2, 0));

    let errors = import(&server, "id,external_id\na,\nc,2\nd,3\ne,3\n", "").failure(1);
    assert!(errors.contains("line 3: the server refused the tracker of \"c\""), "{errors}");
    assert!(errors.contains("line 5: the external_id \"3\" is already used by line 4"), "{errors}");
    assert_eq!(["a", "b", "d"].map(tracker), [json!(["2", 7]), json!(["012345678901234", 1]), json!(["3", 1])]);
}
