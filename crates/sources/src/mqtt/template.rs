//! A source's `topic`: an MQTT filter, in which `{user}` and `{device}` each stand for one level.

use waypost_gateways::trackers::Origin;
use waypost_model::{PositionFormat, Refusal};

const USER: &str = "{user}";
const DEVICE: &str = "{device}";
const MAX_BYTES: usize = 256;

#[derive(Clone, Copy)]
pub struct Template<'a>(pub &'a str);

impl Template<'_> {
    pub fn check(self, format: PositionFormat) -> Result<(), Refusal> {
        let count = |name| self.0.split('/').filter(|level| *level == name).count();
        let is_plain = |character: char| character.is_alphanumeric() || matches!(character, ' '..='~');
        let is_level = |level: &str| {
            ["+", USER, DEVICE].contains(&level)
                || (level.chars().all(is_plain) && !level.contains(['+', '#', '{', '}']))
        };
        let fault = if !(1..=MAX_BYTES).contains(&self.0.len()) {
            "must be 1 to 256 bytes"
        } else if self.0.starts_with('$') || self.0.trim() != self.0 {
            "must not start with `$`, or have spaces around it"
        } else if self.0 != "#" && !self.0.strip_suffix("/#").unwrap_or(self.0).split('/').all(is_level) {
            "must be levels separated by `/`, each of them a name, `+`, `{user}`, `{device}` or a last `#`"
        } else if count(USER).max(count(DEVICE)) > 1 {
            "may have `{user}` and `{device}` only once each"
        } else if format == PositionFormat::OwnTracks && count(USER) + count(DEVICE) == 0 {
            "must have `{user}` or `{device}`, since an OwnTracks message does not name its sender"
        } else {
            return Ok(());
        };
        Err(Refusal::invalid("/topic", format!("`topic` {fault}")))
    }

    pub fn filter(self) -> String {
        self.0.replace(USER, "+").replace(DEVICE, "+")
    }

    /// Who a topic that matches the filter is from. `None` if the template leaves that to the payload.
    pub fn origin(self, topic: &str) -> Option<Origin> {
        let level = |name| {
            let index = self.0.split('/').position(|level| level == name)?;
            Some(topic.split('/').nth(index).unwrap_or_default().to_owned())
        };
        Some(Origin { user: level(USER), device: level(DEVICE) }).filter(|origin| *origin != Origin::default())
    }
}
