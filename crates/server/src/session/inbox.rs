//! Every transport is a cursor over the inbox, so a reader who stops reading holds nothing else.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_engine::{Catalog, Viewer};
use waypost_model::{
    Body, Code, CommentKey, CommentRow, Id, Notification, PublicationKey, Refusal, SpaceKey, Time, UserKey,
};
use waypost_store::{InboxPage as StoredPage, InboxQuery};

use super::{Claim, Cursor, Session};
use crate::{
    app::App,
    clock,
    host::{Listener, Subject},
    wire::{
        notification::{InboxPage, MAX_LIST_BYTES, Reader},
        page::FULL_PAGE_BYTES,
        text::{Hole, Text},
    },
};

/// How much one read may take. It takes at least one notification, whatever its size.
#[derive(Clone, Copy)]
pub struct Reach {
    pub count: usize,
    pub bytes: usize,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    JsonArray,
    ServerSentEvents,
}

/// A page of an inbox.
pub struct Read {
    pub page: InboxPage,
    /// What belongs in the page's hole, if it is a JSON array.
    pub notifications: Text,
    pub has_news: bool,
}

impl Reach {
    /// What a stream holds in memory while its reader is slow.
    pub const SOCKET: Self = Self { count: 256, bytes: 128 << 10, form: Form::JsonArray };
    pub const EVENTS: Self = Self { form: Form::ServerSentEvents, ..Self::SOCKET };

    pub fn page(count: usize) -> Self {
        Self { count, bytes: FULL_PAGE_BYTES - MAX_LIST_BYTES, form: Form::JsonArray }
    }
}

/// What goes around a page is about as long.
const USUAL_NOTIFICATION_BYTES: usize = 256;

pub type Comments = HashMap<CommentKey, Arc<CommentRow>>;

pub fn horizon(catalog: &Catalog) -> Time {
    catalog.space.inbox_horizon(catalog.expiry_time(clock::now()))
}

impl Session {
    pub(super) async fn stored_inbox(&self, user: UserKey, after: u64, limit: usize) -> Result<StoredPage, Refusal> {
        let query = InboxQuery { space: self.space.key, user, after, limit, horizon: horizon(&self.space.catalog()) };
        match self.app.host.store.inbox_from_memory(&query) {
            Some(page) => Ok(page),
            None => self.app.read_disk(move |store| store.inbox(&query)).await,
        }
    }

    pub async fn read_inbox(&self, user: UserKey, cursor: Cursor, reach: Reach) -> Result<Read, Refusal> {
        let mut stored = self.stored_inbox(user, cursor.after, reach.count).await?;
        let (gap, rewound) = (stored.gap || cursor.is_rewound, cursor.is_rewound);
        let comments = load_comments(&self.app, self.space.key, &mut stored.notifications).await?;

        // Taken after the read, so it holds all that the notifications name, and every revocation before them.
        let view = self.view()?;
        let owner = view.catalog.users.get(user).ok_or_else(|| Refusal::new(Code::NotFound, "the user was deleted"))?;
        view.acting_for(&owner.id)?;
        let (catalog, renderings) = (&view.catalog, &self.app.host.renderings);
        let reader = Reader { catalog, renderings, viewer: Viewer::User(owner), now: view.now(), comments: &comments };
        let mut text = Text::with_capacity((stored.notifications.len() + 1) * USUAL_NOTIFICATION_BYTES);
        let mut next = stored.notifications.first().map_or(stored.next, |first| first.seq - 1);
        match reach.form {
            Form::JsonArray => text.push(b"["),
            Form::ServerSentEvents if gap => {
                let cause = if rewound { ",\"rewound\":true" } else { "" };
                let event = format!("event: gap\nid: {next}\ndata: {{\"gap\":true,\"next\":{next}{cause}}}\n\n");
                text.push(event.as_bytes());
            }
            Form::ServerSentEvents => {}
        }
        for (index, notification) in stored.notifications.iter().enumerate() {
            next = notification.seq;
            if reach.form == Form::JsonArray {
                text.push(if index > 0 { b"," } else { b"" });
                reader.show(notification, &mut text);
            } else {
                ["id: ", itoa::Buffer::new().format(next), "\ndata: "]
                    .iter()
                    .for_each(|part| text.push(part.as_bytes()));
                reader.show(notification, &mut text);
                text.push(b"\n\n");
            }
            if text.size() >= reach.bytes {
                break;
            }
        }
        text.push(if reach.form == Form::JsonArray { b"]" } else { b"" });
        let page = InboxPage { notifications: Hole, next, gap, rewound, last_seq: stored.last, read_seq: stored.read };
        Ok(Read { page, notifications: text, has_news: gap || !stored.notifications.is_empty() })
    }
}

/// Cuts the list short where its comments would fill a page.
pub async fn load_comments(
    app: &App,
    space: SpaceKey,
    notifications: &mut Vec<Notification>,
) -> Result<Comments, Refusal> {
    let comment_in = |(index, notification): (usize, &Notification)| match *notification.body {
        Body::Comment { publication, comment, .. } => Some((index, publication, comment)),
        _ => None,
    };
    let wanted: Vec<(usize, PublicationKey, CommentKey)> =
        notifications.iter().enumerate().filter_map(comment_in).collect();
    if wanted.is_empty() {
        return Ok(Comments::default());
    }
    let load = app.read_disk(move |store| {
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

/// A cursor that can wait for more.
pub struct Follower {
    user: UserKey,
    after: u64,
    /// Until the first read has checked it.
    claim: Option<Claim>,
    grown: Listener,
    /// There may be something past the cursor.
    behind: bool,
}

impl Follower {
    pub fn new(session: &Session, user: &Id, claim: Claim) -> Result<Self, Refusal> {
        let user = session.view()?.acting_for(user)?.key;
        Ok(Self {
            user,
            after: 0,
            claim: Some(claim),
            grown: Listener::new(&session.space, Subject::Inbox(user)),
            behind: true,
        })
    }

    /// Ends when a read is worth making. It may be cancelled.
    pub async fn ready(&mut self) {
        if !self.behind {
            self.grown.woken().await;
            self.behind = true;
        }
    }

    pub async fn read(&mut self, session: &Session, reach: Reach) -> Result<Read, Refusal> {
        let cursor = match self.claim {
            // Boxed, since every socket would otherwise have room for it.
            Some(claim) => Box::pin(session.find_cursor(self.user, claim)).await?,
            None => Cursor::after(self.after),
        };
        let read = session.read_inbox(self.user, cursor, reach).await?;
        self.claim = None;
        (self.after, self.behind) = (read.page.next, read.page.next < read.page.last_seq);
        Ok(read)
    }
}
