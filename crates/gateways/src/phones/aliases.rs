//! The aliases under which a place may list a beacon or an access point. Aliases are exact, so each spelling is tried.

use waypost_model::Id;

/// The aliases for a beacon, most specific first: with its major and minor, with its major, and its UUID alone.
pub fn of_beacon(uuid: &str, major: Option<u64>, minor: Option<u64>) -> Vec<Id> {
    let one = major.zip(minor).map(|(major, minor)| format!("{uuid}:{major}:{minor}"));
    in_either_case([one, major.map(|major| format!("{uuid}:{major}")), Some(uuid.to_owned())].into_iter().flatten())
}

/// The aliases for a BSSID. iOS drops each byte's leading zero, and people copy a BSSID from iOS as well as from a
/// label.
pub fn of_access_point(bssid: &str) -> Vec<Id> {
    let bytes: Option<Vec<u8>> =
        bssid.split([':', '-']).take(7).map(|byte| u8::from_str_radix(byte, 16).ok()).collect();
    let Some(bytes) = bytes.filter(|bytes| bytes.len() == 6) else { return Vec::new() };
    let spelt =
        |width: usize, between| bytes.iter().map(|byte| format!("{byte:0width$x}")).collect::<Vec<_>>().join(between);
    in_either_case([spelt(2, ":"), spelt(1, ":"), spelt(2, "-")])
}

/// The alias for a Wi-Fi network. A stranger can choose a network's name, so the prefix stops it from matching any
/// other kind of alias.
pub fn of_network(ssid: &str) -> Option<Id> {
    Id::new(&format!("ssid:{ssid}")).ok().filter(|_| !ssid.is_empty())
}

fn in_either_case(spellings: impl IntoIterator<Item = String>) -> Vec<Id> {
    let cased = spellings.into_iter().flat_map(|text| [text.to_ascii_lowercase(), text.to_ascii_uppercase()]);
    cased.filter_map(|text| Id::new(&text).ok()).collect()
}
