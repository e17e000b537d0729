//! A made-up collection, as skewed as a real one.
//!
//! The model is the 1,374 works on view at the Carnegie Museum of Art. Its fullest room has 7 times the mean, and the
//! fullest quarter of its rooms have 65% of the works. One maker has 12% of the credits, and 73% of the makers have
//! one work. Of the works, 9% have two makers and 2% three, all in under half of the rooms. Few makers are in two rooms.

use std::iter::repeat_n;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, rngs::SmallRng};
use serde_json::{Value, json};

pub const ROOMS: u16 = 129;
const WORKS: usize = 3876;
const ARTISTS: usize = 1368;
const WORDS: &str = "the a of and in with from light river harbour portrait garden winter evening study figure bronze \
    silver oak glazed painted carved woven early late workshop patron journey colour shadow surface pattern";

pub struct Collection {
    pub rooms: usize,
    /// Each one's attributes.
    pub artists: Vec<Value>,
    pub works: Vec<Work>,
}

pub struct Work {
    pub id: String,
    pub room: usize,
    pub makers: Vec<usize>,
    /// With the fields that `import collection` saves.
    pub body: Value,
}

pub fn room_id(room: usize) -> String {
    format!("Gallery {room}")
}

pub fn artist_name(artist: usize) -> String {
    format!("Artist Number {artist:04}")
}

/// A made-up text of about that many bytes.
pub fn prose(bytes: usize, rng: &mut SmallRng) -> String {
    let (words, mut chosen, mut length) = (Vec::from_iter(WORDS.split(' ')), Vec::new(), 0);
    while length < bytes {
        length += chosen.push_mut(words[rng.random_range(..words.len())]).len() + 1;
    }
    chosen.join(" ")
}

impl Collection {
    /// Makes a collection. With fewer rooms it has fewer works and artists, in proportion.
    pub fn new(rooms: usize, rng: &mut SmallRng) -> Self {
        let [works, artists] = [WORKS, ARTISTS].map(|all| all * rooms / usize::from(ROOMS));
        // The quantiles of a Weibull distribution.
        let sizes = share_out(works, rooms, |rank| (-((rank - 0.5) / rooms as f64).ln()).powf(1.25));
        let room_of: Vec<usize> = sizes.into_iter().enumerate().flat_map(|(room, size)| repeat_n(room, size)).collect();

        let in_even_rooms: Vec<usize> = (0..works).filter(|work| room_of[*work].is_multiple_of(2)).collect();
        let mut with_second: Vec<usize> = in_even_rooms.sample(rng, works * 11 / 100).copied().collect();
        let mut with_third = with_second[..works * 2 / 100].to_vec();
        with_second.sort_unstable();
        with_third.sort_unstable();
        let credited: Vec<usize> = (0..works).chain(with_second).chain(with_third).collect();

        // Zipf's law. An artist's credits go to works in a row, which hang together.
        let outputs = share_out(credited.len(), artists, |rank| rank.powf(-1.1));
        let mut outputs = Vec::from_iter(outputs.into_iter().enumerate());
        outputs.shuffle(rng);
        let mut makers = vec![Vec::new(); works];
        for (work, artist) in credited.into_iter().zip(outputs.into_iter().flat_map(|(who, n)| repeat_n(who, n))) {
            if !makers[work].contains(&artist) {
                makers[work].push(artist);
            }
        }
        let works = room_of.into_iter().zip(makers).enumerate();
        let works = works.map(|(number, (room, makers))| Work::new(number, room, makers, rng)).collect();
        Self { rooms, works, artists: (0..artists).map(|_| life(rng)).collect() }
    }
}

impl Work {
    fn new(number: usize, room: usize, makers: Vec<usize>, rng: &mut SmallRng) -> Self {
        let year = rng.random_range(1500..2000);
        let attrs = json!({
            "artists": Vec::from_iter(makers.iter().copied().map(artist_name)),
            "dated": format!("c. {year}"),
            "year_from": year - 5,
            "year_to": year + 5,
            "medium": prose(20, rng),
            "imported_as": "collection",
        });
        let (title, text) = (prose(14, rng), prose(rng.random_range(200..400), rng));
        let body = json!({
            "topics": ["art"], "title": title, "text": text, "attrs": attrs, "places": [room_id(room)], "track": false,
        });
        Self { id: format!("w{number:04}"), room, makers, body }
    }
}

fn life(rng: &mut SmallRng) -> Value {
    let (born, nationality) = (rng.random_range(1480..1940), ["American", "Dutch", "French", "Japanese"].choose(rng));
    json!({"nationality": nationality, "born": born, "died": born + rng.random_range(30..85)})
}

/// Shares out a total: one each, and the rest by the weight of each rank from 1.
fn share_out(total: usize, among: usize, weight: impl Fn(f64) -> f64) -> Vec<usize> {
    let weights = (1..=among).map(|rank| weight(rank as f64));
    let per_weight = (total - among) as f64 / weights.clone().sum::<f64>();
    let (mut shares, mut left) = (Vec::new(), total);
    for weight in weights {
        left -= *shares.push_mut(1 + (weight * per_weight) as usize);
    }
    shares.iter_mut().take(left).for_each(|share| *share += 1);
    shares
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn it_has_the_size_and_skew_of_its_model() {
        let Collection { rooms, artists, works } = Collection::new(ROOMS.into(), &mut SmallRng::seed_from_u64(1));
        let (mut in_room, mut by_artist) = (vec![0; rooms], vec![0; artists.len()]);
        for work in &works {
            in_room[work.room] += 1;
            work.makers.iter().for_each(|artist| by_artist[*artist] += 1);
        }
        assert_eq!((rooms, works.len(), artists.len()), (129, 3876, 1368));
        assert!(!in_room.contains(&0) && !by_artist.contains(&0));

        let percent = |part: usize, whole: usize| part * 100 / whole;
        let shares = [
            ("the fullest room, of the mean", percent(in_room[0] * rooms, works.len()), 600..800),
            ("the fullest quarter", percent(in_room[..rooms / 4].iter().sum(), works.len()), 60..70),
            ("the first maker", percent(by_artist[0], by_artist.iter().sum()), 8..14),
            ("one work", percent(by_artist.iter().filter(|works| **works == 1).count(), artists.len()), 55..80),
            ("several makers", percent(works.iter().filter(|work| work.makers.len() > 1).count(), works.len()), 9..12),
        ];
        for (name, share, expected) in shares {
            assert!(expected.contains(&share), "{name}: {share}%");
        }
    }
}
