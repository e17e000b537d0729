//! The limits on the size of requests.

/// The limit on JSON values in a member's body, apart from shapes. Tiny JSON objects take a hundred times their size in
/// memory, so a limit on bytes is not enough.
const MEMBER_VALUES: usize = 20_000;
/// A vertex is an array of up to three numbers, which makes four JSON values.
const VALUES_PER_VERTEX: usize = 4;

/// The limits on what a client sends. The server's flags describe each of them, and take their defaults from here.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_body_bytes: usize,
    pub max_place_bytes: usize,
    pub max_nesting: usize,
    pub max_filter_bytes: usize,
    pub max_topics: usize,
    pub max_batch_reports: usize,
    pub member_body_bytes: usize,
    pub member_vertices: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_body_bytes: 2 << 20,
            max_place_bytes: 16 << 20,
            max_nesting: 64,
            max_filter_bytes: 16 << 10,
            max_topics: 256,
            max_batch_reports: 10_000,
            member_body_bytes: 256 << 10,
            member_vertices: waypost_engine::Quotas::default().vertices,
        }
    }
}

impl Limits {
    /// How many JSON values a member's body may hold, including the largest shape that a member may send.
    pub fn member_values(&self) -> usize {
        self.member_vertices.saturating_mul(VALUES_PER_VERTEX).saturating_add(MEMBER_VALUES)
    }

    pub(crate) fn filters(&self) -> waypost_filter::Limits {
        waypost_filter::Limits { max_bytes: self.max_filter_bytes, max_nesting: self.max_nesting }
    }
}
