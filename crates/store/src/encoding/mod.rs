//! Keys and values as bytes. Nothing here touches a file.

pub mod batch;
pub mod changes;
pub mod layout;
pub mod page;
pub mod track;
