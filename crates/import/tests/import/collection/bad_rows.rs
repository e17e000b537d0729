//! A bad row is named by line and cause, and spoils no other.

use super::{faults, ids, read, refusal};

#[track_caller]
fn check(file: &str, expected: &str, is_nameless: bool) {
    let collection = read(file);
    assert_eq!(faults(&collection), [expected]);
    assert_eq!(ids(&collection), ["1", "3"]);
    assert_eq!(collection.has_nameless_bad_row, is_nameless, "{expected}");
}

#[test]
fn in_a_table() {
    let long_room = format!("2,b,{}", "é".repeat(129));
    let too_long = format!("the room \"{}…\" is longer than 256 bytes", "é".repeat(80));
    for (row, cause, is_nameless) in [
        (",b,A", "it has no id", true),
        ("2,b", "it has 2 fields where the header has 3", true),
        ("2,b,c,A", "it has 4 fields where the header has 3; put quotes around a value that holds the separator", true),
        ("2,\"b,A", "a quote is opened and not closed", true),
        ("..,b,A", "the id \"..\" can't be part of a URL", true),
        ("1,b,A", "the id \"1\" is already used by line 3", false),
        ("Total,,", "it has no title, artist or room", false),
        (&format!("2,{},A", "b".repeat(1 << 20)), "it holds more than 1 MiB of text", false),
        (&long_room, &too_long, false),
    ] {
        let file = format!("Our works\nid,title,room\n1,\"two\nlines\",A\n\n{row}\n3,\"c\",A\n");
        check(&file, &format!("line 6: {cause}"), is_nameless);
    }
}

#[test]
fn in_json() {
    for (row, cause, is_nameless) in [
        (r#"{"id": 2, "room": }"#, "it is not valid JSON: expected value", true),
        (r#"{"id": 2, "room": "A"#, "it is not valid JSON: a string is not closed, or holds a control character", true),
        ("42", "it is not a JSON object", true),
        (r#"{"id": 2, "room": "A", "title": ["b"]}"#, "`title` holds a list or an object, not text", false),
    ] {
        let (first, last) = (r#"{"id": 1, "room": "A"}"#, r#"{"id": 3, "room": "A"}"#);
        check(&format!("{first}\n\n{row}\n{last}\n"), &format!("line 3: {cause}"), is_nameless);
        check(&format!("[\n{first},\n{row}\n,{last}\n]"), &format!("line 3: {cause}"), is_nameless);
    }
}

#[test]
fn a_broken_first_line_does_not_hide_the_format() {
    check("oops\n{\"id\": 1, \"room\": \"A\"}\n{\"id\": 3, \"room\": \"A\"}", "line 1: it is not a JSON object", true);
}

#[test]
fn an_array_that_was_cut_short_says_so() {
    let file = "[{\"id\": 1, \"room\": \"A\"},\n{\"id\": 3, \"room\": \"A\"},\n";
    check(file, "line 2: the end of the array was not found, so rows may be missing from here on", true);
}

#[test]
fn a_table_that_was_cut_short_inside_quotes_says_so() {
    check("id,title,room\n1,12\" Disc,A\n3,c,\"A\"\n4,d,\"Sea Ro", "line 4: a quote is opened and not closed", true);
    for last_title in ["\"c\"", "\"\"", "\"c,\"", "12\"", "\"\"\"c\"\"\""] {
        assert_eq!(ids(&read(format!("id,room,title\n1,A,{last_title}"))), ["1"], "{last_title}");
    }
}

#[test]
fn a_file_of_open_quotes_or_brackets_is_given_up() {
    for file in [format!("id,title,room\n{}", "1,\"a\n".repeat(500)), "{\"a\":[\n".repeat(500)] {
        assert!(refusal(&file).contains("too many quotes or brackets"), "{}", refusal(&file));
    }
}

#[test]
fn a_cause_holds_nothing_that_a_terminal_would_obey() {
    let row = "{\"id\": \"a\\u009b2J\\u202e\", \"room\": \"A\"}\n";
    assert_eq!(faults(&read(row.repeat(2))), ["line 2: the id \"a�2J�\" is already used by line 1"]);
}

#[test]
fn a_reserved_key_is_not_unfolded() {
    let row = |id, title| format!("{{\"id\": {id}, \"room\": \"A\", \"title\": {title}}}\n");
    let file = |title| [row(1, "null"), row(2, title), row(3, "null")].concat();
    let fault = "line 2: `title` is not valid JSON: the key `$serde_json::private::RawValue` is reserved";
    check(&file(r#"{"a": 1, "$serde_json::private::RawValue": "7"}"#), fault, true);
    check(
        &file(r#"{"$serde_json::private::RawValue": "7"}"#),
        "line 2: it is not valid JSON: unsupported nesting of RawValue",
        true,
    );
}
