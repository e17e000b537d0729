//! The changes between two OpenAPI documents that would break a caller.

use serde_json::{Value, json};

use super::{
    Breaks, fields, list,
    schema_breaks::{Comparison, Way},
};

/// Sockets and webhooks carry these, so no route names them.
const UNROUTED: [(&str, Way); 3] =
    [("ClientFrame", Way::Request), ("ServerFrame", Way::Response), ("Notification", Way::Response)];

pub fn between(old: &Value, new: &Value) -> Breaks {
    let (mut breaks, schemas) = (Breaks::new(), |way| Comparison::new(old, new, way));
    for (path, operations) in fields(&old["paths"]) {
        for (method, was) in fields(operations) {
            let (route, now) = (format!("{} {path}", method.to_uppercase()), &new["paths"][path][method]);
            if now.is_null() {
                breaks.insert(format!("{route}: was removed"));
                continue;
            }
            breaks.extend(of_name_and_access(&route, was, now));
            breaks.extend(of_request(&route, was, now, &schemas(Way::Request)));
            breaks.extend(of_responses(&route, was, now, &schemas(Way::Response)));
        }
    }
    // The SDKs name their types after the schemas.
    let (old_parts, new_parts) = (&old["components"], &new["components"]);
    let lost = fields(&old_parts["schemas"]).filter(|(name, _)| new_parts["schemas"][name].is_null());
    breaks.extend(lost.map(|(name, _)| format!("schema {name}: was removed")));
    for (name, was) in fields(&old_parts["securitySchemes"]) {
        if ["type", "scheme", "in", "name"].iter().any(|fact| was[fact] != new_parts["securitySchemes"][name][fact]) {
            breaks.insert(format!("security scheme {name}: was changed or removed"));
        }
    }
    for (name, way) in UNROUTED {
        if [old_parts, new_parts].iter().all(|parts| !parts["schemas"][name].is_null()) {
            let schema = json!({"$ref": format!("#/components/schemas/{name}")});
            breaks.extend(schemas(way).breaks(name, &schema, &schema));
        }
    }
    breaks
}

fn of_name_and_access(route: &str, old: &Value, new: &Value) -> Breaks {
    let mut breaks = Breaks::new();
    if old["operationId"] != new["operationId"] {
        breaks.insert(format!("{route}: its operationId is no longer {}", old["operationId"]));
    }
    let (was, now) = (list(&old["security"]), list(&new["security"]));
    let is_open = now.is_empty() || now.contains(&json!({}));
    if !is_open && (was.is_empty() || was.iter().any(|way_in| !now.contains(way_in))) {
        breaks.insert(format!("{route}: now needs {}", new["security"]));
    }
    breaks
}

fn of_request(route: &str, old: &Value, new: &Value, schemas: &Comparison) -> Breaks {
    let mut breaks = Breaks::new();
    let at = |parameter: &Value| format!("{route} parameter {}", parameter["name"].as_str().unwrap());
    for was in list(&old["parameters"]) {
        match same_parameter(new, was) {
            Some(now) => breaks.extend(schemas.breaks(&at(was), &was["schema"], &now["schema"])),
            None => _ = breaks.insert(format!("{}: was removed", at(was))),
        }
    }
    for now in list(&new["parameters"]).iter().filter(|now| now["required"] == true) {
        if same_parameter(old, now).is_none_or(|was| was["required"] != true) {
            breaks.insert(format!("{}: is now required", at(now)));
        }
    }
    let (at, was, now) = (format!("{route} body"), &old["requestBody"], &new["requestBody"]);
    if now["required"] == true && was["required"] != true {
        breaks.insert(format!("{at}: is now required"));
    }
    breaks.extend(of_content(&at, was, now, schemas));
    breaks
}

fn same_parameter<'a>(operation: &'a Value, as_this: &Value) -> Option<&'a Value> {
    list(&operation["parameters"]).iter().find(|each| each["name"] == as_this["name"] && each["in"] == as_this["in"])
}

fn of_responses(route: &str, old: &Value, new: &Value, schemas: &Comparison) -> Breaks {
    let mut breaks = Breaks::new();
    for (status, was) in fields(&old["responses"]) {
        let (at, now) = (format!("{route} status {status}"), &new["responses"][status]);
        if now.is_null() {
            breaks.insert(format!("{at}: was removed"));
            continue;
        }
        let lost = fields(&was["headers"]).filter(|(name, _)| now["headers"][name].is_null());
        breaks.extend(lost.map(|(name, _)| format!("{at} header {name}: was removed")));
        breaks.extend(of_content(&at, was, now, schemas));
    }
    breaks
}

fn of_content(at: &str, old: &Value, new: &Value, schemas: &Comparison) -> Breaks {
    let mut breaks = Breaks::new();
    for (media_type, was) in fields(&old["content"]) {
        let now = &new["content"][media_type];
        if now.is_null() {
            breaks.insert(format!("{at} as {media_type}: was removed"));
        // Anything else is bytes, however its schema is spelt.
        } else if media_type.ends_with("json") || media_type.ends_with("form-urlencoded") {
            breaks.extend(schemas.breaks(at, &was["schema"], &now["schema"]));
        }
    }
    breaks
}
