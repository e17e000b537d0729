//! What an import read and did.

use serde::Serialize;
use serde_json::json;
use waypost_import::collection::{Collection, HeldRoom, Reason};
use waypost_import::files::Fault;
use waypost_import::plan::collection::{Changes, warnings};
use waypost_import::plan::media::{Kind, Matches};

use super::media::MediaTally;
use crate::import::report::{print_faults, print_line};
use crate::show::{counted, print_table};
use crate::terminal::{say, say_json, warn};

/// The most held rooms that are listed for each reason, since a register may name thousands of shelves.
const HELD_ROOMS_SHOWN: usize = 100;

#[derive(Serialize)]
pub struct Summary {
    /// The file's encoding. `None` for a workbook.
    encoding: Option<String>,
    on_view: usize,
    /// The works that are not on view, including those in rooms that are held back.
    not_on_view: usize,
    held_back: Vec<HeldRoom>,
    unreadable_dates: usize,
    without_date: usize,
    /// `None` in a dry run that asked no server.
    pub changes: Option<Changes>,
    /// `None` without `--media` and `--fetch-media`.
    #[serde(skip_serializing_if = "Option::is_none")]
    media: Option<MediaSummary>,
    failed: Vec<Fault>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct MediaSummary {
    matched: usize,
    /// The files of works that are not imported.
    not_on_view: usize,
    /// The works on view that no picture was matched to.
    works_without_picture: usize,
    /// `None` in a dry run.
    changes: Option<MediaTally>,
}

impl Summary {
    pub fn new(collection: &Collection, changes: Option<Changes>) -> Self {
        let unreadable_dates = collection.unreadable_dates().count();
        let refused = changes.iter().flat_map(|changes| &changes.refused);
        let mut failed: Vec<_> = collection.bad_rows.iter().chain(refused).cloned().collect();
        failed.sort_by(|one, other| one.origin.cmp(&other.origin));
        Self {
            encoding: collection.layout.encoding(),
            on_view: collection.works.len(),
            not_on_view: collection.off_view_ids.len(),
            held_back: collection.held_rooms.clone(),
            unreadable_dates,
            without_date: collection.works.iter().filter(|work| work.years.is_none()).count() - unreadable_dates,
            warnings: warnings(collection, changes.as_ref()),
            changes,
            media: None,
            failed,
        }
    }

    pub fn with_media(mut self, matches: Option<&Matches>, changes: Option<MediaTally>) -> Self {
        let Some(matches) = matches else { return self };
        let pictured =
            matches.works.iter().filter(|work| work.files.iter().any(|file| file.slot.kind == Kind::Picture));
        self.warnings.extend(matches.warnings.iter().cloned());
        self.media = Some(MediaSummary {
            matched: matches.file_count(),
            not_on_view: matches.not_on_view,
            works_without_picture: self.on_view - pictured.count(),
            changes,
        });
        self
    }

    pub fn has_failures(&self) -> bool {
        !self.failed.is_empty()
    }

    pub fn print_json(&self) -> anyhow::Result<()> {
        self.print_faults();
        say_json(&json!(self))
    }

    pub fn print(&self) -> anyhow::Result<()> {
        self.print_faults();
        if let Some(encoding) = &self.encoding {
            print_line("encoding", encoding)?;
        }
        print_line("on view", &counted(self.on_view as u64, "work"))?;
        print_line("not on view", &format!("{} skipped", self.not_on_view))?;
        print_line("dates", &format!("{} unreadable, {} missing", self.unreadable_dates, self.without_date))?;
        if let Some(changes) = &self.changes {
            print_line("works", &format!("{}, {} removed", changes.works, changes.removed.len()))?;
            print_line("rooms", &changes.rooms)?;
            if !changes.joined.is_empty() {
                print_line(
                    "joined",
                    &format!("{} found by name or alias", counted(changes.joined.len() as u64, "room")),
                )?;
            }
            print_line("artists", &changes.artists)?;
            if !changes.left_over.is_empty() {
                print_line(
                    "no longer shown",
                    &format!("{} kept; --prune removes such works", changes.left_over.len()),
                )?;
            }
        }
        if let Some(MediaSummary { matched, not_on_view, works_without_picture, changes }) = &self.media {
            let (matched, bare) = (counted(*matched as u64, "file"), counted(*works_without_picture as u64, "work"));
            print_line("matched", &format!("{matched}, {not_on_view} not on view; no picture for {bare}"))?;
            changes.iter().try_for_each(|changes| print_line("media", changes))?;
        }
        print_line("failed", &counted(self.failed.len() as u64, "row"))?;
        self.print_held(Reason::Private, "these read as a store, loan, loss, workshop or office")?;
        self.print_held(Reason::Unconfirmed, "the file is a whole register, and these are not plainly public")?;
        if self.held_back.is_empty() {
            return Ok(());
        }
        say("")?;
        say("If a room is open to the public, confirm it with --on-view ROOM.")
    }

    fn print_held(&self, reason: Reason, why: &str) -> anyhow::Result<()> {
        let held: Vec<_> = self.held_back.iter().filter(|room| room.reason == reason).collect();
        if held.is_empty() {
            return Ok(());
        }
        say("")?;
        say(format!("Held back, since {why}:"))?;
        let shown: Vec<_> = held.iter().take(HELD_ROOMS_SHOWN).map(|room| json!(room)).collect();
        print_table(&[("WORKS", "/works"), ("ROOM", "/room")], &shown)?;
        if held.len() > shown.len() {
            say(format!("and {} more, which --json lists", held.len() - shown.len()))?;
        }
        Ok(())
    }

    pub fn print_faults(&self) {
        print_faults(&self.warnings, &self.failed);
        if let Some(doubt) = self.changes.as_ref().and_then(|changes| changes.prune_withheld) {
            warn(format!("error: nothing was pruned: {doubt}"));
        }
    }
}
