//! `waypost serve` on a temporary folder and a free port.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use rustix::process::Signal;
use tempfile::TempDir;
use waypost_client::Client;
use waypost_loopback::NatsServers;

use super::{Outcome, Process, run, waypost};

pub const ADMIN_TOKEN: &str = "the-administrators-test-token";

/// Killed, and its folder removed, when dropped.
pub struct Server {
    process: Process,
    url: String,
    launch: Launch,
    /// With `TEST_ON_CLUSTER`: the node that owns its spaces, and their NATS.
    _rest_of_cluster: Option<Box<(Server, NatsServers)>>,
}

/// The variables that let `FAKETIME` and its like set a process's clock.
pub fn fake_clock() -> [(String, String); 2] {
    // It fails if a killed process of the same id has left its semaphore behind.
    let mut tries =
        std::iter::repeat_with(|| run(Command::new("faketime").args(["-m", "now", "printenv", "LD_PRELOAD"])));
    let library =
        tries.by_ref().take(20).find(|outcome| outcome.code == Some(0)).or_else(|| tries.next()).unwrap().success();
    [("LD_PRELOAD".into(), library.trim().into()), ("FAKETIME_DONT_FAKE_MONOTONIC".into(), "1".into())]
}

/// What stays the same across restarts.
struct Launch {
    folder: TempDir,
    flags: Vec<String>,
    environment: Vec<(String, String)>,
}

impl Launch {
    fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    fn start(&self, listen: &str) -> (Process, String) {
        let process = Process::spawn(
            waypost()
                .args(["serve", "--listen", listen, "--data"])
                .arg(self.data())
                .args(&self.flags)
                .env("WAYPOST_ADMIN_TOKEN", ADMIN_TOKEN)
                .envs(self.environment.iter().cloned()),
        );
        let line = process.line();
        let url = line.strip_prefix("listening on ").unwrap_or_else(|| panic!("the server printed {line:?}"));
        (process, url.to_owned())
    }
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(&[], &[])
    }

    pub fn start_with(flags: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::start_in(TempDir::new().unwrap(), flags, environment)
    }

    /// The data folder is `data` within `folder`, and may be there already.
    pub fn start_in(folder: TempDir, flags: &[&str], environment: &[(&str, &str)]) -> Self {
        if std::env::var_os("TEST_ON_CLUSTER").is_none() || flags.contains(&"--nats") {
            return Self::launch(folder, flags, environment);
        }
        let nats = NatsServers::start(1, TempDir::new().unwrap(), "").unwrap();
        let urls = nats.urls();
        let flags = [flags, &["--nats", &urls]].concat();
        let owner = Self::launch(TempDir::new().unwrap(), &flags, environment);
        let follower = Self::launch(folder, &[&flags[..], &["--node-role", "deliver"]].concat(), environment);
        Self { _rest_of_cluster: Some(Box::new((owner, nats))), ..follower }
    }

    fn launch(folder: TempDir, flags: &[&str], environment: &[(&str, &str)]) -> Self {
        let launch = Launch {
            folder,
            flags: flags.iter().map(|flag| flag.to_string()).collect(),
            environment: environment.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect(),
        };
        let (process, url) = launch.start("127.0.0.1:0");
        Self { process, url, launch, _rest_of_cluster: None }
    }

    /// `http://127.0.0.1:PORT`
    pub fn url(&self) -> &str {
        &self.url
    }

    /// `127.0.0.1:PORT`
    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub fn data(&self) -> PathBuf {
        self.launch.data()
    }

    /// A folder for the test's own files. Commands run in it.
    pub fn folder(&self) -> &Path {
        self.launch.folder.path()
    }

    /// What the server has logged since it last started.
    pub fn log(&self) -> String {
        self.process.stderr()
    }

    pub fn kill(&mut self) {
        self.process.stop(Signal::KILL);
    }

    pub fn signal(&mut self, signal: Signal) {
        self.process.signal(signal);
    }

    pub fn terminate(&mut self) -> ExitStatus {
        self.process.stop(Signal::TERM)
    }

    /// Sends SIGTERM, and does not wait.
    pub fn ask_to_stop(&mut self) {
        self.process.signal(Signal::TERM);
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.process.wait()
    }

    /// They count from the next start.
    pub fn add_flags(&mut self, flags: &[&str]) {
        self.launch.flags.extend(flags.iter().map(|flag| flag.to_string()));
    }

    /// Kills the server if it still runs, and starts it on the same folder and a new port.
    pub fn replace_flag(&mut self, flag: &str, value: &str) {
        let flags = &mut self.launch.flags;
        let index = flags.iter().position(|each| each == flag).unwrap();
        flags[index + 1] = value.to_owned();
    }

    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.url) = self.launch.start("127.0.0.1:0");
    }

    /// Restarts it with its clock that far ahead.
    pub fn hours_later(mut self, hours: u32) -> Self {
        self.launch.environment.extend(fake_clock().into_iter().chain([("FAKETIME".into(), format!("+{hours}h"))]));
        self.restart();
        self
    }

    /// Restarts it with its clock running on from that time, in UTC.
    pub fn at_time(mut self, time: &str) -> Self {
        self.launch.environment.extend(
            fake_clock().into_iter().chain([("TZ".into(), "UTC".into()), ("FAKETIME".into(), format!("@{time}"))]),
        );
        self.restart();
        self
    }

    /// Restarts it where its clients will find it again. The port is free for a moment, so prefer `restart`.
    pub fn restart_on_same_port(&mut self) {
        self.kill();
        (self.process, self.url) = self.launch.start(self.address());
    }

    /// The administrator's client for the space `default`.
    pub fn client(&self) -> Client {
        self.client_as(ADMIN_TOKEN)
    }

    pub fn client_as(&self, token: &str) -> Client {
        Client::new(&self.url, token, "default").unwrap()
    }

    /// A `waypost` command aimed at this server, with the administrator's token.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = waypost();
        command.args(arguments).current_dir(self.folder());
        command.env("WAYPOST_URL", &self.url).env("WAYPOST_TOKEN", ADMIN_TOKEN);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        run(&mut self.command(arguments))
    }

    pub fn run_as(&self, token: &str, arguments: &[&str]) -> Outcome {
        run(self.command(arguments).env("WAYPOST_TOKEN", token))
    }
}
