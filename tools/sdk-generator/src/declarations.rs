//! The code of a type.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::schemas::Schemas;
use crate::shapes::{Declaration, Field, Presence, Shape, Type};
use crate::text::{doc, identifier};

const DERIVES: &str = "Debug, Clone, PartialEq, Serialize, Deserialize";

pub fn write(name: &str, declaration: &Declaration, schemas: &Schemas) -> String {
    let (doc, is_sent) = (doc(&declaration.doc), schemas.sent.contains(name));
    match &declaration.shape {
        Shape::Words(words) => {
            let variant = |word: &String| format!("        {} = {word:?},\n", word.to_upper_camel_case());
            let doc = String::from_iter(doc.lines().map(|line| format!("    {line}\n")));
            format!("words! {{\n{doc}    {name} {{\n{}    }}\n}}\n\n", String::from_iter(words.iter().map(variant)))
        }
        Shape::Union { tag, variants } => doc + &union(name, *tag, variants, is_sent),
        Shape::Struct { fields, parts } => {
            let has_default = is_sent && !fields.iter().any(is_needed);
            let derives = if has_default { DERIVES.replace("Clone,", "Clone, Default,") } else { DERIVES.to_owned() };
            let lines = String::from_iter(fields.iter().map(|field| field_line(field, is_sent)));
            let builder = if is_sent { builder(name, fields) } else { String::new() };
            let conversions = String::from_iter(parts.iter().map(|part| conversion(name, fields, part, schemas)));
            format!(
                "{doc}#[derive({derives})]\n#[non_exhaustive]\npub struct {name} {{\n{lines}}}\n\n\
                 {builder}{conversions}"
            )
        }
    }
}

fn is_needed(field: &Field) -> bool {
    matches!(field.presence, Presence::Required | Presence::Flattened)
}

fn field_line(Field { wire_name, doc: text, kind, presence }: &Field, is_sent: bool) -> String {
    let name = identifier(wire_name);
    let mut attributes = Vec::from_iter(match presence {
        Presence::Required => None,
        Presence::Optional => Some(r#"skip_serializing_if = "Option::is_none""#.to_owned()),
        Presence::Flag => Some(r#"default, skip_serializing_if = "std::ops::Not::not""#.to_owned()),
        Presence::Flattened => Some("flatten".to_owned()),
    });
    if name.trim_start_matches("r#") != wire_name && *presence != Presence::Flattened {
        attributes.push(format!("rename = {wire_name:?}"));
    }
    if is_sent && *kind == Type::Scalar("f64") {
        attributes.push(r#"serialize_with = "finite""#.to_owned());
    }
    let serde = if attributes.is_empty() { String::new() } else { format!("#[serde({})]\n", attributes.join(", ")) };
    let kind = if *presence == Presence::Optional { format!("Option<{kind}>") } else { kind.to_string() };
    format!("{}{serde}pub {name}: {kind},\n", doc(text))
}

/// `new` takes what is required, and each other field has a `with_` method.
fn builder(name: &str, fields: &[Field]) -> String {
    let (mut arguments, mut values, mut setters) = (Vec::new(), Vec::new(), String::new());
    for field in fields {
        let name = identifier(&field.wire_name);
        let (taken, value) = argument(&name, &field.kind);
        if is_needed(field) {
            values.push(if value == name { value } else { format!("{name}: {value}") });
            arguments.push(format!("{name}: {taken}"));
            continue;
        }
        let (empty, value) =
            if field.presence == Presence::Flag { ("false", value) } else { ("None", format!("Some({value})")) };
        values.push(format!("{name}: {empty}"));
        let (doc, word) = (doc(&field.doc), field.wire_name.to_snake_case());
        setters += &format!(
            "\n{doc}pub fn with_{word}(mut self, {name}: {taken}) -> Self {{ self.{name} = {value}; self }}\n"
        );
    }
    let made =
        if arguments.is_empty() { "Self::default()".to_owned() } else { format!("Self {{ {} }}", values.join(", ")) };
    format!("impl {name} {{\npub fn new({}) -> Self {{ {made} }}\n{setters}}}\n\n", arguments.join(", "))
}

/// What a builder takes for a field, and how it makes the field of it.
fn argument(name: &str, kind: &Type) -> (String, String) {
    let pairs = |values: &dyn std::fmt::Display| {
        let taken = format!("impl IntoIterator<Item = (impl Into<String>, impl Into<{values}>)>");
        (taken, format!("{name}.into_iter().map(|(key, value)| (key.into(), value.into())).collect()"))
    };
    match kind {
        Type::Scalar(_) => (kind.to_string(), name.to_owned()),
        Type::Text | Type::Any | Type::Named(_) => (format!("impl Into<{kind}>"), format!("{name}.into()")),
        Type::List(inner) => (
            format!("impl IntoIterator<Item = impl Into<{inner}>>"),
            format!("{name}.into_iter().map(Into::into).collect()"),
        ),
        Type::Object => pairs(&Type::Any),
        Type::Map(inner) => pairs(inner),
    }
}

/// A conversion from a record to its fields, so that a record that was read can be changed and saved again.
fn conversion(whole: &str, whole_fields: &[Field], part: &str, schemas: &Schemas) -> String {
    let Shape::Struct { fields, .. } = &schemas.declared[part].shape else { unreachable!("a part is a struct") };
    let moves = fields.iter().map(|field| {
        let name = identifier(&field.wire_name);
        match whole_fields.iter().find(|each| each.wire_name == field.wire_name).unwrap().presence {
            presence if presence == field.presence => format!("{name}: whole.{name},"),
            Presence::Flag => format!("{name}: whole.{name}.then_some(true),"),
            _ => format!("{name}: Some(whole.{name}),"),
        }
    });
    let moves = String::from_iter(moves);
    format!("impl From<{whole}> for {part} {{ fn from(whole: {whole}) -> Self {{ Self {{ {moves} }} }} }}\n\n")
}

fn union(name: &str, tag: Option<&str>, variants: &[(String, Type)], is_sent: bool) -> String {
    let (mut lines, mut conversions) = (String::new(), String::new());
    for (word, kind) in variants {
        let variant = word.to_upper_camel_case();
        if tag.is_some() {
            lines += &format!("#[serde(rename = {word:?})]\n");
        }
        lines += &format!("{variant}({kind}),\n");
        let from = |source: &dyn std::fmt::Display, value: &str| {
            format!(
                "impl From<{source}> for {name} {{ \
                 fn from(value: {source}) -> Self {{ Self::{variant}({value}) }} }}\n\n"
            )
        };
        if is_sent {
            conversions += &from(kind, "value");
        }
        if is_sent && *kind == Type::Text {
            conversions += &from(&"&str", "value.to_owned()");
        }
    }
    let (form, fallback) = match tag {
        Some(tag) => (format!("tag = {tag:?}"), "#[serde(untagged)]\n"),
        None => ("untagged".to_owned(), ""),
    };
    format!(
        "#[derive({DERIVES})]\n#[serde({form})]\n#[non_exhaustive]\n\
         #[allow(clippy::large_enum_variant, reason = \"a pattern can't look into a box\")]\n\
         pub enum {name} {{\n{lines}/// A form from a newer server.\n{fallback}Unknown(Value),\n}}\n\n{conversions}"
    )
}
