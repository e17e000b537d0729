//! [`Space`]: the way into the engine.

mod clock;
mod dispatch;
mod reads;
mod reports;
mod restore;

use std::sync::Arc;

use waypost_model::{
    Attrs, Change, Code, CursorRow, Id, PositionRow, Refusal, Row, SpaceRecord, SpaceRow, Time, Timeline, UserKey,
    Version,
};

use crate::{
    catalog::Caller,
    catalog::{Catalog, Publication, RecordId, Viewer},
    command::{Basis, Command, FromDisk, Lookup, Reply, Request, Target},
    partition::Partition,
    records::{Editor, Records, Save, audit::Before, only_withdraws},
    rules::{Quotas, Rules},
    subscriptions::Match,
    transaction::Transaction,
};

/// One space's state, and the rules that change it. It does no I/O and reads no clock.
///
/// # Driving a space
///
/// 1. Make one with [`create`](Self::create), or with [`restore`](Self::restore) from its stored rows. After a restore,
///    call [`note_start`](Self::note_start) and [`step_clock`](Self::step_clock) with the real time.
/// 2. Pass each request to [`apply`](Self::apply) with the current time. If [`lookup_for`](Self::lookup_for) names
///    something on the disk, read it and use [`apply_knowing`](Self::apply_knowing).
/// 3. After one request or many, call [`take_outcome`](Self::take_outcome) and store its changes as one atomic commit.
///    Only then give out the replies, and show readers the new catalog.
/// 4. Call [`advance`](Self::advance) at [`next_deadline`](Self::next_deadline), and [`mark_time`](Self::mark_time) at
///    [`next_mark`](Self::next_mark). Store their outcomes in the same way.
///
/// A panic means that an invariant is broken. Drop the space, and restore it from the store.
///
/// ```
/// use waypost_engine::{Caller, Command, Destination, Quotas, Reply, Report, Request, Space, Target};
/// use waypost_model::{Id, SpaceRecord, Time};
///
/// let (id, now) = (Id::from_static, Time(1_800_000_000_000_000));
/// let request = |command| Request { caller: Caller::Administrator, command, retry: None, basis: None };
/// let mut space = Space::create(id("museum"), SpaceRecord::default(), Quotas::default(), now);
///
/// space.apply(request(Command::PutUser { id: id("ann"), record: Box::default() }), now)?;
/// space.apply(request(Command::SavePlace { target: Target::Named(id("hall")), record: Box::default() }), now)?;
/// let report = Report { to: Some(Destination::Place(id("hall"))), ..Report::of(id("ann")) };
/// let reply = space.apply(request(Command::Report(report)), now)?;
/// assert!(matches!(reply, Reply::Reported(reported) if reported.places == [id("hall")]));
///
/// // Store `outcome.changes` before anyone gets a reply.
/// let outcome = space.take_outcome();
/// assert!(outcome.catalog.is_some_and(|catalog| catalog.places.named("hall").is_some()));
/// // Ann times out unless she reports again.
/// assert!(space.next_deadline() > Some(now));
/// # Ok::<(), waypost_model::Refusal>(())
/// ```
#[derive(Debug)]
pub struct Space {
    /// The records and their indexes. A report only reads them.
    rules: Rules,
    /// What only commands on records use.
    records: Records,
    /// The users, with their subscriptions and inboxes.
    partition: Partition,
    /// The time, the timers, and the changes that are yet to be stored.
    tx: Transaction,
    /// When the time was last stored for readers.
    marked_at: Time,
}

/// All that commands have done since the last outcome. It is stored whole, before any of them is answered.
#[derive(Debug)]
pub struct Outcome {
    pub changes: Vec<Change>,
    /// The new catalog, if it changed.
    pub catalog: Option<Catalog>,
}

impl Space {
    pub fn create(id: Id, record: SpaceRecord, quotas: Quotas, now: Time) -> Self {
        let mut timeline = Timeline::default();
        timeline.began = Some(now);
        let row = Arc::new(SpaceRow { id, timeline, record, expired_before: Time::MIN, deleted: false, jwt: None });
        let mut tx = Transaction::default();
        tx.set_now(now);
        tx.begin_command(&row.timeline);
        tx.put(Row::Space(row.clone()));
        Self::empty(row, quotas, tx)
    }

