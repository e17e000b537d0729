//! Names, comments and imports in Rust's spelling.

use heck::ToSnakeCase;
use serde_json::Value;

/// The width of a doc comment's text, with room for the slashes and an indent.
const DOC_WIDTH: usize = 110;

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final \
    fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try \
    type typeof unsafe unsized use virtual where while yield";

pub fn identifier(name: &str) -> String {
    let name = name.to_snake_case();
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("r#{name}") } else { name }
}

/// A property that may be null has its description within its `oneOf`.
pub fn description(schema: &Value) -> String {
    let nested = schema["oneOf"].as_array().filter(|parts| parts.iter().any(|part| part["type"] == "null"));
    let described = [schema].into_iter().chain(nested.into_iter().flatten());
    described.filter_map(|each| each["description"].as_str()).next().unwrap_or_default().to_owned()
}

pub fn doc(text: &str) -> String {
    let mut paragraphs = Vec::new();
    for paragraph in text.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
        let mut lines = vec![String::new()];
        for word in paragraph.split_whitespace() {
            if lines.last().unwrap().chars().count() + word.chars().count() > DOC_WIDTH {
                lines.push(String::new());
            }
            *lines.last_mut().unwrap() += &format!(" {word}");
        }
        paragraphs.push(String::from_iter(lines.iter().map(|line| format!("///{line}\n"))));
    }
    paragraphs.join("///\n")
}
