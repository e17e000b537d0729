//! The notifications that members have caused for strangers in the last minute. It is not stored.

use std::collections::VecDeque;

use foldhash::HashMap;
use waypost_model::{Time, UserKey};

const WINDOW_S: f64 = 60.0;
const FROM_ONE: u32 = 20;
const FROM_ALL: u32 = 300;
/// So many from each pass whatever the others have sent, so that a crowd can't silence anyone.
const SURE_FROM_ONE: u32 = 2;

#[derive(Debug, Default)]
pub struct Floods {
    /// Oldest first: the stamp, the cause and the recipient.
    sent: VecDeque<(Time, UserKey, UserKey)>,
    /// By recipient and cause. `None` stands for all causes.
    counts: HashMap<(UserKey, Option<UserKey>), u32>,
    /// The stamp at which each author last had a publication go out.
    published_at: HashMap<UserKey, Time>,
    /// Those that are old are dropped whenever the map has doubled.
    prune_at: usize,
}

impl Floods {
    pub fn has_room(&self, cause: UserKey, recipient: UserKey) -> bool {
        let count = |cause| self.counts.get(&(recipient, cause)).copied().unwrap_or(0);
        count(Some(cause)) < if count(None) < FROM_ALL { FROM_ONE } else { SURE_FROM_ONE }
    }

    pub fn add(&mut self, cause: UserKey, recipient: UserKey, stamp: Time) {
        self.sent.push_back((stamp, cause, recipient));
        for cause in [Some(cause), None] {
            *self.counts.entry((recipient, cause)).or_default() += 1;
        }
    }

    /// Returns whether it is the author's first in the window.
    pub fn note_publication(&mut self, author: UserKey, stamp: Time) -> bool {
        let is_old = |at: Time| at.plus_seconds(WINDOW_S) <= stamp;
        if self.published_at.len() > self.prune_at {
            self.published_at.retain(|_, at| !is_old(*at));
            self.prune_at = 2 * self.published_at.len() + 64;
        }
        self.published_at.insert(author, stamp).is_none_or(is_old)
    }

    pub fn forget_old(&mut self, stamp: Time) {
        while let Some((_, cause, recipient)) = self.sent.pop_front_if(|(at, ..)| at.plus_seconds(WINDOW_S) <= stamp) {
            for key in [(recipient, Some(cause)), (recipient, None)] {
                match self.counts.get_mut(&key) {
                    Some(count) if *count > 1 => *count -= 1,
                    _ => _ = self.counts.remove(&key),
                }
            }
            if self.sent.is_empty() {
                (self.sent, self.counts) = Default::default();
            }
        }
    }
}
