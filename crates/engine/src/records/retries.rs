//! `Idempotency-Key`: a call that is sent again is answered again, and acts once.
//!
//! The reply is stored with the command, so this holds across a crash. A refusal is not kept, since it did nothing.

use std::{collections::VecDeque, sync::Arc};

use foldhash::HashMap;
use waypost_model::{
    AnswerRow, Code, CommentKey, CommentRow, ROW_BYTES, Refusal, Remembered, Retry, Row, RowKey, Time, Timeline,
    UserKey,
};

use super::arm_cleanup;
use crate::{
    catalog::{Catalog, Viewer},
    command::{Command, Reply},
    rules::Rules,
    transaction::Transaction,
};

const KEPT_FOR_S: f64 = 86_400.0;
const KEPT_PER_MEMBER: usize = 1000;
/// The same, once the replies take a quarter as much memory as the members' records may.
const KEPT_PER_MEMBER_IN_A_CROWD: usize = 16;
const KEPT_PER_OTHER_CALLER: usize = 10_000;

/// The replies to calls that had an `Idempotency-Key`.
#[derive(Debug, Default)]
pub struct SavedReplies {
    /// `None` is the administrator.
    by_caller: HashMap<Option<UserKey>, CallerReplies>,
    /// The memory that they all take.
    bytes: usize,
}

#[derive(Debug, Default)]
struct CallerReplies {
    by_retry_key: HashMap<[u8; 16], Arc<AnswerRow>>,
    oldest_first: VecDeque<[u8; 16]>,
}

fn footprint(row: &AnswerRow) -> usize {
    ROW_BYTES + if let Remembered::Batch(results) = &row.answer { size_of_val(&results[..]) } else { 0 }
}

impl SavedReplies {
    pub fn is_empty(&self) -> bool {
        self.by_caller.is_empty()
    }

    /// The reply to a call that was made before. `None` if the key is new.
    pub fn replay(
        &self,
        catalog: &Catalog,
        viewer: Viewer<'_>,
        (retry, command): (&Retry, &Command),
        now: Time,
    ) -> Option<Result<Reply, Refusal>> {
        let row = self.by_caller.get(&viewer.key())?.by_retry_key.get(&retry.key)?;
        if row.retry.call != retry.call {
            let detail = "this Idempotency-Key came with another call or token before";
            return Some(Err(Refusal::new(Code::IdempotencyKeyReused, detail)));
        }
        let gone = || Refusal::new(Code::NotFound, "what this call made the first time has since been deleted");
        Some(rebuild_reply(catalog, viewer, &row.answer, command, now).ok_or_else(gone))
    }

    pub fn save(&mut self, rules: &Rules, tx: &mut Transaction, viewer: Viewer<'_>, retry: Retry, reply: &Reply) {
        let (key, stamp) = (tx.new_key(), rules.timeline().stamp(tx.now()));
        let row = Arc::new(AnswerRow { key, caller: viewer.key(), retry, stamp, answer: summarise_reply(reply) });
        tx.put(Row::Answer(row.clone()));
        let room = match viewer.is_staff() {
            true => KEPT_PER_OTHER_CALLER,
            false if self.bytes as u64 > rules.quotas().members_memory_bytes / 4 => KEPT_PER_MEMBER_IN_A_CROWD,
            false => KEPT_PER_MEMBER,
        };
        self.index(row);
        let replies = self.by_caller.entry(viewer.key()).or_default();
        let oldest = replies.oldest_first.drain(..replies.oldest_first.len().saturating_sub(room));
        for row in oldest.filter_map(|key| replies.by_retry_key.remove(&key)) {
            self.bytes -= footprint(&row);
            tx.delete(RowKey::Answer(row.key));
        }
        arm_cleanup(tx);
    }

    /// The rows must come oldest first.
    pub fn index(&mut self, row: Arc<AnswerRow>) {
        self.bytes += footprint(&row);
        let replies = self.by_caller.entry(row.caller).or_default();
        replies.oldest_first.push_back(row.retry.key);
        replies.by_retry_key.insert(row.retry.key, row);
    }

    /// From now on, a retry of the call that wrote the comment is told that the comment has been deleted.
    pub(super) fn note_comment_deleted(&mut self, tx: &mut Transaction, writer: Option<UserKey>, comment: CommentKey) {
        let mut rows = self.by_caller.get_mut(&writer).into_iter().flat_map(|each| each.by_retry_key.values_mut());
        if let Some(row) = rows.find(|row| matches!(row.answer, Remembered::Comment(key, ..) if key == comment)) {
            Arc::make_mut(row).answer = Remembered::Deleted;
            tx.put(Row::Answer(row.clone()));
        }
    }

