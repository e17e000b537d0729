//! The backup file.

use waypost_archive::{
    ArchiveError, FILLER, Reader, Record, Summary, Writer,
    fuzzing::{Chain, KINDS},
};
use waypost_vault::Vault;

use crate::{Parser, records::vault::VAULT};

pub const PARSERS: &[Parser] = &[
    Parser { check, seeds: || vec![written(&records(), &Vault::default()), written(&records(), &VAULT)] },
    Parser {
        check: |frames| check(&framed(frames)),
        seeds: || [&Vault::default(), &VAULT].map(|vault| unframed(&written(&records(), vault))).into(),
    },
];

const FIRST_LINE: &[u8] = b"waypost backup 1\n";
const CHECK_BYTES: usize = 16;

fn check(file: &[u8]) -> Option<()> {
    std::hint::black_box(waypost_archive::check(file).is_ok());
    let records = read(file).ok()?;
    assert_eq!(read(&written(&records, &Vault::default())).ok(), Some(records));
    Some(())
}

fn read(file: &[u8]) -> Result<Vec<Record>, ArchiveError> {
    let mut reader = Reader::open(file, &VAULT)?;
    std::iter::from_fn(|| reader.next_record().transpose()).collect()
}

fn written(records: &[Record], vault: &Vault) -> Vec<u8> {
    let (mut writer, mut file) = Writer::begin(vault);
    records.iter().for_each(|record| file.extend(writer.record(record).expect("it is small")));
    [&file, FILLER, &writer.finish(Summary::default())].concat()
}

fn records() -> Vec<Record> {
    vec![
        Record::Start { store_format: 1, secrets: [("token".into(), "t".into())].into() },
        Record::File { space: 1, name: "ab/cd".into(), bytes: 90 },
        Record::Chunk(vec![7; 90].into()),
        Record::Piece { space: 1, bytes: vec![1, 2].into() },
    ]
}

/// From frames that each are a kind, a byte for the length, and a body. Mutation alone would break their checks.
fn framed(mut frames: &[u8]) -> Vec<u8> {
    let (mut chain, mut file) = (Chain::default(), FIRST_LINE.to_vec());
    while let [kind, length, rest @ ..] = frames
        && let Some((body, rest)) = rest.split_at_checked(usize::from(*length))
    {
        file.extend(chain.frame(KINDS[usize::from(*kind) % KINDS.len()], body));
        frames = rest;
    }
    file
}

/// The reverse, for a file of short frames.
fn unframed(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut frames) = (&file[FIRST_LINE.len()..], Vec::new());
    while let [kind, _, _, _, length, after @ ..] = rest.strip_prefix(FILLER).unwrap_or(rest) {
        let (body, after) = after.split_at(usize::from(*length));
        frames.extend([&[kind - 1, *length], body].concat());
        rest = &after[CHECK_BYTES..];
    }
    frames
}
