//! Prepares the hostile members: finds by trial the largest record that the server takes, and saves all that it may.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Map, Value, json};
use tokio::time::{sleep, timeout};

use super::bodies::TILES;
use super::connection::{Answer, Connection};
use crate::fences::drive::Peer;
use crate::fences::waypost::Waypost;
use crate::members::CALLS_IN_FLIGHT;

/// The time allowed for one call of the preparation, with its waits.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Call {
    pub method: &'static str,
    /// The path below the space.
    pub path: String,
    pub body: Value,
}

impl Call {
    pub fn new(method: &'static str, path: impl Into<String>, body: Value) -> Self {
        Self { method, path: path.into(), body }
    }
}

/// A kind of record, which can be made in any size.
pub struct RecordKind<'s> {
    /// The kind's name in the figures.
    name: &'static str,
    sizes: RangeInclusive<u32>,
    pub most: u32,
    /// Saves the record with this number and size.
    call: Box<dyn Fn(u32, u32) -> Call + 's>,
}

impl<'s> RecordKind<'s> {
    pub fn new(
        name: &'static str,
        sizes: RangeInclusive<u32>,
        most: u32,
        call: impl Fn(u32, u32) -> Call + 's,
    ) -> Self {
        Self { name, sizes, most, call: Box::new(call) }
    }
}

/// The size of one kind's records, and how many the first member saved.
#[derive(Clone, Copy, Default)]
pub struct Held {
    pub size: u32,
    pub count: u32,
}

pub struct Member {
    pub token: String,
    connection: Connection,
    /// The paths of the records that they made by POST.
    pub paths: Vec<String>,
}

pub struct Members<'a> {
    space: &'a Waypost<'a>,
    pub all: Vec<Member>,
    /// For each kind of record, its size and how many records they hold together.
    pub holdings: Map<String, Value>,
}

impl<'a> Members<'a> {
    /// Lets in this many guests. Rates are lifted until [`restore_rates`](Self::restore_rates), as if they took their time.
    pub async fn admit(space: &'a Waypost<'a>, count: u32) -> anyhow::Result<Self> {
        let mut members = Self { space, all: Vec::new(), holdings: Map::new() };
        space.client.put(&[], &json!({"member_rate_per_s": 0, "guests": true, "guests_per_minute": count})).await?;
        let admit_one = async |_| {
            let mut guest =
                Member { token: String::new(), connection: Connection::to(space.address()), paths: Vec::new() };
            let made = guest.require(space, &Call::new("POST", "guests", json!({}))).await?;
            guest.token = made["token"].as_str().context("a guest got no token")?.to_owned();
            anyhow::Ok(guest)
        };
        members.all = stream::iter(0..count).map(admit_one).buffered(CALLS_IN_FLIGHT).try_collect().await?;
        Ok(members)
    }

    pub async fn lift_rates(&self) -> anyhow::Result<()> {
        Ok(self.space.client.put(&[], &json!({"member_rate_per_s": 0, "guests": true})).await.map(drop)?)
    }

    pub async fn restore_rates(&self) -> anyhow::Result<()> {
        Ok(self.space.client.put(&[], &json!({"guests": true})).await.map(drop)?)
    }

    /// A call by the first member, which must succeed.
    pub async fn require(&mut self, call: &Call) -> anyhow::Result<Value> {
        self.all[0].require(self.space, call).await
    }

    /// The largest of the sizes that the server takes. It must take the smallest.
    pub async fn largest(&mut self, sizes: RangeInclusive<u32>, call: impl Fn(u32) -> Call) -> anyhow::Result<u32> {
        let (space, member) = (self.space, &mut self.all[0]);
        let (mut taken, mut refused) = (*sizes.start(), sizes.end() + 1);
        let mut size = taken;
        loop {
            let (call, is_smallest) = (call(size), size == *sizes.start());
            let answer = member.call(space, &call).await?;
            if answer.is_success() {
                taken = size;
                if let Some(path) = path_of_new(&call, &answer) {
                    member.require(space, &Call::new("DELETE", path, Value::Null)).await?;
                }
            } else {
                ensure!(!is_smallest && is_past_a_limit(&answer), answer.unexpected());
                refused = size;
            }
            if taken + 1 == refused {
                return Ok(taken);
            }
            // Doubling comes first, so that no body is much over its limit.
            size = (2 * taken + 1).min(taken.midpoint(refused));
        }
    }

