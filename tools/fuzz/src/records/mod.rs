//! What is stored, and what nodes send each other.

mod cluster;
pub mod vault;

use minicbor::{Decode, Encode};
use waypost_fixtures::{every_kind, rows};
use waypost_model::{Change, Receipt, Row, RowKey, SpaceKey, UserKey, VisitCountRow, Witnesses};
use waypost_store::{
    Batch,
    fuzzing::{decode_page, encode_page},
};

use crate::{Parser, texts};

pub const PARSERS: &[Parser] = &[
    Parser { check: batch, seeds: batches },
    Parser { check: page::<Row>, seeds: || every_kind::loaded_rows().iter().map(encoded).collect() },
    Parser { check: page::<Receipt>, seeds: receipts },
    Parser { check: page::<VisitCountRow>, seeds: || vec![encoded((1, 2, 3))] },
    Parser { check: cluster::record, seeds: cluster::records },
    Parser { check: cluster::parcels, seeds: cluster::parcel_runs },
    Parser { check: cluster::call, seeds: cluster::calls },
    Parser { check: vault::value, seeds: vault::values },
    Parser { check: vault::file, seeds: vault::files },
    Parser { check: vault::key_file, seeds: || texts(&[vault::KEY_FILE]) },
];

const SPACE: SpaceKey = SpaceKey(1);

fn encoded(value: impl Encode<()>) -> Vec<u8> {
    minicbor::to_vec(value).expect("it can be stored")
}

/// It compares bytes, since a NaN is not equal to itself.
pub fn assert_storable<T: Encode<()> + for<'b> Decode<'b, ()>>(value: &T) {
    let bytes = encoded(value);
    assert_eq!(encoded(minicbor::decode::<T>(&bytes).expect("what is stored can be read")), bytes);
}

fn one<T: Encode<()> + for<'b> Decode<'b, ()>>(bytes: &[u8]) -> Option<()> {
    minicbor::decode::<T>(bytes).ok().map(|value| assert_storable(&value))
}

fn page<T: Encode<()> + for<'b> Decode<'b, ()>>(bytes: &[u8]) -> Option<()> {
    let again = |bytes: &[u8]| decode_page::<T>(&[], bytes).map(|rows| encode_page(rows).expect("it can be stored"));
    let written = again(bytes).ok()?;
    assert_eq!(again(&written).expect("what is stored can be read"), written);
    Some(())
}

fn batch(bytes: &[u8]) -> Option<()> {
    let mut changes = Batch::unpack(SPACE, bytes.to_vec()).ok()?.changes().to_vec();
    // Only a sweep deletes comments.
    changes.retain(|change| !matches!(change, Change::Delete(RowKey::Comment(..))));
    let written = packed(changes);
    let read = Batch::unpack(SPACE, written.clone()).expect("what is stored can be read");
    assert_eq!(packed(read.changes().to_vec()), written);
    Some(())
}

fn packed(changes: Vec<Change>) -> Vec<u8> {
    Batch::pack(SPACE, changes).expect("it can be stored").bytes().to_vec()
}

fn receipts() -> Vec<Vec<u8>> {
    let witnesses = Witnesses::Only([UserKey(2)].into_iter().collect());
    let Change::Receive(_, receipt) = rows::receipt(&[1], 1, 1, witnesses) else { return Vec::new() };
    vec![encoded(receipt)]
}

fn batches() -> Vec<Vec<u8>> {
    let rows = every_kind::loaded_rows().into_iter().map(|row| vec![Change::Delete(row.key()), Change::Put(row)]);
    let notices =
        every_kind::notifications().into_iter().map(|sent| vec![rows::notify(1, sent.clone()), rows::notify(2, sent)]);
    let rest = vec![Change::Put(rows::comment(1, 1, 2, "Hi")), rows::receipt(&[1, 2], 1, 1, Witnesses::Anyone)];
    rows.chain(notices).chain([rest]).map(packed).collect()
}
