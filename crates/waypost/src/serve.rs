//! `waypost serve`

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use waypost_server::{Server, Settings};

use crate::terminal::say;

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    settings: Settings,
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        let terminated = waypost_server::termination();
        // Skips the program's name and `serve`.
        let settings = self.settings.with_file(std::env::args_os().skip(2))?;
        waypost_server::log_to_stderr(&settings);
        allow_many_connections();
        let server = Server::start(settings).await?;
        // A server goes on even if no one reads its output.
        _ = say(format!("listening on {}://{}", server.scheme(), server.address()));
        Ok(server.run_until(terminated).await?)
    }
}

/// The usual soft limit of 1024 open files would cap the number of sockets. If it can't be raised, it stays.
pub fn allow_many_connections() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
}
