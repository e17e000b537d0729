//! `waypost demo`: a server on a temporary folder, a museum or a town in it, and a story.

mod artwork;
mod catalogue;
mod city;
mod cluster;
mod crowd;
mod geometry;
mod invitation;
mod museum;
mod narrator;
mod plan;
mod visit;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;
use waypost_client::Client;
use waypost_server::{Server, Settings};

use self::crowd::{Crowd, WalkArea};
use self::invitation::Invitation;
use self::plan::Plan;

const USUAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 7450);

#[derive(clap::Args)]
pub struct Demo {
    /// Which story to tell
    #[arg(value_enum, default_value_t = DemoName::Museum)]
    scene: DemoName,
    /// Visit a real museum's export, in any form that `import collection` knows
    #[arg(long, value_name = "PATH")]
    collection: Option<PathBuf>,
    /// Where to listen [default: 127.0.0.1:7450, or a free port if that is taken]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<SocketAddr>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum DemoName {
    /// Visitors, rooms and works of art
    Museum,
    /// A courier's day, with vans, stops and customers, and a flood warning
    City,
    /// Three nodes, of which one is killed. It needs nats-server on PATH
    Cluster,
}

impl Demo {
    pub async fn run(self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.scene == DemoName::Museum || self.collection.is_none(),
            "--collection is for the museum only"
        );
        // Signals are caught before there is a folder, so that none can leave one behind.
        let mut interrupted = Box::pin(waypost_server::termination());
        if self.scene == DemoName::Cluster {
            anyhow::ensure!(self.listen.is_none(), "the cluster's nodes take free ports, so --listen is not for it");
            return cluster::run(interrupted).await;
        }
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let listen = self.listen.unwrap_or_else(|| this_or_any_port(USUAL_ADDRESS));
        let server =
            Server::start(Settings { data: folder.path().join("data"), listen, ..Settings::default() }).await?;

        let (url, admin_token) = (url_of(server.address()), server.admin_token().to_owned());
        let shown = tokio::select! {
            shown = self.show(&url, &admin_token) => Some(shown),
            () = &mut interrupted => None,
        };
        let (crowd, shown) = match shown.transpose() {
            Ok(crowd) => (crowd, Ok(())),
            Err(error) => (None, Err(error)),
        };
        let until_done = async move {
            if let Some(crowd) = crowd {
                tokio::select! {
                    () = crowd.keep_moving() => {}
                    () = interrupted => {}
                }
            }
        };
        server.run_until(until_done).await?;
        folder.close().context("cannot remove the temporary folder")?;
        shown
    }

    async fn show(&self, url: &str, admin_token: &str) -> anyhow::Result<Crowd> {
        let admin = Client::new(url, admin_token, "default")?;
        admin.put(&[], &json!({"guests": true})).await?;
        let (invitation, crowd) = if self.scene == DemoName::City {
            city::show(url, &admin).await?
        } else {
            self.show_museum(url, &admin).await?
        };
        invitation.print(url, admin_token)?;
        Ok(crowd)
    }

    async fn show_museum(&self, url: &str, admin: &Client) -> anyhow::Result<(Invitation, Crowd)> {
        match &self.collection {
            Some(path) => crate::import::upload(admin, path).await?,
            None => museum::make_up(admin).await?,
        }
        let plan = Plan::draw_up(admin).await?;
        let mut narrator = visit::perform(url, admin, &plan).await?;
        let walk_area =
            if self.collection.is_some() { WalkArea::Rooms(plan.route().to_vec()) } else { museum::walk_area() };
        let crowd = Crowd::gather(admin, walk_area).await?;
        Ok((visit::invite(&mut narrator, &plan).await?, crowd))
    }
}

fn this_or_any_port(wanted: SocketAddr) -> SocketAddr {
    if TcpListener::bind(wanted).is_ok() { wanted } else { SocketAddr::new(wanted.ip(), 0) }
}

/// "Every interface" is somewhere to listen, but nowhere to connect to.
fn url_of(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_taken_gives_way_to_any_other() {
        let taken = TcpListener::bind("127.0.0.1:0").unwrap();
        assert_eq!(this_or_any_port(taken.local_addr().unwrap()).to_string(), "127.0.0.1:0");
    }

    #[test]
    fn the_printed_url_is_one_to_connect_to() {
        for (address, url) in
            [("0.0.0.0:1", "http://127.0.0.1:1"), ("[::]:1", "http://[::1]:1"), ("192.0.2.7:1", "http://192.0.2.7:1")]
        {
            assert_eq!(url_of(address.parse().unwrap()), url);
        }
    }
}
