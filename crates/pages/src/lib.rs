//! The visitor's app, the console and the tracking page, as built from `web/`. Internal to Waypost.

pub struct File {
    /// Its path below the site's root.
    pub name: &'static str,
    pub media_type: &'static str,
    pub bytes: &'static [u8],
    pub gzipped: Option<&'static [u8]>,
}

pub static FILES: &[File] = &include!(concat!(env!("OUT_DIR"), "/files.rs"));
