//! Saves or deletes a record by its id, with an optional patch or precondition.
//!
//! A patch or a precondition is evaluated against the version of the record that is read here. The engine applies the
//! command only if the record still has that version. Otherwise the edit starts again. So an edit is atomic, whichever
//! node takes it.

use bytes::Bytes;
use waypost_api::common::{
    answer::Answer,
    edit::{Etag, MergePatch, Precondition},
};
use waypost_engine::{Basis, RecordId, TypedCommand};
use waypost_model::{Code, Refusal};
use waypost_runtime::host::Pending;

use super::{ApiSession, Render};

/// The limit on attempts at one edit. An attempt is repeated only because another writer changed the record.
const MAX_TRIES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Put,
    Patch,
    Delete,
}

#[derive(Clone)]
pub struct Edit {
    pub record: RecordId,
    pub verb: Verb,
    pub precondition: Precondition,
    pub body: Bytes,
}

impl Edit {
    fn reads_record(&self) -> bool {
        self.verb == Verb::Patch || self.precondition.is_given()
    }
}

/// One attempt at an [`Edit`].
pub struct Attempt {
    pub session: ApiSession,
    /// The body of a PUT. For a PATCH, this is the record with the patch applied.
    pub body: Bytes,
    /// The ETag of the record that the attempt is based on, if it read one.
    pub found: Option<Etag>,
    basis: Option<Box<Basis>>,
}

impl Attempt {
    pub fn submit<C: TypedCommand>(&self, command: C) -> Result<Pending<C::Reply>, Refusal> {
        self.session.submit_if(command, self.basis.clone())
    }

    pub async fn run(self, command: impl TypedCommand<Reply: Render>) -> Result<Answer, Refusal> {
        self.session.answer(self.submit(command)?).await
    }
}

impl ApiSession {
    /// Runs an edit that is one command. `command` builds it from the body of a PUT.
    pub async fn edit<C: TypedCommand<Reply: Render>>(
        &self,
        edit: Edit,
        command: impl Fn(&ApiSession, &[u8]) -> Result<C, Refusal>,
    ) -> Result<Answer, Refusal> {
        self.edit_by(edit, move |attempt| {
            let command = command(&attempt.session, &attempt.body);
            async move { attempt.run(command?).await }
        })
        .await
    }

    pub async fn edit_by<F: Future<Output = Result<Answer, Refusal>>>(
        &self,
        edit: Edit,
        run: impl Fn(Attempt) -> F,
    ) -> Result<Answer, Refusal> {
        if !edit.reads_record() {
            return run(self.attempt(&edit).await?).await;
        }
        let _turn = self.lock_record(edit.record.clone()).await;
        for _ in 0..MAX_TRIES {
            self.sync().await?;
            match run(self.attempt(&edit).await?).await {
                Err(refusal) if refusal.code == Code::PreconditionFailed => {}
                answer => return answer,
            }
        }
        Err(Refusal::new(Code::Unavailable, "other calls kept changing the record; this one changed nothing"))
    }

    /// Applies the edit's patch and precondition to the record as this server has it now.
    pub(super) async fn attempt(&self, edit: &Edit) -> Result<Attempt, Refusal> {
        let Edit { record, verb, precondition, body } = edit;
        if !edit.reads_record() {
            return Ok(Attempt { session: self.clone(), body: body.clone(), found: None, basis: None });
        }
        let patch = (*verb == Verb::Patch).then(|| self.parse::<MergePatch>(body)).transpose()?;
        let keeps_places = patch.as_ref().is_some_and(|patch| !patch.names_places());
        let (version, found) = self.find_record(record, patch.as_ref()).await?;
        let (found, patched) = match found {
            Err(refusal) if *verb == Verb::Put && refusal.code == Code::NotFound => (None, None),
            found => found.map(|found| (Some(found.etag), found.patched))?,
        };
        precondition.check(found.as_ref())?;
        let body = match patched {
            Some(patched) => self.within_limit(record, patched.to_string())?,
            None => body.clone(),
        };
        let basis = Some(Box::new(Basis { record: record.clone(), version, keeps_places }));
        Ok(Attempt { session: self.clone(), body, found, basis })
    }

    pub fn body_limit(&self, record: &RecordId) -> Result<usize, Refusal> {
        let limits = self.limits();
        self.own_body_limit(if matches!(record, RecordId::Place(_)) {
            limits.max_place_bytes
        } else {
            limits.max_body_bytes
        })
    }

    /// Checks the size of a patched record, so that patches can't build a record that is too large for a PUT.
    fn within_limit(&self, record: &RecordId, patched: String) -> Result<Bytes, Refusal> {
        let limit = self.body_limit(record)?;
        if patched.len() > limit {
            return Err(Refusal::new(Code::TooLarge, format!("over the limit of {limit} bytes in the patched record")));
        }
        Ok(patched.into())
    }
}
