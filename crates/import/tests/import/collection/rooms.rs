//! Which works may be published.

use serde_json::json;
use waypost_import::collection::{Field, Options, is_private};

use super::{ids, read, refusal, try_read};

const REGISTER: &str = "id,title,location\n1,a,Room 4\n2,b,North Hall\n3,c,\"Store 2, Shelf B4\"\n4,d,Room 4\n\
                        5,e,Gallery 3\n6,f,The Old Workshop\n7,g,Not on view\n8,h,Basement hall\n";

#[test]
fn stores_loans_losses_workshops_and_offices_are_private() {
    let locations = "Store 2|STORE2|MainStore|Storeroom|Off-site|In storage|Strongroom|Gallery 3 store|Box 14|Vault 3|\
        Rack 2, bay 4|On loan to the Harbour Gallery|Missing|Location unknown|De-accessioned|Conservation lab|\
        Director's office|Außendepot|Gemäldemagazin|Lagerraum 2|Restaurierungswerkstatt|Büro|Dauerleihgabe|verschollen|\
        Réserves|En prêt|Atelier de restauration|Bureau du conservateur|Deposito|Magazzino|In prestito|Almacén 3|\
        En préstamo|Reserva técnica|In bruikleen|Kantoor|Magazyn|Depozitář|Magasin|Raktár|Varasto|Фондохранилище|\
        Αποθήκη";
    assert_eq!(Vec::from_iter(locations.split('|').filter(|location| !is_private(location))), [""; 0]);
}

#[test]
fn a_public_room_may_have_such_a_word_in_it() {
    let rooms = "Visible Storage Gallery|Schaudepot|Storage Jars|Gallery 3, shelf 2|Lost Worlds|Loan Gallery|Storey 2|\
        Restaurant|Officers' Mess|Sloane Room|Boxing Hall|Salle du Trésor|Salle du Moyen Âge";
    assert_eq!(Vec::from_iter(rooms.split('|').filter(|room| is_private(room))), [""; 0]);
}

#[test]
fn a_whole_register_shows_only_what_is_plainly_public() {
    let collection = read(REGISTER);
    assert_eq!(ids(&collection), ["2", "5"]);
    assert_eq!(Vec::from_iter(&collection.off_view_ids), ["1", "3", "4", "6", "7", "8"]);
    assert_eq!(
        json!(collection.held_rooms),
        json!([
            {"room": "Basement hall", "works": 1, "reason": "unconfirmed"},
            {"room": "Room 4", "works": 2, "reason": "unconfirmed"},
            {"room": "Store 2, Shelf B4", "works": 1, "reason": "private"},
            {"room": "The Old Workshop", "works": 1, "reason": "private"},
        ])
    );
}

#[test]
fn staff_confirm_a_room_or_hide_it() {
    let options = Options {
        on_view_rooms: ["room  4", "The Old Workshop", "Roof"].map(String::from).into(),
        off_view_rooms: vec!["gallery-3".into()],
        ..Options::default()
    };
    let collection = try_read(REGISTER, &options).unwrap();
    assert_eq!(ids(&collection), ["1", "2", "4", "6"]);
    assert_eq!(collection.unknown_rooms, ["Roof"]);
}

#[test]
fn a_list_of_what_is_on_view_is_no_register() {
    assert_eq!(ids(&read("id,title,room\n1,a,G250\n2,b,Not on View\n3,c,\n4,d,nicht ausgestellt\n5,e,n/a")), ["1"]);
}

#[test]
fn only_a_clear_yes_is_on_view() {
    for column in
        ["on_view", "Is On View", "On display?", "Currently on display (Y/N)", "Display status", "Ausgestellt"]
    {
        for (words, count) in [
            ("Y|yes|TRUE|1|-1|x|ja|WAHR|oui|Sí|Да|On display", 1),
            ("|N|F|0|nein|FALSCH|non|maybe|yes?|until May|Not on view|In storage|On loan", 0),
        ] {
            for word in words.split('|') {
                assert_eq!(
                    read(format!("id,title,room,{column}\n1,a,B4,{word}")).works.len(),
                    count,
                    "{column}: {word}"
                );
            }
        }
    }
    let unclear = read("id,room,on_view\n1,A,maybe\n2,A,maybe\n3,A,no").warnings;
    let cause = "`on_view` holds \"maybe\", which is no clear yes, so such works are skipped";
    assert_eq!(json!(unclear), json!([{"line": 2, "cause": cause}]));
}

#[test]
fn a_row_that_leaves_the_flag_out_has_not_said_yes() {
    let rows = [json!({"id": 1, "room": "A"}), json!({"id": 2, "room": "A", "on_view": true})];
    assert_eq!(ids(&read(json!(rows).to_string())), ["2"]);
}

#[test]
fn a_yes_publishes_any_room_but_a_private_one() {
    let collection = read("id,room,on display\n1,B4,yes\n2,Store 2,yes\n3,Store 3,no");
    assert_eq!(ids(&collection), ["1"]);
    assert_eq!(json!(collection.held_rooms), json!([{"room": "Store 2", "works": 1, "reason": "private"}]));
}

#[test]
fn a_status_or_a_flag_may_say_that_a_work_is_away() {
    let file = "id,room,status\n1,Hall,Catalogued\n2,Hall,On loan\n3,Hall,Off display\n4,A,\n5,A,On display";
    assert_eq!(ids(&read(file)), ["1", "5"]);
    let collection = read("id,gallery,current location\n1,Hall,Hall\n2,Hall,Conservation");
    assert_eq!((ids(&collection), &*collection.held_rooms[0].room), (vec!["1"], "Conservation"));
    assert_eq!(ids(&read("id,room,In storage?\n1,A,no\n2,A,yes")), ["1"]);

    let mut options = Options::default();
    options.columns.map_field(Field::OnView, "status");
    assert_eq!(ids(&try_read("id,room,status\n1,A,On display\n2,A,Catalogued", &options).unwrap()), ["1"]);
}

