//! A command that keeps running while a test reads its output.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

/// Turns a hang into a failure. No test depends on how long anything takes.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Waits for something that another thread or process is about to do.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// Killed when dropped.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    stderr: NamedTempFile,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        let mut child =
            command.stdout(Stdio::piped()).stderr(stderr.reopen().unwrap()).spawn().unwrap_or_else(|error| {
                panic!(
                    "{:?} must be on PATH ({error}); `scripts/test` installs what the tests need",
                    command.get_program()
                )
            });
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the next line of standard output.
    #[track_caller]
    pub fn line(&self) -> String {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => panic!("it printed nothing more; stderr:\n{}", self.stderr()),
            Err(RecvTimeoutError::Disconnected) => panic!("it ended early; stderr:\n{}", self.stderr()),
        }
    }

    /// The lines before the first that holds `marker`.
    #[track_caller]
    pub fn lines_until(&self, marker: &str) -> Vec<String> {
        std::iter::repeat_with(|| self.line()).take_while(|line| !line.contains(marker)).collect()
    }

    /// All that it has written to standard error so far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.stderr.path()).unwrap()).into_owned()
    }

    /// Sends a signal, and waits for the end.
    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.wait()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn signal(&mut self, signal: Signal) {
        // Once it has been waited for, its id may be another process's.
        if !self.has_ended() {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
        }
    }

    pub fn wait(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(Instant::now() < deadline, "it did not end; stderr:\n{}", self.stderr());
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