    /// Each member saves records of the largest size until one is refused. The kinds take turns, since they may share
    /// a quota.
    pub async fn fill<const KINDS: usize>(
        &mut self,
        record_kinds: [RecordKind<'_>; KINDS],
    ) -> anyhow::Result<[Held; KINDS]> {
        let (space, mut largest) = (self.space, [Held::default(); KINDS]);
        for (record_kind, held) in record_kinds.iter().zip(&mut largest) {
            held.size = self.largest(record_kind.sizes.clone(), |size| (record_kind.call)(0, size)).await?;
        }
        let all = self.each(async |member| member.fill(space, &record_kinds, largest).await).await?;
        for (index, record_kind) in record_kinds.iter().enumerate() {
            let count: u32 = all.iter().map(|held| held[index].count).sum();
            self.holdings.insert(record_kind.name.to_owned(), json!({"size": largest[index].size, "count": count}));
        }
        Ok(all[0])
    }

    /// Follows a [`fill`](Self::fill) of shapes that lie on one another. A member who was stopped short of `most` swaps
    /// the last for tiles that lie side by side, which a limit on overlap takes.
    pub async fn spread(&mut self, most: u32, tile: impl Fn(u32) -> Call) -> anyhow::Result<()> {
        let space = self.space;
        let spread_one = async |member: &mut Member| {
            if member.paths.len() >= most as usize {
                return Ok((0, 0));
            }
            let swapped = member.delete_last(space).await?;
            let tiles =
                RecordKind::new("tiles", 0..=0, TILES.min(most - member.paths.len() as u32), |number, _| tile(number));
            let [held] = member.fill(space, &[tiles], [Held::default()]).await?;
            Ok((held.count, u32::from(swapped)))
        };
        let (counts, swapped): (Vec<u32>, Vec<u32>) = self.each(spread_one).await?.into_iter().unzip();
        let tiles = json!({"count": counts.iter().sum::<u32>(), "in_place_of": swapped.iter().sum::<u32>()});
        self.holdings.insert("tiles".to_owned(), tiles);
        Ok(())
    }

    /// Deletes what the first member made by POST.
    pub async fn clear(&mut self) -> anyhow::Result<()> {
        while self.all[0].delete_last(self.space).await? {}
        Ok(())
    }

    async fn each<T>(&mut self, work: impl AsyncFn(&mut Member) -> anyhow::Result<T>) -> anyhow::Result<Vec<T>> {
        stream::iter(&mut self.all).map(|member| work(member)).buffered(CALLS_IN_FLIGHT).try_collect().await
    }
}

impl Member {
    /// One who is refused their first record halves it, since a quota that all members share may be nearly full.
    async fn fill<const KINDS: usize>(
        &mut self,
        space: &Waypost<'_>,
        record_kinds: &[RecordKind<'_>; KINDS],
        mut held: [Held; KINDS],
    ) -> anyhow::Result<[Held; KINDS]> {
        let mut turns = VecDeque::from_iter(0..KINDS);
        while let Some(index) = turns.pop_front() {
            let (record_kind, Held { size, count }) = (&record_kinds[index], &mut held[index]);
            let call = (record_kind.call)(*count, *size);
            let answer = self.call(space, &call).await?;
            if answer.is_success() {
                self.paths.extend(path_of_new(&call, &answer));
                *count += 1;
                turns.extend((*count < record_kind.most).then_some(index));
            } else if !is_past_a_limit(&answer) {
                return Err(answer.unexpected());
            } else if *count == 0 && *size > *record_kind.sizes.start() {
                *size = (*size / 2).max(*record_kind.sizes.start());
                turns.push_back(index);
            }
        }
        Ok(held)
    }

    /// Returns whether there was a record to delete.
    async fn delete_last(&mut self, space: &Waypost<'_>) -> anyhow::Result<bool> {
        let Some(path) = self.paths.pop() else { return Ok(false) };
        self.require(space, &Call::new("DELETE", path, Value::Null)).await.map(|_| true)
    }

    async fn require(&mut self, space: &Waypost<'_>, call: &Call) -> anyhow::Result<Value> {
        let answer = self.call(space, call).await?;
        ensure!(answer.is_success(), answer.unexpected());
        Ok(answer.json())
    }

    /// Waits out `rate_limited` and a busy server.
    async fn call(&mut self, space: &Waypost<'_>, call: &Call) -> anyhow::Result<Answer> {
        let request = space.request(&self.token, call.method, &call.path, &call.body);
        let patiently = async {
            loop {
                // The server may have closed the connection after its last refusal.
                let answer = match self.connection.call(&request, true).await {
                    Ok(answer) => answer,
                    Err(_) => self.connection.call(&request, true).await?,
                };
                if answer.status != 503 && !answer.has_code("rate_limited") {
                    return Ok(answer);
                }
                sleep(answer.retry_after).await;
            }
        };
        timeout(PATIENCE, patiently)
            .await
            .with_context(|| format!("a member's {} {} stalled", call.method, call.path))?
    }
}

fn is_past_a_limit(answer: &Answer) -> bool {
    matches!(answer.status, 400 | 413) || answer.has_code("quota_exceeded")
}

/// The path of the record that a POST made.
fn path_of_new(call: &Call, answer: &Answer) -> Option<String> {
    let made = (call.method == "POST" && answer.status == 201).then(|| answer.json())?;
    Some(format!("{}/{}", call.path, made["id"].as_str()?))
}
