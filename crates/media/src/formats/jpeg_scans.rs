//! Finds where a JPEG's scans end, by reading their Huffman codes block by block (ITU-T T.81, annexes F and G).
//!
//! Only a marker shows the end otherwise, and some cameras write their own data straight after the last scan. A decoder
//! is no help: it reads ahead, and does not tell how much it used. No coefficient is worked out here.

use std::ops::RangeInclusive;

use crate::error::{ImageError, Result, damaged};
use crate::reader::Reader;

const LAST_COEFFICIENT: u32 = 63;
const LONGEST_CODE: u32 = 16;

/// What the segments so far say of the scans to come.
#[derive(Default)]
pub(super) struct Scans<'a> {
    is_progressive: bool,
    width: usize,
    height: usize,
    components: Vec<Component>,
    /// Four for DC coefficients and then four for AC, each as the count of codes of each length, and their symbols.
    tables: [Option<([u8; 16], &'a [u8])>; 8],
    /// The restart interval in MCUs, and 0 for none.
    restart_interval: usize,
}

struct Component {
    id: u8,
    /// The component's sampling factors.
    across: usize,
    down: usize,
    /// A bit for each coefficient whose last bit no scan has held yet.
    unfinished: u64,
    /// For each block of a progressive image, a bit for each coefficient that is known not to be zero.
    nonzero: Vec<u64>,
}

fn cut_short() -> ImageError {
    damaged("it is cut short")
}

fn nibbles(byte: u8) -> (u32, u32) {
    (u32::from(byte >> 4), u32::from(byte & 15))
}

impl<'a> Scans<'a> {
    pub fn note_frame(&mut self, is_progressive: bool, body: &[u8]) -> Result<()> {
        let mut reader = Reader::new(body);
        reader.byte()?;
        (self.height, self.width) = (reader.big_endian::<2>()? as usize, reader.big_endian::<2>()? as usize);
        self.is_progressive = is_progressive;
        for _ in 0..reader.byte()? {
            let [id, sampling, _] = reader.array()?;
            let (across @ 1..=4, down @ 1..=4) = nibbles(sampling) else {
                return Err(damaged("a sampling factor is not 1 to 4"));
            };
            let (across, down) = (across as usize, down as usize);
            self.components.push(Component { id, across, down, unfinished: u64::MAX, nonzero: Vec::new() });
        }
        Ok(())
    }

    pub fn note_tables(&mut self, body: &'a [u8]) -> Result<()> {
        let mut reader = Reader::new(body);
        while !reader.rest().is_empty() {
            let (class @ 0..=1, number @ 0..=3) = nibbles(reader.byte()?) else {
                return Err(damaged("a Huffman table has no valid number"));
            };
            let counts: [u8; 16] = reader.array()?;
            let symbols = reader.take(counts.iter().map(|count| usize::from(*count)).sum())?;
            self.tables[(4 * class + number) as usize] = Some((counts, symbols));
        }
        Ok(())
    }

    pub fn note_restart_interval(&mut self, body: &[u8]) -> Result<()> {
        self.restart_interval = Reader::new(body).big_endian::<2>()? as usize;
        Ok(())
    }

    /// Whether the scans so far hold every bit of every coefficient.
    pub fn are_complete(&self) -> bool {
        self.components.iter().all(|component| component.unfinished == 0)
    }

    /// How many bytes at the start of `data` are the scan that has this header.
    pub fn measure(&mut self, header: &[u8], data: &[u8]) -> Result<usize> {
        let mut scan = self.read_header(header)?;
        let (mcus, mut bits, mut start) = (self.count_mcus(&scan.parts), Bits::default(), 0);
        let interval = if self.restart_interval == 0 { mcus } else { self.restart_interval };
        let mut nonzero = std::mem::take(&mut self.components[scan.parts[0].component].nonzero);
        if self.is_progressive && !scan.has_dc {
            nonzero.resize(mcus, 0);
        }
        for mcu in 0..mcus {
            if mcu % interval == 0 {
                if mcu > 0 {
                    start += past_restart_marker(&data[start..])?;
                }
                bits.load(&data[start..]);
                scan.empty_blocks = 0;
            }
            scan.skip_mcu(&mut bits, nonzero.get_mut(mcu).unwrap_or(&mut 0))?;
            if bits.has_run_out() {
                return Err(cut_short());
            }
        }
        self.components[scan.parts[0].component].nonzero = nonzero;
        Ok(start + bits.bytes_used()?)
    }

    fn read_header(&mut self, header: &[u8]) -> Result<Scan> {
        let mut reader = Reader::new(header);
        let count = usize::from(reader.byte()?);
        let (named, [first, last, precision]) = (reader.take(2 * count)?, reader.array()?);
        let (first, last, (earlier_bit, lowest_bit)) = match self.is_progressive {
            true => (u32::from(first), u32::from(last), nibbles(precision)),
            false => (0, LAST_COEFFICIENT, (0, 0)),
        };
        let fits_band = !self.is_progressive || if first == 0 { last == 0 } else { count == 1 };
        if !(1..=4).contains(&count) || first > last || last > LAST_COEFFICIENT || !fits_band {
            return Err(damaged("a scan's header is not valid"));
        }
        let (has_dc, refines, mut parts) = (first == 0, earlier_bit != 0, Vec::<Part>::new());
        for &[id, tables] in named.as_chunks().0 {
            let is_next =
                |index: &usize| self.components[*index].id == id && parts.iter().all(|part| part.component != *index);
            let index =
                (0..self.components.len()).find(is_next).ok_or_else(|| damaged("a scan has an unknown component"))?;
            let (dc, ac) = nibbles(tables);
            let table = |is_used: bool, slot: u32| match self.tables.get(slot as usize) {
                _ if !is_used => Ok(Codes::default()),
                Some(Some((counts, symbols))) => Codes::new(counts, symbols),
                _ => Err(damaged("a scan's Huffman table is missing")),
            };
            let (dc, ac) = (table(has_dc && !refines, dc)?, table(last > 0, 4 + ac)?);
            let component = &mut self.components[index];
            if lowest_bit == 0 {
                component.unfinished &= !(u64::MAX << first & u64::MAX >> (LAST_COEFFICIENT - last));
            }
            parts.push(Part {
                component: index,
                blocks: if count == 1 { 1 } else { component.across * component.down },
                dc,
                ac,
            });
        }
        Ok(Scan { parts, has_dc, band: first.max(1)..=last, refines, has_runs: self.is_progressive, empty_blocks: 0 })
    }

    /// A scan of one component has an MCU for each of its blocks.
    fn count_mcus(&self, parts: &[Part]) -> usize {
        let most = |factor: fn(&Component) -> usize| self.components.iter().map(factor).fold(1, usize::max);
        let (across, down) = match parts {
            [only] => (self.components[only.component].across, self.components[only.component].down),
            _ => (1, 1),
        };
        (self.width * across).div_ceil(8 * most(|each| each.across))
            * (self.height * down).div_ceil(8 * most(|each| each.down))
    }
}

/// The length of a restart interval's data, with the marker that ends it.
fn past_restart_marker(data: &[u8]) -> Result<usize> {
    match data.windows(2).enumerate().find(|(_, pair)| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xFF)) {
        Some((index, [_, 0xD0..=0xD7])) => Ok(index + 2),
        _ => Err(cut_short()),
    }
}

