//! Writes a publication's area or places as `<area>` elements.

use waypost_geo::Shape;
use waypost_model::{Id, Language};

use super::{OwnAlert, markup::Markup};
use crate::area::outline;
use crate::terms;

/// A publication for everyone in the space has no area to write.
pub fn write_all(xml: &mut Markup, alert: &OwnAlert, description: Option<&str>, language: Option<&Language>) {
    let description = description.unwrap_or("Alert area");
    if let Some(area) = &alert.row.record.area {
        write(xml, description, Some(area), &[]);
    }
    for place in &alert.places {
        write(xml, place.name_for(language).unwrap_or(description), place.shape.as_deref(), &place.aliases);
    }
}

fn write(xml: &mut Markup, description: &str, shape: Option<&Shape>, aliases: &[Id]) {
    let circle = shape.and_then(|shape| outline::centre(shape).zip(shape.radius_m()));
    let polygons = shape.filter(|_| circle.is_none()).map(outline::unambiguous).unwrap_or_default();
    // A hole counts for its whole `<area>`, so a polygon that has holes gets its own.
    let (plain, holed): (Vec<_>, Vec<_>) = polygons.iter().partition(|rings| rings.len() == 1);
    let is_plain_needed = !plain.is_empty() || holed.is_empty();
    for polygons in is_plain_needed.then_some(&plain[..]).into_iter().chain(holed.chunks(1)) {
        xml.parent("area", |xml| {
            xml.text("areaDesc", description);
            polygons.iter().for_each(|rings| xml.text("polygon", &ring_text(&rings[0])));
            if let Some(([lon, lat], radius_m)) = circle {
                xml.text("circle", &format!("{lat},{lon} {}", radius_m / 1000.0));
            }
            for hole in polygons.iter().flat_map(|rings| &rings[1..]) {
                xml.pair("geocode", terms::HOLE, &ring_text(hole));
            }
            let geocodes = aliases.iter().filter_map(|alias| alias.split_once(':'));
            for (name, value) in geocodes.filter(|(name, value)| !name.is_empty() && !value.is_empty()) {
                xml.pair("geocode", name, value);
            }
        });
    }
}

fn ring_text(ring: &[[f64; 2]]) -> String {
    Vec::from_iter(ring.iter().map(|[lon, lat]| format!("{lat},{lon}"))).join(" ")
}
