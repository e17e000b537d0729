//! The code of an operation's method.

use crate::operations::{Answer, Body, IN_SPACE, Operation};
use crate::shapes::Type;
use crate::text::{doc, identifier};

/// The client's calls on JSON values have these operations' names.
const RENAMED: &[(&str, &str)] = &[("rebalance", "rebalance_cluster"), ("rotate_keys", "start_key_rotation")];

/// These took no fields at first, so their body goes to a second method.
const GAINED_A_BODY: &[&str] = &["make_token"];

/// Optional parameters go to a second method, so that an operation can gain its first without breaking a caller.
pub fn write(operation: &Operation) -> String {
    let name = RENAMED.iter().find(|(id, _)| *id == operation.id).map_or(operation.id.as_str(), |(_, name)| name);
    let own_doc = doc(&operation.doc);
    let body = &operation.body;
    let second = |what: &str, params: Option<&Type>| {
        method(
            operation,
            &format!("{name}_with"),
            &doc(&format!("As [`{name}`](Self::{name}), with {what}.")),
            body,
            params,
        )
    };
    match &operation.params {
        None if GAINED_A_BODY.contains(&name) => {
            method(operation, name, &own_doc, &Body::EmptyObject, None) + &second("a body", None)
        }
        None => method(operation, name, &own_doc, body, None),
        Some((params, true)) => method(operation, name, &own_doc, body, Some(params)),
        Some((params, false)) => {
            method(operation, name, &own_doc, body, None) + &second("query parameters", Some(params))
        }
    }
}

fn method(operation: &Operation, name: &str, doc: &str, body: &Body, params: Option<&Type>) -> String {
    let (start, route) = match operation.route.strip_prefix(IN_SPACE) {
        Some(rest) => ("call", rest),
        None => ("call_server", operation.route.as_str()),
    };
    let (mut arguments, mut segments) = (String::new(), Vec::new());
    for segment in route.split('/').skip(1) {
        let variable = segment.strip_prefix('{').map(identifier);
        arguments.extend(variable.iter().map(|name| format!(", {name}: &str")));
        segments.push(variable.unwrap_or_else(|| format!("{segment:?}")));
    }
    let mut call = format!("self.{start}(Method::{}, &[{}])", operation.method, segments.join(", "));
    let (argument, step) = match body {
        Body::None => (String::new(), ""),
        Body::EmptyObject => (String::new(), ".json(&Map::new())"),
        Body::Json(kind) => (format!(", body: &{kind}"), ".json(body)"),
        Body::Bytes => (", body: impl Into<Bytes>".to_owned(), ".bytes(body.into())"),
    };
    arguments += &argument;
    call += step;
    if let Some(params) = params {
        arguments += &format!(", params: &{params}");
        call += ".parameters(params)";
    }
    let (result, finish) = match &operation.answer {
        Answer::Pages(item) => {
            return format!("{doc}pub fn {name}(&self{arguments}) -> Pager<{item}> {{ {call}.pages() }}\n\n");
        }
        Answer::None => ("()".to_owned(), "done"),
        Answer::Json(kind) => (kind.to_string(), "answer"),
        Answer::Saved(kind) => (format!("Saved<{kind}>"), "saved"),
        Answer::Download => ("Download".to_owned(), "download"),
    };
    format!("{doc}pub async fn {name}(&self{arguments}) -> Result<{result}, Error> {{ {call}.{finish}().await }}\n\n")
}
