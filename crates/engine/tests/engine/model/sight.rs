//! Which places a reader knows, and whom they see in them.

use waypost_model::{Id, Listing, UserRecord};

use super::world::{Publication, Serial, User, World};

impl User {
    pub fn is_in_any(&self, groups: &[Id]) -> bool {
        groups.iter().any(|group| self.record.groups.contains(group))
    }

    pub fn is_on(&self, listing: &Listing) -> bool {
        listing.users.iter().any(|users| users.contains(&self.id))
            || listing.groups.iter().any(|groups| self.is_in_any(groups))
    }
}

impl World {
    pub fn knows(&self, reader: &User, place: Serial) -> bool {
        self.places.get(&place).is_some_and(|place| {
            let is_open = place.owner.is_none() && place.record.audience == Listing::default();
            is_open || !reader.is_member() || place.owner == Some(reader.serial) || reader.is_on(&place.record.audience)
        })
    }

    pub fn known(&self, reader: &User, places: &[Serial]) -> Vec<Serial> {
        places.iter().copied().filter(|place| self.knows(reader, *place)).collect()
    }

    /// The user's places that the reader sees, or `None` if the user is hidden.
    pub fn sight(&self, reader: &User, user: &User) -> Option<Vec<Serial>> {
        self.sight_in(reader, user, &self.places_of(user))
    }

    /// The same, were the user in these places.
    fn sight_in(&self, reader: &User, user: &User, places: &[Serial]) -> Option<Vec<Serial>> {
        let mut known = self.known(reader, places);
        if reader.serial == user.serial || reader.is_service() {
            return Some(known);
        }
        let shares = user.shares.values().filter(|share| share.record.public || reader.is_on(&share.record.with));
        let mut bounds = Vec::<Serial>::new();
        for share in shares.filter(|share| !share.ended) {
            let Some(only_in) = &share.only_in else { return Some(known) };
            bounds.extend(only_in.iter().filter(|place| self.places.contains_key(place)));
        }
        known.retain(|place| self.line(*place).iter().any(|above| bounds.contains(above)));
        places.iter().any(|place| bounds.contains(place)).then_some(known)
    }

    /// The reader as they were in this world. One who was made later belonged to no group.
    pub fn recall(&self, reader: &User) -> User {
        match self.users.get(&reader.serial) {
            Some(then) => User::clone(then),
            None => {
                let record = UserRecord { role: reader.first_role, ..UserRecord::default() };
                User::new(reader.serial, reader.id.clone(), record)
            }
        }
    }

    /// Where the author was at publishing, as far as the reader could see that then and may see it now.
    pub fn source_places(&self, reader: &User, publication: &Publication) -> Option<Vec<Serial>> {
        let (then, author) = (&publication.published_in, publication.author?);
        let seen_then = then.sight(&then.recall(reader), &then.users[&author])?;
        let seen_now = self.sight_in(reader, &self.users[&author], &then.places_of(&then.users[&author]))?;
        Some(seen_then.into_iter().filter(|place| seen_now.contains(place)).collect())
    }
}
