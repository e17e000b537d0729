//! What a command says, and its exit status, when it cannot do its job.

use crate::support::{run, waypost};

#[test]
fn a_missing_token_is_explained() {
    let error = run(waypost().args(["query", "--url", "http://127.0.0.1:0"])).failure(1);
    assert!(error.contains("set WAYPOST_TOKEN"), "{error}");
}
