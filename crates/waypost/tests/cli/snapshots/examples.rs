//! The detectors of breaks, on one change at a time.

use serde_json::{Value, json};

use super::{command_breaks, route_breaks};

/// Sets the value at a pointer, in which `@` is the one route and `#` the schemas. Null removes it.
fn changed(original: &Value, pointer: &str, value: Value) -> Value {
    let pointer = pointer.replace('@', "/paths/~1notes/post").replace('#', "/components/schemas");
    let (mut copy, (parent, last)) = (original.clone(), pointer.rsplit_once('/').unwrap());
    match (copy.pointer_mut(parent).unwrap(), value) {
        (Value::Array(items), Value::Null) => _ = items.remove(last.parse().unwrap()),
        (Value::Array(items), value) if last == "-" => items.push(value),
        (Value::Object(fields), Value::Null) => _ = fields.remove(last).unwrap(),
        (parent, value) => parent[last] = value,
    }
    copy
}

fn named(schema: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{schema}")})
}

fn tagged(tag: &str) -> Value {
    json!({"type": "object", "properties": {"type": {"type": "string", "enum": [tag]}, "at": {"type": "string"}}})
}

fn document() -> Value {
    let json = |schema| json!({"application/json": {"schema": named(schema)}});
    json!({
        "paths": {"/notes": {"post": {
            "operationId": "post_note",
            "security": [{"token": []}, {"password": []}],
            "parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer", "maximum": 9, "default": 5}}],
            "requestBody": {"content": json("Draft")},
            "responses": {
                "200": {"content": {"image/png": {"schema": {"type": "array"}}}, "headers": {"ETag": {}}},
                "201": {"content": json("Note")},
            },
        }}},
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}, "schemas": {
            "Draft": {"type": "object", "required": ["text"], "properties": {
                "text": {"type": "string"},
                "size": {"type": ["integer", "null"], "format": "int64"},
                "tone": {"oneOf": [named("Tone"), {"type": "null"}]},
            }},
            "Tone": {"type": "string", "enum": ["calm", "loud"]},
            "Note": {"allOf": [named("Event"), {"type": "object", "required": ["id"], "properties": {
                "id": {"type": "integer"},
                "title": {"type": ["string", "null"]},
                "replies": {"type": "array", "items": named("Note")},
            }}]},
            "Event": {"oneOf": [tagged("enter"), tagged("exit")]},
            "ClientFrame": {"type": "object", "properties": {"op": {"type": "string"}}},
            "Spare": {"type": "string"},
        }},
    })
}

