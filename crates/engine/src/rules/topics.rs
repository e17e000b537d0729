//! Who may publish to a topic, and what becomes of a member's publication under a reserved one.

use std::sync::Arc;

use waypost_model::{PublicationKey, PublicationRecord, Refusal};

use crate::{Publication, Space, Viewer};

impl Space {
    /// Every rule that fits one of the topics must admit a member, and a reserved topic needs a rule of its own.
    pub(crate) fn check_topic_rules(&self, viewer: Viewer<'_>, record: &PublicationRecord) -> Result<(), Refusal> {
        let Some(member) = viewer.user().filter(|_| !viewer.is_staff()) else { return Ok(()) };
        let (settings, groups) = (&self.catalog.space.record, &member.record.groups);
        let closed =
            settings.topic_rules.iter().find(|rule| rule.topic.fits_any(&record.topics) && !rule.admits(groups));
        let detail = match (closed, settings.reserved_against(&record.topics, groups)) {
            (Some(rule), _) => format!("only staff and some groups may publish to `{}`", rule.topic.as_id()),
            (None, Some(reserved)) => {
                format!("only staff may publish to `{}`, unless a topic rule for it admits others", reserved.as_id())
            }
            (None, None) => return Ok(()),
        };
        Err(Refusal::forbidden(detail).at("/topics"))
    }

    /// For a change of the topic rules or of an author, which may hold some of these publications or release them.
    pub(crate) fn change_topic_rights<T>(
        &mut self,
        keys: Vec<PublicationKey>,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let publications = keys.into_iter().filter_map(|key| self.catalog.publications.get(key));
        let before: Vec<(bool, Arc<Publication>)> =
            publications.map(|publication| (self.catalog.is_held(publication), publication.clone())).collect();
        let result = change(self);
        for (was_held, publication) in before {
            if was_held != self.catalog.is_held(&publication) {
                self.reconsider_publication(&publication);
            }
        }
        result
    }
}
