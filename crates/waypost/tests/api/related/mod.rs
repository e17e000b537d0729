//! Ratings, recommendations and the `related` subscription.

mod lists;
mod meaning;
mod privacy;
mod pushing;

use serde_json::{Value, json};

use crate::{
    support::Api,
    venue::{Venue, ids},
};

const WORKS: [(&str, &str, &str); 7] = [
    ("celadon", "Celadon bowl", "A stoneware bowl with a green glaze, fired in a dragon kiln"),
    ("tea", "Tea bowl", "Black glaze runs down this bowl from the Jian kilns"),
    ("ash", "Bowl with ash glaze", "Wood ash settled on it in the kiln"),
    ("jar", "Glazed jar", "Salt was thrown into the kiln"),
    ("ferry", "The Morning Ferry", "Boats leave the harbour in fog, painted in oil"),
    ("nets", "Nets Drying", "Fishing boats lie in a harbour at low tide"),
    ("tram", "Last Tram", "A photograph of the city by night"),
];

/// Bowls and a jar in the hall, and pictures in the attic. Eve has no subscription.
fn gallery_with(flags: &[&str]) -> (Venue, Api) {
    let venue = Venue::open_with(flags);
    venue.admin.call("PUT", "/places/attic", json!({}));
    for (number, (id, title, text)) in WORKS.into_iter().enumerate() {
        let (topic, place) = if number < 4 { ("ceramics", "hall") } else { ("pictures", "attic") };
        let work =
            json!({"topics": [topic], "title": title, "text": text, "places": [place], "attrs": {"number": number}});
        put(&venue, id, work);
    }
    let eve = venue.user("eve", json!({}));
    (venue, eve)
}

fn gallery() -> (Venue, Api) {
    gallery_with(&[])
}

fn put(venue: &Venue, id: &str, mut fields: Value) -> Value {
    fields.as_object_mut().unwrap().entry("topics").or_insert(json!(["new"]));
    venue.admin.call("PUT", &format!("/publications/{id}"), fields)
}

fn rate(user: &Api, id: &str, liked: bool) {
    user.call("POST", &format!("/publications/{id}/feedback"), json!({"liked": liked}));
}

fn listed(user: &Api, path: &str) -> Vec<String> {
    ids(user.get(path)["items"].as_array().unwrap()).into_iter().map(str::to_owned).collect()
}

fn recommended(user: &Api, query: &str) -> Vec<String> {
    listed(user, &format!("/users/me/recommendations?{query}"))
}
