//! Who may publish to a topic, and what becomes of a member's publication under a reserved one.

use waypost_model::{PublicationKey, PublicationRecord, Refusal, SpaceRecord};

use super::Editor;
use crate::catalog::Viewer;

/// Every rule that fits one of the topics must admit a member, and a reserved topic needs a rule of its own.
pub fn check_rules(settings: &SpaceRecord, viewer: Viewer<'_>, record: &PublicationRecord) -> Result<(), Refusal> {
    let Some(member) = viewer.user().filter(|_| !viewer.is_staff()) else { return Ok(()) };
    let groups = &member.record.groups;
    let closed = settings.topic_rules.iter().find(|rule| rule.topic.fits_any(&record.topics) && !rule.admits(groups));
    let detail = match (closed, settings.reserved_against(&record.topics, groups)) {
        (Some(rule), _) => format!("only staff and some groups may publish to `{}`", rule.topic.as_id()),
        (None, Some(reserved)) => {
            format!("only staff may publish to `{}`, unless a topic rule for it admits others", reserved.as_id())
        }
        (None, None) => return Ok(()),
    };
    Err(Refusal::forbidden(detail).at("/topics"))
}

impl Editor<'_> {
    /// Makes an edit to the topic rules or to an author, which may hold some of these publications back or release
    /// them.
    pub(super) fn change_topic_rights<T>(&mut self, keys: Vec<PublicationKey>, edit: impl FnOnce(&mut Self) -> T) -> T {
        let publications = keys.into_iter().map(|key| &self.catalog().publications[key]);
        let before = Vec::from_iter(publications.map(|each| (self.catalog().is_held(each), each.clone())));
        let result = edit(self);
        for (was_held, publication) in before {
            if was_held != self.catalog().is_held(&publication) {
                self.rules.reconsider_publication(self.tx, &publication);
            }
        }
        result
    }
}
