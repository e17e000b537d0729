//! An offer: the values that a publication has on one axis. A hint tests one roughly, in little memory and with no
//! branch.

use super::{Aspect, Need, Token};
use crate::{Value, spaced::Spaced};

pub struct Offer {
    /// Sorted and distinct.
    pub(super) tokens: Vec<Token>,
    pub(super) span: Option<(f64, f64)>,
    bits: u64,
    /// With no span these are NaN, which no comparison passes.
    rough_span: (f32, f32),
}

/// A need in eight bytes: the rounded ends of a range, or the [bits](Token::bits) that all its tokens have.
#[derive(Clone, Copy)]
pub(super) struct Hint(u32, u32);

impl Hint {
    pub fn of(need: &Need) -> Self {
        match *need {
            // Rounding keeps the order of two numbers, or makes them equal.
            Need::Between(low, high) => Self((low as f32).to_bits(), (high as f32).to_bits()),
            _ => {
                let bits = need.tokens().iter().fold(u64::MAX, |bits, token| bits & token.bits());
                Self(bits as u32, (bits >> 32) as u32)
            }
        }
    }
}

impl Offer {
    pub fn tokens(tokens: impl IntoIterator<Item = Token>) -> Self {
        let tokens = Token::sorted(tokens);
        Self { bits: tokens.iter().fold(0, |bits, token| bits | token.bits()), tokens, ..Self::default() }
    }

    /// An offer of a span of numbers, which meets every range that it overlaps.
    pub fn span(from: f64, to: f64) -> Self {
        Self { span: Some((from, to)), rough_span: (from as f32, to as f32), ..Self::default() }
    }

    pub fn of(value: &Value<'_>, aspect: Aspect) -> Self {
        match (aspect, value) {
            (Aspect::Elements, _) => Self::tokens(value.elements().iter().filter_map(|each| Token::of_scalar(&each))),
            (Aspect::Words, _) => {
                let texts = Vec::from_iter(value.elements().iter().filter_map(|each| each.as_text().map(Spaced::new)));
                Self::tokens(texts.iter().flat_map(Spaced::keys).map(Token::of))
            }
            (Aspect::Number, Value::Number(number)) => Self::span(*number, *number),
            _ => Self::default(),
        }
    }

    #[inline]
    pub(super) fn meets(&self, need: &Need) -> bool {
        match need {
            Need::Between(low, high) => self.span.is_some_and(|(from, to)| from <= *high && *low <= to),
            Need::Is(token) => self.has(token),
            Need::OneOf(own) if own.len() <= self.tokens.len() => own.iter().any(|token| self.has(token)),
            Need::OneOf(own) => self.tokens.iter().any(|token| own.binary_search(token).is_ok()),
        }
    }

    /// True if the offer meets the hint's need, with some false positives. It tests the hint both as a range and as
    /// tokens, since an offer has only one of the two.
    #[inline]
    pub(super) fn may_meet(&self, Hint(first, second): Hint) -> bool {
        let (from, to) = self.rough_span;
        let overlaps = (from <= f32::from_bits(second)) & (f32::from_bits(first) <= to);
        overlaps | (!self.bits & (u64::from(second) << 32 | u64::from(first)) == 0)
    }

    #[inline]
    fn has(&self, token: &Token) -> bool {
        self.tokens.binary_search(token).is_ok()
    }
}

impl Default for Offer {
    fn default() -> Self {
        Self { tokens: Vec::new(), span: None, bits: 0, rough_span: (f32::NAN, f32::NAN) }
    }
}
