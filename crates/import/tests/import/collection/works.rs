use serde_json::json;
use waypost_import::collection::{Field, Options};

use super::{ids, read, refusal, try_read};

#[test]
fn both_museums_columns_give_the_same_work() {
    let expected = json!([{
        "id": "007", "room": "Sea Room", "title": "Low Tide", "text": null, "artists": ["Ada Marsh"],
        "dated": "1884-86", "years": {"from": 1884, "to": 1886}, "details": {"medium": "oil"},
    }]);
    for row in [
        json!({"id": "007", "title": "Low Tide", "artist": "Ada Marsh", "dated": "1884-86", "room": "Sea Room",
               "medium": " oil"}),
        json!({"id": "007", "title": "Low Tide", "creator": [{"full_name": "Ada Marsh"}], "creation_date": "1884-86",
               "creation_date_earliest": "1884-01-01", "creation_date_latest": "1886-01-01",
               "physical_location": "Sea Room", "medium": "oil"}),
    ] {
        assert_eq!(json!(read(row.to_string()).works), expected);
    }
}

#[test]
fn a_numeric_id_keeps_its_digits() {
    let rows = ["1.10", "1.1", "123456789012345678901234"].map(|id| format!(r#"{{"id": {id}, "room": 4}}"#));
    assert_eq!(ids(&read(rows.join("\n"))), ["1.10", "1.1", "123456789012345678901234"]);
}

#[test]
fn the_museums_own_years_come_before_the_date_in_words() {
    for (cells, expected) in [
        ("c. 1825,1800,1810", Some((1800, 1810))),
        (",1810,1800", Some((1800, 1810))),
        (",-0500-01-01,-0450-01-01", Some((-500, -450))),
        ("c. 1825,,", Some((1820, 1830))),
        ("c. 1825,0,0", Some((1820, 1830))),
        ("c. 1825,1820,", Some((1820, 1830))),
        ("n.d.,,1830", Some((1830, 1830))),
        ("n.d.,,", None),
    ] {
        let collection =
            read(format!("id,room,creation_date,creation_date_earliest,creation_date_latest\n1,A,{cells}"));
        assert_eq!(collection.works[0].years.map(|years| (years.from, years.to)), expected, "{cells}");
        assert_eq!(collection.unreadable_dates().count(), usize::from(expected.is_none()));
    }
}

#[test]
fn a_year_that_is_none_gives_a_warning_and_the_row_loads() {
    let collection = read("id,room,dated,year_from,year_to\n1,A,1900,#VALUE!,1950");
    assert_eq!(json!(collection.works[0].years), json!({"from": 1900, "to": 1900}));
    assert_eq!(collection.warnings[0].to_string(), "line 2: `year_from` holds \"#VALUE!\", which is not a year");
}

#[test]
fn years_bce_get_their_sign_from_the_words_or_are_unreadable() {
    for (cells, expected) in [
        ("c. 1290-1224 BC,1290,1224", Some((-1290, -1224))),
        ("um 480 v. Chr.,470,490", Some((-490, -470))),
        ("30 BC-AD 14,30,14", Some((-30, 14))),
        ("100 BC-AD 200,100,200", Some((-100, 200))),
        ("500-450 BC,-500,450", Some((-500, -450))),
        ("500 BC,500,", Some((-500, -500))),
        ("1750-1850,1850,1750", Some((1750, 1850))),
        ("some time BC,400,500", None),
        ("some time BC,400,", None),
        ("New Kingdom,1550,1070", None),
        (",664,525", None),
    ] {
        let collection = read(format!("id,room,dated,year_from,year_to\n1,A,{cells}"));
        assert_eq!(collection.works[0].years.map(|years| (years.from, years.to)), expected, "{cells}");
        assert_eq!(collection.unreadable_dates().count(), usize::from(expected.is_none()), "{cells}");
    }
}

#[test]
fn a_lesser_column_does_not_stand_in_for_a_blank_room() {
    assert_eq!(ids(&read("id,title,room,location\n1,a,,Paris\n2,b,A,Rome")), ["2"]);
}

#[test]
fn rooms_that_look_like_one_stay_as_written_and_are_noticed() {
    let collection = read("id,room\n1,Hall\n2,HALL.\n3,HALL.\n4,Hall 2");
    assert_eq!(Vec::from_iter(collection.rooms()), ["HALL.", "Hall", "Hall 2"]);
    let twins = collection.twin_rooms().map(|twins| (twins.first, twins.second, twins.origin.line));
    assert_eq!(Vec::from_iter(twins), [("Hall", "HALL.", 3)]);
}

#[test]
fn other_columns_can_be_mapped() {
    let mut options = Options::default();
    options.columns.map_field(Field::Id, "inv. nr.");
    options.columns.map_field(Field::Room, "Saal");
    options.columns.map_attr("donor", "Stifter");
    let collection = try_read("Inv.-Nr.;SAAL;Stifter;Wert\n12;Süd;Lenz;9", &options).unwrap();
    let work = &collection.works[0];
    assert_eq!((&*work.id, &*work.room, &*work.details["donor"]), ("12", "Süd", "Lenz"));
    assert_eq!(collection.unused_columns, ["Wert"]);

    let error = try_read("Inv.-Nr.;Raum;Stifter\n12;Süd;Lenz", &options).unwrap_err();
    assert_eq!(error.to_string(), "there is no column `Saal`; the columns are `Inv.-Nr.`, `Raum`, `Stifter`");
}

#[test]
fn a_file_without_rooms_is_not_a_museum_with_nothing_on_view() {
    assert_eq!(
        refusal("id,title,hall\n1,a,A"),
        "no column gives each work's room; the columns are `hall`, `id`, `title`"
    );
}

#[test]
fn an_era_in_any_column_is_heeded_or_the_date_is_unreadable() {
    for (columns, cells, expected) in [
        ("year_from,year_to", "500,450 BC", Some((-500, -450))),
        ("year_from,year_to", "500 BC,450", None),
        ("year_from,year_to", "500,-450", None),
        ("year_from,year_to", "30 BC,AD 14", Some((-30, 14))),
        ("year_from,year_to", "30 BC,100", Some((-30, 100))),
        ("year_from,year_to", "-500,450", Some((-500, 450))),
        ("year,Era", "500,BC", Some((-500, -500))),
        ("year,BC/AD", "500,v. Chr.", Some((-500, -500))),
        ("year,BC/AD", "500,AD", Some((500, 500))),
        ("year,BC", "500,yes", Some((-500, -500))),
        ("year,Era", "1850,Victorian", Some((1850, 1850))),
        ("year,Period", "1350,New Kingdom", None),
        ("year,Period", "450,5th century BC", None),
        ("year_from,year_to,Era", "500,450,BCE", Some((-500, -450))),
        ("year_from,start_era,year_to,end_era", "30,BC,40,AD", None),
        ("year_from,start_era,year_to,end_era", "30,BC,40,", None),
        ("date,year_from,year_to", "New Kingdom,1295,1550", None),
        ("date,year_from,year_to", "New Kingdom,-1550,-1295", Some((-1550, -1295))),
        ("date,year_from,year_to", "500 TCN,500,500", None),
        ("date,year_from,year_to", "1800 TCN,1800,1800", None),
        ("date,year_from,year_to", "500 TCN,500,", None),
        ("date,year_from,year_to", "527-65,527,565", Some((527, 565))),
        ("date,year_from,year_to", "1920 Paris,1920,1920", Some((1920, 1920))),
    ] {
        let collection = read(format!("id,room,{columns}\n1,A,{cells}"));
        assert_eq!(collection.works[0].years.map(|years| (years.from, years.to)), expected, "{cells}");
        assert_eq!(collection.unreadable_dates().count(), usize::from(expected.is_none()), "{cells}");
    }
    assert_eq!(read("id,room,year,era\n1,A,500,BC").works[0].dated.as_deref(), Some("500 BC"));
}
