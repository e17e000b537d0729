//! Follows an index of CAP messages: fetches the entries that are new, and applies them.

use std::time::{Duration, Instant};

use bytes::Bytes;
use foldhash::HashMap;
use futures_util::{StreamExt, stream};
use waypost_cap::{CapError, Entry, MAX_BYTES, Reading};
use waypost_channels::{Conditions, Document};
use waypost_engine::{Catalog, Poll, commands};
use waypost_model::{Code, Refusal, RefusedEntry};

use super::{Context, MAX_REFUSED_SHOWN, shortened};

/// The pointer of a refusal for an area that can't be found.
const AREA: &str = "/info/area";
const FETCHES_AT_ONCE: usize = 4;
/// A long index is worked through in parts, so that a new alert at its top does not wait for the rest.
const LONGEST_POLL: Duration = Duration::from_secs(20);
const RETRY_REFUSED_AFTER: Duration = Duration::from_secs(300);
/// An entry that did not arrive waits this many times as long as its fetch took, so one that hangs delays few polls.
const PAUSE_FACTOR: u32 = 10;

/// Reads a CAP message, with the space's places for its geocodes. It may take a while.
pub fn read_cap(catalog: &Catalog, bytes: &[u8]) -> Result<Reading, Refusal> {
    let find_place = |alias: &str| {
        let place = catalog.place_with_alias(alias)?;
        Some((place.id.clone(), place.record.shape.clone().map(|area| area.0)))
    };
    waypost_cap::read(bytes, find_place).map_err(|error| {
        let refusal = Refusal::new(Code::InvalidCap, error.to_string());
        if matches!(error, CapError::NoArea(_)) { refusal.at(AREA) } else { refusal }
    })
}

/// What is known of an index. It is only in memory, since applying a message again changes nothing.
#[derive(Default)]
pub(crate) struct Feed {
    conditions: Conditions,
    /// Newest first.
    entries: Vec<Entry>,
    /// The body, if the source's URL is itself a message.
    message: Option<Bytes>,
    /// By URL.
    tries: HashMap<String, Try>,
}

struct Try {
    version: String,
    at: Instant,
    /// How long the fetch took.
    took: Duration,
    /// How many places the space had. A new one may be an area that was missing.
    places: usize,
    fault: Option<Fault>,
}

struct Fault {
    cause: String,
    /// The message did not arrive, or the space was busy, so it is soon tried again.
    is_passing: bool,
    /// The message is sound, but no place has its geocodes. That is usual in a feed for a wider region.
    is_elsewhere: bool,
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        let is_elsewhere = refusal.pointer.as_deref() == Some(AREA);
        Self { is_elsewhere, is_passing: refusal.code.status() >= 429, cause: refusal.detail }
    }
}

impl Feed {
    pub async fn poll(&mut self, context: &Context, url: &str) -> Poll {
        if let Err(cause) = self.read_index(context, url).await {
            // Nothing is left untried, so the next poll waits its turn.
            (self.conditions, self.entries) = Default::default();
            return Poll::Failed(shortened(&cause));
        }
        self.apply_entries(context).await;
        let faults = self.entries.iter().filter_map(|entry| Some((entry, self.tries.get(&entry.url)?.fault.as_ref()?)));
        let faults = Vec::from_iter(faults);
        let is_newest_missing =
            faults.first().is_some_and(|(entry, fault)| fault.is_passing && Some(*entry) == self.entries.first());
        let is_all_unreadable = faults.iter().filter(|(_, fault)| !fault.is_elsewhere).count() == self.entries.len();
        if let Some((_, fault)) = faults.first().filter(|_| is_newest_missing || is_all_unreadable) {
            return Poll::Failed(shortened(&format!("the newest entry could not be used: {}", fault.cause)));
        }
        let refused = |(entry, fault): (&Entry, &Fault)| RefusedEntry {
            address: shortened(&entry.url),
            cause: shortened(&fault.cause),
        };
        let refused = faults.into_iter().take(MAX_REFUSED_SHOWN).map(refused).collect();
        Poll::Read { entries: self.entries.len() as u64, refused, dropped: None }
    }

    pub fn has_untried_entries(&self) -> bool {
        self.entries.iter().any(|entry| !self.tries.contains_key(&entry.url))
    }

    async fn read_index(&mut self, context: &Context, url: &str) -> Result<(), String> {
        let fetched = context.delivery.providers.fetch_if_changed(url, &self.conditions, MAX_BYTES).await?;
        let Some(Document { url, body, conditions }) = fetched else { return Ok(()) };
        let read = context.host.scan(move || {
            Ok(match waypost_cap::read_index(&body, &url) {
                Err(_) if waypost_cap::is_message(&body) => {
                    Ok((vec![Entry { url, version: String::new() }], Some(body)))
                }
                index => index.map(|entries| (entries, None)),
            })
        });
        let (entries, message) = read.await.map_err(|refusal| refusal.detail)?.map_err(|error| error.to_string())?;
        let mut tries = if message == self.message { std::mem::take(&mut self.tries) } else { HashMap::default() };
        let unchanged =
            |entry: &Entry| tries.remove_entry(&entry.url).filter(|(_, tried)| tried.version == entry.version);
        self.tries = entries.iter().filter_map(unchanged).collect();
        (self.conditions, self.entries, self.message) = (conditions, entries.into_iter().rev().collect(), message);
        Ok(())
    }

    /// The newest go first, so that no one is sent an alert that a later entry has replaced or cancelled.
    async fn apply_entries(&mut self, context: &Context) {
        let (places, started, message) = (context.space.catalog().places.count(), Instant::now(), &self.message);
        let is_due = |tried: &Try| {
            let has_waited = tried.places != places || tried.at.elapsed() >= RETRY_REFUSED_AFTER;
            tried.fault.as_ref().is_some_and(|fault| {
                has_waited || (fault.is_passing && tried.at.elapsed() >= tried.took * PAUSE_FACTOR)
            })
        };
        let (mut due, again): (Vec<_>, Vec<_>) =
            self.entries.iter().cloned().partition(|entry| !self.tries.contains_key(&entry.url));
        due.extend(again.into_iter().filter(|entry| is_due(&self.tries[&entry.url])));
        let fetch = |entry: Entry| async move {
            let started = Instant::now();
            let body = match message {
                Some(body) => Ok(body.clone()),
                None => {
                    let providers = &context.delivery.providers;
                    let fetched = providers.fetch_if_changed(&entry.url, &Conditions::default(), MAX_BYTES).await;
                    fetched.map(|document| document.map(|document| document.body).unwrap_or_default())
                }
            };
            (entry, body, started.elapsed())
        };
        let mut fetched = stream::iter(due).map(fetch).buffered(FETCHES_AT_ONCE);
        while started.elapsed() < LONGEST_POLL
            && let Some((Entry { url, version }, body, took)) = fetched.next().await
        {
            let fault = match body {
                Ok(body) => apply(context, body).await.err().map(Fault::from),
                Err(cause) => Some(Fault { cause, is_passing: true, is_elsewhere: false }),
            };
            self.tries.insert(url, Try { version, at: Instant::now(), took, places, fault });
        }
    }
}

async fn apply(Context { host, space, .. }: &Context, body: Bytes) -> Result<(), Refusal> {
    let catalog = space.catalog();
    let Reading { message, warnings } = host.scan(move || read_cap(&catalog, &body)).await?;
    if let Some(message) = message {
        space.submit(host, commands::ApplyCap { message: Box::new(message), warnings })?.reply(host).await?;
    }
    Ok(())
}
