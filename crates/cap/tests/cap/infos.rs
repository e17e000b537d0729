use super::*;

const FAR: &str = "<area><circle>30,40 2</circle></area>";

/// The titles of each publication.
fn titles(infos: &[(&str, &str, &str)]) -> Vec<String> {
    let infos = String::from_iter(infos.iter().map(|(language, headline, rest)| info(language, headline, rest)));
    let joined = |record: &PublicationRecord| Vec::from_iter(record.all_texts().cloned()).join("+");
    records(alert(&infos)).0.iter().map(joined).collect()
}

#[test]
fn languages_of_one_area_are_one_publication() {
    let named = "<area><areaDesc>Vallée</areaDesc><circle> 10,20\n2 </circle></area>";
    assert_eq!(titles(&[("en", "Wind", CIRCLE), ("fr", "Vent", named), ("en", "Wind", CIRCLE)]), ["Wind+Vent"]);
}

#[test]
fn each_area_has_its_own_publication() {
    let infos = [("en", "Go", CIRCLE), ("en", "Stay", FAR), ("fr", "Restez", FAR), ("fr", "Partez", CIRCLE)];
    assert_eq!(titles(&infos), ["Go+Partez", "Stay+Restez"]);
    assert_eq!(titles(&[("en", "Go", CIRCLE), ("fr", "Restez", FAR)]), ["Go", "Restez"]);
}

#[test]
fn translations_pair_off_by_subject_and_then_by_order() {
    let severe = &*format!("<severity>Severe</severity>{CIRCLE}");
    let english = [("en", "Wind", severe), ("en", "Rain", CIRCLE), ("en", "Snow", CIRCLE)];
    let french = [("fr", "Pluie", CIRCLE), ("fr", "Neige", CIRCLE), ("fr", "Vent", severe)];
    assert_eq!(titles(&[english, french].concat()), ["Wind+Vent", "Rain+Pluie", "Snow+Neige"]);
}

#[test]
fn a_translation_borrows_an_area_only_if_one_can_be_meant() {
    let geocode = pair("geocode", "ZONE", "9");
    let (coded, drawn) = (format!("<area>{geocode}</area>"), format!("<area><circle>1,2 3</circle>{geocode}</area>"));
    assert_eq!(titles(&[("fr", "Vent", &coded), ("en", "Wind", &drawn)]), ["Wind+Vent"]);
    assert_eq!(titles(&[("fr", "Vent", ""), ("en", "Wind", CIRCLE)]), ["Wind+Vent"]);

    let (records, warnings) =
        records(alert(&[info("en", "Go", CIRCLE), info("en", "Stay", FAR), info("fr", "Restez", "")].concat()));
    assert!(records.len() == 2 && records.iter().all(|record| record.translated().count() == 0));
    assert!(warnings.contains("\"Restez\" was left out"), "{warnings}");
}
