//! `waypost demo`

use std::fs;
use std::process::Command;

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Process, binary, run, wait_until, waypost, without_settings};

struct Demo {
    process: Process,
    story: String,
    invitation: Vec<String>,
    temporary: TempDir,
}

fn command(temporary: &TempDir, flags: &[&str]) -> Command {
    let mut command = waypost();
    command.args(["demo", "--listen", "127.0.0.1:0"]).args(flags).env("TMPDIR", temporary.path());
    command
}

fn is_empty(folder: &TempDir) -> bool {
    fs::read_dir(folder).unwrap().next().is_none()
}

fn shell(script: &str) -> Command {
    let mut shell = without_settings(Command::new("sh"));
    shell.args(["-ec", script]).env("no_proxy", "127.0.0.1");
    shell
}

fn answer(curl_line: &str) -> Value {
    run(&mut shell(&format!("{curl_line} --fail"))).json()
}

impl Demo {
    fn start(flags: &[&str]) -> Self {
        let temporary = TempDir::new().unwrap();
        let process = Process::spawn(&mut command(&temporary, flags));
        let story = process.lines_until("The server stays up").join("\n");
        Self { invitation: process.lines_until("Ctrl-C"), process, story, temporary }
    }

    fn on_collection(csv: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("works.csv");
        fs::write(&file, csv).unwrap();
        Self::start(&["--collection", file.to_str().unwrap()])
    }

    /// What the story says right after this deed, which may follow a time.
    #[track_caller]
    fn scene(&self, deed: &str) -> &str {
        let scene = self.story.split("\n\n").find(|scene| scene.lines().next().unwrap().contains(deed));
        scene.unwrap_or_else(|| panic!("no {deed:?} in:\n{}", self.story))
    }

    fn suggestions(&self, program: &str) -> Vec<&str> {
        self.invitation.iter().map(|line| line.trim()).filter(|line| line.starts_with(program)).collect()
    }

    fn check_curl_lines(&self, leading_artist: &str) {
        let [publish, walk, query, inbox, stream] = self.suggestions("curl")[..] else {
            panic!("{:#?}", self.invitation)
        };
        assert_eq!(answer(publish)["text"], "Hello from curl");
        assert!(answer(walk)["notifications"].to_string().contains("Hello from curl"));
        assert_eq!(answer(query)["values"][0]["value"], leading_artist);
        assert!(answer(inbox)["notifications"].to_string().contains("Hello from curl"));
        let events = Process::spawn(&mut shell(&format!("exec {stream}"))).lines_until("Hello from curl");
        assert!(!events.concat().contains("by the window"), "the stream repeats the visit: {events:?}");
    }
}

#[test]
fn it_tells_who_is_told_what_and_why() {
    let demo = Demo::start(&[]);
    for (deed, told) in [
        ("Ben walks into Sea Room", "Ada Marsh: 3 (born: 1851, died: 1919)"),
        ("Ann walks into Sea Room", "Low Tide"),
        ("Ann walks into Sea Room", "why: Ann asked for works by Ada Marsh"),
        ("Ann walks into Clay Room", "Ben is told: Ann entered Clay Room"),
        ("Ann walks into Night Room", "Ben: The best one is by the window"),
        ("Eve walks into Night Room", "No one is told anything"),
        ("Cho walks into Night Room", "Last Tram"),
        ("Cho lets the class see", "Ann is told: the count reached 3 in Night Room"),
        ("Eve likes Moonrise", "Eve is recommended"),
        ("Eve likes Moonrise", "why: the two have in common: Ada Marsh, bay"),
    ] {
        assert!(demo.scene(deed).contains(told), "{}", demo.scene(deed));
    }
    assert!(!demo.scene("Cho walks into").contains("Ann is told"));
}

#[test]
fn the_lines_that_it_suggests_work() {
    let demo = Demo::start(&[]);
    demo.check_curl_lines("Ada Marsh");
    let script = format!("{}; \"$0\" place occupants 'Night Room'", demo.suggestions("export")[0]);
    let occupants = run(shell(&script).arg(binary())).success();
    let of_the_story = occupants.lines().filter(|name| ["Ann", "Ben", "Cho", "Eve"].contains(name));
    assert_eq!(Vec::from_iter(of_the_story), ["Ben", "Cho", "Eve"]);
}

#[test]
fn people_keep_moving_in_each_scene() {
    let with_no_shapes = Demo::on_collection("id,title,room\n1,Flint,Hall\n2,Urn,Attic\n");
    for demo in [Demo::start(&[]), Demo::start(&["city"]), with_no_shapes] {
        let exports = demo.suggestions("export")[0];
        let everyone = "curl -s -H \"Authorization: Bearer $WAYPOST_TOKEN\" $WAYPOST_URL/v1/spaces/default/locations";
        let first = answer(&format!("{exports}; {everyone}"));
        assert!(first["items"].as_array().unwrap().len() > 20);
        wait_until("someone has moved", || answer(&format!("{exports}; {everyone}")) != first);
    }
}

#[test]
fn a_signal_ends_it_and_removes_its_folder() {
    for signal in [Signal::INT, Signal::TERM] {
        let mut demo = Demo::start(&[]);
        assert!(!is_empty(&demo.temporary));
        assert!(demo.process.stop(signal).success(), "{}", demo.process.stderr());
        assert!(is_empty(&demo.temporary));
    }
}

#[test]
fn a_closed_pipe_ends_it_and_removes_its_folder() {
    let temporary = TempDir::new().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    run(command(&temporary, &[]).stdout(writer)).success();
    assert!(is_empty(&temporary));
}

