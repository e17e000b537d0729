//! The index over subscriptions against the plain way: `explain` asks each subscription in turn.

use std::collections::BTreeSet;

use crate::{
    harness::{Answer, Driver, Observed, Restarts, Step},
    random::Dice,
};

const TOWN: [&str; 7] = [
    "admin: place town box=0,0,1000,1000",
    "admin: place park parent=town kind=green box=0,0,300,300",
    "admin: place pond parent=park",
    "admin: place vault parent=town kind=shop box=900,900,950,950 users=",
    "admin: place till parent=vault",
    "admin: place cloud",
    "admin: user ann .size=2",
];
const PLACES: [&str; 5] = ["town", "park", "pond", "till", "cloud"];
const TOPICS: [&str; 7] = ["a", "a/b", "a/b/c", "b/b", "a/", "/b", "a,b/b/c"];
const PATTERNS: [&str; 13] =
    ["#", "+", "a", "a/b", "a/#", "a/+", "+/b", "+/b/#", "a/+/c", "a/b/#", "/#", "a/,b/b", "a/b,+/+/c"];

fn disc(dice: &mut Dice) -> String {
    format!("disc={},{},{}", dice.below(1000), dice.below(1000), 1 + dice.below(300))
}

fn subscription(dice: &mut Dice) -> String {
    let (number, word) = (dice.below(8), dice.pick(&["red", "blue"]));
    let filter = match dice.below(7) {
        0 => format!("size = {number}"),
        1 => format!("size BETWEEN {number} AND {number} + 2 AND HAS_WORDS(pub.title, '{word}')"),
        2 => format!("size > {number} OR pub.title = '{word}'"),
        3 => format!("size = me.size AND pub.title IN ('{word}', 'green')"),
        4 => "pub.places = 'park'".to_owned(),
        _ => "TRUE".to_owned(),
    };
    let scope = match dice.below(6) {
        0 => format!("from={},{}", dice.pick(&PLACES[..2]), dice.pick(&PLACES[2..])),
        1 => format!("from_kind={}", dice.pick(&["green", "shop"])),
        2 | 3 => disc(dice),
        _ => String::new(),
    };
    let condition = dice.pick(&["", "", "", "when=\"me.size = 2\"", "when=\"size > 3\""]);
    let (id, topic) = (dice.below(200), dice.pick(&PATTERNS));
    format!("ann: subscribe s{id} topic={topic} filter=\"{filter}\" {scope} {condition}")
}

fn publication(dice: &mut Dice, id: &str) -> String {
    let site = match dice.below(4) {
        0 => format!("in={}", dice.pick(&PLACES)),
        1 => format!("in={},{}", dice.pick(&PLACES[..3]), dice.pick(&["till", "vault"])),
        2 => disc(dice),
        _ => String::new(),
    };
    let (topics, title) = (dice.pick(&TOPICS), dice.pick(&["red", "blue", "Red,blue"]));
    let condition = dice.pick(&["", "", "", "", "", "", "users=ann", "users=bob", "when=\"me.size = 3\""]);
    format!("admin: publish {id} topics={topics} title={title} .size={} {site} {condition}", dice.below(8))
}

#[test]
fn a_new_publication_reaches_exactly_the_subscriptions_that_match_it() {
    let mut deliveries = 0;
    for seed in 0..5 {
        let (mut dice, mut driver) = (Dice(seed), Driver::new(Restarts::WhenAsked));
        let mut run = |line: &str| -> Observed { driver.run(&Step::parse(line)) };
        TOWN.into_iter().for_each(|line| _ = run(line));
        for round in 0..60 {
            for _ in 0..12 {
                assert!(matches!(run(&subscription(&mut dice)).answer, Answer::Saved(..)));
            }
            run(&format!("ann: unsubscribe s{}", dice.below(200)));
            if round % 25 == 24 {
                run("restart");
            }
            let line = publication(&mut dice, &format!("p{round}"));
            let notes = run(&line).rounds.into_iter().flat_map(|round| round.notes);
            let told: BTreeSet<_> = notes.filter_map(|note| note.subscription).collect();
            let Answer::Explained(verdicts) = run(&format!("admin: explain p{round} for=ann")).answer else {
                panic!("{line}")
            };
            let matching = verdicts.into_iter().filter(|verdict| verdict.reason.matches());
            assert_eq!(told, matching.map(|verdict| verdict.subscription).collect(), "seed {seed}: {line}");
            deliveries += told.len();
        }
    }
    assert!(deliveries > 500, "only {deliveries} deliveries");
}
