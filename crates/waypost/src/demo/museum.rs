//! Builds the made-up museum: its rooms, works, tour and app.

use serde_json::json;
use waypost_client::Client;

use super::{
    artwork::{self, Subject},
    catalogue::{ARTISTS, ROOMS, TOUR, Work},
    crowd::WalkArea,
    geometry::{Point, Rectangle},
};

/// Each room's name in English and French, its kind, its level and its walls.
const FLOOR_PLAN: [(&str, &str, &str, i32, Rectangle); 7] = [
    ("Sea Room", "Salle de la mer", "gallery", 0, Rectangle(Point(0, 12), Point(24, 34))),
    ("Clay Room", "Salle de l’argile", "gallery", 0, Rectangle(Point(24, 12), Point(40, 34))),
    ("Night Room", "Salle de la nuit", "gallery", 0, Rectangle(Point(40, 12), Point(58, 34))),
    ("Foyer", "Entrée", "hall", 0, Rectangle(Point(0, 0), Point(40, 12))),
    ("Shop", "Boutique", "hall", 0, Rectangle(Point(40, 0), Point(58, 12))),
    ("Café", "Café", "hall", 1, Rectangle(Point(0, 12), Point(30, 34))),
    ("Terrace", "Terrasse", "hall", 1, Rectangle(Point(30, 12), Point(58, 34))),
];
const TRANSCRIPTS: [&str; 2] = [
    "[Chimes] In your museum, this recording would tell the story of the work.",
    "[Carillon] Dans votre musée, cet enregistrement raconterait l’histoire de l’œuvre.",
];

pub fn walk_area() -> WalkArea {
    WalkArea::Rectangles {
        rectangles: FLOOR_PLAN.map(|(.., level, walls)| (walls, Some(level))).into(),
        speed_m_per_s: 1.4,
    }
}

pub async fn make_up(admin: &Client) -> anyhow::Result<()> {
    for (artist, born, died) in ARTISTS {
        admin.put(&["entities", "artists", artist], &json!({"attrs": {"born": born, "died": died}})).await?;
    }
    for (room, in_french, kind, level, walls) in FLOOR_PLAN {
        let translations = json!({"fr": {"name": in_french}});
        let place = json!({"kind": kind, "level": level, "geometry": walls.polygon(), "translations": translations});
        admin.put(&["places", room], &place).await?;
    }
    for (room_number, (room, works)) in (1..).zip(ROOMS) {
        for (wall_number, work) in (1..).zip(*works) {
            hang(admin, work, room, (room_number, wall_number)).await?;
        }
    }
    let tour = json!({
        "title": "The bay in twenty minutes",
        "text": "Four works by one painter, from dawn to moonrise.",
        "language": "en",
        "translations": {"fr": {"title": "La baie en vingt minutes", "text": "Quatre œuvres d’une même peintre, de l’aube au lever de lune."}},
        "stops": Vec::from_iter((1..).zip(TOUR).map(|(number, id)| json!({"publication": id, "number": number}))),
    });
    admin.put(&["tours", "bay"], &tour).await?;
    let logo = admin.post_attachment(artwork::picture(Subject::Tiles([0xf7f5f0, 0x1d5c63]), 0)?).await?.id;
    admin
        .put(&["app"], &json!({"name": "Harbour Museum", "logo": logo, "color": "#1d5c63", "languages": ["en", "fr"]}))
        .await?;
    Ok(())
}

async fn hang(admin: &Client, work: &Work, room: &str, (room_number, wall_number): (u32, u32)) -> anyhow::Result<()> {
    let (id, variant) = (format!("{room_number}.{wall_number}"), 5 * room_number + wall_number);
    let picture = admin.post_attachment(artwork::picture(work.subject, variant)?).await?.id;
    let mut files = [vec![picture.clone()], vec![picture]];
    if TOUR.contains(&id.as_str()) {
        let recording = admin.post_attachment(artwork::tune(variant)).await?.id;
        for (files, transcript) in files.iter_mut().zip(TRANSCRIPTS) {
            files.extend([recording.clone(), admin.post_attachment(transcript.as_bytes().to_vec()).await?.id]);
        }
    }
    let Work { title, text, artists, year, .. } = work;
    let attrs = json!({
        "artists": artists, "dated": year.to_string(), "year_from": year, "year_to": year,
        "accession_number": format!("1961.{id}"), "credit_line": "Gift of the Friends of the Harbour Museum",
    });
    let publication = json!({
        "topics": ["art"], "places": [room], "attrs": attrs, "track": false,
        "language": "en", "title": title[0], "text": text[0], "attachments": files[0],
        "translations": {"fr": {"title": title[1], "text": text[1], "attachments": files[1]}},
    });
    admin.put(&["publications", &id], &publication).await?;
    Ok(())
}
