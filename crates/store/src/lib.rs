//! The data folder: commit, checkpoint and recovery. Internal to Waypost.
