//! The rows that a store would hold after the engine's changes.

use std::collections::{BTreeMap, BTreeSet};

use waypost_engine::{FromDisk, Lookup};
use waypost_model::{
    Change, DeliveredRow, InboxMark, Notice, PastVisit, PositionRow, PublicationKey, Receipt, Row, RowKey, Scope,
    SubscriptionKey, SubscriptionRecord, TrackPoint, UserDelivery, UserKey,
};

#[derive(Default)]
pub struct Disk(BTreeMap<RowKey, Row>, BTreeMap<PublicationKey, Vec<Receipt>>, pub Histories);

/// Everyone's, in the order in which it was added.
#[derive(Default)]
pub struct Histories {
    pub fixes: Vec<(UserKey, TrackPoint)>,
    pub visits: Vec<(UserKey, PastVisit)>,
}

impl Disk {
    /// Returns the notices among the changes, having checked that each has its user's next `seq`.
    pub fn store(&mut self, changes: Vec<Change>) -> Vec<Notice> {
        let mut notices = Vec::new();
        for change in changes {
            match change {
                Change::Receive(publications, receipt) => {
                    publications.iter().for_each(|key| self.1.entry(*key).or_default().push(receipt.clone()));
                }
                Change::PositionUpdate(update) => {
                    let row = Row::Position(update.applied_to(self.position(update.user)).into());
                    self.0.insert(row.key(), row);
                }
                Change::Track(user, point) => self.2.fixes.push((user, point)),
                Change::Visit(user, visit) => self.2.visits.push((user, *visit)),
                Change::Put(row) => _ = self.0.insert(row.key(), row),
                Change::Delete(key) => _ = self.0.remove(&key),
                Change::Notify(notice) => {
                    let (user, seq) = (notice.user, notice.notification.seq);
                    assert_eq!(seq, self.last_seq(user) + 1, "a hole or a repeat in `seq`");
                    self.0.insert(RowKey::InboxHead(user), Row::InboxHead(InboxMark { user, seq }));
                    notices.push(notice);
                }
            }
        }
        notices
    }

    pub fn get(&self, key: RowKey) -> Option<&Row> {
        self.0.get(&key)
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.0.values()
    }

    /// Through their encoding, and backwards, since a restore must take them in any order.
    pub fn load(&self) -> Vec<Row> {
        self.rows().rev().map(|row| minicbor::decode(&minicbor::to_vec(row).unwrap()).unwrap()).collect()
    }

    pub fn last_seq(&self, user: UserKey) -> u64 {
        self.mark(RowKey::InboxHead(user))
    }

    fn mark(&self, key: RowKey) -> u64 {
        if let Some(Row::InboxHead(mark) | Row::ReadMark(mark)) = self.get(key) { mark.seq } else { 0 }
    }

    pub fn look_up(&self, lookup: Lookup) -> FromDisk {
        match lookup {
            Lookup::Recipients(keys) => {
                let deliveries = |key| (key, UserDelivery::all_of(self.1.get(&key).cloned().unwrap_or_default()));
                FromDisk { deliveries: keys.into_iter().map(deliveries).collect(), comment: None }
            }
            Lookup::Comment(publication, key) => match self.get(RowKey::Comment(publication, key)) {
                Some(Row::Comment(row)) => FromDisk { deliveries: Vec::new(), comment: Some((&**row).into()) },
                _ => FromDisk::default(),
            },
        }
    }

    /// How many users have a receipt that counts, and how many of them have read one.
    pub fn receipts(&self, publication: PublicationKey, counts: impl Fn(&Receipt) -> bool) -> (usize, usize) {
        let (mut notified, mut read) = (BTreeSet::new(), BTreeSet::new());
        for receipt in self.1.get(&publication).into_iter().flatten() {
            if self.get(RowKey::User(receipt.user)).is_some() && counts(receipt) {
                notified.insert(receipt.user);
                read.extend((receipt.seq <= self.mark(RowKey::ReadMark(receipt.user))).then_some(receipt.user));
            }
        }
        (notified.len(), read.len())
    }

    /// A row that outlives what it belongs to would stay for ever, and might be a deleted user's data.
    pub fn assert_no_orphans(&self) {
        for row in self.rows() {
            for owner in owners(row) {
                assert!(self.get(owner).is_some(), "{row:?} outlived {owner:?}");
            }
            let stands = match row {
                Row::Appearance(row) => self.position(row.user).is_some_and(|position| position.is_in(row.place)),
                Row::Delivered(row) => self.stay_goes_on(row),
                Row::Sent(row) => self.subscription(row.user, row.subscription).is_some(),
                Row::Dropped(row) => self.subscription(row.user, row.subscription).is_some(),
                Row::Near(_, user) => self.position(*user).is_some_and(|position| position.fix().is_some()),
                _ => true,
            };
            assert!(stands, "{row:?} outlived its visit, its fix or its subscription");
        }
    }

