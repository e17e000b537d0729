//! Runs the tutorial and the guides. Each `sh` block must print the `text` block after it, or nothing if there is
//! none. The first one starts the server.

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::{env, iter};

use jiff::Timestamp;

use crate::support::{Process, binary, run, without_settings};

const URL_ON_THE_PAGE: &str = "http://127.0.0.1:7450";
const WEBHOOK_ON_THE_PAGE: &str = "https://dispatch.example.com";
const END_OF_STEP: &str = "--- end of step ---";

struct Step {
    commands: &'static str,
    output: &'static str,
}

fn steps(page: &'static str) -> Vec<Step> {
    let mut steps = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", commands) => steps.push(Step { commands, output: "" }),
            ("text", output) => steps.last_mut().unwrap().output = output,
            (language, _) => panic!("a {language:?} block would go untested"),
        }
    }
    steps
}

fn shell(folder: &Path, script: &str) -> Command {
    let inherited = env::var_os("PATH").unwrap();
    let path = iter::once(binary().parent().unwrap().to_owned()).chain(env::split_paths(&inherited));
    let mut shell = without_settings(Command::new("sh"));
    shell.args(["-euc", script]).current_dir(folder);
    shell.env("PATH", env::join_paths(path).unwrap()).env("no_proxy", "127.0.0.1");
    shell
}

/// Times differ from run to run, and so does whatever the page shows as `…`.
fn agrees(shown: &str, printed: &str) -> bool {
    let words = |text| str::trim_end(text).split_inclusive([' ', '\n']).collect::<Vec<_>>();
    let is_time = |word: &str| word.trim_end().parse::<Timestamp>().is_ok();
    let word_agrees = |(shown, printed): (&str, &str)| match shown.split_once('…') {
        Some((start, end)) => printed.starts_with(start) && printed.ends_with(end),
        None => shown == printed || is_time(shown) && is_time(printed),
    };
    words(shown).len() == words(printed).len() && iter::zip(words(shown), words(printed)).all(word_agrees)
}

fn check(page: &'static str) {
    let folder = tempfile::tempdir().unwrap();
    let steps = steps(page);
    let (serve, steps) = steps.split_first().unwrap();

    let mut first_terminal = shell(folder.path(), &format!("exec {}", serve.commands));
    first_terminal.env("WAYPOST_LISTEN", "127.0.0.1:0").env("WAYPOST_OUTBOUND_ALLOW", "127.0.0.1");
    let (server, webhook) = (Process::spawn(&mut first_terminal), TcpListener::bind("127.0.0.1:0").unwrap());
    let greeting = server.line();
    let url = greeting.rsplit(' ').next().unwrap();
    assert_eq!(serve.output.replace(URL_ON_THE_PAGE, url).trim_end(), greeting);

    let script: Vec<_> = steps.iter().map(|step| format!("{}echo '{END_OF_STEP}'\n", step.commands)).collect();
    let script = format!("exec 2>&1\n{}", script.concat().replace(URL_ON_THE_PAGE, url));
    let script = script.replace(WEBHOOK_ON_THE_PAGE, &format!("http://{}", webhook.local_addr().unwrap()));
    let second_terminal = run(shell(folder.path(), &script).env("WAYPOST_URL", url));
    let transcript = second_terminal.stdout.split(END_OF_STEP).map(|printed| printed.trim_start_matches('\n'));
    for (step, printed) in steps.iter().zip(transcript) {
        let Step { commands, output } = step;
        assert!(
            agrees(&output.replace(URL_ON_THE_PAGE, url), printed),
            "{commands}\nprinted:\n{printed}\nbut the page shows:\n{output}"
        );
    }
    second_terminal.success();
}

#[test]
fn the_tutorial_prints_what_it_shows() {
    check(include_str!("../../../../docs/guides/tutorial.md"));
}

#[test]
fn the_fleet_guide_prints_what_it_shows() {
    check(include_str!("../../../../docs/guides/fleet.md"));
}

#[test]
fn the_alert_guide_prints_what_it_shows() {
    check(include_str!("../../../../docs/guides/alert.md"));
}

#[test]
fn the_delivery_guide_prints_what_it_shows() {
    check(include_str!("../../../../docs/guides/delivery.md"));
}

#[test]
fn only_times_and_marked_ids_may_differ() {
    assert!(agrees("2031-05-01T10:20:04Z note […]\n", "2026-01-01T00:00:00Z note [x7]\n"));
    for printed in ["a [x]", "a [x]\nb\nc", "a x\nb", "a [x]\nc", "a [x] b", ""] {
        assert!(!agrees("a […]\nb", printed), "{printed:?}");
    }
}
