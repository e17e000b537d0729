//! The limits on what members may keep, and the checks against them.

use std::hash::Hash;

use waypost_model::{Area, Attrs, Code, Condition, FilterName, Refusal, RowKey, UserKey};

use super::{
    Geofences, Rules,
    usage::{OWN_BYTES, context_bytes},
};
use crate::catalog::{AUTHOR_STEPS, LEAST_CHARGE_BYTES, Viewer};

/// A subscription filter's worst case is estimated for texts of this length.
const ESTIMATE_TEXT_BYTES: usize = 2048;
/// A member's whole budget must be enough to run one filter on this many such texts.
const ESTIMATE_TEXTS: u64 = 100;
/// The worst case of a publication's `where` or `when` is estimated for values of this length.
const ESTIMATE_VALUE_BYTES: usize = 32;
/// One record may take a member's memory quota divided by this.
const RECORDS_PER_MEMBER: usize = 64;
/// A member's filters count as costly if on one text they take more than their budget for a command divided by this.
const ORDINARY_PART: u64 = 200;

/// How much one member may keep. Staff and services have no quotas.
#[derive(Clone, Copy, Debug)]
pub struct Quotas {
    pub subscriptions: usize,
    /// Publications that have not expired, whether or not they have started.
    pub live_publications: usize,
    /// All publications, including expired ones, since those stay readable.
    pub publications: usize,
    pub places: usize,
    /// The memory for all of one member's records.
    pub record_bytes: usize,
    /// The memory for the records of all of a space's members.
    pub members_memory_bytes: u64,
    /// The disk space for the attachments and comments of all of a space's members.
    pub members_disk_bytes: u64,
    pub comment_bytes: u64,
    /// The size of one comment, or of one publication's title and text.
    pub text_bytes: usize,
    /// The steps for a member's filters on staff's publications, in one command.
    pub filter_steps: u64,
    /// The steps for testing a fix against one shape, at worst.
    pub shape_steps: u64,
    pub shares: usize,
    pub tokens: usize,
    pub channels: usize,
    /// How many members' groups one member may be in.
    pub groups: usize,
    pub attachment_bytes: u64,
    /// How long anyone's attachment is kept while no publication lists it.
    pub unlisted_attachment_s: f64,
    /// The vertices in one shape.
    pub vertices: usize,
    pub within_m: f64,
    /// The size of a context as JSON. This binds every user, since reports could otherwise add to a context without
    /// end.
    pub context_bytes: usize,
    /// How many ratings a user may have. This binds every user too, since their profile is made from the ratings.
    pub ratings: usize,
}

impl Default for Quotas {
    fn default() -> Self {
        Self {
            subscriptions: 200,
            live_publications: 1000,
            publications: 10_000,
            places: 100,
            record_bytes: 16 << 20,
            members_memory_bytes: 512 << 20,
            members_disk_bytes: 16 << 30,
            comment_bytes: 4 << 20,
            text_bytes: 16 << 10,
            filter_steps: 200_000_000,
            shape_steps: 6000,
            shares: 100,
            tokens: 100,
            channels: 10,
            groups: 50,
            attachment_bytes: 256 << 20,
            unlisted_attachment_s: 3600.0,
            vertices: 1000,
            within_m: 50_000.0,
            context_bytes: 16 << 10,
            ratings: 10_000,
        }
    }
}

impl Quotas {
    pub fn check_room_for_upload(&self, viewer: Viewer<'_>, bytes: u64) -> Result<(), Refusal> {
        let used = viewer.user().filter(|_| !viewer.is_staff()).map(|member| member.attachment_bytes);
        if used.is_none_or(|used| used.saturating_add(bytes.max(LEAST_CHARGE_BYTES)) <= self.attachment_bytes) {
            return Ok(());
        }
        let detail = format!("over the limit of {} bytes of attachments per member", self.attachment_bytes);
        Err(Refusal::new(Code::QuotaExceeded, detail))
    }
}

fn over_limit(limit: impl std::fmt::Display, what: &str, pointer: &str) -> Refusal {
    Refusal::new(Code::OverLimit, format!("over the limit of {limit} {what}")).at(pointer)
}

fn space_is_full(quota: u64, what: &str) -> Refusal {
    let detail = format!(
        "this space's members have used their {quota} bytes of {what}, so each is held to {OWN_BYTES}; delete something first"
    );
    Refusal::new(Code::QuotaExceeded, detail)
}

/// Refuses a shape that overlaps too many of the member's own. It ignores other members' shapes, so a refusal reveals
/// none of those.
pub fn check_overlap<K: Copy + Hash + Ord>(
    viewer: Viewer<'_>,
    geofences: &Geofences<K>,
    replaced: Option<K>,
    shape: Option<&Area>,
    pointer: &str,
) -> Result<(), Refusal> {
    match viewer.member().zip(shape).and_then(|(member, shape)| geofences.overlap_reached(member, replaced, shape)) {
        Some(limit) => Err(over_limit(limit, "such shapes of one member's that overlap", pointer)),
        None => Ok(()),
    }
}

