//! Flags: readers' complaints to staff. A flag lasts until staff dismiss it, or what it names is gone.

use std::sync::Arc;

use waypost_model::{CommentKey, FlagRow, Id, Key, PublicationKey, ROW_BYTES, Refusal, Row, RowKey, UserKey};

use super::comments;
use crate::{catalog::Viewer, command::StoredComment, rules::Rules, support::Relation, transaction::Transaction};

const MAX_OPEN_PER_MEMBER: usize = 100;

#[derive(Debug, Default)]
pub struct Flags {
    by_publication: Relation<PublicationKey, Key>,
    by_sender: Relation<UserKey, Key>,
    by_comment_writer: Relation<UserKey, Key>,
}

/// A publication, and perhaps one of its comments with what the disk has of it.
type Flagged<'a> = (&'a Id, Option<(CommentKey, Id, Option<StoredComment>)>);

impl Flags {
    /// A user's second flag for the same thing replaces their first.
    pub fn add(
        &mut self,
        rules: &mut Rules,
        tx: &mut Transaction,
        viewer: Viewer<'_>,
        id: Id,
        (publication, comment): Flagged<'_>,
        reason: Option<String>,
    ) -> Result<(), Refusal> {
        let catalog = rules.catalog();
        let by =
            viewer.key().ok_or_else(|| Refusal::forbidden("the administrator is not a user, and so flags nothing"))?;
        let publication = catalog.find_flaggable(viewer, publication, tx.now())?.key;
        let find =
            |(key, id, stored): (_, Id, _)| Ok::<_, Refusal>((key, comments::existing(catalog, &id, stored)?.writer));
        let (comment, writer) = comment.map(find).transpose()?.unzip();
        let is_same = |old: &&Arc<FlagRow>| (old.publication, old.comment) == (publication, comment);
        let old = self.by_sender.of(&by).map(|key| &catalog.flags[key]).find(is_same);
        if old.is_none() {
            viewer.check_quota("open flags", self.by_sender.count(&by), MAX_OPEN_PER_MEMBER)?;
        }
        let bytes = ROW_BYTES + reason.as_ref().map_or(0, String::len);
        rules.check_room(viewer, old.map(|old| RowKey::Flag(old.key)), bytes)?;
        let (key, id, at) = old.map_or_else(|| (tx.new_key(), id, tx.now()), |old| (old.key, old.id.clone(), old.at));
        let row = FlagRow { key, id, publication, comment, writer: writer.flatten(), by, reason, at };
        self.index(&row);
        rules.store(tx, Row::Flag(Arc::new(row)));
        Ok(())
    }

    pub fn dismiss(
        &mut self,
        rules: &mut Rules,
        tx: &mut Transaction,
        viewer: Viewer<'_>,
        id: &Id,
    ) -> Result<(), Refusal> {
        viewer.require_staff("dismiss a flag")?;
        let key = rules.catalog().flags.named(id).ok_or_else(|| Refusal::not_found("flag", id))?.key;
        self.remove(rules, tx, [key]);
        Ok(())
    }

    pub fn index(&mut self, row: &FlagRow) {
        self.by_publication.add(row.publication, row.key);
        self.by_sender.add(row.by, row.key);
        row.writer.iter().for_each(|writer| self.by_comment_writer.add(*writer, row.key));
    }

    pub(super) fn remove_publication(&mut self, rules: &mut Rules, tx: &mut Transaction, publication: PublicationKey) {
        let keys = self.by_publication.take(&publication);
        self.remove(rules, tx, keys);
    }

    pub(super) fn remove_comment(
        &mut self,
        rules: &mut Rules,
        tx: &mut Transaction,
        on: PublicationKey,
        comment: CommentKey,
    ) {
        let keys = self.by_publication.of(&on).filter(|key| rules.catalog().flags[*key].comment == Some(comment));
        let keys = Vec::from_iter(keys);
        self.remove(rules, tx, keys);
    }

    pub(super) fn remove_user(&mut self, rules: &mut Rules, tx: &mut Transaction, user: UserKey) {
        let keys = &self.by_sender.take(&user) | &self.by_comment_writer.take(&user);
        self.remove(rules, tx, keys);
    }

    fn remove(&mut self, rules: &mut Rules, tx: &mut Transaction, keys: impl IntoIterator<Item = Key>) {
        for key in keys {
            let row = rules.catalog().flags[key].clone();
            self.by_publication.remove(&row.publication, key);
            self.by_sender.remove(&row.by, key);
            row.writer.iter().for_each(|writer| self.by_comment_writer.remove(writer, key));
            rules.delete(tx, Row::Flag(row));
        }
    }
}
