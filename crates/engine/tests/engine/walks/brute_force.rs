//! The places and areas that the index puts a user in, against a scan of every shape.
//!
//! Where margins, levels, settling or exclusive siblings let the past decide, the scan gives bounds. On odd seeds the
//! walk has none of those, so the bounds meet.

use std::collections::BTreeSet;

use waypost_engine::Catalog;
use waypost_model::{Fix, PlaceKey, PlaceRow, PositionRow, SubscriptionKind, Time};

use super::{Finding, Run, hold, require, walker::Walker};

#[test]
fn the_index_agrees_with_a_scan_of_all_shapes() {
    let kinds =
        [": enter*moved", ": enter*place_changed", ": exit*place_changed", "# exact", "# by its past", "# an area"];
    hold(20, walk, agrees, &kinds);
}

fn walk(seed: u64) -> Vec<String> {
    let remembers = |word: &&str| {
        ["margin=", "settle=", "level=", "exclusive", "accuracy="].iter().any(|key| word.starts_with(key))
    };
    let plain = |line: String| {
        line.split(' ').filter(|word| seed.is_multiple_of(2) || !remembers(word)).collect::<Vec<_>>().join(" ")
    };
    Walker::walk(seed, 200).into_iter().map(plain).collect()
}

fn agrees(lines: &[String], [run, _]: &mut [Run; 2]) -> Finding {
    for line in lines {
        run.step(line);
        let (catalog, now) = (run.driver.catalog.clone(), run.driver.now);
        for user in catalog.users.all() {
            let Some(position) = run.driver.disk.position(user.key).cloned() else { continue };
            let (must, may) = bounds(&catalog, &position, now);
            let found: BTreeSet<PlaceKey> = position.places().collect();
            require(must.is_subset(&found) && found.is_subset(&may), || {
                format!("{} is in {found:?}, not between {must:?} and {may:?}", user.id)
            })?;
            require(found == with_ancestors(&catalog, found.iter().copied()), || {
                format!("{} lacks an ancestor", user.id)
            })?;
            let exclusive =
                found.iter().map(|key| catalog.places.get(*key).unwrap()).filter(|place| place.record.exclusive);
            let parents: BTreeSet<_> = exclusive.clone().map(|place| place.parent).collect();
            require(parents.len() == exclusive.count(), || format!("{} is in exclusive siblings", user.id))?;
            require(areas_agree(&catalog, &position, now), || {
                format!("{} is in the areas {:?}", user.id, position.areas())
            })?;
            if position.fix().is_some() && !found.is_empty() {
                run.note(if must == may { "exact" } else { "by its past" });
            }
            if !position.areas().is_empty() {
                run.note("an area");
            }
        }
    }
    Ok(())
}

fn line(catalog: &Catalog, place: PlaceKey) -> impl Iterator<Item = &PlaceRow> {
    std::iter::successors(catalog.places.get(place), |place| catalog.places.get(place.parent?)).map(|place| &**place)
}

fn with_ancestors(catalog: &Catalog, places: impl Iterator<Item = PlaceKey>) -> BTreeSet<PlaceKey> {
    places.flat_map(|place| line(catalog, place)).filter(|place| !place.has_lapsed()).map(|place| place.key).collect()
}

/// The places that the user must be in, and those that they may be in.
fn bounds(catalog: &Catalog, position: &PositionRow, now: Time) -> (BTreeSet<PlaceKey>, BTreeSet<PlaceKey>) {
    let (mut must, mut may) = (Vec::from_iter(position.named), Vec::from_iter(position.named));
    for place in catalog.places.all().filter(|place| !place.has_lapsed()) {
        let (Some(current), Some(shape), record) = (&position.current, &place.record.shape, &place.record) else {
            continue;
        };
        let (point, Fix { level, .. }) = (current.fix.point(), current.fix);
        let is_settling = current.settling.iter().any(|wait| {
            wait.place == place.key
                && (wait.is_passing || now < wait.received_at.plus_seconds(record.settle_s.unwrap_or(0.0)))
        });
        let is_on_level = record.level.is_none() || record.level == level;
        let has_rivals = line(catalog, place.key).any(|place| {
            let is_rival = |other: PlaceKey| {
                let other = catalog.places.get(other).unwrap();
                other.key != place.key && other.record.exclusive && other.parent == place.parent
            };
            place.record.exclusive && position.places().any(is_rival)
        });
        must.extend((shape.holds(point) && is_on_level && !is_settling && !has_rivals).then_some(place.key));
        let slack_m = current.fix.slack_m().max(record.exit_margin_m.unwrap_or(0.0));
        let may_stay = shape.distance_m(point) <= slack_m && (is_on_level || level.is_none());
        may.extend((may_stay || is_settling).then_some(place.key));
    }
    (with_ancestors(catalog, must.into_iter()), with_ancestors(catalog, may.into_iter()))
}

fn areas_agree(catalog: &Catalog, position: &PositionRow, now: Time) -> bool {
    let user = catalog.users.get(position.user).unwrap();
    let is_subscriber = user.subscriptions.values().any(|row| matches!(row.record.kind, SubscriptionKind::Content(_)))
        || catalog.shared.values().any(|row| row.who.includes(user));
    catalog.publications.all().all(|publication| {
        let may_miss = !is_subscriber && catalog.member_author(publication).is_some();
        let is_in = position.areas().contains(&publication.key);
        match position.fix().zip(publication.record.area.as_ref()) {
            Some((fix, area)) if is_in => area.distance_m(fix.point()) <= fix.slack_m(),
            Some((fix, area)) => may_miss || !area.holds(fix.point()) || now.has_reached(publication.record.expires_at),
            None => !is_in,
        }
    })
}
