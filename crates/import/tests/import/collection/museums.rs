//! Made-up rows under the column names that museums publish.

use serde_json::{Value, json};
use waypost_import::collection::{Collection, Field, Options};

use super::{read, try_read};

/// Each work's id, room, title, artists, attribution and years.
fn labels(collection: &Collection) -> Value {
    assert_eq!(collection.bad_rows, []);
    let label =
        |work| json!(["id", "room", "title", "artists", "attribution", "years"].map(|field| json!(work)[field].take()));
    collection.works.iter().map(label).collect()
}

fn years(from: i32, to: i32) -> Value {
    json!({"from": from, "to": to})
}

#[test]
fn the_met() {
    let collection = read(
        "Object Number,Object ID,Gallery Number,Object Name,Title,Artist Role,Artist Prefix,Artist Display Name,\
         Artist Display Bio,Artist Suffix,Artist Begin Date,Object Date,Object Begin Date,Object End Date\n\
         7.1,1,611,Print,Weir,Artist|Artist|Sitter, |After| ,Ada Marsh|Bo Lind|Cy Roy,\"Welsh, 1851–1920||\",||,\
         1851 |1790 |,ca. 1880,1875,1885\n\
         7.2,2,104,Amulet,,Former Attribution,Formerly attributed to,Bo Lind,,,,ca. 600 B.C.,-610,-590\n\
         7.3,3,,Cup,Cup,,,,,,,,0,0\n",
    );
    assert_eq!(
        labels(&collection),
        json!([
            [
                "1",
                "611",
                "Weir",
                ["Ada Marsh", "Bo Lind"],
                "Ada Marsh; After Bo Lind; Cy Roy (Sitter)",
                years(1875, 1885)
            ],
            ["2", "104", "Amulet", [], "Formerly attributed to Bo Lind (Former Attribution)", years(-610, -590)],
        ])
    );
    assert_eq!([collection.artists["Ada Marsh"].died, collection.artists["Bo Lind"].born], [Some(1920), Some(1790)]);
}

#[test]
fn the_art_institute_of_chicago() {
    let work = json!({
        "id": 1, "title": "Weir", "gallery_title": "Gallery 9", "is_on_view": true, "artist_titles": ["Ada Marsh"],
        "artist_display": "Ada Marsh\nWelsh, 1851-1920\nafter Bo Lind (Swedish, 1790-1850)", "date_display": "1880/82",
        "date_start": 1880, "date_end": 1882, "description": "<p>Reeds &amp; a <em>weir</em>.</p>\n<p>Dusk.</p>",
        "medium_display": "Etching",
    });
    let wording = "Ada Marsh (Welsh, 1851-1920); after Bo Lind (Swedish, 1790-1850)";
    for file in [work.clone(), json!({"data": work, "info": {}}), json!({"data": [work], "status": "ok", "name": "x"})]
    {
        let collection = read(file.to_string());
        assert_eq!(labels(&collection), json!([["1", "Gallery 9", "Weir", ["Ada Marsh"], wording, years(1880, 1882)]]));
        assert_eq!(collection.works[0].text.as_deref(), Some("Reeds & a weir.\n\nDusk."));
        assert_eq!(
            (&*collection.works[0].details["medium"], collection.artists["Ada Marsh"].born),
            ("Etching", Some(1851))
        );
    }
}

#[test]
fn cleveland() {
    let creators = json!([
        {"description": "Ada Marsh (Welsh, 1851-1920)", "qualifier": null, "role": "artist", "birth_year": "1851"},
        {"description": "Studio", "qualifier": {"Id": 1, "Value": "and"}, "role": "artist"},
        {"description": "Bo Lind (Swedish)", "qualifier": "follower of", "role": "artist"},
    ]);
    let file = json!({"data": [{
        "id": 1, "accession_number": "1.1", "title": "Krater", "current_location": "102 Greek", "creators": creators,
        "creation_date": "c. 460-440 BC", "creation_date_earliest": 465, "creation_date_latest": 435,
        "dimensions": {"height": 0.4}, "measurements": "40 cm", "images": {"web": {"url": "https://example.org/1"}},
    }]});
    let wording = "Ada Marsh (Welsh, 1851-1920) and Studio; follower of Bo Lind (Swedish)";
    let mut chosen = Options::default();
    chosen.columns.map_field(Field::Artists, "creators.description");
    for options in [Options::default(), chosen] {
        let collection = try_read(file.to_string(), &options).unwrap();
        let expected = json!([["1", "102 Greek", "Krater", ["Ada Marsh", "Bo Lind"], wording, years(-465, -435)]]);
        assert_eq!(labels(&collection), expected);
        let details = json!({"accession_number": "1.1", "dimensions": "40 cm", "image_url": "https://example.org/1"});
        assert_eq!(json!(collection.works[0].details), details);
    }
}

