//! What a notification about a user includes.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{Included, PlaceSummary};

use crate::{
    common::values::{Attributes, Name},
    locations::history::TimedFix,
};

/// A place as it was when the event happened.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct PlaceDetails {
    id: Name,
    name: Option<String>,
    kind: Option<Name>,
    attrs: Attributes,
}

#[derive(Default)]
pub struct Shown {
    pub fix: Option<Box<TimedFix>>,
    pub context: Option<Attributes>,
    pub places: Option<Vec<PlaceDetails>>,
}

impl From<Included> for Shown {
    fn from(Included { fix, context, places, .. }: Included) -> Self {
        let details = |PlaceSummary { id, name, kind, attrs }| PlaceDetails {
            id: Name(id),
            name,
            kind: kind.map(Name),
            attrs: Attributes(attrs),
        };
        Self {
            fix: fix.map(|(fix, at)| Box::new(TimedFix::new(fix, at))),
            context: context.map(Attributes),
            places: places.map(|places| places.into_iter().map(details).collect()),
        }
    }
}