#[test]
fn each_break_of_the_api_is_named() {
    let null = || Value::Null;
    for (pointer, value, expected) in [
        ("@", null(), "POST /notes: was removed"),
        ("@/operationId", json!("add"), r#"POST /notes: its operationId is no longer "post_note""#),
        ("@/security/1", null(), r#"POST /notes: now needs [{"token":[]}]"#),
        ("/components/securitySchemes/token/scheme", json!("basic"), "security scheme token: was changed or removed"),
        ("@/parameters/0", null(), "POST /notes parameter limit: was removed"),
        ("@/parameters/0/in", json!("header"), "POST /notes parameter limit: was removed"),
        ("@/parameters/0/required", json!(true), "POST /notes parameter limit: is now required"),
        ("@/parameters/-", json!({"name": "v", "required": true}), "POST /notes parameter v: is now required"),
        ("@/parameters/0/schema/type", json!("string"), "POST /notes parameter limit: can no longer be integer"),
        ("@/parameters/0/schema/maximum", json!(8), "POST /notes parameter limit: is now limited by maximum 8"),
        ("@/parameters/0/schema/default", json!(6), "POST /notes parameter limit: its default changed from 5 to 6"),
        ("@/requestBody/required", json!(true), "POST /notes body: is now required"),
        ("@/requestBody", null(), "POST /notes body as application/json: was removed"),
        ("@/responses/201", null(), "POST /notes status 201: was removed"),
        ("@/responses/200/headers", null(), "POST /notes status 200 header ETag: was removed"),
        ("#/Draft/properties/size", null(), "request Draft.size: was removed"),
        ("#/Draft/required/-", json!("size"), "request Draft.size: is now required"),
        ("#/Draft/properties/size/type", json!("integer"), "request Draft.size: can no longer be null"),
        (
            "#/Draft/properties/size/format",
            json!("int32"),
            r#"request Draft.size: its format changed from "int64" to "int32""#,
        ),
        ("#/Draft/properties/text/enum", json!(["a"]), r#"request Draft.text: is now limited by enum ["a"]"#),
        ("#/Draft/additionalProperties", json!(false), "request Draft: is now limited by additionalProperties false"),
        ("#/Tone/enum/1", null(), r#"request Draft.tone: can no longer be "loud""#),
        ("#/Note/allOf/1/properties/id", null(), "response Note.id: was removed"),
        ("#/Note/allOf/1/required", null(), "response Note.id: is no longer always there"),
        ("#/Note/allOf/1/properties/id/type", json!(["integer", "null"]), "response Note.id: can now be null"),
        ("#/Note/allOf/1/properties/id/type", json!(["integer", "number"]), "response Note.id: can now be number"),
        ("#/Event/oneOf/1", null(), r#"response Note: can no longer be of type "exit""#),
        ("#/Event/oneOf/1/properties/at", null(), "response Note.at: was removed"),
        ("#/ClientFrame/properties/op", null(), "request ClientFrame.op: was removed"),
        ("#/Spare", null(), "schema Spare: was removed"),
    ] {
        let breaks = route_breaks::between(&document(), &changed(&document(), pointer, value));
        assert_eq!(Vec::from_iter(breaks), [expected], "{pointer}");
    }
}

#[test]
fn what_only_adds_to_the_api_is_no_break() {
    for (pointer, value) in [
        ("/paths/~1notes/get", json!({"parameters": [{"name": "id", "required": true}]})),
        ("@/description", json!("Posts a note")),
        ("@/security", Value::Null),
        ("@/parameters/-", json!({"name": "order", "in": "query"})),
        ("@/parameters/0/schema/maximum", json!(10)),
        ("@/parameters/0/schema/type", json!("number")),
        ("@/responses/202", json!({})),
        ("@/responses/200/content/image~1png/schema", json!({"type": "string", "format": "binary"})),
        ("#/Draft/required", Value::Null),
        ("#/Draft/properties/mood", json!({"type": "string"})),
        ("#/Draft/properties/text", named("Spare")),
        ("#/Tone/enum/-", json!("warm")),
        ("#/Note/allOf/1/required/-", json!("title")),
        ("#/Note/allOf/1/properties/title/type", json!("string")),
        ("#/Event/oneOf/-", tagged("dwell")),
    ] {
        let breaks = route_breaks::between(&document(), &changed(&document(), pointer, value));
        assert!(breaks.is_empty(), "{pointer}: {breaks:?}");
    }
}

fn breaks_of_command(pointer: &str, value: Value) -> Vec<String> {
    let outline = json!([
        {"command": "w put", "needs_one_of": [["--at", "--as"]]},
        {"command": "w put", "argument": "#1", "type": "text", "required": true},
        {"command": "w put", "argument": "--at", "type": "text", "aliases": ["-a"], "variable": "AT", "repeats": true},
        {"command": "w put", "argument": "--as", "type": "choice", "choices": ["a", "b"], "default": ["a"]},
        {"command": "w list"},
    ]);
    let new = changed(&outline, pointer, value);
    Vec::from_iter(command_breaks::between(outline.as_array().unwrap(), new.as_array().unwrap()))
}

#[test]
fn each_break_of_the_command_line_is_named() {
    for (pointer, value, expected) in [
        ("/4", Value::Null, "w list was removed"),
        ("/4/needs_subcommand", json!(true), "w list now needs a subcommand"),
        ("/0/needs_one_of/0/1", Value::Null, r#"w put now needs one of ["--at"]"#),
        ("/1", Value::Null, "w put #1 was removed"),
        ("/2/argument", json!("--when"), "w put --at was removed"),
        ("/2/aliases", Value::Null, r#"w put --at lost the alias "-a""#),
        ("/2/variable", json!("WHEN"), "w put --at no longer reads AT"),
        ("/2/required", json!(true), "w put --at is now required"),
        ("/-", json!({"command": "w list", "argument": "--of", "required": true}), "w list --of is now required"),
        ("/2/repeats", Value::Null, "w put --at can no longer be repeated"),
        ("/2/type", json!("switch"), r#"w put --at changed its type from "text" to "switch""#),
        ("/2/conflicts", json!(["--as"]), "w put --at no longer goes with --as"),
        ("/3/default", json!(["b"]), r#"w put --as changed its default from ["a"] to ["b"]"#),
        ("/3/choices/1", Value::Null, r#"w put --as no longer takes "b""#),
    ] {
        assert_eq!(breaks_of_command(pointer, value), [expected], "{pointer}");
    }
}

#[test]
fn what_only_adds_to_the_command_line_is_no_break() {
    for (pointer, value) in [
        ("/-", json!({"command": "w new", "argument": "#1", "required": true})),
        ("/-", json!({"command": "w put", "argument": "--new"})),
        ("/0/needs_one_of/0/-", json!("--new")),
        ("/1/required", Value::Null),
        ("/2/conflicts", json!(["--new"])),
        ("/3/variable", json!("AS")),
        ("/3/choices/-", json!("c")),
    ] {
        assert_eq!(breaks_of_command(pointer, value), [""; 0], "{pointer}");
    }
}
