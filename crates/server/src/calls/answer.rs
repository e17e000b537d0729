//! Turns each type of reply into what a client gets.

use std::sync::Arc;

use waypost_api::{
    common::{
        answer::Answer,
        values::{Attributes, Name, WireTime},
    },
    diagnostics::report_problems::ReportProblems,
    locations::location::BatchResults,
    records::{
        address::UserAddress,
        app::AppSettings,
        attachment::Attachment,
        channel::Channel,
        comment::Comment,
        device::Device,
        group::{Group, NewInvitation},
        place::{Entity, Occupants, Place},
        publication::Publication,
        source::PolledSource,
        space::Space,
        standing,
        subscription::Subscription,
        token,
        tour::Tour,
        user::{Share, User},
    },
};
use waypost_engine::{self as engine, ChannelReply, GroupReply, NewToken, ReportResults, Saved, TypedReply};
use waypost_model::{
    AddressRow, AppRecord, AttachmentRow, Attrs, CapOutcome, Code, CommentRow, DeviceRow, EntityRow, Id, PlaceRow,
    Refusal, ReportProblem, ShareRow, SharedRow, SourceRow, SpaceRow, SubscriptionRow, TourRow, UserRow,
};
use waypost_runtime::{host::Pending, session::Session};

use super::ApiSession;

/// A command's reply that can be rendered as an answer with no other input.
pub trait Render: TypedReply {
    fn render(self, session: &Session) -> Result<Answer, Refusal>;
}

impl ApiSession {
    pub async fn answer<R: Render>(&self, pending: Pending<R>) -> Result<Answer, Refusal> {
        pending.reply(self.host()).await?.render(self)
    }
}

impl Render for () {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::NO_CONTENT)
    }
}

impl Render for Arc<SpaceRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(false, Space::from(&*self)))
    }
}

impl Render for Saved<UserRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, User::from(&*self.row)))
    }
}

impl Render for Saved<ShareRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, Share::from(&*self.row)))
    }
}

impl Render for Saved<SubscriptionRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, Subscription::new(&self.row, None)))
    }
}

impl Render for Saved<SharedRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, Subscription::from(&*self.row)))
    }
}

impl Render for Saved<AddressRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, UserAddress::from(&*self.row)))
    }
}

impl Render for Saved<DeviceRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, Device::from(&*self.row)))
    }
}

impl Render for Saved<SourceRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, PolledSource::from(&*self.row)))
    }
}

impl Render for CapOutcome {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::ok(standing::CapOutcome::from(self)))
    }
}

impl Render for Saved<EntityRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(self.created, Entity::from(&*self.row)))
    }
}

impl Render for Saved<PlaceRow> {
    fn render(self, session: &Session) -> Result<Answer, Refusal> {
        let view = session.view_for_reply()?;
        Ok(Answer::record(self.created, Place::new(&view.catalog, view.viewer(), &self.row)))
    }
}

impl Render for Saved<engine::Publication> {
    fn render(self, session: &Session) -> Result<Answer, Refusal> {
        let view = session.view_for_reply()?;
        Ok(Answer::record(self.created, Publication::new(&view.catalog, view.viewer(), &self.row)))
    }
}

impl Render for Arc<AppRecord> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(false, AppSettings::from(&*self)))
    }
}

impl Render for Saved<TourRow> {
    fn render(self, session: &Session) -> Result<Answer, Refusal> {
        let view = session.view_for_reply()?;
        Ok(Answer::record(self.created, Tour::new(&view.catalog, view.viewer(), &self.row, view.now())))
    }
}

impl Render for NewToken {
    fn render(self, session: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::saved(true, token::NewToken { id: Name(self.id), token: session.new_token(self.seed) }))
    }
}

impl Render for Arc<CommentRow> {
    fn render(self, session: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::saved(true, Comment::new(&session.space.catalog(), &self).ok_or_else(Refusal::unauthorized)?))
    }
}

impl Render for Arc<AttachmentRow> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::saved(true, Attachment::from(&*self)))
    }
}

/// The reply that holds a user's context.
impl Render for Attrs {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::record(false, Attributes(self)))
    }
}

impl Render for ReportResults {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::ok(BatchResults::from(self)))
    }
}

impl Render for Vec<ReportProblem> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::ok(ReportProblems::from(&self[..])))
    }
}

/// The reply that lists a place's occupants.
impl Render for Vec<Id> {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        Ok(Answer::ok(Occupants::from(self)))
    }
}

impl Render for ChannelReply {
    fn render(self, _: &Session) -> Result<Answer, Refusal> {
        match self {
            Self::Done => Ok(Answer::NO_CONTENT),
            Self::Saved { channel, created } => Ok(Answer::record(created, Channel::from(&channel))),
            Self::WrongCode => Err(Refusal::new(Code::WrongCode, "that is not the code").at("/code")),
        }
    }
}

impl Render for GroupReply {
    fn render(self, session: &Session) -> Result<Answer, Refusal> {
        Ok(match self {
            Self::Done => Answer::NO_CONTENT,
            Self::Saved(Saved { row, created }) => {
                let view = session.view_for_reply()?;
                Answer::record(created, Group::new(&view.catalog, view.viewer(), &row, view.now()))
            }
            Self::Invitation { id, seed, expires_at } => {
                let code = session.invitation_code(seed);
                Answer::saved(true, NewInvitation { id: Name(id), code, expires_at: WireTime(expires_at) })
            }
        })
    }
}