struct Scan {
    parts: Vec<Part>,
    has_dc: bool,
    /// The AC coefficients that the scan holds.
    band: RangeInclusive<u32>,
    /// Whether the scan adds one bit to coefficients that an earlier scan began.
    refines: bool,
    /// Whether one code may end several blocks.
    has_runs: bool,
    /// How many of the next blocks such a code has ended.
    empty_blocks: u32,
}

/// One component's share of each MCU.
struct Part {
    component: usize,
    blocks: usize,
    dc: Codes,
    ac: Codes,
}

impl Scan {
    fn skip_mcu(&mut self, bits: &mut Bits, nonzero: &mut u64) -> Result<()> {
        for part in &self.parts {
            for _ in 0..part.blocks {
                if self.has_dc {
                    let size = if self.refines { 1 } else { part.dc.read(bits)? };
                    bits.skip(size.into());
                }
                let (mut next, last) = (*self.band.start(), *self.band.end());
                while self.empty_blocks == 0 && next <= last {
                    let (zeros, size) = nibbles(part.ac.read(bits)?);
                    if size == 0 && zeros < 15 {
                        self.empty_blocks = if self.has_runs { (1 << zeros) + bits.take(zeros) } else { 1 };
                        break;
                    }
                    bits.skip(size);
                    next = if self.refines { skip_zeros(bits, *nonzero, next..=last, zeros) } else { next + zeros };
                    if size > 0 && next > last {
                        return Err(damaged("a block has too many coefficients"));
                    }
                    if size > 0 {
                        *nonzero |= 1 << next;
                    }
                    next += 1;
                }
                if self.empty_blocks > 0 {
                    self.empty_blocks -= 1;
                    if self.refines {
                        bits.skip((*nonzero & u64::MAX << next & u64::MAX >> (LAST_COEFFICIENT - last)).count_ones());
                    }
                }
            }
        }
        Ok(())
    }
}

