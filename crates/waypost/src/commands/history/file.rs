//! History as a file: the flags that ask for one, and its download.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use waypost_client::Client;

use crate::partial::Partial;
use crate::terminal::{say, say_verbatim};

const TRACK_FORMATS: [&str; 3] = ["gpx", "geojson", "csv"];

#[derive(clap::Args)]
pub struct TrackFile {
    /// Print a file of this format instead of a table
    #[arg(long, value_parser = TRACK_FORMATS, conflicts_with = "json")]
    format: Option<String>,
    /// Write the file here. Without --format, its extension gives the format
    #[arg(long, short, value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
}

impl TrackFile {
    pub fn chosen(self) -> anyhow::Result<Option<File>> {
        let format = match (self.format, &self.out) {
            (None, None) => return Ok(None),
            (Some(format), _) => format,
            (None, Some(out)) => {
                let extension = out.extension().unwrap_or_default();
                let format = TRACK_FORMATS.into_iter().find(|format| extension.eq_ignore_ascii_case(format));
                format.context("end the file's name in .gpx, .geojson or .csv, or give --format")?.to_owned()
            }
        };
        Ok(Some(File { format, out: self.out }))
    }
}

#[derive(clap::Args)]
pub struct Csv {
    /// Print the list as CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write the list to this file, as CSV
    #[arg(long, short, value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
}

impl Csv {
    pub fn chosen(self) -> Option<File> {
        (self.csv || self.out.is_some()).then(|| File { format: "csv".to_owned(), out: self.out })
    }
}

pub struct File {
    format: String,
    /// `None` for standard output.
    out: Option<PathBuf>,
}

impl File {
    pub async fn fetch(self, client: Client, path: &[&str]) -> anyhow::Result<()> {
        let client = client.with_query([("format", self.format)]);
        let mut download = client.download(client.url(path)?).await?;
        let Some(out) = self.out else {
            while let Some(chunk) = download.chunk().await? {
                say_verbatim(&chunk)?;
            }
            return Ok(());
        };
        let unwritable = || format!("cannot write {}", out.display());
        let mut partial = replacement_of(&out).with_context(unwritable)?;
        while let Some(chunk) = download.chunk().await? {
            partial.file().write_all(&chunk).with_context(unwritable)?;
        }
        partial.keep_as(&out).with_context(unwritable)?;
        say(format!("wrote {}", out.display()))
    }
}

/// A download that fails leaves the old file as it was.
fn replacement_of(out: &Path) -> anyhow::Result<Partial> {
    let is_replaceable = out.symlink_metadata().ok().is_none_or(|found| found.is_file());
    ensure!(is_replaceable, "it is not a regular file; leave out --out to print to standard output");
    Ok(Partial::beside(out)?)
}
