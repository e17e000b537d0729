//! What each operation of the document takes and gives.

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde_json::{Map, Value, json};

use crate::schemas::{Schemas, elements, referred};
use crate::shapes::Type;

pub const IN_SPACE: &str = "/v1/spaces/{space}";
const JSON: &str = "application/json";

/// Routes that are for other programs than an SDK's.
const LEFT_OUT: &[&str] = &["/phones/", "/trackers/", "/unsubscribe"];

/// Each file, with the segments of a route that lead to it. A route with none of these gets a file of its own. A type
/// goes with the first that needs it.
const AREAS: &[(&str, &[&str])] = &[
    ("places", &["places", "entities"]),
    ("subscriptions", &["subscriptions"]),
    ("publications", &["publications"]),
    ("feedback", &["comments", "feedback", "report"]),
    ("search", &["query", "topics", "feed", "explain"]),
    ("recommendations", &["recommendations", "related", "profile"]),
    ("inbox", &["inbox"]),
    ("locations", &["locations", "location", "context", "shares"]),
    ("users", &["users", "guests"]),
    ("channels", &["channels", "failures"]),
    ("spaces", &["spaces", "activity", "site", "jwt"]),
    ("server", &["healthz", "readyz", "metrics", "keys", "cluster"]),
];

pub struct Operation {
    pub id: String,
    pub area: String,
    pub doc: String,
    pub method: String,
    pub route: String,
    pub takes_key: bool,
    /// The struct of its query parameters, and whether any is required.
    pub params: Option<(Type, bool)>,
    pub body: Body,
    pub answer: Answer,
}

pub enum Body {
    None,
    EmptyObject,
    Json(Type),
    Bytes,
}

pub enum Answer {
    None,
    Json(Type),
    /// It tells 201 from 200.
    Saved(Type),
    Pages(Type),
    Download,
}

pub fn read(document: &Value, schemas: &mut Schemas) -> Vec<Operation> {
    let mut found = Vec::new();
    for (route, methods) in document["paths"].as_object().unwrap() {
        let wanted = methods.as_object().unwrap().iter().filter(|(_, operation)| has_method(route, operation));
        for (method, operation) in wanted {
            found.extend(split_by_format(operation).into_iter().map(|each| (area_of(route), route, method, each)));
        }
    }
    found.sort_by_key(|(area, ..)| AREAS.iter().position(|(name, _)| name == area).unwrap_or(usize::MAX));
    let operations = found.into_iter().map(|(area, route, method, operation)| {
        let operation = &operation;
        schemas.area.clone_from(&area);
        let id = operation["operationId"].as_str().unwrap().to_snake_case();
        let name = id.to_upper_camel_case();
        let answer = answer(operation, &name, schemas);
        let summary = operation["summary"].as_str().map(|summary| format!("{}.", summary.trim_end_matches('.')));
        let details = operation["description"].as_str().unwrap_or_default();
        Operation {
            doc: format!("{}\n\n{details}\n\n`{} {route}`", summary.unwrap_or_default(), method.to_uppercase()),
            takes_key: elements(&operation["parameters"]).iter().any(|each| each["name"] == "Idempotency-Key"),
            params: params(operation, &name, matches!(answer, Answer::Pages(_)), schemas),
            body: body(operation, &name, schemas),
            method: method.to_uppercase(),
            route: route.clone(),
            id,
            area,
            answer,
        }
    });
    operations.collect()
}

/// A list that gives a file for a `format` becomes two operations: `list_stops` for pages, and `download_stops`.
fn split_by_format(operation: &Value) -> Vec<Value> {
    let parameters = elements(&operation["parameters"]);
    let Some(format) = parameters.iter().find(|each| each["name"] == "format") else { return vec![operation.clone()] };
    let without = |names: &[&str]| {
        Vec::from_iter(parameters.iter().filter(|each| names.iter().all(|name| each["name"] != *name)).cloned())
    };
    let (mut list, mut file, mut format) = (operation.clone(), operation.clone(), format.clone());
    list["parameters"] = without(&["format"]).into();
    format["required"] = true.into();
    format["description"] = format["description"].as_str().map(|text| text.trim_start_matches("`json`, or ")).into();
    file["parameters"] = [without(&["format", "limit", "cursor"]), vec![format]].concat().into();
    let id = operation["operationId"].as_str().unwrap();
    file["operationId"] = format!("download_{}", id.split_once('_').unwrap().1).into();
    file["summary"] = format!("Download all the items of [`{id}`](Self::{id}) as one file").into();
    file["responses"]["200"]["content"].as_object_mut().unwrap().remove(JSON);
    vec![list, file]
}