    pub fn position(&self, user: UserKey) -> Option<&PositionRow> {
        if let Row::Position(position) = self.get(RowKey::Position(user))? { Some(position) } else { None }
    }

    /// The user's own, or a shared one that is for them.
    fn subscription(&self, user: UserKey, key: SubscriptionKey) -> Option<&SubscriptionRecord> {
        match (self.get(RowKey::Subscription(key)).or(self.get(RowKey::Shared(key)))?, self.get(RowKey::User(user))?) {
            (Row::Subscription(row), _) if row.user == user => Some(&row.record),
            (Row::Shared(row), Row::User(user)) if row.who.includes(user) => Some(&row.record),
            _ => None,
        }
    }

    fn stay_goes_on(&self, row: &DeliveredRow) -> bool {
        let (Some(position), Some(record)) = (self.position(row.user), self.subscription(row.user, row.subscription))
        else {
            return false;
        };
        let is_in_areas = || row.publications.iter().all(|area| position.areas().contains(area));
        let is_there = row.place.map_or_else(is_in_areas, |place| position.is_in(place));
        match record.scope {
            Scope::Here => is_there,
            Scope::Within(_) => is_there || position.fix().is_some(),
            Scope::From(_) | Scope::FromArea(_) => false,
        }
    }
}

/// Comments, vectors and read times have none, since the store drops them by itself.
fn owners(row: &Row) -> Vec<RowKey> {
    use RowKey::{Place, Publication, Subscription, User};
    match row {
        Row::Space(_) | Row::Clock(_) | Row::User(_) | Row::Entity(_) | Row::Tombstone(_) => Vec::new(),
        Row::Shared(_) | Row::Comment(_) | Row::Vector(_) | Row::Audit(_) | Row::Analysed(_) => Vec::new(),
        Row::App(_) | Row::Tour(_) | Row::OpenTotals(_) | Row::Totals(_) => Vec::new(),
        Row::Flag(row) => {
            row.writer.into_iter().chain([row.by]).map(User).chain([Publication(row.publication)]).collect()
        }
        Row::Source(_) | Row::CapChain(_) | Row::ReadTime(_) => Vec::new(),
        Row::Address(row) => vec![User(row.user)],
        Row::VagueFix(row) => vec![User(row.user)],
        Row::Device(row) => vec![User(row.user)],
        Row::Heard(row) => vec![User(row.user)],
        Row::State(row) => vec![Subscription(row.subscription), User(row.user)],
        Row::Revision(row) => vec![Publication(row.key)],
        Row::Told(row) => vec![Publication(row.publication)],
        Row::Rating(row) => vec![User(row.user), Publication(row.publication)],
        Row::Context(row) => vec![User(row.user)],
        Row::Reporting(row) => vec![User(row.user)],
        Row::VisitCount(row) => vec![User(row.user), Place(row.place)],
        Row::Repeat(row) => vec![User(row.user), Publication(row.publication)],
        Row::Sent(row) => vec![User(row.user)],
        Row::Dropped(row) => vec![User(row.user)],
        Row::Near(subscription, user) => vec![Subscription(*subscription), User(*user)],
        Row::Channel(row) => vec![User(row.user)],
        Row::Cursor(row) => vec![RowKey::Channel(row.channel)],
        Row::Failure(row) => vec![RowKey::Channel(row.channel)],
        Row::Attachment(row) => row.owner.map(User).into_iter().collect(),
        Row::Group(row) => row.members.iter().copied().map(User).collect(),
        Row::Token(row) => vec![User(row.user)],
        Row::Share(row) => vec![User(row.user)],
        Row::Subscription(row) => vec![User(row.user)],
        Row::Place(row) => row.owner.map(User).into_iter().chain(row.parent.map(Place)).collect(),
        Row::Publication(row) => row.source.iter().map(|source| User(source.user)).collect(),
        Row::Commenter(publication, user, _) => vec![Publication(*publication), User(*user)],
        Row::Appearance(row) => vec![Subscription(row.subscription)],
        Row::Answer(row) => row.caller.map(User).into_iter().collect(),
        Row::Position(row) => {
            let by_fix = row
                .current
                .iter()
                .flat_map(|current| current.settling.iter().map(|each| each.place).chain(current.shapes.clone()));
            let places = row.places().chain(row.named).chain(by_fix).map(Place);
            places.chain(row.areas().iter().copied().map(Publication)).chain([User(row.user)]).collect()
        }
        Row::Delivered(row) => row.publications.iter().copied().map(Publication).chain(row.place.map(Place)).collect(),
        Row::InboxHead(mark) | Row::ReadMark(mark) | Row::ProfileStart(mark) => vec![User(mark.user)],
    }
}
