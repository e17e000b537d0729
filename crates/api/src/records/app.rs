//! The settings of the visitor's app.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, AppRecord, Code, Refusal, stored_bytes};

use crate::{
    common::{
        edit::Shown,
        values::{Language, Name, label},
    },
    fields::translations,
};

/// Every visitor loads all of it before the first screen.
const MAX_WORDS_BYTES: usize = 256 << 10;

/// How the visitor's app looks in one space. Anyone may read these settings, without a token.
#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AppSettings {
    /// The name in the app's header, tab and icon, and on printed codes.
    #[schema(max_length = 256)]
    name: Option<String>,
    /// The id of an image that the caller uploaded. A square one of 192 pixels or more is also the installed app's icon.
    logo: Option<Name>,
    /// The main color, such as `#1d5c63`.
    color: Option<String>,
    /// The languages that a visitor can choose. The first is used if the phone asks for none of them.
    #[schema(min_items = 1, max_items = 50)]
    languages: Option<Vec<Language>>,
    /// The screens that may show. By default, all. A screen that has nothing to offer stays hidden.
    #[schema(min_items = 1)]
    screens: Option<Vec<Screen>>,
    /// Texts that add to the app's own or replace them, by language tag and then by key.
    #[schema(value_type = Option<BTreeMap<String, BTreeMap<String, String>>>)]
    words: Option<BTreeMap<Language, BTreeMap<String, String>>>,
}

impl Shown for AppSettings {}

macro_rules! screens {
    ($($name:ident),*) => {
        #[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
        #[serde(rename_all = "lowercase")]
        enum Screen { $($name),* }

        impl From<Screen> for model::Screen {
            fn from(screen: Screen) -> Self {
                match screen { $(Screen::$name => Self::$name),* }
            }
        }

        impl From<&model::Screen> for Screen {
            fn from(screen: &model::Screen) -> Self {
                match screen { $(model::Screen::$name => Self::$name),* }
            }
        }
    };
}

screens!(Here, Explore, Tours, Map, Interests, Feed, Group, Inbox);

impl AppSettings {
    pub fn checked(self) -> Result<AppRecord, Refusal> {
        let is_hex = |digits: &str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if self.color.as_ref().is_some_and(|color| !color.strip_prefix('#').is_some_and(is_hex)) {
            return Err(Refusal::invalid("/color", "`color` must be `#` and six hex digits, such as `#1d5c63`"));
        }
        translations::check_count(self.languages.as_ref().map_or(0, Vec::len), "/languages")?;
        let words: BTreeMap<_, _> =
            self.words.into_iter().flatten().map(|(language, words)| (language.0, words)).collect();
        if stored_bytes(&words) > MAX_WORDS_BYTES {
            return Err(Refusal::new(Code::OverLimit, format!("over the limit of {MAX_WORDS_BYTES} bytes in `words`"))
                .at("/words"));
        }
        Ok(AppRecord {
            name: label(self.name)?,
            logo: self.logo.map(|logo| logo.0),
            color: self.color.map(|color| color.to_ascii_lowercase()),
            languages: self
                .languages
                .map(|all| distinct(all.into_iter().map(|each| each.0), "languages"))
                .transpose()?,
            screens: self.screens.map(|all| distinct(all.into_iter().map(Into::into), "screens")).transpose()?,
            words,
        })
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>, field: &str) -> Result<Vec<T>, Refusal> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    if kept.is_empty() {
        Err(Refusal::invalid(format!("/{field}"), format!("`{field}` must not be empty")))
    } else {
        Ok(kept)
    }
}

impl From<&AppRecord> for AppSettings {
    fn from(record: &AppRecord) -> Self {
        let words = record.words.iter().map(|(language, words)| (language.into(), words.clone()));
        Self {
            name: record.name.clone(),
            logo: record.logo.as_ref().map(Name::from),
            color: record.color.clone(),
            languages: record.languages.as_ref().map(|all| all.iter().map(Language::from).collect()),
            screens: record.screens.as_ref().map(|all| all.iter().map(Screen::from).collect()),
            words: (!record.words.is_empty()).then(|| words.collect()),
        }
    }
}
