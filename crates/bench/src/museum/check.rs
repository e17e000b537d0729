//! Plays the moves again, in the order that the server gave them, and holds each answer against what is due.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use foldhash::HashMap;
use serde_json::Value;

use super::expected::{Expected, Subject};
use super::plan::{GATHERING, Plan, Saved};
use super::transcript::{Answer, Piece, Transcript};

pub struct Checker<'a> {
    plan: &'a Plan,
    expected: Expected<'a>,
    visitors: Vec<VisitorState>,
    /// The `order` of the visitor's last move.
    order: u64,
    /// Hashes of JSON values, so that each text is made or parsed once.
    due_hashes: HashMap<Subject, Option<u64>>,
    heard_hashes: HashMap<Piece, u64>,
    pub gatherings: usize,
    pub first_fault: Option<String>,
}

#[derive(Clone, Default)]
struct VisitorState {
    room: Option<usize>,
    last_seq: u64,
    /// What the visitor's next answer must hold, each with its `order`.
    due: Vec<(u64, Subject)>,
}

fn hash(value: Value) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl<'a> Checker<'a> {
    pub fn new(plan: &'a Plan, saved: &'a Saved) -> Self {
        Self {
            plan,
            expected: Expected::new(plan, saved),
            visitors: vec![VisitorState::default(); plan.visitors.len()],
            order: 0,
            due_hashes: HashMap::default(),
            heard_hashes: HashMap::default(),
            gatherings: 0,
            first_fault: None,
        }
    }

    pub fn check(&mut self, routes: &[Vec<usize>], transcript: &Transcript) {
        // Every room has works, so a move's last notification is its own.
        let order = |answer: &Answer| transcript.notifications[answer.notifications.clone()].last().map(|it| it.order);
        let mut answers = Vec::from_iter(transcript.answers.iter().map(|answer| (order(answer).unwrap_or(0), answer)));
        answers.sort_by_key(|(order, _)| *order);
        for (order, answer) in answers {
            let (visitor, room) = (answer.to.visitor, routes[answer.to.visitor][answer.to.step]);
            let outcome = self.enter(visitor, room, order).and_then(|()| self.compare(answer, room, transcript));
            if let Err(fault) = outcome {
                self.first_fault.get_or_insert(format!("visitor {visitor} in room {room}: {fault}"));
                return;
            }
        }
    }

    fn enter(&mut self, visitor: usize, room: usize, order: u64) -> Result<(), String> {
        let left = self.visitors[visitor].room.replace(room);
        if left == Some(room) {
            return Ok(());
        }
        if order <= std::mem::replace(&mut self.order, order) {
            return Err("the move has no `order` of its own".to_owned());
        }
        if self.plan.visitors[visitor].meeting_room.is_some() {
            let group = self.plan.members_of(self.plan.visitors[visitor].group);
            for watcher in group.clone() {
                let Some(watched) = self.plan.visitors[watcher].meeting_room else { continue };
                if watched != room && Some(watched) != left {
                    continue;
                }
                let count = self.visitors[group.clone()].iter().filter(|other| other.room == Some(watched)).count();
                if count == if watched == room { GATHERING } else { GATHERING - 1 } {
                    self.visitors[watcher].due.push((order, Subject::Gathering { room: watched, count }));
                    self.gatherings += 1;
                }
            }
        }
        for interest in self.plan.interests {
            let subject = self.expected.subject(*interest, room, visitor);
            if self.due_hash(subject).is_some() {
                self.visitors[visitor].due.push((order, subject));
            }
        }
        Ok(())
    }

    fn compare(&mut self, answer: &Answer, room: usize, transcript: &Transcript) -> Result<(), String> {
        self.compare_text(Subject::Arrival { room }, answer.head, || transcript.head(answer.head))?;
        let state = &mut self.visitors[answer.to.visitor];
        let (due, first_seq) = (std::mem::take(&mut state.due), state.last_seq + 1);
        state.last_seq += due.len() as u64;
        let heard = &transcript.notifications[answer.notifications.clone()];
        if (heard.len(), answer.last_seq) != (due.len(), state.last_seq) {
            let (came, due) = ((heard.len(), answer.last_seq), (due.len(), state.last_seq));
            return Err(format!("the count of notifications and `last_seq` are {came:?}, not {due:?}"));
        }
        for ((heard, (order, subject)), seq) in heard.iter().zip(due).zip(first_seq..) {
            if (heard.seq, heard.order) != (seq, order) {
                return Err(format!("`seq` and `order` are {} and {}, not {seq} and {order}", heard.seq, heard.order));
            }
            self.compare_text(subject, heard.news, || transcript.news(heard.news))?;
        }
        Ok(())
    }

    fn compare_text(&mut self, subject: Subject, piece: Piece, parse: impl Fn() -> Value) -> Result<(), String> {
        if self.due_hash(subject) == Some(*self.heard_hashes.entry(piece).or_insert_with(|| hash(parse()))) {
            return Ok(());
        }
        let due = self.expected.text(subject).unwrap_or_default();
        Err(format!("{:.2000} came in place of {:.2000}", parse().to_string(), due.to_string()))
    }

    fn due_hash(&mut self, subject: Subject) -> Option<u64> {
        *self.due_hashes.entry(subject).or_insert_with(|| self.expected.text(subject).map(hash))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::{SeedableRng, rngs::SmallRng};
    use serde_json::json;

    use super::super::plan::{Profile, Stamp};
    use super::super::transcript::Move;
    use super::*;

    /// Each answer's notifications, with their `order`.
    type Told = [Vec<(u64, Value)>; 3];

    /// Two visitors gather in room 0, and then the first leaves.
    fn first_fault(spoil: impl Fn(&mut Told), edit: impl Fn(String) -> String) -> Option<String> {
        let mut plan = Plan::new(Profile::B, 2, 2, &mut SmallRng::seed_from_u64(1));
        (plan.visitors[0].meeting_room, plan.visitors[1].meeting_room) = (Some(0), Some(0));
        let stamps = |count| (0..count).map(|it| Stamp { id: format!("n{it}"), created_at: "then".into() }).collect();
        let saved = Saved { works: stamps(plan.collection.works.len()), notes: stamps(plan.notes.len()) };
        let expected = Expected::new(&plan, &saved);
        let told = |order, visitor, room, gatherings: &[(u64, usize)]| {
            let gatherings = gatherings.iter().map(|&(order, count)| (order, Subject::Gathering { room: 0, count }));
            let content = plan.interests.iter().map(|it| (order, expected.subject(*it, room, visitor)));
            Vec::from_iter(gatherings.chain(content).filter_map(|(order, it)| Some((order, expected.text(it)?))))
        };
        let mut told = [told(10, 0, 0, &[]), told(20, 1, 0, &[(20, 2)]), told(30, 0, 1, &[(20, 2), (30, 1)])];
        spoil(&mut told);

        let (mut transcript, mut seqs) = (Transcript::new(), [0, 0]);
        for ((visitor, step), told) in [(0, 0), (1, 0), (0, 1)].into_iter().zip(told) {
            let list = told.into_iter().map(|(order, news)| {
                seqs[visitor] += 1;
                format!(r#"{{"seq":{},"order":{order},"at":"now",{}"#, seqs[visitor], &news.to_string()[1..])
            });
            let (list, last_seq) = (Vec::from_iter(list).join(","), seqs[visitor]);
            let body = format!(r#""status":"applied","places":["Gallery {step}"],"notifications":[{list}]"#);
            let answer = edit(format!(r#"{{"type":"reply","status":200,"body":{{{body},"last_seq":{last_seq}}}}}"#));
            transcript.record(Move { visitor, step, latency: Duration::ZERO }, answer.as_bytes()).unwrap();
        }
        let mut checker = Checker::new(&plan, &saved);
        checker.check(&[vec![0, 1], vec![0]], &transcript);
        checker.first_fault
    }

    #[test]
    fn right_answers_pass() {
        assert_eq!(first_fault(|_| {}, |answer| answer), None);
    }

    #[test]
    fn a_wrong_missing_or_extra_item_or_notification_is_noticed() {
        fn items(told: &mut Told) -> &mut Vec<Value> {
            told[0][1].1["items"].as_array_mut().unwrap()
        }
        let faults: [fn(&mut Told); _] = [
            |told| items(told)[0]["text"] = "other".into(),
            |told| drop(items(told).pop()),
            |told| items(told).push(json!({"id": "extra"})),
            |told| items(told).swap(0, 1),
            |told| drop(told[0].remove(0)),
            |told| told[0].clear(),
            |told| told[0].extend_from_within(..1),
            |told| drop(told[2].remove(0)),
            |told| told[2][0].0 = 30,
            |told| told[2][1].1["count"] = 0.into(),
            |told| told[0].insert(0, (10, told[1][0].1.clone())),
            |told| told[1].iter_mut().for_each(|(order, _)| *order = 40),
        ];
        for (number, fault) in faults.into_iter().enumerate() {
            assert!(first_fault(fault, |answer| answer).is_some(), "fault {number}");
        }
    }

    #[test]
    fn a_wrong_status_place_or_number_is_noticed() {
        let edits = [
            ("applied", "stale"),
            (r#"1"],"notifications"#, r#"0"],"notifications"#),
            (r#"{"seq":2,"#, r#"{"seq":3,"#),
            (r#""last_seq":"#, r#""last_seq":1"#),
        ];
        for (right, wrong) in edits {
            assert!(first_fault(|_| {}, |answer| answer.replace(right, wrong)).is_some(), "{wrong}");
        }
    }
}
