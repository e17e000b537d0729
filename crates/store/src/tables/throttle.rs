//! Makes writes wait when compaction falls behind, and holds compaction back in a database that is being checked.
//!
//! Each write adds a sorted run that every read must look in until a compaction merges it. fjall slows down its
//! journaled writers for this, but not an ingestion. A compaction filter is its documented way to see a compaction.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use fjall::compaction::filter::{CompactionFilter, CompactionFilterResult, Context, Factory, ItemAccessor, Verdict};

const MAX_WRITES_PER_COMPACTION: usize = 20;
const UNLIMITED: usize = usize::MAX;
const POLL: Duration = Duration::from_millis(2);

/// It serves one writer at a time, and one compaction thread.
#[derive(Clone)]
pub struct Throttle {
    writes_left: Arc<AtomicUsize>,
    is_held: Arc<AtomicBool>,
}

/// Lets held compactions go on when it is dropped. Drop it before the database, which waits for them.
pub struct Release(pub Throttle);

impl Drop for Release {
    fn drop(&mut self) {
        self.0.is_held.store(false, SeqCst);
    }
}

/// A filter that keeps everything. It is dropped when its compaction ends, in success or failure.
struct RunningCompaction(Throttle);

impl Throttle {
    /// If it `is_held`, no compaction gets past its first entry until a [`Release`] is dropped.
    pub fn new(is_held: bool) -> Self {
        Self { writes_left: Arc::new(AtomicUsize::new(UNLIMITED)), is_held: Arc::new(is_held.into()) }
    }

    pub fn wait_for_turn(&self) {
        while self.writes_left.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).is_err() {
            thread::sleep(POLL);
        }
    }
}

impl Factory for Throttle {
    fn name(&self) -> &str {
        "throttle"
    }

    fn make_filter(&self, _: &Context) -> Box<dyn CompactionFilter> {
        self.writes_left.store(MAX_WRITES_PER_COMPACTION, SeqCst);
        Box::new(RunningCompaction(self.clone()))
    }
}

impl CompactionFilter for RunningCompaction {
    fn filter_item(&mut self, _: ItemAccessor<'_>, _: &Context) -> CompactionFilterResult {
        while self.0.is_held.load(SeqCst) {
            thread::sleep(POLL);
        }
        Ok(Verdict::Keep)
    }
}

impl Drop for RunningCompaction {
    fn drop(&mut self) {
        self.0.writes_left.store(UNLIMITED, SeqCst);
    }
}
