//! Adds Unicode bidirectional isolates, so that text in one direction does not reorder the line around it.
//!
//! A line with no right-to-left text is left unchanged, because a single isolate would double the cost of an SMS.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{BidiClass, BidiControl},
};
use waypost_channels::balance_isolates;

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    LeftToRight,
    RightToLeft,
}

impl Direction {
    /// `None` for digits, spaces and punctuation.
    fn of(character: char) -> Option<Self> {
        match CodePointMapData::<BidiClass>::new().get(character) {
            BidiClass::LeftToRight => Some(Self::LeftToRight),
            BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(Self::RightToLeft),
            _ => None,
        }
    }

    fn mark(self) -> char {
        match self {
            Self::LeftToRight => '\u{200E}',
            Self::RightToLeft => '\u{200F}',
        }
    }
}

/// A piece of a filled template.
pub enum Part {
    Plain(char),
    Fact(String),
}

/// Whether the character can reorder left-to-right text beside it.
fn can_reorder(character: char) -> bool {
    let is_control = || CodePointSetData::new::<BidiControl>().contains(character);
    !character.is_ascii() && (Direction::of(character) == Some(Direction::RightToLeft) || is_control())
}

fn isolated(text: &str) -> String {
    format!("{FIRST_STRONG_ISOLATE}{}{POP_ISOLATE}", balance_isolates(text.trim()))
}

/// The text, isolated if it could change places with its neighbours.
pub fn entry(text: &str) -> String {
    if text.contains(can_reorder) { isolated(text) } else { text.to_owned() }
}

pub fn list(entries: &[impl AsRef<str>], separator: &str) -> String {
    match entries {
        [only] => only.as_ref().to_owned(),
        all => Vec::from_iter(all.iter().map(|text| entry(text.as_ref()))).join(separator),
    }
}

/// Joins the parts into a line, in the direction of the template's own text. A fact that is the whole line is left
/// unchanged.
pub fn line(parts: &[Part]) -> String {
    let own =
        || parts.iter().filter_map(|part| if let Part::Plain(character) = part { Some(*character) } else { None });
    let (is_mixed, mut line) = (own().any(can_reorder), String::new());
    for part in parts {
        match part {
            Part::Plain(character) => line.push(*character),
            Part::Fact(text) if parts.len() == 1 => line += text,
            Part::Fact(text) if is_mixed && text.chars().any(|each| Direction::of(each).is_some()) => {
                line += &isolated(text)
            }
            Part::Fact(text) => line += &entry(text),
        }
    }
    // Browsers take a line's direction from its first letter, even one in an isolate.
    if let Some(direction) = own().find_map(Direction::of)
        && line.chars().find_map(Direction::of) != Some(direction)
    {
        line.insert(0, direction.mark());
    }
    line
}

#[cfg(test)]
mod tests {
    use super::super::template::fill;

    /// Shows an isolate as `<` and `>`, and the direction marks as `L` and `R`.
    fn shown(text: &str) -> String {
        let signs = [('\u{2068}', "<"), ('\u{2069}', ">"), ('\u{200E}', "L"), ('\u{200F}', "R")];
        signs.into_iter().fold(text.to_owned(), |text, (character, sign)| text.replace(character, sign))
    }

    #[test]
    fn only_what_could_reorder_its_neighbours_is_isolated() {
        for (template, user, expected) in [
            ("{user} left at {time}", "Zoë 李", "Zoë 李 left at 14:05"),
            ("{user} left at {time}", "ليلى", "L<ليلى> left at 14:05"),
            ("seen: {user} {time}", "דנה", "seen: <דנה> 14:05"),
            ("{user} הגיעה {time}", "Ann", "R<Ann> הגיעה 14:05"),
            ("{user} הגיעה", "דנה", "<דנה> הגיעה"),
            ("{user}", "ليلى", "ليلى"),
            ("{user} left", "a\u{2069}\u{202E}b\u{2068}", "<a\u{202E}b<>> left"),
        ] {
            let fact = |name: &str| Some(if name == "user" { user } else { "14:05" }.to_owned());
            assert_eq!(shown(&fill(template, fact)), expected);
        }
    }
}
