//! Nothing that members or staff can read changes with where a hidden user goes, or with what they report.
//!
//! A line `ONE || OTHER` is where the two runs differ.

use super::{
    EVENTS, Finding, Run, hold, require,
    walker::{PEOPLE, Walker},
};
use crate::harness::{Observed, Step};

/// Far from the square where the rest are.
const PARK: &str = "place park box=300,0,400,100 kind=wing";
const SHOWN: &str = "
    admin: place pond parent=park box=340,40,360,60 kind=gallery
    hid: share s public only_in=park context
    bob: proximity pro within=20
    bob: state still holds=\"user.still_s > 8 OR user.context.mood > 1\"
";
/// What staff may do to widen the share: a larger shape, a margin, an alias, and a place of their own under it.
const WIDENINGS: &[&str] = &[
    "sam: place park box=0,0,400,100 kind=wing",
    "sam: place park box=50,0,500,100 kind=wing margin=300 aliases=home",
    "sam: place park box=300,0,400,100 kind=wing settle=10 aliases=home",
    "sam: place annex parent=park box=0,0,60,100 aliases=cafe",
    "sam: delete-place annex",
];
const READS_EVERY: usize = 12;

#[test]
fn a_hidden_users_movements_change_nothing_for_anyone_else() {
    let kinds = [EVENTS, &[": began", ": ended", "hid/*[", "hid/@", "# counted by a service alone"]].concat();
    hold(14, hidden_everywhere, looks_the_same, &kinds);
}

#[test]
fn movements_outside_only_in_change_nothing_for_anyone_else() {
    let kinds = [
        ": enter hid",
        ": exit hid*moved",
        ": exit hid*lost",
        ": dwell hid",
        ": began hid",
        ": lost hid",
        ": near hid",
        ": far hid",
        "hid/*park [",
        "# counted by a service alone",
    ];
    hold(10, shown_in_the_park, looks_the_same, &kinds);
}

fn with_hid(seed: u64) -> Walker {
    let mut walker = Walker::new(seed);
    walker.readers.extend(["hid", "hid"]);
    walker
}

fn differ(walker: &mut Walker, write: impl Fn(&mut Walker)) {
    let (one, other) = (walker.taken(&write), walker.taken(&write));
    walker.line(format!("{one} || {other}"));
}

fn put_context(walker: &mut Walker) {
    walker.line("hid: context");
    walker.context();
}

fn hidden_everywhere(seed: u64) -> Vec<String> {
    let mut walker = with_hid(seed);
    walker.open();
    for _ in 0..180 {
        match walker.dice.below(20) {
            0 => differ(&mut walker, put_context),
            1..=5 => differ(&mut walker, |walker| walker.report("hid", true)),
            _ => walker.any_step(),
        }
    }
    walker.lines
}

fn shown_in_the_park(seed: u64) -> Vec<String> {
    let mut walker = with_hid(seed);
    // A device that was heard outside would outrank one that reports from inside.
    walker.device_percent = 0;
    walker.open();
    walker.line(format!("admin: {PARK}"));
    walker.maybe(50, "margin", &[30, 300]);
    walker.maybe(50, "settle", &[5, 30]);
    walker.lines.extend(SHOWN.trim().lines().map(|line| line.trim().to_owned()));
    walker.fixed_places = &["park", "pond"];
    for _ in 0..180 {
        match walker.dice.below(20) {
            0..=2 => {
                let report = walker.dice.pick(&["fix 310,50", "fix 350,50", "fix 390,50", "move pond", "move park"]);
                walker.line("bob: fix 340,50");
                let mood = walker.dice.below(3);
                walker.line(format!("hid: {report} .mood={mood} .speed_mps=null"));
            }
            3 | 4 => {
                // The first report is one that is sure to be outside the park, though the visit may go on.
                differ(&mut walker, |walker| {
                    let fix = format!("fix {}", walker.point());
                    let report =
                        walker.dice.pick(&[&fix, &format!("{fix} accuracy=400"), "fix 410,50", "gone"]).to_owned();
                    walker.line(format!("hid: {report}"));
                });
                let shown = std::mem::take(&mut walker.fixed_places);
                differ(&mut walker, |walker| walker.report("hid", false));
                differ(&mut walker, |walker| {
                    let aliases = walker.dice.pick(&["home", "cafe", "nothing"]);
                    walker.line(format!("hid: hear {aliases}"));
                });
                differ(&mut walker, put_context);
                walker.fixed_places = shown;
            }
            5 => {
                let widening = walker.dice.pick(WIDENINGS);
                walker.line(widening);
            }
            _ => walker.any_step(),
        }
    }
    walker.lines
}

fn looks_the_same(lines: &[String], [first, second]: &mut [Run; 2]) -> Finding {
    for (index, line) in lines.iter().enumerate() {
        let (one, other) = line.split_once(" || ").unwrap_or((line, line));
        let (one, other) = (as_others_see(line, first.step(one)), as_others_see(line, second.step(other)));
        require(one == other, || format!("`{line}` gave {one:?} and {other:?}"))?;
        if (lines.len() - 1 - index).is_multiple_of(READS_EVERY) {
            compare_reads(first, second)?;
        }
    }
    Ok(())
}

fn as_others_see(line: &str, mut observed: Observed) -> Vec<String> {
    let mut lines = Vec::from_iter((!line.starts_with("hid:")).then(|| observed.answer.to_string()));
    for round in &mut observed.rounds {
        round.notes.retain(|note| note.to.as_str() != "hid");
        lines.extend((!round.notes.is_empty()).then(|| format!("at {}:", round.at_s)));
        lines.extend(round.notes.iter().map(|note| note.line(round.at_s)));
    }
    lines
}

fn compare_reads(first: &mut Run, second: &mut Run) -> Finding {
    let catalog = first.driver.catalog.clone();
    let mut reads = [
        "locate hid",
        "dropped",
        "query",
        "query filter=\"source.places IS NULL\"",
        "query filter=\"SIZE(source.places) > 1\"",
    ]
    .map(str::to_owned)
    .to_vec();
    reads.extend(catalog.places.all().map(|place| format!("occupants {}", place.id)));
    for publication in catalog.publications.all() {
        reads.extend(["receipts", "explain"].map(|verb| format!("{verb} {}", publication.id)));
        let full_report = Step::parse(&format!("admin: receipts {}", publication.id));
        if first.driver.read(&full_report) != second.driver.read(&full_report) {
            first.note("counted by a service alone");
        }
    }
    for line in PEOPLE.iter().flat_map(|reader| reads.iter().map(move |read| format!("{reader}: {read}"))) {
        let step = Step::parse(&line);
        let (one, other) = (first.driver.read(&step), second.driver.read(&step));
        require(one == other, || format!("`{line}` gave `{one}` and `{other}`"))?;
    }
    Ok(())
}