    pub(super) fn remove_old(&mut self, tx: &mut Transaction, timeline: &Timeline) {
        let oldest = timeline.horizon(tx.now(), KEPT_FOR_S);
        self.remove_where(tx, |row| row.stamp < oldest);
    }

    /// Removes the replies to the user, and those that say where the user was.
    pub(super) fn remove_user(&mut self, tx: &mut Transaction, user: UserKey) {
        self.remove_where(tx, |row| {
            row.caller == Some(user) || matches!(&row.answer, Remembered::Reported(reported) if reported.user == user)
        });
    }

    fn remove_where(&mut self, tx: &mut Transaction, is_unwanted: impl Fn(&AnswerRow) -> bool) {
        self.by_caller.retain(|_, replies| {
            let count = replies.by_retry_key.len();
            for (_, row) in replies.by_retry_key.extract_if(|_, row| is_unwanted(row)) {
                self.bytes -= footprint(&row);
                tx.delete(RowKey::Answer(row.key));
            }
            if replies.by_retry_key.len() < count {
                replies.oldest_first.retain(|key| replies.by_retry_key.contains_key(key));
            }
            !replies.oldest_first.is_empty()
        });
    }
}

/// As much of a reply as it takes to give it again.
fn summarise_reply(reply: &Reply) -> Remembered {
    match reply {
        Reply::Place { row, .. } => Remembered::Place(row.key),
        Reply::Publication { publication, .. } => Remembered::Publication(publication.key),
        Reply::Comment(row) => Remembered::Comment(row.key, row.id.clone(), row.at),
        Reply::Token { id, seed } => Remembered::Token(id.clone(), *seed),
        Reply::Reported(reported) => Remembered::Reported(reported.clone()),
        Reply::ReportedAll(results) => Remembered::Batch(results.clone()),
        Reply::Attachment(row) => Remembered::Attachment(row.id.clone()),
        Reply::Group { row, .. } => Remembered::Group(row.id.clone()),
        Reply::Invitation { id, seed, expires_at } => Remembered::Invitation(id.clone(), *seed, *expires_at),
        Reply::Cap(outcome) => Remembered::Cap(outcome.clone()),
        _ => Remembered::Done,
    }
}

/// `None` if what the call made has since been deleted.
fn rebuild_reply(
    catalog: &Catalog,
    viewer: Viewer<'_>,
    saved: &Remembered,
    command: &Command,
    now: Time,
) -> Option<Reply> {
    Some(match saved {
        Remembered::Done => Reply::Done,
        Remembered::Deleted => return None,
        Remembered::Cap(outcome) => Reply::Cap(outcome.clone()),
        Remembered::Place(key) => Reply::Place { row: catalog.known_place(viewer, *key)?.clone(), created: true },
        Remembered::Publication(key) => {
            let created = !matches!(command, Command::CancelPublication { .. });
            Reply::Publication { publication: catalog.publications.get(*key)?.clone(), created }
        }
        Remembered::Comment(key, id, at) => {
            let Command::Comment { publication, text, .. } = command else { return None };
            let found = catalog.find_publication(viewer, publication, now).ok();
            // A publication that is younger than the comment has only taken over the id.
            let publication = found.filter(|found| found.created_at.0.unsigned_abs() < key.0)?.key;
            let (id, text, at) = (id.clone(), text.clone(), at.or(Some(Time(key.0.cast_signed()))));
            Reply::Comment(Arc::new(CommentRow { publication, key: *key, id, writer: viewer.key(), text, at }))
        }
        Remembered::Token(id, seed) => Reply::Token { id: id.clone(), seed: *seed },
        Remembered::Attachment(id) => Reply::Attachment(catalog.attachments.named(id)?.row.clone()),
        Remembered::Group(id) => {
            let created = matches!(command, Command::Group { .. });
            Reply::Group { row: catalog.find_group(viewer, id).ok()?.clone(), created }
        }
        Remembered::Invitation(id, seed, expires_at) => {
            Reply::Invitation { id: id.clone(), seed: *seed, expires_at: *expires_at }
        }
        Remembered::Reported(reported) => Reply::Reported(reported.clone()),
        Remembered::Batch(results) => Reply::ReportedAll(results.clone()),
    })
}
