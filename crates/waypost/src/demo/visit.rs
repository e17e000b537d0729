//! The story: three classmates and a stranger visit the museum.

use serde_json::{Value, json};
use waypost_client::Client;

use super::crowd;
use super::invitation::{Invitation, Suggestion, get, post};
use super::narrator::{Narrator, why};
use super::plan::{ART, Plan};
use crate::show::{counted, elements, plain};
use crate::terminal::say;

const ANN: &str = "Ann";
const BEN: &str = "Ben";
const CHO: &str = "Cho";
const EVE: &str = "Eve";
const CLASS: &str = "class";
const NOTES: &str = "notes";
const FRIENDS: usize = 3;

pub async fn perform(url: &str, admin: &Client, plan: &Plan) -> anyhow::Result<Narrator> {
    let mut narrator = Narrator::new(url, admin);
    say(format!("The museum shows {} in {}.", counted(plan.work_count, "work"), counted(plan.room_count, "room")))?;
    say("Ann, Ben and Cho come as a class. Eve comes alone.")?;
    for (name, groups) in [(ANN, &[CLASS][..]), (BEN, &[CLASS]), (CHO, &[CLASS]), (EVE, &[])] {
        narrator.add_user(name, groups).await?;
    }
    ask_about_art(&mut narrator, plan).await?;
    ask_about_people(&mut narrator).await?;
    narrator.share(ANN, CLASS).await?;
    narrator.share(BEN, CLASS).await?;
    say("  Ann and Ben let the class see where they are. Cho and Eve share nothing.")?;
    walk_through(&mut narrator, plan).await?;
    recommend(&narrator.user(EVE)?.client, plan.last_room()).await?;
    Ok(narrator)
}

async fn ask_about_art(narrator: &mut Narrator, plan: &Plan) -> anyhow::Result<()> {
    let art = |field: &str, value: Value| json!({"type": "content", "topic": ART, field: value});
    let (request, subscription) = match &plan.artist {
        Some(artist) => {
            let filter = format!("artists = '{}'", artist.replace('\'', "''"));
            (format!("for works by {artist}"), art("filter", filter.into()))
        }
        None => ("for every work".to_owned(), art("select", json!({"as": "items"}))),
    };
    narrator.subscribe(ANN, "works", &request, subscription).await?;

    let well_shown = art("select", json!({"as": "values", "of": "artists", "min": 3}));
    narrator.subscribe(BEN, "well-shown", "for the artists with at least three works in the room", well_shown).await?;

    if let Some(period) = &plan.period {
        let request = format!("for works made from {} to {}", year(*period.start()), year(*period.end()));
        let filter = format!("year_from <= {} AND year_to >= {}", period.end(), period.start());
        narrator.subscribe(CHO, "period", &request, art("filter", filter.into())).await?;
    }
    narrator.subscribe(CHO, "count", "how many works the room has", art("select", json!({"as": "count"}))).await
}

async fn ask_about_people(narrator: &mut Narrator) -> anyhow::Result<()> {
    let filter = format!("source.groups = '{CLASS}'");
    let class_notes = json!({"type": "content", "topic": NOTES, "filter": filter});
    narrator.subscribe(ANN, "class-notes", "for notes from her classmates", class_notes).await?;

    let gathered = json!({"type": "occupancy", "who": {"group": CLASS}, "at_least": 3, "on": ["reached"]});
    narrator.subscribe(ANN, "gathered", "to hear when all three of the class are in one room", gathered).await?;

    let ann_arrives = json!({"type": "presence", "who": {"users": [ANN]}, "on": ["enter"]});
    narrator.subscribe(BEN, "ann-arrives", "to hear when Ann enters a room", ann_arrives).await?;

    narrator.subscribe(EVE, "notes", "for every note", json!({"type": "content", "topic": NOTES})).await
}

