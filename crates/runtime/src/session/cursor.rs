//! A reader's place in an inbox, which a restore from a backup may have taken away.

use waypost_model::{Refusal, Time, UserKey};

use super::Session;

/// What a client says of the last notification that it has.
#[derive(Clone, Copy)]
pub struct Claim {
    pub after: u64,
    /// A restored inbox gives its lost numbers out again, and this tells the new ones from the old.
    pub order: Option<Time>,
}

impl Claim {
    pub fn new(after: Option<u64>, order: Option<i64>) -> Self {
        Self { after: after.unwrap_or(0), order: order.map(Time) }
    }
}

#[derive(Clone, Copy)]
pub struct Cursor {
    pub after: u64,
    /// The reader had notifications that this inbox never held.
    pub is_rewound: bool,
}

impl Cursor {
    pub fn after(after: u64) -> Self {
        Self { after, is_rewound: false }
    }
}

impl Session {
    pub(super) async fn find_cursor(&self, user: UserKey, Claim { after, order }: Claim) -> Result<Cursor, Refusal> {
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
        // All that was made since the restore has a later order than any that the reader has.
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

    /// The `seq` and `order` of the first notification from there on that has not expired.
    async fn first_kept(&self, user: UserKey, seq: u64) -> Result<Option<(u64, Time)>, Refusal> {
        let page = self.stored().inbox(user, seq - 1, 1).await?;
        Ok(page.notifications.first().map(|first| (first.seq, first.order)))
    }
}
