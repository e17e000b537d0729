//! Comments. The engine keeps only who has commented; the texts are on disk.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{Body, CommentKey, CommentRow, Id, PublicationKey, Refusal, Row, RowKey, UserKey};

use super::Draft;
use crate::{Reply, Space, Viewer};

impl Space {
    /// Tells the author and earlier commenters, bar the writer and those who may no longer read the publication.
    pub(crate) fn comment(&mut self, viewer: Viewer<'_>, on: &Id, id: Id, text: String) -> Result<Reply, Refusal> {
        let publication = self.catalog.find_publication(viewer, on, self.now)?.clone();
        let (key, writer) = (CommentKey(self.journal.order().0.unsigned_abs()), viewer.key());
        let body = Arc::new(Body::Comment { publication: publication.key, publication_id: on.clone(), comment: key });

        let involved: HashSet<UserKey> = self.commenters.of(&publication.key).chain(publication.author()).collect();
        for user in involved.iter().filter_map(|user| self.catalog.users.get(*user)) {
            if Some(user.key) != writer && self.catalog.may_read(Viewer::User(user), &publication, self.now) {
                self.drafts.push(Draft::direct(user.key, body.clone()));
            }
        }
        if let Some(writer) = writer.filter(|writer| !involved.contains(writer)) {
            self.index_commenter(publication.key, writer);
            self.journal.put(Row::Commenter(publication.key, writer));
        }
        let row = Arc::new(CommentRow { publication: publication.key, key, id, writer, text });
        self.journal.put(Row::Comment(row.clone()));
        Ok(Reply::Comment(row))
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
