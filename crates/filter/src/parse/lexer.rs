//! Cuts the text into tokens, and refuses deep nesting before anything recurses.

use std::ops::Range;

use crate::SyntaxError;

const KEYWORDS: [&str; 11] = ["AND", "OR", "NOT", "IS", "NULL", "LIKE", "BETWEEN", "IN", "DIV", "TRUE", "FALSE"];
/// Longer signs come before their prefixes.
const SIGNS: [&str; 15] = ["<>", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", ","];

pub(super) struct Token<'t> {
    pub kind: Kind<'t>,
    /// The token's place in the text, in bytes.
    pub span: Range<usize>,
    /// The token's start, in characters from 1.
    pub position: usize,
}

pub(super) enum Kind<'t> {
    /// A sign, or a keyword in upper case.
    Symbol(&'static str),
    /// A name or a function.
    Word(&'t str),
    QuotedName(&'t str),
    Text(String),
    Number(f64),
    End,
}

/// The last token is always `End`.
pub(super) fn tokens(text: &str, max_nesting: usize) -> Result<Vec<Token<'_>>, SyntaxError> {
    let mut tokens = Vec::new();
    let (mut offset, mut position, mut nesting) = (0, 1, 0);
    while let Some(first) = text[offset..].chars().next() {
        if first.is_whitespace() {
            offset += first.len_utf8();
            position += 1;
            continue;
        }
        let (kind, length) = token(&text[offset..], first).map_err(|message| SyntaxError::new(position, message))?;
        match kind {
            Kind::Symbol("(") if nesting == max_nesting => {
                return Err(SyntaxError::new(position, format!("over the nesting limit of {max_nesting}")));
            }
            Kind::Symbol("(") => nesting += 1,
            Kind::Symbol(")") => nesting = nesting.saturating_sub(1),
            _ => {}
        }
        let span = offset..offset + length;
        tokens.push(Token { kind, span: span.clone(), position });
        position += text[span].chars().count();
        offset += length;
    }
    tokens.push(Token { kind: Kind::End, span: offset..offset, position });
    Ok(tokens)
}

/// The token at the start of `rest`, and its length in bytes.
fn token(rest: &str, first: char) -> Result<(Kind<'_>, usize), String> {
    match first {
        '\'' => string(rest).ok_or_else(|| "unclosed string".into()),
        '"' => match rest[1..].split_once('"') {
            Some(("", _)) => Err("empty name".into()),
            Some((name, _)) => Ok((Kind::QuotedName(name), name.len() + 2)),
            None => Err("unclosed name".into()),
        },
        '0'..='9' | '.' => match number(rest) {
            Some((number, length)) if number.is_finite() => Ok((Kind::Number(number), length)),
            Some(_) => Err("number out of range".into()),
            None => Err("malformed number".into()),
        },
        _ if starts_word(first) => {
            let word = &rest[..rest.find(|c| !continues_word(c)).unwrap_or(rest.len())];
            let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
            Ok((keyword.map_or(Kind::Word(word), Kind::Symbol), word.len()))
        }
        _ => match SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            Some(sign) => Ok((Kind::Symbol(sign), sign.len())),
            None if rest.starts_with("!=") => Err("expected `<>`, found `!=`".into()),
            None => Err(format!("unexpected character {first:?}")),
        },
    }
}

fn string(rest: &str) -> Option<(Kind<'_>, usize)> {
    let mut content = String::new();
    let mut offset = 1;
    loop {
        let (piece, after) = rest[offset..].split_once('\'')?;
        offset += piece.len() + 1;
        // A backslash is also an ordinary character, so `\'` closes the string when no later quote could.
        if let Some(piece) = piece.strip_suffix('\\').filter(|_| after.contains('\'')) {
            content.extend([piece, "'"]);
        } else if after.starts_with('\'') {
            content.extend([piece, "'"]);
            offset += 1;
        } else {
            return Some((Kind::Text(content + piece), offset));
        }
    }
}

fn number(rest: &str) -> Option<(f64, usize)> {
    let bytes = rest.as_bytes();
    let after_digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = after_digits(0);
    if bytes.get(end) == Some(&b'.') {
        end = after_digits(end + 1);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let signed = matches!(bytes.get(end + 1), Some(b'+' | b'-'));
        end = after_digits(end + 1 + usize::from(signed));
    }
    Some((rest[..end].parse().ok()?, end))
}

/// CQL2's `identifierStart`.
fn starts_word(c: char) -> bool {
    matches!(c,
        ':' | '_' | 'A'..='Z' | 'a'..='z' | '\u{C0}'..='\u{D6}' | '\u{D8}'..='\u{F6}' | '\u{F8}'..='\u{2FF}'
        | '\u{370}'..='\u{37D}' | '\u{37F}'..='\u{1FFE}' | '\u{200C}'..='\u{200D}' | '\u{2070}'..='\u{218F}'
        | '\u{2C00}'..='\u{2FEF}' | '\u{3001}'..='\u{D7FF}' | '\u{F900}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFFD}'
        | '\u{10000}'..='\u{EFFFF}')
}

/// CQL2's `identifierPart`.
fn continues_word(c: char) -> bool {
    starts_word(c) || matches!(c, '.' | '0'..='9' | '\u{300}'..='\u{36F}' | '\u{203F}'..='\u{2040}')
}
