//! Checks a client's cursor against the inbox, which a restore from a backup may have rewound.

use waypost_model::{Refusal, Time, UserKey};

use super::Session;

/// A cursor as the client sent it, not checked yet.
#[derive(Clone, Copy)]
pub struct ClientCursor {
    pub after: u64,
    /// The `order` of the client's last notification. A restored inbox reuses the lost `seq` numbers, and this tells
    /// the new ones from the old.
    pub order: Option<Time>,
}

impl ClientCursor {
    pub fn new(after: Option<u64>, order: Option<i64>) -> Self {
        Self { after: after.unwrap_or(0), order: order.map(Time) }
    }
}

#[derive(Clone, Copy)]
pub struct Cursor {
    pub after: u64,
    /// The client has seen notifications that this inbox no longer has, since it was restored.
    pub is_rewound: bool,
}

impl Cursor {
    pub fn after(after: u64) -> Self {
        Self { after, is_rewound: false }
    }
}

impl Session {
    pub(super) async fn find_cursor(
        &self,
        user: UserKey,
        ClientCursor { after, order }: ClientCursor,
    ) -> Result<Cursor, Refusal> {
        let last_seq = || self.stored().last_seq(user);
        if after > last_seq() {
            // Another node may have been ahead of this one.
            self.sync().await?;
        }
        let last = last_seq();
        let Some(order) = order.filter(|_| after > 0) else {
            return Ok(Cursor { after: after.min(last), is_rewound: after > last });
        };
        if after <= last && self.first_kept(user, after).await?.is_none_or(|kept| kept.0 > after || kept.1 == order) {
            return Ok(Cursor::after(after));
        }
        // Every notification made since the restore has a later order than any that the client has seen. Search for the
        // last one that does not.
        let (mut seen, mut most) = (0, last);
        while seen < most {
            let middle = most - (most - seen) / 2;
            match self.first_kept(user, middle).await? {
                Some((seq, its_order)) if its_order <= order => seen = seq,
                _ => most = middle - 1,
            }
        }
        Ok(Cursor { after: seen, is_rewound: true })
    }

    /// The `seq` and `order` of the first unexpired notification at or after `seq`.
    async fn first_kept(&self, user: UserKey, seq: u64) -> Result<Option<(u64, Time)>, Refusal> {
        let page = self.stored().inbox(user, seq - 1, 1).await?;
        Ok(page.notifications.first().map(|first| (first.seq, first.order)))
    }
}
