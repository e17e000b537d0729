//! Parses and fills templates. `{name}` is replaced by a fact, `[…]` is left out if a fact in it is missing, and `\`
//! escapes the next character.
//!
//! A fact's value is never parsed as a template.

use super::direction::{self, Part};

enum Piece<'a> {
    Plain(char),
    Fact(&'a str),
    Open,
    Close,
}

fn parse(text: &str) -> Result<Vec<Piece<'_>>, String> {
    let (mut pieces, mut rest, mut is_open) = (Vec::new(), text.chars(), false);
    while let Some(character) = rest.next() {
        pieces.push(match character {
            '\\' => Piece::Plain(rest.next().ok_or("ends in a `\\`")?),
            '{' => {
                let (name, after) = rest.as_str().split_once('}').ok_or("has a `{` with no `}`")?;
                rest = after.chars();
                Piece::Fact(name)
            }
            '[' if !std::mem::replace(&mut is_open, true) => Piece::Open,
            ']' if std::mem::replace(&mut is_open, false) => Piece::Close,
            '[' | ']' | '}' => return Err(format!("has a stray `{character}`; put a `\\` before it")),
            plain => Piece::Plain(plain),
        });
    }
    if is_open { Err("has a `[` with no `]`".to_owned()) } else { Ok(pieces) }
}

pub fn check(text: &str, is_name: impl Fn(&str) -> bool) -> Result<(), String> {
    parse(text)?.iter().try_for_each(|piece| match piece {
        Piece::Fact(name) if !is_name(name) => Err(format!("names `{name}`, which is no fact")),
        _ => Ok(()),
    })
}

pub fn fill(text: &str, fact: impl Fn(&str) -> Option<String>) -> String {
    let (mut filled, mut opened_at, mut is_whole) = (Vec::new(), 0, true);
    for piece in parse(text).unwrap_or_default() {
        match piece {
            Piece::Plain(character) => filled.push(Part::Plain(character)),
            Piece::Fact(name) => match fact(name).filter(|value| !value.is_empty()) {
                Some(value) => filled.push(Part::Fact(value)),
                None => is_whole = false,
            },
            Piece::Open => (opened_at, is_whole) = (filled.len(), true),
            Piece::Close if is_whole => {}
            Piece::Close => filled.truncate(opened_at),
        }
    }
    direction::line(&filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facts_are_put_in_as_they_are() {
        let fact = |name: &str| (name == "a").then(|| "{b}]".to_owned());
        assert_eq!(fill(r"é{b}[ {a}][ {a} {b}] \[{a}\]", fact), "é {b}] [{b}]]");
    }

    #[test]
    fn a_broken_one_is_refused() {
        for text in ["{a", "a}", "[[a]]", "[a", "a]", "a\\", "{b}", "{}"] {
            assert!(check(text, |name| name == "a").is_err(), "{text}");
        }
    }
}
