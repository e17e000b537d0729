//! Where a track's samples are: by its tables, or in a fragment. Each is given as an offset and a length.

use super::boxes::{Atom, DAMAGED, Result};

pub(super) fn in_tables(tables: Atom<'_>, mut visit: impl FnMut(usize, usize) -> Result<()>) -> Result<()> {
    let (offsets, offset_bytes) = match tables.child(b"co64") {
        Ok(wide) => (wide, 8),
        Err(_) => (tables.child(b"stco")?, 4),
    };
    let (mut offsets, mut sizes, mut runs) =
        (offsets.fields().skip(4)?, tables.child(b"stsz")?.fields().skip(4)?, tables.child(b"stsc")?.fields().skip(4)?);
    let (common_size, mut samples_left) = (sizes.number(4)?, sizes.number(4)?);
    let mut runs_left = runs.number(4)?;
    // Each run is the number of its first chunk, and how many samples its chunks have.
    let mut read_run = || -> Result<Option<(usize, usize)>> {
        let Some(left) = runs_left.checked_sub(1) else { return Ok(None) };
        runs_left = left;
        let run = (runs.number(4)?, runs.number(4)?);
        runs.take(4).map(|_| Some(run))
    };
    let (mut next_run, mut per_chunk) = (read_run()?, 0);
    for chunk in 1..=offsets.number(4)? {
        if let Some((_, count)) = next_run.filter(|(first, _)| *first <= chunk) {
            (next_run, per_chunk) = (read_run()?, count);
        }
        let (mut offset, count) = (offsets.number(offset_bytes)?, per_chunk.min(samples_left));
        samples_left -= count;
        for _ in 0..count {
            let size = if common_size == 0 { sizes.number(4)? } else { common_size };
            visit(offset, size)?;
            offset += size;
        }
    }
    Ok(())
}

/// One track's part of a fragment.
pub(super) struct Fragment<'a> {
    atom: Atom<'a>,
    pub track: usize,
    /// The base of the fragment's offsets. `None` stands for the end of the part before.
    base: Option<usize>,
    common_size: Option<usize>,
}

impl<'a> Fragment<'a> {
    pub fn read(traf: Atom<'a>, moof: Atom<'_>) -> Result<Self> {
        const BASE_IS_MOOF: usize = 0x2_0000;
        let mut header = traf.child(b"tfhd")?.fields();
        let (flags, track) = (header.number(4)?, header.number(4)?);
        let base = header.optional(flags, 0x1, 8)?.or((flags & BASE_IS_MOOF != 0).then_some(moof.start));
        let (_description, _duration) = (header.optional(flags, 0x2, 4)?, header.optional(flags, 0x8, 4)?);
        Ok(Self { atom: traf, track, base, common_size: header.optional(flags, 0x10, 4)? })
    }

    /// `after` is where the part before ended, if that is known. Returns where this one ends.
    pub fn samples(
        &self,
        after: Option<usize>,
        tracks_size: usize,
        mut visit: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<usize> {
        let base = self.base.or(after).ok_or(DAMAGED)?;
        let mut offset = base;
        for run in self.atom.named(b"trun")? {
            let mut run = run.fields();
            let (flags, count) = (run.number(4)?, run.number(4)?);
            if let Some(distance) = run.optional(flags, 0x1, 4)? {
                offset = base.checked_add_signed(distance as i32 as isize).ok_or(DAMAGED)?;
            }
            let _first_flags = run.optional(flags, 0x4, 4)?;
            for _ in 0..count {
                let (_duration, size) = (run.optional(flags, 0x100, 4)?, run.optional(flags, 0x200, 4)?);
                let (_flags, _delay) = (run.optional(flags, 0x400, 4)?, run.optional(flags, 0x800, 4)?);
                let size = size.or(self.common_size).unwrap_or(tracks_size);
                visit(offset, size)?;
                offset += size;
            }
        }
        Ok(offset)
    }
}
