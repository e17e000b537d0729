//! This binary in a process of its own, with default settings and a temporary folder.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use tempfile::TempDir;
use waypost_client::Client;

/// A running `waypost serve`. Dropping this kills it, and removes its folder.
pub struct Server {
    pub address: String,
    pub admin_token: String,
    child: Child,
    folder: TempDir,
}

/// Makes a temporary folder in the current one. The system's own is often in memory, where a sync costs nothing.
pub fn new_folder() -> anyhow::Result<TempDir> {
    TempDir::with_prefix_in("waypost-bench-", ".").context("cannot make a data folder here")
}

/// Whether a server needs this environment variable to find or download an embedding model.
fn is_for_models(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_uppercase();
    ["HOME", "XDG_CACHE_HOME", "HF_ENDPOINT", "HF_TOKEN", "SSL_CERT_FILE", "SSL_CERT_DIR"].contains(&&*name)
        || name.ends_with("_PROXY")
}

impl Server {
    pub fn start() -> anyhow::Result<Self> {
        Self::start_in(new_folder()?, &[])
    }

    /// `folder` may hold a `data` folder already.
    pub fn start_in(folder: TempDir, flags: &[&str]) -> anyhow::Result<Self> {
        Self::start_as(folder, flags, Self::new_token())
    }

    pub(crate) fn new_token() -> String {
        format!("{:032x}", rand::random::<u128>())
    }

    pub(crate) fn start_as(folder: TempDir, flags: &[&str], admin_token: String) -> anyhow::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args(["serve", "--listen", "127.0.0.1:0", "--log-level", "warn", "--data"])
            .arg(folder.path().join("data"))
            .args(flags);
        // A benchmark's connections lie idle during the baseline's turn.
        command.args(["--idle-timeout-s", "3600"]);
        command.env_clear().env("WAYPOST_ADMIN_TOKEN", &admin_token).stdin(Stdio::null()).stdout(Stdio::piped());
        command.envs(std::env::vars_os().filter(|(name, _)| flags.contains(&"--embeddings") && is_for_models(name)));
        let child = command.spawn().context("cannot start the server")?;
        let mut server = Self { address: String::new(), admin_token, child, folder };

        let mut line = String::new();
        BufReader::new(server.child.stdout.as_mut().context("the server has no output")?).read_line(&mut line)?;
        server.address =
            line.trim().strip_prefix("listening on http://").context("the server did not start")?.to_owned();
        Ok(server)
    }

    pub fn client(&self) -> anyhow::Result<Client> {
        Ok(Client::new(&format!("http://{}", self.address), &self.admin_token, "default")?)
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn data_folder(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Ends it with SIGKILL and starts another on its data. Also gives how long that took to be ready.
    pub fn kill_and_restart(mut self) -> anyhow::Result<(Self, Duration)> {
        self.child.kill()?;
        self.child.wait()?;
        let (folder, started) = (std::mem::replace(&mut self.folder, new_folder()?), Instant::now());
        Ok((Self::start_in(folder, &[])?, started.elapsed()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
