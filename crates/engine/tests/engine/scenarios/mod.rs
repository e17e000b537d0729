//! One module for each rule.

mod audiences;
mod broadcasts;
mod comments;
mod erasure;
mod filters;
mod member_places;
mod occupancy;
mod order;
mod places;
mod presence;
mod publishing;
mod query;
mod quotas;
mod receipts;
mod replacing;
mod reports;
mod restarts;
mod retries;
mod roles;
mod saving;
mod shares;
mod source_places;
mod summaries;
mod waiting;

/// The setting of most transcripts. The hall and the cafe are in the museum, and the yard stands apart.
const MUSEUM: &str = "
    admin: place museum
    admin: place hall parent=museum kind=wing
    admin: place g1 parent=hall kind=gallery aliases=qr1
    admin: place g2 parent=hall kind=gallery
    admin: place cafe parent=museum
    admin: place yard
    admin: user ann groups=class
    admin: user bob groups=class
    admin: user cat
    admin: user sam staff
    admin: user hub service
";

#[track_caller]
fn in_museum(transcript: &str) {
    crate::harness::check(MUSEUM, transcript);
}
