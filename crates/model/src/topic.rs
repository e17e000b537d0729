use std::sync::LazyLock;

use minicbor::{Decode, Encode};

use crate::Id;

/// An MQTT topic filter: `+` stands for one level, and a final `#` for any number, none included.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct TopicPattern(#[n(0)] Id);

impl TopicPattern {
    pub fn new(pattern: Id) -> Result<Self, &'static str> {
        let mut levels = pattern.split('/').peekable();
        while let Some(level) = levels.next() {
            if level == "#" && levels.peek().is_some() {
                return Err("`#` must be the last level of a topic");
            }
            if level.len() > 1 && level.contains(['+', '#']) {
                return Err("`+` and `#` must fill a whole level of a topic");
            }
        }
        Ok(Self(pattern))
    }

    pub fn everything() -> Self {
        Self(Id::from_static("#"))
    }

    pub fn alerts() -> Self {
        Self(Id::from_static("alerts/#"))
    }

    /// The topics that readers take to be official. Only staff may publish to them, unless a topic rule for the same
    /// pattern admits others.
    pub fn reserved() -> &'static [Self] {
        static RESERVED: LazyLock<[TopicPattern; 2]> =
            LazyLock::new(|| [TopicPattern::alerts(), TopicPattern(Id::from_static("art/#"))]);
        &*RESERVED
    }

    pub fn fits(&self, topic: &str) -> bool {
        let mut levels = topic.split('/');
        for wanted in self.0.split('/') {
            if wanted == "#" {
                return true;
            }
            if !levels.next().is_some_and(|level| wanted == "+" || wanted == level) {
                return false;
            }
        }
        levels.next().is_none()
    }

    pub fn fits_any(&self, topics: &[Id]) -> bool {
        topics.iter().any(|topic| self.fits(topic))
    }

    pub fn as_id(&self) -> &Id {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(text: &str) -> Result<TopicPattern, &'static str> {
        TopicPattern::new(Id::new(text).unwrap())
    }

    #[test]
    fn wildcards_follow_mqtt() {
        for (wanted, topic, fits) in [
            ("#", "a/b", true),
            ("a/#", "a", true),
            ("a/#", "a/b/c", true),
            ("a/#", "ab", false),
            ("a/+", "a", false),
            ("a/+", "a/", true),
            ("+/b/#", "a/b", true),
            ("+", "a/b", false),
            ("a", "A", false),
        ] {
            assert_eq!(pattern(wanted).unwrap().fits(topic), fits, "{wanted} on {topic}");
        }
    }

    #[test]
    fn a_misplaced_wildcard_is_refused() {
        for text in ["a/#/b", "a#", "a/+b", "##"] {
            assert!(pattern(text).is_err(), "{text}");
        }
    }
}
