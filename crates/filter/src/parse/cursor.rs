//! The parser's place among the tokens.

use std::ops::Range;

use super::lexer::{Kind, Token};
use crate::SyntaxError;

const MAX_QUOTED_BYTES: usize = 40;

pub(super) struct Cursor<'t> {
    text: &'t str,
    tokens: &'t [Token<'t>],
    next: usize,
    taken_bytes: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, tokens: &'t [Token<'t>]) -> Self {
        Self { text, tokens, next: 0, taken_bytes: 0 }
    }

    pub fn peek(&self) -> &'t Token<'t> {
        &self.tokens[self.next]
    }

    /// Takes the next token. `End` repeats for ever.
    pub fn advance(&mut self) -> &'t Token<'t> {
        let token = self.peek();
        self.taken_bytes = token.span.end;
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    pub fn is_at(&self, symbol: &str) -> bool {
        matches!(self.peek().kind, Kind::Symbol(next) if next == symbol)
    }

    /// Takes the next token if it is this sign or keyword.
    pub fn take(&mut self, symbol: &str) -> bool {
        let found = self.is_at(symbol);
        if found {
            self.advance();
        }
        found
    }

    /// Takes the next token if it is in the table, and gives its meaning.
    pub fn take_one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(symbol, _)| self.take(symbol)).map(|(_, meaning)| *meaning)
    }

    pub fn require(&mut self, symbol: &str) -> Result<(), SyntaxError> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected(self.peek(), &format!("`{symbol}`"))) }
    }

    /// The bytes from `first` to the last token taken.
    pub fn span_from(&self, first: &Token) -> Range<usize> {
        first.span.start..self.taken_bytes
    }

    pub fn unexpected(&self, token: &Token, expected: &str) -> SyntaxError {
        let found = match token.kind {
            Kind::End => "the end".into(),
            _ => quote(&self.text[token.span.clone()]),
        };
        SyntaxError::new(token.position, format!("expected {expected}, found {found}"))
    }
}

/// Part of a filter, cut short to suit a message.
pub(super) fn quote(source: &str) -> String {
    let shown = &source[..source.floor_char_boundary(MAX_QUOTED_BYTES)];
    format!("`{shown}{}`", if shown.len() < source.len() { "…" } else { "" })
}
