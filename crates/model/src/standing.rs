//! Standing publications: their priority, revisions and cancellation, and who has been told.

use minicbor::{Decode, Encode};

use crate::{Id, Language, PublicationKey, PublicationTexts, Time, Translations, UserKey};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(index_only)]
pub enum Priority {
    #[default]
    #[n(0)]
    Normal,
    #[n(1)]
    High,
    /// It passes schedules and caps, and is sent before all that waits.
    #[n(2)]
    Critical,
}

impl Priority {
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::High => "high",
            Self::Critical => "critical",
        }
    }

    /// `None` for the default, which rows leave out.
    pub fn if_raised(self) -> Option<Self> {
        (self != Self::Normal).then_some(self)
    }
}

/// What the engine keeps about one revision of a standing publication.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Standing {
    /// From 1.
    #[n(0)]
    pub revision: u32,
    #[n(1)]
    pub revised_at: Time,
    /// The last revision of which all recipients were told. An earlier notification that still waits is not sent.
    #[n(2)]
    pub announced: u32,
    /// Set in the last revision of a publication that was cancelled.
    #[n(3)]
    pub cancellation: Option<AllClear>,
    #[n(4)]
    pub is_from_cap: bool,

    /// The first revision, or the one that brought the publication back after it had expired.
    #[n(6)]
    pub began: u32,
}

/// The words of a cancellation.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct AllClear {
    #[n(0)]
    pub title: Option<String>,
    #[n(1)]
    pub text: Option<String>,
    #[n(2)]
    pub translations: Option<Box<Translations<PublicationTexts>>>,
}

impl AllClear {
    pub fn has_words(&self) -> bool {
        self.all_texts().next().is_some()
    }

    pub fn all_texts(&self) -> impl Iterator<Item = &String> {
        let translated = self.translations.iter().flat_map(|all| all.others.values());
        [&self.title, &self.text].into_iter().chain(translated.flat_map(|each| [&each.title, &each.text])).flatten()
    }
}

/// A deleted publication's title in each language, so that its cancellation can name it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Titles {
    #[n(0)]
    pub original: String,
    #[n(1)]
    pub translations: Option<Translations<Option<String>>>,
}

impl Titles {
    pub fn for_reader(&self, reader: Option<&Language>) -> &str {
        let translated = self.translations.as_ref().and_then(|all| all.best_for(reader));
        translated.and_then(|(_, title)| title.as_deref()).unwrap_or(&self.original)
    }
}

/// Which of 64 users with consecutive keys have been told of a standing publication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct ToldRow {
    #[n(0)]
    pub publication: PublicationKey,
    #[n(1)]
    pub page: u64,
    #[n(2)]
    pub bits: u64,
}

impl ToldRow {
    /// The page that has this user, and their bit in it.
    pub fn position_of(user: UserKey) -> (u64, u64) {
        (user.0 / 64, 1 << (user.0 % 64))
    }
}

/// A notification about one revision of a standing publication.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AlertBody {
    #[n(0)]
    pub publication: PublicationKey,
    #[n(1)]
    pub publication_id: Id,
    #[n(2)]
    pub revision: u32,
    /// `None` when the reader first gets the publication.
    #[n(3)]
    pub update: Option<crate::UpdateEvent>,
    #[n(4)]
    pub priority: Priority,
    #[n(5)]
    pub place: Option<Id>,
    /// The reader's address that the publication covers.
    #[n(6)]
    pub address: Option<Id>,
}

/// What a receipt for a standing publication records besides who got it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Evidence {
    #[n(0)]
    pub revision: u32,
    /// When the notification was made. For a channel's outcome, when that came about.
    #[n(1)]
    pub at: Time,
    #[n(2)]
    pub priority: Priority,
    /// Staff could not have aimed the delivery at a few people, so it may count in their approximate totals.
    #[n(3)]
    pub is_unaimed: bool,
    /// The subscription that matched. An update falls back on its channels.
    #[n(4)]
    pub subscription: Option<crate::SubscriptionKey>,
    /// The revision whose words a channel sent, if the publication had changed while the send waited.
    #[n(5)]
    pub sent_revision: Option<u32>,
    /// The user's address that the publication covered, which its updates name too.
    #[n(6)]
    pub address: Option<Id>,
}

/// When a user's read mark reached a `seq`. It is stored only if that passed a standing publication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct ReadTimeRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub seq: u64,
    #[n(2)]
    pub at: Time,
}
