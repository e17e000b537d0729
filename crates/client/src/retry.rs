//! Whether a call that failed is tried again, and after how long.

use std::time::{Duration, SystemTime};

use reqwest::Method;

use crate::Error;
use crate::generated::KEYED_POSTS;

/// They take no key, but only read, or ask for a state that a second call leaves as it is.
const REPEATABLE_POSTS: &[&str] = &[
    "/v1/spaces/*/query",
    "/v1/spaces/*/explain",
    "/v1/spaces/*/imports/*",
    "/v1/spaces/*/batch",
    "/v1/cluster/nodes/*/drain",
    "/v1/cluster/rebalance",
    "/v1/keys/rotate",
];

/// How hard a client tries. See [`Client::with_retries`](crate::Client::with_retries).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Retries {
    /// The most tries of one call, the first included. The default is 5.
    pub tries: u32,
    /// It doubles with each failure, and up to half is taken off at random. The default is 100 ms.
    pub first_pause: Duration,
    /// Where the doubling stops. The default is 5 s.
    pub longest_pause: Duration,
    /// Asked to wait longer than this, a call gives the refusal instead of seeming to hang. The default is 30 s.
    pub longest_retry_after: Duration,
}

impl Default for Retries {
    fn default() -> Self {
        Self {
            tries: 5,
            first_pause: Duration::from_millis(100),
            longest_pause: Duration::from_secs(5),
            longest_retry_after: Duration::from_secs(30),
        }
    }
}

impl Retries {
    pub(crate) fn backoff(&self, failures_before: u32) -> Duration {
        let whole = self.first_pause.saturating_mul(2u32.saturating_pow(failures_before)).min(self.longest_pause);
        whole - (whole / 2).mul_f64(rand::random())
    }

    /// The pause before the same node is tried again, or `None` if it asks for too long a one.
    pub(crate) fn pause(&self, error: &Error, failures_before: u32) -> Option<Duration> {
        let asked = error.retry_after().unwrap_or_default();
        (asked <= self.longest_retry_after).then(|| asked.saturating_add(self.backoff(failures_before)))
    }
}

/// What a second try does, if the first was applied after all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeating {
    IsHarmless,
    IsHarmlessWithKey,
    ActsTwice,
}

impl Repeating {
    pub fn of(method: &Method, path: &str) -> Self {
        let is_among = |routes: &[&str]| routes.iter().any(|route| fits(route, path));
        if method != Method::POST || is_among(REPEATABLE_POSTS) {
            Self::IsHarmless
        } else if is_among(KEYED_POSTS) {
            Self::IsHarmlessWithKey
        } else {
            Self::ActsTwice
        }
    }

    pub fn may_follow(self, error: &Error) -> bool {
        let is_quota = error.code() == Some("quota_exceeded");
        error.is_transient() && !is_quota && (self != Self::ActsTwice || !error.may_have_acted())
    }
}

fn fits(route: &str, path: &str) -> bool {
    let mut given = path.split('/');
    route.split('/').all(|wanted| given.next().is_some_and(|given| wanted == "*" || wanted == given))
        && given.next().is_none()
}

/// The header holds seconds or a date.
pub(crate) fn read_retry_after(header: &str, now: SystemTime) -> Option<Duration> {
    if !header.is_empty() && header.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Duration::from_secs(header.parse().unwrap_or(u64::MAX)));
    }
    Some(httpdate::parse_http_date(header).ok()?.duration_since(now).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = httpdate::parse_http_date("Sun, 06 Nov 1994 08:49:37 GMT").unwrap();
        for (header, seconds) in [
            ("2", Some(2)),
            ("99999999999999999999999", Some(u64::MAX)),
            ("Sun, 06 Nov 1994 08:49:47 GMT", Some(10)),
            ("Sun, 06 Nov 1994 08:00:00 GMT", Some(0)),
            ("soon", None),
            ("-1", None),
            ("", None),
        ] {
            assert_eq!(read_retry_after(header, now), seconds.map(Duration::from_secs), "{header}");
        }
    }

    #[test]
    fn backoff_doubles_levels_off_and_loses_up_to_half() {
        for (failures, whole_ms) in [(0, 100), (2, 400), (u32::MAX, 5000)] {
            let pauses = Vec::from_iter((0..100).map(|_| Retries::default().backoff(failures)));
            let whole = Duration::from_millis(whole_ms);
            assert!(pauses.iter().all(|pause| (whole / 2..=whole).contains(pause)), "{pauses:?}");
            assert!(pauses.iter().any(|pause| *pause != pauses[0]));
        }
    }

    #[test]
    fn a_post_is_judged_by_its_route() {
        for (path, expected) in [
            ("/v1/spaces/zoo/query", Repeating::IsHarmless),
            ("/v1/spaces/zoo/users/ann/location", Repeating::IsHarmlessWithKey),
            ("/v1/spaces/zoo/users/ann/channels/query/test", Repeating::ActsTwice),
            ("/v1/spaces/zoo/query/more", Repeating::ActsTwice),
            ("/v1/spaces/zoo", Repeating::ActsTwice),
            ("/v1/spaces/zoo/guests", Repeating::ActsTwice),
        ] {
            assert_eq!(Repeating::of(&Method::POST, path), expected, "{path}");
        }
    }
}
