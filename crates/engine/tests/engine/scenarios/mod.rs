//! One module for each rule.

mod audiences;
mod broadcasts;
mod clocks;
mod comments;
mod crossings;
mod devices;
mod dwell;
mod erasure;
mod explain;
mod fences;
mod filters;
mod fixes;
mod hidden_deliveries;
mod jumps;
mod member_places;
mod names_and_fixes;
mod occupancy;
mod only_in;
mod order;
mod outdated;
mod places;
mod presence;
mod proximity;
mod publishing;
mod query;
mod quotas;
mod ranking;
mod rations;
mod reach;
mod receipts;
mod replacing;
mod reports;
mod reserved_topics;
mod restarts;
mod retries;
mod roles;
mod saving;
mod schedules;
mod settling;
mod shared;
mod shares;
mod situations;
mod source_places;
mod states;
mod strangers;
mod summaries;
mod together;
mod updates;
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

/// The setting of those that the model can't follow. The desk and the attic have no shape.
const CAMPUS: &str = "
    admin: place campus box=0,0,200,100
    admin: place hall parent=campus kind=wing box=0,0,50,50
    admin: place lab parent=campus kind=wing box=100,0,150,50 .floor=2
    admin: place desk parent=lab aliases=qr1
    admin: place yard box=300,0,400,100
    admin: place attic
    admin: user ann groups=class
    admin: user bob groups=class
    admin: user cat
    admin: user sam staff
    admin: user hub service
";

#[track_caller]
fn on_campus(transcript: &str) {
    crate::harness::check_engine(CAMPUS, transcript);
}
