//! Reads a museum's collection export into rooms, works and artists. Internal to Waypost.
//!
//! `rows` turns bytes into rows and knows nothing of museums. The rest turns rows into a [`Collection`].
//! Nothing here uses the network.

mod artists;
mod collection;
mod columns;
mod dates;
mod life;
mod rows;
mod text;
mod work;

pub use collection::{Collection, Error, Options, read};
pub use columns::{Columns, Field};
pub use dates::{Years, read_date};
pub use life::Life;
pub use rows::{Encoding, Fault, Layout, Origin, ReadError, Source};
pub use work::Work;
