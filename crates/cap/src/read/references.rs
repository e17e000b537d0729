//! The earlier messages that a message names.

use std::collections::BTreeSet;

use waypost_import::geofiles::xml::Element;
use waypost_model::CapId;

/// Each once, and without the message itself, which some senders list.
pub fn read(alert: &Element, own_sender: &str, own_id: CapId) -> Vec<CapId> {
    let mut seen = BTreeSet::from([own_id]);
    let texts = alert.all("references").filter_map(Element::text);
    texts.flat_map(|text| parse(&text, own_sender)).filter(|id| seen.insert(*id)).collect()
}

/// CAP puts spaces between triples of `sender,identifier,sent`. Real lists also have spaces inside them, so the commas
/// decide. A list with no commas is one of identifiers.
fn parse(text: &str, own_sender: &str) -> Vec<CapId> {
    if !text.contains(',') {
        return text.split_whitespace().map(|identifier| CapId::new(own_sender, identifier)).collect();
    }
    let mut pieces = text.split(',').map(str::trim);
    let (mut ids, mut next_sender) = (Vec::new(), pieces.next());
    while let Some((sender, identifier)) = next_sender.zip(pieces.next()) {
        ids.push(CapId::new(sender, identifier));
        let after_time = pieces.next().and_then(|piece| piece.split_once(char::is_whitespace));
        next_sender = after_time.map(|(_, sender)| sender.trim()).or_else(|| pieces.next());
    }
    ids
}
