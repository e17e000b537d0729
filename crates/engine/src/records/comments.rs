//! Comments. The engine keeps only who has commented; the texts are on disk.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{Body, CommentKey, CommentRow, Id, PublicationKey, ROW_BYTES, Refusal, Row, RowKey, UserKey};

use super::{Editor, moderation};
use crate::{
    catalog::{Catalog, Viewer},
    command::StoredComment,
    inbox::Draft,
    rules::comment_charge,
    support::Relation,
    transaction::Transaction,
};

/// Who has commented on what.
#[derive(Debug, Default)]
pub struct Comments {
    by_publication: Relation<PublicationKey, UserKey>,
    by_writer: Relation<UserKey, PublicationKey>,
}

impl Comments {
    pub fn index(&mut self, publication: PublicationKey, user: UserKey) {
        self.by_publication.add(publication, user);
        self.by_writer.add(user, publication);
    }

    pub(super) fn remove_publication(&mut self, tx: &mut Transaction, publication: PublicationKey) {
        for user in self.by_publication.take(&publication) {
            self.by_writer.remove(&user, publication);
            tx.delete(RowKey::Commenter(publication, user));
        }
    }

    pub(super) fn remove_user(&mut self, tx: &mut Transaction, user: UserKey) {
        for publication in self.by_writer.take(&user) {
            self.by_publication.remove(&publication, user);
            tx.delete(RowKey::Commenter(publication, user));
        }
    }
}

/// An erased user's comments count as deleted, although their rows wait for a purge.
pub(super) fn existing(catalog: &Catalog, id: &Id, stored: Option<StoredComment>) -> Result<StoredComment, Refusal> {
    let stored = stored.filter(|stored| stored.writer.is_none_or(|writer| catalog.users.get(writer).is_some()));
    stored.ok_or_else(|| Refusal::not_found("comment", id))
}

impl Editor<'_> {
    /// Notifies the author and earlier commenters, except the writer and those who may no longer read the publication.
    pub fn comment(&mut self, viewer: Viewer<'_>, on: &Id, id: Id, text: String) -> Result<Arc<CommentRow>, Refusal> {
        let (catalog, comments, now) = (self.rules.catalog(), &mut self.records.comments, self.tx.now());
        let publication = catalog.find_publication(viewer, on, now)?;
        if !publication.record.takes_comments() {
            return Err(Refusal::forbidden(format!("the publication `{on}` has `comments` off")));
        }
        // Only the author chose the audience's groups. Any other writer was addressed, and may answer.
        let author = viewer.user().filter(|writer| Some(writer.key) == publication.author());
        let is_public = moderation::is_public(&publication.record.audience.listing, author);
        // Comments are not held for review. Staff learn of a bad one from its flags.
        moderation::needs_review(self.rules.settings(), viewer, is_public)?;
        let charged = self.rules.check_room_for_comment(viewer, &text)?;
        let is_first = viewer.key().is_some_and(|writer| !comments.by_publication.has(&publication.key, writer));
        self.rules.check_room(viewer, None, if is_first { ROW_BYTES } else { 0 })?;
        let (key, writer) = (CommentKey(self.tx.order().0.unsigned_abs()), viewer.key());
        let body = Arc::new(Body::Comment { publication: publication.key, publication_id: on.clone(), comment: key });

        let involved: HashSet<UserKey> =
            comments.by_publication.of(&publication.key).chain(publication.author()).collect();
        for user in involved.iter().filter_map(|user| catalog.users.get(*user)) {
            let is_blocked = viewer.user().is_some_and(|writer| catalog.hides(Viewer::User(user), writer));
            if Some(user.key) != writer && !is_blocked && catalog.may_read(Viewer::User(user), publication, now) {
                self.partition.notify(Draft::direct(user.key, body.clone()));
            }
        }
        if let Some(writer) = writer.filter(|_| is_first || charged.is_some()) {
            comments.index(publication.key, writer);
            let bytes =
                charged.map(|bytes| bytes + self.rules.comment_bytes(RowKey::Commenter(publication.key, writer)));
            self.tx.put(Row::Commenter(publication.key, writer, bytes));
        }
        let row = Arc::new(CommentRow { publication: publication.key, key, id, writer, text, at: Some(now) });
        self.tx.put(Row::Comment(row.clone()));
        Ok(row)
    }

    /// `stored` is read from the disk just before, so of two deletions of one comment only the first finds it.
    pub fn delete_comment(
        &mut self,
        viewer: Viewer<'_>,
        on: &Id,
        id: &Id,
        key: CommentKey,
        stored: Option<StoredComment>,
    ) -> Result<(), Refusal> {
        let catalog = self.rules.catalog();
        let stored = existing(catalog, id, stored)?;
        let publication = catalog.check_comment_deletion(viewer, on, stored.writer, self.tx.now())?;
        self.tx.delete(RowKey::Comment(publication, key));
        self.records.flags.remove_comment(self.rules, self.tx, publication, key);
        self.records.replies.note_comment_deleted(self.tx, stored.writer, key);
        if let Some(writer) = stored.writer
            && let used @ 1.. = self.rules.comment_bytes(RowKey::Commenter(publication, writer))
        {
            self.tx.put(Row::Commenter(
                publication,
                writer,
                Some(used.saturating_sub(comment_charge(stored.text_bytes))),
            ));
        }
        Ok(())
    }
}
