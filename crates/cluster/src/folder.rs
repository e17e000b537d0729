//! A node's data folder. It holds a file with the node's name, which is also the lock, and a cache that is emptied at
//! each start.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, Read, Write},
    os::unix::fs::DirBuilderExt,
};

use waypost_runtime::{Config, DraftFolder, OpenError};
use waypost_store::StoreError;

const NAME_FILE: &str = "node-name";

/// A node's data folder, locked until this is dropped.
pub struct NodeFolder {
    pub name: String,
    _locked: File,
}

/// Refuses a single server's folder for a node, and a node's folder for a single server. So no mistake in the flags can
/// hide or erase data.
pub fn check_folder(config: &Config) -> Result<(), OpenError> {
    let (data, is_node) = (&config.data, config.is_cache);
    DraftFolder::require_none_in(data)?;
    let refuse = |cause: &str| Err(OpenError::Unsuited(format!("{} {cause}", data.display())));
    let is_a_nodes = data.join(NAME_FILE).exists();
    if !is_node {
        return if is_a_nodes {
            refuse("is the folder of a cluster's node; add --nats, or name another")
        } else {
            Ok(())
        };
    }
    if data.join("format").exists() {
        return refuse("is a single server's folder; name another, and move its data with `waypost cluster import`");
    }
    if config.admin_token.is_none() {
        return Err(OpenError::Unsuited("a cluster needs --admin-token, the same on every node".to_owned()));
    }
    if config.store_folder().exists() && !is_a_nodes {
        return refuse("has a `cache` that no node made, and a node would empty it");
    }
    Ok(())
}

/// Checks the data folder. For a node, it also locks the folder and empties the cache. Returns `None` for a single
/// server.
pub fn prepare_folder(config: &Config, node_name: Option<&str>) -> Result<Option<NodeFolder>, OpenError> {
    check_folder(config)?;
    if !config.is_cache {
        return Ok(None);
    }
    let node_folder = lock_folder(config, node_name).map_err(|error| match error.kind() {
        io::ErrorKind::WouldBlock => StoreError::InUse,
        _ => StoreError::Disk(error),
    });
    node_folder.map(Some).map_err(|error| OpenError::Store(config.data.clone(), error))
}

fn lock_folder(config: &Config, node_name: Option<&str>) -> io::Result<NodeFolder> {
    DirBuilder::new().recursive(true).mode(0o700).create(&config.data)?;
    let (path, cache) = (config.data.join(NAME_FILE), config.store_folder());
    let (mut file, mut name) = (OpenOptions::new().read(true).append(true).create(true).open(path)?, String::new());
    file.try_lock().map_err(|error: TryLockError| io::Error::from(error))?;
    (&file).take(64).read_to_string(&mut name)?;
    if name.trim().is_empty() {
        name = format!("node-{:06x}", rand::random::<u32>() >> 8);
        writeln!(file, "{name}")?;
    }
    if cache.exists() {
        fs::remove_dir_all(cache)?;
    }
    Ok(NodeFolder { name: node_name.unwrap_or(name.trim()).to_owned(), _locked: file })
}
