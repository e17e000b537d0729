//! A backup that an earlier build took still restores. It is of the stored folder of its format, under the test key.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::{includes, stored_folder};
use crate::support::{Api, Server, backups::restore};

fn restored(format: &str, more_flags: &[&str]) -> Server {
    let (folder, key_file) = (TempDir::new().unwrap(), stored_folder("1-encrypted").join("test-key"));
    let keys = ["--key-file", key_file.to_str().unwrap()];
    restore(&stored_folder(format).join("backup"), &folder.path().join("data"), &[&keys, more_flags].concat())
        .success();
    Server::start_in(folder, &keys, &[])
}

#[test]
fn a_backup_of_each_format_answers_as_its_folder_did() {
    for format in ["1", "2", "3"] {
        let told: Value = serde_json::from_slice(&fs::read(stored_folder(format).join("told.json")).unwrap()).unwrap();
        let server = restored(format, &["--resume-shares"]);
        for (path, then) in told["answers"].as_object().unwrap() {
            let now = Api::admin(&server).get(path);
            assert!(includes(&now, then), "{path} gave\n{then}\nand now gives\n{now}");
        }
    }
}

#[test]
fn every_share_of_format_1_counts_as_a_members() {
    let shares =
        Vec::from_iter(restored("1", &[]).exported("default").into_iter().filter(|line| line["type"] == "share"));
    assert!(!shares.is_empty() && shares.iter().all(|line| line["record"]["paused"] == true), "{shares:?}");
}
