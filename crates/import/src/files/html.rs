//! HTML in a description, as plain text.

use std::{borrow::Cow, collections::HashMap, sync::LazyLock};

use html5gum::{DefaultEmitter, Token, Tokenizer};
use regex::{Captures, Regex};

use crate::files::text::{pattern, single_spaced, tidy};

const PARAGRAPHS: &str = "p|h1|h2|h3|h4|h5|h6|blockquote|table|ul|ol|dl|hr|pre";
const LINES: &str = "div|li|tr|dt|dd|section|article|figure|figcaption|caption|center";
const UNSEEN: &str = "script|style|title";
/// The HTML tags that need no end tag, and whose names are not words.
const UNPAIRED: &str = "br|hr|wbr|li|tr|td|th|dt|dd|tbody|html|o:p";
const OTHERS: &str = "a|abbr|b|big|body|br|cite|code|del|em|font|head|html|i|iframe|img|ins|mark|meta|q|s|small|span|\
                      strike|strong|sub|sup|tbody|td|tfoot|th|thead|u";

/// Only what is plainly markup is taken for it, so `a < b`, `<illegible>` and `Inscribed <A>` survive.
pub fn to_text(text: &str) -> Cow<'_, str> {
    static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern(r"&#?[[:alnum:]]+;"));
    let shown = match as_html(text) {
        Some(html) => render(&html).into(),
        None => ENTITY.replace_all(text, |entity: &Captures| characters(&entity[0])),
    };
    // Some exports escape their HTML once more.
    let escaped = if text.contains('&') { as_html(&shown) } else { None };
    escaped.map_or(shown, |html| render(&html).into())
}

fn is_among(name: &str, names: &str) -> bool {
    names.split('|').any(|it| it.eq_ignore_ascii_case(name))
}

/// The text with every `<` escaped that opens no markup. `None` if none does.
fn as_html(text: &str) -> Option<String> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        let tag = r#"(?<end>/)?(?<name>[a-z][a-z0-9:-]*)(?<rest>/|\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?>"#;
        pattern(&format!(r"(?i)<(?:{tag}|!--|(?:!doctype|!\[(?:end)?if|\?xml)[^<>]*>)?"))
    });
    if !text.contains('<') {
        return None;
    }
    let end_tags = OPENING.captures_iter(text).filter(|tag| tag.name("end").is_some());
    let last_ends: HashMap<_, _> = end_tags.map(|tag| (tag["name"].to_owned(), tag.get_match().start())).collect();
    let (last_comment_end, mut has_markup) = (text.rfind("-->"), false);
    let html = OPENING.replace_all(text, |found: &Captures| {
        let (written, start) = (&found[0], found.get_match().start());
        let is_markup = match found.name("name") {
            Some(name) => {
                let is_closed = last_ends.get(name.as_str()).is_some_and(|&end| end > start);
                is_tag(text, found, is_closed)
            }
            None if written == "<!--" => last_comment_end.is_some_and(|end| end > start),
            None => written != "<",
        };
        has_markup |= is_markup;
        if is_markup { written.to_owned() } else { written.replace('<', "&lt;") }
    });
    has_markup.then(|| html.into_owned())
}

/// Whether something in angle brackets is a tag, and not a cataloguer's word or letter.
fn is_tag(text: &str, tag: &Captures, is_closed: bool) -> bool {
    let (name, rest) = (&tag["name"], tag.name("rest").map_or("", |rest| rest.as_str().trim()));
    let (before, after) = (&text[..tag.get_match().start()], &text[tag.get_match().end()..]);
    let is_known = [PARAGRAPHS, LINES, UNPAIRED, OTHERS].iter().any(|names| is_among(name, names));
    if tag.name("end").is_some() {
        true
    } else if is_among(name, UNSEEN) {
        is_closed
    } else if rest == "/" {
        true
    } else if !rest.is_empty() {
        let has_value = rest.split_once('=').is_some_and(|(key, _)| is_known || !key.contains(' '));
        has_value || is_closed && !is_among(name, "a")
    } else if is_closed {
        name != "A"
    } else if is_among(name, "p") {
        !before.strip_suffix(' ').is_some_and(|before| before.ends_with(char::is_alphanumeric))
            || after.starts_with(char::is_alphanumeric)
    } else {
        // A field that was cut short has lost its end tags.
        let opens_text = after.starts_with(|letter: char| letter == '<' || letter.is_uppercase());
        is_among(name, UNPAIRED) || is_known && opens_text && !name.contains(char::is_uppercase)
    }
}

