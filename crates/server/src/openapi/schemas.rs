//! Corrects what the derived schemas get wrong or can't express. The SDKs are generated from the result.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

const PREFIX: &str = "#/components/schemas/";

/// Fields that are optional when a record is saved, but are always present in an answer.
const ALWAYS_SHOWN: [(&str, &[&str]); 3] =
    [("User", &["role", "groups", "attrs"]), ("Share", &["public"]), ("Subscription", &["type"])];

/// Operations that refuse `{}`, although their schemas require no particular field.
const NEED_A_FIELD: [&str; 2] = ["report_location", "put_subscription"];

pub fn correct(document: &mut Value) {
    visit(document, &mut correct_primitive);
    mark_optional_bodies(document);
    let read = read_from_requests(document);
    let schemas = &mut document["components"]["schemas"];
    refer_to_items(schemas);
    describe_free_values(schemas);
    let derived = schemas.clone();
    for (_, schema) in schemas.as_object_mut().into_iter().flatten().filter(|(name, _)| !read.contains(*name)) {
        visit(schema, &mut |schema| join_parts(schema, &derived));
        visit(schema, &mut leave_out_nulls);
    }
    let settings = schemas["Space"]["properties"].as_object().into_iter().flatten();
    let is_required = |field: &String| !["cap_feed", "track_retention_s"].contains(&field.as_str());
    schemas["Space"]["required"] = settings.map(|(field, _)| field.clone()).filter(is_required).collect();
    for (name, fields) in ALWAYS_SHOWN {
        schemas[name]["required"] = ["id"].iter().chain(fields).copied().collect();
    }
}

/// Calls `change` on every JSON object, innermost first.
fn visit(value: &mut Value, change: &mut dyn FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(elements) => elements.iter_mut().for_each(|each| visit(each, change)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|each| visit(each, change));
            change(fields);
        }
        _ => {}
    }
}

fn correct_primitive(object: &mut Map<String, Value>) {
    // A `Vec<u8>` body is derived as an array of integers.
    if let Some(schema) = object.get_mut("schema").filter(|schema| schema["items"]["format"] == "int32") {
        *schema = json!({"type": "string", "format": "binary"});
    }
    // A `usize` is derived with no format.
    if object.get("type").is_some_and(|kind| kind == "integer" || kind[0] == "integer") {
        object.entry("format").or_insert("int64".into());
    }
}

fn name_in(reference: Option<&Value>) -> Option<&str> {
    reference?.as_str()?.strip_prefix(PREFIX)
}

/// Marks a body as optional if it requires no field, because an empty body counts as `{}`.
fn mark_optional_bodies(document: &mut Value) {
    let schemas = document["components"]["schemas"].clone();
    visit(&mut document["paths"], &mut |operation| {
        let needs_a_field = operation.get("operationId").is_some_and(|id| NEED_A_FIELD.iter().any(|each| id == each));
        if let Some(body) = operation.get_mut("requestBody").filter(|_| !needs_a_field)
            && name_in(body["content"]["application/json"]["schema"].get("$ref"))
                .is_some_and(|name| schemas[name]["required"].is_null())
        {
            body["required"] = false.into();
        }
    });
}

/// The schemas that a request or a client's frame may hold.
fn read_from_requests(document: &Value) -> BTreeSet<String> {
    let paths = document["paths"].as_object().into_iter().flat_map(Map::values);
    let operations = paths.filter_map(Value::as_object).flat_map(Map::values);
    let mut unread = Vec::from_iter(operations.map(|operation| operation["requestBody"].clone()));
    unread.push(json!({"$ref": format!("{PREFIX}ClientFrame")}));
    let mut found = BTreeSet::new();
    while let Some(mut schema) = unread.pop() {
        visit(&mut schema, &mut |object| {
            if let Some(name) = name_in(object.get("$ref")).filter(|name| found.insert((*name).to_owned())) {
                unread.push(document["components"]["schemas"][name].clone());
            }
        });
    }
    found
}

/// Replaces the copy of an item's schema in a page, such as `Place` in `Page_Place`, with a reference. A generator
/// would treat the copy as another type.
fn refer_to_items(schemas: &mut Value) {
    let names = Vec::from_iter(schemas.as_object().into_iter().flat_map(Map::keys).cloned());
    for (page, item) in names.iter().filter_map(|name| Some((name, name.strip_prefix("Page_")?))) {
        let reference = json!({"$ref": format!("{PREFIX}{item}")});
        let copy = std::mem::replace(&mut schemas[page]["properties"]["items"]["items"], reference);
        if schemas[item].is_null() {
            schemas[item] = copy;
        }
    }
}

/// Describes the types that are parsed as any JSON, and then validated by our own code.
fn describe_free_values(schemas: &mut Value) {
    let after = json!({"after_s": {"$ref": format!("{PREFIX}Amount")}});
    schemas["Repeat"]["oneOf"] = json!([
        {"type": "string", "enum": ["once"]},
        {"type": "object", "properties": after, "required": ["after_s"], "additionalProperties": false},
    ]);
}

/// Merges an `allOf`, which is derived from a flattened struct, into one object where it would be wrong: if one part
/// refuses the other's fields, or if an optional part comes out as required.
fn join_parts(schema: &mut Map<String, Value>, schemas: &Value) {
    let Some(Value::Array(parts)) = schema.get("allOf") else { return };
    let parts = Vec::from_iter(parts.iter().map(|part| {
        let optional = part.get("oneOf").filter(|choices| choices[1]["type"] == "null").map(|choices| &choices[0]);
        let part = optional.unwrap_or(part);
        (name_in(part.get("$ref")).map_or(part, |name| &schemas[name]), optional.is_some())
    }));
    if !parts.iter().any(|(part, is_optional)| *is_optional || part["additionalProperties"] == false) {
        return;
    }
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (part, is_optional) in parts {
        properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
        required.extend(part["required"].as_array().filter(|_| !is_optional).cloned().unwrap_or_default());
    }
    schema.remove("allOf");
    schema.extend(
        [("type", "object".into()), ("properties", properties.into()), ("required", required.into())]
            .map(|(key, value): (&str, Value)| (key.to_owned(), value)),
    );
}

/// Removes null from the types of optional fields, because an answer omits a field that has no value. A field that can
/// be null, such as a cursor, is marked `required`.
fn leave_out_nulls(schema: &mut Map<String, Value>) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, property) in properties.filter(|(field, _)| !required.iter().any(|each| each == *field)) {
        if property["type"][1] == "null" {
            property["type"] = property["type"][0].take();
        } else if property["oneOf"][1]["type"] == "null"
            && let Some(fields) = property.as_object_mut()
            && let Some(Value::Object(choice)) = fields.remove("oneOf").map(|mut choices| choices[0].take())
        {
            fields.extend(choice);
        }
    }
}
