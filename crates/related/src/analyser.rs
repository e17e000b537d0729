//! Matches new publications against the profiles of those who have a `related` subscription.

use std::{
    collections::{BTreeSet, VecDeque, hash_map::Entry},
    sync::{Arc, Weak},
};

use foldhash::{HashMap, HashSet};
use parking_lot::RwLock;
use waypost_engine::{Account, Analysis, Catalog, KeyMap, Publication, Suggestion, User, Viewer};
use waypost_model::{Body, Id, PublicationKey, Refusal, Time, UserKey};

use crate::{Document, Inboxes, Index, Profile, Sent, bag::Bag, index, inverted_index::InvertedIndex, sent};

const THRESHOLD_BY_WORDS: f32 = 0.15;
/// The default threshold with embeddings. It is higher than with words, since any two texts have some meaning in
/// common.
const THRESHOLD_BY_MEANING: f32 = 0.25;
/// An analysis ends at this many publications or at `MAX_SUGGESTIONS`, which bounds the engine's command.
const MAX_PUBLICATIONS: usize = 64;
const MAX_SUGGESTIONS: usize = 4096;
/// How many profiles that have only drifted are made again in one analysis. Otherwise each edit would remake them all.
const MAX_REFRESHES: usize = 16;

#[derive(Default)]
pub struct Analyser {
    users: KeyMap<UserKey, User>,
    publications: KeyMap<PublicationKey, Publication>,
    /// The publications that have yet to be matched, by when they were first live.
    news: BTreeSet<(Time, PublicationKey)>,
    readers: InvertedIndex<UserKey, Reader>,
    /// The readers whose profiles must be made again before the next match.
    changed: HashSet<UserKey>,
    /// The readers who have yet to be checked for drift in this round.
    unchecked: VecDeque<UserKey>,
}

struct Reader {
    profile: Profile,
    /// The lowest threshold among the reader's subscriptions.
    threshold: f32,
    /// The versions that the profile was made from.
    versions: Vec<(PublicationKey, Weak<Publication>)>,
    inputs: ProfileInputs,
}

/// What a profile was made from, besides ratings. When any of it changes, the profile has drifted.
#[derive(PartialEq)]
struct ProfileInputs {
    last_seq: u64,
    revisions: u64,
    /// A number that rises whenever the space has grown by a tenth.
    size_class: u32,
}

impl AsRef<Bag> for Reader {
    fn as_ref(&self) -> &Bag {
        &self.profile.bag
    }
}

/// What profiles are made from. The index is locked for one step at a time, since recommendations wait for its writers.
struct Sources<'a> {
    catalog: &'a Catalog,
    index: &'a RwLock<Index>,
    inboxes: &'a dyn Inboxes,
    now: Time,
}

/// What each reader has had: the publications that other subscriptions listed, and the fingerprints of suggestions.
type AlreadySent = HashMap<UserKey, (HashSet<PublicationKey>, HashSet<u128>)>;

impl Analyser {
    /// Matches the next publications after the catalog's cursor, if there are any. The index must have followed that
    /// catalog.
    pub fn analyse(
        &mut self,
        catalog: &Catalog,
        index: &RwLock<Index>,
        inboxes: &dyn Inboxes,
        now: Time,
    ) -> Result<Option<Analysis>, Refusal> {
        self.follow(catalog);
        let sources = Sources { catalog, index, inboxes, now };
        for user in Vec::from_iter(self.changed.iter().copied()) {
            self.make_profile(user, &sources)?;
        }
        let Some(&(last, _)) = self.news.iter().take(MAX_PUBLICATIONS).next_back() else { return Ok(None) };
        self.refresh_without_likes(&sources)?;
        self.refresh_some(&sources)?;

        let batch = Vec::from_iter(self.news.iter().copied().take_while(|(first_live, _)| *first_live <= last));
        let (mut analysis, mut had) =
            (Analysis { through: catalog.analysed, suggestions: Vec::new() }, AlreadySent::default());
        for &(first_live, key) in &batch {
            if analysis.suggestions.len() >= MAX_SUGGESTIONS && first_live > analysis.through {
                break;
            }
            for user in self.close_readers(key, &index.read()) {
                analysis.suggestions.extend(self.suggest(user, key, &batch, &mut had, &sources)?);
            }
            analysis.through = first_live;
        }
        Ok(Some(analysis))
    }

