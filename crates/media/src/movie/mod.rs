//! Cleans an MP4 or QuickTime file. It starts from zeros, and copies only what it takes to play the picture and sound.
//!
//! Everything stays at its offset, so no table is rewritten. Any other box becomes a `free` one, and the samples of any
//! other track, such as a GPS track or subtitles, stay zeros.

mod boxes;
mod frames;
mod samples;

use std::{collections::BTreeMap, ops::Range};

use self::{
    boxes::{Atom, DAMAGED, Result},
    frames::Framing,
    samples::Fragment,
};
use crate::FileError;

/// The video codecs that are accepted. The frames of others may be JPEGs with their own metadata, or be laid out in
/// ways that the tables do not tell.
const VIDEO_CODECS: &[&[u8]] =
    &[b"avc1", b"avc3", b"hvc1", b"hev1", b"dvh1", b"dvhe", b"av01", b"vp08", b"vp09", b"s263"];
const SOUND_CODECS: &[&[u8]] = &[b"mp4a", b"samr", b"sawb", b"alac", b"apac", b"Opus", b"fLaC", b"ac-3", b"ec-3"];
const VIDEO_FIELD_BYTES: usize = 78;
/// The bytes of a handler box before its name, which is free text.
const HANDLER_FIELD_BYTES: usize = 24;
/// A sample's entry in a table takes this much, so no real file has more samples than this allows.
const LEAST_SAMPLE_BYTES: usize = 4;

struct Cleaner<'a> {
    file: &'a [u8],
    out: Vec<u8>,
    /// The bodies of the `mdat` boxes, in order.
    media: Vec<Range<usize>>,
    /// Samples do not overlap, so together they are no longer than the file.
    sample_bytes_left: usize,
    /// The tracks that are kept, by id.
    tracks: BTreeMap<usize, Option<Framing>>,
}

pub(crate) fn clean(file: &[u8]) -> Result<Vec<u8>> {
    let root = Atom::root(file);
    let media = root.named(b"mdat")?.into_iter().map(Atom::body).collect();
    let mut cleaner =
        Cleaner { file, out: vec![0; file.len()], media, sample_bytes_left: file.len(), tracks: BTreeMap::new() };
    cleaner.copy_children(root)?;
    if cleaner.tracks.is_empty() {
        return Err(FileError::Movie("it has no picture and no sound"));
    }
    cleaner.copy_fragments(root)?;
    Ok(cleaner.out)
}

