//! The part that a file plays in a work.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

use crate::collection::{Field, is_original};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Picture,
    Audio,
    Video,
    Transcript,
}

/// Each kind's name, the extensions that phones can show, and those that must be converted first.
const KINDS: [(Kind, &str, &str, &str); 4] = [
    (
        Kind::Picture,
        "picture",
        "jpg png webp gif jpeg jpe jfif",
        "tif tiff heic heif avif bmp psd jp2 jxl svg dng cr2 nef",
    ),
    (Kind::Audio, "audio", "mp3 m4a wav ogg oga opus aac flac", "wma aif aiff amr"),
    (Kind::Video, "video", "mp4 webm mov m4v", "avi wmv mkv mpg mpeg"),
    (Kind::Transcript, "transcript", "txt", "doc docx odt rtf pdf srt vtt"),
];

impl Kind {
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// The kind of a file, and whether it can be used as it is.
    pub(super) fn of_file(name: &str) -> Option<(Self, bool)> {
        let (_, extension) = name.rsplit_once('.')?;
        let is_in = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(extension));
        KINDS.iter().find(|(.., usable, other)| is_in(usable) || is_in(other)).map(|row| (row.0, is_in(row.2)))
    }

    pub(super) fn of_field(field: Field) -> Self {
        KINDS.iter().find(|(_, name, ..)| *name == field.name()).map_or(Self::Picture, |row| row.0)
    }

    pub(super) fn of_media_type(media_type: &str) -> Option<Self> {
        match media_type.split_once('/')? {
            ("image", _) => Some(Self::Picture),
            ("audio", _) => Some(Self::Audio),
            ("video", _) => Some(Self::Video),
            ("text", "plain") => Some(Self::Transcript),
            _ => None,
        }
    }

    /// The extension to suggest for a file that must be converted.
    pub(super) fn usual_extension(self) -> &'static str {
        KINDS[self as usize].2.split(' ').next().unwrap_or_default()
    }

    pub(super) fn is_recording(self) -> bool {
        matches!(self, Self::Audio | Self::Video)
    }
}

/// A work has at most one imported file in each slot, so a new file for a slot replaces the old one.
///
/// It is written as `picture`, `picture:2` or `audio@fr`. Slots sort in the order in which a work lists them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// `None` for the original's language. A picture has no language.
    pub language: Option<String>,
    pub kind: Kind,
    pub view: View,
}

/// Which of a work's files of one kind it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    Main,
    Numbered(u8),
    /// Such as `verso`.
    Named(String),
}

impl Slot {
    /// Drops the language if it is the original's.
    pub(super) fn beside(self, original: Option<&str>) -> Self {
        Self { language: self.language.filter(|language| !is_original(language, original)), ..self }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.kind.name())?;
        match &self.view {
            View::Main => {}
            View::Numbered(number) => write!(out, ":{number}")?,
            View::Named(name) => write!(out, ":{name}")?,
        }
        self.language.iter().try_for_each(|language| write!(out, "@{language}"))
    }
}

impl FromStr for Slot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (text, language) = text.split_once('@').map_or((text, None), |(text, tag)| (text, Some(tag.to_owned())));
        let (kind, view) = text.split_once(':').map_or((text, View::Main), |(kind, view)| {
            (kind, view.parse().map_or_else(|_| View::Named(view.to_owned()), View::Numbered))
        });
        let kind =
            KINDS.iter().find(|(_, name, ..)| *name == kind).ok_or("not a slot such as `picture` or `audio@fr`")?;
        Ok(Self { language, kind: kind.0, view })
    }
}

impl Serialize for Slot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
