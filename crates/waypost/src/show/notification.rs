//! A notification in words.

use serde_json::Value;

use super::{counted, elements, plain, shortened};

const MAX_TEXT_CHARS: usize = 100;

pub struct Told {
    pub headline: String,
    /// One line for each item or value.
    pub details: Vec<String>,
}

impl Told {
    pub fn new(notification: &Value) -> Self {
        let field = |name: &str| plain(&notification[name]);
        let headline = match field("type").as_str() {
            "content" => content(notification),
            "presence" => presence(notification),
            "occupancy" => format!("{} {} in {}", occupancy(&field("event")), field("count"), field("place")),
            "proximity" => proximity(notification),
            "comment" if notification["withdrawn"] == true => {
                format!("a comment on {} was withdrawn", field("publication"))
            }
            "comment" => format!("{} commented on {}: {}", field("user"), field("publication"), field("text")),
            "update" => format!("{} was {}", field("publication"), field("event")),
            "related" => "something that may be of interest".to_owned(),
            "share" => format!("a restore from a backup paused your shares: {}", field("shares")),
            // A newer server may send types that this build has no words for.
            _ => notification.to_string(),
        };
        let items = elements(&notification["items"]).iter().map(item);
        let values = elements(&notification["values"]).iter().map(value);
        Self { headline, details: items.chain(values).collect() }
    }
}

fn content(notification: &Value) -> String {
    let what = match (notification["count"].as_u64(), notification["values"].as_array()) {
        (Some(count), _) => format!("a count of {count}"),
        (None, Some(values)) => counted(values.len() as u64, "value"),
        (None, None) => counted(notification["total"].as_u64().unwrap_or_default(), "item"),
    };
    match notification["place"].as_str() {
        Some(place) => format!("{what} in {place}"),
        // A broadcast and a publication for an area look alike here, so neither is named.
        None => what,
    }
}

fn presence(notification: &Value) -> String {
    let event = plain(&notification["event"]);
    let verb = match (event.as_str(), notification["cause"].as_str()) {
        ("enter", Some("moved")) => "entered",
        ("enter", _) => "is in",
        ("exit", Some("moved")) => "left",
        ("exit", _) => "is no longer seen in",
        ("dwell", _) => "is staying in",
        ("cross", _) => "passed through",
        (other, _) => other,
    };
    // Someone who was lost may have left long before, or not at all.
    let duration_s = notification["duration_s"].as_f64().filter(|_| notification["cause"] == "moved");
    let stay = duration_s.and_then(length_of_stay).unwrap_or_default();
    format!("{} {verb} {}{stay}", plain(&notification["user"]), plain(&notification["place"]))
}

/// In whole minutes, so a shorter stay goes unsaid.
fn length_of_stay(duration_s: f64) -> Option<String> {
    let minutes = duration_s as u64 / 60;
    match (minutes / 60, minutes % 60) {
        (0, 0) => None,
        (0, minutes) => Some(format!(" after {minutes} min")),
        (hours, minutes) => Some(format!(" after {hours} h {minutes} min")),
    }
}

fn proximity(notification: &Value) -> String {
    let user = plain(&notification["user"]);
    match (notification["event"] == "near", notification["distance_m"].as_f64()) {
        (true, Some(distance_m)) => format!("{user} is near, {distance_m:.0} m away"),
        (true, None) => format!("{user} is near"),
        (false, Some(distance_m)) => format!("{user} is no longer near, {distance_m:.0} m away"),
        (false, None) => format!("{user} is no longer seen nearby"),
    }
}

fn occupancy(event: &str) -> &'static str {
    if event == "dropped" { "the count dropped to" } else { "the count reached" }
}

fn item(item: &Value) -> String {
    let id = plain(&item["id"]);
    if item["withdrawn"] == true {
        return format!("withdrawn [{id}]");
    }
    let prose: Vec<_> = ["title", "text"].iter().filter_map(|field| item[field].as_str()).collect();
    let author = item["source"]["id"].as_str().map(|author| format!("{author}: ")).unwrap_or_default();
    let reason = item.get("because").map(|words| format!(", because of {}", plain(words))).unwrap_or_default();
    format!("{author}{} [{id}]{reason}", shortened(&prose.join(" - "), MAX_TEXT_CHARS)).trim_start().to_owned()
}

