//! Texts of made-up words with Zipf's frequencies, and who likes which.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::index::sample};

pub const TOPIC: &str = "texts";
/// How many recommendations the API gives by default.
pub const LIST_LENGTH: usize = 10;
const VOCABULARY: usize = 50_000;
const WORDS_PER_TEXT: usize = 60;
const LIKES: usize = 20;

pub struct Work {
    pub texts: Vec<String>,
    /// Published once the profiles exist.
    pub news: Vec<String>,
    /// For each reader, numbers of texts.
    pub likes: Vec<Vec<usize>>,
}

/// The id of a reader.
pub fn reader(number: usize) -> String {
    format!("r{number}")
}

impl Work {
    pub fn new(seed: u64, texts: usize, news: usize, readers: usize) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut syllable = || [b"bcdfghklmnprstvz"[rng.random_range(0..16)], b"aeiou"[rng.random_range(0..5)]];
        let word = |rank: usize| (0..3 + rank % 2).flat_map(|_| syllable()).map(char::from).collect::<String>();
        let words = Vec::from_iter((0..VOCABULARY).map(word));
        let shares = Vec::from_iter((1..=VOCABULARY).scan(0.0, |sum, rank| {
            *sum += 1.0 / rank as f64;
            Some(*sum)
        }));
        let mut text = |_| {
            let draws = (0..WORDS_PER_TEXT).map(|_| rng.random_range(0.0..shares[VOCABULARY - 1]));
            Vec::from_iter(draws.map(|draw| words[shares.partition_point(|share| *share < draw)].as_str())).join(" ")
        };
        let (texts, news) = (Vec::from_iter((0..texts).map(&mut text)), (0..news).map(text).collect());
        let likes = (0..readers).map(|_| sample(&mut rng, texts.len(), LIKES.min(texts.len())).into_vec()).collect();
        Self { texts, news, likes }
    }

    /// The numbers of the readers whose recommendations are timed: as many as there are new texts.
    pub fn sampled_readers(&self) -> impl Iterator<Item = usize> {
        (0..self.likes.len()).cycle().take(self.news.len())
    }
}
