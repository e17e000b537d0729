//! Refuses a filter that uses a name which can never have a value where that filter is evaluated.
//!
//! Only new input is checked. Stored records are not, so older ones still open.

use waypost_filter::NameUse;
use waypost_model::{Condition, FilterName, Name, PublicationRecord, Reads, Refusal, SubscriptionKind};

use super::selection::bad_filter;

/// `why_not` returns the reason why a name can have no value, or `None` if it can have one.
fn check(
    condition: Option<&Condition>,
    pointer: &str,
    why_not: impl Fn(&Name, &NameUse) -> Option<&'static str>,
) -> Result<(), Refusal> {
    let objection = |name: &Name, used: &NameUse| {
        let (cause, given) = (why_not(name, used)?, &used.name);
        let hint = match name {
            Name::Attribute(_) => {
                format!(" (the reader's attribute is `me.{given}`, and their context `context.{given}`)")
            }
            _ => String::new(),
        };
        Some(format!("{cause}{hint}, so there is never a value for `{given}`"))
    };
    condition.map_or(Ok(()), |condition| condition.check_names(objection)).map_err(|error| bad_filter(&error, pointer))
}

pub fn check_subscription(kind: &SubscriptionKind, when: Option<&Condition>) -> Result<(), Refusal> {
    check(when, "/when", |name, _| match kind {
        SubscriptionKind::Content(_) | SubscriptionKind::Related(_) => None,
        SubscriptionKind::Visits(_) | SubscriptionKind::Proximity(_) | SubscriptionKind::State(_)
            if name.reads().contains(Reads::PUBLICATION) =>
        {
            Some("a subscription to people reads no publication")
        }
        SubscriptionKind::Proximity(_) if name.reads().contains(Reads::PLACE) => Some("proximity happens in no place"),
        SubscriptionKind::State(_) if name.reads().contains(Reads::PLACE) => Some("a state happens in no place"),
        SubscriptionKind::Visits(_) | SubscriptionKind::Proximity(_) | SubscriptionKind::State(_) => None,
    })
}

/// A publication's `when` and its audience's `where` read only that publication, so its missing fields are known now. A
/// name that is tested for NULL may be missing, because one filter may be reused for many publications.
pub fn check_publication(record: &PublicationRecord) -> Result<(), Refusal> {
    let why_not = |name: &Name, used: &NameUse| match name {
        _ if used.is_tested_for_null => None,
        Name::Attribute(path) if record.attrs.at(path).is_none() => Some("the publication has no such attribute"),
        Name::PubTitle if record.title.is_none() => Some("the publication has no title"),
        Name::PubText if record.text.is_none() => Some("the publication has no text"),
        Name::PubRadius if record.radius_m().is_none() => Some("the publication's area is no circle"),
        Name::SourceId | Name::SourceGroups | Name::SourcePlaces if record.anonymous => {
            Some("the publication is anonymous")
        }
        _ if record.places.is_empty() && (*name == Name::PubPlaces || name.reads().contains(Reads::PLACE)) => {
            Some("the publication has no `places`")
        }
        _ => None,
    };
    check(record.when.as_ref(), "/when", why_not)?;
    check(record.audience.policy.as_ref(), "/audience/where", why_not)
}