fn value(row: &Value) -> String {
    let known = row["entity"].as_object().into_iter().flatten();
    let known: Vec<_> = known.map(|(name, value)| format!("{name}: {}", plain(value))).collect();
    let line = format!("{}: {}", plain(&row["value"]), row["count"]);
    if known.is_empty() { line } else { format!("{line} ({})", shortened(&known.join(", "), MAX_TEXT_CHARS)) }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[track_caller]
    fn check(notification: Value, expected: &[&str]) {
        let told = Told::new(&notification);
        assert_eq!([vec![told.headline], told.details].concat(), expected);
    }

    #[test]
    fn items_show_their_author_their_words_and_their_id() {
        let items = json!([
            {"id": "a", "title": "Tea", "text": "At four", "source": {"id": "ann"}},
            {"id": "b", "withdrawn": true},
            {"id": "c"},
        ]);
        check(
            json!({"type": "content", "total": 1200, "items": items}),
            &["1200 items", "ann: Tea - At four [a]", "withdrawn [b]", "[c]"],
        );
    }

    #[test]
    fn summaries_show_counts_and_what_is_known_of_a_value() {
        check(json!({"type": "content", "place": "G1", "count": 30}), &["a count of 30 in G1"]);
        check(
            json!({"type": "content", "place": "G1", "values": [{"value": "Ives", "count": 3, "entity": {"born": 1840}}]}),
            &["1 value in G1", "Ives: 3 (born: 1840)"],
        );
    }

    #[test]
    fn only_a_move_is_called_entering_or_leaving() {
        for (event, cause, expected) in [
            ("enter", "moved", "bob entered G1"),
            ("enter", "appeared", "bob is in G1"),
            ("exit", "moved", "bob left G1"),
            ("exit", "lost", "bob is no longer seen in G1"),
        ] {
            check(
                json!({"type": "presence", "event": event, "cause": cause, "user": "bob", "place": "G1"}),
                &[expected],
            );
        }
    }

    #[test]
    fn an_exit_says_how_long_the_stay_was() {
        for (duration_s, expected) in
            [(59.9, "bob left G1"), (312.0, "bob left G1 after 5 min"), (7260.0, "bob left G1 after 2 h 1 min")]
        {
            let mut exit = json!({"type": "presence", "event": "exit", "cause": "moved", "user": "bob", "place": "G1"});
            exit["duration_s"] = duration_s.into();
            check(exit, &[expected]);
        }
    }

    #[test]
    fn a_dwell_and_a_crossing_have_words_of_their_own() {
        for (event, expected) in [("dwell", "bob is staying in G1"), ("cross", "bob passed through G1")] {
            check(json!({"type": "presence", "event": event, "user": "bob", "place": "G1"}), &[expected]);
        }
    }

    #[test]
    fn proximity_gives_the_distance_if_there_is_one() {
        for (event, distance_m, expected) in [
            ("near", Some(42.4), "bob is near, 42 m away"),
            ("far", Some(1200.0), "bob is no longer near, 1200 m away"),
            ("far", None, "bob is no longer seen nearby"),
        ] {
            check(json!({"type": "proximity", "event": event, "user": "bob", "distance_m": distance_m}), &[expected]);
        }
    }

    #[test]
    fn the_other_types_have_a_sentence_each() {
        check(
            json!({"type": "occupancy", "event": "dropped", "place": "G1", "count": 1}),
            &["the count dropped to 1 in G1"],
        );
        check(
            json!({"type": "comment", "publication": "p", "user": "bob", "text": "Yes"}),
            &["bob commented on p: Yes"],
        );
        check(json!({"type": "comment", "publication": "p", "withdrawn": true}), &["a comment on p was withdrawn"]);
        check(json!({"type": "update", "event": "cancelled", "publication": "p"}), &["p was cancelled"]);
        check(
            json!({"type": "update", "event": "changed", "publication": "p", "items": [{"id": "p", "title": "Tea"}]}),
            &["p was changed", "Tea [p]"],
        );
        check(
            json!({"type": "related", "items": [{"id": "p", "title": "Bowl", "because": ["glaze", "kiln"]}]}),
            &["something that may be of interest", "Bowl [p], because of glaze, kiln"],
        );
        check(json!({"type": "novel"}), &[r#"{"type":"novel"}"#]);
    }
}
