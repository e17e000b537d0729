//! What a delivery report may count. Who could see a delivery is settled when it is made.

use waypost_model::{PlaceKey, PublicationKeys, ReceiptRow, Row, UserKey, Witnesses};

use crate::{Space, Viewer};

/// The tracked items of a notification.
#[derive(Debug)]
pub(crate) struct Tracking {
    pub items: PublicationKeys,
    /// `None` for a broadcast.
    pub place: Option<PlaceKey>,
    /// The subscription reads where its user is, so that a match alone gives that away.
    pub reads_whereabouts: bool,
}

impl Space {
    pub(crate) fn write_receipts(&mut self, user: UserKey, seq: u64, tracking: &Tracking) {
        let mut last: Option<(Option<UserKey>, Witnesses)> = None;
        for &publication in tracking.items.iter() {
            let author = self.catalog.publications.get(publication).and_then(|publication| publication.author());
            let witnesses = match last.take() {
                Some((last_author, witnesses)) if last_author == author => witnesses,
                _ => self.witnesses(user, author, tracking),
            };
            self.journal.put(Row::Receipt(ReceiptRow { publication, user, seq, witnesses: witnesses.clone() }));
            last = Some((author, witnesses));
        }
    }

    /// Only the author and staff may read a report, so no one else is listed.
    fn witnesses(&self, user: UserKey, author: Option<UserKey>, tracking: &Tracking) -> Witnesses {
        let catalog = &self.catalog;
        if tracking.reads_whereabouts {
            return Witnesses::Only(Vec::new());
        }
        let Some(place) = tracking.place else { return Witnesses::Anyone };
        let (Some(user), Some(place)) = (catalog.users.get(user), catalog.places.get(place)) else {
            return Witnesses::Only(Vec::new());
        };
        if user.shares.is_empty() {
            return Witnesses::Only(vec![user.key]);
        }
        if catalog.everyone_sees_in(user, place) {
            return Witnesses::Anyone;
        }
        let readers = self.staff.iter().copied().chain(author).chain([user.key]);
        let sees = |key: &UserKey| {
            catalog.users.get(*key).is_some_and(|reader| catalog.sees_in(Viewer::User(reader), user, place))
        };
        let mut witnesses: Vec<UserKey> = readers.filter(sees).collect();
        witnesses.sort_unstable();
        witnesses.dedup();
        Witnesses::Only(witnesses)
    }
}
