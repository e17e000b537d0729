//! The server under test: this binary in a process of its own, with default settings and a temporary folder.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::Context;
use tempfile::TempDir;
use waypost_client::Client;

/// Killed, and its folder removed, when dropped.
pub struct Server {
    pub address: String,
    pub admin_token: String,
    child: Child,
    _folder: TempDir,
}

impl Server {
    pub fn start() -> anyhow::Result<Self> {
        // The system's temporary folder is often in memory, where a sync costs nothing.
        let folder = TempDir::with_prefix_in("waypost-bench-", ".").context("cannot make a data folder here")?;
        let admin_token = format!("{:032x}", rand::random::<u128>());
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args(["serve", "--listen", "127.0.0.1:0", "--log-level", "warn", "--data"])
            .arg(folder.path().join("data"));
        command.env_clear().env("WAYPOST_ADMIN_TOKEN", &admin_token).stdin(Stdio::null()).stdout(Stdio::piped());
        let child = command.spawn().context("cannot start the server")?;
        let mut server = Self { address: String::new(), admin_token, child, _folder: folder };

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
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
