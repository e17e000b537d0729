//! Reads the files that people bring, and plans the API calls that load them into a space. Internal to Waypost.
//!
//! Nothing here uses the network. Each module imports only from those above it:
//!
//! | Module | Turns | Into |
//! |---|---|---|
//! | [`files`] | Bytes, in any encoding | Rows of a table, a workbook or JSON |
//! | [`geofiles`] | GeoJSON, KML, tables, shapefiles and GPX | Places and tracks |
//! | [`collection`] | A museum's rows | Rooms, works and artists |
//! | [`users`] | A table of people or vehicles | Users |
//! | [`plan`] | What was read, and what a space holds | The calls that make the space match the file |

pub mod collection;
pub mod files;
pub mod geofiles;
pub mod plan;
pub mod users;
