//! Starts the null server, `waypost bench null`: the baseline of `museum` and `sockets`.
//!
//! It has Waypost's WebSocket stack with nothing behind it, so its code is in the `waypost` crate, which has both.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;

use anyhow::Context;

/// A null server in a process of its own. Killed when dropped.
pub struct NullServer {
    pub address: String,
    child: Child,
}

impl NullServer {
    /// Which of these is faster depends on the machine and the work, so a benchmark tries each.
    pub fn thread_counts() -> Vec<usize> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        if cores == 1 { vec![1] } else { vec![1, cores] }
    }

    pub fn start(threads: usize, notification_bytes: usize) -> anyhow::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["bench", "null", "--threads", &threads.to_string()]);
        command.args(["--notification-bytes", &notification_bytes.to_string()]);
        command.env_clear().stdin(Stdio::piped()).stdout(Stdio::piped());
        let child = command.spawn().context("cannot start the null server")?;
        let mut server = Self { address: String::new(), child };
        let output = server.child.stdout.as_mut().context("the null server has no output")?;
        server.address = BufReader::new(output).lines().next().context("the null server did not start")??;
        Ok(server)
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for NullServer {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
