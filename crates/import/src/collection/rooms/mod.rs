//! Which works the public may be told of.
//!
//! Each row gives a [`WorkLocation`]. Whether a room is published depends on the whole file too, so [`Rooms`] decides
//! that once every row is read.

mod words;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::words::is_yes;
use self::words::{is_no, is_plainly_public, says_not_on_view, says_on_view};
pub use self::words::{is_private, is_private_kind};
use crate::collection::columns::{Cells, ExtraCell};
use crate::collection::work::text_of;
use crate::collection::{Field, Options};
use crate::files::text::{excerpt, is_placeholder, single_spaced, tidy};

/// What spellings of a room have in common, whatever their case, spaces and last full stop.
pub fn room_key(room: &str) -> String {
    single_spaced(tidy(room).trim_end_matches('.')).nfkc().collect::<String>().to_lowercase()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The room's name reads as a store, a loan, a loss, a workshop or an office.
    Private,
    /// The file is a whole register, and the room is not plainly public.
    Unconfirmed,
}

/// A room whose works are not imported until staff confirm it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HeldRoom {
    pub room: String,
    pub works: usize,
    pub reason: Reason,
}

/// What one row says of where its work is.
pub(crate) struct WorkLocation {
    pub room: Option<String>,
    /// `None` if the row does not say.
    pub is_on_view: Option<bool>,
    /// Set if an on-view cell is neither a yes nor a no, or another cell contradicts its yes.
    pub doubt: Option<String>,
    /// Whether the on-view cell is a yes or a no, which shows that its column is not one of rooms.
    pub is_answered: bool,
}

impl WorkLocation {
    pub fn read(cells: &Cells) -> Result<Self, String> {
        let text = |field| cells.get(field).map_or(Ok(String::new()), text_of).map(|text| single_spaced(&text));
        let (mut room, flag) = (text(Field::Room)?, text(Field::OnView)?);
        let mut is_on_view = cells.has_column(Field::OnView).then(|| is_yes(&flag) || says_on_view(&flag));
        let mut doubt = None;
        let is_answered = is_on_view == Some(true) || is_on_view.is_some() && says_no(&flag);
        if is_on_view.is_some() && !is_answered && !is_placeholder(&flag) {
            if !cells.has_column(Field::Room) {
                // MoMA's `OnView` holds the gallery, in quotes of its own.
                (room, is_on_view) = (flag.trim_matches('"').to_owned(), Some(true));
            } else if let Some(cell) = cells.get(Field::OnView).filter(|_| !is_private(&flag)) {
                let (column, flag) = (&cell.column, excerpt(&flag));
                doubt = Some(format!("`{column}` holds \"{flag}\", which is no clear yes, so such works are skipped"));
            }
        }
        if is_on_view != Some(false) {
            let status = text(Field::Status).unwrap_or_default();
            let holds = |aside, test: fn(&str) -> bool| {
                cells.asides(aside).find(|cell| cell.text().is_some_and(|flag| test(&flag)))
            };
            let denial = holds(ExtraCell::OffViewFlag, is_yes).or_else(|| holds(ExtraCell::OnViewFlag, says_no));
            if let Some(cell) = denial.or_else(|| cells.get(Field::Status).filter(|_| says_not_on_view(&status))) {
                let column = &cell.column;
                doubt =
                    is_on_view.map(|_| format!("`{column}` says that a work marked on view is not, so it is skipped"));
                is_on_view = Some(false);
            } else if is_on_view.is_none() && says_on_view(&status) {
                is_on_view = Some(true);
            }
        }
        Ok(Self { room: Some(room).filter(|room| !is_placeholder(room)), is_on_view, doubt, is_answered })
    }
}

fn says_no(flag: &str) -> bool {
    is_no(flag) || says_not_on_view(flag)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// "Not on view", or a room that staff named as such.
    OffView,
    Private,
    Public,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Publish,
    OffView,
    Hold(Reason),
}

