//! The totals of visits to places.

use serde_json::{Value, json};

use crate::support::{Api, Server};

/// Each visitor stays for as many seconds as their number, plus one.
fn visit(server: &Server, place: &str, visitors: impl IntoIterator<Item = u32>) {
    let admin = Api::admin(server);
    admin.call("PUT", &format!("/places/{place}"), json!({}));
    let now: jiff::Timestamp =
        admin.call("POST", "/publications", json!({"topics": ["t"]}))["created_at"].as_str().unwrap().parse().unwrap();
    for (turn, number) in (0..).zip(visitors) {
        let user = format!("/users/{place}{number}");
        admin.call("PUT", &user, json!({}));
        let at =
            |seconds: u32| (now + jiff::SignedDuration::from_secs(i64::from(20 * turn + seconds) - 200)).to_string();
        admin.call("POST", &format!("{user}/location"), json!({"place": place, "at": at(0)}));
        admin.call("POST", &format!("{user}/location"), json!({"place": "outside", "at": at(number + 1)}));
    }
}

fn rows(server: &Server, query: &str) -> Value {
    let (admin, mut rows, mut cursor) = (Api::admin(server), Vec::new(), String::new());
    loop {
        let page = admin.get(&format!("/stats/places?limit=1&{query}{cursor}"));
        let shown = page["items"].as_array().unwrap().iter().filter(|row| row["place"] != "outside");
        rows.extend(shown.map(|row| {
            json!([
                row["start"].as_str().map(|start| &start[8..13]),
                row["place"],
                row["visits"],
                row["median_dwell_s"]
            ])
        }));
        let Some(next) = page["cursor"].as_str() else { return rows.into() };
        cursor = format!("&cursor={next}");
    }
}

#[test]
fn figures_are_of_finished_periods_and_of_five_people_or_more() {
    let mut server = Server::start().at_time("2031-05-01 10:10:00");
    Api::admin(&server).call("PUT", "/places/outside", json!({}));
    visit(&server, "hall", 0..5);
    visit(&server, "alcove", 0..3);
    visit(&server, "cupboard", [0, 1, 2, 3, 0, 1]);
    assert_eq!(rows(&server, "by=day"), json!([]));

    server = server.at_time("2031-05-01 11:10:00");
    visit(&server, "hall", 5..12);
    visit(&server, "alcove", 3..5);
    assert_eq!(rows(&server, "by=day"), json!([["01T00", "hall", 5, 3]]));

    server = server.at_time("2031-05-02 00:10:00");
    assert_eq!(rows(&server, "by=hour"), json!([["01T10", "hall", 5, 3], ["01T11", "hall", 7, 9]]));
    let of_day = json!([["01T00", "alcove", 5, 3], ["01T00", "hall", 12, 6.5]]);
    assert_eq!([rows(&server, "by=day"), rows(&server, "from=2031-05-01&to=2031-05-01")], [of_day.clone(), of_day]);
    assert_eq!(rows(&server, "by=range&to=2031-05-01T11:00:00Z"), json!([[null, "hall", 5, 3]]));
    assert_eq!(rows(&server, "by=range&place=alcove"), json!([[null, "alcove", 5, 3]]));
    assert_eq!(rows(&server, "from=2031-05-02"), json!([]));

    let printed = server.run(&["stats", "--by", "range", "--place", "hall"]).success();
    assert_eq!(Vec::from_iter(printed.split_whitespace()), ["PLACE", "VISITS", "MEDIAN_DWELL_S", "hall", "12", "6.5"]);
    let exported = server.run(&["export", "space"]).success();
    assert!(
        exported.contains(r#""type":"rest_of_day""#)
            && !exported.lines().any(|line| line.contains("median") && line.contains("cupboard"))
    );
}
