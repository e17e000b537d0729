//! The commands for languages, search, tours, the app and moderation.

use serde_json::json;

use crate::script::{Script, assert_fields};
use crate::support::{Api, Server, photos};

#[test]
fn a_guide_is_made_and_searched() {
    let server = Server::start();
    std::fs::write(server.folder().join("logo.jpg"), photos::jpeg_with_gps(1)).unwrap();
    server.given(&[
        "place put hall --translation fr.name=Entrée",
        "publish art --id w --place hall --title Tide --language en --translation 'fr.title=Marée basse'",
        "publish --id w --translation de.title=Ebbe",
        "tour put t --title Tour --stop 7=w --translation fr.title=Visite",
        "app --name Harbour --logo logo.jpg --language en --language fr --word fr.nav.here=Ici",
        "app --color '#1d5c63' --screen tours",
        "user put ann --language fr-CA",
    ]);
    let admin = Api::admin(&server);
    assert_eq!(
        admin.get("/publications/w")["translations"],
        json!({"de": {"title": "Ebbe"}, "fr": {"title": "Marée basse"}})
    );
    assert_eq!(
        [&admin.get("/places/hall")["translations"]["fr"]["name"], &admin.get("/users/ann")["language"]],
        ["Entrée", "fr-CA"]
    );
    assert_fields(&server.typed("tour stops t --json").json(), json!({"number": 7}));
    assert_fields(&server.typed("query -q maree --json").json(), json!({"id": "w"}));
    let app =
        json!({"name": "Harbour", "color": "#1d5c63", "screens": ["tours"], "words": {"fr": {"nav.here": "Ici"}}});
    assert_fields(&server.typed("app --json").json(), app);
    assert_eq!(admin.download("/app/logo").0.status, 200);
}

#[test]
fn a_post_is_reviewed_flagged_and_its_author_blocked_and_banned() {
    let server = Server::start();
    server.given(&["space put default --set public_posts=review"]);
    let [ann, bob] = ["ann", "bob"].map(|id| Api::admin(&server).enrol(id, json!({})));
    server.run_as(&bob, &["publish", "photos", "--text", "rude"]).success();
    let id = server.typed("review list --json").json()["id"].as_str().unwrap().to_owned();
    server.given(&[&format!("review approve {id}"), &format!("ban add --author-of {id}")]);
    server.run_as(&ann, &["flag", "add", &id, "--reason", "Unkind"]).success();
    server.run_as(&ann, &["block", "add", "bob"]).success();
    assert_eq!(server.run_as(&ann, &["block", "list"]).success(), "USER\nbob\n");
    assert!(server.typed("flag list").success().contains("Unkind  rude"));
    assert_fields(&server.typed("ban list --json").json(), json!({"user": "bob"}));
    let exported = server.typed("export user ann").success();
    assert!(exported.contains(r#""type":"block""#) && exported.contains("Unkind"), "{exported}");
    assert!(!server.typed("export user bob").success().contains("Unkind"));
}
