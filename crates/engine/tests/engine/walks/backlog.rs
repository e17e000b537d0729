//! Ann's reports, uploaded at once, give what they would have given live: the same commands, with the same events.

use waypost_model::{Cause, StateEvent};

use super::{Finding, Run, hold, require, walker::Walker};
use crate::harness::{Event, Note, Observed};

/// Longer than any `settle_s` and `dwell_s` together.
const REST: &str = "wait 100";

#[test]
fn a_backlog_gives_what_it_would_have_given_live() {
    let kinds = [
        ": enter*moved*at=",
        ": exit*moved*at=",
        ": exit*lost",
        ": dwell",
        ": cross",
        ": reached",
        ": dropped",
        ": began",
        ": ended",
        ": near",
        ": far",
        "/x: *[",
    ];
    hold(18, walk, agrees, &kinds);
}

fn walk(seed: u64) -> Vec<String> {
    let mut walker = Walker::new(seed);
    walker.is_timeless = true;
    walker.open();
    for _ in 0..4 {
        (0..20).for_each(|_| walker.any_step());
        for _ in 0..20 {
            walker.report("ann", false);
            // An outranked report ends no wait, so its context could overtake a wait's event.
            if walker.device_percent > 0 {
                let line = walker.lines.pop().unwrap();
                walker.line(line.split(" .mood").next().unwrap());
            }
            if walker.dice.percent(80) {
                walker.step("wait");
            }
        }
    }
    walker.lines
}

fn is_on_track(line: &str) -> bool {
    ["wait", "ann: fix", "ann: move", "ann: gone"].iter().any(|start| line.starts_with(start)) && !line.contains(" at=")
}

fn agrees(lines: &[String], [late, live]: &mut [Run; 2]) -> Finding {
    for part in lines.chunk_by(|one, next| is_on_track(one) && is_on_track(next)) {
        if let [line] = part {
            late.step(line);
            live.step(line);
            continue;
        }
        // A track begins with no wait under way, and ends with a report that is past all those that it began.
        // That report must not be outranked, since a lower device says nothing of how far a backlog has got.
        for line in [REST, "ann: device top priority=9"] {
            late.step(line);
            live.step(line);
        }
        let (mut as_lived, mut as_uploaded, mut reports) = (Vec::new(), Vec::new(), Vec::new());
        for line in part.iter().map(String::as_str).chain([REST, "ann: fix 0,0 accuracy=1000 device=top"]) {
            match line.strip_prefix("ann: ") {
                Some(report) => reports.push(format!("{report} at={}", Observed::seconds(live.driver.now))),
                None => as_uploaded.extend(commands(late.step(line))),
            }
            as_lived.extend(commands(live.step(line)));
        }
        as_uploaded.extend(commands(late.step(&format!("ann: backlog {}", reports.join(" | ")))));
        require(as_lived == as_uploaded, || "the backlog, first, differs from the live reports".to_owned())?;
    }
    Ok(())
}

/// A `lost` has the server's time by design, so that a watcher can't tell `gone` from being hidden.
fn commands(observed: Observed) -> impl Iterator<Item = Vec<Note>> {
    observed.rounds.into_iter().map(|mut round| {
        for note in &mut round.notes {
            if let Event::State { event, occurred_at_s, duration_s, .. } = &mut note.event
                && *event == StateEvent::Lost
            {
                (*occurred_at_s, *duration_s) = (0, None);
            }
            if let Event::Exit { cause: Cause::Lost, occurred_at_s, duration_s, .. } = &mut note.event {
                (*occurred_at_s, *duration_s) = (0, 0);
            }
        }
        round.notes
    })
}
