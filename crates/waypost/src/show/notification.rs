//! A notification in words.

use serde::Deserialize;
use serde_json::{Map, Value};
use waypost_client::types::{
    Cause, ContentNews, Event, ListedItem, Nearness, News, PlaceDetails, PresenceNews, ProximityNews, RelatedItem,
    Source, SourceEvent, StateNews, TimedFix, ValueCount, Withdrawn,
};

use super::{counted, length_of_time, named_values, plain, shortened};

const MAX_TEXT_CHARS: usize = 100;

pub struct NotificationText {
    pub headline: String,
    /// One line for each item, value or included detail.
    pub details: Vec<String>,
}

impl NotificationText {
    pub fn new(notification: &Value) -> Self {
        let mut details = Vec::new();
        let headline = match News::deserialize(notification) {
            Ok(News::Content(news)) => {
                details.extend(news.items.iter().flatten().map(listed_item));
                details.extend(news.values.iter().flatten().map(value_count));
                content(&news)
            }
            Ok(News::Presence(news)) => {
                details = included(news.fix.as_ref(), news.context.as_ref(), news.place_details.as_slice());
                presence(&news)
            }
            Ok(News::State(news)) => {
                details =
                    included(news.fix.as_ref(), news.context.as_ref(), news.places.as_deref().unwrap_or_default());
                state(&news)
            }
            Ok(News::Occupancy(news)) => {
                let verb = if news.event == Event::Dropped { "dropped to" } else { "reached" };
                format!("the count {verb} {} in {}", news.count, news.place)
            }
            Ok(News::Proximity(news)) => proximity(&news),
            Ok(News::Comment(news)) if news.withdrawn => format!("a comment on {} was withdrawn", news.publication),
            Ok(News::Comment(news)) => {
                let [user, text] = [news.user, news.text].map(Option::unwrap_or_default);
                format!("{user} commented on {}: {text}", news.publication)
            }
            Ok(News::Update(news)) => {
                details.extend(news.items.iter().flatten().map(listed_item));
                match news.cancels {
                    Some(title) => {
                        format!("{} [{}] was {}", shortened(&title, MAX_TEXT_CHARS), news.publication, news.event)
                    }
                    None => format!("{} was {}", news.publication, news.event),
                }
            }
            Ok(News::Related(news)) => {
                details.extend(news.items.iter().map(related_item));
                "something that may be of interest".to_owned()
            }
            Ok(News::Share(news)) => format!("a restore from a backup paused your shares: {}", news.shares.join(", ")),
            Ok(News::Group(news)) => format!("{} joined your group {}", news.name.unwrap_or(news.user), news.group),
            Ok(News::Source(news)) if news.event == SourceEvent::Stale => {
                format!("the source {} is stale", news.source)
            }
            Ok(News::Source(news)) => format!("the source {} has {}", news.source, news.event),
            // A newer server may send types that this build has no words for.
            _ => notification.to_string(),
        };
        Self { headline, details }
    }
}

fn content(news: &ContentNews) -> String {
    let what = match (news.count, &news.values) {
        (Some(count), _) => format!("a count of {count}"),
        (None, Some(values)) => counted(values.len() as u64, "value"),
        (None, None) => counted(news.total.unwrap_or_default(), "item"),
    };
    let what = news.address.iter().fold(what, |what, address| format!("{what} for the address {address}"));
    match &news.place {
        Some(place) => format!("{what} in {place}"),
        // A broadcast and a publication for an area look alike here, so neither is named.
        None => what,
    }
}

fn presence(news: &PresenceNews) -> String {
    let has_moved = news.cause == Some(Cause::Moved);
    // Someone who was lost may have left long before, or not at all.
    let stay = news.duration_s.filter(|_| has_moved).and_then(length_of_stay).unwrap_or_default();
    format!("{} {} {}{stay}", news.user, presence_verb(&news.event, has_moved), news.place)
}

/// What a user did to a place. `has_moved` is false if the event has another cause, such as a timeout.
pub fn presence_verb(event: &Event, has_moved: bool) -> &str {
    match event {
        Event::Enter if has_moved => "entered",
        Event::Enter => "is in",
        Event::Exit if has_moved => "left",
        Event::Exit => "is no longer seen in",
        Event::Dwell => "is staying in",
        Event::Cross => "passed through",
        other => other.as_str(),
    }
}

/// The length of a stay in whole minutes. `None` if it was under one.
fn length_of_stay(duration_s: f64) -> Option<String> {
    (duration_s >= 60.0).then(|| format!(" after {}", length_of_time(duration_s)))
}

/// It follows the subscription's id, which names the state: "speeding: began for van-1".
fn state(StateNews { event, user, cause, duration_s, .. }: &StateNews) -> String {
    if *cause == Some(Cause::Lost) {
        return format!("{event} for {user}, who is no longer seen");
    }
    let length = duration_s.map(|seconds| format!(" after {}", length_of_time(seconds))).unwrap_or_default();
    format!("{event} for {user}{length}")
}

