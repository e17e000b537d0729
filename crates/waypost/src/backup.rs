//! `waypost backup`, `restore` and `verify`

use std::{
    fs::File,
    io::{BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use indicatif::HumanBytes;
use serde_json::json;
use waypost_archive::MAGIC;
use waypost_client::Download;
use waypost_server::{Contents, Settings, Shares, termination};

use crate::connection::Connection;
use crate::partial::Partial;
use crate::show::{counted, elements, print_table};
use crate::terminal::{say, say_json, warn};

#[derive(clap::Args)]
pub struct Backup {
    /// The file to write. It replaces an older backup, and no other file, once the new one is whole
    file: PathBuf,
    /// Succeed, and replace an older backup, even if the server cannot read some attachments
    #[arg(long)]
    skip_lost_attachments: bool,
    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A backup
    file: PathBuf,
    /// Do not pause the shares that members made. For a planned move, where no one used the server after the backup
    #[arg(long)]
    resume_shares: bool,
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
        let mut partial = Partial::beside(file).with_context(unwritable)?;
        let fetched = async { fetch(client.download(client.server_url("/v1/backup")).await?, partial.file()).await };
        tokio::select! {
            fetched = fetched => fetched?,
            () = interrupted => bail!("interrupted, and nothing was kept"),
        }
        let bytes = partial.file().stream_position()?;
        partial.file().rewind()?;
        let summary = waypost_archive::check(BufReader::new(partial.file())).context("the backup was not kept")?;

        let lost = format!("the server could not read {}", counted(summary.lost_attachments, "attachment"));
        if summary.lost_attachments > 0 && !self.skip_lost_attachments {
            let kept = if file.exists() { file.with_added_extension("incomplete") } else { file.clone() };
            require_replaceable(&kept)?;
            partial.keep_as(&kept).with_context(unwritable)?;
            bail!(
                "{lost}; all else is in {}, and `waypost verify` names them. Check the server's bucket, or accept the \
                 loss with --skip-lost-attachments",
                kept.display()
            );
        }
        partial.keep_as(file).with_context(unwritable)?;
        if summary.lost_attachments > 0 {
            warn(format!("warning: {lost}; `waypost verify` names them"));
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

/// Refuses a target that a backup must not replace, such as a key file, a device or a pipe.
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

async fn fetch(mut download: Download, file: &mut File) -> anyhow::Result<()> {
    while let Some(chunk) = download.chunk().await? {
        file.write_all(&chunk)?;
    }
    Ok(())
}

impl Restore {
    pub async fn run(self) -> anyhow::Result<()> {
        let settings = complete(self.settings)?;
        let data = settings.data.clone();
        let shares = if self.resume_shares { Shares::Resume } else { Shares::Pause };
        let contents = waypost_server::restore(self.file, settings, shares, termination()).await?;
        print_contents(&contents)?;
        print_turned_back(&contents)?;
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
    // Skips the program's name, the command, and the one flag that is not a setting.
    Ok(settings.with_file(std::env::args_os().skip(2).filter(|flag| flag != "--resume-shares"))?)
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

/// The backup can't say which records changed after it, so this counts those that may have.
fn print_turned_back(contents: &Contents) -> anyhow::Result<()> {
    let Some(as_of) = contents.as_of else { return Ok(()) };
    let (grants, spaces) = (&contents.grants, &contents.spaces);
    let (users, publications) =
        (spaces.iter().map(|space| space.users).sum(), spaces.iter().map(|space| space.publications).sum());
    say(format!("\nAll that happened after {:.0} is turned back:", jiff::Timestamp::from_microsecond(as_of.0)?))?;
    for (count, noun, consequence) in [
        (users, "user", "any that were deleted since are back, with their positions and their old roles"),
        (grants.tokens, "token", "any that were revoked since work again"),
        (grants.memberships, "group membership", "anyone who left or was removed since is back in the group"),
        (grants.invitations, "invitation", "any that were withdrawn since work again"),
        (grants.shares, "active share", "any that were ended since show their user again"),
        (grants.channels, "channel", "any that were ended or unsubscribed since send again"),
        (grants.subscriptions, "subscription", "any that were deleted since notify again"),
        (publications, "publication", "any that were deleted since are back, with their comments and files"),
    ] {
        if count > 0 {
            say(format!("  {}: {consequence}", counted(count as u64, noun)))?;
        }
    }
    say("  settings, places, audiences and JWT keys are as they were then")?;
    if contents.paused_shares > 0 {
        let paused = counted(contents.paused_shares as u64, "share");
        say(format!("Paused {paused} that members made. Each owner is told, and resumes one by saving it again."))?;
    }
    say("")
}

fn lost_attachments(contents: &Contents) -> impl Iterator<Item = String> {
    contents.spaces.iter().flat_map(|space| {
        space
            .lost_attachments
            .iter()
            .map(|id| format!("the attachment `{id}` of the space `{}` is missing or damaged", space.id))
    })
}