impl Cleaner<'_> {
    fn copy(&mut self, range: Range<usize>) {
        self.out[range.clone()].copy_from_slice(&self.file[range]);
    }

    fn copy_children(&mut self, parent: Atom<'_>) -> Result<()> {
        let children = parent.children()?;
        let rest = children.last().map_or(parent.body_start, |last| last.end)..parent.end;
        if let Ok(length @ 8..) = u32::try_from(rest.len()) {
            self.out[rest][..8].copy_from_slice([length.to_be_bytes(), *b"free"].as_flattened());
        }
        for atom in children {
            self.copy(atom.start..atom.body_start);
            match (parent.name, atom.name) {
                (b"", b"mdat") => {}
                (b"", b"moov" | b"moof")
                | (b"moov", b"mvex")
                | (b"trak", b"edts" | b"mdia" | b"tapt")
                | (b"mdia", b"minf")
                | (b"minf", b"dinf" | b"stbl") => self.copy_children(atom)?,
                (b"moov", b"trak") if self.copy_track_samples(atom)? => self.copy_children(atom)?,
                (b"moof", b"traf") if self.tracks.contains_key(&Fragment::read(atom, parent)?.track) => {
                    self.copy_children(atom)?;
                }
                (b"mdia" | b"minf", b"hdlr") => self.copy(atom.body_start..atom.past(HANDLER_FIELD_BYTES)?.body_start),
                (b"stbl", b"stsd") => self.copy_past(atom, 8)?,
                (b"stsd", codec) if VIDEO_CODECS.contains(&codec) => self.copy_past(atom, VIDEO_FIELD_BYTES)?,
                (b"stsd", codec) if SOUND_CODECS.contains(&codec) => self.copy(atom.body()),
                (parent, name) if is_needed(parent, name) => self.copy(atom.body()),
                _ => self.out[atom.start + 4..atom.start + 8].copy_from_slice(b"free"),
            }
        }
        Ok(())
    }

    /// Copies a box that has fields, and then children.
    fn copy_past(&mut self, atom: Atom<'_>, field_bytes: usize) -> Result<()> {
        let rest = atom.past(field_bytes)?;
        self.copy(atom.body_start..rest.body_start);
        self.copy_children(rest)
    }

    /// Copies a track's samples. Returns false for a track that is neither picture nor sound.
    fn copy_track_samples(&mut self, track: Atom<'_>) -> Result<bool> {
        let media = track.child(b"mdia")?;
        let codecs = match media.child(b"hdlr")?.fields().skip(8)?.take(4)? {
            b"vide" => VIDEO_CODECS,
            b"soun" => SOUND_CODECS,
            _ => return Ok(false),
        };
        let tables = media.child(b"minf")?.child(b"stbl")?;
        let entries = tables.child(b"stsd")?.past(8)?.children()?;
        if let Some(unknown) = entries.iter().find(|entry| !codecs.contains(&entry.name)) {
            return Err(FileError::Codec(unknown.name.escape_ascii().to_string()));
        }
        let framing = framing_of(*entries.first().ok_or(DAMAGED)?)?;
        let mut header = track.child(b"tkhd")?.fields();
        let times_bytes = if header.number(1)? == 0 { 8 } else { 16 };
        self.tracks.insert(header.skip(3 + times_bytes)?.number(4)?, framing);
        samples::in_tables(tables, |offset, length| self.copy_sample(offset, length, framing)).map(|()| true)
    }

    fn copy_fragments(&mut self, root: Atom<'_>) -> Result<()> {
        let mut common_sizes = BTreeMap::new();
        for extension in root.child(b"moov")?.named(b"mvex")? {
            for defaults in extension.named(b"trex")? {
                common_sizes.insert(defaults.fields().skip(4)?.number(4)?, defaults.fields().skip(16)?.number(4)?);
            }
        }
        for moof in root.named(b"moof")? {
            let mut end = Some(moof.start);
            for traf in moof.named(b"traf")? {
                let fragment = Fragment::read(traf, moof)?;
                let kept = self.tracks.get(&fragment.track).copied();
                let common_size = common_sizes.get(&fragment.track).copied().unwrap_or(0);
                let copy = |framing| {
                    fragment.samples(end, common_size, |offset, length| self.copy_sample(offset, length, framing))
                };
                end = kept.map(copy).transpose()?;
            }
        }
        Ok(())
    }

    fn copy_sample(&mut self, offset: usize, length: usize, framing: Option<Framing>) -> Result<()> {
        self.sample_bytes_left = self.sample_bytes_left.checked_sub(length.max(LEAST_SAMPLE_BYTES)).ok_or(DAMAGED)?;
        let sample = offset..offset.checked_add(length).ok_or(DAMAGED)?;
        let holder = self.media.get(self.media.partition_point(|body| body.end < sample.end));
        holder.filter(|body| body.start <= sample.start).ok_or(DAMAGED)?;
        self.copy(sample.clone());
        framing.map_or(Ok(()), |framing| framing.clean(&mut self.out[sample]))
    }
}

/// How a track's frames are split into units. `None` for a codec other than H.264 and H.265.
fn framing_of(entry: Atom<'_>) -> Result<Option<Framing>> {
    let (is_h265, settings, at) = match entry.name {
        b"avc1" | b"avc3" => (false, b"avcC", 4),
        b"hvc1" | b"hev1" | b"dvh1" | b"dvhe" => (true, b"hvcC", 21),
        _ => return Ok(None),
    };
    let length_bytes = (entry.past(VIDEO_FIELD_BYTES)?.child(settings)?.fields().skip(at)?.number(1)? & 3) + 1;
    Ok(Some(Framing { is_h265, length_bytes }))
}

/// The boxes that are copied whole. They hold timing, sizes, offsets and the decoder's settings.
fn is_needed(parent: &[u8], name: &[u8]) -> bool {
    let needed = match parent {
        b"" => "ftyp",
        b"moov" => "mvhd",
        b"mvex" => "mehd trex",
        b"trak" => "tkhd",
        b"tapt" => "clef prof enof",
        b"edts" => "elst",
        b"mdia" => "mdhd",
        b"minf" => "vmhd smhd",
        b"dinf" => "dref",
        b"stbl" => "stts ctts cslg stss stps sdtp stsc stsz stco co64 sgpd sbgp",
        b"moof" => "mfhd",
        b"traf" => "tfhd tfdt trun sdtp sgpd sbgp",
        codec if VIDEO_CODECS.contains(&codec) => {
            "avcC hvcC lhvC av1C vpcC dvcC dvvC d263 colr pasp clap fiel btrt mdcv clli amve st3d sv3d vexu"
        }
        _ => return false,
    };
    needed.split(' ').any(|each| each.as_bytes() == name)
}
