//! One feature as a place, all but the id that it may lack.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::feature::Feature;
use super::field::is_description;
use super::indoor::Floor;
use super::{Field, Options, Place, geometry, value};
use crate::files::text::excerpt;
use crate::files::{Origin, column_key, html};

pub struct Draft {
    /// Its id is empty if the file gives none.
    pub place: Place,
    /// The property that gave each field.
    pub sources: BTreeMap<Field, String>,
    pub has_lost_points: bool,
}

struct Property {
    name: String,
    key: String,
    value: Value,
}

impl Property {
    fn new(name: String, mut value: Value) -> Self {
        let key = column_key(&name);
        if is_description(&key) {
            // The converter togeojson wraps what was CDATA in an object.
            let written = if value["@type"] == "html" { &value["value"] } else { &value };
            value = written.as_str().map(|text| html::to_text(text).into()).unwrap_or(value);
        }
        Self { name, key, value }
    }
}

struct Properties<'a> {
    all: Vec<Property>,
    options: &'a Options,
    floor: Option<&'a Floor>,
    has_decimal_commas: bool,
    sources: BTreeMap<Field, String>,
}

pub fn draft(feature: Feature, floor: Option<&Floor>, options: &Options) -> Result<Draft, String> {
    let Feature { origin, id, markup_id, properties, geometry, has_decimal_commas, .. } = feature;
    let all = properties.into_iter().map(|(name, value)| Property::new(name, value)).collect();
    let mut properties = Properties { all, options, floor, has_decimal_commas, sources: BTreeMap::new() };

    let is_chosen = options.properties.contains_key(&Field::Id);
    let id = match id.filter(|_| !is_chosen && !options.fixed.contains_key(&Field::Id)) {
        Some(id) => Some(id),
        None => properties.field(Field::Id)?.and_then(|id| id.as_str().map(str::to_owned)),
    };
    if let (None, Some(property)) = (&id, options.properties.get(&Field::Id)) {
        return Err(format!("it has no `{}` to be its id", excerpt(property)));
    }

    let mut fields = Map::new();
    for field in Field::ALL.into_iter().filter(|field| !matches!(field, Field::Id | Field::RadiusM)) {
        fields.extend(properties.field(field)?.map(|value| (field.name().to_owned(), value)));
    }
    let mut has_lost_points = false;
    if !geometry.is_null() {
        let radius_m = || Ok(properties.field(Field::RadiusM)?.and_then(|radius| radius.as_f64()));
        let fitted = geometry::fit(geometry, radius_m)?;
        fields.extend([("geometry".to_owned(), fitted.geometry), ("radius_m".to_owned(), fitted.radius_m.into())]);
        has_lost_points = fitted.has_lost_points;
    }
    Ok(properties.finish(id.or(markup_id).unwrap_or_default(), fields, origin, has_lost_points))
}

impl Properties<'_> {
    /// `None` if nothing speaks of the field, and null if it is left blank.
    fn field(&mut self, field: Field) -> Result<Option<Value>, String> {
        let fixed = self.options.fixed.get(&field).map(|fixed| {
            value::convert(field, fixed, 1.0, false).map_err(|cause| format!("the {} given {cause}", field.name()))
        });
        let fixed = fixed.transpose()?;
        let is_chosen = self.options.properties.contains_key(&field);
        if fixed.is_some() && !is_chosen && !field.fills_gaps() {
            return Ok(fixed);
        }
        let of_floor = self.floor.and_then(|floor| match field {
            Field::Parent => Some(floor.id.as_str().into()),
            Field::Level => Some(f64::from(floor.level).into()),
            _ => None,
        });
        if of_floor.is_some() && !is_chosen {
            return Ok(of_floor);
        }
        let read = self.read(field)?;
        Ok(read.clone().filter(|value| !value.is_null()).or(of_floor).or(fixed).or(read))
    }

    fn read(&mut self, field: Field) -> Result<Option<Value>, String> {
        let Some(Property { name, key, value }) = self.find(field) else { return Ok(None) };
        let unit_m = if key.ends_with("km") { 1000.0 } else { 1.0 };
        let converted = value::convert(field, value, unit_m, self.has_decimal_commas).map_err(|cause| {
            let (name, value) = (excerpt(name), excerpt(&value.to_string()));
            let is_usual = !self.options.properties.contains_key(&field) && field != Field::RadiusM;
            let advice =
                if is_usual { format!("; to keep it as an attribute, use --attr {name}") } else { String::new() };
            format!("its `{name}` {value} {cause}{advice}")
        })?;
        self.sources.insert(field, name.clone());
        Ok(Some(converted))
    }

    fn find(&self, field: Field) -> Option<&Property> {
        if let Some(chosen) = self.options.properties.get(&field) {
            let key = column_key(chosen);
            let alike = || self.all.iter().find(|property| !key.is_empty() && property.key == key);
            return self.all.iter().find(|property| property.name == *chosen).or_else(alike);
        }
        let of_floor = (field == Field::Kind && self.floor.is_some()).then_some(&"type");
        let keys = field.usual_keys().iter().chain(of_floor);
        let usual = keys.flat_map(|key| self.all.iter().filter(move |property| property.key == *key));
        usual
            .filter(|property| !self.options.attrs.iter().any(|kept| column_key(kept) == property.key))
            // `LEVEL` is more often a rank than a floor, and a place with a level can't be entered without one.
            .filter(|property| field != Field::Level || property.name == field.name())
            .min_by_key(|property| (property.value.is_null(), property.name != field.name()))
    }

    /// The properties that gave no field become attributes.
    fn finish(self, id: String, mut fields: Map<String, Value>, origin: Origin, has_lost_points: bool) -> Draft {
        let (mut attrs, mut blank_attrs) = (Map::new(), Vec::new());
        for Property { name, key, value } in self.all {
            let is_kept = self.options.attrs.iter().any(|kept| column_key(kept) == key);
            if !is_kept && self.sources.values().any(|source| *source == name) {
                continue;
            }
            if value.is_null() {
                blank_attrs.push(name);
            } else {
                attrs.insert(name, value);
            }
        }
        if let Some(Value::Object(nested)) = fields.remove("attrs") {
            attrs.extend(nested);
        }
        fields.insert("attrs".to_owned(), attrs.into());
        Draft { place: Place { id, fields, blank_attrs, origin }, sources: self.sources, has_lost_points }
    }
}
