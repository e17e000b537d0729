//! What standing publications add: a priority, a cancellation, the list of those in force, and what a CAP message did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{self as engine, Catalog, Viewer};
use waypost_model::{self as model, AllClear, PublicationRow, PublicationTexts, Refusal};

use super::publication::Item;
use crate::{
    common::{
        edit::MergePatch,
        json::nested_object,
        values::{Language, Name, WireTime},
    },
    fields::{shape::Area, translations},
};

/// Apps read the list of alerts often, so it leaves out a larger area.
const MAX_LISTED_VERTICES: usize = 2000;

/// `high` and `critical` use each provider's urgent form. `critical` also passes schedules, `unless_read_s` and
/// `max_per`, and goes ahead of all waiting sends.
#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    Normal,
    High,
    Critical,
}

impl Priority {
    /// `None` for normal.
    pub fn shown(priority: model::Priority) -> Option<Self> {
        match priority {
            model::Priority::Normal => None,
            model::Priority::High => Some(Self::High),
            model::Priority::Critical => Some(Self::Critical),
        }
    }

    /// `None` for normal.
    pub fn stored(self) -> Option<model::Priority> {
        match self {
            Self::Normal => None,
            Self::High => Some(model::Priority::High),
            Self::Critical => Some(model::Priority::Critical),
        }
    }
}

/// Refuses a patch that rewords a standing publication and says nothing of a translation, whose readers would be sent
/// the old instruction as the new one. The patch may give the translation's words again, or remove them.
pub fn require_fresh_translations(row: &PublicationRow, MergePatch(patch): &MergePatch) -> Result<(), Refusal> {
    let record = &row.record;
    let is_open_to_change = row.is_standing() && row.cancellation().is_none();
    for (language, texts) in record.translations.iter().filter(|_| is_open_to_change).flat_map(|all| &all.others) {
        let tag = language.as_str();
        for (field, original, translated) in
            [("title", &record.title, &texts.title), ("text", &record.text, &texts.text)]
        {
            let is_reworded = patch.get(field).is_some_and(|new| new.as_str() != original.as_deref());
            // A null at any level removes the words.
            let given = patch.get("translations").and_then(|all| {
                [tag, field]
                    .into_iter()
                    .try_fold(all, |value, key| if value.is_null() { Some(value) } else { value.get(key) })
            });
            if is_reworded && translated.is_some() && given.is_none() {
                let detail =
                    format!("the {tag} translation still has the old {field}; give its {field} too, or remove it");
                return Err(Refusal::invalid(format!("/translations/{tag}/{field}"), detail));
            }
        }
    }
    Ok(())
}

/// The words of an all-clear. With none, recipients are only told what was cancelled.
#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AllClearFields {
    title: Option<String>,
    text: Option<String>,
    /// The language of `title` and `text`.
    language: Option<Language>,
    /// The words in other languages, by language tag.
    #[schema(value_type = Option<BTreeMap<String, AllClearTranslation>>)]
    translations: Option<BTreeMap<Language, AllClearTranslation>>,
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct AllClearTranslation {
    title: Option<String>,
    text: Option<String>,
}

nested_object!(AllClearTranslation);

impl AllClearFields {
    pub fn checked(self) -> Result<AllClear, Refusal> {
        let texts = |AllClearTranslation { title, text }| Ok(PublicationTexts { title, text, attachments: None });
        let translations = translations::checked(self.language, self.translations, texts)?;
        Ok(AllClear { title: self.title, text: self.text, translations })
    }
}

#[derive(Serialize, ToSchema)]
pub struct Cancellation {
    #[serde(flatten)]
    words: AllClearFields,
    at: WireTime,
}

impl Cancellation {
    pub fn of(row: &PublicationRow) -> Option<Self> {
        let AllClear { title, text, translations } = row.cancellation()?;
        let texts =
            |each: &PublicationTexts| AllClearTranslation { title: each.title.clone(), text: each.text.clone() };
        let words = AllClearFields {
            title: title.clone(),
            text: text.clone(),
            language: translations::original(translations.as_deref()),
            translations: translations::others(translations.as_deref(), texts),
        };
        Some(Self { words, at: WireTime(row.ends_at()?) })
    }
}

#[derive(Serialize, ToSchema)]
pub struct AlertsInForce {
    /// The most urgent come first.
    items: Vec<AlertInForce>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct AlertInForce {
    item: Item,
    /// Whether it concerns the user now. It is false once they have left its area, and have no address there.
    applies: bool,
    /// The user's address that it covers.
    address: Option<Name>,
    /// The place in which it concerns the user.
    place: Option<Name>,
    /// Absent if it has over 2000 vertices. The publication itself has the area.
    area: Option<Area>,
}

impl AlertsInForce {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, alerts: Vec<engine::AlertInForce>) -> Self {
        let shown = |alert: engine::AlertInForce| {
            let publication = catalog.publications.get(alert.publication)?;
            let area = publication.record.area.as_ref().filter(|area| area.vertex_count() <= MAX_LISTED_VERTICES);
            catalog.in_audience(viewer, publication).then(|| AlertInForce {
                item: Item::new(catalog, viewer, publication),
                applies: alert.applies,
                address: alert.address.map(Name),
                place: alert.place.map(Name),
                area: Area::shown(area),
            })
        };
        Self { items: alerts.into_iter().filter_map(shown).collect() }
    }
}

/// What a CAP message did.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct CapOutcome {
    /// The first of `publications`.
    publication: Option<Name>,
    /// A message whose infos have different areas makes a publication for each.
    publications: Vec<Name>,
    action: CapAction,
    /// What was repaired or assumed, or why the message was ignored.
    warnings: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum CapAction {
    Created,
    Updated,
    Cancelled,
    Unchanged,
    Ignored,
}

impl From<model::CapOutcome> for CapOutcome {
    fn from(model::CapOutcome { action, publications, warnings }: model::CapOutcome) -> Self {
        Self {
            publication: publications.first().map(Name::from),
            publications: publications.into_iter().map(Name).collect(),
            action: match action {
                model::CapAction::Created => CapAction::Created,
                model::CapAction::Updated => CapAction::Updated,
                model::CapAction::Cancelled => CapAction::Cancelled,
                model::CapAction::Unchanged => CapAction::Unchanged,
                model::CapAction::Ignored => CapAction::Ignored,
            },
            warnings,
        }
    }
}