/// The details that a subscription's `include` asked for.
fn included(fix: Option<&TimedFix>, context: Option<&Map<String, Value>>, places: &[PlaceDetails]) -> Vec<String> {
    let fix = fix.map(|fix| format!("at {},{}", fix.lat, fix.lon));
    let context = context.filter(|context| !context.is_empty());
    let context = context.map(|context| shortened(&named_values(context), MAX_TEXT_CHARS));
    let places = places.iter().map(|place| {
        let name = place.name.as_ref().map_or_else(|| place.id.clone(), |name| format!("{name} [{}]", place.id));
        with_attributes(name, &place.attrs)
    });
    fix.into_iter().chain(context).chain(places).collect()
}

fn proximity(ProximityNews { event, user, distance_m, .. }: &ProximityNews) -> String {
    match (*event == Nearness::Near, distance_m) {
        (true, Some(distance_m)) => format!("{user} is near, {distance_m:.0} m away"),
        (true, None) => format!("{user} is near"),
        (false, Some(distance_m)) => format!("{user} is no longer near, {distance_m:.0} m away"),
        (false, None) => format!("{user} is no longer seen nearby"),
    }
}

fn listed_item(item: &ListedItem) -> String {
    match item {
        ListedItem::Item(item) => {
            let marks =
                item.drill.then_some("drill").into_iter().chain(item.priority.as_ref().map(|each| each.as_str()));
            let marks = String::from_iter(marks.map(|mark| format!("({mark}) ")));
            marks + &publication(&item.id, item.source.as_ref(), [&item.title, &item.text])
        }
        ListedItem::Withdrawn(item) => withdrawn(item),
        unknown => serde_json::json!(unknown).to_string(),
    }
}

fn related_item(item: &RelatedItem) -> String {
    match item {
        RelatedItem::Recommendation(item) => {
            let line = publication(&item.id, item.source.as_ref(), [&item.title, &item.text]);
            format!("{line}, because of {}", item.because.join(", "))
        }
        RelatedItem::Withdrawn(item) => withdrawn(item),
        unknown => serde_json::json!(unknown).to_string(),
    }
}

fn publication(id: &str, author: Option<&Source>, title_and_text: [&Option<String>; 2]) -> String {
    let prose = Vec::from_iter(title_and_text.into_iter().filter_map(Option::as_deref)).join(" - ");
    let author = author.map(|author| format!("{}: ", author.id)).unwrap_or_default();
    format!("{author}{} [{id}]", shortened(&prose, MAX_TEXT_CHARS)).trim_start().to_owned()
}

fn withdrawn(item: &Withdrawn) -> String {
    format!("withdrawn [{}]", item.id.as_deref().unwrap_or_default())
}

fn value_count(row: &ValueCount) -> String {
    let line = format!("{}: {}", plain(&row.value), row.count);
    with_attributes(line, row.entity.as_ref().unwrap_or(&Map::new()))
}

fn with_attributes(line: String, attrs: &Map<String, Value>) -> String {
    if attrs.is_empty() { line } else { format!("{line} ({})", shortened(&named_values(attrs), MAX_TEXT_CHARS)) }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const TIME: &str = "2031-05-01T18:00:00Z";

    #[track_caller]
    fn check(mut notification: Value, expected: &[&str]) {
        // Fields that the server always sends, and that no line shows.
        for item in notification.get_mut("items").and_then(Value::as_array_mut).into_iter().flatten() {
            if item["withdrawn"] != true {
                (item["topics"], item["attrs"], item["created_at"]) = (json!([]), json!({}), json!(TIME));
            }
        }
        if notification["type"] == "presence" {
            notification["occurred_at"] = json!(TIME);
        }
        let text = NotificationText::new(&notification);
        assert_eq!([vec![text.headline], text.details].concat(), expected);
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
    fn a_state_says_how_long_it_held_and_lists_what_is_included() {
        check(
            json!({
                "type": "state", "event": "ended", "user": "van", "occurred_at": TIME, "duration_s": 40,
                "fix": {"at": TIME, "lat": 1.5, "lon": -2}, "context": {},
                "places": [{"id": "7", "name": "Mill", "attrs": {"van": "van"}}, {"id": "town", "attrs": {}}],
            }),
            &["ended for van after 40 s", "at 1.5,-2", "Mill [7] (van: van)", "town"],
        );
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
            json!({"type": "related", "items": [{"id": "p", "title": "Bowl", "score": 0.5, "because": ["glaze", "kiln"]}]}),
            &["something that may be of interest", "Bowl [p], because of glaze, kiln"],
        );
        check(json!({"type": "novel"}), &[r#"{"type":"novel"}"#]);
    }
}
