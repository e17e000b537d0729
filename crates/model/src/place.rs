//! Places and entities.

use minicbor::{Decode, Encode};

use crate::{Area, Attrs, Id, IdSet, Key, Language, Listing, PlaceKey, Time, Translations, UserKey};

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct PlaceRecord {
    #[n(0)]
    pub name: Option<String>,
    #[n(1)]
    pub kind: Option<Id>,
    #[n(2)]
    pub parent: Option<Id>,
    #[n(3)]
    pub aliases: IdSet,
    #[n(4)]
    pub attrs: Attrs,
    #[n(5)]
    pub audience: Listing,
    #[n(6)]
    pub shape: Option<Area>,
    #[n(7)]
    pub level: Option<f64>,
    #[n(8)]
    pub exclusive: bool,
    #[n(9)]
    pub exit_margin_m: Option<f64>,
    #[n(10)]
    pub settle_s: Option<f64>,
    #[n(11)]
    pub expires_at: Option<Time>,
    #[n(12)]
    pub translations: Option<Box<Translations<PlaceTexts>>>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PlaceTexts {
    #[n(0)]
    pub name: String,
}

impl PlaceRecord {
    pub fn name_for(&self, reader: Option<&Language>) -> Option<&str> {
        let translated = self.translations.as_ref().and_then(|all| all.best_for(reader));
        translated.map(|(_, texts)| texts.name.as_str()).or(self.name.as_deref())
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PlaceRow {
    #[n(0)]
    pub key: PlaceKey,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub record: PlaceRecord,
    #[n(3)]
    pub parent: Option<PlaceKey>,
    /// The member who made it.
    #[n(4)]
    pub owner: Option<UserKey>,
    #[n(5)]
    pub edits: Option<Box<PlaceEdits>>,
    /// `Some(true)` if the place has expired while erasing is held. It then holds no one, but its row stays.
    #[n(6)]
    pub lapsed: Option<bool>,
}

/// When members or staff changed a place's parent, aliases and shape, by `order`. A share with `only_in` is not widened
/// by any change that came after the share was saved.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct PlaceEdits {
    #[n(0)]
    pub parent_since: Option<Time>,
    /// Sorted by alias.
    #[n(1)]
    pub aliases_since: Vec<(Id, Time)>,
    /// The place's earlier shapes, oldest first. Only those under which some share was saved are kept.
    #[n(2)]
    pub shapes: Vec<EarlierShape>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct EarlierShape {
    #[n(0)]
    pub until: Time,
    #[n(1)]
    pub shape: Option<Area>,
    #[n(2)]
    pub level: Option<f64>,
}

impl PlaceRow {
    pub fn has_lapsed(&self) -> bool {
        self.lapsed == Some(true)
    }

    /// The `order` at which the place got its parent. `None` if a service gave it, or it has none.
    pub fn parent_since(&self) -> Option<Time> {
        self.edits.as_ref()?.parent_since
    }

    /// The `order` at which the place got the alias. `None` if a service gave it.
    pub fn alias_since(&self, alias: &Id) -> Option<Time> {
        let aliases = &self.edits.as_ref()?.aliases_since;
        Some(aliases[aliases.binary_search_by(|(each, _)| each.cmp(alias)).ok()?].1)
    }

    /// Any member can draw a place around anyone, so such a place is only in its owner's history.
    pub fn is_in_history_of(&self, user: UserKey) -> bool {
        self.owner.is_none_or(|owner| owner == user)
    }

    pub fn earlier_shapes(&self) -> &[EarlierShape] {
        self.edits.as_ref().map_or(&[], |edits| &edits.shapes)
    }
}

/// What is known of one value of an attribute.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct EntityRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub attribute: Id,
    #[n(2)]
    pub value: Id,
    #[n(3)]
    pub attrs: Attrs,
}
