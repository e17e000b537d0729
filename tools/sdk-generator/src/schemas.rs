//! From JSON Schemas to the Rust types that they need.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToUpperCamelCase;
use serde_json::{Value, json};

use crate::shapes::{Declaration, Field, Presence, Shape, Type};
use crate::text::description;

/// The types that the SDK defines by hand.
const HANDWRITTEN: &[&str] = &["Moment", "Problem"];

/// Booleans whose absence does not mean false.
const THREE_WAY: &[(&str, &str)] = &[("Explanation", "received")];

pub struct Schemas<'a> {
    document: &'a Value,
    /// Where types go that are met for the first time.
    pub area: String,
    pub declared: BTreeMap<String, Declaration>,
    /// The types that a caller has to build.
    pub sent: BTreeSet<String>,
    begun: BTreeSet<String>,
}

impl<'a> Schemas<'a> {
    pub fn new(document: &'a Value) -> Self {
        Self { document, area: String::new(), declared: BTreeMap::new(), sent: BTreeSet::new(), begun: BTreeSet::new() }
    }

    pub fn resolved<'b>(&self, schema: &'b Value) -> &'b Value
    where
        'a: 'b,
    {
        schema["$ref"].as_str().map_or(schema, |reference| self.document.pointer(&reference[1..]).unwrap())
    }

    /// `name` is for the type that the schema may need, if it has none of its own.
    pub fn type_of(&mut self, schema: &Value, name: &str) -> Type {
        let schema = &without_null(schema).0;
        if let Some(name) = referred(schema) {
            let is_handwritten = HANDWRITTEN.contains(&name.as_str());
            return if is_handwritten { Type::Named(name) } else { self.type_of(self.resolved(schema), &name) };
        }
        let is_composite = ["properties", "allOf", "oneOf"].iter().any(|key| schema.get(key).is_some());
        match schema["type"].as_str() {
            _ if is_composite => self.declare(schema, name),
            Some("string") if schema["enum"].is_array() => self.declare(schema, name),
            Some("string") if schema["format"] == "date-time" => Type::Named("Moment".to_owned()),
            Some("string") => Type::Text,
            Some("boolean") => Type::Scalar("bool"),
            Some("number") => Type::Scalar("f64"),
            Some("integer") if schema["minimum"].as_f64().is_some_and(|least| least >= 0.0) => Type::Scalar("u64"),
            Some("integer") => Type::Scalar("i64"),
            Some("array") => Type::List(self.type_of(&schema["items"], &format!("{name}Item")).into()),
            Some("object") if schema["additionalProperties"].is_object() => {
                match self.type_of(&schema["additionalProperties"], &format!("{name}Value")) {
                    Type::Any => Type::Object,
                    values => Type::Map(values.into()),
                }
            }
            _ => Type::Any,
        }
    }

    pub fn mark_sent(&mut self, kind: &Type) {
        match kind {
            Type::List(inner) | Type::Map(inner) => self.mark_sent(inner),
            Type::Named(name) if self.sent.insert(name.clone()) => {
                let within: Vec<Type> = match self.declared.get(name).map(|declaration| &declaration.shape) {
                    Some(Shape::Struct { fields, .. }) => fields.iter().map(|field| field.kind.clone()).collect(),
                    Some(Shape::Union { variants, .. }) => variants.iter().map(|(_, kind)| kind.clone()).collect(),
                    _ => Vec::new(),
                };
                within.iter().for_each(|kind| self.mark_sent(kind));
            }
            _ => {}
        }
    }

    fn declare(&mut self, schema: &Value, name: &str) -> Type {
        if self.begun.insert(name.to_owned()) {
            let shape = if let Some(words) = schema["enum"].as_array() {
                Shape::Words(words.iter().map(|word| word.as_str().unwrap().to_owned()).collect())
            } else if let Some(variants) = schema["oneOf"].as_array() {
                self.union(variants, name)
            } else {
                let is_struct = |part: &&Value| self.resolved(part)["properties"].is_object();
                let mut parts =
                    Vec::from_iter(elements(&schema["allOf"]).iter().filter(is_struct).filter_map(referred));
                parts.extend(self.saved_form(schema, name));
                Shape::Struct { fields: self.fields(schema, name), parts }
            };
            self.declared
                .insert(name.to_owned(), Declaration { area: self.area.clone(), doc: description(schema), shape });
        }
        Type::Named(name.to_owned())
    }

    /// `PlaceFields` for `Place`, if a place that was read has all of them.
    fn saved_form(&mut self, schema: &Value, name: &str) -> Option<String> {
        let (name, document) = (format!("{name}Fields"), self.document);
        let form = document["components"]["schemas"].get(&name)?;
        let has_all = form["properties"].as_object()?.keys().all(|field| schema["properties"].get(field).is_some());
        has_all.then(|| self.declare(form, &name).to_string())
    }

    /// The parts of an `allOf` are merged, so that `place.name` needs no step between.
    fn fields(&mut self, schema: &Value, owner: &str) -> Vec<Field> {
        let mut fields = Vec::new();
        for part in elements(&schema["allOf"]) {
            let (part, may_be_absent) = without_null(part);
            let name = referred(&part).inspect(|name| drop(self.type_of(&part, name)));
            let (part, name) = (self.resolved(&part), name.unwrap_or_else(|| owner.to_owned()));
            if part["oneOf"].is_array() {
                let (doc, kind) = (description(part), Type::Named(name.clone()));
                fields.push(Field { wire_name: name, doc, kind, presence: Presence::Flattened });
                continue;
            }
            let loosened = |field| if may_be_absent { Field { presence: Presence::Optional, ..field } } else { field };
            fields.extend(self.fields(part, &name).into_iter().map(loosened));
        }
        let required = elements(&schema["required"]);
        let mut properties = Vec::from_iter(schema["properties"].as_object().into_iter().flatten());
        properties
            .sort_by_key(|(name, _)| (required.iter().position(|each| each == *name).unwrap_or(usize::MAX), *name));
        for (name, property) in properties {
            let kind = self.type_of(property, &format!("{owner}{}", name.to_upper_camel_case()));
            let presence = match (required.contains(&json!(name)), without_null(property).1) {
                (true, false) => Presence::Required,
                _ if THREE_WAY.contains(&(owner, name.as_str())) => Presence::Optional,
                (false, false) if kind == Type::Scalar("bool") && property["default"].is_null() => Presence::Flag,
                _ => Presence::Optional,
            };
            let default = property.get("default").filter(|default| !default.is_null());
            let doc =
                description(property) + &default.map(|value| format!(" By default, `{value}`.")).unwrap_or_default();
            fields.push(Field { wire_name: name.clone(), doc, kind, presence });
        }
        fields
    }

    fn union(&mut self, parts: &[Value], name: &str) -> Shape {
        let word = |part: &Value| match elements(&part["properties"]["type"]["enum"]) {
            [Value::String(word)] => Some(word.clone()),
            _ => None,
        };
        if let Some(words) = parts.iter().map(word).collect::<Option<Vec<_>>>() {
            let variants = words.into_iter().zip(parts).map(|(word, part)| {
                let mut part = part.clone();
                part["properties"].as_object_mut().unwrap().remove("type");
                let kind = self.type_of(&part, &format!("{}{name}", word.to_upper_camel_case()));
                (word, kind)
            });
            return Shape::Union { tag: Some("type"), variants: variants.collect() };
        }
        // The first that fits is taken, and one that asks for less would fit the others' values too.
        let mut parts = Vec::from_iter(parts);
        parts.sort_by_key(|part| std::cmp::Reverse(self.required_count(part)));
        let variants = parts.into_iter().map(|part| {
            let label = match self.resolved(part)["type"].as_str() {
                Some("array") => "Many".to_owned(),
                Some("string") if part["enum"].is_array() => "Word".to_owned(),
                Some("string") => "One".to_owned(),
                _ => referred(part).or_else(|| Some(part["required"][0].as_str()?.to_upper_camel_case())).unwrap(),
            };
            let kind = self.type_of(part, &format!("{name}{label}"));
            (label, kind)
        });
        Shape::Union { tag: None, variants: variants.collect() }
    }

    fn required_count(&self, schema: &Value) -> usize {
        let schema = self.resolved(schema);
        let of_parts: usize = elements(&schema["allOf"]).iter().map(|part| self.required_count(part)).sum();
        elements(&schema["required"]).len() + of_parts
    }
}

pub fn elements(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

pub fn referred(schema: &Value) -> Option<String> {
    Some(schema["$ref"].as_str()?.rsplit('/').next()?.to_upper_camel_case())
}

/// The schema without null, and whether it allowed null.
fn without_null(schema: &Value) -> (Value, bool) {
    match (elements(&schema["oneOf"]), elements(&schema["type"])) {
        ([other, null] | [null, other], _) if null["type"] == "null" => (other.clone(), true),
        (_, [other, null] | [null, other]) if null == "null" => {
            let mut schema = schema.clone();
            schema["type"] = other.clone();
            (schema, true)
        }
        _ => (schema.clone(), false),
    }
}
