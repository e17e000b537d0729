//! What a space can be asked, and how it replies.

mod actions;
mod basis;
pub mod commands;
mod explanation;
mod findings;
mod reply;
mod report;
mod typed;

use minicbor::{Decode, Encode};
use waypost_model::{Id, Retry};

use crate::catalog::Caller;

pub use self::{
    actions::{BanTarget, ChannelAction, GroupAction, Poll},
    basis::{Basis, FromDisk, Lookup, StoredComment},
    commands::Command,
    explanation::{Check, Explanation, Reason, Verdict},
    findings::{Analysis, Progress, SendStatus, Suggestion},
    reply::{AlertInForce, Channel, HeldState, Reply},
    report::{Beacon, Destination, FromDevice, Report, ScanTime},
    typed::{ChannelReply, DroppedCounts, GroupReply, NewToken, ReportResults, Saved, TypedCommand, TypedReply},
};

#[derive(Clone, Debug, Encode, Decode)]
pub struct Request {
    #[n(0)]
    pub caller: Caller,
    #[n(1)]
    pub command: Command,
    /// From an `Idempotency-Key`.
    #[n(2)]
    pub retry: Option<Retry>,
    #[n(3)]
    pub basis: Option<Box<Basis>>,
}

/// The id under which a record is saved.
#[derive(Clone, Debug, Encode, Decode)]
pub enum Target {
    /// The caller named it: a PUT.
    #[n(0)]
    Named(#[n(0)] Id),
    /// The server picked it at random: a POST.
    #[n(1)]
    Picked(#[n(0)] Id),
}

impl Command {
    /// How many it stands for in a node's load.
    pub fn count(&self) -> usize {
        match self {
            Self::ReportAll(reports) => reports.len(),
            Self::ReportBacklog(reports) => reports.len(),
            Self::Sync => 0,
            _ => 1,
        }
    }

    /// Has its reports about this user name the device, whatever they named.
    pub(crate) fn name_device(&mut self, user: &Id, device: &Id) {
        let name = |report: &mut Report| {
            if report.user == *user {
                report.device_id = Some(device.clone());
            }
        };
        match self {
            Self::Report(report) => name(report),
            Self::ReportAll(reports) => reports.iter_mut().flatten().for_each(name),
            Self::ReportBacklog(reports) => reports.iter_mut().for_each(name),
            _ => {}
        }
    }

    /// Whether it may take sight or access away, and so deserves room in a queue that is otherwise full.
    /// On a cluster's node each of those begins with a `Sync`.
    pub fn may_revoke(&self) -> bool {
        matches!(
            self,
            Self::DeleteSpace
                | Self::Sync
                | Self::PutUser { .. }
                | Self::DeleteUser { .. }
                | Self::RevokeToken { .. }
                | Self::PutShare { .. }
                | Self::DeleteShare { .. }
                | Self::DeleteLink { .. }
                | Self::PutJwt(_)
                | Self::Ban { .. }
                | Self::Channel { action: ChannelAction::Delete | ChannelAction::Unsubscribe(_), .. }
                | Self::Group {
                    action: GroupAction::Delete | GroupAction::Disinvite { .. } | GroupAction::Remove { .. },
                    ..
                }
        )
    }

    /// Whether its work depends on who is where it concerns, seen by its caller or not.
    pub fn searches_for_people(&self) -> bool {
        matches!(
            self,
            Self::SavePublication { .. }
                | Self::DeletePublication { .. }
                | Self::CancelPublication { .. }
                | Self::SavePlace { .. }
                | Self::DeletePlace { .. }
        )
    }

    /// Whether it puts the caller's words or files before others, which a ban forbids.
    pub(crate) fn addresses_others(&self) -> bool {
        matches!(
            self,
            Self::SavePublication { .. }
                | Self::Comment { .. }
                | Self::CancelPublication { .. }
                | Self::AddAttachment { .. }
                | Self::SavePlace { .. }
                | Self::Flag { .. }
                | Self::RenameUser { name: Some(_), .. }
                | Self::JoinGroup(_)
                | Self::Group { action: GroupAction::Make { .. } | GroupAction::Rename { .. }, .. }
        )
    }

    /// Whether it only takes something back. It can't be done twice, so it is allowed however much its caller has spent.
    pub(crate) fn only_withdraws(&self) -> bool {
        match self {
            Self::Report(report) => matches!(report.to, Some(Destination::Gone)) && report.context.as_map().is_none(),
            Self::DeleteUser { .. }
            | Self::RevokeToken { .. }
            | Self::DeleteShare { .. }
            | Self::DeleteLink { .. }
            | Self::DeleteSubscription { .. }
            | Self::DeletePlace { .. }
            | Self::DeleteAttachment { .. }
            | Self::DeleteAddress { .. }
            | Self::DeleteDevice { .. }
            | Self::DeleteComment { .. }
            | Self::Touch
            | Self::Block { is_blocked: true, .. }
            | Self::Rate { liked: None, .. }
            | Self::ResetProfile { .. }
            | Self::Channel { action: ChannelAction::Delete, .. }
            | Self::Group {
                action: GroupAction::Delete | GroupAction::Disinvite { .. } | GroupAction::Remove { .. },
                ..
            }
            | Self::DeletePublication { .. } => true,
            _ => false,
        }
    }
}
