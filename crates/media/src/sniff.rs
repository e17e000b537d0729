//! What a file is, judged by its first bytes and never by its name or by what its sender says.

use infer::MatcherType;

use crate::formats::Format;

/// How much of a file's start [`sniff`] wants.
pub const SNIFF_BYTES: usize = 4096;

pub(crate) const TEXT: &str = "text/plain";
pub(crate) const UNKNOWN: &str = "application/octet-stream";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A JPEG, PNG, WebP or GIF, for [`clean`](crate::clean).
    Image,
    /// An image whose metadata we can't remove, by its format's name.
    Uncleanable(&'static str),
    /// Anything else, by its media type. That is never one for markup or scripts.
    Other(&'static str),
}

const SIGNATURES: &[(&[u8], &str)] = &[
    // Most camera raws (DNG, NEF, CR2, ARW, PEF) are TIFF inside.
    (b"II*\0", "TIFF or camera raw"),
    (b"MM\0*", "TIFF or camera raw"),
    (b"II+\0", "BigTIFF"),
    (b"MM\0+", "BigTIFF"),
    (b"IIRO", "Olympus raw"),
    (b"IIRS", "Olympus raw"),
    (b"MMOR", "Olympus raw"),
    (b"IIU\0", "Panasonic raw"),
    (b"II\x1A\0\0\0HEAPCCDR", "Canon raw"),
    (b"FUJIFILMCCD-RAW", "Fujifilm raw"),
    (b"\0MRM", "Minolta raw"),
    (b"FOVb", "Sigma raw"),
    (b"\xFF\x0A", "JPEG XL"),
    (b"\0\0\0\x0CJXL ", "JPEG XL"),
    (b"\0\0\0\x0CjP  ", "JPEG 2000"),
    (b"\xFF\x4F\xFF\x51", "JPEG 2000"),
    (b"\0\0\0\x0CJXS ", "JPEG XS"),
    (b"II\xBC", "JPEG XR"),
    (b"8BPS\0", "PSD"),
    (b"gimp xcf ", "XCF"),
    (b"\x76\x2F\x31\x01", "OpenEXR"),
    (b"#?RADIANCE", "Radiance HDR"),
    (b"#?RGBE", "Radiance HDR"),
    (b"\x8AMNG", "MNG"),
    (b"\x8BJNG", "JNG"),
    (b"BPG\xFB", "BPG"),
    (b"FLIF", "FLIF"),
    (b"qoif", "QOI"),
    (b"DDS \x7C\0\0\0", "DDS"),
    (b"SDPX", "DPX"),
    (b"XPDS", "DPX"),
    (b"AT&TFORM", "DjVu"),
    (b"icns\0", "ICNS"),
];

/// The more telling brands come first, since an AVIF or a HEIC also lists those of HEIF.
const BRANDS: &[(&[&[u8]], &str)] = &[
    (&[b"avif", b"avis"], "AVIF"),
    (&[b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs"], "HEIC"),
    (&[b"crx "], "Canon raw"),
    (&[b"mif1", b"mif2", b"mif3", b"msf1", b"miaf", b"avci", b"avcs"], "HEIF"),
];

/// Tells what a file is from its first [`SNIFF_BYTES`], or from all of it if it is shorter.
pub fn sniff(start: &[u8]) -> Kind {
    let start = &start[..start.len().min(SNIFF_BYTES)];
    if start.starts_with(b"%PDF-") {
        Kind::Other("application/pdf")
    } else if is_netpbm(start) {
        Kind::Uncleanable("Netpbm")
    } else if is_text(start) {
        // Text is tested before the signatures, since several of those are letters that a sentence can start with.
        Kind::Other(TEXT)
    } else if Format::of(start).is_some() {
        Kind::Image
    } else if let Some(name) = uncleanable_name(start) {
        Kind::Uncleanable(name)
    } else {
        Kind::Other(harmless_type(start).unwrap_or(UNKNOWN))
    }
}

pub(crate) fn is_text(start: &[u8]) -> bool {
    const ESCAPE: u8 = 0x1B;
    // An error without a length is a character that the end of the sample cut in two.
    let is_utf8 = str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    let is_printable = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace() || *byte == ESCAPE;
    !start.is_empty() && is_utf8 && start.iter().all(is_printable)
}

fn uncleanable_name(start: &[u8]) -> Option<&'static str> {
    if let Some(name) = name_by_brand(start) {
        return Some(name);
    }
    match start {
        [b'B', b'M', ..] if matches!(start.get(14..18), Some([12 | 16 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0])) => {
            Some("BMP")
        }
        [0, 0, 1, 0, 1..=64, 0, ..] => Some("ICO"),
        [0x0A, 0 | 2..=5, 1, 1 | 2 | 4 | 8, ..] => Some("PCX"),
        _ if start.get(128..132) == Some(b"DICM") => Some("DICOM"),
        _ => SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)).map(|&(_, name)| name),
    }
}

fn name_by_brand(start: &[u8]) -> Option<&'static str> {
    let (length, rest) = start.split_first_chunk()?;
    let brands = rest.strip_prefix(b"ftyp")?;
    // Lengths of 0 and 1 mean "to the end" and "given next".
    let length = (u32::from_be_bytes(*length) as usize).checked_sub(8).unwrap_or(brands.len());
    let brands = brands.get(..length).unwrap_or(brands);
    let is_listed = |known: &[&[u8]]| brands.chunks_exact(4).any(|brand| known.contains(&brand));
    BRANDS.iter().find(|(known, _)| is_listed(known)).map(|&(_, name)| name)
}

/// Whether the file is a Netpbm image. Its header is text: a line with only the signature, then a line with only a
/// size.
fn is_netpbm(start: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', b'\n', rest @ ..] = start else { return start.starts_with(b"P7\nWIDTH ") };
    let size = rest.split(|&byte| byte == b'\n').find(|line| !line.starts_with(b"#"));
    size.and_then(|line| str::from_utf8(line).ok()?.split_once(' '))
        .is_some_and(|(width, height)| width.parse::<u32>().is_ok() && height.parse::<u32>().is_ok())
}

fn harmless_type(start: &[u8]) -> Option<&'static str> {
    let found = infer::get(start)?;
    let is_harmless = matches!(found.matcher_type(), MatcherType::Audio | MatcherType::Video | MatcherType::Doc)
        || matches!(found.mime_type(), "application/zip" | "application/gzip" | "application/epub+zip");
    is_harmless.then(|| found.mime_type())
}
