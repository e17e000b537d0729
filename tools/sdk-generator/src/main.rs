//! Writes `crates/client/src/generated` from `sdk/openapi.json`. A test fails if what is committed is out of date.
//!
//! ```sh
//! cargo run -p waypost-sdk-generator
//! ```
//!
//! It is not typify, since on this document typify 0.10 names the kinds of notification `Variant0` and so on, makes
//! enums that refuse a newer server's words, and gives each list its own copy of its item's type. It makes no methods,
//! and takes 40 s of processor time to build.

#![allow(clippy::unwrap_used, reason = "a panic stops a run on a document that it cannot read")]

mod declarations;
mod methods;
mod operations;
mod schemas;
mod shapes;
mod text;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use operations::Operation;
use schemas::Schemas;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const OUTPUT: &str = "crates/client/src/generated";
const HEADER: &str = "// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.\n\n";

/// By path within [`OUTPUT`].
type Files = BTreeMap<PathBuf, String>;

fn main() {
    let (folder, fresh) = (Path::new(REPOSITORY).join(OUTPUT), formatted(&generate(&document())));
    read(&folder).keys().for_each(|path| fs::remove_file(folder.join(path)).unwrap());
    write(&folder, &fresh);
}

fn document() -> Value {
    serde_json::from_slice(&fs::read(Path::new(REPOSITORY).join("sdk/openapi.json")).unwrap()).unwrap()
}

fn generate(document: &Value) -> Files {
    let mut schemas = Schemas::new(document);
    let operations = operations::read(document, &mut schemas);
    let (mut types, mut methods) = (BTreeMap::<&str, String>::new(), BTreeMap::<&str, String>::new());
    for (name, declaration) in &schemas.declared {
        *types.entry(&declaration.area).or_default() += &declarations::write(name, declaration, &schemas);
    }
    for operation in &operations {
        *methods.entry(&operation.area).or_default() += &methods::write(operation);
    }
    let modules = |areas: &BTreeMap<&str, String>| String::from_iter(areas.keys().map(|area| format!("mod {area};\n")));
    let exports = String::from_iter(types.keys().map(|area| format!("pub use {area}::*;\n")));
    let mut files = Files::from([
        ("mod.rs".into(), format!("mod methods;\npub mod types;\n\n{}", keyed_posts(&operations))),
        ("methods/mod.rs".into(), modules(&methods)),
        ("types/mod.rs".into(), format!("{}\n{exports}", modules(&types))),
    ]);
    for (area, code) in types {
        files.insert(format!("types/{area}.rs").into(), format!("use crate::wire::*;\n\n{code}"));
    }
    for (area, code) in methods {
        let code = format!("/// # Typed calls: {area}\nimpl Client {{\n{code}}}\n");
        files.insert(format!("methods/{area}.rs").into(), format!("use crate::wire::*;\n\n{code}"));
    }
    files.into_iter().map(|(path, code)| (path, format!("{HEADER}{code}"))).collect()
}

fn keyed_posts(operations: &[Operation]) -> String {
    let pattern = |operation: &Operation| {
        let segments = operation.route.split('/').map(|segment| if segment.starts_with('{') { "*" } else { segment });
        Vec::from_iter(segments).join("/")
    };
    let routes = Vec::from_iter(operations.iter().filter(|operation| operation.takes_key).map(pattern));
    format!("/// They take an `Idempotency-Key`.\npub const KEYED_POSTS: &[&str] = &{routes:?};\n")
}

fn formatted(files: &Files) -> Files {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), files);
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--edition", "2024", "--config-path"]).arg(Path::new(REPOSITORY).join("rustfmt.toml"));
    assert!(rustfmt.arg(folder.path().join("mod.rs")).status().expect("the generator needs rustfmt").success());
    read(folder.path())
}

fn write(folder: &Path, files: &Files) {
    for (path, code) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), code).unwrap();
    }
}

fn read(folder: &Path) -> Files {
    let entries = ["", "methods", "types"].into_iter().flat_map(|part| fs::read_dir(folder.join(part))).flatten();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("rs".as_ref()));
    paths.map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read_to_string(&path).unwrap())).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_committed_code_is_that_of_the_document() {
        let folder = Path::new(REPOSITORY).join(OUTPUT);
        let (fresh, committed) = (formatted(&generate(&document())), read(&folder));
        let stale = fresh.keys().chain(committed.keys()).find(|path| fresh.get(*path) != committed.get(*path));
        assert_eq!(stale, None, "run: cargo run -p waypost-sdk-generator");
    }

    #[test]
    fn a_new_operation_gets_a_method_and_one_that_gives_no_json_is_a_download() {
        let mut document = document();
        document["paths"]["/v1/ledgers/{type}"] = json!({"get": {
            "operationId": "get_ledger",
            "parameters": [{"in": "query", "name": "year", "required": true, "schema": {"type": "integer"}}],
            "responses": {"200": {"content": {"application/x-ndjson": {"schema": {"$ref": "#/components/schemas/User"}}}}},
        }});
        let files = formatted(&generate(&document));
        let signature = "fn get_ledger(&self, r#type: &str, params: &GetLedgerParams) -> Result<Download, Error>";
        assert!(
            files[Path::new("methods/ledgers.rs")].contains(signature),
            "{}",
            files[Path::new("methods/ledgers.rs")]
        );
        assert!(files[Path::new("types/ledgers.rs")].contains("pub fn new(year: i64) -> Self"));
    }
}
