use std::io::{Cursor, Write};

use waypost_import::files::Hints;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{HINTS, check_refusal, read_with, rows};

/// A cell's style is its format's place here.
const FORMATS: [&str; 8] =
    ["General", "0.00", "00000", "#,##0", "dd/mm/yy", "yyyy", "0.0 &quot;km&quot;", "&quot;A-&quot;000"];

fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A line is a row, with `|` between its cells. `1.5@2` is a number in style 2, and XML stands as it is.
fn sheet(table: &str) -> String {
    let cell = |text: &str| match text.split_once('@') {
        _ if text.starts_with('<') => text.to_owned(),
        Some((number, style)) => format!("<c s='{style}'><v>{number}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |line: &str| format!("<row>{}</row>", String::from_iter(line.split('|').map(cell)));
    format!("<sheetData>{}</sheetData>", String::from_iter(table.lines().map(row)))
}

/// A sheet named `Hidden` is hidden.
fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut files, mut listed, mut related) = (Vec::new(), String::new(), String::new());
    for (index, (name, xml)) in sheets.iter().enumerate() {
        let state = if *name == "Hidden" { "hidden" } else { "visible" };
        listed += &format!("<sheet name='{name}' state='{state}' r:id='r{index}'/>");
        related += &format!("<Relationship Id='r{index}' Type='{TYPES}/worksheet' Target='worksheets/{index}.xml'/>");
        files.push((format!("xl/worksheets/{index}.xml"), format!("<worksheet>{xml}</worksheet>")));
    }
    let formats = (200..).zip(FORMATS).map(|(id, code)| format!("<numFmt numFmtId='{id}' formatCode='{code}'/>"));
    let styles = (200..).zip(FORMATS).map(|(id, _)| format!("<xf numFmtId='{id}'/>"));
    let (formats, styles) = (String::from_iter(formats), String::from_iter(styles));
    let root = format!("<Relationship Id='r' Type='{TYPES}/officeDocument' Target='xl/workbook.xml'/>");
    let parts = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml", format!("<workbook xmlns:r='{TYPES}'><sheets>{listed}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{related}</Relationships>")),
        ("xl/styles.xml", format!("<styleSheet><numFmts>{formats}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>")),
    ];
    files.extend(parts.map(|(name, xml)| (name.to_owned(), xml)));
    zipped(&files)
}

#[test]
fn a_value_is_read_as_it_is_shown_unless_that_loses_something() {
    for (cell, text) in [
        ("1987.10", "1987.10"),
        ("1987.1@1", "1987.10"),
        ("1067@2", "01067"),
        ("7@7", "A-007"),
        ("1.5@6", "1.5 km"),
        ("1895@0", "1895"),
        ("0.30000000000000004@0", "0.3"),
        ("-51.507123@1", "-51.507123"),
        ("1500@3", "1500"),
        ("36557@4", "2000-02-01"),
        ("36557.5@4", "2000-02-01T12:00:00"),
        ("36557@5", "2000"),
        ("<c t='b'><v>1</v></c>", "true"),
    ] {
        assert_eq!(rows(&workbook(&[("A", sheet(&format!("id|title\n1|{cell}")))])), [format!("line 2: 1|{text}")]);
    }
}

#[test]
fn titles_and_repeated_headers_are_passed_over_and_merged_cells_fill_their_rows() {
    let table = sheet("Register|May|2020|draft\n\n|ID|Room\n|1|Hall\n|2|\n|ID|Room\n\n|3|");
    let file = workbook(&[("A", table + "<mergeCells><mergeCell ref='C4:C5'/></mergeCells>")]);
    assert_eq!(rows(&file), ["line 4: 1|Hall", "line 5: 2|Hall", "line 8: 3|"]);
}

