//! What a user reports besides where they are. A change delivers what now matches.

use waypost_model::{Attrs, Code, ContextRow, Id, Reads, Refusal, Row, RowKey, UserKey};

use super::waiting::Recheck;
use crate::{Reply, Space, Viewer};

/// They describe one fix, so the next fix clears them.
const MOTION: [&str; 2] = ["speed_mps", "heading_deg"];

impl Space {
    pub(crate) fn put_context(&mut self, viewer: Viewer<'_>, user: &Id, context: Attrs) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?.key;
        self.check_context_size(&context, "")?;
        self.check_room_for_context(viewer, user, &context)?;
        let changed = self.store_context(user, context.clone());
        self.look_again(user, Recheck::Reading(changed));
        Ok(Reply::Context(context))
    }

    /// The context after a report. `None` if the report leaves it alone.
    pub(crate) fn merged_context(
        &self,
        viewer: Viewer<'_>,
        user: UserKey,
        given: &Attrs,
        has_fix: bool,
    ) -> Result<Option<Attrs>, Refusal> {
        let old = self.visitors.get(&user).and_then(|visitor| visitor.context.as_map());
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
            self.check_context_size(&merged, "/context")?;
            self.check_room_for_context(viewer, user, &merged).map_err(|refusal| refusal.at("/context"))?;
        }
        Ok(Some(merged))
    }

    /// Returns what that changed.
    pub(crate) fn store_context(&mut self, user: UserKey, context: Attrs) -> Reads {
        let Some(visitor) = self.visitors.get_mut(&user).filter(|visitor| visitor.context != context) else {
            return Reads::empty();
        };
        visitor.context = context.clone();
        match context.as_map() {
            Some(_) => self.journal.put(Row::Context(ContextRow { user, context })),
            None => self.journal.delete(RowKey::Context(user)),
        }
        Reads::CONTEXT
    }

    fn check_context_size(&self, context: &Attrs, pointer: &str) -> Result<(), Refusal> {
        let limit = self.quotas.context_bytes;
        if serde_json::to_vec(&context.as_map()).is_ok_and(|json| json.len() <= limit) {
            return Ok(());
        }
        Err(Refusal::new(Code::OverLimit, format!("over the limit of {limit} bytes in a user's context")).at(pointer))
    }
}
