use waypost_cap::{is_message, read_index};

use super::*;

fn entries(document: &str) -> Result<Vec<String>, String> {
    let entries = read_index(document.as_bytes(), "https://example.org/cap/index").map_err(|it| it.to_string())?;
    Ok(entries.iter().map(|entry| format!("{} {}", entry.url, entry.version)).collect())
}

#[test]
fn an_atom_index_gives_its_cap_links_oldest_first() {
    let feed = "<feed xmlns='http://www.w3.org/2005/Atom'>
        <entry><id>b</id><updated>2030-01-01T03:00:00+02:00</updated><link href='b.html'/>
          <link rel='related' type='application/cap+xml' href='b?x=1&amp;y=2'/></entry>
        <entry xml:base='/old/'><id>c</id><updated>2030-01-01T02:00:00Z</updated><link href='c'/></entry>
        <entry><id>a</id><updated>2030-01-01T00:00:00Z</updated><link href='/old/c'/></entry>
        <entry><id>d</id><link href='file:///d.xml'/></entry>
        <entry><title>No more alerts</title><link href='index'/></entry></feed>";
    let expected = [
        "https://example.org/cap/b?x=1&y=2 2030-01-01T03:00:00+02:00 b",
        "https://example.org/old/c 2030-01-01T02:00:00Z c",
    ];
    assert_eq!(entries(feed).unwrap(), expected);
    assert!(!is_message(feed.as_bytes()));
}

#[test]
fn an_rss_index_gives_links_enclosures_or_permalinks() {
    let feed = "<rss><channel><link>https://example.org/</link>
        <item><link>a.xml</link><pubDate>Tue, 01 Jan 2030 00:00:00 GMT</pubDate></item>
        <item><link>b.html</link><enclosure url='b' type='application/cap+xml'/><guid>b</guid>
          <pubDate>Wed, 02 Jan 2030 00:00:00 +0000</pubDate></item>
        <item><guid>http://example.org/c</guid></item></channel></rss>";
    let urls = Vec::from_iter(entries(feed).unwrap().iter().map(|it| it.split(' ').next().unwrap().to_owned()));
    assert_eq!(urls, ["http://example.org/c", "https://example.org/cap/a.xml", "https://example.org/cap/b"]);
    assert_eq!(entries("<rss><channel/></rss>"), Ok(Vec::new()));
}

#[test]
fn what_is_no_index_is_refused() {
    for (document, cause) in [
        ("<html><body><p>Sign in</body></html>", "an HTML page"),
        ("Service unavailable", "Service unavailable"),
        ("<feed><entry><link href='a'/></entry>", "cut short"),
        ("<feed><entry><id>urn:a</id></entry></feed>", "no entry"),
        (&alert(""), "a CAP alert"),
    ] {
        let refusal = entries(document).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
