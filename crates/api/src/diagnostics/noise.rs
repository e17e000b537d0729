//! Blurs the counts that staff get, so that no count, and no difference of two, shows whether one person is in it.

use sha2::{Digest, Sha256};

/// The scale of the Laplace noise. One person makes any answer at most e^(1/4), or 1.3, times as likely.
const SCALE: f64 = 4.0;
const ROUNDED_TO: f64 = 10.0;
const LEAST_SHOWN: f64 = 20.0;

/// The same question always gets the same noise, so asking again tells nothing more.
#[derive(Clone, Copy)]
pub struct Noise([u8; 32]);

impl Noise {
    pub fn new(secret: [u8; 32], space: u64) -> Self {
        Self(Sha256::new().chain_update(secret).chain_update(space.to_be_bytes()).finalize().into())
    }

    pub fn for_question(&self, question: &[u64]) -> f64 {
        let hasher = Sha256::new().chain_update(self.0);
        let bits = question.iter().fold(hasher, |hasher, part| hasher.chain_update(part.to_be_bytes())).finalize();
        let number = u32::from_be_bytes([bits[0], bits[1], bits[2], bits[3]]);
        let size = -SCALE * ((f64::from(number) + 1.0) / 2f64.powi(32)).ln();
        if bits[4].is_multiple_of(2) { size } else { -size }
    }
}

/// `None` if the noised count is too small to show.
pub fn rounded(count: f64) -> Option<usize> {
    (count >= LEAST_SHOWN).then(|| ((count / ROUNDED_TO).round() * ROUNDED_TO) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_has_no_bias_and_its_stated_scale() {
        let noise = Noise::new([7; 32], 1);
        let draws = Vec::from_iter((0..10_000).map(|question| noise.for_question(&[question])));
        let mean = |each: fn(f64) -> f64| draws.iter().copied().map(each).sum::<f64>() / 10_000.0;
        assert!(mean(|draw| draw).abs() < 0.2 && (mean(f64::abs) - SCALE).abs() < 0.2);
        assert_ne!(draws[0], Noise::new([7; 32], 2).for_question(&[0]));
    }
}
