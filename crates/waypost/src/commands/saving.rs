//! `put`: it makes a record, or changes the fields that it is given and keeps the rest.

use serde_json::{Map, Value};
use waypost_client::{Client, Saved};
use waypost_import::plan::patch;

/// The fields whose keys are the user's own, and are set one by one. Any other field is replaced whole.
const MERGED: [&str; 4] = ["attrs", "templates", "translations", "words"];
/// Giving the first of a pair removes the second, unless that is given too.
const RIVALS: [(&str, &str); 8] = [
    ("place", "lat"),
    ("place", "lon"),
    ("lat", "place"),
    ("places", "area"),
    ("area", "places"),
    ("from", "within_m"),
    ("within_m", "from"),
    ("geometry", "radius_m"),
];

#[derive(clap::Args)]
pub struct Saving {
    /// Replace the whole record, so that what is not given goes back to its default
    #[arg(long, global = true)]
    replace: bool,
    /// Remove a field or set it back to its default, by its name in the API: expires_at, groups, attrs.floor. Repeatable
    #[arg(long, value_name = "FIELD", global = true, conflicts_with = "replace")]
    unset: Vec<String>,
}

impl Saving {
    /// Whether these flags change a record even if no field is given.
    pub fn changes_anything(&self) -> bool {
        self.replace || !self.unset.is_empty()
    }

    /// The record that is to be changed. `None` if there is none, or it is to be replaced.
    pub async fn old(&self, client: &Client, path: &[&str]) -> anyhow::Result<Option<Value>> {
        if self.replace {
            return Ok(None);
        }
        match client.get(path).await {
            // A space that does not exist answers 401. If the token is at fault, the PUT says so.
            Err(error) if matches!(error.status(), Some(401 | 404)) => Ok(None),
            found => Ok(Some(found?)),
        }
    }

    pub async fn save(&self, client: &Client, path: &[&str], fields: Value) -> anyhow::Result<Saved> {
        let old = self.old(client, path).await?;
        self.save_over(old.as_ref(), client, path, fields).await
    }

    pub async fn save_over(
        &self,
        old: Option<&Value>,
        client: &Client,
        path: &[&str],
        fields: Value,
    ) -> anyhow::Result<Saved> {
        let (Some(old), Some(given)) = (old, fields.as_object()) else { return Ok(client.put(path, &fields).await?) };
        Ok(Saved { record: client.patch(path, &self.patch(old, given)?).await?, created: false })
    }

    fn patch(&self, old: &Value, given: &Map<String, Value>) -> anyhow::Result<Value> {
        let mut patch = given.clone();
        for (name, value) in
            patch.iter_mut().filter(|(name, _)| !MERGED.contains(&name.as_str()) && *name != "audience")
        {
            if let Some((old, new)) = old[name].as_object().zip(value.as_object()) {
                *value = patch::between(old, new).into();
            }
        }
        for (_, rival) in RIVALS.iter().filter(|(name, rival)| given.contains_key(*name) && !old[rival].is_null()) {
            patch.entry(*rival).or_insert(Value::Null);
        }
        let mut patch = Value::Object(patch);
        for field in &self.unset {
            match field.split_once('.') {
                Some((name, key)) if MERGED.contains(&name) && (patch[name].is_null() || patch[name].is_object()) => {
                    patch[name][key] = Value::Null;
                }
                Some(_) => {
                    anyhow::bail!("--unset takes a whole field, or one key of {}, not `{field}`", MERGED.join(" or "))
                }
                None => patch[field] = Value::Null,
            }
        }
        Ok(patch)
    }
}
