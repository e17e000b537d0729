//! Gives each work its files, from a folder's names and from the row's own cells.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;

use super::attachments::imported_files;
use super::names::{Names, folded};
use super::slot::{Kind, Slot, View};
use super::{Source, Sources};
use crate::collection::{Collection, MediaCell, MediaRow, is_url};
use crate::files::Fault;
use crate::files::text::{excerpt, listed, printable};
use crate::plan::collection::Existing;

/// A cell's value with no extension that is shorter than this is a flag or a count, and names no file.
const MIN_BARE_NAME_BYTES: usize = 4;

#[derive(Default, Serialize)]
pub struct Matches {
    /// The works that get a file, in the collection's order.
    pub works: Vec<WorkFiles>,
    /// How many files belong to works that are not imported.
    pub not_on_view: usize,
    /// Each file that is not used, with the cause.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct WorkFiles {
    pub id: String,
    pub title: Option<String>,
    pub files: Vec<Match>,
}

#[derive(Serialize)]
pub struct Match {
    pub slot: Slot,
    #[serde(flatten)]
    pub source: Source,
    /// The fingerprint of what an earlier import put in this slot. A source with the same one is not uploaded.
    #[serde(skip)]
    pub imported: Option<String>,
}

/// A file that asks for a slot.
struct Claim<'a> {
    slot: Slot,
    path: &'a str,
    is_named_by_row: bool,
}

impl Matches {
    /// `collection` must have been read with `reads_media`. The works in `refused` get no files.
    pub fn find(collection: &Collection, sources: Sources, existing: &Existing, refused: &HashSet<String>) -> Self {
        let (rows, mut matches) = (&collection.media_rows, Self::default());
        let shown = collection.works.iter().filter(|work| !refused.contains(&work.id));
        let mut shown = HashMap::<_, _>::from_iter(shown.map(|work| (&work.id, work)));
        let claims = match sources.folder {
            Some(paths) => claims(rows, paths, |row| shown.contains_key(&row.id), &mut matches.warnings),
            None => HashMap::new(),
        };
        if sources.fetches && rows.iter().flat_map(urls).next().is_none() {
            matches
                .warnings
                .push("no row has a URL to fetch; name their column with --column picture=COLUMN".to_owned());
        }
        for (index, row) in rows.iter().enumerate() {
            let claims = claims.get(&index).map_or(&[][..], Vec::as_slice);
            let Some(work) = shown.remove(&row.id) else {
                matches.not_on_view += claims.len();
                continue;
            };
            let old = existing.publication(&row.id).unwrap_or(&Value::Null);
            let language = collection.language.as_deref().or(old["language"].as_str());
            let (imported, mut files) = (imported_files(old, language), matches.settle(row, claims, language));
            if sources.fetches {
                for (slot, url) in urls(row) {
                    let slot = slot.beside(language);
                    // The museum's own file is better than the one on its website.
                    if imported.get(&slot).is_none_or(|file| file.is_fetched()) {
                        files.entry(slot).or_insert_with(|| Source::Url(url.to_owned()));
                    }
                }
            }
            let file =
                |(slot, source)| Match { imported: imported.get(&slot).map(|file| file.from.clone()), slot, source };
            if !files.is_empty() {
                let files = files.into_iter().map(file).collect();
                matches.works.push(WorkFiles { id: row.id.clone(), title: work.title.clone(), files });
            }
        }
        matches
    }

    pub fn file_count(&self) -> usize {
        self.works.iter().map(|work| work.files.len()).sum()
    }

    /// Fills each slot that exactly one file asks for. A file that the row names comes before the others.
    fn settle(&mut self, row: &MediaRow, claims: &[Claim], language: Option<&str>) -> BTreeMap<Slot, Source> {
        let mut by_slot = BTreeMap::<_, Vec<_>>::new();
        for claim in claims {
            by_slot.entry(claim.slot.clone().beside(language)).or_default().push(claim);
        }
        let mut files = BTreeMap::new();
        for (slot, claims) in by_slot {
            let is_usable = |claim: &&Claim| Kind::of_file(claim.path).is_some_and(|(_, is_usable)| is_usable);
            let usable = Vec::from_iter(claims.iter().copied().filter(is_usable));
            let (id, kind) = (excerpt(&row.id), slot.kind);
            let Some((first, others)) = usable.split_first() else {
                let cause = format!("phones can't show this format; save it as .{}", kind.usual_extension());
                self.warnings.extend(claims.iter().map(|claim| unused(claim.path, &cause)));
                continue;
            };
            if first.is_named_by_row || others.is_empty() {
                let cause = format!("the row of `{id}` names another {}", kind.name());
                self.warnings.extend(others.iter().map(|claim| unused(claim.path, &cause)));
                files.insert(slot, Source::File(first.path.to_owned()));
            } else {
                let paths = listed(usable.iter().map(|claim| claim.path));
                self.warnings
                    .push(format!("{paths} are not used: each could be the {} of `{id}`; keep one", kind.name()));
            }
        }
        files
    }
}

/// The warning for a file or a URL that a work does not get.
pub fn unused(name: &str, cause: &str) -> String {
    printable(&format!("`{name}` is not used: {cause}"))
}

