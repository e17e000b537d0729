//! States, devices and history agree with a plain model, which judges everyone again at every second.

use std::collections::BTreeMap;

use waypost_model::{Id, StateEvent};

use super::{Finding, Run, hold, require};
use crate::{
    harness::{Event, Observed},
    random::Dice,
};

const VANS: [&str; 2] = ["one", "two"];
/// In metres east. The depot reaches from 0 to 150.
const SPOTS: [i64; 7] = [20, 80, 130, 200, 260, 420, 480];
/// Each with its priority and its `stale_after_s`. The empty name is no device.
const DEVICES: [(&str, i64, i64); 3] = [("tracker", 2, 20), ("phone", 0, 40), ("", 0, 300)];

/// What a watcher sees of a van.
struct Seen {
    is_in_depot: bool,
    speed: Option<i64>,
    still_s: i64,
    silent_s: i64,
}

type Rule = (&'static str, i64, fn(&Seen) -> bool);

/// Each filter, its `for_s`, and its meaning just after a whole second.
const RULES: [Rule; 5] = [
    ("user.context.speed_mps > 5", 0, |seen| seen.speed > Some(5)),
    ("user.context.speed_mps > 5", 7, |seen| seen.speed > Some(5)),
    ("user.still_s > 25 AND NOT A_CONTAINS(user.place_kinds, ('depot'))", 0, |seen| {
        seen.still_s >= 25 && !seen.is_in_depot
    }),
    ("user.silent_s > 15", 4, |seen| seen.silent_s >= 15),
    ("user.still_s BETWEEN 5 AND 30 OR user.silent_s < 3", 0, |seen| {
        (5..30).contains(&seen.still_s) || seen.silent_s < 3
    }),
];

#[test]
fn states_devices_and_history_are_as_the_plain_model_has_them() {
    let of_rules =
        ["hub/r1: began", "hub/r2: began", "hub/r3: began", "hub/r4: ended", "bob/r0: began", "bob/r2: began"];
    hold(12, walk, agrees, &[&of_rules[..], &[": lost", "outranked"]].concat());
}

fn walk(seed: u64) -> Vec<String> {
    let mut dice = Dice(seed);
    let step = |_| {
        let van = dice.pick(&VANS);
        match dice.below(20) {
            0 => "restart".to_owned(),
            1 => format!("{van}: {}", dice.pick(&["share s users=bob", "share s users=bob context", "unshare s"])),
            2..=9 => format!("wait {}", dice.pick(&[1, 2, 5, 5, 10, 15, 30])),
            _ => {
                let (east, device) =
                    (dice.pick(&SPOTS), dice.pick(&[" device=tracker", " device=phone", " device=phone", ""]));
                format!("{van}: fix {east},50 .speed_mps={}{device}", dice.pick(&[1, 9]))
            }
        }
    };
    (0..200).map(step).collect()
}

#[derive(Default)]
struct Van {
    heard: BTreeMap<&'static str, i64>,
    last_report_s: i64,
    /// Where it is, and how fast it goes.
    fix: Option<(i64, i64)>,
    /// By watcher: the first fix of its run, and that fix's time.
    anchors: BTreeMap<&'static str, (i64, i64)>,
    /// Whether Bob's share has the context.
    share: Option<bool>,
    entered_s: Option<i64>,
}

#[derive(Default)]
struct Model {
    now_s: i64,
    vans: BTreeMap<&'static str, Van>,
    /// By watcher, rule and van: since when it is true, and whether it has begun.
    states: BTreeMap<(&'static str, usize, &'static str), (i64, bool)>,
    events: Vec<String>,
    fixes: Vec<(&'static str, i64)>,
    visits: Vec<(&'static str, i64, i64)>,
}

impl Model {
    fn step(&mut self, line: &str) {
        let words = Vec::from_iter(line.split([' ', ',', '=']));
        let van = VANS.into_iter().find(|van| line.starts_with(van));
        match (&words[..], van) {
            (["wait", seconds], _) => (0..seconds.parse().unwrap()).for_each(|_: i64| {
                self.now_s += 1;
                self.judge();
            }),
            ([_, "fix", east, _, _, speed, device @ ..], Some(van)) => {
                self.report(van, (east.parse().unwrap(), speed.parse().unwrap()), device.last().unwrap_or(&""));
            }
            ([_, verb, ..], Some(van)) => {
                self.vans.entry(van).or_default().share = (*verb == "share").then(|| line.ends_with("context"));
            }
            _ => {}
        }
        self.judge();
    }

    fn report(&mut self, name: &'static str, fix: (i64, i64), device: &str) {
        let (van, now_s) = (self.vans.entry(name).or_default(), self.now_s);
        let rank = DEVICES.iter().position(|(each, ..)| *each == device).unwrap();
        let is_fresh =
            |(each, _, stale_s): &(_, _, i64)| van.heard.get(each).is_some_and(|at_s| now_s < at_s + stale_s);
        let is_outranked = DEVICES[..rank].iter().any(is_fresh);
        van.heard.insert(DEVICES[rank].0, now_s);
        van.last_report_s = now_s;
        self.fixes.push((name, now_s));
        if !is_outranked {
            van.fix = Some(fix);
            if fix.0 < 150 {
                van.entered_s.get_or_insert(now_s);
            } else if let Some(entered_s) = van.entered_s.take() {
                self.visits.push((name, entered_s, now_s));
            }
        }
    }

    fn judge(&mut self) {
        let now_s = self.now_s;
        for (&name, van) in &mut self.vans {
            for (watcher, has_context) in [("bob", van.share), ("hub", Some(true))] {
                let old = van.anchors.remove(watcher);
                let seen = van.fix.zip(has_context).map(|((east, speed), has_context)| {
                    let anchor = old.filter(|(first, _)| (first - east).abs() <= 100).unwrap_or((east, now_s));
                    van.anchors.insert(watcher, anchor);
                    let (still_s, silent_s) = (now_s - anchor.1, now_s - van.last_report_s);
                    Seen { is_in_depot: east < 150, speed: has_context.then_some(speed), still_s, silent_s }
                });
                for (index, (_, for_s, holds)) in RULES.iter().enumerate() {
                    let (key, mut tell) = ((watcher, index, name), |event, at_s: i64| {
                        self.events.push(format!("{now_s} {watcher} r{index} {name} {event:?} {at_s}"));
                    });
                    if seen.as_ref().is_some_and(holds) {
                        let (since_s, has_begun) = self.states.entry(key).or_insert((now_s, false));
                        if now_s >= *since_s + for_s && !std::mem::replace(has_begun, true) {
                            tell(StateEvent::Began, *since_s);
                        }
                    } else if self.states.remove(&key).is_some_and(|(_, has_begun)| has_begun) {
                        tell(if seen.is_some() { StateEvent::Ended } else { StateEvent::Lost }, now_s);
                    }
                }
            }
        }
    }
}

fn open(run: &mut Run) {
    for line in ["space history=86400", "place depot kind=depot box=0,0,150,100", "user hub service", "user bob"] {
        run.step(&format!("admin: {line}"));
    }
    for van in VANS {
        run.step(&format!("admin: user {van}"));
        for (device, priority, stale_s) in &DEVICES[..2] {
            run.step(&format!("{van}: device {device} priority={priority} stale={stale_s}"));
        }
    }
    for (index, (holds, for_s, _)) in RULES.iter().enumerate() {
        run.step(&format!("hub: state r{index} holds=\"{holds}\" lasting={for_s}"));
        run.step(&format!("bob: state r{index} holds=\"{holds}\" lasting={for_s}"));
    }
}

fn agrees(lines: &[String], [run, _]: &mut [Run; 2]) -> Finding {
    let mut model = Model::default();
    open(run);
    for line in lines {
        let mut events = Vec::new();
        for round in run.step(line).rounds {
            events.extend(round.notes.iter().map(|note| {
                let Event::State { event, user, occurred_at_s, .. } = &note.event else { panic!("{note:?}") };
                format!(
                    "{} {} {} {user} {event:?} {occurred_at_s}",
                    round.at_s,
                    note.to,
                    note.subscription.as_ref().unwrap()
                )
            }));
        }
        model.step(line);
        events.sort();
        model.events.sort();
        let expected = std::mem::take(&mut model.events);
        require(events == expected, || format!("`{line}` gave {events:?}, and the model {expected:?}"))?;
    }
    let (history, name) = (&run.driver.disk.2, |key| Id::as_str(&run.driver.catalog.users[key].id));
    let fixes = history.fixes.iter().map(|(user, point)| (name(*user), Observed::seconds(point.at)));
    let visits = history
        .visits
        .iter()
        .map(|(user, each)| (name(*user), Observed::seconds(each.from), Observed::seconds(each.to)));
    require(Vec::from_iter(fixes) == model.fixes && Vec::from_iter(visits) == model.visits, || {
        "the histories differ".to_owned()
    })
}
