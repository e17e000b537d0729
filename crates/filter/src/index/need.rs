//! What an entry needs along one axis, and what a search has to offer there.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::{Value, text::Words};

/// The hash of a value. Two values that collide only make for a needless candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token(u64);

impl Token {
    pub fn of(value: impl Hash) -> Self {
        Self(FixedState::default().hash_one(value))
    }

    /// `None` unless it is a boolean, a number or a text.
    pub(super) fn of_scalar(value: &Value<'_>) -> Option<Self> {
        match value {
            Value::Bool(truth) => Some(Self::of(truth)),
            // Adding zero turns -0 into 0.
            Value::Number(number) => Some(Self::of((number + 0.0).to_bits())),
            Value::Text(text) => Some(Self::of(&**text)),
            _ => None,
        }
    }
}

/// The side of a name's value that a filter looks at. With the name, it makes an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aspect {
    /// The value, or each element of a list.
    Elements,
    Words,
    Number,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    Is(Token),
    /// Sorted and distinct.
    OneOf(Box<[Token]>),
    /// Both ends count, and either may be infinite.
    Between(f64, f64),
}

impl Need {
    pub fn one_of(tokens: impl IntoIterator<Item = Token>) -> Self {
        match &*sorted(tokens) {
            [only] => Self::Is(*only),
            tokens => Self::OneOf(tokens.into()),
        }
    }

    pub(super) fn tokens(&self) -> &[Token] {
        match self {
            Self::Is(token) => std::slice::from_ref(token),
            Self::OneOf(tokens) => tokens,
            Self::Between(..) => &[],
        }
    }

    pub(super) fn choices(&self) -> usize {
        if let Self::OneOf(tokens) = self { tokens.len() } else { 1 }
    }

    pub(super) fn bluntness(&self) -> u8 {
        match self {
            Self::Is(_) | Self::OneOf(_) => 0,
            Self::Between(low, high) if (high - low).is_finite() => 1,
            Self::Between(..) => 2,
        }
    }

    pub(super) fn is_met_by(&self, offer: &Offer) -> bool {
        match self {
            Self::Between(low, high) => offer.spans.iter().any(|(from, to)| from <= high && low <= to),
            _ => {
                let (own, offered) = (self.tokens(), &*offer.tokens);
                let (short, long) = if own.len() <= offered.len() { (own, offered) } else { (offered, own) };
                short.iter().any(|token| long.binary_search(token).is_ok())
            }
        }
    }
}

#[derive(Default)]
pub struct Offer {
    /// Sorted and distinct.
    pub(super) tokens: Vec<Token>,
    pub(super) spans: Vec<(f64, f64)>,
}

impl Offer {
    pub fn tokens(tokens: impl IntoIterator<Item = Token>) -> Self {
        Self { tokens: sorted(tokens), spans: Vec::new() }
    }

    /// Each is a low and a high end. It meets the ranges that it overlaps.
    pub fn spans(spans: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { tokens: Vec::new(), spans: spans.into_iter().collect() }
    }

    pub fn of(value: &Value<'_>, aspect: Aspect) -> Self {
        match (aspect, value) {
            (Aspect::Elements, _) => Self::tokens(value.elements().iter().filter_map(|each| Token::of_scalar(&each))),
            (Aspect::Words, Value::Text(text)) => Self::tokens(Words::new(text).iter().map(Token::of)),
            (Aspect::Number, Value::Number(number)) => Self::spans([(*number, *number)]),
            _ => Self::default(),
        }
    }
}

fn sorted(tokens: impl IntoIterator<Item = Token>) -> Vec<Token> {
    let mut tokens: Vec<Token> = tokens.into_iter().collect();
    tokens.sort_unstable();
    tokens.dedup();
    tokens
}
