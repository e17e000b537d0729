//! General data structures that know nothing of a space.

mod fair_share;
mod relation;

pub use fair_share::{Allowances, FairShare};
pub(crate) use relation::Relation;
