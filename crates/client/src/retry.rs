//! Whether a refused call is tried again, and after how long.

use std::time::Duration;

const MAX_RETRIES: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// Asked to wait longer than this, the client reports the refusal instead of seeming to hang.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(30);

/// The pause before the next try, or `None` to give up.
pub(crate) fn pause(status: u16, retry_after: Option<&str>, retries_so_far: u32) -> Option<Duration> {
    if !matches!(status, 429 | 503) || retries_so_far >= MAX_RETRIES {
        return None;
    }
    let asked = retry_after.and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs);
    Some(asked.unwrap_or_else(|| backoff(retries_so_far))).filter(|pause| *pause <= LONGEST_RETRY_AFTER)
}

/// Doubles with each failure, up to a limit.
pub(crate) fn backoff(failures: u32) -> Duration {
    FIRST_PAUSE.saturating_mul(2u32.saturating_pow(failures)).min(LONGEST_PAUSE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_follows_the_status_the_header_and_the_tries() {
        for (status, retry_after, retries, expected_ms) in [
            (429, Some("2"), 0, Some(2000)),
            (503, None, 0, Some(100)),
            (503, Some("soon"), 2, Some(400)),
            (429, Some("3600"), 0, None),
            (429, Some("1"), MAX_RETRIES, None),
            (500, Some("1"), 0, None),
        ] {
            assert_eq!(pause(status, retry_after, retries), expected_ms.map(Duration::from_millis));
        }
    }

    #[test]
    fn backoff_levels_off() {
        assert_eq!(backoff(u32::MAX), LONGEST_PAUSE);
    }
}
