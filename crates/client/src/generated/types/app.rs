// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// How the visitor's app looks in one space. Anyone may read these settings, without a token.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AppSettings {
    /// The main color, such as `#1d5c63`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// The languages that a visitor can choose. The first is used if the phone asks for none of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub languages: Option<Vec<String>>,
    /// The id of an image that the caller uploaded. A square one of 192 pixels or more is also the installed app's
    /// icon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logo: Option<String>,
    /// The name in the app's header, tab and icon, and on printed codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The screens that may show. By default, all. A screen that has nothing to offer stays hidden.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screens: Option<Vec<Screen>>,
    /// Texts that add to the app's own or replace them, by language tag and then by key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<BTreeMap<String, BTreeMap<String, String>>>,
}

impl AppSettings {
    pub fn new() -> Self {
        Self::default()
    }

    /// The main color, such as `#1d5c63`.
    pub fn with_color(mut self, color: impl Into<String>) -> Self {
        self.color = Some(color.into());
        self
    }

    /// The languages that a visitor can choose. The first is used if the phone asks for none of them.
    pub fn with_languages(mut self, languages: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.languages = Some(languages.into_iter().map(Into::into).collect());
        self
    }

    /// The id of an image that the caller uploaded. A square one of 192 pixels or more is also the installed app's
    /// icon.
    pub fn with_logo(mut self, logo: impl Into<String>) -> Self {
        self.logo = Some(logo.into());
        self
    }

    /// The name in the app's header, tab and icon, and on printed codes.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The screens that may show. By default, all. A screen that has nothing to offer stays hidden.
    pub fn with_screens(mut self, screens: impl IntoIterator<Item = impl Into<Screen>>) -> Self {
        self.screens = Some(screens.into_iter().map(Into::into).collect());
        self
    }

    /// Texts that add to the app's own or replace them, by language tag and then by key.
    pub fn with_words(
        mut self,
        words: impl IntoIterator<Item = (impl Into<String>, impl Into<BTreeMap<String, String>>)>,
    ) -> Self {
        self.words = Some(words.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }
}

words! {
    Screen {
        Here = "here",
        Explore = "explore",
        Tours = "tours",
        Map = "map",
        Interests = "interests",
        Feed = "feed",
        Group = "group",
        Inbox = "inbox",
    }
}
