// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stop {
    pub publication: String,
    /// The number that a visitor keys in. It must name the same publication in all of a space's tours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u64>,
}

impl Stop {
    pub fn new(publication: impl Into<String>) -> Self {
        Self { publication: publication.into(), number: None }
    }

    /// The number that a visitor keys in. It must name the same publication in all of a space's tours.
    pub fn with_number(mut self, number: u64) -> Self {
        self.number = Some(number);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tour {
    pub title: String,
    /// The stops, in order. A reader gets only those whose publications they may read.
    pub stops: Vec<Stop>,
    pub id: String,
    /// The language of `title` and `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The key in `translations` that suits the caller's language. Absent if the original does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reader_language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The title and text in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, TourTranslation>>,
}

impl From<Tour> for TourFields {
    fn from(whole: Tour) -> Self {
        Self {
            title: whole.title,
            stops: whole.stops,
            language: whole.language,
            text: whole.text,
            translations: whole.translations,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TourFields {
    pub title: String,
    /// The stops, in order. A reader gets only those whose publications they may read.
    pub stops: Vec<Stop>,
    /// The language of `title` and `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The title and text in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, TourTranslation>>,
}

impl TourFields {
    pub fn new(title: impl Into<String>, stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
        Self {
            title: title.into(),
            stops: stops.into_iter().map(Into::into).collect(),
            language: None,
            text: None,
            translations: None,
        }
    }

    /// The language of `title` and `text`.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }

    pub fn with_text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    /// The title and text in other languages, by language tag.
    pub fn with_translations(
        mut self,
        translations: impl IntoIterator<Item = (impl Into<String>, impl Into<TourTranslation>)>,
    ) -> Self {
        self.translations = Some(translations.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TourStop {
    pub item: Item,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TourStops {
    /// The stops, in order.
    pub items: Vec<TourStop>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TourTranslation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl TourTranslation {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }
}
