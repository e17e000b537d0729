//! A user's context: what they report besides where they are.

use waypost_model::{Attrs, ContextRow, Refusal, Row, RowKey};

use super::{Effect, Mover};
use crate::catalog::Viewer;

/// These keys describe one fix, so the next fix clears them.
pub(super) const MOTION: [&str; 2] = ["speed_mps", "heading_deg"];

impl Mover<'_> {
    pub fn put_context(&mut self, viewer: Viewer<'_>, context: Attrs) -> Result<Option<Effect>, Refusal> {
        self.rules.check_context(viewer, self.key, &context)?;
        Ok(self.store_context(context).then_some(Effect::ContextChanged(self.key)))
    }

    /// The context after a report that carries `given`. `None` if the report leaves it alone.
    pub(super) fn merged_context(
        &self,
        viewer: Viewer<'_>,
        given: &Attrs,
        has_fix: bool,
    ) -> Result<Option<Attrs>, Refusal> {
        let old = self.user.context.as_map();
        let clears_motion = has_fix && old.is_some_and(|old| MOTION.iter().any(|key| old.contains_key(*key)));
        if !clears_motion && given.as_map().is_none() {
            return Ok(None);
        }
        let mut merged = old.cloned().unwrap_or_default();
        merged.retain(|key, _| !(has_fix && MOTION.contains(&key.as_str())));
        for (key, value) in given.as_map().into_iter().flatten() {
            _ = if value.is_null() { merged.remove(key) } else { merged.insert(key.clone(), value.clone()) };
        }
        let merged = Attrs::from(merged);
        if given.as_map().is_some() {
            self.rules.check_context(viewer, self.key, &merged).map_err(|refusal| refusal.at("/context"))?;
        }
        Ok(Some(merged))
    }

    /// Returns whether the context has changed.
    pub(super) fn store_context(&mut self, context: Attrs) -> bool {
        if self.user.context == context {
            return false;
        }
        self.user.context = context.clone();
        match context.as_map() {
            Some(_) => self.tx.put(Row::Context(ContextRow { user: self.key, context })),
            None => self.tx.delete(RowKey::Context(self.key)),
        }
        true
    }
}