#[test]
fn it_visits_an_export_whose_names_need_quoting() {
    let demo = Demo::on_collection(
        "id,title,artist,dated,room\n1,Poppies,Mae O'Hara,1931,Children's $HOME/1\n2,Urn,Mae O'Hara,400 BCE,Hall\n",
    );
    assert!(demo.scene("Ann walks into Children's $HOME/1").contains("Poppies"));
    assert!(demo.scene("Cho walks into Hall").contains("from 400 BCE to 351 BCE"));
    demo.check_curl_lines("Mae O'Hara");
}

#[test]
fn it_visits_one_room_with_no_artists_and_no_dates() {
    let demo = Demo::on_collection("id,title,artist,dated,room\n1,Flint,,,Hall\n");
    assert!(demo.scene("Ann walks into Hall").contains("Flint"));
    assert!(demo.scene("Cho lets the class see").contains("the count reached 3"));
}

#[test]
fn a_missing_export_is_named_and_leaves_no_folder() {
    let temporary = TempDir::new().unwrap();
    let error = run(&mut command(&temporary, &["--collection", "no-such-export.csv"])).failure(1);
    assert!(error.contains("no-such-export.csv"), "{error}");
    assert!(is_empty(&temporary));
}

#[test]
fn the_city_tells_each_party_what_is_theirs_and_nothing_more() {
    let demo = Demo::start(&["city"]);
    for (deed, expected) in [
        ("pulls into the West Depot", &[][..]),
        ("has parked", &["Dana is told: Van-1 entered West Depot"]),
        ("GPS has drifted", &[]),
        ("is still loading", &["Dana is told: Van-1 is staying in West Depot"]),
        (
            "down Mill Street",
            &["Dana is told: Van-1 left West Depot after 30 min", "Dana is told: Van-1 passed through Toll Gate"],
        ),
        ("up Orchard Lane", &["Rosa is told: Van-1 entered Rosa's block"]),
        ("stops outside", &["Rosa is told: Van-1 is near, 40 m away"]),
        (
            "drives on.",
            &["Rosa is told: Van-1 is no longer seen in Rosa's block", "Rosa is told: Van-1 is no longer seen nearby"],
        ),
        ("sends a CAP message", &["Omar is told: 1 item"]),
        ("onto the bridge", &["Van-2 is told: 1 item"]),
        ("adds her father's house", &["Pia is told: 1 item for the address father"]),
        ("turns back", &["Dana is told: Van-2 entered East Depot"]),
        ("plans the next round", &[]),
        ("races along", &["Dana is told: speeding began for Van-1"]),
        ("slows down", &["Dana is told: speeding ended for Van-1 after 2 min"]),
        ("passes Omar's door", &["Dana is told: Van-2 left East Depot after 10 min"]),
        ("its own stop", &["Dana is told: Van-1 entered Omar's door", "Dana is told: Van-2 entered Boatyard"]),
        (
            "no signal",
            &[
                "Dana is told: silence began for Van-2",
                "Dana is told: Van-2 left Boatyard after 14 min",
                "Dana is told: silence ended for Van-2 after 4 min",
            ],
        ),
        ("still in the lay-by", &["Dana is told: idling began for Van-1"]),
        ("closing time", &["Dana is told: lateness began for Van-1"]),
    ] {
        let told: Vec<_> = demo.scene(deed).lines().map(str::trim).filter(|line| line.contains("is told:")).collect();
        assert_eq!(told, expected, "{deed}");
    }
    for (deed, said) in [
        ("down Mill Street", "cannot see it"),
        ("up Orchard Lane", "sees it at 46.004497"),
        ("drives on.", "cannot see it"),
        ("sends a CAP message", "Flood warning"),
        ("sends a CAP message", "why: the town subscribed everyone"),
        ("cancels the warning", "Van-2 is told: Flood warning [cap-"),
        ("cancels the warning", "The river is falling"),
        ("Pia asks", "@alerts: the publication is not where the subscription listens"),
        ("sends Omar a link", "400 m from his door"),
        ("looks for a van", "The nearest van is Van-1"),
        ("looks for a van", "The nearest free van is Van-2"),
        ("looks back", "It stopped for 7 min at Omar's door"),
        ("looks back", "Van-1 at Omar's door, 9 min"),
    ] {
        assert!(demo.scene(deed).contains(said), "{}", demo.scene(deed));
    }
}

#[test]
fn the_lines_that_the_city_suggests_work() {
    let demo = Demo::start(&["city"]);
    let [drive, look, vans, depots, stream] = demo.suggestions("curl")[..] else { panic!("{:#?}", demo.invitation) };
    assert_eq!(answer(drive)["status"], "applied");
    assert_eq!(answer(look)["places"], json!(["Rosa's block"]));
    assert_eq!(answer(vans)["items"][1]["places"], json!(["East Depot"]));
    assert_eq!(answer(depots)["items"][0]["id"], "East Depot");
    let events = Process::spawn(&mut shell(&format!("exec {stream}"))).lines_until("proximity");
    assert!(!events.concat().contains("exit"), "the stream repeats the story: {events:?}");
    let script = format!("{}; \"$0\" place occupants 'Hill Road'", demo.suggestions("export")[0]);
    assert_eq!(run(shell(&script).arg(binary())).success(), "Pia\n");
}

#[test]
fn the_city_takes_no_collection() {
    let error = run(&mut command(&TempDir::new().unwrap(), &["city", "--collection", "works.csv"])).failure(1);
    assert!(error.contains("museum only"), "{error}");
}
