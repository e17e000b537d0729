//! One NATS server, or a cluster of them.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    ops::Range,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

/// These ports are below those that the system hands out, so no connection takes one while its server is down.
const PORTS: Range<u16> = 12_000..32_000;
const ROUTES_FORM_WITHIN: Duration = Duration::from_millis(300);
const FORMS_WITHIN: Duration = Duration::from_secs(15);
const MAX_STARTS: usize = 4;
const READY_WITHIN: Duration = Duration::from_secs(60);

/// NATS servers that sync every write. Dropping this kills them, and removes their folder.
pub struct NatsServers {
    pub servers: Vec<NatsServer>,
    folder: TempDir,
}

pub struct NatsServer {
    pub port: u16,
    folder: PathBuf,
    child: Child,
}

impl NatsServers {
    /// Starts `count` servers, which form a cluster if there are several. `more_settings` goes into each one's
    /// configuration.
    pub fn start(count: usize, folder: TempDir, more_settings: &str) -> io::Result<Self> {
        // Now and then new 2.10 servers elect a leader, and yet never take a stream.
        for _ in 0..MAX_STARTS {
            let servers = Self::spawn_all(count, &tempfile::tempdir_in(folder.path())?.keep(), more_settings)?;
            if count == 1 || servers[0].takes_stream_on(count) {
                return Ok(Self { servers, folder });
            }
        }
        Err(io::Error::other("the NATS servers did not form a cluster"))
    }

    fn spawn_all(count: usize, folder: &Path, more_settings: &str) -> io::Result<Vec<NatsServer>> {
        let (ports, mut servers) = (free_ports(2 * count)?, Vec::new());
        let (client_ports, route_ports) = ports.split_at(count);
        let routes = Vec::from_iter(route_ports.iter().map(|port| format!("\"nats://127.0.0.1:{port}\""))).join(", ");
        for (number, (&port, route_port)) in client_ports.iter().zip(route_ports).enumerate() {
            let cluster = format!(
                "cluster {{ name: rig, listen: \"127.0.0.1:{route_port}\", no_advertise: true, routes: [{routes}] }}"
            );
            let settings = [
                &*format!("server_name: nats{number}\nlisten: \"127.0.0.1:{port}\""),
                "jetstream { store_dir: data, sync_interval: always }",
                if count > 1 { &cluster } else { "" },
                more_settings,
            ];
            let folder = folder.join(number.to_string());
            fs::create_dir(&folder)?;
            fs::write(folder.join("nats.conf"), settings.join("\n"))?;
            // They start one at a time, since a cluster most often fails to form when they dial each other at the same
            // moment.
            servers.push_mut(NatsServer { port, child: spawn(&folder)?, folder }).wait_until_listening()?;
        }
        Ok(servers)
    }

    /// The servers' URLs, as `--nats` takes them.
    pub fn urls(&self) -> String {
        Vec::from_iter(self.servers.iter().map(|server| format!("nats://127.0.0.1:{}", server.port))).join(",")
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

impl NatsServer {
    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// The folder with `nats.conf` and `data`. A change to either counts from the next start.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn signal(&mut self, signal: Signal) -> io::Result<()> {
        // Once the process has been waited for, its id may be another process's.
        if self.child.try_wait()?.is_none() {
            kill_process(Pid::from_child(&self.child), signal)?;
        }
        Ok(())
    }

    pub fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Starts the server again, on the same port and data.
    pub fn restart(&mut self) -> io::Result<()> {
        self.kill();
        self.child = spawn(&self.folder)?;
        self.wait_until_listening()
    }

    /// Sends a message as a client with no password would, and gives the answer.
    pub fn ask(&self, subject: &str, payload: &str, patience: Duration) -> io::Result<String> {
        let mut link = TcpStream::connect(("127.0.0.1", self.port))?;
        link.set_read_timeout(Some(patience))?;
        write!(link, "CONNECT {{}}\r\nSUB answer 1\r\nPUB {subject} answer {}\r\n{payload}\r\n", payload.len())?;
        let is_before = |line: &io::Result<String>| line.as_ref().is_ok_and(|line| !line.starts_with("MSG "));
        let mut lines = BufReader::new(link).lines().skip_while(is_before);
        lines.next().transpose()?;
        lines.next().unwrap_or_else(|| Err(io::ErrorKind::UnexpectedEof.into()))
    }

    fn takes_stream_on(&self, replicas: usize) -> bool {
        let (deadline, config) =
            (Instant::now() + FORMS_WITHIN, format!(r#"{{"name":"trial","num_replicas":{replicas}}}"#));
        while Instant::now() < deadline {
            let answer = self.ask("$JS.API.STREAM.CREATE.trial", &config, Duration::from_secs(1));
            if answer.is_ok_and(|answer| !answer.contains(r#""error""#)) {
                return true;
            }
            thread::sleep(Duration::from_millis(100));
        }
        false
    }

    fn wait_until_listening(&mut self) -> io::Result<()> {
        let deadline = Instant::now() + READY_WITHIN;
        while TcpStream::connect(("127.0.0.1", self.port)).is_err() {
            if self.child.try_wait()?.is_some() || Instant::now() > deadline {
                let log = fs::read_to_string(self.folder.join("log"))?;
                let last_line = log.lines().last().unwrap_or_default();
                return Err(io::Error::other(format!(
                    "nats-server did not start (2.10.23 or later is needed): {last_line}"
                )));
            }
            thread::sleep(Duration::from_millis(10));
        }
        thread::sleep(ROUTES_FORM_WITHIN);
        Ok(())
    }
}

impl Drop for NatsServer {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(folder: &Path) -> io::Result<Child> {
    let (log, mut command) =
        (File::options().append(true).create(true).open(folder.join("log"))?, Command::new("nats-server"));
    command.args(["-c", "nats.conf"]).current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
    command.spawn().map_err(|error| io::Error::other(format!("nats-server 2.10.23 or later must be on PATH: {error}")))
}

fn free_ports(count: usize) -> io::Result<Vec<u16>> {
    let tried = (0..100 * count).filter_map(|_| TcpListener::bind(("127.0.0.1", rand::random_range(PORTS))).ok());
    let held = Vec::from_iter(tried.take(count));
    if held.len() < count {
        return Err(io::Error::other("there are no free ports on loopback"));
    }
    held.iter().map(|listener| Ok(listener.local_addr()?.port())).collect()
}
