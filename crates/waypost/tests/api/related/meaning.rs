//! With the real model, which the first run downloads.

use std::{fs, path::Path};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{put, rate, recommended};
use crate::{
    support::{Receiver, run, wait_until, waypost},
    venue::Venue,
};

const MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
const MODELS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/models");

#[test]
fn meaning_finds_what_shares_no_word_and_vectors_are_made_once_for_each_model() {
    let folder = TempDir::new().unwrap();
    let settings = folder.path().join("waypost.toml");
    let name_model = |model: &str| fs::write(&settings, format!("embeddings = {model:?}")).unwrap();
    name_model(MODEL);
    let mut venue = Venue::open_with(&["--config", settings.to_str().unwrap(), "--models", MODELS]);
    venue.ann.call("DELETE", "/users/me/subscriptions/all", Value::Null);
    for (id, title) in [("a", "Puppies"), ("b", "Taxes"), ("c", "Dogs")] {
        put(&venue, id, json!({"topics": [id], "title": title}));
    }
    rate(&venue.ann, "a", true);
    let list = venue.ann.get("/users/me/recommendations");
    assert_eq!((&list["items"][0]["id"], &list["items"][0]["because"]), (&json!("c"), &json!(["Puppies"])));

    // It is answered once all before it is on disk.
    venue.ann.call("PUT", "/users/me/subscriptions/more", json!({"type": "related"}));
    venue.restart();
    assert_eq!(venue.ann.get("/users/me/recommendations"), list);
    assert_eq!(venue.metric("waypost_embeddings_total"), 0.0);
    put(&venue, "b", json!({"topics": ["b"], "title": "Mortgages"}));
    put(&venue, "d", json!({"topics": ["d"], "title": "Beagles"}));
    wait_until("it is suggested", || !venue.admin.inbox("ann").is_empty());
    assert_eq!(venue.admin.inbox("ann")[0]["items"][0]["id"], "d");
    assert_eq!(venue.metric("waypost_embeddings_total"), 2.0);

    // Without its settings for pooling and length, it counts as another model.
    let (downloaded, other) = (Path::new(MODELS).join(MODEL.replace('/', "--")), folder.path());
    for file in ["config.json", "tokenizer.json", "model.safetensors"] {
        std::os::unix::fs::symlink(downloaded.join(file), other.join(file)).unwrap();
    }
    name_model(other.to_str().unwrap());
    venue.restart();
    assert_eq!(recommended(&venue.ann, "limit=1"), ["c"]);
    assert_eq!(venue.metric("waypost_embeddings_total"), 4.0);
}

#[test]
fn a_model_that_cannot_be_had_stops_the_start_and_says_why() {
    let (folder, hub) = (TempDir::new().unwrap(), Receiver::start());
    hub.answer(|_| 404);
    for (name, config) in [("t5", r#"{"model_type": "t5"}"#), ("cut", r#"{"model_ty"#)] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("config.json"), config).unwrap();
    }
    for (model, cause) in [
        ("no/such", "its config.json could not be downloaded: HTTP status client error (404"),
        ("../up", "neither a folder nor a name"),
        ("t5", "its `model_type` is `t5`, and only `bert` can be run"),
        ("cut", "config.json: EOF while parsing"),
    ] {
        let mut serve = waypost();
        serve.args(["serve", "--listen", "127.0.0.1:0", "--models", "models", "--embeddings", model]);
        let error =
            run(serve.current_dir(&folder).env("HF_ENDPOINT", &hub.url).env("no_proxy", "127.0.0.1")).failure(1);
        assert!(error.contains(&format!("cannot use the model `{model}`")) && error.contains(cause), "{error}");
    }
    assert_eq!(fs::read_dir(folder.path().join("models")).unwrap().count(), 0);
}