/// Gives the zero coefficient that comes after so many others. Each one on the way that is not zero has a bit to skip.
fn skip_zeros(bits: &mut Bits, nonzero: u64, coefficients: RangeInclusive<u32>, mut zeros: u32) -> u32 {
    let end = coefficients.end() + 1;
    for coefficient in coefficients {
        match (nonzero >> coefficient & 1, zeros) {
            (1, _) => bits.skip(1),
            (_, 0) => return coefficient,
            _ => zeros -= 1,
        }
    }
    end
}

/// A Huffman table: for each value of the next 16 bits, the length and the symbol of the code that they start with.
#[derive(Default)]
struct Codes(Vec<[u8; 2]>);

impl Codes {
    fn new(counts: &[u8; 16], symbols: &[u8]) -> Result<Self> {
        let lengths = (1..).zip(counts).flat_map(|(length, count)| std::iter::repeat_n(length, usize::from(*count)));
        let mut codes = Vec::new();
        for (length, symbol) in lengths.zip(symbols) {
            codes.resize(codes.len() + (1 << (LONGEST_CODE - u32::from(length))), [length, *symbol]);
            if codes.len() > 1 << LONGEST_CODE {
                return Err(damaged("a Huffman table has too many codes"));
            }
        }
        Ok(Self(codes))
    }

    fn read(&self, bits: &mut Bits) -> Result<u8> {
        let Some(&[length, symbol]) = self.0.get(bits.peek() as usize) else {
            return Err(if bits.is_near_end() {
                cut_short()
            } else {
                damaged("a scan has a code that is in no table")
            });
        };
        bits.skip(length.into());
        Ok(symbol)
    }
}

/// The bits of one restart interval. Past their end it reads zeros.
#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    position: usize,
}

impl Bits {
    /// Takes the data up to the next marker, without the zero that follows each 0xFF.
    fn load(&mut self, mut data: &[u8]) {
        self.bytes.clear();
        self.position = 0;
        while let [0xFF, 0, rest @ ..] | [0..=0xFE, rest @ ..] = data {
            self.bytes.push(data[0]);
            data = rest;
        }
    }

    fn peek(&self) -> u32 {
        let byte = |offset: usize| self.bytes.get(self.position / 8 + offset).copied().unwrap_or(0);
        u32::from_be_bytes([byte(0), byte(1), byte(2), 0]) << (self.position % 8) >> LONGEST_CODE
    }

    fn skip(&mut self, count: u32) {
        self.position += count as usize;
    }

    fn take(&mut self, count: u32) -> u32 {
        let value = self.peek() >> (LONGEST_CODE - count);
        self.skip(count);
        value
    }

    fn has_run_out(&self) -> bool {
        self.position > 8 * self.bytes.len()
    }

    fn is_near_end(&self) -> bool {
        self.position + LONGEST_CODE as usize > 8 * self.bytes.len()
    }

    /// How many bytes of the file the scan took. Call it at the scan's end.
    fn bytes_used(&mut self) -> Result<usize> {
        let spare = (self.position.next_multiple_of(8) - self.position) as u32;
        let (filling, used) = (self.take(spare), self.position / 8);
        // An encoder fills the last byte with ones. Other bits there, or an end amid zeros, show that a trailer has been
        // read in place of blocks that are missing.
        let is_amid_zeros = used > 0 && self.bytes[used - 1..].starts_with(&[0, 0]);
        if used < self.bytes.len() && (filling != (1 << spare) - 1 || is_amid_zeros) {
            return Err(cut_short());
        }
        Ok(used + self.bytes[..used].iter().filter(|byte| **byte == 0xFF).count())
    }
}
