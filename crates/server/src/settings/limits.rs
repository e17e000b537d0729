//! The flags for limits and quotas.

use std::time::Duration;

use clap::{Args, builder::RangedU64ValueParser};
use waypost_api::Limits as RequestLimits;
use waypost_engine::Quotas;

use super::{count, seconds};

/// The upper bound of `--max-nesting`. serde_json parses no deeper, and the store must be able to read back what it
/// wrote.
const DEEPEST: u64 = 120;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitSettings {
    /// Open connections, sockets included [default: 512 under the limit on open files]
    #[arg(long, env = "WAYPOST_MAX_CONNECTIONS", value_name = "N", value_parser = count)]
    pub max_connections: Option<usize>,
    /// Open connections from one address that is not a trusted proxy. 0 for no limit
    #[arg(long, env = "WAYPOST_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = 0)]
    pub connections_per_address: u32,
    /// How long a client may leave a connection idle, take to send a request's headers, or stall in a body or an answer
    #[arg(long = "idle-timeout-s", env = "WAYPOST_IDLE_TIMEOUT_S", value_name = "S", default_value = "75", value_parser = seconds)]
    pub idle_timeout: Duration,
    /// The size of a JSON body, or of a socket's message
    #[arg(long, env = "WAYPOST_MAX_BODY_BYTES", value_name = "N", default_value_t = RequestLimits::default().max_body_bytes, value_parser = count)]
    pub max_body_bytes: usize,
    /// The size of a place's body
    #[arg(long, env = "WAYPOST_MAX_PLACE_BYTES", value_name = "N", default_value_t = RequestLimits::default().max_place_bytes, value_parser = count)]
    pub max_place_bytes: usize,
    /// The size of a file that the console imports
    #[arg(long, env = "WAYPOST_MAX_IMPORT_BYTES", value_name = "N", default_value_t = 64 << 20, value_parser = count)]
    pub max_import_bytes: usize,
    /// The size of an attachment
    #[arg(long, env = "WAYPOST_MAX_ATTACHMENT_BYTES", value_name = "N", default_value_t = 25 << 20, value_parser = count)]
    pub max_attachment_bytes: usize,
    /// An image's width times its height
    #[arg(long, env = "WAYPOST_MAX_IMAGE_PIXELS", value_name = "N", default_value_t = 100_000_000, value_parser = count)]
    pub max_image_pixels: usize,
    /// Verification codes that the whole server sends in an hour, by mail and SMS
    #[arg(long, env = "WAYPOST_MAX_CODES_PER_HOUR", value_name = "N", default_value_t = 300, value_parser = count)]
    pub max_codes_per_hour: usize,
    /// New guests a minute from one address. 0 for no limit
    #[arg(long, env = "WAYPOST_GUESTS_PER_ADDRESS", value_name = "N", default_value_t = 0)]
    pub guests_per_address: u32,
    /// The depth of nesting, in JSON or in a filter
    #[arg(long, env = "WAYPOST_MAX_NESTING", value_name = "N", default_value_t = RequestLimits::default().max_nesting, value_parser = RangedU64ValueParser::<usize>::new().range(4..=DEEPEST))]
    pub max_nesting: usize,
    /// The length of a filter's text
    #[arg(long, env = "WAYPOST_MAX_FILTER_BYTES", value_name = "N", default_value_t = RequestLimits::default().max_filter_bytes, value_parser = count)]
    pub max_filter_bytes: usize,
    /// Topics in one publication, subscription or query
    #[arg(long, env = "WAYPOST_MAX_TOPICS", value_name = "N", default_value_t = RequestLimits::default().max_topics, value_parser = count)]
    pub max_topics: usize,
    /// Reports in a batch
    #[arg(long, env = "WAYPOST_MAX_BATCH_REPORTS", value_name = "N", default_value_t = RequestLimits::default().max_batch_reports, value_parser = count)]
    pub max_batch_reports: usize,
    /// The size of a user's context, as JSON
    #[arg(long, env = "WAYPOST_MAX_CONTEXT_BYTES", value_name = "N", default_value_t = Quotas::default().context_bytes, value_parser = count)]
    pub max_context_bytes: usize,
    /// Likes and dislikes per user
    #[arg(long, env = "WAYPOST_MAX_RATINGS", value_name = "N", default_value_t = Quotas::default().ratings, value_parser = count)]
    pub max_ratings: usize,
    /// Commands waiting for one space
    #[arg(long, env = "WAYPOST_MAX_QUEUED_COMMANDS", value_name = "N", default_value_t = 16_384, value_parser = count)]
    pub max_queued_commands: usize,
    /// Subscriptions per member
    #[arg(long, env = "WAYPOST_MEMBER_SUBSCRIPTIONS", value_name = "N", default_value_t = Quotas::default().subscriptions)]
    pub member_subscriptions: usize,
    /// Publications per member that have not expired
    #[arg(long, env = "WAYPOST_MEMBER_LIVE_PUBLICATIONS", value_name = "N", default_value_t = Quotas::default().live_publications)]
    pub member_live_publications: usize,
    /// Publications per member, expired ones included
    #[arg(long, env = "WAYPOST_MEMBER_PUBLICATIONS", value_name = "N", default_value_t = Quotas::default().publications)]
    pub member_publications: usize,
    /// Places per member
    #[arg(long, env = "WAYPOST_MEMBER_PLACES", value_name = "N", default_value_t = Quotas::default().places)]
    pub member_places: usize,
    /// Vertices in one shape that a member sends
    #[arg(long, env = "WAYPOST_MEMBER_VERTICES", value_name = "N", default_value_t = Quotas::default().vertices)]
    pub member_vertices: usize,
    /// The largest `within_m` in a member's subscription
    #[arg(long, env = "WAYPOST_MEMBER_WITHIN_M", value_name = "N", default_value_t = Quotas::default().within_m as u32)]
    pub member_within_m: u32,
    /// The estimated memory of all of one member's records. One record may take a 64th of this
    #[arg(long, env = "WAYPOST_MEMBER_RECORD_BYTES", value_name = "N", default_value_t = Quotas::default().record_bytes)]
    pub member_record_bytes: usize,
    /// The memory of all members' records in a space together, beyond 16 KiB per member
    #[arg(long, env = "WAYPOST_MEMBERS_MEMORY_BYTES", value_name = "N", default_value_t = Quotas::default().members_memory_bytes)]
    pub members_memory_bytes: u64,
    /// The size of all members' attachments and comments in a space together, beyond 16 KiB per member
    #[arg(long, env = "WAYPOST_MEMBERS_DISK_BYTES", value_name = "N", default_value_t = Quotas::default().members_disk_bytes)]
    pub members_disk_bytes: u64,
    /// The pixels of a member's JPEG. Other types of image may have a quarter as many
    #[arg(long, env = "WAYPOST_MEMBER_IMAGE_PIXELS", value_name = "N", default_value_t = 52_000_000, value_parser = count)]
    pub member_image_pixels: usize,
    /// The total size of one member's comments
    #[arg(long, env = "WAYPOST_MEMBER_COMMENT_BYTES", value_name = "N", default_value_t = Quotas::default().comment_bytes)]
    pub member_comment_bytes: u64,
    /// The size of a member's comment, or of the title and text of a member's publication
    #[arg(long, env = "WAYPOST_MEMBER_TEXT_BYTES", value_name = "N", default_value_t = Quotas::default().text_bytes)]
    pub member_text_bytes: usize,
    /// The size of a member's JSON body, except from a phone app
    #[arg(long, env = "WAYPOST_MEMBER_BODY_BYTES", value_name = "N", default_value_t = RequestLimits::default().member_body_bytes, value_parser = count)]
    pub member_body_bytes: usize,
    /// The work that a member's filters may do in one command. One filter may take a hundredth of this on a text of 2
    /// KiB
    #[arg(long, env = "WAYPOST_MEMBER_FILTER_STEPS", value_name = "N", default_value_t = Quotas::default().filter_steps)]
    pub member_filter_steps: u64,
    /// The worst-case work of testing a fix against one of a member's shapes
    #[arg(long, env = "WAYPOST_MEMBER_SHAPE_STEPS", value_name = "N", default_value_t = Quotas::default().shape_steps)]
    pub member_shape_steps: u64,
    /// Shares per member
    #[arg(long, env = "WAYPOST_MEMBER_SHARES", value_name = "N", default_value_t = Quotas::default().shares)]
    pub member_shares: usize,
    /// Tokens per member
    #[arg(long, env = "WAYPOST_MEMBER_TOKENS", value_name = "N", default_value_t = Quotas::default().tokens)]
    pub member_tokens: usize,
    /// Channels per member
    #[arg(long, env = "WAYPOST_MEMBER_CHANNELS", value_name = "N", default_value_t = Quotas::default().channels)]
    pub member_channels: usize,
    /// Groups that a member has made or joined
    #[arg(long, env = "WAYPOST_MEMBER_GROUPS", value_name = "N", default_value_t = Quotas::default().groups)]
    pub member_groups: usize,
    /// The total size of one member's attachments
    #[arg(long, env = "WAYPOST_MEMBER_ATTACHMENT_BYTES", value_name = "N", default_value_t = Quotas::default().attachment_bytes)]
    pub member_attachment_bytes: u64,
    /// Open sockets, event streams and long polls per member
    #[arg(long, env = "WAYPOST_MEMBER_STREAMS", value_name = "N", default_value_t = 16)]
    pub member_streams: usize,
    /// Queries and lists under way at once per member
    #[arg(long, env = "WAYPOST_MEMBER_QUERIES", value_name = "N", default_value_t = 16, value_parser = count)]
    pub member_queries: usize,
    /// Processor time for one member's commands, and as much for their queries and lists. 0 for no limit
    #[arg(long, env = "WAYPOST_MEMBER_WORK_MS_PER_S", value_name = "N", default_value_t = 100)]
    pub member_work_ms_per_s: u32,
    /// Processor time for the costly commands of all of a space's members while other work waits, and twice as much for
    /// their queries and lists. 0 for no limit
    #[arg(long, env = "WAYPOST_MEMBERS_WORK_MS_PER_S", value_name = "N", default_value_t = 40)]
    pub members_work_ms_per_s: u32,
}

