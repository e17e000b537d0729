//! Serving `--map-file`. The browser's tests draw it.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Api, Server, run, waypost};

/// A header for this many bytes of vector tiles, and those bytes.
fn map(tile_bytes: usize) -> Vec<u8> {
    let mut file = b"PMTiles\x03".to_vec();
    file.resize(127 + tile_bytes, 0);
    file[56] = 127;
    file[64..72].copy_from_slice(&(tile_bytes as u64).to_le_bytes());
    file[97..100].copy_from_slice(&[2, 2, 1]);
    file
}

#[test]
fn anyone_reads_the_map_file_by_small_ranges_and_it_can_be_replaced() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("town.pmtiles");
    fs::write(&path, map(5 << 20)).unwrap();
    let server = Server::start_with(&["--map-file", path.to_str().unwrap(), "--map-attribution", "Us"], &[]);
    let nobody = Api::anonymous(&server).below("");
    assert_eq!(nobody.get("/map.json"), json!({"file": "map.pmtiles", "attribution": "Us"}));
    let read = |range: &str| nobody.with_header("Range", range).download("/map.pmtiles");
    let (first, bytes) = read("bytes=2-6");
    assert_eq!((first.status, &bytes[..]), (206, &b"Tiles"[..]));
    for range in ["bytes=0-", "bytes=9000000-9000001", "bytes=0-1,5-6"] {
        assert_eq!(read(range).0.status, 416, "{range}");
    }
    assert_eq!(nobody.status_of("/map.pmtiles"), 416);

    fs::write(&path, map(3)).unwrap();
    let (second, bytes) = read("bytes=0-16383");
    assert_eq!(bytes, map(3));
    assert_ne!(first.header("etag"), second.header("etag"));

    let plain = Server::start();
    let nobody = Api::anonymous(&plain).below("");
    assert_eq!((nobody.get("/map.json"), nobody.status_of("/map.pmtiles")), (json!({}), 404));
}

#[test]
fn a_map_file_that_cannot_be_drawn_stops_the_start_and_says_why() {
    let folder = TempDir::new().unwrap();
    let with = |at: usize, byte: u8| [&map(9)[..at], &[byte], &map(9)[at + 1..]].concat();
    for (file, cause) in [
        (b"SQLite format 3\0".to_vec(), "not a PMTiles file"),
        (map(9)[..130].to_vec(), "shorter than its header says"),
        (with(98, 3), "Brotli"),
        (with(99, 0), "its tiles are not MVT"),
    ] {
        fs::write(folder.path().join("map"), file).unwrap();
        let words = ["serve", "--listen", "127.0.0.1:0", "--data", "data", "--map-file", "map"];
        let errors = run(waypost().args(words).current_dir(&folder)).failure(1);
        assert!(errors.contains(cause), "{errors}");
    }
}
