//! Ways to find publications: queries and recommendations.

pub mod query;
pub mod recommendation;
