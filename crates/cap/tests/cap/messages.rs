use serde_json::{Value, json};
use waypost_model::{AllClear, CapId, Priority};

use super::*;

#[test]
fn an_info_becomes_a_publication() {
    let parameters = [("level", "3"), ("block", "a"), ("block", "b"), ("storm_polygon", "1,2"), ("$key", "x")];
    let parameters = parameters.map(|(name, value)| pair("parameter", name, value)).concat();
    let (records, warnings) = records(alert(&format!(
        "<info><category>fire</category><category> Met </category><event>Fire</event><urgency>IMMEDIATE</urgency>\
         <severity>Extreme</severity><responseType>Evacuate</responseType><effective>2030-01-01T02:00:00+01:00</effective>\
         <onset>2030-01-01T05:00:00.250Z</onset><expires>2030-01-01T09:00:00-00:00</expires><web>javascript:x</web>\
         <description>Smoke&lt;br/&gt;Ash</description><instruction>Go north</instruction>{parameters}\
         <area><areaDesc>Valley</areaDesc><circle>10,20 2</circle></area></info>"
    )));
    let [record] = &records[..] else { panic!("{records:?}") };
    assert_eq!(warnings, "");
    assert_eq!(record.topics, ["alerts/fire", "alerts/met"].map(Id::from_static));
    assert_eq!((record.title.as_deref(), record.text.as_deref()), (Some("Fire"), Some("Smoke\nAsh\n\nGo north")));
    assert_eq!((record.priority(), record.track, record.radius_m()), (Priority::Critical, true, Some(2000.0)));
    assert_eq!([record.starts_at, record.expires_at], ["2030-01-01T01:00Z", "2030-01-01T09:00Z"].map(time).map(Some));
    assert_eq!(
        Value::from(record.attrs.as_map().unwrap().clone()),
        json!({
            "identifier": "a", "sender": "office", "sent": "2030-01-01T00:00:00.000000Z", "msg_type": "Alert",
            "category": ["Met", "Fire"], "event": "Fire", "urgency": "Immediate", "severity": "Extreme",
            "certainty": "Unknown", "response_type": ["Evacuate"], "onset": "2030-01-01T05:00:00.250000Z",
            "area_desc": "Valley", "instruction": "Go north", "parameters": {"level": "3", "block": ["a", "b"]},
        })
    );
}

#[test]
fn priority_comes_from_severity_and_urgency() {
    for (severity, urgency, priority) in [
        ("Extreme", "Expected", Priority::Critical),
        ("Extreme", "Future", Priority::High),
        ("Severe", "Immediate", Priority::High),
        ("Severe", "Future", Priority::Normal),
        ("Extreme", "Past", Priority::Normal),
        ("Dire", "Immediate", Priority::Normal),
    ] {
        let rest = format!("<severity>{severity}</severity><urgency>{urgency}</urgency>{CIRCLE}");
        assert_eq!(records(alert(&info("en", "A", &rest))).0[0].priority(), priority, "{severity} {urgency}");
    }
}

#[test]
fn an_alert_with_no_expiry_gets_a_day_and_starts_at_once() {
    let (records, warnings) =
        records(alert(&format!("<info><effective>2030-01-01T00:00:00</effective>{CIRCLE}</info>")));
    assert_eq!((records[0].starts_at, records[0].expires_at), (None, Some(time("2030-01-02T00:00Z"))));
    assert!(warnings.contains("read as UTC") && warnings.contains("after 24 hours"), "{warnings}");
}

#[test]
fn only_actual_public_alerts_are_sent() {
    for (usual, other) in [("Actual", "Test"), ("Actual", "Exercise"), ("Public", "Private"), ("Alert", "Ack")] {
        let reading = read(alert("").replace(usual, other)).unwrap();
        assert!(reading.message.is_none() && reading.warnings[0].contains(other), "{reading:?}");
    }
}

#[test]
fn a_cancel_needs_no_info_and_its_references_may_be_untidy() {
    let cancel = |rest: &str| read(alert(rest).replace("Alert", "Cancel")).unwrap().message.unwrap();
    for references in [
        "office,x,2030-01-01T00:00:00Z\n office,y,2030-01-01T00:00:00Z office,a,2030-01-01T00:00:00Z",
        "office, x, 2030-01-01T00:00:00Z, office, y, 2030-01-01T00:00:00Z",
        "x y x",
    ] {
        let message = cancel(&format!("<references>{references}</references>"));
        assert_eq!(message.references, ["x", "y"].map(|id| CapId::new("office", id)), "{references}");
        assert_eq!(message.content, CapContent::Cancel(AllClear::default()));
    }
    let CapContent::Cancel(clear) = cancel(&(info("en", "Over", "") + &info("fr", "Fini", ""))).content else {
        panic!()
    };
    assert_eq!(Vec::from_iter(clear.all_texts()), ["Over", "Fini"]);
}

#[test]
fn encodings_prefixes_and_envelopes_change_nothing() {
    let plain = alert(&info("fr", "Tempête à Orléans", CIRCLE));
    let latin = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{plain}");
    let prefixed = plain.replace('<', "<cap:").replace("<cap:/", "</cap:").replace("xmlns", "xmlns:cap");
    for bytes in [
        latin.chars().map(|letter| letter as u8).collect::<Vec<u8>>(),
        format!("\u{feff}{plain}").into(),
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        plain.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        prefixed.replace("cap:1.2", "cap:1.1").into(),
        format!("<EDXLDistribution><contentObject>{plain}</contentObject><Signature/></EDXLDistribution>").into(),
    ] {
        assert!(waypost_cap::is_message(&bytes));
        assert_eq!(read(&bytes), read(&plain), "{}", bytes.escape_ascii());
    }
}

#[test]
fn entities_are_not_expanded() {
    let document = format!("<!DOCTYPE alert [<!ENTITY word 'secret'>]>{}", alert(&info("en", "&word;", CIRCLE)));
    assert_eq!(records(document).0[0].title.as_deref(), Some("&word;"));
}

#[test]
fn a_refusal_names_its_cause() {
    let whole = alert(&info("en", "A", CIRCLE));
    for (document, cause) in [
        (String::new(), "it is empty"),
        ("{}".to_owned(), "JSON"),
        ("<!doctype html><html><br></html>".to_owned(), "an HTML page"),
        ("<feed/>".to_owned(), "an index"),
        (whole.replace("</info></alert>", ""), "cut short"),
        ("<a>".repeat(10_000), "deep"),
        (format!("<all>{whole}{whole}</all>"), "2 alerts"),
        (whole.replace("<sender>office</sender>", ""), "no <sender>"),
        (whole.replace("2030-01-01", "today"), "<sent>"),
        (alert(""), "no <info>"),
        (alert(&"<info/>".repeat(1001)), "1000 infos"),
    ] {
        assert!(refusal(&document).contains(cause), "{cause}: {}", refusal(&document));
    }
}
