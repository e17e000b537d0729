//! A segment of a track: fixes in order of time, stored column by column as differences.
//!
//! It has the count, the names of its devices, the first time, and then a column for each of: the time, each of a
//! point's numbers, the device's place among the names, and the place of its outcome in [`UNAPPLIED`]. A column starts
//! with its unit, which divides all its numbers, or 0 if it has none. Each entry is then 0 for no number, or 1 more
//! than the zigzag form of the step from the number before, in units. All are LEB128.

use std::io;

use varint_rs::{VarintReader, VarintWriter};
use waypost_model::{FixOutcome, Id, Time, TrackPoint};

const UNAPPLIED: [FixOutcome; 2] = [FixOutcome::Late, FixOutcome::Outranked];

pub fn encode(points: &[TrackPoint], to: &mut Vec<u8>) -> io::Result<()> {
    let mut devices = Vec::from_iter(points.iter().filter_map(|point| point.device.as_ref()));
    devices.sort_unstable();
    devices.dedup();
    to.write_usize_varint(points.len())?;
    to.write_usize_varint(devices.len())?;
    for device in &devices {
        to.write_usize_varint(device.len())?;
        to.extend(device.as_bytes());
    }
    let start = points.first().map_or(0, |first| first.at.0);
    to.write_i64_varint(start)?;
    encode_column(points.iter().map(|point| Some(point.at.0 - start)), to)?;
    for index in 0..TrackPoint::NUMBERS {
        encode_column(points.iter().map(|point| point.numbers[index].map(i64::from)), to)?;
    }
    let place_of = |device| devices.binary_search(&device).ok().map(|place| place as i64);
    encode_column(points.iter().map(|point| place_of(point.device.as_ref()?)), to)?;
    let unapplied = |point: &TrackPoint| UNAPPLIED.iter().position(|outcome| *outcome == point.outcome);
    encode_column(points.iter().map(|point| Some(unapplied(point)? as i64)), to)
}

fn encode_column(column: impl Iterator<Item = Option<i64>> + Clone, to: &mut Vec<u8>) -> io::Result<()> {
    let mut unit = None;
    for number in column.clone().flatten() {
        if *unit.insert(common_divisor(number.unsigned_abs(), unit.unwrap_or(0))) == 1 {
            break;
        }
    }
    let Some(unit) = unit.map(|unit| unit.max(1)) else { return to.write_u64_varint(0) };
    to.write_u64_varint(unit)?;
    let mut last = 0;
    for number in column {
        let step = number.map(|number| number - std::mem::replace(&mut last, number));
        let step = step.map(|step| if unit == 1 { step } else { step / unit.cast_signed() });
        to.write_u64_varint(step.map_or(0, |step| ((step << 1) ^ (step >> 63)).cast_unsigned() + 1))?;
    }
    Ok(())
}

fn common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

/// Appends the segment's points.
pub fn decode(mut bytes: &[u8], points: &mut Vec<TrackPoint>) -> io::Result<()> {
    let invalid = || io::Error::from(io::ErrorKind::InvalidData);
    let (count, mut devices) = (bytes.read_usize_varint()?, Vec::new());
    for _ in 0..bytes.read_usize_varint()? {
        let length = bytes.read_usize_varint()?;
        let name = bytes.split_off(..length).and_then(|name| Id::new(str::from_utf8(name).ok()?).ok());
        devices.push(name.ok_or_else(invalid)?);
    }
    // Each point has a time, which takes a byte.
    if count > bytes.len() {
        return Err(invalid());
    }
    let (first, start) = (points.len(), bytes.read_i64_varint()?);
    let blank = TrackPoint { at: Time(start), numbers: Default::default(), device: None, outcome: FixOutcome::Applied };
    points.resize(first + count, blank);
    let points = &mut points[first..];
    decode_column(&mut bytes, points, |point, number| point.at = Time(start.wrapping_add(number)))?;
    for index in 0..TrackPoint::NUMBERS {
        decode_column(&mut bytes, points, |point, number| point.numbers[index] = number.try_into().ok())?;
    }
    decode_column(&mut bytes, points, |point, place| point.device = devices.get(place as usize).cloned())?;
    decode_column(&mut bytes, points, |point, place| point.outcome = UNAPPLIED[usize::from(place != 0)])
}

fn decode_column(bytes: &mut &[u8], points: &mut [TrackPoint], set: impl Fn(&mut TrackPoint, i64)) -> io::Result<()> {
    let (unit, mut number) = (bytes.read_u64_varint()?.cast_signed(), 0_i64);
    for point in points.iter_mut().take_while(|_| unit != 0) {
        if let Some(zigzag) = bytes.read_u64_varint()?.checked_sub(1) {
            let step = (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed();
            number = number.wrapping_add(step.wrapping_mul(unit));
            set(point, number);
        }
    }
    Ok(())
}
