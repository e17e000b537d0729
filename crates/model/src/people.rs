//! Users and their shares.

use minicbor::{Decode, Encode};

use crate::{Attrs, Ban, Id, IdSet, Key, Language, Moderation, PlaceKey, SpaceRow, Time, TokenHash, UserKey};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Role {
    #[default]
    #[n(0)]
    Member,
    #[n(1)]
    Staff,
    #[n(2)]
    Service,
}

/// Users and groups by name. They need not exist.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Listing {
    #[n(0)]
    pub users: Option<IdSet>,
    #[n(1)]
    pub groups: Option<IdSet>,
}

impl Listing {
    pub fn lists(&self, user: &Id, groups: &IdSet) -> bool {
        self.users.as_ref().is_some_and(|users| users.has(user))
            || self.groups.as_ref().is_some_and(|listed| listed.overlaps(groups))
    }

    /// Whether neither list is given, which for an audience means everyone. Empty lists mean no one.
    pub fn is_open(&self) -> bool {
        self.users.is_none() && self.groups.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct UserRecord {
    #[n(0)]
    pub name: Option<String>,
    #[n(1)]
    pub role: Role,
    #[n(2)]
    pub groups: IdSet,
    #[n(3)]
    pub attrs: Attrs,
    #[n(4)]
    pub timezone: Option<String>,
    #[n(5)]
    pub presence_ttl_s: Option<f64>,
    #[n(6)]
    pub language: Option<Language>,
    #[n(7)]
    pub track_retention_s: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct UserRow {
    #[n(0)]
    pub key: UserKey,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub record: UserRecord,
    /// The user's earlier roles and groups, oldest first. They tell what the user could see when something was
    /// published.
    #[n(3)]
    pub past: Vec<PastAccess>,
    /// The user's roles and groups from before this `order` have been forgotten.
    #[n(4)]
    pub past_known_from: Option<Time>,
    /// How the user let themself in. `None` for a user whom a service made.
    #[n(5)]
    pub origin: Option<Origin>,
    #[n(6)]
    pub moderation: Option<Box<Moderation>>,
}

impl UserRow {
    pub fn blocked(&self) -> &[Id] {
        self.moderation.as_ref().map_or(&[], |moderation| &moderation.blocked)
    }

    pub fn has_blocked(&self, user: &Id) -> bool {
        self.blocked().binary_search(user).is_ok()
    }

    pub fn bans(&self) -> &[Ban] {
        self.moderation.as_ref().map_or(&[], |moderation| &moderation.bans)
    }

    pub fn is_guest(&self) -> bool {
        matches!(self.origin, Some(Origin::Guest { .. }))
    }

    /// Whether this is a guest whose present call should be stored as a sign of life.
    pub fn is_due_a_touch(&self, space: &SpaceRow, now: Time) -> bool {
        matches!(self.origin, Some(Origin::Guest { active_at }) if space.timeline.stamp(now) >= active_at.plus_seconds(space.record.guest_step_s()))
    }

    /// Whether a JWT may act as this user. An issuer may let people pick their own names, so a JWT never acts as a
    /// guest, or as staff whom a JWT did not make.
    pub fn may_sign_in(&self) -> bool {
        self.origin.map_or(self.record.role == Role::Member, |origin| origin == Origin::Jwt)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Origin {
    #[n(0)]
    Guest {
        /// The guest's last call came at most one [step](crate::SpaceRecord::guest_step_s) after this stamp.
        #[n(0)]
        active_at: Time,
    },
    #[n(1)]
    Jwt,
}

/// A role and groups that a user had until some `order`.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PastAccess {
    #[n(0)]
    pub until: Time,
    #[n(1)]
    pub role: Role,
    #[n(2)]
    pub groups: IdSet,
}

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct ShareRecord {
    #[n(0)]
    pub public: bool,
    #[n(1)]
    pub with: Listing,
    #[n(2)]
    pub only_in: Option<Vec<Id>>,
    #[n(3)]
    pub expires_at: Option<Time>,
    /// It shows the user's context and attributes too.
    #[cbor(n(4), default)]
    pub context: bool,
    /// It shows the user's history, from `ShareRow::history_since` on.
    #[cbor(n(5), default)]
    pub history: bool,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ShareRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub id: Id,
    #[n(3)]
    pub record: ShareRecord,
    /// `record.only_in`, resolved and sorted.
    #[n(4)]
    pub only_in: Option<Vec<PlaceKey>>,
    /// The share has expired, and its watchers have been told.
    #[n(5)]
    pub expired: bool,
    /// Whether a service saved it last. Format 1 did not record who did.
    #[n(6)]
    pub by_service: Option<bool>,
    /// `Some(true)` from a restore of a backup until the share is saved again, since its owner may have ended it after
    /// the backup.
    #[n(7)]
    pub paused: Option<bool>,
    /// For each place in `only_in`, the `order` at which the share's owner agreed to the place as it then was. Format 1
    /// has none.
    #[n(8)]
    pub agreed_at: Option<Vec<Time>>,
    /// The stamp since which all whom it names have had its `history`.
    #[n(9)]
    pub history_since: Option<Time>,
    #[n(10)]
    pub link: Option<Box<Link>>,
    /// The stamp since which it has had both `history` and `context`.
    #[n(11)]
    pub context_since: Option<Time>,
}

/// Makes a share into a link: it names no one, and shows its user to whoever has a token.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Link {
    #[n(0)]
    pub hash: TokenHash,
    #[n(1)]
    pub name: Option<String>,
    /// A longitude and a latitude.
    #[n(2)]
    pub destination: Option<(f64, f64)>,
}

impl ShareRow {
    /// Whether it shows anything: it is neither expired nor paused.
    pub fn is_current(&self) -> bool {
        !self.expired && !self.is_paused()
    }

    /// The places in `only_in`, each with the `order` at which the owner agreed to it.
    pub fn agreed_places(&self) -> impl Iterator<Item = (PlaceKey, Time)> {
        let orders = self.agreed_at.iter().flatten().copied().chain(std::iter::repeat(Time::MIN));
        self.only_in.iter().flatten().copied().zip(orders)
    }

    pub fn is_paused(&self) -> bool {
        self.paused == Some(true)
    }
}