#[test]
fn a_cell_with_no_value_spoils_its_row_if_it_is_needed() {
    let (error, formula) = ("<c t='e'><v>#REF!</v></c>", "<c><f>A1</f><v></v></c>");
    let file = workbook(&[("A", sheet(&format!("id|room|note\n1|{error}\n2|{formula}\n3|Hall|{error}")))]);
    let expected = [
        "line 2: its `room` holds the error #REF!",
        "line 3: its `room` is a formula with no result; open the workbook and save it again",
        "line 4: 3|Hall|",
    ];
    assert_eq!(rows(&file), expected);
}

#[test]
fn a_number_that_may_be_a_year_is_not_taken_for_a_day() {
    let file = workbook(&[("A", sheet("id|title|note\n1|1850@4\n2|1850@5\n3|2201@4|1850@4"))]);
    let cause = "its `title` may be 1850 or 1905-01-23; format the cell as text, and type it again";
    let last = "line 4: 3|1906-01-09|1850 or 1905-01-23".to_owned();
    assert_eq!(rows(&file), [format!("line 2: {cause}"), format!("line 3: {cause}"), last]);
    assert!(rows(&workbook(&[("A", sheet("id|room|Year\n1|Hall|1850@4"))]))[0].contains("its `Year` may be 1850"));
}

#[test]
fn notes_are_passed_over_and_tables_are_never_joined() {
    let mut sheets = vec![
        ("Notes", sheet("Made|May\nBy|Ada")),
        ("Hidden", sheet("id|room\n0|Hall")),
        ("On display", sheet("id|room\n1|Hall")),
    ];
    let (layout, only) = read_with(&workbook(&sheets), HINTS).unwrap();
    assert_eq!(layout.to_string(), "an Excel workbook, from its sheet `On display`");
    assert_eq!(only, ["line 2: 1|Hall"]);

    sheets.push(("In store", sheet("id|room\n2|B4")));
    check_refusal(&workbook(&sheets), "`On display`, `In store` each hold a table; choose one with --sheet");
    sheets.push(("Loans", sheet("id|title\n3|Jug")));
    let file = workbook(&sheets);
    assert_eq!(read_with(&file, Hints { sheet: Some("loans"), ..HINTS }).unwrap().1, ["line 2: 3|Jug"]);
    let missing = read_with(&file, Hints { sheet: Some("Wood"), ..HINTS }).unwrap_err().to_string();
    assert!(missing.starts_with("it has no sheet `Wood`; the sheets are `Notes`"), "{missing}");
}

#[test]
fn a_far_cell_costs_nothing_and_the_unpacked_size_is_bounded() {
    let mut file = workbook(&[("A", sheet("id|room\n1|Hall\n<c r='XFD1048576'><v>1</v></c>"))]);
    assert_eq!(rows(&file), ["line 2: 1|Hall"]);

    let size = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    file[size..size + 4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    check_refusal(&file, "it unpacks to more than 512 MiB");
    file[size..size + 4].copy_from_slice(&9u32.to_le_bytes());
    check_refusal(&file, "can't be unpacked");
}

#[test]
fn what_would_outgrow_the_limit_in_memory_is_refused() {
    let styles = [("xl/workbook.xml".into(), String::new()), ("xl/styles.xml".into(), "<xf/>".repeat(1 << 20))];
    check_refusal(&zipped(&styles), "it unpacks to more than 512 MiB");
    check_refusal(&workbook(&[("A", sheet(&"1@0|".repeat(20_000)))]), "too many cells");

    let table = sheet(&format!("id|title\n1|{}\n{}", "a".repeat(1 << 20), "2\n".repeat(600)));
    let merged = table + "<mergeCells><mergeCell ref='B2:B602'/></mergeCells>";
    check_refusal(&workbook(&[("A", merged)]), "it unpacks to more than 512 MiB");
}

#[test]
fn other_archives_are_named() {
    check_refusal(&zipped(&[("content.xml".into(), String::new())]), "an OpenDocument file");
    check_refusal(&zipped(&[("works.csv".into(), String::new())]), "a zip archive; unpack it");
}
