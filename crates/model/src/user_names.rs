//! The names in a filter about a watched user: a state's `holds`, and the `filter` of presence or of locations.

use crate::{Condition, FilterName, names::path_keys};

pub type UserCondition = Condition<UserName>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum UserName {
    Id,
    Groups,
    Attribute(Vec<String>),
    Context(Vec<String>),
    Places,
    PlaceKinds,
    Still,
    Silent,
    PlaceId,
    PlaceKind,
    PlaceAttribute(Vec<String>),
}

bitflags::bitflags! {
    /// What a filter about a user depends on, and so after which changes it must be evaluated again.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct UserReads: u8 {
        const RECORD = 1;
        const CONTEXT = 1 << 1;
        const VISITS = 1 << 2;
        const STILL = 1 << 3;
        const SILENT = 1 << 4;
        /// The place of a presence event.
        const PLACE = 1 << 5;
        /// What grows with time.
        const TIMES = Self::STILL.bits() | Self::SILENT.bits();
    }
}

impl FilterName for UserName {
    type Reads = UserReads;

    fn parse(name: &str) -> Result<Self, String> {
        let under = |prefix: &str| name.strip_prefix(prefix).map(path_keys);
        let known = match name {
            "user.id" => Some(Self::Id),
            "user.groups" => Some(Self::Groups),
            "user.places" => Some(Self::Places),
            "user.place_kinds" => Some(Self::PlaceKinds),
            "user.still_s" => Some(Self::Still),
            "user.silent_s" => Some(Self::Silent),
            "place.id" => Some(Self::PlaceId),
            "place.kind" => Some(Self::PlaceKind),
            _ => (under("user.attrs.").map(Self::Attribute))
                .or_else(|| under("user.context.").map(Self::Context))
                .or_else(|| under("place.").map(Self::PlaceAttribute)),
        };
        known.ok_or_else(|| {
            format!(
                "this filter reads `user.id`, `user.groups`, `user.attrs.KEY`, `user.context.KEY`, `user.places`, \
                 `user.place_kinds`, `user.still_s` and `user.silent_s`, so there is no name `{name}`"
            )
        })
    }

    fn reads(&self) -> UserReads {
        match self {
            Self::Id | Self::Groups | Self::Attribute(_) => UserReads::RECORD,
            Self::Context(_) => UserReads::CONTEXT,
            Self::Places | Self::PlaceKinds => UserReads::VISITS,
            Self::Still => UserReads::STILL,
            Self::Silent => UserReads::SILENT,
            Self::PlaceId | Self::PlaceKind | Self::PlaceAttribute(_) => UserReads::PLACE,
        }
    }
}
