//! The Indoor Mapping Data Format: GeoJSON files, one for each type of feature, that refer to each other by id.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::{Map, Value};

use super::feature::{Dialect, Feature};
use super::format::File;
use super::{Field, Options};
use crate::files::Fault;
use crate::files::json::Members;
use crate::files::text::listed;

/// The types that a person can be in.
const PLACE_TYPES: [&str; 7] = ["venue", "building", "level", "section", "unit", "kiosk", "geofence"];
const OTHER_TYPES: [&str; 9] =
    ["address", "amenity", "anchor", "detail", "fixture", "footprint", "occupant", "opening", "relationship"];

pub fn is_type(feature_type: &str) -> bool {
    PLACE_TYPES.contains(&feature_type) || OTHER_TYPES.contains(&feature_type)
}

/// `None` if this is not a `manifest.json`.
pub fn manifest_language(members: &Members) -> Option<String> {
    let is_manifest = members.contains_key("version") && !members.contains_key("type");
    serde_json::from_str(members.get("language").filter(|_| is_manifest)?.get()).ok()
}

/// What one feature needs to know of the others.
#[derive(Default)]
struct Venue {
    ids: HashSet<String>,
    venues: Vec<String>,
    ordinals: HashMap<String, Value>,
    /// The name of the first shop or other occupant of each unit or kiosk.
    occupants: HashMap<String, Value>,
    /// The levels that are referred to, and are not in the files.
    missing_levels: HashSet<String>,
}

/// Rewrites the IMDF features among the files with the usual properties, and drops those that are not places.
pub fn translate(files: &mut [File], options: &Options) {
    let venue = Venue::survey(files);
    let language = files.iter().find_map(|file| file.language.clone()).unwrap_or_default();
    let has_level = options.fixed.contains_key(&Field::Level) || options.properties.contains_key(&Field::Level);
    for file in files {
        let (mut dropped, mut lacks_level) = (BTreeSet::new(), false);
        file.features.retain_mut(|found| {
            let Ok(feature) = found else { return true };
            if let Dialect::Imdf(kind) = feature.dialect.clone() {
                if !PLACE_TYPES.contains(&kind.as_str()) {
                    dropped.insert(kind);
                    return false;
                }
                if !has_level && levels_of(feature).any(|level| venue.missing_levels.contains(level)) {
                    if venue.missing_levels.len() + venue.ordinals.len() > 1 {
                        let cause = "its level is not among the files; import the whole archive or folder";
                        *found = Err(Fault::new(feature.origin.clone(), cause));
                        return true;
                    }
                    lacks_level = true;
                }
                venue.rewrite(feature, &kind);
            }
            choose_name(&mut feature.properties, &language);
            true
        });
        if lacks_level {
            file.warnings.push("its level is not among the files; give level.geojson too, or use --level".to_owned());
        }
        if !dropped.is_empty() {
            let types = listed(dropped.iter().map(String::as_str));
            file.warnings.push(format!("features of type {types} are not places, and are left out"));
        }
    }
}

/// The ids in `NAME_id` or `NAME_ids`.
fn references<'a>(feature: &'a Feature, [one, many]: [&str; 2]) -> impl Iterator<Item = &'a str> + use<'a> {
    let list = feature.properties.get(many).and_then(Value::as_array).into_iter().flatten();
    feature.properties.get(one).into_iter().chain(list).filter_map(Value::as_str)
}

fn levels_of(feature: &Feature) -> impl Iterator<Item = &str> {
    references(feature, ["level_id", "level_ids"])
}

