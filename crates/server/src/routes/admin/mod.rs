//! The routes that operate the server: health, backups and exports, keys, and the cluster.

pub mod backup;
pub mod cluster;
pub mod health;
pub mod keys;
