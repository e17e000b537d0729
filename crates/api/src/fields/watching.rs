//! The parts of a subscription that say whom it watches, where it listens, and which events it wants.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, PlaceSelector, Refusal, Scope};

use super::shape::{self, Geometry};
use crate::common::{
    json::nested_object,
    values::{Amount, Name, distinct_ids, id_set, names},
};

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Enter,
    Exit,
    Dwell,
    Cross,
    Reached,
    Dropped,
    Began,
    Ended,
}

/// Selects users by id, or by group. Give either `users` or `group`.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Who {
    users: Option<Vec<Name>>,
    group: Option<Name>,
}

nested_object!(Who);

impl Who {
    pub fn checked(who: Option<Self>, field: &str) -> Result<model::Who, Refusal> {
        match who.map(|who| (who.users, who.group)) {
            None => Ok(model::Who::Everyone),
            Some((Some(users), None)) => Ok(model::Who::Users(id_set(users))),
            Some((None, Some(group))) => Ok(model::Who::Group(group.0)),
            Some(_) => Err(Refusal::invalid(format!("/{field}"), format!("`{field}` takes either `users` or `group`"))),
        }
    }

    pub fn shown(who: &model::Who) -> Option<Self> {
        match who {
            model::Who::Everyone => None,
            model::Who::Users(users) => Some(Self { users: Some(names(users)), group: None }),
            model::Who::Group(group) => Some(Self { users: None, group: Some(group.into()) }),
        }
    }
}

/// Where a subscription listens: places by id or by kind, with their descendants, or an area. Give one of `places`,
/// `kind` and `geometry`.
#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
// The OpenAPI document and the SDKs call this type `Afar`.
#[schema(as = Afar)]
pub struct FromSelector {
    #[schema(min_items = 1)]
    places: Option<Vec<Name>>,
    kind: Option<Name>,
    geometry: Option<Geometry>,
    radius_m: Option<Amount>,
}

nested_object!(FromSelector);

impl FromSelector {
    pub fn checked(self) -> Result<Scope, Refusal> {
        match (self.places, self.kind, shape::checked(self.geometry, self.radius_m, "/from")?) {
            (Some(places), None, None) => Ok(Scope::From(PlaceSelector::Places(distinct_ids(places, "/from/places")?))),
            (None, Some(kind), None) => Ok(Scope::From(PlaceSelector::Kind(kind.0))),
            (None, None, Some(area)) => Ok(Scope::FromArea(area)),
            _ => Err(Refusal::invalid("/from", "`from` takes one of `places`, `kind` and `geometry`")),
        }
    }

    pub fn shown(scope: &Scope) -> Option<Self> {
        match scope {
            Scope::From(PlaceSelector::Places(ids)) => Some(Self { places: Some(names(ids)), ..Self::default() }),
            Scope::From(PlaceSelector::Kind(kind)) => Some(Self { kind: Some(kind.into()), ..Self::default() }),
            Scope::FromArea(area) => {
                let (geometry, radius_m) = shape::shown(Some(area));
                Some(Self { geometry, radius_m, ..Self::default() })
            }
            Scope::Here | Scope::Within(_) | Scope::From(PlaceSelector::Everywhere) => None,
        }
    }
}
