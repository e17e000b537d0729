//! CAP messages, and the indexes that list them.

use waypost_geo::{Point, Shape};
use waypost_model::{CapContent, Id};

use crate::{Parser, records::assert_storable, texts};

pub const PARSERS: &[Parser] =
    &[Parser { check: message, seeds: || texts(MESSAGES) }, Parser { check: index, seeds: || texts(INDEXES) }];

const MESSAGES: &[&str] = &[
    "<alert><identifier>b</identifier><sender>s</sender><sent>2030-01-01T00:00:00Z</sent><status>Actual</status>\
     <msgType>Update</msgType><scope>Public</scope><references>s,a,2029-12-31T23:00:00-00:00</references>\
     <info><category>Met</category><severity>Extreme</severity><urgency>Expected</urgency><headline>Storm</headline>\
     <effective>2030-01-01T01:00:00+00:00</effective><description>Wind&lt;br/&gt;Rain</description>\
     <parameter><valueName>level</valueName><value>3</value></parameter>\
     <area><polygon>10,170 10,-170 20,-170 20,170 10,170</polygon><circle>89,0 300</circle>\
     <geocode><valueName>EXCLUDE_POLYGON</valueName><value>12,175 12,185 15,185</value></geocode></area>\
     <area><geocode><valueName>ZONE</valueName><value>1 2</value></geocode></area></info>\
     <info><language>fr</language><category>Met</category><severity>Extreme</severity><urgency>Expected</urgency>\
     <event>Tempête</event></info></alert>",
    "<?xml version='1.0' encoding='ISO-8859-1'?><c:alert xmlns:c='c'><identifier>a</identifier><sender>s</sender>\
     <sent>2030-01-01T00:00:00</sent><status>actual</status><msgType>alert</msgType><scope>public</scope><info><area>\
     <polygon>[0, 0], [4, 4], [0, 4], [4, 0]</polygon><polygon>80,0,1 80,120,1 80,-120,1</polygon>\
     <polygon>-90,-180 -90,180 -80,180 -80,-180</polygon></area></info></c:alert>",
    "<envelope><alert><identifier>c</identifier><sender>s</sender><sent>2030-01-01T00:00:00.5+01:00</sent>\
     <status>Actual</status><msgType>Cancel</msgType><scope>Public</scope><references>a b</references>\
     <info><headline>Over</headline></info></alert></envelope>",
];

const INDEXES: &[&str] = &[
    "<feed xml:base='/cap/'><entry><id>urn:a</id><updated>2030-01-01T00:00:00Z</updated>\
     <link href='a.html'/><link type='application/cap+xml' href='a'/></entry></feed>",
    "<rss><channel><item><link>https://example.org/a.xml</link><guid>a</guid>\
     <pubDate>Tue, 01 Jan 2030 00:00:00 GMT</pubDate></item></channel></rss>",
];

fn find_place(alias: &str) -> Option<(Id, Option<Shape>)> {
    let shape = alias.ends_with('1').then(|| Shape::circle(Point { lon: 179.9, lat: 1.0 }, 50_000.0));
    alias.starts_with("ZONE:").then_some((Id::new(alias).ok()?, shape))
}

fn message(input: &[u8]) -> Option<()> {
    let reading = waypost_cap::read(input, find_place).ok()?;
    assert!(reading.message.is_some() || !reading.warnings.is_empty(), "a message is not ignored in silence");
    let message = reading.message?;
    assert_storable(&message);
    assert!(!message.references.contains(&message.id));
    if let CapContent::Alert(records) = &message.content {
        assert!(!records.is_empty());
        for record in records {
            assert_eq!(record.places.is_empty(), record.area.is_some(), "an alert has places or an area");
            assert!(record.is_alert() && record.expires_at.is_some() && record.starts_at < record.expires_at);
        }
    }
    Some(())
}

fn index(input: &[u8]) -> Option<()> {
    for entry in waypost_cap::read_index(input, "https://example.org/index").ok()? {
        assert!(entry.url.starts_with("http://") || entry.url.starts_with("https://"), "{}", entry.url);
    }
    Some(())
}