/// What a file's rooms are, and what they show about the file.
pub(crate) struct Rooms {
    /// The [`room_key`]s of those that staff named.
    on_view: HashSet<String>,
    off_view: HashSet<String>,
    kinds: HashMap<String, Kind>,
    has_private_room: bool,
    has_on_view_column: bool,
    held: BTreeMap<String, HeldRoom>,
}

impl Rooms {
    pub fn new(options: &Options) -> Self {
        Self {
            on_view: options.on_view_rooms.iter().map(|room| room_key(room)).collect(),
            off_view: options.off_view_rooms.iter().map(|room| loose_key(room)).collect(),
            kinds: HashMap::new(),
            has_private_room: false,
            has_on_view_column: false,
            held: BTreeMap::new(),
        }
    }

    pub fn note_columns(&mut self, cells: &Cells) {
        self.has_on_view_column |= cells.has_column(Field::OnView);
        let is_filled = |text: String| !is_placeholder(&text) && !is_no(&text);
        self.has_private_room =
            self.has_private_room || cells.asides(ExtraCell::Storage).any(|cell| cell.text().is_some_and(is_filled));
    }

    /// The verdict on a work from its status and its other locations. "Room 2" may be in the building
    /// "Offsite store".
    pub fn judge_surroundings(&mut self, cells: &Cells, is_on_view: Option<bool>) -> Verdict {
        let mut texts =
            cells.asides(ExtraCell::Surrounding).filter_map(|cell| cell.text()).map(|text| single_spaced(&text));
        let away = texts.find(|text| is_on_view != Some(false) && self.kind_of(text) == Kind::Private);
        away.map_or(Verdict::Publish, |text| self.judge(&text, is_on_view))
    }

    /// The verdict on a work, as far as the rows until now settle it. Only [`Verdict::Publish`] may still change.
    pub fn judge(&mut self, room: &str, is_on_view: Option<bool>) -> Verdict {
        let kind = self.kind_of(room);
        let is_register = self.has_private_room && !self.has_on_view_column;
        let reason = match (kind, is_on_view) {
            (Kind::OffView, _) | (_, Some(false)) => return Verdict::OffView,
            (_, None) if self.has_on_view_column => return Verdict::OffView,
            (Kind::Private, _) => Reason::Private,
            (Kind::Unknown, None) if is_register => Reason::Unconfirmed,
            (Kind::Public | Kind::Unknown, _) => return Verdict::Publish,
        };
        self.held
            .entry(room.to_owned())
            .or_insert_with(|| HeldRoom { room: room.to_owned(), works: 0, reason })
            .works += 1;
        Verdict::Hold(reason)
    }

    fn kind_of(&mut self, room: &str) -> Kind {
        if let Some(kind) = self.kinds.get(room) {
            return *kind;
        }
        let is_confirmed = self.on_view.contains(&room_key(room));
        let kind = if self.off_view.contains(&loose_key(room)) || says_not_on_view(room) && !is_confirmed {
            Kind::OffView
        } else if is_private(room) {
            // Confirming one such room says nothing of the others, so the file is still a register.
            self.has_private_room = true;
            if is_confirmed { Kind::Public } else { Kind::Private }
        } else if is_confirmed || is_plainly_public(room) {
            Kind::Public
        } else {
            Kind::Unknown
        };
        self.kinds.insert(room.to_owned(), kind);
        kind
    }

    /// The rooms that staff confirmed and no row names.
    pub fn unused<'a>(&self, confirmed: &'a [String]) -> Vec<&'a String> {
        let named: HashSet<_> = self.kinds.keys().map(|room| room_key(room)).collect();
        confirmed.iter().filter(|room| !named.contains(&room_key(room))).collect()
    }

    /// The rooms that are held back. Those that may well be public come first.
    pub fn into_held(self) -> Vec<HeldRoom> {
        let mut held: Vec<_> = self.held.into_values().collect();
        held.sort_by_key(|room| room.reason == Reason::Private);
        held
    }
}

/// A room that is hidden may be spelt more freely than one that is shown.
fn loose_key(room: &str) -> String {
    room_key(&room.replace(['-', '_', '.', '(', ')'], " "))
}
