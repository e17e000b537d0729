//! The places of all the files together: their ids, repeats and parents.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::draft::draft;
use super::format::File;
use super::value::checked_id;
use super::{Error, Field, FileRead, Options, Place, Places, depths, geometry, ids, levels};
use crate::files::text::{excerpt, listed, printable};
use crate::files::{Fault, column_key};

pub fn gather(files: Vec<File>, options: &Options) -> Result<Places, Error> {
    let features = || files.iter().flat_map(|file| file.features.iter().flatten());
    let properties: BTreeSet<&str> = features().flat_map(|it| it.properties.keys().map(String::as_str)).collect();
    let count = features().count();
    if options.fixed.contains_key(&Field::Id) && count > 1 && !options.merge_repeats {
        return Err(Error::OneIdForMany(count));
    }
    let mut all = Places::default();
    if count > 0 {
        all.warnings = check_choices(&properties, options)?;
    }

    let is_one_of_many = files.len() > 1;
    let mut drafts = Vec::new();
    for file in files {
        drafts.extend(all.draft_file(file, is_one_of_many, options));
    }
    all.keep_distinct(drafts, options);
    all.prefix_parents(&options.id_prefix);
    all.drop_cycles();
    levels::split(&mut all);
    all.warn_of_unread_fields();
    all.bad_rows.sort_by(|one, other| one.origin.cmp(&other.origin));
    Ok(all)
}

/// Fails for a property that no feature has, and warns of a fixed value that looks like a property's name.
fn check_choices(properties: &BTreeSet<&str>, options: &Options) -> Result<Vec<String>, Error> {
    let keys: HashSet<_> = properties.iter().map(|property| column_key(property)).collect();
    let mut chosen = options.properties.values().chain(&options.attrs);
    if let Some(property) = chosen.find(|property| !keys.contains(&column_key(property))) {
        let properties = listed(properties.iter().copied());
        return Err(Error::MissingProperty { property: property.clone(), properties });
    }
    let fixed = options.fixed.iter().filter_map(|(field, value)| Some((field.name(), value.as_str()?)));
    let mistaken = fixed.filter(|(_, value)| properties.contains(value)).map(|(flag, value)| {
        format!("--{flag} gives the text \"{}\" itself; to read that property, use --{flag}-from", excerpt(value))
    });
    Ok(mistaken.collect())
}

impl Places {
    fn draft_file(&mut self, file: File, is_one_of_many: bool, options: &Options) -> Vec<Place> {
        let File { name, layout, encoding, features, floor, warnings, .. } = file;
        self.warnings.extend(warnings.into_iter().map(|warning| format!("{}: {warning}", printable(&name))));
        let (is_empty, is_only_feature) = (features.is_empty(), features.len() == 1);
        let mut places = Vec::new();
        for mut feature in features {
            let origin = match &mut feature {
                Ok(feature) => &mut feature.origin,
                Err(fault) => &mut fault.origin,
            };
            if is_one_of_many {
                origin.file = Some(origin.file.as_ref().map_or_else(|| name.clone(), |part| format!("{name}, {part}")));
            }
            let origin = origin.clone();
            match feature.and_then(|it| draft(it, floor.as_ref(), options).map_err(|cause| Fault::new(origin, cause))) {
                Ok(draft) => {
                    for (field, property) in draft.sources {
                        self.field_properties.entry(field).or_default().insert(property);
                    }
                    if draft.has_lost_points {
                        self.warnings.push(format!("{}: the points beside its shape are left out", draft.place.origin));
                    }
                    places.push(draft.place);
                }
                Err(fault) => self.bad_rows.push(fault),
            }
        }
        ids::fill(&mut places, &name, is_only_feature);
        if let Some(floor) = floor {
            for place in places.iter_mut().filter(|place| !place.id.is_empty()) {
                place.id = format!("{}/{}", floor.id, place.id);
            }
        }
        self.files.push(FileRead { name, layout, encoding, is_empty });
        places
    }

    fn keep_distinct(&mut self, drafts: Vec<Place>, options: &Options) {
        let mut indexes: HashMap<String, usize> = HashMap::new();
        for mut place in drafts {
            place.id = match full_id(&options.id_prefix, &place.id) {
                Ok(id) => id,
                Err(cause) => {
                    self.bad_rows.push(Fault::new(place.origin, cause));
                    continue;
                }
            };
            let Some(first) = indexes.get(&place.id).map(|&index| &mut self.places[index]) else {
                indexes.insert(place.id.clone(), self.places.len());
                self.places.push(place);
                continue;
            };
            let advice = if first.fields.get("level") != place.fields.get("level") {
                "they are on different levels"
            } else if !options.merge_repeats {
                "choose other ids with --id-from, or join polygons that share one with --merge"
            } else if let (Some(into), Some(other)) = (first.fields.get_mut("geometry"), place.fields.get("geometry"))
                && geometry::merge(into, other)
            {
                continue;
            } else {
                "only polygons can be merged"
            };
            let cause = format!("the id \"{}\" is already used by {}; {advice}", excerpt(&place.id), first.origin);
            self.bad_rows.push(Fault::new(place.origin, cause));
        }
    }

    fn prefix_parents(&mut self, prefix: &str) {
        let ids: HashSet<_> = self.places.iter().map(|place| place.id.clone()).collect();
        for place in &mut self.places {
            let prefixed = place.parent().and_then(|parent| full_id(prefix, parent).ok());
            if let Some(parent) = prefixed.filter(|parent| ids.contains(parent)) {
                place.fields.insert("parent".to_owned(), parent.into());
            }
        }
    }

    fn drop_cycles(&mut self) {
        let depths = depths(&self.places.iter().map(|place| (place.id.as_str(), place.parent())).collect());
        let rootless = depths.into_iter().filter(|(_, depth)| depth.is_none()).map(|(id, _)| id.to_owned());
        let rootless: HashSet<_> = rootless.collect();
        for place in self.places.extract_if(.., |place| rootless.contains(&place.id)) {
            let cause = format!("its parent \"{}\" leads into a cycle", excerpt(place.parent().unwrap_or_default()));
            self.bad_rows.push(Fault::new(place.origin, cause));
        }
    }

    fn warn_of_unread_fields(&mut self) {
        let lacking = |field: &'static str| {
            self.places.iter().filter(move |place| place.fields.get(field).is_none_or(Value::is_null))
        };
        let attrs = |place: &Place| {
            place.fields["attrs"].as_object().into_iter().flat_map(|it| it.keys().cloned()).collect::<Vec<_>>()
        };
        let level = lacking("level").flat_map(attrs).find(|name| column_key(name) == "level" && name != "level");
        let level = level.map(|name| excerpt(&name));
        let has_attrs = || self.places.iter().any(|place| !attrs(place).is_empty());
        if self.places.iter().all(|place| !place.fields.contains_key("name")) && has_attrs() {
            self.warnings.push("no property gives the name; choose one with --name-from".to_owned());
        }
        if let Some(name) = level {
            self.warnings.push(format!("`{name}` stays an attribute; if it is the floor, use --level-from {name}"));
        }
    }
}

fn full_id(prefix: &str, id: &str) -> Result<String, String> {
    if id.is_empty() {
        return Err("it has no geometry, id or name, so nothing could refer to it".to_owned());
    }
    match checked_id(&format!("{prefix}{id}")) {
        Ok(id) if id == "." || id == ".." => Err(format!("the id \"{id}\" can't be part of a URL")),
        checked => checked.map_err(|cause| format!("the id \"{}\" {cause}", excerpt(id))),
    }
}
