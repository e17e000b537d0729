//! A backup that an earlier build took still restores. It is of the stored folder of its format, under the test key.

use std::fs;

use serde_json::Value;

use super::{includes, stored_folder};
use crate::support::{Api, Server};

#[test]
fn a_backup_of_format_1_answers_as_its_folder_did() {
    let (stored, key_file) = (stored_folder("1"), stored_folder("1-encrypted").join("test-key"));
    let told: Value = serde_json::from_slice(&fs::read(stored.join("told.json")).unwrap()).unwrap();
    let server = Server::restored(&stored.join("backup"), &["--key-file", key_file.to_str().unwrap()]);
    for (path, then) in told["answers"].as_object().unwrap() {
        let now = Api::admin(&server).get(path);
        assert!(includes(&now, then), "{path} gave\n{then}\nand now gives\n{now}");
    }
}
