//! When and how often: `schedule`, `repeat` and `max_per`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, Code, Refusal};

use crate::common::{
    json::nested_object,
    values::{Amount, Zone, number},
};

const MAX_WINDOWS: usize = 64;
/// The upper bound of `count`. The engine stores the time of each notification in a window.
const MAX_COUNT_PER_WINDOW: u64 = 10_000;
const DAY_MINUTES: u16 = 24 * 60;

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Schedule {
    /// The time zone of the windows. By default, that of the user who owns the record, or else that of the space.
    timezone: Option<Zone>,
    #[schema(min_items = 1, max_items = 64)]
    windows: Vec<Window>,
}

nested_object!(Schedule);

/// A period of a day, which includes `from` but not `to`. A window that passes midnight belongs to the day on which it
/// starts.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct Window {
    /// The days on which the window starts. By default, every day.
    #[schema(min_items = 1)]
    days: Option<Vec<Day>>,
    #[schema(default = "00:00", pattern = "^([01][0-9]|2[0-3]):[0-5][0-9]$")]
    from: Option<String>,
    /// When the window ends. A time at or before `from` means the next day.
    #[schema(default = "24:00", pattern = "^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$")]
    to: Option<String>,
}

nested_object!(Window);

#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Day {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

impl Day {
    const ALL: [Self; 7] = [Self::Mon, Self::Tue, Self::Wed, Self::Thu, Self::Fri, Self::Sat, Self::Sun];

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Schedule {
    pub fn checked(self) -> Result<model::Schedule, Refusal> {
        if self.windows.is_empty() {
            return Err(Refusal::invalid("/schedule/windows", "`windows` must not be empty"));
        }
        if self.windows.len() > MAX_WINDOWS {
            let detail = format!("over the limit of {MAX_WINDOWS} windows in a schedule");
            return Err(Refusal::new(Code::OverLimit, detail).at("/schedule/windows"));
        }
        let windows = self.windows.into_iter().enumerate().map(|(index, window)| window.checked(index));
        Ok(model::Schedule { timezone: self.timezone.map(|zone| zone.0), windows: windows.collect::<Result<_, _>>()? })
    }
}

impl Window {
    fn checked(self, index: usize) -> Result<model::Window, Refusal> {
        let refuse =
            |field, cause| Refusal::invalid(format!("/schedule/windows/{index}/{field}"), format!("`{field}` {cause}"));
        let days =
            self.days.map_or(model::Window::EVERY_DAY, |days| days.into_iter().fold(0, |bits, day| bits | day.bit()));
        let from = self.from.as_deref().map_or(Some(0), minute_of_day).filter(|minute| *minute < DAY_MINUTES);
        let to = self.to.as_deref().map_or(Some(DAY_MINUTES), minute_of_day);
        Ok(model::Window {
            days: Some(days).filter(|days| *days != 0).ok_or_else(|| refuse("days", "must not be empty"))?,
            from_minute: from.ok_or_else(|| refuse("from", "must be a time from 00:00 to 23:59"))?,
            to_minute: to.ok_or_else(|| refuse("to", "must be a time from 00:00 to 24:00"))?,
        })
    }
}

fn minute_of_day(clock: &str) -> Option<u16> {
    let two_digits = |text: &str| text.parse::<u16>().ok().filter(|_| text.len() == 2 && !text.starts_with('+'));
    let (hour, minute) = clock.split_once(':')?;
    let (hour, minute) = (two_digits(hour)?, two_digits(minute).filter(|minute| *minute < 60)?);
    Some(60 * hour + minute).filter(|minute| *minute <= DAY_MINUTES)
}

impl From<&model::Schedule> for Schedule {
    fn from(schedule: &model::Schedule) -> Self {
        let clock = |minute: u16| Some(format!("{:02}:{:02}", minute / 60, minute % 60));
        let show = |window: &model::Window| Window {
            days: (window.days != model::Window::EVERY_DAY)
                .then(|| Day::ALL.into_iter().filter(|day| window.days & day.bit() != 0).collect()),
            from: clock(window.from_minute),
            to: clock(window.to_minute),
        };
        Self { timezone: schedule.timezone.clone().map(Zone), windows: schedule.windows.iter().map(show).collect() }
    }
}

/// How often one user may receive the same publication: `"once"`, or `{"after_s": n}` for again after n seconds.
#[derive(Deserialize, Serialize, ToSchema)]
pub struct Repeat(Value);

impl Repeat {
    pub fn checked(self) -> Result<model::Repeat, Refusal> {
        let after_s =
            self.0.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.get("after_s")?.as_f64());
        match after_s {
            Some(after_s) if after_s >= 0.0 => Ok(model::Repeat::AfterSeconds(after_s)),
            _ if self.0 == "once" => Ok(model::Repeat::Once),
            _ => Err(Refusal::invalid("/repeat", r#"`repeat` must be "once", or {"after_s": n} with n zero or more"#)),
        }
    }
}

impl From<model::Repeat> for Repeat {
    fn from(repeat: model::Repeat) -> Self {
        Self(match repeat {
            model::Repeat::Once => json!("once"),
            model::Repeat::AfterSeconds(after_s) => json!({"after_s": number(after_s)}),
        })
    }
}

/// Allows at most `count` notifications in any period of `window_s` seconds. The rest are dropped, and counted.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct MaxPer {
    #[schema(minimum = 1, maximum = 10000)]
    count: u64,
    window_s: Amount,
}

nested_object!(MaxPer);

impl MaxPer {
    pub fn checked(self) -> Result<model::MaxPer, Refusal> {
        if !(1..=MAX_COUNT_PER_WINDOW).contains(&self.count) {
            return Err(Refusal::invalid(
                "/max_per/count",
                format!("`count` must be from 1 to {MAX_COUNT_PER_WINDOW}"),
            ));
        }
        Ok(model::MaxPer { count: self.count, window_s: self.window_s.0 })
    }
}

impl From<model::MaxPer> for MaxPer {
    fn from(cap: model::MaxPer) -> Self {
        Self { count: cap.count, window_s: Amount(cap.window_s) }
    }
}
