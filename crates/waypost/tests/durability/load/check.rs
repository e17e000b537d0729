//! Compares what a restarted server holds with what the load was told.

use serde_json::{Value, json};

use super::{Load, Walker, room};
use crate::support::{Api, Server};

impl Load {
    /// The error says what was answered and is gone. Any other fault is a panic.
    pub fn check(&self, server: &Server) -> Result<(), String> {
        let api = Api::admin(server);
        let guard = numbered_inbox(&api, "guard");
        still_there("guard", &self.guard_read, &guard)?;
        let (publications, comments) = (api.list("/publications"), api.list("/publications/guestbook/comments"));
        for walker in &self.walkers {
            walker.check_visits(&api, &guard)?;
            for note in &walker.notes {
                if !publications.iter().any(|found| found["id"] == *note && found["text"] == *note) {
                    return Err(format!("the publication {note} is lost"));
                }
            }
            for comment in &walker.comments {
                match comments.iter().filter(|found| found["text"] == *comment).count() {
                    0 => return Err(format!("the comment {comment} is lost")),
                    count => assert_eq!(count, 1, "{comment}"),
                }
            }
        }
        Ok(())
    }

    /// The restored server must hold all that the live one did up to one command, and nothing else.
    pub fn check_is_an_earlier_state(&self, live: &Server, restored: &Server) {
        let (live, restored) = (Api::admin(live), Api::admin(restored));
        let users = Vec::from_iter(self.walkers.iter().map(|walker| &*walker.id).chain(["guard"]));
        let order = |notification: &Value| notification["order"].as_i64().unwrap();
        let cut = users.iter().flat_map(|user| restored.inbox(user)).map(|told| order(&told)).max().unwrap();
        for user in users {
            let (mut expected, found) = (live.inbox(user), numbered_inbox(&restored, user));
            expected.retain(|told| order(told) <= cut);
            assert_eq!(found, expected, "{user}");
            if user != "guard" && !found.is_empty() {
                assert_eq!(restored.get(&format!("/users/{user}/location"))["places"], json!([room(found.len() - 1)]));
            }
        }
    }

    #[cfg(target_os = "linux")]
    pub fn moves_applied_but_not_answered(&self, server: &Server) -> usize {
        self.walkers.iter().map(|walker| Api::admin(server).inbox(&walker.id).len() - walker.moves).sum()
    }
}

impl Walker {
    /// A move, what the guard is told of it and what the walker is told are stored together or not at all.
    fn check_visits(&self, api: &Api, guard: &[Value]) -> Result<(), String> {
        let id = &self.id;
        let own = numbered_inbox(api, id);
        let visits = own.len();
        if visits < self.moves {
            return Err(format!("{} moves of {id} are lost", self.moves - visits));
        }
        assert!(visits <= self.moves + 1, "{id} made {} moves and has {visits} notifications", self.moves);
        still_there(id, &self.told, &own)?;
        assert!(own.iter().enumerate().all(|(step, told)| told["place"] == room(step)), "{own:?}");

        let seen = guard.iter().filter(|told| told["user"] == *id);
        let seen: Vec<_> = seen.map(|told| json!([told["event"], told["place"], told["cause"]])).collect();
        let doors = (0..visits).flat_map(|step| ["enter", "exit"].map(|event| json!([event, room(step), "moved"])));
        let mut expected: Vec<_> = doors.collect();
        // The last visit is still under way.
        if expected.pop().is_some() {
            assert_eq!(api.get(&format!("/users/{id}/location"))["places"], json!([room(visits - 1)]));
        }
        assert_eq!(seen, expected, "each visit of {id} has one enter and one exit");
        Ok(())
    }
}

fn numbered_inbox(api: &Api, user: &str) -> Vec<Value> {
    let inbox = api.inbox(user);
    for (seq, notification) in (1..).zip(&inbox) {
        assert_eq!(notification["seq"], seq, "{user}'s inbox has a hole");
    }
    assert!(inbox.is_sorted_by_key(|notification| notification["order"].as_i64().unwrap()));
    inbox
}

fn still_there(user: &str, told: &[Value], inbox: &[Value]) -> Result<(), String> {
    let is_gone = |told: &&Value| inbox.get(told["seq"].as_u64().unwrap() as usize - 1) != Some(*told);
    told.iter().find(is_gone).map_or(Ok(()), |told| Err(format!("{user} was told {told}, which is lost")))
}