#[test]
fn moma() {
    let collection = read(
        "Title,Artist,ConstituentID,ArtistBio,Nationality,BeginDate,Date,ObjectID,OnView\n\
         Lamp,\"Ada Marsh, Bo Lind, Jr.\",\"4, 5\",\"(Welsh, 1901–1980) (Swedish, born 1930)\",(Welsh) (Swedish),\
         (1901) (1930),1956,1,\"\"\"Floor 2, 204\"\"\"\n\
         Desk,\"Reed, Vale, and Stone\",6,,(),(0),1960,2,\"\"\"Floor 2, 204\"\"\"\n\
         Rug,Ada Marsh,4,,(Welsh),(1901),1950,3,\n",
    );
    assert_eq!(
        labels(&collection),
        json!([
            ["1", "Floor 2, 204", "Lamp", ["Ada Marsh", "Bo Lind, Jr."], null, years(1956, 1956)],
            ["2", "Floor 2, 204", "Desk", ["Reed, Vale, and Stone"], null, years(1960, 1960)],
        ])
    );
    let life = json!({"nationality": "Swedish", "born": 1930, "life": "Swedish, born 1930"});
    assert_eq!((json!(collection.artists["Bo Lind, Jr."]), collection.artists.len()), (life, 2));
}

#[test]
fn the_rijksmuseum() {
    let file = json!({"elapsedMilliseconds": 3, "artObject": {
        "id": "nl-1", "title": "Stuw", "location": "HG-1.2", "principalOrFirstMaker": "Ada Marsh", "makers": [],
        "principalMakers": [{"name": "Ada Marsh", "qualification": "toegeschreven aan", "roles": ["schilder"]}],
        "dating": {"presentingDate": "ca. 1700", "yearEarly": 1690, "yearLate": 1710},
    }});
    assert_eq!(
        labels(&read(file.to_string())),
        json!([["nl-1", "HG-1.2", "Stuw", ["Ada Marsh"], "toegeschreven aan Ada Marsh (schilder)", years(1690, 1710)]])
    );
}

#[test]
fn small_museums_registers() {
    for header in [
        "Accession No.;Object Name;Maker;Date Made;Current Location",
        "Object number;Name/Title;Primary Maker;Production date;Location",
        "Inv.-Nr.;Titel;Künstler;Datierung;Standort",
        "N° d'inventaire;Titre;Auteur;Datation;Localisation",
        "Objectnummer;Titel;Vervaardiger;Datering;Standplaats",
        "Numero di inventario;Titolo;Autore;Datazione;Collocazione",
    ] {
        assert_eq!(
            labels(&read(format!("{header}\n1990.10;Jug;Harbour Kiln;1895;Sea Room"))),
            json!([["1990.10", "Sea Room", "Jug", ["Harbour Kiln"], null, years(1895, 1895)]]),
            "{header}"
        );
    }
}

#[test]
fn a_column_may_be_nested() {
    let mut options = Options::default();
    options.columns.map_field(Field::Room, "shown.in.name");
    options.columns.map_field(Field::Title, "titles.0.text");
    options.columns.map_field(Field::Artists, "people.label");
    options.columns.map_attr("tags", "terms.term");
    let people = json!([{"label": "Ada Marsh", "name": "x"}, {"label": "Cy Roy", "role": "sitter"}]);
    let row = json!({"id": 1, "shown": {"in": {"name": "A"}}, "titles": [{"text": "Weir"}, {"text": "Stuw"}],
                     "people": people.to_string(), "terms": [{"term": "reed"}, {"term": "dusk"}]});
    let collection =
        try_read(format!("{row}\n{}", json!({"id": 2, "shown": null, "people": people})), &options).unwrap();
    assert_eq!(labels(&collection), json!([["1", "A", "Weir", ["Ada Marsh"], "Ada Marsh; Cy Roy (sitter)", null]]));
    assert_eq!((&*collection.works[0].details["tags"], collection.unused_columns.len()), ("reed; dusk", 0));

    options.columns.map_field(Field::Date, "shown.since");
    let error = try_read(row.to_string(), &options).unwrap_err().to_string();
    assert!(error.starts_with("there is no column `shown.since`"), "{error}");
}

#[test]
fn markup_becomes_text_and_text_stays() {
    let work =
        read("id,room,title,artist,text\n1,A,<i>Weir</i>,Reed &amp; Vale,Signed <illegible> & dated").works.remove(0);
    assert_eq!(
        json!([work.title, work.artists, work.text]),
        json!(["Weir", ["Reed & Vale"], "Signed <illegible> & dated"])
    );
}
