//! How a space's visitor app looks.

use std::collections::BTreeMap;

use minicbor::{Decode, Encode};

use crate::{Id, Language};

/// Anyone may read it, even without a token.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct AppRecord {
    #[n(0)]
    pub name: Option<String>,
    /// The id of an image attachment.
    #[n(1)]
    pub logo: Option<Id>,
    /// As `#rrggbb`.
    #[n(2)]
    pub color: Option<String>,
    #[n(3)]
    pub languages: Option<Vec<Language>>,
    #[n(4)]
    pub screens: Option<Vec<Screen>>,
    /// Texts that replace the app's own, by language and then by key.
    #[n(5)]
    pub words: BTreeMap<Language, BTreeMap<String, String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Screen {
    #[n(0)]
    Here,
    #[n(1)]
    Explore,
    #[n(2)]
    Tours,
    #[n(3)]
    Map,
    #[n(4)]
    Interests,
    #[n(5)]
    Feed,
    #[n(6)]
    Group,
    #[n(7)]
    Inbox,
}
