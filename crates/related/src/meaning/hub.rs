//! Downloads a model from Hugging Face, once.

use std::{
    error::Error,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use reqwest::{Client, StatusCode};

use super::{
    ModelError,
    encoder::{OPTIONAL_FILES, REQUIRED_FILES},
};

const SILENCE: Duration = Duration::from_secs(60);
const MAX_FILE_BYTES: usize = 2 << 30;

pub struct Hub {
    endpoint: String,
    token: Option<String>,
    folder: PathBuf,
}

fn is_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|letter: char| letter.is_ascii_alphanumeric())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    name.split('/').count() <= 2 && name.split('/').all(is_part)
}

impl Hub {
    /// It heeds `HF_ENDPOINT` and `HF_TOKEN`, as Hugging Face's own clients do. Models are kept in `folder`, or else in
    /// the user's cache, or else in `last_resort`.
    pub fn new(folder: Option<&Path>, last_resort: &Path) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let cache = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")? + "/.cache"));
        let cache = cache.map_or_else(|| last_resort.join("models"), |cache| Path::new(&cache).join("waypost/models"));
        Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned()),
            token: variable("HF_TOKEN"),
            folder: folder.map_or(cache, Path::to_owned),
        }
    }

    /// Where the model is, or will be.
    pub(super) fn folder_of(&self, name: &str) -> Result<PathBuf, ModelError> {
        if !is_name(name) {
            return Err(ModelError("it is neither a folder nor a name like `owner/model`".to_owned()));
        }
        Ok(self.folder.join(name.replace('/', "--")))
    }

    /// The model's folder. It appears whole or not at all.
    pub(super) async fn fetch(&self, name: &str) -> Result<PathBuf, ModelError> {
        let folder = self.folder_of(name)?;
        if folder.is_dir() {
            return Ok(folder);
        }
        let unwritable = |error| ModelError::new(self.folder.display(), error);
        fs::create_dir_all(&self.folder).map_err(unwritable)?;
        let partial = tempfile::Builder::new().prefix(".partial").tempdir_in(&self.folder).map_err(unwritable)?;
        for file in REQUIRED_FILES.into_iter().chain(OPTIONAL_FILES) {
            let url = format!("{}/{name}/resolve/main/{file}", self.endpoint.trim_end_matches('/'));
            let saved = self.download(&url, &partial.path().join(file), OPTIONAL_FILES.contains(&file)).await;
            saved.map_err(|error| {
                let causes = std::iter::successors(Some(&*error as &dyn Error), |error| (*error).source());
                ModelError::new(
                    format_args!("its {file} could not be downloaded"),
                    Vec::from_iter(causes.map(ToString::to_string)).join(": "),
                )
            })?;
        }
        // Another server may have got there first.
        fs::rename(partial.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
            .map_err(unwritable)?;
        Ok(folder)
    }

    async fn download(&self, url: &str, to: &Path, is_optional: bool) -> Result<(), Box<dyn Error + Send + Sync>> {
        // This fails only if a provider is installed already, and any will do.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut request = Client::builder().connect_timeout(SILENCE).read_timeout(SILENCE).build()?.get(url);
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        let answer = request.send().await.map_err(reqwest::Error::without_url)?;
        if is_optional && answer.status() == StatusCode::NOT_FOUND {
            return Ok(());
        }
        let mut answer = answer.error_for_status().map_err(reqwest::Error::without_url)?;
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        let (mut file, mut bytes) = (File::create(to)?, 0);
        while let Some(chunk) = answer.chunk().await.map_err(reqwest::Error::without_url)? {
            bytes += chunk.len();
            if bytes > MAX_FILE_BYTES {
                return Err(format!("it is over {MAX_FILE_BYTES} bytes").into());
            }
            file.write_all(&chunk)?;
        }
        Ok(file.sync_all()?)
    }
}
