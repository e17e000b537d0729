//! The attributes of an imported work. The server hands these names to the code that words and recommends publications.

pub const ARTISTS: &str = "artists";
/// The museum's own wording, such as "After Ada Marsh".
pub const ATTRIBUTION: &str = "attribution";
pub const YEAR_FROM: &str = "year_from";
/// For each file that an import attached: its attachment and its fingerprint, by slot.
pub const IMPORTED_MEDIA: &str = "imported_media";
/// These say how a work is catalogued, and not what it is about. Its date counts by [`YEAR_FROM`] instead of its words.
pub const CATALOGUING: &[&str] =
    &["accession_number", "credit_line", "dated", "department", "dimensions", "id", "imported_as", IMPORTED_MEDIA];
/// What a push calls one work, and several.
pub const NOUN: (&str, &str) = ("work", "works");
/// The numbers by which people ask for a work.
pub const NUMBERS: &[&str] = &["accession_number", "id"];
/// The import keeps these for its own use, and a search ignores them.
pub const BOOKKEEPING: &[&str] = &["imported_as", IMPORTED_MEDIA];
