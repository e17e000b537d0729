//! The works on show: a made-up collection, or a real one.

use serde_json::json;
use waypost_client::Client;

use super::crowd::WalkArea;
use super::geometry::{Point, Rectangle};

const MARSH: &str = "Ada Marsh";
const OKORO: &str = "Tunde Okoro";
const VIDAL: &str = "Inês Vidal";
const KILN: &str = "Harbour Kiln";

/// Each artist, and their year of birth.
const BORN: &[(&str, i32)] = &[(MARSH, 1851), (OKORO, 1902), (VIDAL, 1868)];

/// A title, its makers and its year.
type Work = (&'static str, &'static [&'static str], i32);

const ROOMS: &[(&str, &[Work])] = &[
    (
        "Sea Room",
        &[
            ("Low Tide", &[MARSH], 1884),
            ("The Morning Ferry", &[MARSH], 1887),
            ("Nets Drying", &[MARSH], 1891),
            ("Breakwater", &[OKORO], 1938),
            ("Salt Pans", &[VIDAL], 1899),
        ],
    ),
    (
        "Clay Room",
        &[
            ("Jug with Herons", &[MARSH, KILN], 1895),
            ("Blue Tile Panel", &[VIDAL, KILN], 1904),
            ("Storage Jar", &[KILN], 1790),
            ("Seated Figure", &[OKORO], 1951),
        ],
    ),
    ("Night Room", &[("Last Tram", &[OKORO], 1932), ("Lamplighter", &[VIDAL], 1932), ("Moonrise", &[MARSH], 1898)]),
];

/// Each room's name, kind, level and walls.
const FLOOR_PLAN: [(&str, &str, i32, Rectangle); 7] = [
    ("Sea Room", "gallery", 0, Rectangle(Point(0, 12), Point(24, 34))),
    ("Clay Room", "gallery", 0, Rectangle(Point(24, 12), Point(40, 34))),
    ("Night Room", "gallery", 0, Rectangle(Point(40, 12), Point(58, 34))),
    ("Foyer", "hall", 0, Rectangle(Point(0, 0), Point(40, 12))),
    ("Shop", "hall", 0, Rectangle(Point(40, 0), Point(58, 12))),
    ("Café", "hall", 1, Rectangle(Point(0, 12), Point(30, 34))),
    ("Terrace", "hall", 1, Rectangle(Point(30, 12), Point(58, 34))),
];

pub fn walk_area() -> WalkArea {
    WalkArea::Rectangles {
        rectangles: FLOOR_PLAN.map(|(_, _, level, walls)| (walls, Some(level))).into(),
        speed_m_per_s: 1.4,
    }
}

pub async fn make_up(admin: &Client) -> anyhow::Result<()> {
    for (artist, born) in BORN {
        admin.put(&["entities", "artists", artist], &json!({"attrs": {"born": born}})).await?;
    }
    for (room, kind, level, walls) in FLOOR_PLAN {
        admin.put(&["places", room], &json!({"kind": kind, "level": level, "geometry": walls.polygon()})).await?;
    }
    for (floor_plan_number, (room, works)) in (1..).zip(ROOMS) {
        for (wall_number, (title, artists, year)) in (1..).zip(*works) {
            let attrs = json!({"artists": artists, "year_from": year, "year_to": year});
            let work = json!({"topics": ["art"], "title": title, "places": [room], "attrs": attrs, "track": false});
            admin.put(&["publications", &format!("{floor_plan_number}.{wall_number}")], &work).await?;
        }
    }
    Ok(())
}
