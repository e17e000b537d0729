//! What callers rely on, kept in files: the OpenAPI document, and the command line's flags and help.
//!
//! `TEST_REWRITE_SNAPSHOTS=1 cargo test --test cli snapshots` brings the files up to date, but refuses a change that
//! would break a caller. To make one on purpose, delete the file first.

mod command_breaks;
mod examples;
mod route_breaks;
mod schema_breaks;

use std::{collections::BTreeSet, env, fs, path::Path};

use serde_json::Value;

use crate::support::{Api, Server, run, waypost};

const REWRITE: &str = "TEST_REWRITE_SNAPSHOTS";

type Breaks = BTreeSet<String>;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// `breaks` is given the kept text, and the new.
fn settle(path: &Path, new: &str, may_rewrite: bool, breaks: fn(&str, &str) -> Breaks) -> Result<(), String> {
    let kept = fs::read_to_string(path).ok();
    if kept.as_deref() == Some(new) {
        return Ok(());
    }
    let breaks = Vec::from_iter(kept.as_ref().map(|kept| breaks(kept, new)).unwrap_or_default());
    if !breaks.is_empty() {
        return Err(format!("this would break callers who rely on {}:\n  {}", path.display(), breaks.join("\n  ")));
    }
    if may_rewrite {
        return fs::write(path, new).map_err(|error| error.to_string());
    }
    let same = kept.unwrap_or_default().lines().zip(new.lines()).take_while(|(kept, new)| kept == new).count();
    Err(format!("{} is out of date from line {}; run the test with {REWRITE}=1", path.display(), same + 1))
}

#[track_caller]
fn assert_kept(name: &str, new: &str, breaks: fn(&str, &str) -> Breaks) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    settle(&path, new, env::var_os(REWRITE).is_some(), breaks).unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn the_openapi_document_is_as_kept() {
    let mut document = Api::anonymous(&Server::start()).below("").get("/openapi.json");
    document.sort_all_objects();
    assert_kept("../../sdk/openapi.json", &format!("{document:#}\n"), |kept, new| {
        route_breaks::between(&serde_json::from_str(kept).unwrap(), &serde_json::from_str(new).unwrap())
    });
}

#[test]
fn the_command_line_is_as_kept() {
    let outline = run(waypost().args(["man", "--json"])).success();
    assert_kept("tests/cli/snapshots/commands.jsonl", &outline, |kept, new| {
        command_breaks::between(&json_lines(kept), &json_lines(new))
    });

    let mut help = String::new();
    for line in json_lines(&outline).iter().filter(|line| line["argument"].is_null()) {
        let command = line["command"].as_str().unwrap();
        let mut asked = waypost();
        asked.args(command.split(' ').skip(1)).arg("--help").env("COLUMNS", "110").env("NO_COLOR", "1");
        help += &format!("$ {command} --help\n");
        run(&mut asked).success().lines().chain([""]).for_each(|line| help.extend([line.trim_end(), "\n"]));
    }
    assert_kept("tests/cli/snapshots/help.txt", &format!("{}\n", help.trim_end()), |_, _| Breaks::new());
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_rewrite_is_refused_if_it_breaks_something() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    let lost_lines = |kept: &str, new: &str| kept.lines().filter(|line| !new.contains(line)).map(Into::into).collect();
    assert!(settle(&path, "a\n", false, lost_lines).unwrap_err().contains("out of date"));
    settle(&path, "a\n", true, lost_lines).unwrap();
    assert!(settle(&path, "a\nb\n", false, lost_lines).unwrap_err().contains("from line 2"));
    settle(&path, "a\nb\n", true, lost_lines).unwrap();
    assert!(settle(&path, "c\n", true, lost_lines).unwrap_err().ends_with(":\n  a\n  b"));
    assert_eq!(fs::read_to_string(path).unwrap(), "a\nb\n");
}
