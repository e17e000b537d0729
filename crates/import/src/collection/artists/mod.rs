//! Who made a work: the museum's own wording, and the plain names in it.

mod credit;
mod listing;
mod words;

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;

use self::credit::{Named, denies_making, is_plain_role, is_qualifier, is_remark, names_in, withdraws};
use crate::collection::columns::Cells;
use crate::collection::work::without_markup;
use crate::collection::{Field, Life};
use crate::files::text::{is_placeholder, pattern};
use crate::files::{Cell, column_key};

pub(crate) struct Artist {
    pub name: String,
    pub life: Life,
}

/// The artists in the order listed, each once; and the attribution, if it says more than their names.
pub(crate) fn read(cells: &Cells) -> Result<(Vec<Artist>, Option<String>), String> {
    let Some(cell) = cells.get(Field::Artists).or(cells.get(Field::Attribution)) else { return Ok((Vec::new(), None)) };
    let (mut credits, mut remarks) = listing::read(cell, cells)?;
    credits.retain(|credit| !is_placeholder(&credit.written) && !credit.written.ends_with(':'));
    let mut wording = joined(credits.iter().map(listing::Credit::wording));

    let label = cells.get(Field::Attribution).filter(|label| label.key != cell.key).and_then(Cell::text);
    let mut entries = label.map(|label| listing::split(&without_markup(&label))).unwrap_or_default();
    entries.retain(|entry| !is_placeholder(entry) && !is_rights_notice(entry));
    let on_label = Vec::from_iter(entries.iter().flat_map(|entry| names_in(entry)));
    let (label, mut note) = (joined(entries.into_iter()), None);
    if is_remark(&label) {
        remarks.push(label);
    } else if wording.is_empty() || repeats_name(&label, &wording) {
        wording = label;
    } else if !label.is_empty() {
        note = Some(label);
    }
    // If it is unknown which of the names is the sitter's, none is taken for an artist's.
    let is_all_denied = remarks.iter().any(|remark| denies_making(remark)) || note.as_deref().is_some_and(withdraws);
    remarks.extend(note);
    match remarks.as_slice() {
        _ if wording.is_empty() => {}
        [] => {}
        [only] if is_qualifier(only) => wording = format!("{only} {wording}"),
        _ => wording = format!("{wording} ({})", remarks.join(", ")),
    }

    let (mut artists, mut seen) = (Vec::new(), HashSet::new());
    for credit in credits.into_iter().filter(|credit| !credit.is_denied() && !is_all_denied) {
        let mut known = Some(credit.life);
        for Named { name, is_maker, life: label } in names_in(&credit.written) {
            // The columns beside a credit are about the first person in it.
            let mut life = known.take().unwrap_or_default();
            let labelled = on_label.iter().find(|named| named.name == name);
            if is_maker && labelled.is_none_or(|named| named.is_maker) && seen.insert(name.clone()) {
                let label = label.or_else(|| labelled?.life.clone());
                life.fill_from(label.map(Life::from_label).unwrap_or_default());
                artists.push(Artist { name, life });
            }
        }
    }
    let bare = joined(wording.split("; ").map(|credit| without_plain_role(credit).to_owned()));
    let says_more = bare != joined(artists.iter().map(|artist| artist.name.clone()));
    Ok((artists, says_more.then_some(wording)))
}

/// "Artist: Ada Marsh" says no more than her name does.
fn without_plain_role(credit: &str) -> &str {
    credit.split_once(": ").filter(|(role, _)| is_plain_role(role)).map_or(credit, |(_, name)| name)
}

/// Credits on one line, each once.
fn joined(credits: impl Iterator<Item = String>) -> String {
    let (mut line, mut seen) = (String::new(), HashSet::new());
    for credit in credits.filter(|credit| !credit.is_empty() && seen.insert(credit.clone())) {
        if !line.is_empty() {
            line.push_str(if credit.starts_with("and ") { " " } else { "; " });
        }
        line.push_str(&credit);
    }
    line
}

/// Whether the label names someone in the credits, and so can stand in their place.
fn repeats_name(label: &str, credits: &str) -> bool {
    let on_label: HashSet<_> = label.split_whitespace().map(column_key).collect();
    // The "the" of "Master of the Tenby Altar" is no name.
    let is_cased = credits.contains(char::is_uppercase);
    let names = credits.split_whitespace().filter(|word| !is_cased || word.contains(char::is_uppercase));
    names.map(column_key).any(|word| word.len() > 2 && word != "the" && on_label.contains(&word))
}

/// Some exports keep the credit for a picture under `attribution`.
fn is_rights_notice(text: &str) -> bool {
    const SIGNS: &str = "©|^\\(c\\)|https?://|^(?:photo(?:graph)?|foto|image|bild)(?: credit)? ?:|\
        \\b(?:copyright(?:ed)?|rights reserved|licen[cs]ed?|cc[ -]?(?:by|0)|creative commons|public domain|courtesy|\
        provided by|gemeinfrei|urheberrecht|rechte vorbehalten|bild-kunst|droits réservés|domaine public|\
        diritti riservati|derechos reservados|publiek domein)\\b";
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i){SIGNS}")));
    NOTICE.is_match(text)
}
