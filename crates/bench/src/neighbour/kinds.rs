//! The rows of the benchmark, and the bounds on what a member tries.

use clap::value_parser;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    /// Queries with the costliest filter, which reads each publication's text for every term
    Queries,
    /// Queries for the largest page of items
    Pages,
    /// Presence, occupancy and proximity subscriptions over everyone, each with the costliest `when`
    Watches,
    /// The same, of movers who share their location with everyone
    WatchesPublic,
    /// The same subscriptions, saved again and again
    WatchesSaved,
    /// Reports in and out of the square, with content subscriptions that have the widest `within_m`
    Reports,
    /// Reports in and out of a place where all the publications wait, with the costliest filters and `when`
    Arrivals,
    /// New broadcasts that meet those subscriptions, up to the quota
    Broadcasts,
    /// Arrivals where the longest notes meet the slowest `LIKE` filters
    LongTexts,
    /// Such notes, published where the subscriber is
    LongTextsPublished,
    /// Such notes, which all reach their `starts_at` as the timing begins
    LongTextsTimed,
    /// Places over all the movers, whose edges are long diagonals
    Places,
    /// The same, saved again and again
    PlacesSaved,
    /// Publications with such areas
    Areas,
    /// The same, saved again and again
    AreasSaved,
    /// Many guests, each with costly subscriptions and notes in one room, who all go in and out of it at once
    Crowd,
    /// Many guests, each with such places and areas
    CrowdShapes,
}

impl Kind {
    pub fn is_crowd(self) -> bool {
        matches!(self, Self::Crowd | Self::CrowdShapes)
    }
}

/// The defaults are far past any limit of the server's, so they only end a search that it does not.
#[derive(clap::Args)]
#[command(next_help_heading = "The most that a member tries, short of what the server refuses")]
pub struct Sizes {
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub subscriptions: u32,
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub publications: u32,
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub places: u32,
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(5..=100_000))]
    pub vertices: u32,
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u32).range(100..=1_000_000))]
    pub filter_bytes: u32,
    /// Of each publication's text, and of the context
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u32).range(10..=1_000_000))]
    pub text_bytes: u32,
    /// How many calls a lone member has under way at once
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u32).range(1..=256))]
    pub connections: u32,
    /// How many are in a crowd. Each has one call under way
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=10_000))]
    pub guests: u32,
    /// How many records of each kind a guest in a crowd saves
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    pub guest_records: u32,
}
