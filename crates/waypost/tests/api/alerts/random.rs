//! Random edits, moves and restarts, against a brute force of who gets which alert.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::merged;
use crate::venue::{Venue, circle, north};

/// Each distance is in metres north.
#[derive(Default)]
struct Person {
    position: Option<f64>,
    /// The centre of a vague fix that came after `position`.
    vague: Option<f64>,
    address: Option<f64>,
    is_subscribed: bool,
    told: BTreeSet<String>,
}

#[test]
fn each_person_gets_each_alert_once_at_the_first_moment_that_it_concerns_them() {
    let (mut venue, mut random) = (Venue::open(), StdRng::seed_from_u64(17));
    let (mut people, mut live) = (BTreeMap::<String, Person>::new(), BTreeMap::<String, (f64, f64)>::new());
    let mut total = 0;
    for step in 0..360 {
        // Short steps are not taken for jumps, and no one is ever on a border.
        let (user, spot) = (format!("u{}", random.random_range(0..6)), f64::from(random.random_range(0..20)) * 50.0);
        let (alert, path) = (format!("a{}", step / 30 + random.random_range(0..2)), format!("/users/{user}"));
        let call = |method: &str, path: &str, body: Value| venue.admin.try_call(method, path, &body).unwrap().status;
        if !people.contains_key(&user) {
            call("PUT", &path, json!({}));
        }
        let person = people.entry(user.clone()).or_default();
        match random.random_range(0..20) {
            0..5 => {
                call("POST", &format!("{path}/location"), north(spot));
                (person.position, person.vague) = (Some(spot), None);
            }
            5..7 => {
                call("POST", &format!("{path}/location"), merged(north(spot), json!({"accuracy_m": 3000})));
                person.vague = Some(spot);
            }
            7..9 => {
                call("PUT", &format!("{path}/addresses/home"), north(spot));
                person.address = Some(spot);
            }
            9 => {
                call("DELETE", &format!("{path}/addresses/home"), Value::Null);
                person.address = None;
            }
            10..13 => {
                call("PUT", &format!("{path}/subscriptions/s{}", step % 2), json!({"topic": "alerts/#"}));
                person.is_subscribed = true;
            }
            13..18 => {
                let radius_m = 25.0 + 50.0 * f64::from(random.random_range(0..4));
                let fields = json!({"topics": ["alerts"], "area": circle(spot, radius_m)});
                if call("PUT", &format!("/publications/{alert}"), fields) < 300 {
                    live.insert(alert, (spot, radius_m));
                }
            }
            18 => {
                call("POST", &format!("/publications/{alert}/cancel"), json!({}));
                live.remove(&alert);
            }
            _ if step % 3 == 0 => venue.restart(),
            _ => {
                call("DELETE", &path, Value::Null);
                people.remove(&user);
            }
        }
        for (id, person) in &mut people {
            let sites = Vec::from_iter([person.position, person.vague, person.address].into_iter().flatten());
            let covering = live
                .iter()
                .filter(|(_, (centre, radius_m))| sites.iter().any(|site| (site - centre).abs() < *radius_m));
            for (alert, _) in covering.filter(|_| person.is_subscribed) {
                total += usize::from(person.told.insert(alert.clone()));
            }
            let inbox = venue.admin.get(&format!("/users/{id}/inbox"))["notifications"].take();
            let firsts = inbox.as_array().unwrap().iter().filter(|each| each["type"] == "content");
            let mut got = Vec::from_iter(firsts.map(|each| each["items"][0]["id"].as_str().unwrap()));
            got.sort_unstable();
            assert_eq!(got, Vec::from_iter(&person.told), "{id} at step {step}");
        }
    }
    assert!(total > 40, "{total}");
}
