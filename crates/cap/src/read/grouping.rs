//! Tells which infos are translations of each other.

use std::collections::{BTreeMap, BTreeSet};

use super::info::{Info, Pair};

/// What decides an info's area, in a form that ignores order and names.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Extent<'a> {
    outlines: BTreeSet<&'a String>,
    holes: BTreeSet<&'a String>,
    geocodes: BTreeSet<&'a Pair>,
}

impl<'a> Extent<'a> {
    fn of(info: &'a Info) -> Self {
        let mut extent = Self::default();
        extent.holes.extend(info.areas.iter().take(1).flat_map(|area| area.shared_holes.iter()));
        for area in &info.areas {
            extent.outlines.extend(area.polygons.iter().chain(&area.circles));
            extent.holes.extend(&area.holes);
            extent.geocodes.extend(area.geocodes.iter().filter(|_| !area.is_drawn()));
        }
        extent
    }
}

/// The infos of each area, in the order of the message. The first of each has the area's fullest description.
pub fn by_area<'a>(infos: &'a [Info<'a>]) -> Vec<Vec<&'a Info<'a>>> {
    let geocodes =
        Vec::from_iter(infos.iter().map(|info| BTreeSet::from_iter(info.areas.iter().flat_map(|area| &area.geocodes))));
    let is_drawn = Vec::from_iter(infos.iter().map(|info| info.areas.iter().any(|area| area.is_drawn())));
    // For each info, the index of the one whose area it has.
    let mut firsts = BTreeMap::new();
    let mut leader_of = |at: usize, info: &'a Info| match info.areas[..] {
        [] => at,
        _ => *firsts.entry(Extent::of(info)).or_insert(at),
    };
    let mut leaders = Vec::from_iter(infos.iter().enumerate().map(|(at, info)| leader_of(at, info)));

    // A translation that leaves out the outlines, or the whole area, borrows them if only one area can be meant.
    let mut has_language = BTreeSet::from_iter(leaders.iter().zip(infos).map(|(&at, info)| (at, &info.language)));
    for (at, info) in infos.iter().enumerate().filter(|(at, _)| !is_drawn[*at]) {
        let could_lend = |&other: &usize| {
            let is_fuller = if info.areas.is_empty() {
                !infos[other].areas.is_empty() && infos[other].subject.is_like(&info.subject)
            } else {
                is_drawn[other] && geocodes[other] == geocodes[at]
            };
            is_fuller && !has_language.contains(&(leaders[other], &info.language))
        };
        let lenders = Vec::from_iter((0..infos.len()).filter(could_lend));
        let namesakes = lenders.iter().filter(|&&other| infos[other].area_desc == info.area_desc);
        let lent = sole(lenders.iter().map(|&it| leaders[it])).or_else(|| sole(namesakes.map(|&it| leaders[it])));
        if let Some(leader) = lent {
            let old = leaders[at];
            leaders.iter_mut().filter(|each| **each == old).for_each(|each| *each = leader);
            has_language.insert((leader, &info.language));
        }
    }

    let mut clusters = BTreeMap::<usize, Vec<&Info>>::new();
    for (at, leader) in leaders.into_iter().enumerate() {
        let cluster = clusters.entry(leader).or_default();
        cluster.insert(if at == leader { 0 } else { cluster.len() }, &infos[at]);
    }
    clusters.into_values().collect()
}

/// The value, if all are the same.
fn sole(mut values: impl Iterator<Item = usize>) -> Option<usize> {
    values.next().filter(|first| values.all(|value| value == *first))
}

/// Splits the infos of one area into sets of translations. If a language says several things, its first goes with the
/// first of each other language on the same subject, and so on.
pub fn by_subject<'a>(cluster: &[&'a Info<'a>]) -> Vec<Vec<&'a Info<'a>>> {
    let mut distinct: Vec<&Info> = Vec::new();
    for info in cluster {
        let repeats = |other: &&Info| {
            (&other.language, &other.title, &other.text, &other.subject)
                == (&info.language, &info.title, &info.text, &info.subject)
        };
        if !distinct.iter().any(repeats) {
            distinct.push(info);
        }
    }
    if BTreeSet::from_iter(distinct.iter().map(|info| &info.language)).len() == distinct.len() {
        return vec![distinct];
    }
    let mut sets: Vec<Vec<&Info>> = Vec::new();
    for info in distinct {
        let lacks_it = |set: &&mut Vec<&Info>| {
            set[0].subject == info.subject && set.iter().all(|other| other.language != info.language)
        };
        match sets.iter_mut().find(lacks_it) {
            Some(set) => set.push(info),
            None => sets.push(vec![info]),
        }
    }
    sets
}
