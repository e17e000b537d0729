//! The changes to a JSON schema that would break whoever sends it, or whoever reads it.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::{Breaks, fields, list};

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Request,
    Response,
}

pub struct Comparison<'a> {
    old_document: &'a Value,
    new_document: &'a Value,
    way: Way,
    /// The pairs that are being compared, since a schema may hold itself.
    open: RefCell<Vec<(Value, Value)>>,
}

impl<'a> Comparison<'a> {
    pub fn new(old_document: &'a Value, new_document: &'a Value, way: Way) -> Self {
        Self { old_document, new_document, way, open: RefCell::default() }
    }

    pub fn breaks(&self, at: &str, old: &Value, new: &Value) -> Breaks {
        let pair = (old.clone(), new.clone());
        if self.open.borrow().contains(&pair) {
            return Breaks::new();
        }
        // So that a change to a shared schema is named once, and not at each use.
        let way = if self.way == Way::Request { "request" } else { "response" };
        let shared = old["$ref"].as_str().filter(|_| old == new).and_then(|target| target.rsplit('/').next());
        let at = shared.map_or(at.to_owned(), |name| format!("{way} {name}"));

        self.open.borrow_mut().push(pair);
        let mut breaks = self.of_forms(&at, &forms(self.old_document, old), &forms(self.new_document, new));
        self.open.borrow_mut().pop();
        if self.way == Way::Request && old["default"] != new["default"] && !old["default"].is_null() {
            breaks.insert(format!("{at}: its default changed from {} to {}", old["default"], new["default"]));
        }
        breaks
    }

    fn of_forms(&self, at: &str, old: &[Value], new: &[Value]) -> Breaks {
        let mut breaks = Breaks::new();
        let closest = |pairs: Vec<(&Value, &Value)>| {
            let alike = pairs.into_iter().filter(|(was, now)| self.are_alike(was, now));
            alike.map(|(was, now)| self.of_form(at, was, now)).min_by_key(Breaks::len)
        };
        for was in old.iter().filter(|was| self.way == Way::Request || was["type"] != "null") {
            let lost = || Breaks::from([format!("{at}: can no longer be {}", kind(was))]);
            breaks.extend(closest(new.iter().map(|now| (was, now)).collect()).unwrap_or_else(lost));
        }
        // Readers must pass over a `type` that they do not know, but can't be ready for any other new form.
        let is_open = old.iter().any(|was| !tag(was).is_null());
        for now in new.iter().filter(|now| self.way == Way::Response && (!is_open || tag(now).is_null())) {
            let gained = || Breaks::from([format!("{at}: can now be {}", kind(now))]);
            breaks.extend(closest(old.iter().map(|was| (was, now)).collect()).unwrap_or_else(gained));
        }
        breaks
    }

    fn are_alike(&self, old: &Value, new: &Value) -> bool {
        let (narrow, wide) = if self.way == Way::Request { (old, new) } else { (new, old) };
        let is_widened = wide["type"].is_null() || (narrow["type"] == "integer" && wide["type"] == "number");
        let have_other_tags = !tag(old).is_null() && !tag(new).is_null() && tag(old) != tag(new);
        is_widened || (old["type"] == new["type"] && !have_other_tags)
    }

    fn of_form(&self, at: &str, old: &Value, new: &Value) -> Breaks {
        let mut breaks = Breaks::new();
        if self.way == Way::Request && new["type"].is_null() {
            return breaks;
        }
        let mut note = |what: String| _ = breaks.insert(format!("{at}: {what}"));
        if !old["format"].is_null() && old["format"] != new["format"] {
            note(format!("its format changed from {} to {}", old["format"], new["format"]));
        }
        if !new["enum"].is_null() {
            let lost = list(&old["enum"]).iter().filter(|value| !list(&new["enum"]).contains(value));
            lost.for_each(|value| note(format!("can no longer be {value}")));
        }
        if self.way == Way::Request {
            narrowings(old, new)
                .into_iter()
                .for_each(|limit| note(format!("is now limited by {limit} {}", new[limit])));
        }
        for inner in ["items", "additionalProperties"].into_iter().filter(|inner| old[inner].is_object()) {
            breaks.extend(self.breaks(&format!("{at}[]"), &old[inner], &new[inner]));
        }
        breaks.extend(self.of_fields(at, old, new));
        breaks
    }

