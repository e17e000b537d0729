//! What all wire types share: parsing, limits, small values, paging, ETags, answers and errors.

pub mod answer;
pub mod edit;
pub mod json;
pub(crate) mod limits;
pub mod page;
pub mod problem;
pub mod text;
pub mod values;