impl Rules {
    /// Checks that there is memory for a record of this size in place of `old`. A record that does not grow always
    /// passes.
    pub fn check_room(&self, viewer: Viewer<'_>, old: Option<RowKey>, bytes: usize) -> Result<(), Refusal> {
        let (memory, Quotas { record_bytes, members_memory_bytes, .. }) = (&self.usage.memory, self.quotas);
        let growth = (bytes as u64).saturating_sub(old.map_or(0, |old| memory.bytes_of(old)));
        let Some(member) = viewer.member().filter(|_| growth > 0) else { return Ok(()) };
        let largest = (record_bytes / RECORDS_PER_MEMBER).max(OWN_BYTES as usize);
        if bytes > largest {
            Err(over_limit(largest, "bytes of memory for one record of a member's", ""))
        } else if memory.total(member) + growth > record_bytes as u64 {
            Err(Refusal::over_quota("bytes of memory for records", record_bytes))
        } else if !memory.has_room(member, growth, members_memory_bytes) {
            Err(space_is_full(members_memory_bytes, "memory"))
        } else {
            Ok(())
        }
    }

    pub fn check_context(&self, viewer: Viewer<'_>, user: UserKey, context: &Attrs) -> Result<(), Refusal> {
        let limit = self.quotas.context_bytes;
        if !serde_json::to_vec(&context.as_map()).is_ok_and(|json| json.len() <= limit) {
            return Err(over_limit(limit, "bytes in a user's context", ""));
        }
        viewer.member().map_or(Ok(()), |_| self.check_room(viewer, Some(RowKey::Context(user)), context_bytes(context)))
    }

    pub fn check_room_on_disk(&self, viewer: Viewer<'_>, bytes: u64) -> Result<(), Refusal> {
        let quota = self.quotas.members_disk_bytes;
        let has_room = viewer.member().is_none_or(|member| self.usage.disk.has_room(member, bytes, quota));
        if has_room { Ok(()) } else { Err(space_is_full(quota, "disk")) }
    }

    /// Gives the bytes that the comment counts for, if its writer is a member.
    pub fn check_room_for_comment(&self, viewer: Viewer<'_>, text: &str) -> Result<Option<u64>, Refusal> {
        let (Some(member), bytes) = (viewer.member(), comment_charge(text.len())) else { return Ok(None) };
        self.check_text(viewer, text.len())?;
        if self.usage.comments.total(member) + bytes > self.quotas.comment_bytes {
            return Err(Refusal::over_quota("bytes of comments", self.quotas.comment_bytes as usize));
        }
        self.check_room_on_disk(viewer, bytes).map(|()| Some(bytes))
    }

    pub fn check_text(&self, viewer: Viewer<'_>, bytes: usize) -> Result<(), Refusal> {
        let limit = self.quotas.text_bytes;
        if viewer.is_staff() || bytes <= limit {
            Ok(())
        } else {
            Err(over_limit(limit, "bytes in a member's text", "/text"))
        }
    }

    pub fn check_shape(&self, viewer: Viewer<'_>, shape: Option<&Area>, pointer: &str) -> Result<(), Refusal> {
        let Quotas { vertices, shape_steps, .. } = self.quotas;
        match shape.filter(|_| !viewer.is_staff()) {
            Some(shape) if shape.vertex_count() > vertices => {
                Err(over_limit(vertices, "vertices in a member's shape", pointer))
            }
            Some(shape) if shape.cost() > shape_steps => Err(over_limit(
                shape_steps,
                "steps to test a fix against a member's shape; draw fewer long edges side by side",
                pointer,
            )),
            _ => Ok(()),
        }
    }

    /// Checks the cost of a subscription's `filter` or `when`.
    pub fn check_filter<N: FilterName>(
        &self,
        owner: Viewer<'_>,
        filter: Option<&Condition<N>>,
        pointer: &str,
    ) -> Result<(), Refusal> {
        check_cost(owner, filter, (ESTIMATE_TEXT_BYTES, self.quotas.filter_steps / ESTIMATE_TEXTS), pointer)
    }

    /// Whether the user's subscriptions could make one arrival take far longer than an ordinary one.
    pub fn has_costly_filters(&self, user: UserKey) -> bool {
        let rows = self.catalog.users.get(user).into_iter().flat_map(|user| user.subscriptions.values());
        let mut total = 0;
        rows.flat_map(|row| row.record.filter().into_iter().chain(&row.record.when)).any(|condition| {
            total += condition.cost(ESTIMATE_TEXT_BYTES);
            total > self.quotas.filter_steps / ORDINARY_PART
        })
    }

    /// Checks the cost of a publication's `where` or `when`.
    pub fn check_authors_condition(
        &self,
        viewer: Viewer<'_>,
        condition: Option<&Condition>,
        pointer: &str,
    ) -> Result<(), Refusal> {
        check_cost(viewer, condition, (ESTIMATE_VALUE_BYTES, AUTHOR_STEPS), pointer)
    }
}

/// The bytes that a comment counts for, with the row that holds it.
pub fn comment_charge(text_bytes: usize) -> u64 {
    text_bytes as u64 + 128
}

fn check_cost<N: FilterName>(
    viewer: Viewer<'_>,
    filter: Option<&Condition<N>>,
    (value_bytes, limit): (usize, u64),
    pointer: &str,
) -> Result<(), Refusal> {
    match filter.filter(|_| !viewer.is_staff()).map(|filter| filter.cost(value_bytes)).filter(|cost| *cost > limit) {
        Some(cost) => Err(over_limit(
            limit,
            &format!("steps for a member's filter, which may take {cost}; use fewer tests of text"),
            pointer,
        )),
        None => Ok(()),
    }
}