    fn follow(&mut self, catalog: &Catalog) {
        let (users, publications) = (catalog.users.by_key(), catalog.publications.by_key());
        for key in users.differences(&self.users).into_iter().map(UserKey) {
            if users.get(key).is_some_and(|user| user.related_subscriptions().next().is_some()) {
                self.changed.insert(key);
            } else {
                self.changed.remove(&key);
                self.readers.set(key, None);
            }
        }
        let edited = publications.differences(&self.publications).into_iter().map(PublicationKey);
        self.news.extend(edited.filter_map(|key| Some((publications.get(key)?.first_live?, key))));
        self.news = self.news.split_off(&(catalog.analysed, PublicationKey(u64::MAX)));
        (self.users, self.publications) = (users.clone(), publications.clone());
    }

    fn make_profile(&mut self, key: UserKey, sources: &Sources<'_>) -> Result<(), Refusal> {
        let Some(user) = sources.catalog.users.get(key) else { return Ok(()) };
        let (inputs, sent) = (sources.inputs(key), Sent::to(user, sources.inboxes)?);
        let index = sources.index.read();
        let profile = index.profile(sources.catalog, user, &sent, sources.now);
        let version = |(key, _): &(PublicationKey, f32)| Some((*key, Arc::downgrade(&index.get(*key)?.publication)));
        let threshold = thresholds(user, &profile).map(|(_, threshold)| threshold).fold(f32::MAX, f32::min);
        let versions = profile.sources.iter().filter_map(version).collect();
        self.readers.set(key, Some(Reader { profile, threshold, versions, inputs }));
        self.changed.remove(&key);
        Ok(())
    }

    /// Remakes the profiles of readers with no likes. Those depend only on what was sent, so they can't wait for their
    /// turn.
    fn refresh_without_likes(&mut self, sources: &Sources<'_>) -> Result<(), Refusal> {
        let was_sent_more = |(key, reader): &(UserKey, &Reader)| {
            !reader.profile.has_likes() && reader.inputs.last_seq != sources.inboxes.last_seq(*key)
        };
        let keys = Vec::from_iter(self.readers.all().filter(was_sent_more).map(|(key, _)| key));
        keys.into_iter().try_for_each(|key| self.make_profile(key, sources))
    }

    /// Remakes a few drifted profiles. Readers take turns, so each is reached however busy the others are.
    fn refresh_some(&mut self, sources: &Sources<'_>) -> Result<(), Refusal> {
        let waiting: HashSet<UserKey> = self.unchecked.iter().copied().collect();
        self.unchecked.extend(self.readers.all().map(|(key, _)| key).filter(|key| !waiting.contains(key)));
        let mut refreshes = 0;
        while refreshes < MAX_REFRESHES
            && let Some(key) = self.unchecked.pop_front()
        {
            if self.readers.get(key).is_some_and(|reader| reader.inputs != sources.inputs(key)) {
                self.make_profile(key, sources)?;
                refreshes += 1;
            }
        }
        Ok(())
    }

    /// The readers whose profiles are close to a publication, in order of key.
    fn close_readers(&self, key: PublicationKey, index: &Index) -> Vec<UserKey> {
        let Some(document) = index.get(key) else { return Vec::new() };
        let score = scorer(document, index);
        let close = self.readers.dots(&document.bag).filter(|(_, each, words)| score(each, *words) >= each.threshold);
        let mut users = Vec::from_iter(close.map(|(user, ..)| user));
        users.sort_unstable();
        users
    }

