//! Rows to a collection.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::collection::dates::Dates;
use crate::collection::rooms::{Rooms, Verdict, WorkLocation};
use crate::collection::translations::LanguageColumns;
use crate::collection::work::{MAX_ID_BYTES, ReadWork, RowReader};
use crate::collection::{Columns, Field, HeldRoom, Life, MediaRow, Reason, Work, room_key};
use crate::files::text::{excerpt, listed};
use crate::files::{Encoding, Fault, Hints, Layout, Origin, ReadError, Row, Source, column_key};

const MAX_COLUMNS: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub columns: Columns,
    pub encoding: Option<Encoding>,
    /// The sheet to read, if a workbook holds several tables.
    pub sheet: Option<String>,
    /// This museum's own words for "not on view", beside the usual ones.
    pub off_view_rooms: Vec<String>,
    /// The rooms that staff confirm to be public, which are never held back.
    pub on_view_rooms: Vec<String>,
    /// The tag of the language of the plain columns, from [`language_tag`](crate::collection::language_tag).
    pub language: Option<String>,
    /// Whether to gather [`Collection::media_rows`].
    pub reads_media: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("no row can be read; {0}")]
    NoReadableRow(Fault),
    #[error("no column gives each work's {field}; the columns are {columns}")]
    MissingField { field: Field, columns: String },
    #[error("no column gives each work's {field}: `{column}` is blank in every row")]
    BlankField { field: Field, column: String },
    #[error("there is no column `{column}`; the columns are {columns}")]
    MissingColumn { column: String, columns: String },
}

#[derive(Clone, Debug)]
pub struct Collection {
    pub layout: Layout,
    /// For each field, the columns that it was read from, as they are written in the file.
    pub field_columns: BTreeMap<Field, Vec<String>>,
    /// The same for each of [`Work::details`]. An attribute that this file lacks has no columns.
    pub detail_columns: BTreeMap<String, Vec<String>>,
    /// The same for the columns with a language, under names such as `title (fr)`.
    pub translated_columns: BTreeMap<String, Vec<String>>,
    pub unused_columns: Vec<String>,
    /// The language of the original texts, if the user or the columns' names say it.
    pub language: Option<String>,
    /// One for every row with an id, so that the picture of a work in storage is not taken for another work's.
    pub media_rows: Vec<MediaRow>,
    /// The works on view, in the file's order.
    pub works: Vec<Work>,
    /// The artists of those works of whom more than a name is known.
    pub artists: BTreeMap<String, Life>,
    /// The ids of the works that are not on view, including those in rooms that are held back.
    pub off_view_ids: BTreeSet<String>,
    pub held_rooms: Vec<HeldRoom>,
    /// The room of each work that is held back as [`Reason::Unconfirmed`], by the work's id.
    pub unconfirmed: HashMap<String, String>,
    /// The [`room_key`]s of [`Options::on_view_rooms`].
    pub confirmed_rooms: HashSet<String>,
    pub bad_rows: Vec<Fault>,
    /// The ids of the bad rows that have one.
    pub bad_ids: BTreeSet<String>,
    /// Whether some bad row's id is unknown, so that any work that seems absent may be that row.
    pub has_nameless_bad_row: bool,
    /// What is doubtful in rows that still loaded.
    pub warnings: Vec<Fault>,
    /// Those of [`Options::on_view_rooms`] that no row names.
    pub unknown_rooms: Vec<String>,
}

/// Two spellings of what seems to be one room.
pub struct TwinRooms<'a> {
    pub first: &'a str,
    pub second: &'a str,
    /// The first row with the second spelling.
    pub origin: &'a Origin,
}

impl Collection {
    /// The rooms that hold a work.
    pub fn rooms(&self) -> BTreeSet<&str> {
        self.works.iter().map(|work| work.room.as_str()).collect()
    }

    pub fn has_column_for(&self, field: Field) -> bool {
        self.field_columns.get(&field).is_some_and(|columns| !columns.is_empty())
    }

    /// The date of each work that has one, and no years.
    pub fn unreadable_dates(&self) -> impl Iterator<Item = &str> {
        self.works.iter().filter_map(|work| work.unreadable_date.as_deref())
    }

    /// Ids are case-sensitive, so a slip of the keyboard would split a room in two without a word.
    pub fn twin_rooms(&self) -> impl Iterator<Item = TwinRooms<'_>> {
        let (mut seen, mut first_spellings) = (HashSet::new(), HashMap::new());
        self.works.iter().filter(move |work| seen.insert(&work.room)).filter_map(move |work| {
            let first = *first_spellings.entry(room_key(&work.room)).or_insert(work.room.as_str());
            (first != work.room).then_some(TwinRooms { first, second: &work.room, origin: &work.origin })
        })
    }
}

