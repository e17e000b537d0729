//! Lists uploaded files in a work, beside those that staff added by hand.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::URL_MARK;
use super::slot::{Kind, Slot};
use crate::collection::attributes::IMPORTED_MEDIA;
use crate::plan::patch;

/// A file that the server has stored, and that its work does not list yet.
pub struct Upload {
    pub slot: Slot,
    pub attachment: String,
    /// As the server detected it.
    pub media_type: String,
    pub fingerprint: String,
}

impl Upload {
    /// Fails if the content is not of the slot's kind, as when a URL gives a page instead of a picture.
    pub fn check(&self) -> Result<(), String> {
        let wanted = self.slot.kind;
        // MP4 and WebM files look the same with and without pictures.
        let fits = |found: Kind| found == wanted || found.is_recording() && wanted.is_recording();
        if Kind::of_media_type(&self.media_type).is_some_and(fits) {
            return Ok(());
        }
        Err(format!("it holds no {}, but {}", wanted.name(), self.media_type))
    }
}

/// One value of the attribute [`IMPORTED_MEDIA`].
#[derive(Deserialize, Serialize)]
pub(super) struct ImportedFile {
    /// The attachment's id.
    id: String,
    /// The fingerprint of the file or the URL.
    pub from: String,
}

impl ImportedFile {
    pub fn is_fetched(&self) -> bool {
        self.from.starts_with(URL_MARK)
    }
}

/// What earlier imports attached to the publication, even if it has since been removed.
fn recorded_files(publication: &Value, language: Option<&str>) -> BTreeMap<Slot, ImportedFile> {
    let file = |(slot, file): (&String, &Value)| {
        Some((slot.parse::<Slot>().ok()?.beside(language), ImportedFile::deserialize(file).ok()?))
    };
    publication["attrs"][IMPORTED_MEDIA].as_object().into_iter().flatten().filter_map(file).collect()
}

/// What earlier imports attached to the publication, and it still has.
pub(super) fn imported_files(publication: &Value, language: Option<&str>) -> BTreeMap<Slot, ImportedFile> {
    let mut files = recorded_files(publication, language);
    files.retain(|_, file| items(&publication["media"]).any(|listed| listed["id"] == file.id));
    files
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn ids(list: &Value) -> Vec<String> {
    items(list).filter_map(Value::as_str).map(str::to_owned).collect()
}

/// The merge patch that lists the uploads in the publication, which is given as the API shows it.
pub fn attach(publication: &Value, mut uploads: Vec<Upload>) -> Value {
    let language = publication["language"].as_str();
    let kind_of =
        |file: &Value| Some((file["id"].as_str()?.to_owned(), Kind::of_media_type(file["media_type"].as_str()?)?));
    let translations = publication["translations"].as_object().into_iter().flatten();
    let with_files = translations.filter(|(_, texts)| texts["attachments"].is_array());
    let mut lists = Lists {
        original: ids(&publication["attachments"]),
        translated: with_files.map(|(language, texts)| (language.clone(), ids(&texts["attachments"]))).collect(),
        imported: recorded_files(publication, language),
        kinds: items(&publication["media"]).filter_map(kind_of).collect(),
    };
    lists.kinds.extend(lists.imported.iter().map(|(slot, file)| (file.id.clone(), slot.kind)));
    uploads.sort_by(|one, other| one.slot.cmp(&other.slot));
    for upload in uploads {
        lists.add(upload.slot.beside(language), ImportedFile { id: upload.attachment, from: upload.fingerprint });
    }

    let mut changed = publication.clone();
    changed["attachments"] = json!(lists.original);
    changed["attrs"][IMPORTED_MEDIA] = json!(lists.imported);
    for (language, list) in lists.translated {
        changed["translations"][language]["attachments"] = json!(list);
    }
    let fields = |record: &Value| record.as_object().cloned().unwrap_or_else(Map::new);
    patch::between(&fields(publication), &fields(&changed)).into()
}

/// A publication's attachments. A translation's list replaces the original's, so it repeats what it shares with it.
struct Lists {
    original: Vec<String>,
    translated: BTreeMap<String, Vec<String>>,
    imported: BTreeMap<Slot, ImportedFile>,
    kinds: HashMap<String, Kind>,
}

impl Lists {
    fn add(&mut self, slot: Slot, file: ImportedFile) {
        let Self { original, translated, imported, kinds } = self;
        let old = imported.get(&slot).map(|old| &old.id);
        // A new file goes after those that staff added, so the picture that they chose still leads.
        let place = |list: &mut Vec<String>| {
            let is_later = |id: &String| {
                imported
                    .iter()
                    .any(|(other, file)| file.id == *id && (other.kind, &other.view) > (slot.kind, &slot.view))
            };
            match list.iter().position(|id| Some(id) == old) {
                Some(index) => list[index].clone_from(&file.id),
                None => list.insert(list.iter().position(is_later).unwrap_or(list.len()), file.id.clone()),
            }
        };
        match &slot.language {
            Some(language) => {
                let list = translated.entry(language.clone()).or_insert_with(|| original.clone());
                list.retain(|id| !original.contains(id) || !kinds.get(id).is_some_and(|kind| hides(slot.kind, *kind)));
                place(list);
            }
            None => {
                for list in translated.values_mut() {
                    let mut own_kinds = list.iter().filter(|id| !original.contains(id)).filter_map(|id| kinds.get(id));
                    if !own_kinds.any(|own| hides(*own, slot.kind)) || old.is_some_and(|old| list.contains(old)) {
                        place(list);
                    }
                }
                place(original);
            }
        }
        kinds.insert(file.id.clone(), slot.kind);
        imported.insert(slot, file);
    }
}

/// Whether a translation's own file stands in for a file of the original. A transcript belongs to its recording.
fn hides(own: Kind, original: Kind) -> bool {
    own != Kind::Picture && (own == original || original == Kind::Transcript)
}
