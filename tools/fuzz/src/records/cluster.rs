//! A journal's records, the directory, the nodes' reports, and forwarded calls.

use minicbor::bytes::ByteVec;
use waypost_cluster::{
    fuzzing::{CallPacket, JournalRecord},
    nats::{CallAssembler, CopyReport, DirectoryListing, JournalEntry, JournalPosition, NodeReport, OwnerStats},
};
use waypost_engine::{Caller, Command, Reply, Request};
use waypost_model::{Refusal, SpaceRecord};
use waypost_store::fuzzing::decode_page;

use super::{encoded, one, rows};

const EPOCH: u64 = 1;

pub fn record(bytes: &[u8]) -> Option<()> {
    [one::<JournalRecord>, one::<JournalEntry>, one::<NodeReport>, one::<DirectoryListing>]
        .map(|check| check(bytes))
        .into_iter()
        .max()?
}

/// A struct is stored as an array, so a tuple can stand for one whose fields are private.
pub fn records() -> Vec<Vec<u8>> {
    let (hash, bytes) = ([1, 2], ByteVec::from(vec![0]));
    let copy = CopyReport { owner_stats: Some(OwnerStats::default()), ..CopyReport::default() };
    let spaces = std::collections::BTreeMap::from([("museum", 7)]);
    vec![
        encoded((hash, [(JournalPosition::default(), 3, 4, hash, 5)], (2, [&bytes]))),
        encoded(([&bytes], [((1, 2), &bytes)])),
        encoded(NodeReport { spaces: vec![copy], ..NodeReport::default() }),
        encoded((1, 2, spaces, [8], (None::<u8>, (true, [ByteVec::from(vec![0; 4])]), 0), "key")),
    ]
}

/// The calls that come out can be no more than the bytes that went in.
pub fn parcels(bytes: &[u8]) -> Option<()> {
    let mut assembler = CallAssembler::new(EPOCH);
    let calls = Vec::from_iter(
        decode_page::<CallPacket>(&[], bytes).ok()?.into_iter().flat_map(|packet| assembler.take(packet)),
    );
    assert!(calls.iter().map(|(_, call)| call.len()).sum::<usize>() <= bytes.len());
    calls.first().map(drop)
}

/// One call, in two parcels that overlap.
pub fn parcel_runs() -> Vec<Vec<u8>> {
    let run = [&4_u64.to_be_bytes()[..], b"call"].concat();
    let packet = |start: usize, end| encoded((EPOCH, 9, start, 0, ByteVec::from(run[start..end].to_vec())));
    vec![[packet(0, 10), packet(6, 12)].concat()]
}

pub fn call(bytes: &[u8]) -> Option<()> {
    one::<Request>(bytes).max(one::<Result<Reply, Refusal>>(bytes))
}

pub fn calls() -> Vec<Vec<u8>> {
    let request = |command| encoded(Request { caller: Caller::Administrator, command, retry: None, basis: None });
    vec![
        request(Command::PutSpace(SpaceRecord::default().into())),
        request(Command::DeleteUser { id: rows::id("ann") }),
        encoded(Ok::<_, Refusal>(Reply::Space(rows::settings(60.0).into()))),
        encoded(Err::<Reply, _>(Refusal::invalid("/at", "it is too late"))),
    ]
}
