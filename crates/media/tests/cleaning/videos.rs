//! Small videos, built box by box, with a location in every place where cameras put one.

pub const WHERE: &[u8] = b"+10.0001+020.0001/";
pub const PICTURE: &[u8] = b"\x65 the picture";
pub const SOUND: &[u8] = b"the sound";

pub fn atom(name: &[u8], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&numbers(&[8 + body.len()]), name, &body].concat()
}

fn numbers(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u32).to_be_bytes()).collect()
}

/// Of H.264: a message of the maker's own, and the picture.
fn frame() -> Vec<u8> {
    let message = [&[6, 5, 16 + WHERE.len() as u8][..], &[7; 16], WHERE, &[0x80]].concat();
    [&numbers(&[message.len()]), &message, &numbers(&[PICTURE.len()]), PICTURE].concat()
}

/// With one sample, given by its offset and length, or with none.
fn track(id: usize, handler: &[u8], entry: &[u8], sample: Option<(usize, usize)>) -> Vec<u8> {
    let (count, (offset, length)) = (usize::from(sample.is_some()), sample.unwrap_or_default());
    let tables = [
        atom(b"stsd", &[&numbers(&[0, 1]), entry]),
        atom(b"stsc", &[&numbers(&[0, count, 1, 1, 1])]),
        atom(b"stsz", &[&numbers(&[0, 0, count, length])]),
        atom(b"stco", &[&numbers(&[0, count, offset])]),
    ];
    let handler = atom(b"hdlr", &[&[0; 8], handler, &[0; 12], WHERE]);
    let media = atom(b"mdia", &[&handler, &atom(b"minf", &[&atom(b"stbl", &[&tables.concat()])])]);
    atom(b"trak", &[&atom(b"tkhd", &[&numbers(&[0, 0, 0, id])]), &media, &atom(b"udta", &[&atom(b"loci", &[WHERE])])])
}

/// A picture, a GPS track and sound. With `is_fragmented` it is laid out as a browser records it.
pub fn with_gps(codec: &[u8], is_fragmented: bool) -> Vec<u8> {
    let start = [atom(b"ftyp", &[b"mp42\0\0\0\0isommp42"]), atom(b"uuid", &[&[1; 16], WHERE])].concat();
    let samples = [frame(), WHERE.to_vec(), SOUND.to_vec()];
    // The last is in no track, as with some dashcams.
    let media = atom(b"mdat", &[&samples.concat(), WHERE]);
    let place = |track: usize, media_at: usize| (media_at + 8 + samples[..track].concat().len(), samples[track].len());
    let picture = atom(codec, &[&[0; 78], &atom(b"avcC", &[&[1, 66, 0, 30, 0xFF]]), &atom(b"uuid", &[WHERE])]);
    let kinds = [(b"vide", picture), (b"meta", atom(b"gpmd", &[&[0; 8]])), (b"soun", atom(b"mp4a", &[&[0; 28]]))];
    let tracks = kinds.iter().enumerate().flat_map(|(number, (handler, entry))| {
        track(number + 1, *handler, entry, (!is_fragmented).then(|| place(number, start.len())))
    });
    let tags = [atom(b"udta", &[&atom(b"\xA9xyz", &[WHERE])]), atom(b"meta", &[&atom(b"ilst", &[WHERE])])];
    let movie = atom(b"moov", &[&atom(b"mvhd", &[&[0; 100]]), &Vec::from_iter(tracks), &tags.concat()]);
    if !is_fragmented {
        return [&start, &media, &movie, WHERE].concat();
    }
    let fragment = |own_length: usize| {
        let part = |number: usize| {
            let (offset, length) = place(number, own_length);
            let (header, run) = (numbers(&[0x2_0000, number + 1]), numbers(&[0x201, 1, offset, length]));
            atom(b"traf", &[&atom(b"tfhd", &[&header]), &atom(b"trun", &[&run])])
        };
        atom(b"moof", &[&part(0), &part(1), &part(2)])
    };
    [start, movie, fragment(fragment(0).len()), media].concat()
}