/// Reads a whole source. `on_row` is called once a row, to show progress.
pub fn read(source: Source, options: &Options, mut on_row: impl FnMut()) -> Result<Collection, Error> {
    let sheet = options.sheet.as_deref();
    let hints = Hints { knows_column: &|key| options.columns.is_telling(key), encoding: options.encoding, sheet };
    let languages = LanguageColumns::new(options.language.clone());
    let (mut gathered, mut rooms) = (Gathered { languages, ..Gathered::default() }, Rooms::new(options));
    let layout = crate::files::read(source, hints, |row| {
        match row {
            Ok(mut row) => {
                options.columns.flatten(&mut row);
                gathered.add(row, options, &mut rooms);
            }
            Err(fault) => gathered.reject(None, fault),
        }
        on_row();
    })?;
    gathered.check_columns(&options.columns)?;
    Ok(gathered.finish(layout, options, rooms))
}

#[derive(Default)]
struct Gathered {
    /// Each column's key, and its name as first written.
    columns: BTreeMap<String, String>,
    /// Which of the id and the room some row has filled in.
    filled: BTreeSet<Field>,
    /// Whether some row says that it is on view, or does not say.
    may_show_work: bool,
    /// Whether some room was read from an on-view column, and whether such a column holds a yes or a no.
    has_room_in_flag: bool,
    has_answer: bool,
    origins: HashMap<String, Origin>,
    dates: Dates,
    languages: LanguageColumns,
    media_rows: Vec<MediaRow>,
    /// The works that no row until theirs holds back, and whether their own row says that they are on view.
    candidates: Vec<(ReadWork, Option<bool>)>,
    off_view_ids: BTreeSet<String>,
    unconfirmed: HashMap<String, String>,
    bad_rows: Vec<Fault>,
    bad_ids: BTreeSet<String>,
    has_nameless_bad_row: bool,
    /// Each doubt about an on-view cell, and the first row that raised it.
    doubts: HashMap<String, Origin>,
}

impl Gathered {
    fn add(&mut self, mut row: Row, options: &Options, rooms: &mut Rooms) {
        let columns = &options.columns;
        let translated = &self.languages.read(&mut row, columns);
        let row = &row;
        self.note_columns(row, columns);
        let fault = |cause| Fault::new(row.origin.clone(), cause);
        let reader = RowReader { row, cells: columns.cells(row), columns, translated };
        rooms.note_columns(&reader.cells);
        self.filled.extend([Field::Id, Field::Room].into_iter().filter(|&field| reader.cells.get(field).is_some()));
        let id = match reader.id() {
            Ok(id) => id,
            Err(cause) => return self.reject(None, fault(cause)),
        };
        if let Some(first) = self.origins.get(&id) {
            let cause = format!("the id \"{}\" is already used by {first}", excerpt(&id));
            return self.reject(Some(id), fault(cause));
        }
        self.media_rows.extend(options.reads_media.then(|| MediaRow::read(&id, &reader)));
        match self.place(&id, &reader, rooms) {
            Ok(()) => drop(self.origins.insert(id, row.origin.clone())),
            Err(cause) => self.reject(Some(id), fault(cause)),
        }
    }

    /// Reads the rest of a row only if its work may be published.
    fn place(&mut self, id: &str, reader: &RowReader, rooms: &mut Rooms) -> Result<(), String> {
        let WorkLocation { room, is_on_view, doubt, is_answered } = WorkLocation::read(&reader.cells)?;
        self.has_answer |= is_answered;
        self.has_room_in_flag |= room.is_some() && !reader.cells.has_column(Field::Room);
        self.may_show_work |= is_on_view != Some(false);
        if let Some(doubt) = doubt {
            self.doubts.entry(doubt).or_insert_with(|| reader.row.origin.clone());
        }
        let Some(room) = room else {
            // Such as a line of totals. Counting it as a work in storage would hide it.
            let is_blank = |&field: &Field| reader.cells.get(field).is_none();
            if [Field::Title, Field::Artists, Field::Room, Field::OnView].iter().all(is_blank) {
                return Err("it has no title, artist or room".to_owned());
            }
            self.off_view_ids.insert(id.to_owned());
            return Ok(());
        };
        self.filled.insert(Field::Room);
        let around = rooms.judge_surroundings(&reader.cells, is_on_view);
        if self.admits(id, &room, around) && self.admits(id, &room, rooms.judge(&room, is_on_view)) {
            self.candidates.push((reader.work(id, room, &mut self.dates)?, is_on_view));
        }
        Ok(())
    }

