//! Comments. The engine keeps only who has commented; the texts are on disk.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{Body, CommentKey, CommentRow, Id, PublicationKey, ROW_BYTES, Refusal, Row, RowKey, UserKey};

use super::Draft;
use crate::{Reply, Space, StoredComment, Viewer, quotas::comment_charge};

impl Space {
    /// Tells the author and earlier commenters, bar the writer and those who may no longer read the publication.
    pub(crate) fn comment(&mut self, viewer: Viewer<'_>, on: &Id, id: Id, text: String) -> Result<Reply, Refusal> {
        let publication = self.catalog.find_publication(viewer, on, self.now)?.clone();
        if !publication.record.takes_comments() {
            return Err(Refusal::forbidden(format!("the publication `{on}` has `comments` off")));
        }
        let charged = self.check_room_for_comment(viewer, &text)?;
        let is_first = viewer.key().is_some_and(|writer| !self.commenters.has(&publication.key, writer));
        self.check_room(viewer, None, if is_first { ROW_BYTES } else { 0 })?;
        let (key, writer) = (CommentKey(self.journal.order().0.unsigned_abs()), viewer.key());
        let body = Arc::new(Body::Comment { publication: publication.key, publication_id: on.clone(), comment: key });

        let involved: HashSet<UserKey> = self.commenters.of(&publication.key).chain(publication.author()).collect();
        for user in involved.iter().filter_map(|user| self.catalog.users.get(*user)) {
            if Some(user.key) != writer && self.catalog.may_read(Viewer::User(user), &publication, self.now) {
                self.drafts.push(Draft::direct(user.key, body.clone()));
            }
        }
        if let Some(writer) = writer.filter(|_| is_first || charged.is_some()) {
            self.index_commenter(publication.key, writer);
            let bytes = charged
                .map(|bytes| bytes + self.holdings.comments.bytes_of(RowKey::Commenter(publication.key, writer)));
            self.journal.put(Row::Commenter(publication.key, writer, bytes));
        }
        let row = Arc::new(CommentRow { publication: publication.key, key, id, writer, text, at: Some(self.now) });
        self.journal.put(Row::Comment(row.clone()));
        Ok(Reply::Comment(row))
    }

    /// `stored` is read from the disk just before, so of two deletions of one comment only the first is given it.
    pub(crate) fn delete_comment(
        &mut self,
        viewer: Viewer<'_>,
        on: &Id,
        id: &Id,
        key: CommentKey,
        stored: Option<StoredComment>,
    ) -> Result<Reply, Refusal> {
        // The comments of a deleted user went with them, though their rows wait for a purge.
        let stored =
            stored.filter(|stored| stored.writer.is_none_or(|writer| self.catalog.users.get(writer).is_some()));
        let stored = stored.ok_or_else(|| Refusal::not_found("comment", id))?;
        let publication = self.catalog.check_comment_deletion(viewer, on, stored.writer, self.now)?;
        self.journal.delete(RowKey::Comment(publication, key));
        self.note_comment_deleted(stored.writer, key);
        if let Some(writer) = stored.writer
            && let held @ 1.. = self.holdings.comments.bytes_of(RowKey::Commenter(publication, writer))
        {
            self.journal.put(Row::Commenter(
                publication,
                writer,
                Some(held.saturating_sub(comment_charge(stored.text_bytes))),
            ));
        }
        Ok(Reply::Done)
    }

    pub(crate) fn index_commenter(&mut self, publication: PublicationKey, user: UserKey) {
        self.commenters.add(publication, user);
        self.commented.add(user, publication);
    }

    pub(crate) fn remove_commenter(&mut self, publication: PublicationKey, user: UserKey) {
        self.commenters.remove(&publication, user);
        self.commented.remove(&user, publication);
        self.journal.delete(RowKey::Commenter(publication, user));
    }
}
