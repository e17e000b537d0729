//! However a file was saved, it gives the same works.

use std::fs;

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use serde_json::{Value, json};
use tempfile::TempDir;
use waypost_import::collection::{Collection, Options};
use waypost_import::files::{Layout, Source};

use super::{faults, ids, read, refusal, try_read};

const CSV: &str = "id,title,artist,dated,room
007,\"Tide, \"\"Low\"\"\",Inês Vidal,1884–86,Sea Room
8,Urn,,400 BCE,Clay Room
";

fn rows() -> [Value; 2] {
    [
        json!({"id": "007", "title": "Tide, \"Low\"", "artist": "Inês Vidal", "dated": "1884–86", "room": "Sea Room"}),
        json!({"id": 8, "title": "Urn", "artist": null, "dated": "400 BCE", "room": "Clay Room"}),
    ]
}

#[track_caller]
fn check(way: &str, collection: Collection) {
    let expected = json!([
        {"id": "007", "room": "Sea Room", "title": "Tide, \"Low\"", "text": null, "artists": ["Inês Vidal"],
         "dated": "1884–86", "years": {"from": 1884, "to": 1886}, "details": {}},
        {"id": "8", "room": "Clay Room", "title": "Urn", "text": null, "artists": [],
         "dated": "400 BCE", "years": {"from": -400, "to": -400}, "details": {}},
    ]);
    assert_eq!((json!(collection.works), collection.bad_rows), (expected, vec![]), "{way}");
}

fn separated_by(separator: &str) -> String {
    CSV.replace(',', separator).replace(&format!("Tide{separator}"), "Tide,")
}

fn read_folder(folder: &TempDir) -> Result<Collection, waypost_import::collection::Error> {
    waypost_import::collection::read(Source::Path(folder.path()), &Options::default(), || {})
}

#[test]
fn tables() {
    for (way, file) in [
        ("clean", CSV.to_owned()),
        ("semicolons", separated_by(";")),
        ("tabs", separated_by("\t")),
        ("bars", separated_by("|")),
        ("spaces after commas", separated_by(", ")),
        ("Excel's separator line", format!("sep=;\n{}", separated_by(";"))),
        ("a title", format!("Works on view, by room, with title\n\nExported today,,,,\n{CSV}")),
        ("empty rows", CSV.replace('\n', "\n\n,,,,\n  \n")),
        ("empty columns", CSV.replace('\n', ",,\n")),
        ("CRLF", CSV.replace('\n', "\r\n")),
        ("CR", CSV.replace('\n', "\r")),
        ("an untidy header", CSV.replace("id,title,artist,dated,room", " ID , Title,ARTIST ,Dated, Room ")),
        ("a repeated header", CSV.replace("\n8", "\nid,title,artist,dated,room\n8")),
        ("loose accents", CSV.replace('ê', "e\u{302}")),
    ] {
        check(way, read(file));
    }
}

#[test]
fn json_files() {
    let [first, second] = rows();
    for (way, file) in [
        ("lines", format!("{first}\n\n{second}")),
        ("indented objects", format!("{first:#}\n{second:#}\n")),
        ("an array", json!(rows()).to_string()),
        ("an indented array", format!("{:#}", json!(rows()))),
        ("a trailing comma", format!("[\n{first},\n{second},\n]")),
        ("a wrapped array", json!({"count": 2, "things": rows()}).to_string()),
        ("a wrapped array below a comment", format!("// Works\n{}\n", json!({"things": rows()}))),
        ("untidy keys", format!("{first}\n{second}").replace("\"room\"", "\" Room \"")),
    ] {
        check(way, read(file));
    }
}

#[test]
fn encodings() {
    for text in [CSV.to_owned(), json!(rows()).to_string()] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        check("UTF-8 with a BOM", read(&marked));
        check("Windows-1252", read(WINDOWS_1252.encode(&text).0));
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            check("UTF-16", read(utf16(&marked, bytes)));
            let refusal = try_read(utf16(&text, bytes), &Options::default()).unwrap_err();
            assert!(refusal.to_string().contains("--encoding"), "{refusal}");
        }
    }
}

#[test]
fn another_encoding_can_be_named() {
    let options = Options { encoding: Some("windows-1251".parse().unwrap()), ..Options::default() };
    assert_eq!(try_read(WINDOWS_1251.encode("id,room\n1,Зал").0, &options).unwrap().works[0].room, "Зал");
}

#[test]
fn a_folder_tree() {
    let (folder, [first, second]) = (TempDir::new().unwrap(), rows());
    let write = |name, text: String| fs::write(folder.path().join(name), text).unwrap();
    assert!(read_folder(&folder).unwrap_err().to_string().contains("holds no .json"));

    fs::create_dir_all(folder.path().join("objects/0")).unwrap();
    write("objects/0/7.json", format!("{first:#}"));
    write("objects/8.JSON", second.to_string());
    write("objects/._8.json", "\0\u{5}".into());
    write("README.md", "# Works".into());
    assert_eq!(
        read_folder(&folder).unwrap().layout,
        Layout::Folder { files: 2, encodings: ["UTF-8"].into(), doubts: vec![] }
    );
    check("a folder", read_folder(&folder).unwrap());

    write("cut.json", "{\"id\": 9,".into());
    write("empty.json", String::new());
    let collection = read_folder(&folder).unwrap();
    assert_eq!(ids(&collection), ["007", "8"]);
    assert_eq!(
        faults(&collection),
        ["cut.json, line 1: it is not valid JSON: the object is not closed", "empty.json, line 1: it holds no rows"]
    );
}

#[test]
fn what_is_no_export_is_refused_with_the_reason() {
    for (file, reason) in [
        (&b""[..], "it holds no rows"),
        (b"[]", "it holds no rows"),
        (b"id,title,room\n\n", "it holds no rows"),
        (b"PK\x03\x04\x14\0", "a zip archive that can't be unpacked"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"\xff\xfei\0d", "not valid UTF-16LE"),
        (b"Dear colleague\n", "neither JSON nor a table"),
        (b"{\"id\": 1", "no row can be read; line 1"),
    ] {
        assert!(refusal(file).contains(reason), "{reason}: {}", refusal(file));
    }
}
