//! One file for each rule. A command checks everything before it changes anything, so that a refusal leaves no trace.

mod broadcast;
mod comments;
mod delivery;
mod entities;
mod erasure;
mod inbox;
mod occupancy;
mod places;
mod presence;
mod publications;
mod receipts;
mod reports;
mod retries;
mod settings;
mod shares;
mod sightings;
mod stays;
mod subscriptions;
mod tidy;
mod tokens;
mod users;
mod waiting;
mod whereabouts;

pub(crate) use inbox::Draft;
