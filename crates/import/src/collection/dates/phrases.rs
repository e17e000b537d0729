//! Groups tokens into phrases: runs of linked terms, such as "late 16th–early 17th century".

use super::tokens::{Era, Fraction, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Year,
    /// "1920s".
    Plural,
    /// An ordinal, with the length of its unit in years once that is known.
    Ordinal(Option<i32>),
}

/// What stands around a number and changes its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Qualifiers {
    pub share: Option<Fraction>,
    pub era: Option<Era>,
    pub is_padded: bool,
    pub is_circa: bool,
    pub is_before: bool,
    pub is_after: bool,
    pub reaches_earlier: bool,
    pub reaches_later: bool,
    /// A word that we do not know stands right before or after the number.
    pub touches_word: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub number: i32,
    pub kind: Kind,
    pub qualifiers: Qualifiers,
}

pub(super) type Phrase = Vec<Term>;

pub(super) fn group(tokens: &[Token]) -> Vec<Phrase> {
    let mut grouper = Grouper::default();
    for (index, &token) in tokens.iter().enumerate() {
        grouper.take(token, tokens.get(index + 1).copied());
        grouper.previous = Some(token);
    }
    grouper.end_phrase();
    grouper.phrases
}

#[derive(Default)]
struct Grouper {
    phrases: Vec<Phrase>,
    current: Phrase,
    /// Waiting for the next number.
    pending: Qualifiers,
    is_linked: bool,
    previous: Option<Token>,
}

impl Grouper {
    fn take(&mut self, token: Token, next: Option<Token>) {
        let is_number = |token| matches!(token, Token::Number(_) | Token::Padded(_) | Token::Plural(_));
        if self.previous == Some(Token::Word) && is_number(token) {
            self.pending.touches_word = true;
        } else if token == Token::Word
            && !self.is_linked
            && let Some(last) = self.current.last_mut()
        {
            last.qualifiers.touches_word = true;
        }
        match token {
            Token::Number(number) => self.add_term(number, Kind::Year),
            Token::Padded(number) => {
                self.pending.is_padded = true;
                self.add_term(number, Kind::Year);
            }
            Token::Plural(number) => self.add_term(number, Kind::Plural),
            Token::Ordinal(number) => self.add_term(number, Kind::Ordinal(None)),
            Token::Unit(years) => self.set_unit(years),
            Token::Era(era) => self.set_era(era, matches!(next, Some(Token::Number(_) | Token::Ordinal(_)))),
            // "Mid to late" is one share.
            Token::Part(share) => {
                let first = self.pending.share.unwrap_or(share);
                self.pending.share = Some(Fraction { from: first.from.min(share.from), to: first.to.max(share.to) });
            }
            Token::Circa => self.pending.is_circa = true,
            Token::Before => self.pending.is_before = true,
            Token::After => self.pending.is_after = true,
            Token::OrEarlier | Token::OrLater => {
                if let Some(last) = self.current.last_mut() {
                    last.qualifiers.reaches_earlier = token == Token::OrEarlier;
                    last.qualifiers.reaches_later = token == Token::OrLater;
                }
                self.end_phrase();
            }
            // The hyphen of "mid-" or "pre-" links nothing.
            Token::Link => self.is_linked |= self.pending == Qualifiers::default(),
            Token::Period | Token::Punctuation | Token::Remark | Token::Word => {
                self.end_phrase();
                self.pending = Qualifiers::default();
            }
        }
    }

    fn add_term(&mut self, number: i32, kind: Kind) {
        if !self.is_linked {
            self.end_phrase();
        }
        self.current.push(Term { number, kind, qualifiers: std::mem::take(&mut self.pending) });
        self.is_linked = false;
    }

    /// "Century" also serves the ordinals before its own: "12th–14th century", and "12-14th century".
    fn set_unit(&mut self, years: i32) {
        let awaits_unit =
            |term: &&mut Term| term.kind == Kind::Ordinal(None) || term.kind == Kind::Year && term.number < 40;
        for term in self.current.iter_mut().rev().take_while(awaits_unit) {
            term.kind = Kind::Ordinal(Some(years));
        }
        self.is_linked = false;
    }

    /// An era follows its number, but for "AD 79".
    fn set_era(&mut self, era: Era, precedes_number: bool) {
        match self.current.last_mut() {
            Some(last) if last.qualifiers.era.is_none() && !(self.is_linked && precedes_number) => {
                last.qualifiers.era = Some(era);
            }
            _ => self.pending.era = Some(era),
        }
    }

    /// An ordinal that got no unit counts something else, such as dynasties.
    fn end_phrase(&mut self) {
        let mut phrase = std::mem::take(&mut self.current);
        phrase.retain(|term| term.kind != Kind::Ordinal(None));
        if !phrase.is_empty() {
            self.phrases.push(phrase);
        }
        self.is_linked = false;
    }
}