    fn suggest(
        &mut self,
        user: UserKey,
        key: PublicationKey,
        batch: &[(Time, PublicationKey)],
        had: &mut AlreadySent,
        sources: &Sources<'_>,
    ) -> Result<Option<Suggestion>, Refusal> {
        let catalog = sources.catalog;
        let Some((owner, publication)) = catalog.users.get(user).zip(catalog.publications.get(key)) else {
            return Ok(None);
        };
        let account = Account::for_suggestion(Viewer::User(owner));
        let is_wanted = |id: &Id| catalog.may_suggest(owner, id, publication, account.as_ref());
        if !owner.related_subscriptions().any(|(row, _)| is_wanted(&row.id)) {
            return Ok(None);
        }
        // A publication that the profile was made from may no longer be readable by its reader.
        if self.readers.get(user).is_some_and(|reader| reader.is_outdated(catalog)) {
            self.make_profile(user, sources)?;
        }
        let (listed, suggested) = match had.entry(user) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(sources.had(owner, batch)?),
        };
        let index = sources.index.read();
        let Some((reader, document)) = self.readers.get(user).zip(index.get(key)) else { return Ok(None) };
        let score = scorer(document, &index)(reader, reader.profile.bag.dot(&document.bag));
        let met = thresholds(owner, &reader.profile).filter(|(id, threshold)| score >= *threshold && is_wanted(id));
        let subscriptions = Vec::from_iter(met.map(|(id, _)| id.clone()));
        let is_news = !subscriptions.is_empty()
            && score > 0.0
            && !listed.contains(&key)
            && reader.profile.has_reason_for(document)
            && document.passes(catalog, |version| catalog.in_audience(Viewer::User(owner), version))
            && !suggested.contains(&document.fingerprint);
        Ok(is_news.then(|| Suggestion {
            user,
            subscriptions,
            fingerprint: document.fingerprint,
            likeness: index.likeness(&reader.profile, document, score),
        }))
    }
}

fn thresholds<'a>(user: &'a User, profile: &Profile) -> impl Iterator<Item = (&'a Id, f32)> + use<'a> {
    let default = if profile.vector.is_some() { THRESHOLD_BY_MEANING } else { THRESHOLD_BY_WORDS };
    user.related_subscriptions()
        .map(move |(row, related)| (&row.id, related.threshold.map_or(default, |own| own as f32)))
}

/// Gives a reader's score from that of the words alone.
fn scorer(document: &Document, index: &Index) -> impl Fn(&Reader, f32) -> f32 + use<> {
    let centred = document.vector.as_ref().map(|vector| index.public_sum.centre().blend([(vector, 1.0)]));
    move |reader, words| {
        index::score(words, centred.as_ref().zip(reader.profile.vector.as_ref()).map(|(one, other)| one.dot(other)))
    }
}

impl Reader {
    fn is_outdated(&self, catalog: &Catalog) -> bool {
        self.versions
            .iter()
            .any(|(key, version)| catalog.publications.get(*key).map(Arc::as_ptr) != Some(version.as_ptr()))
    }
}

impl Sources<'_> {
    fn inputs(&self, user: UserKey) -> ProfileInputs {
        let (last_seq, index) = (self.inboxes.last_seq(user), self.index.read());
        ProfileInputs { last_seq, revisions: index.revisions, size_class: (index.public_count as f32).log(1.1) as u32 }
    }

    fn had(
        &self,
        user: &User,
        batch: &[(Time, PublicationKey)],
    ) -> Result<(HashSet<PublicationKey>, HashSet<u128>), Refusal> {
        let news: HashSet<PublicationKey> = batch.iter().map(|(_, key)| *key).collect();
        let (mut listed, mut known) = (HashSet::default(), Vec::from_iter(user.ratings.keys().copied()));
        let since = batch.first().map_or(self.now, |(first_live, _)| *first_live);
        sent::visit_back_to(since, user.key, self.inboxes, |body| match body {
            Body::Items { items, .. } => listed.extend(items.iter().filter(|key| news.contains(key))),
            Body::Related(likeness) => known.push(likeness.publication),
            _ => {}
        })?;
        let index = self.index.read();
        let may_read = |version: &Publication| self.catalog.may_read(Viewer::User(user), version, self.now);
        let known =
            known.into_iter().filter_map(|key| index.get(key)).filter(|each| each.passes(self.catalog, may_read));
        Ok((listed, known.map(|each| each.fingerprint).collect()))
    }
}
