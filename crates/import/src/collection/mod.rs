//! Reads a museum's collection export into rooms, works and artists.
//!
//! It turns the rows that [`crate::files`] reads into a [`Collection`].

mod artists;
pub mod attributes;
mod column_names;
mod columns;
mod dates;
mod life;
mod nested;
mod reader;
mod rooms;
mod work;

pub use columns::{Columns, Field};
pub use dates::{Years, read_date};
pub use life::Life;
pub use reader::{Collection, Error, Options, TwinRooms, read};
pub use rooms::{HeldRoom, Reason, is_private, is_private_kind, room_key};
pub use work::Work;
