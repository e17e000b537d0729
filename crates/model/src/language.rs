//! Language tags (BCP 47), and choosing the version of a text that suits a reader.

use std::{cmp::Reverse, collections::BTreeMap};

use minicbor::{Decode, Encode};
use oxilangtag::LanguageTag;

use crate::Id;

const MAX_TAG_BYTES: usize = 35;

/// A language tag in its usual capitals, such as `fr` or `zh-Hant-TW`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct Language(#[n(0)] Id);

impl Language {
    /// It takes any capitals, and `_` for `-`.
    pub fn parse(text: &str) -> Option<Self> {
        let tag =
            (text.len() <= MAX_TAG_BYTES).then(|| LanguageTag::parse_and_normalize(&text.replace('_', "-")))?.ok()?;
        // A longer first part is well-formed but not in use. It is nearly always a name, such as "French".
        (tag.primary_language().len() <= 3).then(|| Id::new(tag.as_str()).ok().map(Self))?
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The first part of the tag: `pt` for `pt-BR`.
    pub fn primary(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    /// How well `offered` suits a reader of this language; higher is better, and `None` is another language. First come
    /// the tags that RFC 4647's lookup tries, and then the other variants.
    fn fit(&self, offered: &Self) -> Option<impl Ord + use<>> {
        let shared = self.0.split('-').zip(offered.0.split('-')).take_while(|(own, other)| own == other).count();
        let is_looked_up = shared == offered.0.split('-').count();
        (shared > 0).then(|| (is_looked_up, shared, self.is_traditional_chinese() == offered.is_traditional_chinese()))
    }

    fn is_traditional_chinese(&self) -> bool {
        ["zh-Hant", "zh-TW", "zh-HK", "zh-MO"].iter().any(|tag| self.0.starts_with(tag))
    }
}

/// The language in which a record is written, and its texts in other languages.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Translations<T> {
    #[n(0)]
    pub original: Option<Language>,
    #[n(1)]
    pub others: BTreeMap<Language, T>,
}

impl<T> Translations<T> {
    /// The translation for a reader. `None` if the original suits them at least as well.
    pub fn best_for(&self, reader: Option<&Language>) -> Option<(&Language, &T)> {
        let reader = reader?;
        let (language, texts) = self.others.iter().min_by_key(|(language, _)| Reverse(reader.fit(language)))?;
        let of_original = self.original.as_ref().and_then(|original| reader.fit(original));
        (reader.fit(language) > of_original).then_some((language, texts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_given_its_usual_form_and_a_name_is_refused() {
        let parse = |text| Language::parse(text).map(|language| language.as_str().to_owned());
        assert_eq!([parse("PT_br"), parse("zh-hant-tw")], [Some("pt-BR".into()), Some("zh-Hant-TW".into())]);
        assert_eq!(["", "French", "f", "fr-", "fr CA", "x-own"].map(parse), [const { None }; 6]);
    }

    #[test]
    fn a_reader_gets_a_shorter_tag_then_a_variant_then_the_original() {
        let tag = |text| Language::parse(text).expect("a tag");
        let others = ["en-US", "fr", "fr-BE", "fr-CA", "pt-BR", "zh-Hans", "zh-Hant"].map(|text| (tag(text), text));
        let translations = Translations { original: Some(tag("en")), others: others.into() };
        for (reader, expected) in [
            ("fr-CA", Some("fr-CA")),
            ("fr-CA-u-ca-gregory", Some("fr-CA")),
            ("fr-CH", Some("fr")),
            ("pt-PT", Some("pt-BR")),
            ("zh-TW", Some("zh-Hant")),
            ("zh-CN", Some("zh-Hans")),
            ("en-US", Some("en-US")),
            ("en-GB", None),
            ("frr", None),
        ] {
            assert_eq!(translations.best_for(Some(&tag(reader))).map(|(_, text)| *text), expected, "{reader}");
        }
    }
}
