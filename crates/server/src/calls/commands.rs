//! Turns bodies into commands, for the calls that HTTP, batches and the socket share.

use bytes::Bytes;
use waypost_api::{
    common::{
        answer::Answer,
        text::{JsonText, Placeholder},
        values::Name,
    },
    inbox::notification::ReadMark,
    locations::{
        batch,
        location::{ReportFields, Reported},
    },
    records::{
        comment::CommentFields,
        device::DeviceFields,
        place::{EntityFields, PlaceFields},
        publication::PublicationFields,
        subscription::{self, SubscriptionFields},
        user::UserFields,
    },
};
use waypost_engine::{Target, commands};
use waypost_model::{Id, Refusal, Retry};
use waypost_runtime::{secrets, session::ReportAnswer};

use super::{ApiSession, PageSize};

/// A larger place is parsed on the blocking pool. Parsing and indexing its shape would hold up other requests.
const LARGE_PLACE_BYTES: usize = 128 << 10;

impl ApiSession {
    /// Queues the report at once, and returns a future of its answer.
    pub fn report_json(
        &self,
        user: Id,
        body: &[u8],
        is_listening: bool,
        retry: Option<Retry>,
    ) -> Result<impl Future<Output = Result<Answer, Refusal>> + use<>, Refusal> {
        let (report, after) = self.parse::<ReportFields>(body)?.checked(user)?;
        let (answer, session) = (self.report(report, after, is_listening, retry)?, self.clone());
        Ok(async move { Ok(session.render_report(answer.await?)) })
    }

    fn render_report(&self, ReportAnswer { reported, inbox }: ReportAnswer) -> Answer {
        let fields = Reported {
            status: reported.status.into(),
            places: reported.places.into_iter().map(Name).collect(),
            notifications: Placeholder,
            last_seq: reported.seq_after,
            gap: inbox.as_ref().is_some_and(|page| page.gap),
        };
        let listed = inbox.map(|page| self.render_page(&page, PageSize::FULL_BYTES).notifications);
        Answer::around(&fields, listed.unwrap_or_else(|| JsonText::of(&[(); 0])))
    }

    pub fn report_all(&self, body: &[u8]) -> Result<commands::ReportAll, Refusal> {
        // The engine checks this too, but only after all the parsing.
        self.view()?.viewer().require_service("report for several users")?;
        let mut reports = batch::read(body, self.limits())?;
        for entry in &mut reports {
            if let Ok(report) = entry
                && report.user.as_str() == "me"
            {
                match self.user_id(report.user.clone()) {
                    Ok(user) => report.user = user,
                    Err(refusal) => *entry = Err(refusal),
                }
            }
        }
        Ok(commands::ReportAll(reports))
    }

    /// Builds the command that saves a publication. If `id` is `None`, the server picks one.
    pub fn publish(&self, id: Option<Id>, body: &[u8], notify: bool) -> Result<commands::SavePublication, Refusal> {
        let record = Box::new(self.parse::<PublicationFields>(body)?.checked(self.limits())?);
        let target = id.map_or_else(|| Target::Picked(secrets::random_id()), Target::Named);
        Ok(commands::SavePublication { target, record, notify })
    }

    pub async fn save_place(&self, target: Target, body: Bytes) -> Result<commands::SavePlace, Refusal> {
        let (session, is_large) = (self.clone(), body.len() > LARGE_PLACE_BYTES);
        let read = move || session.parse::<PlaceFields>(&body)?.checked();
        let record = Box::new(if is_large { self.host().scan(read).await } else { read() }?);
        Ok(commands::SavePlace { target, record })
    }

    /// A body without `track_retention_s` keeps the user's, since losing it could erase their history.
    pub fn put_user(&self, id: Id, body: &[u8]) -> Result<commands::PutUser, Refusal> {
        let mut command = self.patch_user(id, body)?;
        let old = self.view()?.catalog.users.named(&command.id).and_then(|old| old.record.track_retention_s);
        command.record.track_retention_s = command.record.track_retention_s.or(old);
        Ok(command)
    }

    /// `body` is the user with the patch applied.
    pub fn patch_user(&self, id: Id, body: &[u8]) -> Result<commands::PutUser, Refusal> {
        Ok(commands::PutUser { id, record: Box::new(self.parse::<UserFields>(body)?.into()) })
    }

    pub fn put_device(&self, user: Id, id: Id, body: &[u8]) -> Result<commands::PutDevice, Refusal> {
        Ok(commands::PutDevice { user, id, record: Box::new(self.parse::<DeviceFields>(body)?.into()) })
    }

    pub fn put_entity(&self, attribute: Id, value: Id, body: &[u8]) -> Result<commands::PutEntity, Refusal> {
        Ok(commands::PutEntity {
            attribute,
            value,
            attrs: self.parse::<EntityFields>(body)?.attrs.unwrap_or_default().0,
        })
    }

    pub fn subscribe(&self, user: Id, id: Id, body: &[u8]) -> Result<commands::PutSubscription, Refusal> {
        subscription::check_id(&id)?;
        let record = Box::new(self.parse::<SubscriptionFields>(body)?.checked(self.limits())?);
        Ok(commands::PutSubscription { user, id, record })
    }

    pub fn comment(&self, publication: Id, body: &[u8]) -> Result<commands::Comment, Refusal> {
        let text = self.parse::<CommentFields>(body)?.checked()?;
        Ok(commands::Comment { publication, id: secrets::random_id(), text })
    }

    pub fn mark_read(&self, user: Id, body: &[u8]) -> Result<commands::MarkRead, Refusal> {
        Ok(commands::MarkRead { user, seq: self.parse::<ReadMark>(body)?.seq })
    }
}