async fn walk_through(narrator: &mut Narrator, plan: &Plan) -> anyhow::Result<()> {
    let meeting_room = plan.last_room();
    if plan.first_room() != meeting_room {
        narrator.walk(BEN, plan.first_room()).await?;
    }
    narrator.walk(BEN, meeting_room).await?;
    let note = json!({
        "topics": [NOTES],
        "text": "The best one is by the window. Let's meet here.",
        "places": [meeting_room],
        "audience": {"groups": [CLASS]},
    });
    narrator.user(BEN)?.client.post(&["publications"], &note).await?;
    narrator.narrate("Ben leaves a note there, for the class only.").await?;
    why("the note waits in the room for its readers")?;

    for room in plan.route() {
        narrator.walk(ANN, room).await?;
    }
    narrator.walk(EVE, meeting_room).await?;
    why("Eve is not in the class, so for her Ben's note does not exist")?;

    narrator.walk(CHO, meeting_room).await?;
    say("  Ann is not told that the class has gathered.")?;
    why("Cho's location is hidden, even from counts, until she shares it")?;

    narrator.share(CHO, CLASS).await?;
    narrator.narrate("Cho lets the class see where she is.").await
}

async fn recommend(eve: &Client, room: &str) -> anyhow::Result<()> {
    let on_view = eve.post(&["query"], &json!({"topic": ART, "at": {"places": [room]}, "limit": 1})).await?;
    let Some(liked) = elements(&on_view["items"]).first() else { return Ok(()) };
    eve.post(&["publications", &plain(&liked["id"]), "feedback"], &json!({"liked": true})).await?;
    let name = |work: &Value| plain(work.get("title").unwrap_or(&work["id"]));
    say("")?;
    say(format!("Eve likes {}, and asks what else she should see.", name(liked)))?;
    let list = eve.clone().with_query([("limit", 1)]).get(&["users", "me", "recommendations"]).await?;
    let Some(best) = elements(&list["items"]).first() else { return say("  Nothing else is like it.") };
    say(format!("  Eve is recommended {}, in {}", name(best), plain(&best["places"])))?;
    why(&format!("the two have in common: {}", plain(&best["because"])))
}

/// Ann gets a group of her own, with a few of the walkers, so that her app shows people moving.
pub async fn invite(narrator: &mut Narrator, plan: &Plan) -> anyhow::Result<Invitation> {
    let ann = narrator.user(ANN)?.client.clone();
    let group = plain(&ann.post(&["groups"], &json!({"name": "Sketching club"})).await?["id"]);
    let code = plain(&ann.post(&["groups", &group, "invitations"], &json!({})).await?["code"]);
    for name in &crowd::NAMES[..FRIENDS] {
        narrator.add_user(name, &[]).await?;
        narrator.user(name)?.client.post(&["groups", "join"], &json!({"code": code})).await?;
        narrator.share(name, &group).await?;
    }
    Ok(Invitation::new(narrator.user(ANN)?, suggestions(narrator, plan)?))
}

fn suggestions(narrator: &Narrator, plan: &Plan) -> anyhow::Result<Vec<Suggestion>> {
    let (ann, ben) = (narrator.user(ANN)?, narrator.user(BEN)?);
    let room = plan.first_room();
    let note = json!({"topics": [NOTES], "text": "Hello from curl", "places": [room], "audience": {"groups": [CLASS]}});
    let leading_artists = json!({"topic": ART, "select": {"as": "values", "of": "artists", "top": 3}});
    let since_the_visit = format!("?after={}", ann.seq);
    Ok(vec![
        (format!("Ben leaves a note in {room}"), post(ben, &["publications"], note)?),
        ("Ann walks in and finds it".into(), post(ann, &["users", "me", "location"], json!({"place": room}))?),
        ("Ann asks who has the most works on view".into(), post(ann, &["query"], leading_artists)?),
        ("Ann reads her inbox".into(), get(ann, &["users", "me", "inbox"], &since_the_visit)?),
        ("Ann follows it live".into(), get(ann, &["users", "me", "stream"], &since_the_visit)?),
    ])
}

fn year(year: i64) -> String {
    if year < 0 { format!("{} BCE", -year) } else { year.to_string() }
}
