//! The changes between two outputs of `waypost man --json` that would break a script.

use serde_json::Value;

use super::{Breaks, list};

pub fn between(old: &[Value], new: &[Value]) -> Breaks {
    let mut breaks = Breaks::new();
    for command in old.iter().filter(|line| line["argument"].is_null()) {
        let path = &command["command"];
        let found = match new.iter().find(|line| line["command"] == *path && line["argument"].is_null()) {
            Some(now) => of_command(command, now, &arguments(old, path), &arguments(new, path)),
            None => vec!["was removed".to_owned()],
        };
        breaks.extend(found.iter().map(|what| format!("{} {what}", text(path))));
    }
    breaks
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn arguments<'a>(lines: &'a [Value], path: &Value) -> Vec<&'a Value> {
    lines.iter().filter(|line| line["command"] == *path && !line["argument"].is_null()).collect()
}

fn answers_to(line: &Value, name: &Value) -> bool {
    line["argument"] == *name || list(&line["aliases"]).contains(name)
}

fn of_command(old: &Value, new: &Value, old_arguments: &[&Value], new_arguments: &[&Value]) -> Vec<String> {
    let mut found = Vec::from_iter(lost_aliases(old, new));
    if new["needs_subcommand"] == true && old["needs_subcommand"] != true {
        found.push("now needs a subcommand".to_owned());
    }
    let was_required = |name: &Value| old_arguments.iter().any(|was| answers_to(was, name) && was["required"] == true);
    for group in list(&new["needs_one_of"]) {
        let is_within = |narrower: &Value| list(narrower).iter().all(|name| list(group).contains(name));
        if !list(&old["needs_one_of"]).iter().any(is_within) && !list(group).iter().any(was_required) {
            found.push(format!("now needs one of {group}"));
        }
    }
    for now in new_arguments.iter().filter(|now| now["required"] == true) {
        if !was_required(&now["argument"]) && !list(&now["aliases"]).iter().any(was_required) {
            found.push(format!("{} is now required", text(&now["argument"])));
        }
    }
    for was in old_arguments {
        let changes = match new_arguments.iter().find(|now| answers_to(now, &was["argument"])) {
            Some(now) => of_argument(was, now, old_arguments),
            None => vec!["was removed".to_owned()],
        };
        found.extend(changes.iter().map(|what| format!("{} {what}", text(&was["argument"]))));
    }
    found
}

fn lost_aliases(old: &Value, new: &Value) -> impl Iterator<Item = String> {
    list(&old["aliases"]).iter().filter(|alias| !answers_to(new, alias)).map(|alias| format!("lost the alias {alias}"))
}

fn of_argument(old: &Value, new: &Value, old_arguments: &[&Value]) -> Vec<String> {
    let mut found = Vec::from_iter(lost_aliases(old, new));
    for fact in ["type", "default", "delimiter"].into_iter().filter(|fact| old[fact] != new[fact]) {
        found.push(format!("changed its {fact} from {} to {}", old[fact], new[fact]));
    }
    if !old["variable"].is_null() && old["variable"] != new["variable"] {
        found.push(format!("no longer reads {}", text(&old["variable"])));
    }
    if old["repeats"] == true && new["repeats"] != true {
        found.push("can no longer be repeated".to_owned());
    }
    let lost = list(&old["choices"]).iter().filter(|choice| !list(&new["choices"]).contains(choice));
    found.extend(lost.map(|choice| format!("no longer takes {choice}")));
    let went_together = |other: &&Value| {
        !list(&old["conflicts"]).contains(other) && old_arguments.iter().any(|was| was["argument"] == **other)
    };
    let rivals = list(&new["conflicts"]).iter().filter(went_together);
    found.extend(rivals.map(|other| format!("no longer goes with {}", text(other))));
    found
}
