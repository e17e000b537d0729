//! Reads a museum's collection export into rooms, works and artists.
//!
//! It turns the rows that [`crate::files`] reads into a [`Collection`].

mod artists;
pub mod attributes;
mod column_names;
mod columns;
mod dates;
pub(crate) mod languages;
mod life;
mod media;
mod nested;
mod reader;
mod rooms;
mod translations;
mod work;

pub use columns::{Columns, Field};
pub use dates::{Years, read_date};
pub(crate) use languages::is_original;
pub use languages::language_tag;
pub use life::Life;
pub(crate) use media::is_url;
pub use media::{MediaCell, MediaRow};
pub use reader::{Collection, Error, Options, TwinRooms, read};
pub use rooms::{HeldRoom, Reason, is_private, is_private_kind, room_key};
pub use translations::Translation;
pub use work::Work;
