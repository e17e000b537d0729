//! `waypost backup`, `restore` and `verify`

use std::{
    fs::File,
    io::{BufReader, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use indicatif::HumanBytes;
use serde_json::json;
use tempfile::NamedTempFile;
use waypost_archive::MAGIC;
use waypost_client::Download;
use waypost_server::{Contents, Settings, termination};

use crate::connection::Connection;
use crate::show::{counted, elements, print_table};
use crate::terminal::{say, say_json, warn};

#[derive(clap::Args)]
pub struct Backup {
    /// The file to write. It replaces an older backup, and no other file, once the new one is whole
    file: PathBuf,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A backup
    file: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub struct Verify {
    /// A backup, or a stopped server's folder [default: the data folder]
    path: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

impl Backup {
    pub async fn run(self) -> anyhow::Result<()> {
        let (client, file, interrupted) = (self.connection.client()?, &self.file, termination());
        let unwritable = || format!("cannot write {}", file.display());
        require_replaceable(file)?;
        let folder = file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        let mut draft = NamedTempFile::with_prefix_in(".waypost-backup-", folder).with_context(unwritable)?;
        let fetched = async { fetch(client.download(client.server_url("/v1/backup")).await?, &mut draft).await };
        tokio::select! {
            fetched = fetched => fetched?,
            () = interrupted => bail!("interrupted, and nothing was kept"),
        }
        draft.as_file().sync_all().with_context(unwritable)?;
        let summary = waypost_archive::check(BufReader::new(draft.reopen()?)).context("the backup was not kept")?;
        let bytes = draft.persist(file).map_err(|error| error.error).with_context(unwritable)?.metadata()?.len();
        File::open(folder).and_then(|folder| folder.sync_all()).with_context(unwritable)?;

        if summary.lost_attachments > 0 {
            let lost = counted(summary.lost_attachments, "attachment");
            warn(format!("warning: the server could not read {lost}; `waypost verify` names them"));
        }
        if self.connection.json {
            let waypost_archive::Summary { spaces, attachments, lost_attachments, is_encrypted } = summary;
            return say_json(&json!({"bytes": bytes, "spaces": spaces, "attachments": attachments,
                "lost_attachments": lost_attachments, "encrypted": is_encrypted}));
        }
        let (spaces, attachments) = (counted(summary.spaces, "space"), counted(summary.attachments, "attachment"));
        say(format!(
            "{}: {spaces} and {attachments} in {}, {}",
            file.display(),
            HumanBytes(bytes),
            secrecy(summary.is_encrypted)
        ))
    }
}

/// A slip must not cost a key file, nor put a file in place of a device or a pipe.
fn require_replaceable(file: &Path) -> anyhow::Result<()> {
    ensure!(file != Path::new("-"), "a backup goes to a file, and not to the standard output");
    let (Ok(facts), name) = (file.metadata(), file.display()) else { return Ok(()) };
    ensure!(facts.is_file(), "{name} is not a plain file");
    let mut start = Vec::new();
    File::open(file)
        .and_then(|old| old.take(MAGIC.len() as u64).read_to_end(&mut start))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(MAGIC.as_bytes().starts_with(&start), "{name} exists, and is not a Waypost backup");
    Ok(())
}

async fn fetch(mut download: Download, file: &mut NamedTempFile) -> anyhow::Result<()> {
    while let Some(chunk) = download.chunk().await? {
        file.write_all(&chunk)?;
    }
    Ok(())
}

impl Restore {
    pub async fn run(self) -> anyhow::Result<()> {
        let settings = complete(self.settings)?;
        let data = settings.data.clone();
        let contents = waypost_server::restore(self.file, settings, termination()).await?;
        print_contents(&contents)?;
        lost_attachments(&contents).for_each(|lost| warn(format!("warning: {lost}")));
        say(format!("restored into {}, {}", data.display(), secrecy(contents.is_encrypted)))
    }
}

impl Verify {
    pub async fn run(self) -> anyhow::Result<()> {
        let settings = complete(self.settings)?;
        let path = self.path.unwrap_or_else(|| settings.data.clone());
        ensure!(path.exists(), "{} does not exist", path.display());
        let contents = waypost_server::verify(path.clone(), settings, termination()).await?;
        print_contents(&contents)?;
        let lost = Vec::from_iter(lost_attachments(&contents));
        ensure!(lost.is_empty(), "{}", lost.join("\n"));
        say(format!("{} is sound, and {}", path.display(), secrecy(contents.is_encrypted)))
    }
}

fn complete(settings: Settings) -> anyhow::Result<Settings> {
    // Past the program's name and the command.
    Ok(settings.with_file(std::env::args_os().skip(2))?)
}

fn secrecy(is_encrypted: bool) -> &'static str {
    if is_encrypted { "encrypted" } else { "not encrypted" }
}

fn print_contents(contents: &Contents) -> anyhow::Result<()> {
    let columns = [
        ("SPACE", "/id"),
        ("USERS", "/users"),
        ("PLACES", "/places"),
        ("PUBLICATIONS", "/publications"),
        ("ATTACHMENTS", "/attachments"),
    ];
    print_table(&columns, elements(&json!(contents.spaces)))
}

fn lost_attachments(contents: &Contents) -> impl Iterator<Item = String> {
    contents.spaces.iter().flat_map(|space| {
        space
            .lost_attachments
            .iter()
            .map(|id| format!("the attachment `{id}` of the space `{}` is missing or damaged", space.id))
    })
}
