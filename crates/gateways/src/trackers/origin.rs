//! Finds the user and the device that a message is from.

use waypost_engine::{Catalog, Report};
use waypost_model::{Id, ProblemCause, Time};

use crate::phones::{self, Readings};

/// What a message says about its sender.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub user: Option<String>,
    /// With a user, the id of one of that user's devices. Without, a device's `external_id`.
    pub device: Option<String>,
}

pub struct OriginReports {
    pub user: Id,
    pub reports: Vec<Report>,
    /// The cause of each point that was dropped.
    pub drops: Vec<ProblemCause>,
}

impl Origin {
    /// The error says who is unknown.
    pub fn reports(&self, catalog: &Catalog, readings: Readings, now: Time) -> Result<OriginReports, String> {
        let (user, device) = self.find(catalog)?;
        let (mut reports, drops) = phones::reports(readings, &user, None, now);
        reports.iter_mut().for_each(|report| report.device_id.clone_from(&device));
        Ok(OriginReports { user, reports, drops })
    }

    fn find(&self, catalog: &Catalog) -> Result<(Id, Option<Id>), String> {
        let id = |name: &str, text: &Option<String>| {
            text.as_deref().map(Id::new).transpose().map_err(|error| format!("the {name} {error}"))
        };
        match (id("user", &self.user)?, id("device", &self.device)?) {
            (Some(user), device) if catalog.users.named(&user).is_some() => Ok((user, device)),
            (Some(user), _) => Err(format!("there is no user `{user}`")),
            (None, Some(external_id)) => match catalog.device_by_external_id(&external_id) {
                Some((user, device)) => Ok((user.id.clone(), Some(device.id.clone()))),
                None => Err(format!("no device has the `external_id` `{external_id}`")),
            },
            (None, None) => Err("the message names no `user` and no `device`".to_owned()),
        }
    }
}
