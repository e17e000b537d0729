//! What a request depends on besides the caller's rights: a record that is unchanged, and rows from the disk.

use waypost_model::{Code, Refusal, Version};

use crate::{Basis, Command, Lookup, RecordId, Request, Space, Target};

impl Space {
    pub(crate) fn check_basis(&self, basis: &Basis) -> Result<(), Refusal> {
        let version = match &basis.record {
            RecordId::Context(user) => self.user_keys.get(user).map(|user| Version::of(&self.context(*user))),
            record => self.catalog.version(record),
        };
        if version == basis.version {
            return Ok(());
        }
        Err(Refusal::new(Code::PreconditionFailed, "another call changed the record meanwhile"))
    }

    /// Receipts and comments are on disk. For a request that needs some, the caller stores all that is pending, reads
    /// them, and passes them to [`Space::apply_knowing`] with no command or timer in between.
    pub fn lookup_for(&self, request: &Request) -> Option<Lookup> {
        match &request.command {
            Command::SavePublication { target: Target::Named(id), notify: true, .. }
            | Command::DeletePublication { id, notify: true } => {
                let viewer = self.catalog.viewer(request.caller).ok()?;
                let publication = self.catalog.publications.named(id)?;
                viewer.manages(publication).then_some(Lookup::Recipients(publication.key))
            }
            Command::DeleteComment { publication, key, .. } => {
                Some(Lookup::Comment(self.catalog.publications.named(publication)?.key, *key))
            }
            _ => None,
        }
    }
}
