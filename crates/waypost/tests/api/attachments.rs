//! Uploads, reads and removal. What cleaning does to each kind of image is tested in `waypost-media`.

use serde_json::{Value, json};

use crate::{
    bucket::Bucket,
    support::{Answer, Api, files, photos, videos, wait_until},
    venue::Venue,
};

fn try_upload(api: &Api, bytes: &[u8]) -> Answer {
    api.with_header("Content-Type", "image/png").send("POST", "/attachments", bytes).unwrap().answer().unwrap()
}

fn post(api: &Api, attachment: &str, audience: Value) -> Answer {
    let fields = json!({"topics": ["photos"], "attachments": [attachment], "audience": audience});
    api.try_call("POST", "/publications", &fields).unwrap()
}

fn stored_files(venue: &Venue) -> usize {
    files::names(&venue.server.data().join("attachments")).len()
}

/// Longer than a part of an upload to S3, and with no period that a wrong offset could hide in.
fn long_file() -> Vec<u8> {
    (0..1_150_000).flat_map(|number| format!("{number:07}\n").into_bytes()).collect()
}

fn check_ranges_and_tags(venue: &mut Venue) {
    let file = long_file();
    let path = format!("/attachments/{}", venue.ann.upload(&file));
    venue.restart();
    let (whole, bytes) = venue.ann.download(&path);
    assert!(bytes == file);
    let (tag, end) = (whole.header("etag").unwrap(), file.len());
    for (range, part) in
        [("0-0", 0..1), ("65530-131080", 65530..131_081), ("-7", end - 7..end), ("9199990-99999999", 9_199_990..end)]
    {
        let (answer, bytes) = venue.ann.with_header("Range", &format!("bytes={range}")).download(&path);
        let said = format!("bytes {}-{}/{end}", part.start, part.end - 1);
        assert_eq!((answer.status, answer.header("content-range")), (206, Some(&*said)));
        assert!(bytes == file[part], "{range}");
    }
    assert_eq!(venue.ann.with_header("Range", "bytes=9200000-").status_of(&path), 416);
    assert_eq!(venue.ann.with_header("If-None-Match", tag).status_of(&path), 304);
    assert_eq!(
        venue.ann.with_header("Range", "bytes=0-0").with_header("If-Range", "\"other\"").download(&path).0.status,
        200
    );
    assert_eq!(venue.ann.status_of(&format!("{path}?size=thumb")), 404);
}

#[test]
fn a_file_comes_back_whole_and_in_ranges() {
    check_ranges_and_tags(&mut Venue::open());
}

#[test]
fn a_bucket_holds_the_files_encrypted_and_its_failure_is_a_clear_refusal() {
    let (mut bucket, keys) = (Bucket::start(), tempfile::TempDir::new().unwrap());
    let mut venue = Venue::open_with(&[&bucket.flags()[..], &["--sweep-interval-s", "0.05"]].concat());
    check_ranges_and_tags(&mut venue);
    assert_eq!((bucket.count(), venue.server.data().join("attachments").exists()), (1, false));
    let before = format!("/attachments/{}", venue.ann.upload(b"written before the key"));

    let key_file = keys.path().join("keys").to_str().unwrap().to_owned();
    venue.server.run(&["keys", "add", &key_file]).success();
    venue.server.add_flags(&["--key-file", &key_file]);
    check_ranges_and_tags(&mut venue);
    venue.server.run(&["keys", "rotate"]).success();
    assert_eq!(venue.ann.download(&before).1, b"written before the key");
    venue.ann.upload(b"written after the key");
    assert!(!bucket.holds(b"written after the key"));
    venue.ann.call("DELETE", "/users/me", Value::Null);
    wait_until("the bucket is empty", || bucket.count() == 0);

    bucket.process.stop(rustix::process::Signal::KILL);
    assert_eq!(try_upload(&venue.admin, b"nowhere to go").refusal(), "503 unavailable");
}

#[test]
fn a_photo_is_served_upright_with_no_place_in_it_and_anything_else_as_a_download() {
    let venue = Venue::open();
    let photo = try_upload(&venue.ann, &photos::jpeg_with_gps(6)).body;
    assert_eq!(
        [&photo["media_type"], &photo["width"], &photo["height"]],
        [&json!("image/jpeg"), &json!(48), &json!(64)]
    );
    for size in ["full", "thumb"] {
        let (answer, bytes) =
            venue.ann.download(&format!("/attachments/{}?size={size}", photo["id"].as_str().unwrap()));
        assert_eq!(answer.header("content-disposition"), Some("inline"));
        assert_eq!(image::load_from_memory(&bytes).unwrap().to_rgb8().dimensions(), (48, 64));
    }
    assert!(!files::any_holds(&venue.server.data(), photos::SECRET));

    for page in ["<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>", "<!doctype html><script></script>"] {
        let (answer, bytes) = venue.admin.download(&format!("/attachments/{}", venue.admin.upload(page.as_bytes())));
        assert_eq!(bytes, page.as_bytes());
        assert_eq!(answer.header("content-disposition"), Some("attachment"));
        assert_eq!(answer.header("x-content-type-options"), Some("nosniff"));
    }
}

