//! What the analyser hands in: suggestions for `related` subscriptions, its cursor, and embeddings.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{Refusal, Row, Time, VectorRow};

use super::Editor;
use crate::{catalog::Viewer, command::Analysis};

impl Editor<'_> {
    /// The analyser's cursor moves in the same commit, so a crash neither loses a suggestion nor repeats one.
    pub fn suggest(&mut self, viewer: Viewer<'_>, analysis: &Analysis) -> Result<(), Refusal> {
        viewer.require_service("suggest publications")?;
        let mut offered = HashSet::default();
        for group in analysis.suggestions.chunk_by(|one, next| one.likeness.publication == next.likeness.publication) {
            self.tx.begin_command(self.rules.timeline());
            let publication = self.catalog().publications.get(group[0].likeness.publication);
            let author = publication.and_then(|publication| self.catalog().member_author(publication));
            self.partition.set_cause(self.rules, self.tx, author);
            self.partition.suggest(self.rules, self.tx, group, &mut offered);
            self.end_command();
        }
        self.move_analysis_to(analysis.through);
        Ok(())
    }

    pub(super) fn move_analysis_to(&mut self, order: Time) {
        if order > self.catalog().analysed {
            self.rules.store(self.tx, Row::Analysed(order));
        }
    }

    /// The store drops each vector once it finds its publication gone.
    pub fn store_vectors(&mut self, viewer: Viewer<'_>, rows: Vec<Arc<VectorRow>>) -> Result<(), Refusal> {
        viewer.require_service("store embeddings")?;
        for row in rows.into_iter().filter(|row| self.rules.catalog().publications.get(row.publication).is_some()) {
            self.tx.put(Row::Vector(row));
        }
        Ok(())
    }
}