    /// Sets the work aside, unless the verdict is to publish it.
    fn admits(&mut self, id: &str, room: &str, verdict: Verdict) -> bool {
        if verdict == Verdict::Hold(Reason::Unconfirmed) {
            self.unconfirmed.insert(id.to_owned(), room.to_owned());
        }
        if verdict != Verdict::Publish {
            self.off_view_ids.insert(id.to_owned());
        }
        verdict == Verdict::Publish
    }

    fn note_columns(&mut self, row: &Row, columns: &Columns) {
        for cell in row.cells.iter().filter(|cell| !cell.key.is_empty()) {
            if !self.columns.contains_key(&*cell.key) && (self.columns.len() < MAX_COLUMNS || columns.knows(&cell.key))
            {
                self.columns.insert(cell.key.to_string(), cell.column.to_string());
            }
        }
    }

    fn reject(&mut self, id: Option<String>, fault: Fault) {
        self.has_nameless_bad_row |= id.is_none();
        self.bad_ids.extend(id);
        self.bad_rows.push(fault);
    }

    /// The file's columns among these keys, as they are written.
    fn found(&self, keys: &[String]) -> Vec<String> {
        keys.iter().filter_map(|key| self.columns.get(key).cloned()).collect()
    }

    /// Refuses a column that the user named and the file lacks. Otherwise it would read as a museum with nothing on
    /// view.
    fn check_columns(&self, wanted: &Columns) -> Result<(), Error> {
        if let (true, Some(first)) = (self.columns.is_empty(), self.bad_rows.first()) {
            return Err(Error::NoReadableRow(first.clone()));
        }
        let columns = listed(self.columns.values().map(String::as_str));
        if let Some(column) = wanted.chosen.iter().find(|column| !self.columns.contains_key(&column_key(column))) {
            return Err(Error::MissingColumn { column: excerpt(column), columns });
        }
        if self.has_room_in_flag && self.has_answer && self.filled.contains(&Field::Id) {
            return Err(Error::MissingField { field: Field::Room, columns });
        }
        let Some(field) = [Field::Id, Field::Room].into_iter().find(|field| !self.filled.contains(field)) else {
            return Ok(());
        };
        match self.found(&wanted.fields[&field]).first() {
            Some(_) if field == Field::Room && !self.may_show_work => Ok(()),
            Some(column) => Err(Error::BlankField { field, column: excerpt(column) }),
            None => Err(Error::MissingField { field, columns }),
        }
    }

    fn finish(mut self, layout: Layout, options: &Options, mut rooms: Rooms) -> Collection {
        let (mut works, mut lives) = (Vec::new(), BTreeMap::<String, Life>::new());
        let mut faults: Vec<_> = self.doubts.drain().map(|(cause, origin)| Fault::new(origin, cause)).collect();
        for (ReadWork { work, artists, warnings }, is_on_view) in std::mem::take(&mut self.candidates) {
            if !self.admits(&work.id, &work.room, rooms.judge(&work.room, is_on_view)) {
                continue;
            }
            // A longer name can't be an entity's id. It still stays in the work's list.
            for artist in artists.into_iter().filter(|each| !each.life.is_empty() && each.name.len() <= MAX_ID_BYTES) {
                lives.entry(artist.name).or_default().fill_from(artist.life);
            }
            faults.extend(warnings.into_iter().map(|cause| Fault::new(work.origin.clone(), cause)));
            works.push(work);
        }
        faults.sort_by(|one, other| one.origin.cmp(&other.origin));

        let wanted = &options.columns;
        let mut field_columns: BTreeMap<_, _> =
            wanted.fields.iter().map(|(field, keys)| (*field, self.found(keys))).collect();
        if field_columns[&Field::Room].is_empty() {
            field_columns.insert(Field::Room, field_columns[&Field::OnView].clone());
        }
        let known = self.columns.iter().filter(|(key, _)| wanted.knows(key)).map(|(_, name)| name);
        let read = HashSet::<&String>::from_iter(known.chain(self.languages.found.values().flatten()));
        let unused_columns = self.columns.values().filter(|name| !read.contains(name)).cloned().collect();
        Collection {
            layout,
            field_columns,
            detail_columns: wanted.attrs.iter().map(|(name, keys)| (name.clone(), self.found(keys))).collect(),
            unused_columns,
            translated_columns: self.languages.found,
            language: self.languages.original,
            media_rows: self.media_rows,
            works,
            artists: lives,
            off_view_ids: self.off_view_ids,
            unknown_rooms: rooms.unused(&options.on_view_rooms).into_iter().cloned().collect(),
            held_rooms: rooms.into_held(),
            unconfirmed: self.unconfirmed,
            confirmed_rooms: options.on_view_rooms.iter().map(|room| room_key(room)).collect(),
            bad_rows: self.bad_rows,
            bad_ids: self.bad_ids,
            has_nameless_bad_row: self.has_nameless_bad_row,
            warnings: faults,
        }
    }
}
