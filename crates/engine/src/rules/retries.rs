//! `Idempotency-Key`: a call that is sent again is answered again, and acts once.
//!
//! The answer is stored with the command, so this holds across a crash. A refusal is not kept, since it did nothing.

use std::sync::Arc;

use waypost_model::{AnswerRow, Code, CommentKey, CommentRow, Refusal, Remembered, Retry, Row, RowKey, Time, UserKey};

use crate::{Command, Reply, Space, Viewer};

const KEPT_FOR_S: f64 = 86_400.0;
const KEPT_PER_MEMBER: usize = 1000;
/// Once the answers take a quarter as much memory as the members' records may.
const KEPT_PER_MEMBER_IN_A_CROWD: usize = 16;
const KEPT_PER_OTHER_CALLER: usize = 10_000;

impl Space {
    /// `None` if the key is new.
    pub(crate) fn replay(
        &self,
        viewer: Viewer<'_>,
        retry: &Retry,
        command: &Command,
    ) -> Option<Result<Reply, Refusal>> {
        let row = self.answers.get(viewer.key(), &retry.key)?;
        if row.retry.call != retry.call {
            let detail = "this Idempotency-Key came with another call or token before";
            return Some(Err(Refusal::new(Code::IdempotencyKeyReused, detail)));
        }
        let gone = || Refusal::new(Code::NotFound, "what this call made the first time has since been deleted");
        Some(self.answer_again(viewer, &row.answer, command).ok_or_else(gone))
    }

    fn answer_again(&self, viewer: Viewer<'_>, answer: &Remembered, command: &Command) -> Option<Reply> {
        Some(match answer {
            Remembered::Done => Reply::Done,
            Remembered::Deleted => return None,
            Remembered::Place(key) => {
                Reply::Place { row: self.catalog.known_place(viewer, *key)?.clone(), created: true }
            }
            Remembered::Publication(key) => {
                Reply::Publication { publication: self.catalog.publications.get(*key)?.clone(), created: true }
            }
            Remembered::Comment(key, id, at) => {
                let Command::Comment { publication, text, .. } = command else { return None };
                let found = self.catalog.find_publication(viewer, publication, self.now).ok();
                // One that is younger than the comment has only taken over the id.
                let publication = found.filter(|found| found.created_at.0.unsigned_abs() < key.0)?.key;
                let (id, text, at) = (id.clone(), text.clone(), at.unwrap_or(Time(key.0.cast_signed())));
                Reply::Comment(Arc::new(CommentRow {
                    publication,
                    key: *key,
                    id,
                    writer: viewer.key(),
                    text,
                    at: Some(at),
                }))
            }
            Remembered::Token(id, seed) => Reply::Token { id: id.clone(), seed: *seed },
            Remembered::Attachment(id) => Reply::Attachment(self.catalog.attachments.named(id)?.row.clone()),
            Remembered::Group(id) => {
                let created = matches!(command, Command::Group { .. });
                Reply::Group { row: self.catalog.find_group(viewer, id).ok()?.clone(), created }
            }
            Remembered::Invitation(id, seed, expires_at) => {
                Reply::Invitation { id: id.clone(), seed: *seed, expires_at: *expires_at }
            }
            Remembered::Reported(reported) => Reply::Reported(reported.clone()),
            Remembered::Batch(results) => Reply::ReportedAll(results.clone()),
        })
    }

    pub(crate) fn remember(&mut self, viewer: Viewer<'_>, retry: Retry, reply: &Reply) {
        let answer = match reply {
            Reply::Place { row, .. } => Remembered::Place(row.key),
            Reply::Publication { publication, .. } => Remembered::Publication(publication.key),
            Reply::Comment(row) => Remembered::Comment(row.key, row.id.clone(), row.at),
            Reply::Token { id, seed } => Remembered::Token(id.clone(), *seed),
            Reply::Reported(reported) => Remembered::Reported(reported.clone()),
            Reply::ReportedAll(results) => Remembered::Batch(results.clone()),
            Reply::Attachment(row) => Remembered::Attachment(row.id.clone()),
            Reply::Group { row, .. } => Remembered::Group(row.id.clone()),
            Reply::Invitation { id, seed, expires_at } => Remembered::Invitation(id.clone(), *seed, *expires_at),
            _ => Remembered::Done,
        };
        let row = Arc::new(AnswerRow {
            key: self.journal.new_key(),
            caller: viewer.key(),
            retry,
            stamp: self.stamp(),
            answer,
        });
        self.journal.put(Row::Answer(row.clone()));
        let room = match viewer.is_staff() {
            true => KEPT_PER_OTHER_CALLER,
            false if self.answers.bytes() as u64 > self.quotas.members_memory_bytes / 4 => KEPT_PER_MEMBER_IN_A_CROWD,
            false => KEPT_PER_MEMBER,
        };
        for oldest in self.answers.push(row, room) {
            self.journal.delete(RowKey::Answer(oldest));
        }
        self.arm_tidy();
    }

    /// The call that wrote the comment is from now on answered as one whose work was deleted.
    pub(crate) fn note_comment_deleted(&mut self, writer: Option<UserKey>, comment: CommentKey) {
        let wrote_it = |row: &&mut Arc<AnswerRow>| matches!(row.answer, Remembered::Comment(key, ..) if key == comment);
        if let Some(row) = self.answers.of_mut(writer).find(wrote_it) {
            Arc::make_mut(row).answer = Remembered::Deleted;
            self.journal.put(Row::Answer(row.clone()));
        }
    }

    pub(crate) fn forget_old_answers(&mut self) {
        let oldest = self.timeline().horizon(self.now, KEPT_FOR_S);
        self.forget_answers(|row| row.stamp < oldest);
    }

    pub(crate) fn forget_answers_about(&mut self, user: UserKey) {
        self.forget_answers(|row| {
            row.caller == Some(user) || matches!(&row.answer, Remembered::Reported(reported) if reported.user == user)
        });
    }

    fn forget_answers(&mut self, unwanted: impl Fn(&AnswerRow) -> bool) {
        for key in self.answers.remove_where(unwanted) {
            self.journal.delete(RowKey::Answer(key));
        }
    }
}
