//! Bytes to a tree of elements, and the alerts in that tree.

use waypost_import::files::{Encoding, ReadError, text::excerpt};
use waypost_import::geofiles::xml::{self, Element};

use crate::{CapError, warnings::Warnings};

/// The largest message or index.
pub const MAX_BYTES: usize = 16 << 20;

/// Whether the document is a CAP alert, alone or in an envelope, and not an index.
pub fn is_message(bytes: &[u8]) -> bool {
    parse(bytes, &mut Warnings::default()).is_ok_and(|root| !is_index(&root) && !alerts(&root).is_empty())
}

/// A damaged document is refused whole, since the part that is lost could be an area or a hole.
pub fn parse(bytes: &[u8], warnings: &mut Warnings) -> Result<Element, CapError> {
    if bytes.len() > MAX_BYTES {
        return Err(CapError::TooLarge);
    }
    let not_xml = |cause: &str| CapError::NotXml(cause.to_owned());
    let text = match xml::decode(bytes, evident_encoding(bytes)) {
        Ok(decoded) => {
            if decoded.doubt.is_some() {
                warnings.add(format!("the encoding is not the declared one, and was guessed as {}", decoded.encoding));
            }
            decoded.text
        }
        Err(ReadError::OtherFormat { kind, .. }) => return Err(not_xml(&format!("it is {kind}"))),
        Err(ReadError::WrongEncoding { .. } | ReadError::UncertainEncoding { .. }) => {
            warnings.add("some bytes are not in the declared encoding, and were replaced");
            String::from_utf8_lossy(bytes)
        }
        Err(_) => return Err(not_xml("it is not text")),
    };
    match text.trim_start().chars().next() {
        Some('<') => {}
        Some('{' | '[') => return Err(not_xml("it looks like JSON")),
        Some(_) => return Err(not_xml(&format!("it starts with \"{}\"", excerpt(&text)))),
        None => return Err(not_xml("it is empty")),
    }
    let document = xml::parse(&text).map_err(|error| not_xml(&error.to_string()))?;
    match document.damage {
        // Few web pages are XML, and the caller's refusal says more than their first flaw does.
        Some(damage) if !document.root.is("html") => Err(not_xml(&damage.to_string())),
        _ => Ok(document.root),
    }
}

/// Valid UTF-8 is hardly ever anything else, and XML's first character shows UTF-16 that has no byte-order mark.
fn evident_encoding(bytes: &[u8]) -> Option<Encoding> {
    let label = match bytes {
        [b'<', 0, ..] => "utf-16le",
        [0, b'<', ..] => "utf-16be",
        _ => str::from_utf8(bytes).ok().map(|_| "utf-8")?,
    };
    label.parse().ok()
}

pub fn is_index(root: &Element) -> bool {
    ["feed", "rss", "RDF"].iter().any(|name| root.is(name))
}

pub fn alerts(element: &Element) -> Vec<&Element> {
    if element.is("alert") { vec![element] } else { element.children.iter().flat_map(alerts).collect() }
}

/// The refusal of a document of the wrong kind.
pub fn mistaken(root: &Element, expected: &'static str) -> CapError {
    let found = match root {
        _ if root.is("html") => "an HTML page".to_owned(),
        _ if root.is("alert") => "a CAP alert".to_owned(),
        _ if is_index(root) => "an index".to_owned(),
        _ => format!("XML with the root <{}>", excerpt(root.name())),
    };
    CapError::OtherDocument { found, expected }
}

/// The text of the first child of that name that is not blank.
pub fn field(element: &Element, name: &str) -> Option<String> {
    element.all(name).find_map(Element::text)
}
