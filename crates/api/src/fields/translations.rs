//! The `language` and `translations` fields of a record.

use std::collections::BTreeMap;

use waypost_engine::Viewer;
use waypost_model::{Code, Refusal, Translations};

use crate::common::values::Language;

pub const MAX_LANGUAGES: usize = 50;

pub fn check_count(count: usize, pointer: &str) -> Result<(), Refusal> {
    let too_many = || Refusal::new(Code::OverLimit, format!("over the limit of {MAX_LANGUAGES} languages")).at(pointer);
    if count > MAX_LANGUAGES { Err(too_many()) } else { Ok(()) }
}

pub fn checked<W, T>(
    original: Option<Language>,
    others: Option<BTreeMap<Language, W>>,
    check: impl Fn(W) -> Result<T, Refusal>,
) -> Result<Option<Box<Translations<T>>>, Refusal> {
    let (original, others) = (original.map(|language| language.0), others.unwrap_or_default());
    check_count(others.len(), "/translations")?;
    let check_one = |(Language(language), texts): (Language, W)| {
        let pointer = format!("/translations/{}", language.as_str());
        if original.as_ref() == Some(&language) {
            return Err(Refusal::invalid(
                pointer,
                format!("`{}` is already the original's `language`", language.as_str()),
            ));
        }
        let within =
            |refusal: Refusal| Refusal { pointer: Some(pointer + refusal.pointer.as_deref().unwrap_or("")), ..refusal };
        Ok((language, check(texts).map_err(within)?))
    };
    let others: BTreeMap<_, _> = others.into_iter().map(check_one).collect::<Result<_, _>>()?;
    Ok((original.is_some() || !others.is_empty()).then(|| Box::new(Translations { original, others })))
}

pub fn original<T>(all: Option<&Translations<T>>) -> Option<Language> {
    all?.original.as_ref().map(Language::from)
}

pub fn others<T, W>(all: Option<&Translations<T>>, show: impl Fn(&T) -> W) -> Option<BTreeMap<Language, W>> {
    let others = &all.filter(|all| !all.others.is_empty())?.others;
    Some(others.iter().map(|(language, texts)| (language.into(), show(texts))).collect())
}

/// The key of the translation that suits the viewer.
pub fn best<T>(all: Option<&Translations<T>>, viewer: Viewer<'_>) -> Option<Language> {
    all?.best_for(viewer.language()).map(|(language, _)| language.into())
}