    fn empty(row: Arc<SpaceRow>, quotas: Quotas, tx: Transaction) -> Self {
        let (records, partition) = Default::default();
        Self { rules: Rules::new(row, quotas), records, partition, marked_at: tx.now(), tx }
    }

    fn editor(&mut self) -> Editor<'_> {
        Editor::new(&mut self.rules, &mut self.records, &mut self.partition, &mut self.tx)
    }

    fn begin_command(&mut self) {
        self.tx.begin_command(self.rules.timeline());
    }

    /// Fires the timers that are due, then applies the request. A refused request changes nothing.
    pub fn apply(&mut self, request: Request, now: Time) -> Result<Reply, Refusal> {
        self.apply_knowing(request, &FromDisk::default(), now)
    }

    /// Like [`apply`](Self::apply), for a request that needs a [lookup](Self::lookup_for), with what that found.
    pub fn apply_knowing(&mut self, mut request: Request, disk: &FromDisk, now: Time) -> Result<Reply, Refusal> {
        self.advance(now);
        let user = self.rules.catalog().authenticate(request.caller)?.cloned();
        let viewer = user.as_deref().map_or(Viewer::Administrator, Viewer::User);
        self.begin_command();
        self.partition.set_cause(&self.rules, &mut self.tx, viewer.member());
        self.partition.begin_request();
        if let (Caller::Token(hash), Some(user)) = (request.caller, &user)
            && let Some(device) = self.rules.catalog().token_devices.get(&hash)
        {
            request.command.name_device(&user.id, device);
        }
        let (catalog, command) = (self.rules.catalog(), &request.command);
        if let Some(retry) = &request.retry
            && let Some(reply) = self.records.replies.replay(catalog, viewer, (retry, command), self.tx.now())
        {
            return reply;
        }
        if command.addresses_others() {
            viewer.require_not_banned()?;
        }
        request.basis.iter().try_for_each(|basis| self.check_basis(basis))?;
        if !only_withdraws(catalog, command) {
            self.partition.meter(&self.rules, &self.tx).check_own_inbox()?;
        }
        let audited = Before::command(&self.rules, viewer, command);
        let keeps_places = request.basis.is_some_and(|basis| basis.keeps_places);
        let reply = self.dispatch(viewer, request.command, disk, keeps_places)?;
        if let Some(before) = audited {
            before.write_entry(&self.rules, &mut self.tx, viewer, request.caller);
        }
        self.editor().end_command();
        if let Some(retry) = request.retry {
            self.records.replies.save(&self.rules, &mut self.tx, viewer, retry, &reply);
        }
        Ok(reply)
    }

    /// Refuses a request that was worked out from a record that has changed since.
    fn check_basis(&self, basis: &Basis) -> Result<(), Refusal> {
        let version = match &basis.record {
            RecordId::Context(user) => {
                self.rules.user_key(user).map(|user| Version::of(self.partition.users()[user].context()))
            }
            record => self.rules.catalog().version(record),
        };
        if version == basis.version {
            return Ok(());
        }
        Err(Refusal::new(Code::PreconditionFailed, "another call changed the record meanwhile"))
    }

    /// Receipts and comments are on disk. For a request that needs some, the caller stores all that is pending, reads
    /// them, and passes them to [`apply_knowing`](Self::apply_knowing) with no command or timer in between.
    pub fn lookup_for(&self, request: &Request) -> Option<Lookup> {
        let catalog = self.rules.catalog();
        let recipients_of = |id: &Id, are_needed: &dyn Fn(&Publication) -> bool| {
            let (viewer, publication) = (catalog.viewer(request.caller).ok()?, catalog.publications.named(id)?);
            (viewer.manages(publication) && are_needed(publication)).then(|| Lookup::Recipients(vec![publication.key]))
        };
        match &request.command {
            Command::SavePublication { target: Target::Named(id), record, notify } => {
                recipients_of(id, &|old| Save::needs_deliveries(old, record, *notify))
            }
            Command::DeletePublication { id, notify: true } | Command::CancelPublication { id, .. } => {
                recipients_of(id, &|old| old.cancellation().is_none())
            }
            Command::ApplyCap { message, .. } => Some(self.records.cap.publications_affected_by(message))
                .filter(|keys| !keys.is_empty())
                .map(Lookup::Recipients),
            Command::DeleteComment { publication, key, .. }
            | Command::Flag { publication, comment: Some((key, _)), .. } => {
                Some(Lookup::Comment(catalog.publications.named(publication)?.key, *key))
            }
            _ => None,
        }
    }

    /// Fires each timer that is due, as a command of its own at its own time. It never turns the time back; only
    /// [`step_clock`](Self::step_clock) does.
    pub fn advance(&mut self, now: Time) {
        while self.fire_next_timer(now) {}
        self.tx.set_now(self.now().max(now));
    }

    /// Fires one timer, and returns whether one was due. A caller with many to catch up on can store outcomes in
    /// between.
    pub fn fire_next_timer(&mut self, now: Time) -> bool {
        let Some((due, timer)) = self.tx.timers.pop_due(self.tx.now().max(now)) else { return false };
        self.tx.set_now(self.now().max(due));
        self.begin_command();
        self.partition.set_cause(&self.rules, &mut self.tx, None);
        let mut editor = self.editor();
        editor.fire(timer);
        editor.end_command();
        true
    }

    /// When the next timer is due.
    pub fn next_deadline(&self) -> Option<Time> {
        self.tx.timers.next_due()
    }

    /// How many changes the next [`Outcome`] would hold.
    pub fn pending_changes(&self) -> usize {
        self.tx.pending()
    }

    pub fn take_outcome(&mut self) -> Outcome {
        self.partition.totals_mut().store_changes(&mut self.tx);
        self.rules.count_changes(&mut self.tx);
        let (changes, has_catalog_changes) = self.tx.take();
        Outcome { changes, catalog: has_catalog_changes.then(|| self.snapshot()) }
    }

    /// A copy of the catalog as it is now, including changes that are not stored yet.
    pub fn snapshot(&self) -> Catalog {
        Catalog { as_of: self.now(), ..self.rules.catalog().clone() }
    }

    pub fn is_deleted(&self) -> bool {
        self.rules.catalog().space.deleted
    }

    /// Every user's position. Later changes come as rows in an [`Outcome`].
    pub fn positions(&self) -> impl Iterator<Item = &PositionRow> {
        self.partition.users().positions()
    }

    /// Every context that is not empty. Later changes come as rows in an [`Outcome`].
    pub fn contexts(&self) -> impl Iterator<Item = (UserKey, &Attrs)> {
        self.partition.users().contexts()
    }

    /// Tells a restored space that the server is back. For a while, it calls no one silent or late who was last heard
    /// before. Call it before the first [`step_clock`](Self::step_clock).
    pub fn note_start(&mut self, now: Time) {
        self.partition.note_start(now);
    }

    /// The channels that need a sender. Later ones come as cursors in an [`Outcome`].
    pub fn cursors_with_work(&self) -> impl Iterator<Item = &CursorRow> {
        self.partition.inbox().cursors.all().map(|channel| &*channel.cursor).filter(|cursor| cursor.has_work())
    }

    /// For a space that comes from a backup: pauses each share that no service made, and tells its owner. Returns how
    /// many of those had yet to expire at `now`.
    ///
    /// No timer fires first, since one that fell due after the backup could tell a watcher where someone was.
    pub fn pause_members_shares(&mut self, now: Time) -> usize {
        self.editor().pause_members_shares(now)
    }

    /// Whether the request only takes something back, and so is accepted however much its caller has spent.
    pub fn only_withdraws(&self, request: &Request) -> bool {
        only_withdraws(self.rules.catalog(), &request.command)
    }

    /// The steps that other members' subscriptions took in the last request. Its caller is not to be charged for them.
    pub fn steps_for_others(&self) -> u64 {
        self.partition.budgets().steps_for_others()
    }

    /// A running total. What a command adds to it is how much that command gave the store to write for members.
    pub fn bytes_written_by_members(&self) -> u64 {
        self.rules.bytes_written_by_members()
    }

    /// Whether the user's subscriptions could make one arrival take far longer than an ordinary one.
    pub fn has_costly_filters(&self, user: UserKey) -> bool {
        self.rules.has_costly_filters(user)
    }

    /// The subscriptions that would get a publication if it first became live now, apart from those where it waits.
    pub fn match_once(&self, publication: &Publication) -> Vec<Match> {
        self.partition.subscriptions().content.match_once(self.partition.view(&self.rules, &self.tx), publication)
    }

    #[cfg(test)]
    pub(crate) fn parts(&self) -> (&crate::subscriptions::Subscriptions, crate::subscriptions::View<'_>) {
        (self.partition.subscriptions(), self.partition.view(&self.rules, &self.tx))
    }
}
