//! XML as a tree of local names. No entity is expanded but XML's own five, and nothing is fetched.

use std::sync::LazyLock;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use regex::bytes::Regex;

use crate::files::text::tidy;
use crate::files::{Decoded, Encoding, Fault, LineCounter, Origin, ReadError};
use crate::geofiles::Error;

/// The tree is walked, and dropped, by recursion.
const MAX_DEPTH: usize = 100;
const MAX_ELEMENTS: usize = 10_000_000;

#[derive(Default)]
pub struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    pub raw_text: String,
    pub children: Vec<Element>,
    pub line: usize,
    /// False if the file broke off inside it.
    pub is_whole: bool,
}

impl Element {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(name))
    }

    pub fn descendant(&self, name: &str) -> Option<&Self> {
        self.child(name).or_else(|| self.children.iter().find_map(|child| child.descendant(name)))
    }

    /// `None` if it is blank.
    pub fn text(&self) -> Option<String> {
        Some(tidy(&self.raw_text)).filter(|text| !text.is_empty())
    }
}

pub struct Document {
    pub root: Element,
    /// Where the file stops being XML. What came before that is in the tree.
    pub damage: Option<Fault>,
}

/// As [`crate::files::decode`], but an XML declaration names the encoding if the user did not.
pub fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<Decoded<'_>, ReadError> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)^\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)"#).expect("patterns in the source are valid")
    });
    let label = DECLARATION.captures(bytes).map(|found| String::from_utf8_lossy(&found[1]).to_lowercase());
    let declared = label.filter(|label| !label.starts_with("utf")).and_then(|label| label.parse().ok());
    // Editors save a file as UTF-8 and leave its declaration as it was.
    crate::files::decode(bytes, named.or(declared.filter(|_| Encoding::detect(bytes).0 != encoding_rs::UTF_8)))
}

pub fn opens(text: &str) -> bool {
    text[crate::files::json::skip_filler(text, 0)..].starts_with('<')
}

pub fn parse(text: &str) -> Result<Document, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut lines = LineCounter::new(text);
    // The first stands for the file itself.
    let mut open = vec![Element::default()];
    let mut count = 0;
    let damage = loop {
        let line = lines.line_at(reader.buffer_position() as usize);
        let is_inside = open.len() > 1;
        let cause = match reader.read_event() {
            Ok(Event::Start(_)) if open.len() > MAX_DEPTH => format!("elements nest more than {MAX_DEPTH} deep"),
            Ok(Event::Start(_)) if count == MAX_ELEMENTS => return Err(ReadError::TooManyRows.into()),
            Ok(Event::Start(_)) if !is_inside && count > 0 => "a second document starts".to_owned(),
            Ok(Event::Eof) if is_inside => "the file is cut short".to_owned(),
            Ok(Event::Eof) => break None,
            Ok(event) => {
                count += usize::from(matches!(event, Event::Start(_)));
                take(&mut open, event, line);
                continue;
            }
            Err(error) => error.to_string(),
        };
        break Some(Fault::new(Origin::line(line), format!("it is not valid XML from here on: {cause}")));
    };
    while open.len() > 1 {
        close(&mut open, false);
    }
    match (open.pop().and_then(|file| file.children.into_iter().next()), damage) {
        (Some(root), damage) => Ok(Document { root, damage }),
        (None, Some(damage)) => Err(Error::Damaged(damage)),
        (None, None) => Err(Error::NotFormat("XML with an element in it")),
    }
}

fn take(open: &mut Vec<Element>, event: Event, line: usize) {
    let text = match event {
        Event::Start(start) => return open.push(element(&start, line)),
        Event::End(_) => return close(open, true),
        Event::Text(text) => text.into_inner(),
        Event::CData(text) => text.into_inner(),
        Event::GeneralRef(reference) => resolved(&reference).into(),
        _ => return,
    };
    if let Some(element) = open.last_mut().filter(|element| element.children.is_empty() || !text.trim().is_empty()) {
        element.raw_text.push_str(&text);
    }
}

fn element(start: &BytesStart, line: usize) -> Element {
    let mut attributes = start.attributes();
    // The check for repeated names takes quadratic time.
    let attributes = attributes.with_checks(false).map_while(Result::ok).map(|attribute| {
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone());
        (attribute.key.local_name().into_inner().to_owned(), tidy(&value))
    });
    let name = start.local_name().into_inner().to_owned();
    Element { name, attributes: attributes.collect(), line, ..Element::default() }
}

fn close(open: &mut Vec<Element>, is_whole: bool) {
    let Some(element) = open.pop() else { return };
    // A description's HTML belongs in CDATA, and is often written as elements.
    let is_markup = open.iter().any(|outer| outer.is("description"));
    match open.last_mut() {
        Some(parent) if is_markup => {
            let Element { name, raw_text, .. } = element;
            let markup =
                if raw_text.is_empty() { format!("<{name}/>") } else { format!("<{name}>{raw_text}</{name}>") };
            parent.raw_text.push_str(&markup);
        }
        Some(parent) => parent.children.push(Element { is_whole, ..element }),
        None => {}
    }
}

/// An entity that XML does not define stays as it was written.
fn resolved(reference: &BytesRef) -> String {
    let name: &str = reference;
    let letter = reference.resolve_char_ref().ok().flatten().map(String::from);
    letter.or_else(|| resolve_xml_entity(name).map(String::from)).unwrap_or_else(|| format!("&{name};"))
}
