//! An engine that restarts after every commit gives the same as one that never does.

use super::{EVENTS, Finding, Run, hold, require, walker::Walker};
use crate::harness::{Restarts, Step};

#[test]
fn restarts_change_nothing() {
    let kinds =
        [EVENTS, &["/x: *[", "/@*[", " count ", " changed", "stale", "outranked", ": began", ": ended", "vague"]]
            .concat();
    hold(8, |seed| Walker::walk(seed, 150), agrees, &kinds);
}

fn agrees(lines: &[String], [steady, restarting]: &mut [Run; 2]) -> Finding {
    *restarting = Run::new(Restarts::Always);
    for line in lines.iter().filter(|line| *line != "restart") {
        require(steady.step(line) == restarting.step(line), || "the second, which restarts, differs".to_owned())?;
    }
    let catalog = steady.driver.catalog.clone();
    for user in catalog.users.all().map(|user| &user.id) {
        let of_publications = catalog
            .publications
            .all()
            .flat_map(|each| ["explain", "receipts"].map(|verb| format!("{verb} {}", each.id)));
        for read in of_publications.chain(["dropped".to_owned(), "get-context".to_owned(), format!("locate {user}")]) {
            let step = Step::parse(&format!("admin: {read} for={user}"));
            require(steady.driver.read(&step) == restarting.driver.read(&step), || {
                format!("`{read}` differs for {user}")
            })?;
        }
    }
    Ok(())
}
