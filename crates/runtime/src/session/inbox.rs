//! Reads an inbox. Every transport is a cursor over the inbox, so a reader who stops reading holds no queue.

use waypost_engine::{Comments, Recipient, Viewer};
use waypost_model::{Code, Id, Notification, Refusal, UserKey};

use super::{ClientCursor, Session, View, cursor::Cursor};
use crate::readers::{Waiter, WakeEvent};

/// A page of consecutive notifications, with the records that are needed to show them.
pub struct InboxView {
    pub notifications: Vec<Notification>,
    /// The `seq` just before the first notification. With no notification, it is the cursor for the next read.
    pub start: u64,
    /// Some notifications just past the cursor have expired, or the inbox was rewound.
    pub gap: bool,
    /// The inbox was restored from a backup that is older than the cursor.
    pub rewound: bool,
    pub last_seq: u64,
    pub read_seq: u64,
    view: View,
    owner: UserKey,
    comments: Comments,
}

impl InboxView {
    /// The inbox's owner. Show a notification only through this, which knows what they may still see.
    pub fn recipient(&self) -> Recipient<'_> {
        let catalog = &self.view.catalog;
        let owner = catalog.users.get(self.owner).expect("a page is made for a user of its catalog");
        Recipient { catalog, viewer: Viewer::User(owner), now: self.view.now(), comments: &self.comments }
    }

    pub fn has_news(&self) -> bool {
        self.gap || !self.notifications.is_empty()
    }
}

impl Session {
    pub(super) async fn read_inbox(&self, user: UserKey, cursor: Cursor, limit: usize) -> Result<InboxView, Refusal> {
        let stored = self.stored();
        let mut page = stored.inbox(user, cursor.after, limit).await?;
        let comments = stored.comments_in(&mut page.notifications).await?;

        // The view is taken after the read, so it has every record that the notifications name, and every revocation.
        let view = self.view()?;
        let owner = view.catalog.users.get(user).ok_or_else(|| Refusal::new(Code::NotFound, "the user was deleted"))?;
        view.acting_for(&owner.id)?;
        Ok(InboxView {
            start: page.notifications.first().map_or(page.next, |first| first.seq - 1),
            notifications: page.notifications,
            gap: page.gap || cursor.is_rewound,
            rewound: cursor.is_rewound,
            last_seq: page.last,
            read_seq: page.read,
            view,
            owner: user,
            comments,
        })
    }
}

/// A cursor over one inbox, which can wait for more. Call [`ready`](Self::ready), then [`read`](Self::read), then
/// [`advance`](Self::advance) past what was sent.
pub struct InboxReader {
    user: UserKey,
    after: u64,
    /// The client's cursor, until the first read has checked it.
    client_cursor: Option<ClientCursor>,
    grown: Waiter,
    /// There may be notifications past the cursor.
    behind: bool,
}

impl InboxReader {
    pub fn new(session: &Session, user: &Id, client_cursor: ClientCursor) -> Result<Self, Refusal> {
        let user = session.view()?.acting_for(user)?.key;
        let grown = session.space.waiters.add(WakeEvent::Inbox(user));
        Ok(Self { user, after: 0, client_cursor: Some(client_cursor), grown, behind: true })
    }

    /// Waits until a read may find something. Safe to cancel.
    pub async fn ready(&mut self) {
        if !self.behind {
            self.grown.woken().await;
            self.behind = true;
        }
    }

    pub async fn read(&self, session: &Session, limit: usize) -> Result<InboxView, Refusal> {
        let cursor = match self.client_cursor {
            // Boxed, to keep the future of every idle socket small.
            Some(client_cursor) => Box::pin(session.find_cursor(self.user, client_cursor)).await?,
            None => Cursor::after(self.after),
        };
        session.read_inbox(self.user, cursor, limit).await
    }

    /// Moves the cursor to `seq`, which is the page's `start` or that of one of its notifications.
    pub fn advance(&mut self, page: &InboxView, seq: u64) {
        (self.client_cursor, self.after, self.behind) = (None, seq, seq < page.last_seq);
    }
}
