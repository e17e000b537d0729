//! Which work a file's name stands for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::slot::{Kind, Slot, View};
use crate::collection::MediaRow;
use crate::collection::languages::{named_by, words};
use crate::files::text::{excerpt, listed, pattern, tidy};

const MAX_VIEW_NUMBER: u8 = 99;
/// Words after a work's name that say nothing of which file it is.
const PLAIN_WORDS: &str = "main front recto web full image picture photo audio guide video transcript script text";
const VIEW_WORDS: &str = "back verso reverse side left right top bottom inside detail frame framed";

/// A name without its case, and with its accents composed.
pub fn folded(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// What a folded name still is after a file system or a person has changed its punctuation, or padded it with zeros.
fn loose(name: &str) -> String {
    static PART: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{N}+|[\p{L}\p{M}]+"));
    let name = if name.bytes().all(|byte| byte.is_ascii_digit()) { name.trim_start_matches('0') } else { name };
    Vec::from_iter(PART.find_iter(name).map(|part| part.as_str())).join("-")
}

/// The rows by each name that a file may have. A row is its index in the list.
pub struct Names<'a> {
    rows: &'a [MediaRow],
    exact: HashMap<String, BTreeSet<usize>>,
    loose: BTreeMap<String, BTreeSet<usize>>,
}

/// One way to understand a file's name.
struct Reading {
    row: usize,
    language: Option<String>,
    view: View,
    /// The view's number may instead be the last part of the number of a work that the file does not list.
    is_doubtful: bool,
}

impl<'a> Names<'a> {
    pub fn new(rows: &'a [MediaRow]) -> Self {
        let mut names = Self { rows, exact: HashMap::new(), loose: BTreeMap::new() };
        for (index, row) in rows.iter().enumerate() {
            for name in [Some(&row.id), row.accession_number.as_ref()].into_iter().flatten() {
                let titled = row.title.as_ref().map(|title| folded(&format!("{name} {title}")));
                let keys = [Some(folded(name)), titled].into_iter().flatten().map(|name| loose(&name));
                for key in keys.filter(|key| !key.is_empty()) {
                    names.loose.entry(key).or_default().insert(index);
                }
                names.exact.entry(folded(name)).or_default().insert(index);
            }
        }
        names
    }

    /// The row and the slot of the file at this path. An error says why there is none.
    pub fn find(&self, path: &str, kind: Kind) -> Result<(usize, Slot), String> {
        let path = folded(path);
        let mut parts = path.rsplit_once('.').map_or(&*path, |(stem, _)| stem).rsplit('/');
        let (stem, folders) = (parts.next().unwrap_or_default(), Vec::from_iter(parts));
        let language_of = |name: &str| named_by(&words(name)).filter(|_| kind != Kind::Picture);

        let mut readings = self.readings(stem, kind);
        if let (true, Some((first, rest))) = (readings.is_empty(), stem.split_once(['_', '-', ' ']))
            && language_of(first).is_some()
        {
            readings = self.readings(&format!("{rest}_{first}"), kind);
        }
        readings
            .extend(folders.first().into_iter().flat_map(|folder| self.readings(&format!("{folder}/{stem}"), kind)));

        let ids = BTreeSet::from_iter(readings.iter().map(|reading| self.rows[reading.row].id.as_str()));
        if ids.len() > 1 {
            return Err(format!("it could belong to any of the works {}", listed(ids.into_iter())));
        }
        let reading = readings.into_iter().next().ok_or("no work has that id or accession number")?;
        if let (true, View::Numbered(number)) = (reading.is_doubtful, &reading.view) {
            let id = excerpt(&self.rows[reading.row].id);
            return Err(format!("it could be of another work than `{id}`; if it is not, end its name with ({number})"));
        }
        let language = reading.language.or_else(|| folders.into_iter().find_map(language_of));
        Ok((reading.row, Slot { language, kind, view: reading.view }))
    }

    /// Tries the whole name, and then ever shorter starts of it. An exact name ends the search.
    fn readings(&self, name: &str, kind: Kind) -> Vec<Reading> {
        static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^\p{L}\p{M}\p{N}]+"));
        let mut gaps = Vec::from_iter(GAP.find_iter(name).map(|gap| (gap.start(), gap.as_str())));
        gaps.push((name.len(), ""));
        let mut readings = Vec::new();
        for &(end, gap) in gaps.iter().rev() {
            let (start, ending) = (&name[..end], words(&name[end..]));
            let Some((language, view)) = read_ending(&ending, kind) else { continue };
            let is_counted = ending.first().is_some_and(|word| word.starts_with(|digit: char| digit.is_ascii_digit()));
            // 62.19.1 is another work than 62.19, and 62_19_1 may be.
            if is_counted && gap == "." {
                continue;
            }
            let (exact, key) = (self.exact.get(start), loose(start));
            let is_doubtful = is_counted
                && !gap.contains('(')
                && GAP.find_iter(start).all(|other| other.as_str() == gap)
                && self.is_start_of_number(&key);
            let rows = exact.or_else(|| self.loose.get(&key).filter(|_| !is_bracketed_number(start)));
            let reading = |&row| Reading { row, language: language.clone(), view: view.clone(), is_doubtful };
            readings.extend(rows.into_iter().flatten().map(reading));
            if exact.is_some() {
                break;
            }
        }
        readings
    }

    fn is_start_of_number(&self, key: &str) -> bool {
        // The colon follows the digits in ASCII.
        self.loose.range(format!("{key}-0")..format!("{key}-:")).next().is_some()
    }
}

/// Whether a name ends as a file manager numbers a copy: `62.19 (2)`. That number is always a view's.
fn is_bracketed_number(name: &str) -> bool {
    name.rsplit_once('(').is_some_and(|(_, number)| number.trim_end_matches(')').parse::<u8>().is_ok())
}

/// The language and the view that the words after a work's name give. `None` if they say something else.
fn read_ending(ending: &[&str], kind: Kind) -> Option<(Option<String>, View)> {
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let number = |word: &str| word.parse().ok().filter(|number| *number <= MAX_VIEW_NUMBER);
    let is_view = |word: &&str| number(word).is_some() || is_in(VIEW_WORDS, word.trim_end_matches(char::is_numeric));
    let (view, language): (Vec<_>, Vec<_>) =
        ending.iter().copied().filter(|word| !is_in(PLAIN_WORDS, word)).partition(is_view);
    let view = match view.as_slice() {
        [] => View::Main,
        [word] => number(word).map_or_else(|| View::Named((*word).to_owned()), View::Numbered),
        [word, count] if number(word).is_none() => View::Named(format!("{word}{count}")),
        _ => return None,
    };
    match (language.as_slice(), kind) {
        ([], _) => Some((None, view)),
        (_, Kind::Picture) => None,
        _ => Some((Some(named_by(&language)?), view)),
    }
}
