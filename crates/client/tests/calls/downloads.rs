//! Answers that are read a piece at a time.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use waypost_client::Error;
use waypost_client::types::{DownloadTrackParams, GetTrackParams};

use crate::scripted::{Scripted, answer, client_of};

#[tokio::test]
async fn a_download_is_tried_again_until_it_starts_and_is_read_within_a_limit() {
    let server = Scripted::start([answer(503, ""), answer(200, "12345"), answer(200, "12345")]).await;
    let mut url = server.client.server_url("/v1/a%2Fb");
    url.set_query(Some("c=d%26e"));
    assert_eq!(server.client.download(url).await.unwrap().bytes(5).await.unwrap(), b"12345");
    assert_eq!(server.asked()[1].uri, "/v1/a%2Fb?c=d%26e");
    let too_long = server.client.get_attachment("a").await.unwrap().bytes(4).await;
    assert!(matches!(too_long, Err(Error::AnswerTooLong { max_bytes: 4 })));
}

#[tokio::test]
async fn the_token_goes_to_no_other_server() {
    let (own, other) = (Scripted::start([]).await, Scripted::start([answer(200, "")]).await);
    assert!(matches!(own.client.download(other.client.server_url("/healthz")).await, Err(Error::BadUrl { .. })));
}

#[tokio::test]
async fn a_download_that_is_cut_short_is_an_error() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = client_of(&[&format!("http://{}", listener.local_addr().unwrap())]);
    std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n2\r\nab\r\n").unwrap();
    });
    let body = async { client.metrics().await?.bytes(100).await };
    assert!(matches!(body.await, Err(Error::NoAnswer { .. })));
}

#[tokio::test]
async fn a_history_comes_in_pages_or_as_a_file() {
    let page = |lat: u8, cursor: &str| {
        answer(
            200,
            format!(r#"{{"items": [{{"at": "2031-05-01T08:00:00Z", "lat": {lat}, "lon": 5}}], "cursor": {cursor}}}"#),
        )
    };
    let server = Scripted::start([page(1, r#""c""#), page(2, "null"), answer(200, "<gpx/>")]).await;
    let fixes = server.client.get_track_with("van", &GetTrackParams::new().with_from("2031-05-01")).all().await;
    assert_eq!(Vec::from_iter(fixes.unwrap().iter().map(|fix| fix.lat)), [1.0, 2.0]);
    let file = server.client.download_track("van", &DownloadTrackParams::new("gpx").with_to("2031-05-02")).await;
    assert_eq!(file.unwrap().bytes(100).await.unwrap(), b"<gpx/>");
    let queries = Vec::from_iter(
        server.asked().iter().map(|asked| asked.uri.split_once("/users/van/track?").unwrap().1.to_owned()),
    );
    assert_eq!(queries[1..], ["from=2031-05-01&limit=1000&cursor=c", "format=gpx&to=2031-05-02"]);
}
