//! The `related` subscription. The analyser finds what is close; here it is checked, numbered and stored.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{Body, Refusal, Row, SubscriptionKind, Time, VectorRow};

use super::{Draft, budgets::steps_for, inbox::Items};
use crate::{Analysis, Reply, Space, Suggestion, Viewer, state::Delivery};

impl Space {
    /// The cursor moves in the same outcome, so a crash neither loses a suggestion nor repeats one.
    pub(crate) fn suggest(&mut self, viewer: Viewer<'_>, analysis: &Analysis) -> Result<Reply, Refusal> {
        viewer.require_service("suggest publications")?;
        let mut offered = HashSet::default();
        for group in analysis.suggestions.chunk_by(|one, next| one.likeness.publication == next.likeness.publication) {
            self.begin_command();
            let publication = self.catalog.publications.get(group[0].likeness.publication);
            self.set_cause(publication.and_then(|publication| self.catalog.member_author(publication)));
            let first_copy = |each: &Suggestion| {
                self.draft_suggestion(each).filter(|_| offered.insert((each.user, each.fingerprint)))
            };
            self.drafts = group.iter().filter_map(first_copy).collect();
            self.send_drafts();
        }
        self.move_analysis_to(analysis.through);
        Ok(Reply::Done)
    }

    pub(crate) fn move_analysis_to(&mut self, order: Time) {
        if order > self.catalog.analysed {
            self.catalog.analysed = order;
            self.journal.put(Row::Analysed(order));
        }
    }

    fn draft_suggestion(&self, Suggestion { user, subscriptions, likeness, .. }: &Suggestion) -> Option<Draft> {
        let (catalog, visitor) = (&self.catalog, self.visitors.get(user)?);
        let (owner, publication) = (catalog.users.get(*user)?, catalog.publications.get(likeness.publication)?);
        // They may have walked in on it since the analyser read their inbox.
        let mut stays = visitor.delivered.iter().filter(|stay| stay.withheld.is_none());
        if publication.first_live? <= catalog.analysed
            || !catalog.is_live(publication, self.now)
            || stays.any(|stay| stay.publications.contains(&publication.key))
        {
            return None;
        }
        let inputs = self.scene_of(*user)?.about(publication);
        let open = self.open_account(*user, steps_for(publication));
        let inputs = inputs.charged_to(open.as_ref().map(|open| &open.account));
        let venues = catalog.venues(publication);
        let known = venues.iter().filter(|venue| venue.place.is_none_or(|place| inputs.viewer.knows(place)));
        let scenes = known
            .map(|venue| inputs.in_venue(*venue))
            .filter(|inputs| inputs.holds_for_author(publication.record.when.as_ref()) == Ok(true));
        let wanted =
            subscriptions.iter().filter(|id| catalog.may_suggest(owner, id, publication, inputs.reader.account));
        let row = wanted.filter_map(|id| owner.subscriptions.get(id)).find(|row| {
            let SubscriptionKind::Related(related) = &row.record.kind else { return false };
            scenes.clone().any(|inputs| inputs.fits_reader(&related.selection) && inputs.is_active(row, self.now))
        });
        self.close_account(open);
        let row = row?;
        let Delivery { items: all, tracked, has_repeat, .. } = Delivery::of_items(catalog, None, &[publication])?;
        // Whether it came betrays what they like, so only a service's delivery report counts it.
        let items = Some(Items { all, tracked, has_repeat, place: None, is_telling: true });
        Some(Draft { items, ..Draft::to(row.clone(), Arc::new(Body::Related(likeness.clone())), 0) })
    }

    /// The store drops each once it finds its publication gone.
    pub(crate) fn store_vectors(&mut self, viewer: Viewer<'_>, rows: Vec<Arc<VectorRow>>) -> Result<Reply, Refusal> {
        viewer.require_service("store embeddings")?;
        for row in rows.into_iter().filter(|row| self.catalog.publications.get(row.publication).is_some()) {
            self.journal.put(Row::Vector(row));
        }
        Ok(Reply::Done)
    }
}
