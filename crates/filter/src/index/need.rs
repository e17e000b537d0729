//! What an entry needs along one axis.

use std::{
    hash::{BuildHasher, Hash, RandomState},
    sync::{Arc, LazyLock},
};

use siphasher::sip128::{Hasher128, SipHasher13};

use crate::Value;

/// Stands for a value: 128 bits of a hash with a secret key, so equal tokens are taken to mean equal values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Token(u64, u64);

impl Token {
    pub fn of(value: impl Hash) -> Self {
        static KEYED: LazyLock<SipHasher13> = LazyLock::new(|| {
            let secret = RandomState::new();
            SipHasher13::new_with_keys(secret.hash_one(0), secret.hash_one(1))
        });
        let mut hasher = *KEYED;
        value.hash(&mut hasher);
        let (first, second) = hasher.finish128().as_u64();
        Self(first, second)
    }

    /// The token of a boolean, a number or a text. `None` for any other value.
    pub(super) fn of_scalar(value: &Value<'_>) -> Option<Self> {
        match value {
            Value::Bool(truth) => Some(Self::of((b'b', truth))),
            // Adding zero turns -0 into 0.
            Value::Number(number) => Some(Self::of((b'n', (number + 0.0).to_bits()))),
            Value::Text(text) => Some(Self::of((b't', &**text))),
            _ => None,
        }
    }

    /// The key under which the token is filed. Sorted tokens have sorted keys.
    pub(super) fn key(&self) -> u64 {
        self.0
    }

    /// The token's three bits in a Bloom filter of one word.
    pub(super) fn bits(&self) -> u64 {
        1 << (self.1 % 64) | 1 << ((self.1 >> 6) % 64) | 1 << ((self.1 >> 12) % 64)
    }

    pub(super) fn sorted(tokens: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut tokens: Vec<Self> = tokens.into_iter().collect();
        tokens.sort_unstable();
        tokens.dedup();
        tokens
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
    /// Any one of these tokens, which are sorted and distinct.
    OneOf(Arc<[Token]>),
    /// A range that includes both ends. Either may be infinite.
    Between(f64, f64),
}

impl Need {
    pub fn one_of(tokens: impl IntoIterator<Item = Token>) -> Self {
        match &*Token::sorted(tokens) {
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
}