fn characters(entity: &str) -> String {
    let text = |token| if let Token::String(text) = token { String::from_utf8(text.to_vec()).ok() } else { None };
    Tokenizer::new(entity).flatten().filter_map(text).collect()
}

/// Line breaks in the source are kept too: descriptions are often plain text with a tag or two.
fn render(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut is_unseen, mut link) = (String::new(), false, None);
    let mut is_page = false;
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let (name, is_start) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::String(words) if !is_unseen => {
                let words = String::from_utf8_lossy(words);
                text.push_str(if text.ends_with('\n') { words.trim_start() } else { &words });
                continue;
            }
            _ => continue,
        };
        match (&*name, &token) {
            ("a", Token::StartTag(tag)) => {
                link =
                    tag.attributes.get(&b"href"[..]).map(|it| (text.len(), String::from_utf8_lossy(it).into_owned()));
            }
            ("a", _) => {
                let is_lost = |(start, url): &(usize, String)| {
                    url.starts_with("http") && text.get(*start..).is_some_and(|words| !url.contains(words.trim()))
                };
                if let Some((_, url)) = link.take().filter(is_lost) {
                    text.push_str(&format!(" ({url})"));
                }
            }
            ("html" | "head", _) => is_page = true,
            ("br", _) => text.push('\n'),
            ("td" | "th", _) => text.push(' '),
            ("title", _) if !is_page => {}
            _ if is_among(&name, UNSEEN) => is_unseen = is_start,
            _ if is_among(&name, PARAGRAPHS) => text.push_str("\n\n"),
            _ if is_among(&name, LINES) && !text.ends_with('\n') => text.push('\n'),
            _ => {}
        }
    }
    let mut lines: Vec<_> = text.lines().map(single_spaced).collect();
    lines.dedup_by(|line, above| line.is_empty() && above.is_empty());
    tidy(&lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::to_text;

    #[test]
    fn markup_becomes_what_a_browser_shows() {
        for (html, text) in [
            (
                "<p>A <em>boat</em> &amp; a gull.</p>\n<P class=x>Caf&eacute;<br/>\nNoir</P>",
                "A boat & a gull.\n\nCafé\nNoir",
            ),
            (
                "<style>p > b {}</style><table><tr><td>Bays</td><td>4</td></tr>\n<tr><td>Gate<td>B</table>",
                "Bays 4\nGate B",
            ),
            ("<a href='https://example.org/a'>Hours</a><img src=x>", "Hours (https://example.org/a)"),
            ("<a href='https://example.org/'>example.org</a><!-- old -->", "example.org"),
            ("<p>Signed <illegible> lower left</p>", "Signed <illegible> lower left"),
            ("<b>Jug</b>: the <title> is <A>, and a<b. More", "Jug: the <title> is <A>, and a<b. More"),
            ("<o:p>Word</o:p><o:p/>", "Word"),
            ("&lt;p&gt;A &lt;i&gt;jug&lt;/i&gt; &amp;amp; cup&lt;/p&gt;", "A jug & cup"),
            ("Signed &lt;illegible&gt;", "Signed <illegible>"),
            ("<head><title>Page</title></head>One<p>Two<ul><li>Three", "One\n\nTwo\n\nThree"),
            ("<title>Dawn</title> is <em>Cut sho", "Dawn is Cut sho"),
            ("Tea &amp; cake, <2 &#8364;", "Tea & cake, <2 €"),
        ] {
            assert_eq!(to_text(html), text);
        }
    }

    #[test]
    fn plain_text_stays() {
        for text in [
            "a < b  and c > d",
            "Signed <illegible>",
            "R&D; <a sketch>",
            "<ada@example.org>",
            "The <title> is painted below the figure. More text.",
            "Inscribed <A> on base",
            "Marked <P> and <B>, with a <mark> and <s>anctus",
            "<https://example.org/>",
            "In the <style> of <!-- Ada",
        ] {
            assert_eq!(to_text(text), text);
        }
    }
}
