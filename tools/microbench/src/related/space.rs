//! A space and its index of texts, in this process.

use std::time::Instant;

use anyhow::{Context, anyhow};
use parking_lot::RwLock;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use waypost_bench::related::List;
use waypost_bench::related::work::{LIST_LENGTH, TOPIC, Work, reader};
use waypost_engine::{Caller, Catalog, Command, Quotas, Request, Space, Target};
use waypost_model::{
    Id, Notification, PublicationRecord, Refusal, RelatedRecord, Scope, Select, Selection, SpaceRecord,
    SubscriptionKind, SubscriptionRecord, Time, TopicPattern, UserKey,
};
use waypost_related::{Analyser, AttributeRoles, Backlog, Document, Inboxes, Index, ListOptions, Sent, Vector};

const NOW: Time = Time(1_800_000_000_000_000);
/// The length of all-MiniLM-L6-v2's vectors.
const DIMENSIONS: usize = 384;
/// The texts have no attributes, so none has a role.
pub const ROLES: &AttributeRoles = &AttributeRoles { creators: "", credit: "", year: "", language: "", ignored: &[] };

pub struct IndexedSpace {
    space: Space,
    backlog: Backlog,
    index: RwLock<Index>,
    has_vectors: bool,
}

/// These readers have no other subscription.
struct Empty;

impl Inboxes for Empty {
    fn last_seq(&self, _: UserKey) -> u64 {
        0
    }

    fn read(&self, _: UserKey, _: u64, _: usize) -> Result<Vec<Notification>, Refusal> {
        Ok(Vec::new())
    }
}

/// Stands in for a model's vector, since a model would take hours for all the texts. A search costs the same.
fn random_vector(seed: u64) -> Vector {
    let mut rng = StdRng::seed_from_u64(seed);
    Vector::unit(&[(); DIMENSIONS].map(|()| rng.random_range(-1.0..1.0)))
}

pub fn record(text: &str) -> PublicationRecord {
    PublicationRecord {
        topics: vec![Id::from_static(TOPIC)],
        text: Some(text.to_owned()),
        ..PublicationRecord::default()
    }
}

fn subscription() -> SubscriptionRecord {
    let selection = Selection { topics: vec![TopicPattern::everything()], filter: None, select: Select::Items };
    SubscriptionRecord {
        kind: SubscriptionKind::Related(RelatedRecord { selection, threshold: None }.into()),
        scope: Scope::Here,
        expires_at: None,
        when: None,
        schedule: None,
        max_per: None,
        repeat: None,
        channels: None,
    }
}

impl IndexedSpace {
    pub fn load(work: &Work, has_vectors: bool) -> anyhow::Result<Self> {
        let space = Space::create(Id::from_static("default"), SpaceRecord::default(), Quotas::default(), NOW);
        let mut local = Self { space, backlog: Backlog::default(), index: RwLock::default(), has_vectors };
        work.texts.iter().enumerate().try_for_each(|(number, text)| local.publish(&number.to_string(), text))?;
        for (number, likes) in work.likes.iter().enumerate() {
            let user = Id::new(&reader(number))?;
            local.apply(Command::PutUser { id: user.clone(), record: Box::default() })?;
            for liked in likes {
                let publication = Id::new(&liked.to_string())?;
                local.apply(Command::Rate { user: user.clone(), publication, liked: Some(true) })?;
            }
            local.apply(Command::PutSubscription {
                user,
                id: Id::from_static("more"),
                record: subscription().into(),
            })?;
        }
        local.catch_up();
        Ok(local)
    }

    fn apply(&mut self, command: Command) -> anyhow::Result<()> {
        let reply = self.space.apply(Request { caller: Caller::Administrator, command, retry: None, basis: None }, NOW);
        self.space.take_outcome();
        reply.map(drop).map_err(|refusal| anyhow!("the engine refused a command: {}", refusal.detail))
    }

    fn publish(&mut self, id: &str, text: &str) -> anyhow::Result<()> {
        self.apply(Command::SavePublication {
            target: Target::Named(Id::new(id)?),
            record: record(text).into(),
            notify: false,
        })
    }

    fn catch_up(&mut self) -> Catalog {
        let catalog = self.space.snapshot();
        self.backlog.follow(&catalog);
        for (key, publication) in self.backlog.take(usize::MAX) {
            let vector = self.has_vectors.then(|| random_vector(key.0));
            self.index.get_mut().set(key, publication.map(|publication| Document::new(publication, vector, ROLES)));
        }
        catalog
    }

    /// The recommendations for the reader with this number, from the index or from an exact scan.
    pub fn recommend(&self, number: usize, by_scan: bool) -> anyhow::Result<List> {
        let (catalog, index, started) = (&self.space.snapshot(), self.index.read(), Instant::now());
        let user = catalog.users.named(&reader(number)).context("a reader is missing")?;
        let (profile, known) =
            (index.profile(catalog, user, &Sent::default(), NOW), Vec::from_iter(user.ratings.keys().copied()));
        let scores = if by_scan { index.scores_by_scan(&profile) } else { index.scores(&profile) };
        let options =
            ListOptions { catalog, limit: LIST_LENGTH, variety: 0.0, known: &known, sent: &[], admits: &|_| true };
        let found = index.list(&profile, &scores, &options);
        let texts =
            found.iter().filter_map(|each| catalog.publications.get(each.publication)?.id.as_str().parse().ok());
        Ok(List { texts: texts.collect(), took_ms: started.elapsed().as_secs_f64() * 1e3 })
    }

    /// For each text, the milliseconds from its commit to its suggestions. And how many of those there were in all.
    pub fn match_news(&mut self, news: &[String]) -> anyhow::Result<(Vec<f64>, usize)> {
        let (mut analyser, mut times_ms, mut suggestions) = (Analyser::default(), Vec::new(), 0);
        let failed = |refusal: Refusal| anyhow!(refusal.detail);
        // This makes the profiles.
        analyser.analyse(&self.space.snapshot(), &self.index, &Empty, NOW).map_err(failed)?;
        for (number, text) in news.iter().enumerate() {
            self.publish(&format!("new{number}"), text)?;
            let started = Instant::now();
            let analysis = analyser.analyse(&self.catch_up(), &self.index, &Empty, NOW).map_err(failed)?;
            times_ms.push(started.elapsed().as_secs_f64() * 1e3);
            let analysis = analysis.context("a new text was not analysed")?;
            suggestions += analysis.suggestions.len();
            self.apply(Command::Suggest(analysis.into()))?;
        }
        Ok((times_ms, suggestions))
    }
}
