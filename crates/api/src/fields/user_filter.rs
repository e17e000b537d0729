//! Filters about a watched user, and what a notification about one includes.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use waypost_model::{self as model, Code, FilterName, Refusal, UserCondition, UserReads};

use super::selection::bad_filter;
use crate::Limits;

/// A presence subscription's `filter`, which may read the event's place.
pub fn at_place(text: &str, limits: &Limits, pointer: &str) -> Result<UserCondition, Refusal> {
    UserCondition::parse(text, limits.filters()).map_err(|error| bad_filter(&error, pointer))
}

pub fn anywhere(text: &str, limits: &Limits, pointer: &str) -> Result<UserCondition, Refusal> {
    let filter = at_place(text, limits, pointer)?;
    let checked = filter.check_names(|name, used| {
        let cause = || format!("there is no one place here (use `user.places` or `user.place_kinds`), so there is never a value for `{}`", used.name);
        name.reads().contains(UserReads::PLACE).then(cause)
    });
    checked.map(|()| filter).map_err(|error| bad_filter(&error, pointer))
}

/// A state's `holds`. A timer must be able to tell when time alone changes it.
pub fn holds(text: &str, limits: &Limits) -> Result<UserCondition, Refusal> {
    let detail = "`holds`: compare `user.still_s` and `user.silent_s` by themselves, with `<`, `<=`, `>`, `>=` or \
                  BETWEEN, as in `user.still_s > 15 * 60`";
    Some(anywhere(text, limits, "/holds")?)
        .filter(UserCondition::has_thresholds)
        .ok_or_else(|| Refusal::new(Code::InvalidFilter, detail).at("/holds"))
}

/// What a notification about a user may carry: their `fix`, their `context`, or details of the `place`.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Include {
    Fix,
    Context,
    Place,
}

impl Include {
    pub fn checked(list: Option<Vec<Self>>) -> model::Include {
        let [fix, context, place] =
            [Self::Fix, Self::Context, Self::Place].map(|each| list.iter().any(|list| list.contains(&each)));
        model::Include { fix, context, place }
    }

    pub fn shown(model::Include { fix, context, place }: model::Include) -> Option<Vec<Self>> {
        let all = [(Self::Fix, fix), (Self::Context, context), (Self::Place, place)];
        Some(Vec::from_iter(all.into_iter().filter_map(|(each, is_wanted)| is_wanted.then_some(each))))
            .filter(|list| !list.is_empty())
    }
}
