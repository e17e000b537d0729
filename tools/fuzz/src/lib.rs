//! Fuzz targets for every parser. `docs/internals/testing.md` says how to run them.
//!
//! A target is several parsers of one kind, and an input's first byte picks among them.

mod api;
mod backups;
mod cap;
mod dates;
mod filters;
mod frames;
mod images;
mod importers;
mod phones;
mod records;
mod shapes;

pub const TARGETS: &[Target] = &[
    Target { name: "backups", parsers: backups::PARSERS },
    Target { name: "cap", parsers: cap::PARSERS },
    Target { name: "dates", parsers: dates::PARSERS },
    Target { name: "filters", parsers: filters::PARSERS },
    Target { name: "frames", parsers: frames::PARSERS },
    Target { name: "images", parsers: images::PARSERS },
    Target { name: "importers", parsers: importers::PARSERS },
    Target { name: "phones", parsers: phones::PARSERS },
    Target { name: "records", parsers: records::PARSERS },
    Target { name: "shapes", parsers: shapes::PARSERS },
];

pub struct Target {
    pub name: &'static str,
    parsers: &'static [Parser],
}

struct Parser {
    /// `None` if the input is refused. It panics if what is accepted breaks a promise.
    check: fn(&[u8]) -> Option<()>,
    /// Inputs that are accepted.
    seeds: fn() -> Vec<Vec<u8>>,
}

impl Target {
    /// Whether the input is accepted.
    pub fn run(&self, input: &[u8]) -> bool {
        let Some((choice, input)) = input.split_first() else { return false };
        (self.parsers[usize::from(*choice) % self.parsers.len()].check)(input).is_some()
    }

    pub fn seeds(&self) -> impl Iterator<Item = Vec<u8>> {
        let chosen = |choice: u8| move |seed: Vec<u8>| [vec![choice], seed].concat();
        (0..).zip(self.parsers).flat_map(move |(choice, parser)| (parser.seeds)().into_iter().map(chosen(choice)))
    }
}

fn texts(seeds: &[&str]) -> Vec<Vec<u8>> {
    seeds.iter().map(|seed| seed.as_bytes().to_vec()).collect()
}

/// For a parser of two inputs, which have a form feed between them.
fn halves(input: &[u8]) -> (&[u8], &[u8]) {
    input.iter().position(|byte| *byte == b'\x0c').map_or((input, &[]), |at| (&input[..at], &input[at + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_is_accepted_and_half_of_one_breaks_no_promise() {
        let mut refused = Vec::new();
        for target in TARGETS {
            for seed in target.seeds() {
                target.run(&seed[..seed.len() / 2]);
                if !target.run(&seed) {
                    refused.push(format!("{}: {}", target.name, seed.escape_ascii()));
                }
            }
        }
        assert!(refused.is_empty(), "{}", refused.join("\n"));
    }
}
