//! Every transport is a cursor over the inbox, so a reader who stops reading holds nothing else.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_engine::Viewer;
use waypost_model::{Body, Code, CommentKey, CommentRow, Id, Notification, PublicationKey, Refusal, UserKey};
use waypost_store::InboxQuery;

use super::Session;
use crate::{
    host::{Listener, Subject},
    wire::{
        notification::{InboxPage, Reader},
        page::{FULL_PAGE_BYTES, raw},
    },
};

/// How much one read may take. It takes at least one notification, whatever its size.
#[derive(Clone, Copy)]
pub struct Reach {
    pub count: usize,
    pub bytes: usize,
}

impl Reach {
    /// What a stream holds in memory while its reader is slow.
    pub const STREAM: Self = Self { count: 256, bytes: 128 << 10 };
}

type Comments = HashMap<CommentKey, Arc<CommentRow>>;

impl Session {
    pub async fn read_inbox(&self, user: UserKey, after: u64, reach: Reach) -> Result<InboxPage, Refusal> {
        let horizon = self.view().map(|view| view.catalog.space.inbox_horizon(view.now()))?;
        let query = InboxQuery { space: self.space.key, user, after, limit: reach.count, horizon };
        let mut stored = match self.app.host.store.inbox_from_memory(&query) {
            Some(page) => page,
            None => self.app.read_disk(move |store| store.inbox(&query)).await?,
        };
        let comments = self.load_comments(&mut stored.notifications).await?;

        // Taken after the read, so it holds all that the notifications name, and every revocation before them.
        let view = self.view()?;
        let owner = view.catalog.users.get(user).ok_or_else(|| Refusal::new(Code::NotFound, "the user was deleted"))?;
        view.acting_for(&owner.id)?;
        let reader =
            Reader { catalog: &view.catalog, viewer: Viewer::User(owner), now: view.now(), comments: &comments };
        let (next, gap, last_seq, read_seq) = (stored.next, stored.gap, stored.last, stored.read);
        let (mut page, mut bytes) = (InboxPage { notifications: Vec::new(), next, gap, last_seq, read_seq }, 0);
        for notification in &stored.notifications {
            page.next = notification.seq;
            bytes += page.notifications.push_mut(raw(&reader.show(notification))).get().len();
            if bytes >= reach.bytes {
                break;
            }
        }
        Ok(page)
    }

    /// Cuts the list short where its comments would fill a page.
    async fn load_comments(&self, notifications: &mut Vec<Notification>) -> Result<Comments, Refusal> {
        let comment_in = |(index, notification): (usize, &Notification)| match *notification.body {
            Body::Comment { publication, comment, .. } => Some((index, publication, comment)),
            _ => None,
        };
        let wanted: Vec<(usize, PublicationKey, CommentKey)> =
            notifications.iter().enumerate().filter_map(comment_in).collect();
        if wanted.is_empty() {
            return Ok(Comments::default());
        }
        let space = self.space.key;
        let load = self.app.read_disk(move |store| {
            let (mut comments, mut bytes) = (Comments::default(), 0);
            for (index, publication, key) in wanted {
                if bytes >= FULL_PAGE_BYTES {
                    return Ok((comments, index));
                }
                for comment in store.comments(space, publication, key..=key, 1)? {
                    bytes += comment.text.len();
                    comments.insert(key, comment);
                }
            }
            Ok((comments, usize::MAX))
        });
        let (comments, end) = load.await?;
        notifications.truncate(end);
        Ok(comments)
    }
}

/// A cursor that can wait for more.
pub struct Follower {
    user: UserKey,
    after: u64,
    grown: Listener,
    /// There may be something past the cursor.
    behind: bool,
}

impl Follower {
    pub fn new(session: &Session, user: &Id, after: u64) -> Result<Self, Refusal> {
        let user = session.view()?.acting_for(user)?.key;
        Ok(Self { user, after, grown: Listener::new(&session.space, Subject::Inbox(user)), behind: true })
    }

    /// Ends when a read is worth making. It may be cancelled.
    pub async fn ready(&mut self) {
        if !self.behind {
            self.grown.woken().await;
            self.behind = true;
        }
    }

    pub async fn read(&mut self, session: &Session, reach: Reach) -> Result<InboxPage, Refusal> {
        let page = session.read_inbox(self.user, self.after, reach).await?;
        (self.after, self.behind) = (page.next, page.next < page.last_seq);
        Ok(page)
    }
}
