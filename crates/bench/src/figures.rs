//! What a benchmark found, as a table or as JSON.

use serde_json::{Value, json};

/// A figure that could not be had, such as a baseline's with no baseline, is null.
#[derive(Default)]
pub struct Figures {
    pub rate_per_s: f64,
    pub baseline_per_s: Option<f64>,
    /// Where the baseline can't do the same work, the ratio on what it can.
    pub like_for_like_ratio: Option<f64>,
    pub p50_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub resident_mib: Option<f64>,
    /// The figures that only some benchmarks have.
    pub more: Vec<(&'static str, Value)>,
    pub verified: bool,
}

impl Figures {
    /// The lines to print: one JSON object, or a table with a row for each figure that is not null.
    pub fn lines(&self, as_json: bool) -> Vec<String> {
        let plain_ratio = self.baseline_per_s.map(|baseline_per_s| self.rate_per_s / baseline_per_s);
        let common = [
            ("rate_per_s", json!(self.rate_per_s)),
            ("baseline_per_s", json!(self.baseline_per_s)),
            ("ratio", json!(self.like_for_like_ratio.or(plain_ratio))),
            ("p50_ms", json!(self.p50_ms)),
            ("p99_ms", json!(self.p99_ms)),
            ("resident_mib", json!(self.resident_mib)),
        ];
        let all = common.into_iter().chain(self.more.iter().cloned()).chain([("verified", json!(self.verified))]);
        if as_json {
            return vec![Value::from_iter(all).to_string()];
        }
        let row = |(name, value): (&str, Value)| {
            let fraction = value.as_f64().filter(|_| value.is_f64());
            format!("{name:<28} {}", fraction.map_or(value.to_string(), |number| format!("{number:.2}")))
        };
        all.filter(|(_, value)| !value.is_null()).map(row).collect()
    }
}

pub fn quantile(values: &[f64], quantile: f64) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values.get((values.len().saturating_sub(1) as f64 * quantile) as usize).copied().unwrap_or(f64::NAN)
}