#[test]
fn a_members_video_loses_its_location_and_a_type_that_cannot_is_for_staff_alone() {
    let (venue, video) = (Venue::open(), videos::with_gps(b"avc1", false));
    let (bob, sam) = (venue.user("bob", json!({})), venue.user("sam", json!({"role": "staff"})));
    let id = venue.ann.upload(&video);
    post(&venue.ann, &id, Value::Null);
    let (answer, served) = bob.download(&format!("/attachments/{id}"));
    assert_eq!((answer.header("content-type"), served.len()), (Some("video/mp4"), video.len()));
    assert!(memchr::memmem::find(&served, videos::PICTURE).is_some());
    assert!(
        memchr::memmem::find(&served, videos::WHERE).is_none()
            && !files::any_holds(&venue.server.data(), videos::WHERE)
    );

    for file in [&b"%PDF-1.7 /GPS"[..], b"PK\x03\x04\x14\0\0\0", b"<gpx/>", &video[..100]] {
        assert_eq!(try_upload(&venue.ann, file).refusal(), "400 unusable_file");
        let id = sam.upload(file);
        post(&sam, &id, Value::Null);
        assert_eq!(bob.download(&format!("/attachments/{id}")).1, file);
    }
}

#[test]
fn what_cannot_be_kept_is_refused_by_name_and_leaves_no_file() {
    let flags =
        ["--max-attachment-bytes", "100000", "--member-attachment-bytes", "150000", "--sweep-interval-s", "0.05"];
    let venue = Venue::open_with(&flags);
    let heic = try_upload(&venue.ann, b"\0\0\0\x18ftypheic\0\0\0\0mif1heic and the rest");
    assert_eq!(heic.refusal(), "400 unusable_image");
    assert!(heic.body["detail"].as_str().unwrap().contains("HEIC"), "{heic:?}");
    assert_eq!(try_upload(&venue.ann, &photos::jpeg_with_gps(1)[..400]).refusal(), "400 unusable_image");
    assert_eq!(try_upload(&venue.ann, &[b'a'; 100_001]).refusal(), "413 too_large");
    let first = venue.ann.upload(&[b'a'; 100_000]);
    assert_eq!(try_upload(&venue.ann, &[b'a'; 70_000]).refusal(), "429 quota_exceeded");
    venue.ann.call("DELETE", &format!("/attachments/{first}"), Value::Null);
    venue.ann.upload(&[b'a'; 70_000]);
    wait_until("one file is left", || stored_files(&venue) == 1);
}

#[test]
fn a_file_is_for_its_uploader_and_for_whoever_may_read_a_publication_that_lists_it() {
    let venue = Venue::open();
    let (bob, eve) = (venue.user("bob", json!({})), venue.user("eve", json!({})));
    let id = venue.ann.upload(b"the minutes");
    let path = format!("/attachments/{id}");
    let statuses = || [&venue.ann, &bob, &eve].map(|api| api.with_header("If-None-Match", "*").status_of(&path));
    assert_eq!(statuses(), [304, 404, 404]);
    let publication = post(&venue.ann, &id, json!({"users": ["bob"]})).body;
    assert_eq!(statuses(), [304, 304, 404]);
    assert_eq!(bob.call("POST", "/query", json!({}))["items"][0]["attachments"], json!([id]));
    assert_eq!(post(&bob, &id, Value::Null).refusal(), "400 invalid_field /attachments/0");
    assert_eq!(bob.refusal("DELETE", &path, Value::Null), "403 forbidden");
    venue.ann.call("DELETE", &format!("/publications/{}", publication["id"].as_str().unwrap()), Value::Null);
    assert_eq!(statuses(), [304, 404, 404]);
    assert_eq!(Api::anonymous(&venue.server).status_of(&path), 401);
}

#[test]
fn a_file_goes_when_nothing_lists_it_or_its_owner_is_deleted() {
    let mut venue = Venue::open_with(&["--sweep-interval-s", "0.05"]);
    let [listed, unlisted] = [&photos::jpeg_with_gps(1)[..], b"a draft"].map(|bytes| venue.ann.upload(bytes));
    assert_eq!(post(&venue.ann, &listed, Value::Null).status, 201);
    assert_eq!(stored_files(&venue), 3);
    venue.server.add_flags(&["--unlisted-attachment-s", "0.01"]);
    venue.restart();
    wait_until("the draft is gone", || stored_files(&venue) == 2);
    assert_eq!([listed, unlisted].map(|id| venue.ann.download(&format!("/attachments/{id}")).0.status), [200, 404]);
    venue.ann.call("DELETE", "/users/me", Value::Null);
    wait_until("the photo is gone", || stored_files(&venue) == 0);
}
