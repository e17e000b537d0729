use waypost_model::Refusal;

use crate::{Space, Viewer, state::Holding};

/// How much one member may keep. Staff and services have no quotas.
#[derive(Clone, Copy, Debug)]
pub struct Quotas {
    pub subscriptions: usize,
    /// Those that have not expired, whether or not they have started.
    pub live_publications: usize,
    /// Expired ones too, since they stay readable.
    pub publications: usize,
    pub places: usize,
    /// Of memory, for their places and publications together.
    pub record_bytes: usize,
    pub shares: usize,
    pub tokens: usize,
    pub channels: usize,
    /// Of those that members make.
    pub groups: usize,
    pub attachment_bytes: u64,
    /// How long anyone's attachment is kept while no publication lists it.
    pub unlisted_attachment_s: f64,
    /// In one shape.
    pub vertices: usize,
    pub within_m: f64,
    /// As JSON. This one binds every user, since reports merge into a context without end.
    pub context_bytes: usize,
    /// This one binds every user too, since a profile is made from them.
    pub ratings: usize,
}

impl Default for Quotas {
    fn default() -> Self {
        Self {
            subscriptions: 200,
            live_publications: 1000,
            publications: 10_000,
            places: 100,
            record_bytes: 256 << 20,
            shares: 100,
            tokens: 100,
            channels: 10,
            groups: 50,
            attachment_bytes: 1 << 30,
            unlisted_attachment_s: 3600.0,
            vertices: 1000,
            within_m: 50_000.0,
            context_bytes: 16 << 10,
            ratings: 10_000,
        }
    }
}

impl Space {
    /// For a place or a publication of this size in place of `old`. One that does not grow is always taken.
    pub(crate) fn check_room(&self, viewer: Viewer<'_>, old: Option<Holding>, bytes: usize) -> Result<(), Refusal> {
        let Some(member) = viewer.key().filter(|_| !viewer.is_staff()) else { return Ok(()) };
        let growth = bytes.saturating_sub(old.map_or(0, |old| self.holdings.bytes_of(old)));
        if growth > 0 && self.holdings.total(member) + growth > self.quotas.record_bytes {
            return Err(Refusal::over_quota("bytes of memory for places and publications", self.quotas.record_bytes));
        }
        Ok(())
    }
}