/// The files that ask for each row's slots, with those that the row names first.
fn claims<'a>(
    rows: &[MediaRow],
    paths: &'a [String],
    is_shown: impl Fn(&MediaRow) -> bool,
    warnings: &mut Vec<String>,
) -> HashMap<usize, Vec<Claim<'a>>> {
    let is_hidden = |path: &str| path.split('/').any(|part| part.starts_with('.') || part.starts_with("~$"));
    let files = paths.iter().filter(|path| !is_hidden(path)).filter_map(|path| Some((&**path, Kind::of_file(path)?.0)));
    let files = BTreeMap::from_iter(files);
    if files.is_empty() {
        warnings.push("the folder holds no picture, audio, video or transcript".to_owned());
    }
    let (folder, mut claims, mut named) = (Folder::new(&files), HashMap::<_, Vec<Claim>>::new(), HashSet::new());
    for (index, row) in rows.iter().enumerate() {
        for cell in &row.cells {
            for reference in cell.references.iter().filter(|reference| !is_url(reference)) {
                let found = folder.find(reference, Kind::of_field(cell.field));
                named.extend(found.iter().copied());
                let cause = match *found.as_slice() {
                    [path] => {
                        let (claims, mut slot) = (claims.entry(index).or_default(), slot_of(cell, files[path], 0));
                        let is_alike =
                            |claim: &&Claim| (claim.slot.kind, &claim.slot.language) == (slot.kind, &slot.language);
                        slot.view = view_at(claims.iter().filter(is_alike).count());
                        if !claims.iter().any(|claim| claim.path == path && claim.slot.language == slot.language) {
                            claims.push(Claim { slot, path, is_named_by_row: true });
                        }
                        continue;
                    }
                    [] if Kind::of_file(reference).is_none() => continue,
                    [] => format!("the folder has no file `{}`", excerpt(reference)),
                    _ => format!("`{}` could be any of {}", excerpt(reference), listed(found.iter().copied())),
                };
                warnings.extend(is_shown(row).then(|| Fault::new(row.origin.clone(), cause).to_string()));
            }
        }
    }
    let names = Names::new(rows);
    for (&path, &kind) in files.iter().filter(|(path, _)| !named.contains(*path)) {
        match names.find(path, kind) {
            Ok((row, slot)) => claims.entry(row).or_default().push(Claim { slot, path, is_named_by_row: false }),
            Err(cause) => warnings.push(unused(path, &cause)),
        }
    }
    claims
}

fn urls(row: &MediaRow) -> impl Iterator<Item = (Slot, &str)> {
    row.cells.iter().flat_map(|cell| {
        cell.references.iter().filter(|reference| is_url(reference)).enumerate().map(move |(position, url)| {
            // The extension tells more than a column that is only called "file".
            let by_extension = Kind::of_file(url).map(|(kind, _)| kind).filter(|kind| kind.is_recording());
            let kind = Some(Kind::of_field(cell.field)).filter(|kind| *kind != Kind::Picture).or(by_extension);
            (slot_of(cell, kind.unwrap_or(Kind::Picture), position), url.as_str())
        })
    })
}

fn slot_of(cell: &MediaCell, kind: Kind, position: usize) -> Slot {
    Slot { language: cell.language.clone().filter(|_| kind != Kind::Picture), kind, view: view_at(position) }
}

fn view_at(position: usize) -> View {
    if position == 0 { View::Main } else { View::Numbered(u8::try_from(position + 1).unwrap_or(u8::MAX)) }
}

/// A folder's files by their folded names, with and without the extension.
struct Folder<'a>(HashMap<String, Vec<(&'a str, Kind)>>);

impl<'a> Folder<'a> {
    fn new(files: &BTreeMap<&'a str, Kind>) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (&path, &kind) in files {
            let name = folded(path.rsplit('/').next().unwrap_or(path));
            let bare = name.rsplit_once('.').map(|(bare, _)| bare.to_owned());
            for name in bare.filter(|bare| bare.len() >= MIN_BARE_NAME_BYTES).into_iter().chain([name]) {
                by_name.entry(name).or_default().push((path, kind));
            }
        }
        Self(by_name)
    }

    /// The files that fit a cell's path best. That path may be from another computer, such as `C:\Photos\a.jpg`.
    fn find(&self, reference: &str, usual_kind: Kind) -> Vec<&'a str> {
        let (has_extension, reference) = (Kind::of_file(reference).is_some(), folded(reference));
        let parts = Vec::from_iter(reference.rsplit(['/', '\\']));
        let files = self.0.get(parts[0]).into_iter().flatten().filter(|(_, kind)| has_extension || *kind == usual_kind);
        let fit = |path: &str| {
            let path = folded(path);
            let shared = path.rsplit('/').zip(&parts).skip(1).take_while(|(own, other)| own == *other).count();
            (shared, parts.len() > 1 && shared + 1 == path.split('/').count())
        };
        let best = files.clone().map(|(path, _)| fit(path)).max();
        files.map(|(path, _)| *path).filter(|path| Some(fit(path)) == best).collect()
    }
}