impl LimitSettings {
    pub(super) fn quotas(&self, unlisted_attachment_s: f64) -> Quotas {
        Quotas {
            unlisted_attachment_s,
            channels: self.member_channels,
            groups: self.member_groups,
            attachment_bytes: self.member_attachment_bytes,
            subscriptions: self.member_subscriptions,
            live_publications: self.member_live_publications,
            publications: self.member_publications,
            places: self.member_places,
            record_bytes: self.member_record_bytes,
            members_memory_bytes: self.members_memory_bytes,
            members_disk_bytes: self.members_disk_bytes,
            comment_bytes: self.member_comment_bytes,
            text_bytes: self.member_text_bytes,
            filter_steps: self.member_filter_steps,
            shape_steps: self.member_shape_steps,
            shares: self.member_shares,
            tokens: self.member_tokens,
            vertices: self.member_vertices,
            within_m: self.member_within_m.into(),
            context_bytes: self.max_context_bytes,
            ratings: self.max_ratings,
        }
    }

    pub(crate) fn on_requests(&self) -> RequestLimits {
        RequestLimits {
            max_body_bytes: self.max_body_bytes,
            max_place_bytes: self.max_place_bytes,
            max_nesting: self.max_nesting,
            max_filter_bytes: self.max_filter_bytes,
            max_topics: self.max_topics,
            max_batch_reports: self.max_batch_reports,
            member_body_bytes: self.member_body_bytes,
            member_vertices: self.member_vertices,
        }
    }

    pub(super) fn of_runtime(&self) -> waypost_runtime::Limits {
        waypost_runtime::Limits {
            max_queued_commands: self.max_queued_commands,
            max_attachment_bytes: self.max_attachment_bytes,
            max_image_pixels: self.max_image_pixels,
            member_image_pixels: self.member_image_pixels,
            member_streams: self.member_streams,
            member_queries: self.member_queries,
            member_work_ms_per_s: self.member_work_ms_per_s,
            members_work_ms_per_s: self.members_work_ms_per_s,
        }
    }
}
