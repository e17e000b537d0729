//! Turns the engine's replies into what a client gets.

use serde::Serialize;
use serde_json::value::RawValue;
use waypost_engine::{self as engine, Reply};
use waypost_model::{self as model, Refusal};
use waypost_store::Store;

use super::{Reach, Session, View};
use crate::{
    host::Pending,
    secrets,
    wire::{
        comment::Comment,
        explanation::Explanation,
        location::{BatchResults, Location, Reported},
        notification::InboxPage,
        page::{FULL_PAGE_BYTES, MAX_LIMIT, raw},
        people::{NewToken, Share, User},
        place::{Entity, Occupants, Place},
        publication::Publication,
        space::Space,
        subscription::Subscription,
        values::{Attributes, Name, names},
    },
};

pub struct Answer {
    pub status: u16,
    pub body: Option<Box<RawValue>>,
}

impl Answer {
    pub const NO_CONTENT: Self = Self { status: 204, body: None };

    pub fn ok(body: impl Serialize) -> Self {
        Self::saved(false, body)
    }

    pub fn saved(created: bool, body: impl Serialize) -> Self {
        Self { status: if created { 201 } else { 200 }, body: Some(raw(&body)) }
    }
}

impl Session {
    /// A report's answer lists the notifications past `after`, or else those that it caused.
    pub async fn answer(&self, pending: Pending, after: Option<u64>) -> Result<Answer, Refusal> {
        Ok(match pending.reply(&self.app.host).await? {
            Reply::Done | Reply::Situation(..) | Reply::Dropped(_) => Answer::NO_CONTENT,
            Reply::Space(row) => Answer::ok(Space::from(&*row)),
            Reply::User { row, created } => Answer::saved(created, User::from(&*row)),
            Reply::Token { id, seed } => {
                Answer::saved(true, NewToken { id: Name(id), token: secrets::derive_token(&self.token, seed) })
            }
            Reply::Share { row, created } => Answer::saved(created, Share::from(&*row)),
            Reply::Subscription { row, created } => Answer::saved(created, Subscription::new(&row, None)),
            Reply::Shared { row, created } => Answer::saved(created, Subscription::from(&*row)),
            Reply::Context(context) => Answer::ok(Attributes(context)),
            Reply::Explanation(explanation) => self.explanation(explanation).await?,
            Reply::Entity { row, created } => Answer::saved(created, Entity::from(&*row)),
            Reply::Place { row, created } => {
                let view = self.view_of_own_call()?;
                Answer::saved(created, Place::new(&view.catalog, view.viewer(), &row))
            }
            Reply::Publication { publication, created } => {
                let view = self.view_of_own_call()?;
                Answer::saved(created, Publication::new(&view.catalog, view.viewer(), &publication))
            }
            Reply::Comment(row) => {
                Answer::saved(true, Comment::new(&self.space.catalog(), &row).ok_or_else(Refusal::unauthorized)?)
            }
            Reply::Reported(reported) => Answer::ok(self.reported(reported, after).await),
            Reply::ReportedAll(results) => Answer::ok(BatchResults::from(results)),
            Reply::Location(location) => Answer::ok(Location::from(&location)),
            Reply::Occupants(ids) => Answer::ok(Occupants { count: ids.len(), items: names(&ids) }),
        })
    }

    /// A call that was applied is answered so, even if its token was revoked right behind it.
    fn view_of_own_call(&self) -> Result<View, Refusal> {
        let catalog = self.space.catalog();
        let user = self.me.as_ref().map(|(key, _)| catalog.users.get(*key).cloned().ok_or_else(Refusal::unauthorized));
        Ok(View { user: user.transpose()?, catalog })
    }

    async fn explanation(&self, explanation: engine::Explanation) -> Result<Answer, Refusal> {
        let (engine::Explanation { user, tracked, verdicts }, space) = (explanation, self.space.key);
        let read =
            move |store: &Store| tracked.map(|publication| store.has_receipt(space, publication, user)).transpose();
        let received = self.app.read_disk(read).await?;
        Ok(Answer::ok(Explanation { received, subscriptions: verdicts.into_iter().map(Into::into).collect() }))
    }

    /// The report stands even if the inbox can't be read. `last_seq` then shows that there is more to fetch.
    async fn reported(&self, reported: model::Reported, after: Option<u64>) -> Reported {
        let after = after.unwrap_or(reported.seq_before);
        let page = match reported.seq_after.saturating_sub(after).min(MAX_LIMIT as u64) as usize {
            0 => InboxPage::default(),
            count => {
                let reach = Reach { count, bytes: FULL_PAGE_BYTES };
                self.read_inbox(reported.user, after, reach).await.unwrap_or_default()
            }
        };
        Reported {
            status: reported.status.into(),
            places: reported.places.into_iter().map(Name).collect(),
            notifications: page.notifications,
            last_seq: reported.seq_after,
            gap: page.gap,
        }
    }
}
