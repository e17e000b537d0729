//! What has to be sent to make a space's users agree with a file. No user is ever deleted.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::files::Fault;
use crate::files::text::excerpt;
use crate::plan::{Put, Tally, by_field, patch};
use crate::users::{Options, User};

pub const USERS: &[&str] = &["users"];
pub const DEVICES: &str = "devices";
const TRACKER: &str = "tracker";
/// Above the default, so that a vehicle's tracker outranks its driver's phone.
const TRACKER_PRIORITY: i32 = 1;

#[derive(Default)]
pub struct Plan {
    pub users: Vec<Put>,
    /// Patches that free the external ids that move to other users. They come before `trackers`.
    pub releases: Vec<Put>,
    pub trackers: Vec<Put>,
    /// What is settled before anything is sent.
    pub tally: Tally,
    pub tracker_tally: Tally,
    pub refused: Vec<Fault>,
    /// Names each user who becomes staff or a service, or stops being one.
    pub warnings: Vec<String>,
}

impl Plan {
    /// An existing user to whom the file gives a tracker must have their devices listed in [`DEVICES`].
    pub fn draw_up(users: &[User], existing: Vec<Value>, options: &Options) -> Self {
        let (mut plan, existing) = (Self::default(), by_field("id", existing));
        let wanted = BTreeSet::from_iter(users.iter().filter_map(|user| user.external_id.as_deref()));
        for user in users {
            let old = existing.get(&user.id);
            let old_role = old.and_then(|old| old["role"].as_str()).unwrap_or("member");
            if let Some(role) = user.fields.get("role").and_then(Value::as_str).filter(|role| *role != old_role) {
                let (id, origin) = (excerpt(&user.id), user.origin.clone());
                if [old_role, role].contains(&"service") && !options.allows_services {
                    let change = if role == "service" { "would become" } else { "would stop being" };
                    let cause =
                        format!("\"{id}\" {change} a service, which may do anything; --allow-services allows that");
                    plan.refused.push(Fault::new(origin, cause));
                    continue;
                }
                plan.warnings.push(Fault::new(origin, format!("\"{id}\" gets the role {role}")).to_string());
            }
            match body(user, old, &options.groups) {
                Some(body) => plan.users.push(Put::new(&user.id, body, old, &user.origin)),
                None => plan.tally.unchanged += 1,
            }
            plan.add_tracker(user, old, &wanted);
        }
        plan
    }

    /// `wanted` has every external id in the file.
    fn add_tracker(&mut self, user: &User, old: Option<&Value>, wanted: &BTreeSet<&str>) {
        let Some(external_id) = user.external_id.as_deref() else { return };
        let devices = || old.and_then(|old| old[DEVICES].as_array()).into_iter().flatten();
        if devices().any(|device| device["external_id"] == external_id) {
            self.tracker_tally.unchanged += 1;
            return;
        }
        let tracker = devices().find(|device| device["id"] == TRACKER);
        let put = |body| Put { below: &[DEVICES, TRACKER], ..Put::new(&user.id, body, tracker, &user.origin) };
        if tracker.and_then(|tracker| tracker["external_id"].as_str()).is_some_and(|held| wanted.contains(held)) {
            self.releases.push(put(json!({"external_id": null})));
        }
        self.trackers.push(put(match tracker {
            Some(_) => json!({"external_id": external_id}),
            None => json!({"external_id": external_id, "priority": TRACKER_PRIORITY}),
        }));
    }
}

/// The body to send, or `None` if nothing would change. The file decides what it has a column for, and no more.
fn body(user: &User, old: Option<&Value>, more_groups: &[String]) -> Option<Value> {
    let object = |value: Option<&Value>| value.and_then(Value::as_object).cloned().unwrap_or_default();
    let before = object(old);
    let mut attrs: Map<_, _> = object(before.get("attrs"));
    for (name, value) in &user.attrs {
        // A table has only text, so its `12` leaves the number 12 as it is.
        let is_spelt_out = attrs.get(name).is_some_and(|old| value.as_str() == Some(&old.to_string()));
        if value.is_null() {
            attrs.remove(name);
        } else if !is_spelt_out {
            attrs.insert(name.clone(), value.clone());
        }
    }

    let mut body = before.clone();
    body.extend(user.fields.clone());
    let own_groups = body.get("groups").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    let groups = json!(BTreeSet::from_iter(own_groups.chain(more_groups.iter().map(String::as_str))));
    body.extend([("groups".to_owned(), groups), ("attrs".to_owned(), attrs.into())]);
    body.retain(|_, value| !value.is_null());
    let changes = patch::between(&before, &body);
    (old.is_none() || !changes.is_empty()).then(|| changes.into())
}
