use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use waypost_import::files::Hints;

use super::{HINTS, check_refusal, read_with, rows};

#[test]
fn the_encoding_is_detected_and_named() {
    for (encoding, title) in [
        (WINDOWS_1251, "Вечер в старом саду"),
        (WINDOWS_1250, "Żółta łódź na Wiśle późną jesienią"),
        (WINDOWS_1252, "Fenêtre ouverte à Orléans"),
        (SHIFT_JIS, "雪の朝の富士山と松"),
        (UTF_8, "Żółta łódź と松"),
    ] {
        let (layout, rows) = read_with(&encoding.encode(&format!("id,title\r\n1,{title}\r\n")).0, HINTS).unwrap();
        assert_eq!((layout.encoding().unwrap(), rows), (encoding.name().into(), vec![format!("line 2: 1|{title}")]));
    }
}

#[test]
fn utf8_with_a_bad_byte_is_refused_at_its_line() {
    for (good_rows, end) in [(90, "\n"), (90, "\r"), (1, "\r\n")] {
        for bad in [&b"Caf\xe9"[..], b"Zo\xc3,", b"\xe6\x9d"] {
            let good = format!("id,title{end}") + &format!("1,Zoé Müller \u{fffd}{end}").repeat(good_rows);
            let file = [good.as_bytes(), b"2,", bad, end.as_bytes()].concat();
            check_refusal(&file, &format!("not valid UTF-8 on line {}:", good_rows + 2));
            check_refusal(&file, "--encoding");
        }
    }
}

#[test]
fn a_guess_comes_with_a_sample_of_what_it_gave() {
    for (encoding, title) in [(WINDOWS_1252, "Café"), (WINDOWS_1251, "Ваза"), (WINDOWS_1250, "Łódź")] {
        let text = format!("id,title\n1,Jug\n2,{title}\n");
        let file = encoding.encode(&text).0;
        let (layout, rows) = read_with(&file, HINTS).unwrap();
        let sample = format!("\"{}\"", rows[1].replace("line 3: 2|", "2,"));
        assert!(matches!(layout.doubts(), [it] if it.contains(&sample) && it.contains("--encoding")), "{layout:?}");

        let (layout, rows) = read_with(&file, Hints { encoding: encoding.name().parse().ok(), ..HINTS }).unwrap();
        assert_eq!((layout.doubts().len(), &rows[1]), (0, &format!("line 3: 2|{title}")));
        assert!(read_with(text.as_bytes(), HINTS).unwrap().0.doubts().is_empty());
    }
}

#[test]
fn a_western_sign_is_not_taken_for_another_alphabets_letter() {
    for title in ["Coin £5", "Coin £5\n3,Note £10", "12½ in", "5° N", "Frère", "Mañana", "Smørrebrød", "3 × 4"]
    {
        let text = format!("id,title\n1,Jug\n2,{title}\n");
        match read_with(&WINDOWS_1252.encode(&text).0, HINTS) {
            Ok((_, read)) => assert_eq!(read, rows(text.as_bytes())),
            Err(refusal) => assert!(refusal.to_string().contains("--encoding"), "{refusal}"),
        }
    }
    check_refusal(b"id,title\n1,Jug\n2,Coin \xa35\n", "If \"2,Coin Ł5\" is right, add --encoding");
}

#[test]
fn western_and_central_european_text_are_not_taken_for_each_other() {
    let western =
        ["Camões", "Japão", "Irã e Azerbaijão", "Færøerne", "Sydøstasien", "España", "Nouvelle-Calédonie, Grèce"];
    let central =
        ["Győr", "Tűzföld", "Dél-afrikai felföldi erdő", "Włochy", "Białoruś", "Węgry, Łotwa", "Švýcarsko, Řecko"];
    for (encoding, titles) in [(WINDOWS_1252, western), (WINDOWS_1250, central)] {
        for (title, count) in titles.into_iter().flat_map(|title| [(title, 1), (title, 100)]) {
            let text = "id,title\n".to_owned() + &format!("1,{title}\n").repeat(count);
            match read_with(&encoding.encode(&text).0, HINTS) {
                Ok((_, read)) => assert_eq!(read, rows(text.as_bytes())),
                Err(refusal) => assert!(refusal.to_string().contains(encoding.name()), "{refusal}"),
            }
        }
    }
    check_refusal(b"id,title\n1,V\xe1za\n2,Gy\xf5r\n", "If \"2,Gy");

    let mixed = "id,title\n1,Cézanne à Sèvres\n2,Miró and Tàpies\n3,Dürer\n4,Krøyer\n5,Ibáñez £5\n";
    assert_eq!(read_with(&WINDOWS_1252.encode(mixed).0, HINTS).unwrap().1, rows(mixed.as_bytes()));
}

#[test]
fn utf16_needs_a_mark_or_a_name() {
    for text in ["id,title\n1,Jug\n", "id,title\n1,Вечер é\n"] {
        let file: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        check_refusal(&file, "--encoding");
        let named = Hints { encoding: "utf-16be".parse().ok(), ..HINTS };
        assert_eq!(read_with(&file, named).unwrap().1, rows(text.as_bytes()));
        assert_eq!(rows(&[&[0xfe, 0xff], &file[..]].concat()), rows(text.as_bytes()));
    }
}

#[test]
fn what_is_not_read_is_refused_as_what_it_is() {
    check_refusal(b"<?xml version='1.0'?>\n<record>\nid, title, room\n1, 2, 3</record>", "it is XML");
    check_refusal(b"\xef\xbb\xbf <records>\n <record id='1'/></records>", "it is XML");
    check_refusal(b"<!DOCTYPE html><table>", "it is an HTML page");
    check_refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls");
    check_refusal(b"\xef\xbb\xbfid,title\n1,Caf\xe9\n", "not valid UTF-8");
    assert_eq!(rows(b"<id>,<title>\n1,Jug"), ["line 2: 1|Jug"]);
}
