//! Completions and manual pages.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::support::{run, waypost};

#[test]
fn bash_completes_a_flag_of_a_subcommand() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("script"), run(waypost().args(["completions", "bash"])).success()).unwrap();
    let typing = "source ./script; COMP_WORDS=(waypost place put --rad); COMP_CWORD=3; \
                  _waypost waypost --rad put; echo ${COMPREPLY[@]}";
    assert_eq!(run(Command::new("bash").args(["-c", typing]).current_dir(folder.path())).success(), "--radius\n");
}

#[test]
fn each_shell_has_a_script_and_an_unknown_one_is_refused() {
    for shell in ["zsh", "fish", "elvish", "powershell"] {
        assert!(run(waypost().args(["completions", shell])).success().contains("max-body-bytes"), "{shell}");
    }
    assert!(run(waypost().args(["completions", "csh"])).failure(2).contains("bash"));
}

#[test]
fn every_command_has_a_page_which_names_variables_and_not_their_values() {
    let folder = TempDir::new().unwrap();
    let pages = folder.path().join("man1");
    run(waypost().args(["man", "--out"]).arg(&pages).env("WAYPOST_TOKEN", "hunter2")).success();
    let outline = run(waypost().args(["man", "--json"])).json_lines();
    for line in outline.iter().filter(|line| line["argument"].is_null()) {
        let page = pages.join(line["command"].as_str().unwrap().replace(' ', "-") + ".1");
        assert!(!fs::read_to_string(page).unwrap().contains("hunter2"));
    }
    let page = run(waypost().args(["man", "place", "put"])).success();
    assert_eq!(page, fs::read_to_string(pages.join("waypost-place-put.1")).unwrap());
    assert!(page.contains(r"\-\-radius") && page.contains("WAYPOST_TOKEN"), "{page}");
    assert!(run(waypost().args(["man", "place", "pat"])).failure(1).contains("no command `waypost place pat`"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for arguments in [&["man"][..], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = run(waypost().args(arguments).stdout(writer));
        assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
    }
}