/// A socket has no 2xx answer.
fn has_method(route: &str, operation: &Value) -> bool {
    let is_stream = |answer: &Value| media_types(answer) == ["text/event-stream"];
    !LEFT_OUT.iter().any(|part| route.contains(part)) && success(operation).is_some_and(|answer| !is_stream(answer))
}

fn success(operation: &Value) -> Option<&Value> {
    operation["responses"].as_object()?.iter().find(|(status, _)| status.starts_with('2')).map(|(_, answer)| answer)
}

fn media_types(message: &Value) -> Vec<&str> {
    message["content"].as_object().into_iter().flat_map(Map::keys).map(String::as_str).collect()
}

fn area_of(route: &str) -> String {
    let below = route.strip_prefix(IN_SPACE).filter(|rest| !rest.is_empty()).unwrap_or(route);
    let segments =
        Vec::from_iter(below.split('/').filter(|each| !matches!(*each, "" | "v1") && !each.starts_with('{')));
    let known = segments.iter().rev().find_map(|segment| AREAS.iter().find(|(_, own)| own.contains(segment)));
    known.map_or_else(|| segments[0].to_snake_case(), |(area, _)| (*area).to_owned())
}

fn answer(operation: &Value, name: &str, schemas: &mut Schemas) -> Answer {
    let success = success(operation).unwrap();
    let Some(schema) = success["content"][JSON].get("schema") else {
        return if media_types(success).is_empty() { Answer::None } else { Answer::Download };
    };
    let properties = &schemas.resolved(schema)["properties"];
    if properties
        .as_object()
        .is_some_and(|all| all.len() == 2 && ["items", "cursor"].iter().all(|key| all.contains_key(*key)))
    {
        let page = referred(schema).unwrap_or_else(|| format!("{name}Item"));
        return Answer::Pages(schemas.type_of(&properties["items"]["items"], page.trim_start_matches("Page")));
    }
    let kind = schemas.type_of(schema, &format!("{name}Answer"));
    let tells_created = ["200", "201"].iter().all(|status| operation["responses"].get(status).is_some());
    if tells_created { Answer::Saved(kind) } else { Answer::Json(kind) }
}

fn body(operation: &Value, name: &str, schemas: &mut Schemas) -> Body {
    let request = &operation["requestBody"];
    let Some(schema) = request["content"][JSON].get("schema") else {
        return if media_types(request).is_empty() { Body::None } else { Body::Bytes };
    };
    let resolved = schemas.resolved(schema);
    if resolved["additionalProperties"] == false && resolved["properties"].is_null() {
        return Body::EmptyObject;
    }
    let kind = schemas.type_of(schema, &format!("{name}Fields"));
    schemas.mark_sent(&kind);
    Body::Json(kind)
}

fn params(operation: &Value, name: &str, is_paged: bool, schemas: &mut Schemas) -> Option<(Type, bool)> {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for parameter in elements(&operation["parameters"]).iter().filter(|each| each["in"] == "query") {
        let name = parameter["name"].as_str().unwrap();
        if is_paged && matches!(name, "limit" | "cursor") {
            continue;
        }
        let mut schema = parameter["schema"].clone();
        if parameter["required"] == true {
            required.push(name);
        } else {
            schema = json!({"oneOf": [schema, {"type": "null"}]});
        }
        schema["description"] = parameter["description"].clone();
        properties.insert(name.to_owned(), schema);
    }
    if properties.is_empty() {
        return None;
    }
    let description = format!("The query parameters of `{}`.", name.to_snake_case());
    let schema = json!({"description": description, "properties": properties, "required": required});
    let kind = schemas.type_of(&schema, &format!("{name}Params"));
    schemas.mark_sent(&kind);
    Some((kind, !required.is_empty()))
}