    fn of_fields(&self, at: &str, old: &Value, new: &Value) -> Breaks {
        let mut breaks = Breaks::new();
        for (name, was) in fields(&old["properties"]) {
            match new["properties"].get(name) {
                Some(now) => breaks.extend(self.breaks(&format!("{at}.{name}"), was, now)),
                None => _ = breaks.insert(format!("{at}.{name}: was removed")),
            }
        }
        let (stricter, laxer, what) = match self.way {
            Way::Request => (new, old, "is now required"),
            Way::Response => (old, new, "is no longer always there"),
        };
        let changed = list(&stricter["required"]).iter().filter(|name| !list(&laxer["required"]).contains(name));
        let names = changed.filter_map(Value::as_str).filter(|name| new["properties"].get(name).is_some());
        breaks.extend(names.map(|name| format!("{at}.{name}: {what}")));
        breaks
    }
}

/// The keywords by which the new schema refuses a value that the old one took.
fn narrowings(old: &Value, new: &Value) -> Vec<&'static str> {
    let bound = |schema: &Value, keyword: &str, otherwise| schema[keyword].as_f64().unwrap_or(otherwise);
    let raised = ["minimum", "exclusiveMinimum", "minLength", "minItems"].into_iter();
    let lowered = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"].into_iter();
    let added = [
        ("pattern", !new["pattern"].is_null() && new["pattern"] != old["pattern"]),
        ("enum", !new["enum"].is_null() && old["enum"].is_null()),
        ("additionalProperties", new["additionalProperties"] == false && old["additionalProperties"] != false),
    ];
    raised
        .filter(|keyword| bound(new, keyword, f64::MIN) > bound(old, keyword, f64::MIN))
        .chain(lowered.filter(|keyword| bound(new, keyword, f64::MAX) < bound(old, keyword, f64::MAX)))
        .chain(added.into_iter().filter_map(|(keyword, is_added)| is_added.then_some(keyword)))
        .collect()
}

/// The one value of its field `type`, or null.
fn tag(form: &Value) -> &Value {
    match list(&form["properties"]["type"]["enum"]) {
        [only] => only,
        _ => &Value::Null,
    }
}

fn kind(form: &Value) -> String {
    if tag(form).is_null() {
        form["type"].as_str().unwrap_or("anything").into()
    } else {
        format!("of type {}", tag(form))
    }
}

/// The schema as alternatives of one type each, with no `$ref`, `oneOf` or `allOf` at the top.
fn forms(document: &Value, schema: &Value) -> Vec<Value> {
    if let Some(target) = schema["$ref"].as_str() {
        return forms(document, document.pointer(&target[1..]).unwrap());
    }
    if let Some(options) = schema.get("oneOf").or(schema.get("anyOf")) {
        return list(options).iter().flat_map(|option| forms(document, option)).collect();
    }
    if let Some(parts) = schema.get("allOf") {
        return list(parts).iter().fold(vec![json!({})], |so_far, part| {
            forms(document, part).iter().flat_map(|form| so_far.iter().map(|each| joined(each, form))).collect()
        });
    }
    match schema["type"].as_array() {
        Some(types) => types
            .iter()
            .map(|one| if one == "null" { json!({"type": one}) } else { joined(schema, &json!({"type": one})) })
            .collect(),
        None => vec![schema.clone()],
    }
}

fn joined(first: &Value, second: &Value) -> Value {
    let mut both = first.clone();
    for (keyword, value) in fields(second) {
        both[keyword] = match keyword.as_str() {
            "properties" => Value::from_iter(
                fields(&first[keyword]).chain(fields(value)).map(|(name, field)| (name.clone(), field.clone())),
            ),
            "required" => [list(&first[keyword]), list(value)].concat().into(),
            _ => value.clone(),
        };
    }
    both
}
