//! What the clients of one space did and saw, and what must be true of it.

use std::{collections::BTreeMap, time::Instant};

#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub began: Instant,
    pub ended: Instant,
}

#[derive(Default)]
pub struct History {
    /// Broadcasts, by their titles. Each was sent once. One that has no span was not answered, and may or may not count.
    pub writes: BTreeMap<String, Option<Span>>,
    /// Each gave the inbox's last `seq`.
    pub reads: Vec<(Span, usize)>,
    /// For each listener, the `seq` and the title of all that it heard, over all its connections.
    pub heard: Vec<Vec<(usize, String)>>,
    /// Answers that no call should get.
    pub oddities: Vec<String>,
}

impl History {
    /// `inboxes` are the titles that each node has at the end, or why it can't say.
    pub fn violations(&self, inboxes: &[Result<Vec<String>, String>]) -> Vec<String> {
        let mut found = self.oddities.clone();
        found.extend(
            inboxes
                .iter()
                .filter_map(|inbox| Some(format!("answered writes can't be read: {}", inbox.as_ref().err()?))),
        );
        let Some(inbox) = inboxes.iter().flatten().next() else { return found };
        if inboxes.iter().flatten().any(|other| other != inbox) {
            found.push("the nodes have different inboxes".to_owned());
        }
        let mut seqs = BTreeMap::new();
        for (seq, title) in (1..).zip(inbox) {
            found.extend(seqs.insert(title, seq).map(|first| format!("{title} is doubled, at {first} and {seq}")));
            found.extend((!self.writes.contains_key(title)).then(|| format!("{title} was never sent")));
        }
        // A write must come after all that was known before it began, and a read must have it.
        let mut calls = Vec::from_iter(self.reads.iter().map(|&(span, seq)| (span, seq, None)));
        for (title, span) in self.writes.iter().filter_map(|(title, span)| Some((title, (*span)?))) {
            match seqs.get(title) {
                Some(&seq) => calls.push((span, seq, Some(title))),
                None => found.push(format!("{title} was answered, and is lost")),
            }
        }
        let mut ends = Vec::from_iter(calls.iter().map(|(span, seq, _)| (span.ended, *seq)));
        ends.sort_unstable();
        (1..ends.len()).for_each(|index| ends[index].1 = ends[index].1.max(ends[index - 1].1));
        for (span, seq, title) in calls {
            let known =
                ends[..ends.partition_point(|(ended, _)| *ended < span.began)].last().map_or(0, |(_, seq)| *seq);
            match title {
                Some(title) if seq <= known => {
                    found.push(format!("{title} is at {seq}, though {known} was known before it was sent"))
                }
                None if seq < known || seq > inbox.len() => {
                    found.push(format!("a read gave {seq}, after {known} was known"))
                }
                _ => {}
            }
        }
        for heard in &self.heard {
            let wrong = (1..).zip(heard).find(|(seq, (its, title))| seq != its || inbox.get(seq - 1) != Some(title));
            found.extend(
                wrong.map(|(seq, (its, title))| format!("a listener heard {title} as {its}, where {seq} was due")),
            );
        }
        found
    }
}

#[test]
fn the_checker_knows_each_kind_of_violation() {
    let start = Instant::now();
    let span = |at: u64| Span {
        began: start + std::time::Duration::from_secs(2 * at),
        ended: start + std::time::Duration::from_secs(2 * at + 1),
    };
    let check = |inbox: &str, read: usize, heard: &[(usize, &str)]| {
        let writes =
            [("a", Some(span(0))), ("b", Some(span(1))), ("c", None)].map(|(title, span)| (title.to_owned(), span));
        let heard = vec![heard.iter().map(|(seq, title)| (*seq, title.to_string())).collect()];
        let history = History { writes: writes.into(), reads: vec![(span(2), read)], heard, oddities: Vec::new() };
        history.violations(&[Ok(inbox.chars().map(String::from).collect())]).join("; ")
    };
    assert_eq!([check("ab", 2, &[(1, "a")]), check("acb", 3, &[])], ["", ""]);
    assert_eq!(check("ac", 2, &[]), "b was answered, and is lost");
    assert_eq!(check("abcc", 2, &[]), "c is doubled, at 3 and 4");
    assert_eq!(check("ba", 2, &[]), "b is at 1, though 2 was known before it was sent");
    assert_eq!(check("ab", 1, &[]), "a read gave 1, after 2 was known");
    assert_eq!(check("ab", 2, &[(1, "a"), (1, "a")]), "a listener heard a as 1, where 2 was due");
}
