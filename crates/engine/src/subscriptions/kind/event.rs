//! What can happen that a subscription may have to act on.

use std::sync::Arc;

use waypost_model::{Correction, PublicationKey, UserKey};

use crate::{catalog::Publication, tracking::Moved};

/// Something that has just happened. The rules and the users' state already show it.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A user has reported a position, settled into or out of a place, or timed out. This is on the path of every fix.
    Moved(&'a Moved),
    /// Places have changed around a user, whose visits were worked out again. It comes within a
    /// [`VisibilityChange::Places`].
    Relocated(&'a Moved),
    ContextChanged(UserKey),
    /// A report has changed nothing, except that the user is not silent.
    Heard(UserKey),
    /// A slow device clock was detected, and the user's times were moved later by up to `micros`.
    Redated {
        user: UserKey,
        micros: i64,
    },
    UserAdded(UserKey),
    /// A user's record has changed.
    UserEdited(UserKey),
    /// A user's state is gone, and their own subscriptions have stopped. The catalog still has their record.
    UserErased(UserKey),
    /// A publication near this user has other places or another area, or has been deleted.
    PublicationMoved {
        publication: PublicationKey,
        user: UserKey,
        has_area: bool,
    },
    /// A live publication was saved, or a publication has become live.
    PublicationLive {
        publication: &'a Arc<Publication>,
        is_first_time: bool,
    },
    /// The user's `Timer::ScheduleMayOpen` has fired.
    ScheduleDue(UserKey),
    /// A schedule of this user's may have opened unnoticed: after a restart, or a change of the time zone or the clock.
    ScheduleUncertain(UserKey),
    /// The server's clock has stepped, so stored times must be corrected.
    ClockCorrected(Correction),
    /// All rows are loaded. State that is not stored can now be worked out. No one may be notified, and nothing stored.
    Restored,
}

/// A change of records that can alter who sees whom. Each kind is called before it and after it.
#[derive(Clone, Copy)]
pub enum VisibilityChange<'a> {
    /// This user's shares change.
    Shares(UserKey),
    /// This user's role or groups change. That affects both who sees them and whom they see.
    Access(UserKey),
    /// Places change around these users. One of them may be erased by the same change.
    Places(&'a [UserKey]),
}

impl VisibilityChange<'_> {
    /// The users whom others may come to see, or cease to see.
    pub fn users(&self) -> &[UserKey] {
        match self {
            Self::Shares(user) | Self::Access(user) => std::slice::from_ref(user),
            Self::Places(users) => users,
        }
    }
}
