//! Who may see the imported places. A file may hold customers' homes, so by default no member sees a new place.

use std::{borrow::Cow, collections::BTreeSet};

use serde_json::{Map, Value, json};

use crate::files::column_key;
use crate::files::text::{excerpt, listed};
use crate::geofiles::places::{Error, Place, with_owner_in_audience};

pub const STAFF_ONLY: &str = "staff and services only";

/// The audience that the user chose for the places whose file gives none.
#[derive(Default)]
pub struct Audience {
    pub is_public: bool,
    pub users: Vec<String>,
    pub groups: Vec<String>,
    /// The attribute that holds one more user for each place.
    pub user_from: Option<String>,
}

impl Audience {
    pub fn lists_anyone(&self) -> bool {
        !self.users.is_empty() || !self.groups.is_empty() || self.user_from.is_some()
    }

    /// The places, with the attribute `user_from` spelled as it was typed. A filter on `place.van` does not read `Van`.
    pub(super) fn respelled<'a>(&self, places: &'a [Place]) -> Cow<'a, [Place]> {
        let mut places = Cow::Borrowed(places);
        let Some(typed) = &self.user_from else { return places };
        let key = column_key(typed);
        let is_misspelled = |name: &String| name != typed && column_key(name) == key;
        if places.iter().flat_map(attrs).any(|(name, _)| is_misspelled(name)) {
            for place in places.to_mut() {
                place.blank_attrs.iter_mut().filter(|name| is_misspelled(name)).for_each(|name| name.clone_from(typed));
                if let Some(Value::Object(attrs)) =
                    place.fields.get_mut("attrs").filter(|attrs| attrs.get(typed).is_none())
                {
                    let name = attrs.keys().find(|name| is_misspelled(name)).cloned();
                    let value = name.and_then(|name| attrs.remove(&name));
                    attrs.extend(value.map(|value| (typed.clone(), value)));
                }
            }
        }
        places
    }

    pub(super) fn check(&self, places: &[Place]) -> Result<(), Error> {
        let Some(property) = self.user_from.as_ref().filter(|_| !places.is_empty()) else { return Ok(()) };
        let filled = places.iter().flat_map(attrs).map(|(name, _)| name);
        let names: BTreeSet<_> = filled.chain(places.iter().flat_map(|place| &place.blank_attrs)).collect();
        if names.iter().any(|name| column_key(name) == column_key(property)) {
            return Ok(());
        }
        Err(Error::MissingProperty {
            property: property.clone(),
            properties: listed(names.into_iter().map(String::as_str)),
        })
    }

    /// The place's audience after the import. `None` is everyone. A blank in the file never shows a place to more users.
    pub(super) fn of(&self, place: &Place, old: Option<&Value>) -> Option<Value> {
        let audience = match (place.fields.get("audience").filter(|own| !own.is_null()), old) {
            (Some(own), _) => own.clone(),
            (None, Some(old)) if !self.is_public && !self.lists_anyone() => {
                with_owner_in_audience(old.clone())["audience"].take()
            }
            (None, _) => self.chosen(self.own_user(place))?,
        };
        Some(audience).filter(|audience| !audience.is_null() && *audience != json!({}))
    }

    pub(super) fn of_new_parent(&self) -> Option<Value> {
        self.chosen(None)
    }

    /// Its lists are sorted, as the server shows them.
    fn chosen(&self, own_user: Option<String>) -> Option<Value> {
        let users: BTreeSet<_> = self.users.iter().cloned().chain(own_user).collect();
        let mut audience = Map::new();
        if !self.groups.is_empty() {
            audience.insert("groups".to_owned(), json!(BTreeSet::from_iter(&self.groups)));
        }
        if !users.is_empty() || audience.is_empty() {
            audience.insert("users".to_owned(), json!(users));
        }
        (!self.is_public).then(|| audience.into())
    }

    fn own_user(&self, place: &Place) -> Option<String> {
        let key = column_key(self.user_from.as_ref()?);
        match attrs(place).find(|(name, _)| column_key(name) == key)?.1 {
            Value::String(id) => Some(id.clone()).filter(|id| !id.is_empty()),
            other => other.as_number().map(ToString::to_string),
        }
    }

    pub(super) fn in_words(&self, audience: Option<&Value>, place: &Place) -> String {
        let Some(audience) = audience else { return "everyone in the space".to_owned() };
        let own_user = self.own_user(place);
        let names = |list: &str| audience[list].as_array().into_iter().flatten().filter_map(Value::as_str);
        let groups = names("groups").map(|group| format!("the group {}", excerpt(group)));
        let users = names("users").map(|user| match &self.user_from {
            Some(property) if own_user.as_deref() == Some(user) => format!("the user in `{}`", excerpt(property)),
            _ => format!("the user {}", excerpt(user)),
        });
        match Vec::from_iter(groups.chain(users)) {
            members if members.is_empty() => STAFF_ONLY.to_owned(),
            members => format!("{}, staff and services", members.join(", ")),
        }
    }
}

fn attrs(place: &Place) -> impl Iterator<Item = (&String, &Value)> {
    place.fields.get("attrs").and_then(Value::as_object).into_iter().flatten()
}
