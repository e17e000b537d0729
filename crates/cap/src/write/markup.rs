//! Writes indented XML.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

pub struct Markup(Writer<Vec<u8>>);

impl Markup {
    pub fn document(root: &str, namespace: &str, fill: impl FnOnce(&mut Self)) -> String {
        let mut xml = Self(Writer::new_with_indent(Vec::new(), ' ', 2));
        xml.put(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml.put(Event::Start(BytesStart::new(root).with_attributes([("xmlns", namespace)])));
        fill(&mut xml);
        xml.put(Event::End(BytesEnd::new(root)));
        String::from_utf8(xml.0.into_inner()).expect("only text was written") + "\n"
    }

    pub fn parent(&mut self, name: &str, fill: impl FnOnce(&mut Self)) {
        self.put(Event::Start(BytesStart::new(name)));
        fill(self);
        self.put(Event::End(BytesEnd::new(name)));
    }

    pub fn text(&mut self, name: &str, text: &str) {
        self.parent(name, |xml| xml.put(Event::Text(BytesText::new(&legal(text)))));
    }

    /// Writes nothing for an empty text.
    pub fn optional(&mut self, name: &str, text: Option<&str>) {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            self.text(name, text);
        }
    }

    /// A `valueName` and its `value`.
    pub fn pair(&mut self, name: &str, value_name: &str, value: &str) {
        self.parent(name, |xml| {
            xml.text("valueName", value_name);
            xml.text("value", value);
        });
    }

    pub fn link(&mut self, rel: &str, media_type: &str, url: &str) {
        let url = legal(url);
        let attributes = [("rel", rel), ("type", media_type), ("href", &url)];
        self.put(Event::Empty(BytesStart::new("link").with_attributes(attributes)));
    }

    fn put(&mut self, event: Event) {
        self.0.write_event(event).expect("writing to memory does not fail");
    }
}

/// Without the characters that XML can't hold, even as references.
fn legal(text: &str) -> String {
    text.replace(
        |letter| matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}'),
        "",
    )
}
