//! Whether a .prj describes WGS 84 longitude and latitude.

use std::sync::LazyLock;

use regex::Regex;

use crate::files::column_key;
use crate::files::text::{excerpt, pattern};
use crate::geofiles::Error;

/// The [`column_key`]s of datums, or of their starts, as ESRI and OGC name them.
const WGS_84: [&str; 3] = ["wgs1984", "wgs84", "worldgeodeticsystem1984"];
/// Datums that once matched WGS 84, and have moved with their continents since.
const NEARLY_WGS_84: [&str; 17] = [
    "etrs",
    "europeanterrestrialreferencesystem1989",
    "rgf",
    "reseaugeodesiquefrancais1993",
    "northamerican1983",
    "northamericandatum1983",
    "nad83",
    "nad1983",
    "gda",
    "geocentricdatumofaustralia",
    "nzgd2000",
    "newzealandgeodeticdatum2000",
    "sirgas",
    "sistemadereferenciageocentrico",
    "jgd",
    "japanesegeodeticdatum20",
    "itrf",
];

/// Returns a warning if the coordinates can be used, but with doubt.
pub fn check(prj: Option<&[u8]>) -> Result<Option<String>, Error> {
    static SYSTEM: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)\b(PROJ|GEO[GD])CR?S\s*\[\s*"([^"]*)""#));
    static DATUM: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)\b(?:DATUM|ENSEMBLE)\s*\[\s*"(?:D_)?([^"]*)""#));
    let text = crate::files::decode(prj.unwrap_or_default(), None)?.text;
    if text.trim().is_empty() {
        return Ok(Some("it has no .prj, so its coordinates are taken for WGS 84 longitude and latitude".to_owned()));
    }
    let refused = |cause: String| Err(Error::OtherSystem(format!("its .prj {cause}; convert it to WGS 84 degrees")));
    let Some((system, datum)) = SYSTEM.captures(&text).zip(DATUM.captures(&text)) else {
        return refused("names no coordinate system that is known".to_owned());
    };
    let (name, key) = (excerpt(&system[2]), column_key(&datum[1]));
    let is_among = |keys: &[&str]| keys.iter().any(|known| key.starts_with(known));
    if system[1].eq_ignore_ascii_case("PROJ") {
        refused(format!("says that it is projected, in \"{name}\""))
    } else if is_among(&WGS_84) {
        Ok(None)
    } else if is_among(&NEARLY_WGS_84) {
        Ok(Some(format!("its coordinates in \"{name}\" are taken for WGS 84, which may differ by a metre or two")))
    } else {
        refused(format!("says that it is on another datum, in \"{name}\""))
    }
}
