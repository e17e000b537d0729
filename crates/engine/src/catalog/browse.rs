//! Topics and feeds. Like a query, they take in the live publications in the reader's audience, wherever those wait.

use std::{collections::BTreeMap, sync::Arc};

use waypost_model::{Condition, Id, Selection, SubscriptionKind, Time};

use super::{Catalog, FilterInputs, Publication, ReaderState, User, Viewer};

impl Catalog {
    /// For each topic that is wanted, how many publications it has, and when the newest was made.
    pub fn topics(&self, viewer: Viewer<'_>, now: Time, is_wanted: impl Fn(&Id) -> bool) -> BTreeMap<&Id, (u64, Time)> {
        let mut topics = BTreeMap::new();
        for publication in self.publications.all().filter(|publication| self.is_live(publication, now)) {
            let mut wanted = publication.record.topics.iter().filter(|topic| is_wanted(topic)).peekable();
            if wanted.peek().is_some() && (viewer.is_service() || self.in_audience(viewer, publication)) {
                for topic in wanted {
                    let (count, latest) = topics.entry(topic).or_insert((0, Time::MIN));
                    (*count, *latest) = (*count + 1, publication.made_at().max(*latest));
                }
            }
        }
        topics
    }

    /// The selections of the user's content subscriptions that have not expired, including shared ones.
    fn selections_of<'a>(&'a self, user: &'a User, now: Time) -> impl Iterator<Item = &'a Selection> {
        let shared = self.shared.values().filter(|row| row.who.includes(user)).map(|row| &row.record);
        let records = user.subscriptions.values().map(|row| &row.record).chain(shared);
        records.filter_map(move |record| match &record.kind {
            SubscriptionKind::Content(selection) if !now.has_reached(record.expires_at) => Some(&**selection),
            _ => None,
        })
    }

    pub fn feed_filters<'a>(&'a self, user: &'a User, now: Time) -> Vec<&'a Condition> {
        self.selections_of(user, now).flat_map(|selection| &selection.filter).collect()
    }

    /// The live publications that fit one of the user's content subscriptions, newest first.
    pub fn feed<'a>(
        &'a self,
        user: &'a User,
        reader: ReaderState<'a>,
        older_than: Option<Time>,
        now: Time,
    ) -> impl Iterator<Item = &'a Arc<Publication>> {
        let (viewer, selections) = (Viewer::User(user), Vec::from_iter(self.selections_of(user, now)));
        // Keys rise with the time of making.
        let older = self.publications.all().take_while(|each| older_than.is_none_or(|time| each.created_at < time));
        Vec::from_iter(older).into_iter().rev().filter(move |publication| {
            let inputs = FilterInputs { reader, ..FilterInputs::new(self, viewer) }.about(publication);
            let fits = |selection: &&'a Selection| {
                let mut places = publication.places.iter().filter_map(|key| self.known_place(viewer, *key)).peekable();
                inputs.fits_anyone(selection)
                    && match places.peek() {
                        Some(_) => places.any(|place| inputs.at(Some(place)).fits_reader(selection)),
                        None => inputs.fits_reader(selection),
                    }
            };
            self.is_live(publication, now) && selections.iter().any(fits) && inputs.in_audience()
        })
    }
}