impl Venue {
    fn survey(files: &[File]) -> Self {
        let all = || {
            let features = files.iter().flat_map(|file| file.features.iter().flatten());
            features.filter_map(|feature| match (&feature.dialect, &feature.id) {
                (Dialect::Imdf(kind), Some(id)) => Some((kind.as_str(), id, feature)),
                _ => None,
            })
        };
        let property = |feature: &Feature, name: &str| feature.properties.get(name).cloned().unwrap_or_default();
        let mut venue = Self::default();
        let (mut units_of_anchors, mut names_of_anchors) = (Vec::new(), HashMap::new());
        for (kind, id, feature) in all() {
            venue.ids.insert(id.clone());
            let reference = |name| feature.properties.get(name).and_then(Value::as_str);
            match kind {
                "venue" => venue.venues.push(id.clone()),
                "level" => venue.ordinals.extend([(id.clone(), property(feature, "ordinal"))]),
                "anchor" => units_of_anchors.extend(reference("unit_id").map(|unit| (id.as_str(), unit))),
                "kiosk" => units_of_anchors.extend(reference("anchor_id").map(|anchor| (anchor, id.as_str()))),
                "occupant" => {
                    names_of_anchors.entry(reference("anchor_id")).or_insert_with(|| property(feature, "name"));
                }
                _ => {}
            }
        }
        for (anchor, unit) in units_of_anchors {
            if let Some(name) = names_of_anchors.get(&Some(anchor)) {
                venue.occupants.entry(unit.to_owned()).or_insert_with(|| name.clone());
            }
        }
        let levels = all().filter(|(kind, ..)| PLACE_TYPES.contains(kind)).flat_map(|(.., it)| levels_of(it));
        venue.missing_levels = levels.filter(|id| !venue.ordinals.contains_key(*id)).map(str::to_owned).collect();
        venue
    }

    /// A parent or a level that the files do not hold is left unsaid, so that an earlier import's stays.
    fn rewrite(&self, feature: &mut Feature, kind: &str) {
        let id = feature.id.as_deref().unwrap_or_default();
        let levels: Vec<_> = levels_of(feature).chain((kind == "level").then_some(id)).collect();
        let ordinals: Vec<_> = levels.iter().filter_map(|level| self.ordinals.get(*level).cloned()).collect();
        let building = references(feature, ["building_id", "building_ids"]).next();
        let parent = match (kind, levels.as_slice(), self.venues.as_slice()) {
            ("venue", ..) => None,
            (_, [level], _) if kind != "level" => Some(*level),
            (_, _, [venue]) => building.or(Some(venue)),
            _ => building,
        };
        let parent = parent.filter(|parent| self.ids.contains(*parent)).map(Value::from);
        let occupant = self.occupants.get(id);

        let properties = &mut feature.properties;
        let kind = match kind {
            "unit" => properties.remove("category").filter(Value::is_string).unwrap_or_else(|| kind.into()),
            "level" => "floor".into(),
            _ => kind.into(),
        };
        properties.insert("kind".to_owned(), kind);
        properties.extend(parent.map(|parent| ("parent".to_owned(), parent)));
        properties.extend((!ordinals.is_empty()).then(|| ("level".to_owned(), ordinals.into())));
        if let Some(name) = occupant.filter(|_| properties.get("name").is_none_or(Value::is_null)) {
            properties.insert("name".to_owned(), name.clone());
        }
        properties.remove("display_point");
    }
}

/// A `name` that has a text for each language becomes the one in the venue's, or in English, or else the first.
/// They are all kept as `names`. Converters leave such names in plain GeoJSON too.
fn choose_name(properties: &mut Map<String, Value>, language: &str) {
    let Some(Value::Object(names)) = properties.get("name") else { return };
    let primary = |tag: &str| tag.split('-').next().unwrap_or_default().to_lowercase();
    let rank =
        |tag: &str| (!tag.eq_ignore_ascii_case(language), primary(tag) != primary(language), primary(tag) != "en");
    if names.values().all(Value::is_string) {
        let name = names.iter().min_by_key(|(tag, _)| rank(tag)).map(|(_, name)| name.clone());
        let names = (names.len() > 1).then(|| names.clone());
        properties.extend([("name".to_owned(), name.into()), ("names".to_owned(), names.into())]);
    }
}