#[test]
fn a_museum_may_have_nothing_on_view_if_its_file_says_so() {
    let collection = read(r#"{"id": 1, "title": "a", "gallery_title": null, "is_on_view": false}"#);
    assert_eq!((collection.works.len(), collection.off_view_ids.len()), (0, 1));
    assert_eq!(refusal("id,title,room\n1,a,"), "no column gives each work's room: `room` is blank in every row");
    assert_eq!(read("id,title,room,on_view\n1,a,A,yes\nTotal,,,").bad_rows.len(), 1);
    assert!(refusal("id,title,on_view\n1,a,yes\n2,b,no").starts_with("no column gives each work's room"));
}

#[test]
fn compounds_and_rarer_words_are_private_too() {
    let locations = "Lagerkeller|Archivraum|Magazingebäude|Депо|Lagerort B|Magazinkeller|Abstellraum|Outstore|Mainstore|\
        Ripostiglio|Trastero|Депозитарий|Introuvable|No localizado|Non trovato|Diebstahl|Mislaid|Discarded|Theft 1998|\
        Not in museum|Borrowed by Tate|Gabinete do diretor|Gallery 2 vault|Exhibition crate 4|Sala de conservação|\
        Salle de quarantaine|Sala riunioni|Außer Haus|Gallery 2, box 14|Vergaderzaal|Não localizado";
    assert_eq!(Vec::from_iter(locations.split('|').filter(|location| !is_private(location))), [""; 0]);
    let rooms = "Lagerfeld Gallery|Vault Gallery|Gallery 9: Gold Boxes|Bookstore|Sala de los Pastores|Saal 3, 1. Stock|\
        Salle du Directoire|Black Box Gallery|Galerie du Trésor|Socrates Hall";
    assert_eq!(Vec::from_iter(rooms.split('|').filter(|room| is_private(room))), [""; 0]);
}

#[test]
fn a_register_holds_back_a_gallery_with_a_word_that_it_does_not_know() {
    let is_shown = |room: &&str| !read(format!("id,room\n1,\"{room}\"\n2,Store")).works.is_empty();
    let away = "Tate Britain, Gallery 4|Gallery 4, Tate Britain|Harbour Arts / Gallery 4|Rijksmuseum zaal 2|Musée Fabre salle 3|\
        Exhibition prep|Gallery 2 (deinstalled)|Hayward Gallery|Crown Court|Gallery 2?|Ausstellungsvorbereitung|\
        Sitzungssaal|Town Hall|Gallery 5 - closed|Back hall";
    assert_eq!(Vec::from_iter(away.split('|').filter(is_shown)), [""; 0]);
    let here = "East Wing, Gallery 2|First floor, Gallery 4|Gallery 4, Impressionism|2. OG, Saal 3|Sala XII|\
        B2, Egyptian Gallery|Great Hall|Dauerausstellung|Gallery 12A, case 3|Зал 1|Visible Storage Gallery";
    assert_eq!(Vec::from_iter(here.split('|').filter(|room| !is_shown(room))), [""; 0]);
}

#[test]
fn an_on_view_column_with_a_yes_or_a_no_holds_no_rooms() {
    for rows in ["1,ring,Yes,Hall\n2,x,Maybe,Store 2", "1,x,Maybe,Store 2\n2,ring,No,Hall"] {
        let refusal = refusal(format!("id,title,On display,Where kept\n{rows}"));
        assert!(refusal.starts_with("no column gives each work's room"), "{refusal}");
    }
}

#[test]
fn an_on_view_column_has_many_names() {
    let columns = "Public|Visible|Showing|On view to public|In der Ausstellung|Exposition|Exposé (O/N)|On exhibit (T/F)|\
        En sala|Expuesto (S/N)";
    for column in columns.split('|') {
        assert_eq!(ids(&read(format!("id,room,{column}\n1,Hall,No\n2,Hall,Yes"))), ["2"], "{column}");
    }
}

#[test]
fn a_yes_does_not_outweigh_a_loss_or_a_loan() {
    for (column, away, here) in [
        ("Status", "Stolen", "Accessioned"),
        ("Status", "Off display", ""),
        ("On loan", "Yes", "No"),
        ("Building", "Offsite store", "Main"),
        ("Public", "No", ""),
    ] {
        let collection = read(format!("id,room,On view,{column}\n1,Hall,Yes,{away}\n2,Hall,Yes,{here}"));
        assert_eq!(ids(&collection), ["2"], "{column}");
        assert_eq!(collection.held_rooms.len() + collection.warnings.len(), 1, "{column}");
    }
}

#[test]
fn a_column_of_shelves_or_stores_makes_a_file_a_register() {
    let collection = read("id,Room,Shelf,Storage location\n1,B12,Shelf 4,Store 2\n2,Gallery 3,,");
    assert_eq!((ids(&collection), &*collection.held_rooms[0].room), (vec!["2"], "B12"));
    assert_eq!(ids(&read("id,Room,Shelf\n1,B12,")), ["1"]);
    assert_eq!(ids(&read("id,Room,On view,Storage location\n1,B12,yes,Store 2")), ["1"]);
}
