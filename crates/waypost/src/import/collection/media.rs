//! Uploads the works' pictures, audio, video and transcripts.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use futures_util::{StreamExt, stream};
use serde::Serialize;
use waypost_client::{Client, Error};
use waypost_import::files::{Encoding, read_file};
use waypost_import::plan::collection::WORKS;
use waypost_import::plan::media::{
    Kind, Match, Matches, Source, Upload, WorkFiles, attach, fingerprint, transcript, unused, url_fingerprint,
};

use super::fetch::Fetcher;
use crate::import::progress::Progress;
use crate::import::send::stopped_at;

/// Each holds one file in memory, and may have one request open to a museum's website.
const WORKS_IN_FLIGHT: usize = 4;
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Default, Serialize)]
pub struct MediaTally {
    added: usize,
    replaced: usize,
    unchanged: usize,
    failed: usize,
}

impl fmt::Display for MediaTally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { added, replaced, unchanged, failed } = self;
        write!(out, "{added} added, {replaced} replaced, {unchanged} unchanged, {failed} failed")
    }
}

/// What became of one file. An error is the cause of its failure.
type Outcome<T> = Result<T, String>;

pub struct Uploader {
    client: Client,
    folder: PathBuf,
    fetcher: Option<Fetcher>,
    encoding: Option<Encoding>,
}

impl Uploader {
    pub fn new(
        client: &Client,
        folder: Option<&Path>,
        fetches: bool,
        encoding: Option<Encoding>,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            client: client.clone().with_timeout(UPLOAD_TIMEOUT),
            folder: folder.map(Path::to_owned).unwrap_or_default(),
            fetcher: fetches.then(Fetcher::new).transpose().context("cannot set up --fetch-media")?,
            encoding,
        })
    }

    /// Adds a warning to `matches` for each file that fails. Only a failure that would meet every file is an error.
    pub async fn send_all(&self, matches: &mut Matches) -> anyhow::Result<MediaTally> {
        let progress = &Progress::counting("checking and saving", matches.file_count(), "media file");
        let (mut tally, mut warnings) = (MediaTally::default(), Vec::new());
        let calls = matches.works.iter().map(|work| async move { (work, self.send_work(work, progress).await) });
        let mut answers = stream::iter(calls).buffer_unordered(WORKS_IN_FLIGHT);
        while let Some((work, outcomes)) = answers.next().await {
            for (file, outcome) in work.files.iter().zip(outcomes.with_context(|| stopped_at("work", &work.id))?) {
                match outcome {
                    Ok(false) => tally.unchanged += 1,
                    Ok(true) if file.imported.is_some() => tally.replaced += 1,
                    Ok(true) => tally.added += 1,
                    Err(cause) => warnings.push(unused(file.source.name(), &cause)),
                }
            }
        }
        tally.failed = warnings.len();
        warnings.sort();
        matches.warnings.splice(0..0, warnings);
        Ok(tally)
    }

    /// Says of each file whether it was uploaded. The work lists them at once, since an unlisted upload lapses.
    async fn send_work(&self, work: &WorkFiles, progress: &Progress) -> Result<Vec<Outcome<bool>>, Error> {
        let (mut outcomes, mut uploads) = (Vec::new(), Vec::new());
        for file in &work.files {
            let outcome = match self.load(file).await {
                Ok(Some((bytes, fingerprint))) => self.upload(file, bytes, fingerprint).await?.map(Some),
                other => other.map(|_| None),
            };
            outcomes.push(outcome.as_ref().map(Option::is_some).map_err(String::clone));
            uploads.extend(outcome.ok().flatten());
            progress.step();
        }
        if !uploads.is_empty()
            && let Err(cause) = refusal(self.list(&work.id, uploads).await)?
        {
            outcomes.iter_mut().filter(|outcome| **outcome == Ok(true)).for_each(|lost| *lost = Err(cause.clone()));
        }
        Ok(outcomes)
    }

    /// The bytes to upload and their source's fingerprint, or `None` if the work has that file already.
    async fn load(&self, file: &Match) -> Outcome<Option<(Vec<u8>, String)>> {
        let is_imported = |fingerprint: &String| file.imported.as_ref() == Some(fingerprint);
        let (bytes, fingerprint) = match (&file.source, &self.fetcher) {
            (Source::Url(url), Some(fetcher)) if !is_imported(&url_fingerprint(url)) => {
                (fetcher.get(url).await?, url_fingerprint(url))
            }
            (Source::Url(_), _) => return Ok(None),
            (Source::File(path), _) => {
                let bytes = tokio::task::block_in_place(|| read_file(&self.folder.join(path)));
                let bytes = bytes.map_err(|error| error.to_string())?;
                let fingerprint = fingerprint(&bytes);
                (bytes, fingerprint)
            }
        };
        if is_imported(&fingerprint) {
            return Ok(None);
        }
        match file.slot.kind {
            _ if bytes.is_empty() => Err("it is empty".to_owned()),
            Kind::Transcript => Ok(Some((transcript(&bytes, self.encoding)?.into_bytes(), fingerprint))),
            _ => Ok(Some((bytes, fingerprint))),
        }
    }

    async fn upload(&self, file: &Match, bytes: Vec<u8>, fingerprint: String) -> Result<Outcome<Upload>, Error> {
        let stored = match self.client.post_attachment(bytes).await {
            // If the server is gone instead, the next call ends the import.
            Err(error @ Error::NoAnswer { .. }) => Err(format!("{error}; it may be over --max-attachment-bytes")),
            answer => refusal(answer)?,
        };
        Ok(stored.and_then(|stored| {
            let upload =
                Upload { slot: file.slot.clone(), attachment: stored.id, media_type: stored.media_type, fingerprint };
            upload.check().map(|()| upload)
        }))
    }

    /// Reads the work afresh, since staff may have edited it while the files before it were uploaded.
    async fn list(&self, id: &str, uploads: Vec<Upload>) -> Result<(), Error> {
        let path = [WORKS, &[id]].concat();
        self.client.patch(&path, &attach(&self.client.get(&path).await?, uploads)).await.map(drop)
    }
}

/// Tells a refusal of one file or work from a failure that would meet them all.
fn refusal<T>(answer: Result<T, Error>) -> Result<Outcome<T>, Error> {
    match answer {
        Err(Error::Refused(problem)) if matches!(problem.status, 400 | 404 | 409 | 413) => Ok(Err(problem.detail)),
        answer => answer.map(Ok),
    }
}
