use std::{collections::VecDeque, sync::Arc};

use foldhash::HashMap;
use waypost_model::{AnswerRow, Key, ROW_BYTES, Remembered, UserKey};

/// Answers to calls that had an `Idempotency-Key`, by caller. `None` is the administrator.
#[derive(Debug, Default)]
pub struct Answers(HashMap<Option<UserKey>, CallerAnswers>, usize);

fn footprint(row: &AnswerRow) -> usize {
    ROW_BYTES + if let Remembered::Batch(results) = &row.answer { size_of_val(&results[..]) } else { 0 }
}

#[derive(Debug, Default)]
struct CallerAnswers {
    by_retry_key: HashMap<[u8; 16], Arc<AnswerRow>>,
    oldest_first: VecDeque<[u8; 16]>,
}

impl Answers {
    pub fn get(&self, caller: Option<UserKey>, retry_key: &[u8; 16]) -> Option<&Arc<AnswerRow>> {
        self.0.get(&caller)?.by_retry_key.get(retry_key)
    }

    pub fn of_mut(&mut self, caller: Option<UserKey>) -> impl Iterator<Item = &mut Arc<AnswerRow>> {
        self.0.get_mut(&caller).into_iter().flat_map(|answers| answers.by_retry_key.values_mut())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Of memory, for all callers.
    pub fn bytes(&self) -> usize {
        self.1
    }

    /// Returns the keys of the caller's oldest answers if they had to make room.
    pub fn push(&mut self, row: Arc<AnswerRow>, room: usize) -> Vec<Key> {
        self.1 += footprint(&row);
        let answers = self.0.entry(row.caller).or_default();
        answers.oldest_first.push_back(row.retry.key);
        answers.by_retry_key.insert(row.retry.key, row);
        let oldest = answers.oldest_first.drain(..answers.oldest_first.len().saturating_sub(room));
        oldest
            .filter_map(|key| answers.by_retry_key.remove(&key))
            .inspect(|row| self.1 -= footprint(row))
            .map(|row| row.key)
            .collect()
    }

    /// Returns the keys of those that were removed.
    pub fn remove_where(&mut self, unwanted: impl Fn(&AnswerRow) -> bool) -> Vec<Key> {
        let mut removed = Vec::new();
        self.0.retain(|_, answers| {
            let before = removed.len();
            removed.extend(
                answers
                    .by_retry_key
                    .extract_if(|_, row| unwanted(row))
                    .inspect(|(_, row)| self.1 -= footprint(row))
                    .map(|(_, row)| row.key),
            );
            if removed.len() > before {
                answers.oldest_first.retain(|key| answers.by_retry_key.contains_key(key));
            }
            !answers.oldest_first.is_empty()
        });
        removed
    }
}
