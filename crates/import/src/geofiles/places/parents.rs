//! The order in which places can be saved.

use std::collections::{HashMap, HashSet};

/// How many ancestors each place has among these, given each one's parent. `None` for one in or below a cycle.
pub fn depths<'a>(parents: &HashMap<&'a str, Option<&'a str>>) -> HashMap<&'a str, Option<usize>> {
    let mut depths = HashMap::with_capacity(parents.len());
    for &start in parents.keys() {
        let (mut line, mut seen) = (Vec::new(), HashSet::new());
        let mut next = Some(start);
        let mut depth = loop {
            let Some((id, parent)) = next.and_then(|id| parents.get_key_value(id)) else { break Some(0) };
            match depths.get(id) {
                Some(&known) => break Option::map(known, |depth| depth + 1),
                None if !seen.insert(*id) => break None,
                None => line.push(*id),
            }
            next = *parent;
        };
        for id in line.into_iter().rev() {
            depths.insert(id, depth);
            depth = depth.map(|depth| depth + 1);
        }
    }
    depths
}
