//! Which files and URLs each work gets.

use std::collections::HashSet;

use serde_json::json;
use waypost_import::collection::Options;
use waypost_import::plan::collection::Existing;
use waypost_import::plan::media::{Matches, Sources};

use super::try_read;

const WORKS: &str = "id,accession_number,title,room,on_view
w1,62.19,Low Tide,A,yes
w2,62.19.1,Lid,A,yes
Café,2019/45,Cup,A,yes
7,1990.10,Jug,A,yes
w9,1990.10.2,Stopper,A,no
a.b,,Dot,A,yes
a/b,,Slash,A,yes
";

fn find(file: &str, sources: Sources) -> Matches {
    let collection = try_read(file, &Options { reads_media: true, ..Options::default() }).unwrap();
    Matches::find(&collection, sources, &Existing::default(), &HashSet::new())
}

fn in_folder(file: &str, paths: &[&str]) -> Matches {
    find(file, Sources { folder: Some(&Vec::from_iter(paths.iter().map(ToString::to_string))), fetches: false })
}

fn lines(matches: &Matches) -> Vec<String> {
    let files = matches.works.iter().flat_map(|work| work.files.iter().map(move |file| (&work.id, file)));
    files.map(|(id, file)| format!("{id} {} {}", file.slot, file.source.name())).collect()
}

#[test]
fn a_file_is_matched_as_people_name_it() {
    for (paths, expected) in [
        (
            "w1.jpg|W1.JPEG|paintings/1990s/w1.png|62.19.jpg|62_19.jpg|62-19.webp|w1 - Low Tide.jpg|w1/front.jpg",
            "w1 picture",
        ),
        ("62.19.1.jpg|w2_web.jpg", "w2 picture"),
        ("Cafe\u{301}.jpg|CAFÉ.jpg|2019_45.jpg|2019/45.jpg", "Café picture"),
        ("0007.jpg|1990_10.gif", "7 picture"),
        ("a.b.jpg", "a.b picture"),
        ("w1_2.jpg|w1-02.jpg|w1 (2).jpg|62.19_2.jpg|62_19 (2).jpg|w1/2.jpg", "w1 picture:2"),
        ("62.19 (1).jpg", "w1 picture:1"),
        ("w1_verso.jpg", "w1 picture:verso"),
        ("w1.MP3|audio/w1_audio.m4a", "w1 audio"),
        ("w1_fr.mp3|w1.FR.mp3|w1 (French).mp3|fr_w1.mp3|Français/w1.mp3|w1/fr.mp3|62_19_fr.wav", "w1 audio@fr"),
        ("w1-pt-BR.mp3|pt_br/w1.mp3", "w1 audio@pt-BR"),
        ("62.19.1_fr.mp3", "w2 audio@fr"),
        ("w1.mp4", "w1 video"),
        ("w1.txt|w1_transcript.TXT", "w1 transcript"),
        ("w1_2_de.txt", "w1 transcript:2@de"),
    ] {
        for path in paths.split('|') {
            let matches = in_folder(WORKS, &[path]);
            assert_eq!((lines(&matches), matches.warnings), (vec![format!("{expected} {path}")], vec![]));
        }
    }
}

#[test]
fn a_doubtful_file_is_not_used_and_the_cause_is_given() {
    for (paths, cause) in [
        ("a_b.jpg", "it could belong to any of the works `a.b`, `a/b`"),
        ("62_19_1.jpg", "it could belong to any of the works `w1`, `w2`"),
        ("1990_10_2.jpg", "it could belong to any of the works `7`, `w9`"),
        ("62_19_2.jpg", "it could be of another work than `w1`; if it is not, end its name with (2)"),
        ("62.19.2.jpg", "no work has that id or accession number"),
        ("w10.jpg", "no work has that id"),
        ("w1_old.jpg", "no work has that id"),
        ("w1.jpg|old/w1.png", "`old/w1.png`, `w1.jpg` are not used: each could be the picture of `w1`"),
        ("w1.tif", "`w1.tif` is not used: phones can't show this format; save it as .jpg"),
        ("works.csv|Thumbs.db|._w1.jpg|.cache/w1.jpg", "the folder holds no picture"),
    ] {
        let matches = in_folder(WORKS, &Vec::from_iter(paths.split('|')));
        assert!(matches.works.is_empty(), "{paths}: {:?}", lines(&matches));
        assert!(matches!(&matches.warnings[..], [only] if only.contains(cause)), "{paths}: {:?}", matches.warnings);
    }
}

#[test]
fn a_master_copy_and_the_picture_of_a_stored_work_are_passed_over() {
    let matches = in_folder(WORKS, &["w1.tif", "w1.jpg", "1990.10.2.jpg"]);
    assert_eq!((lines(&matches), matches.not_on_view, matches.warnings), (vec!["w1 picture w1.jpg".into()], 1, vec![]));
}

#[test]
fn a_column_names_the_file() {
    let file = "id,room,Image file,audio_fr\n1,A,C:\\Scans\\new\\DSC01.JPG; dsc02,tour one.mp3\n2,A,gone.jpg,\n\
                3,A,DSC01.jpg,\n4,,5.jpg,\n5,A,yes,";
    let matches = in_folder(file, &["old/dsc01.jpg", "new/dsc01.jpg", "DSC02.png", "Tour One.mp3", "1.jpg", "5.jpg"]);
    assert_eq!(lines(&matches), ["1 picture new/dsc01.jpg", "1 picture:2 DSC02.png", "1 audio@fr Tour One.mp3"]);
    assert_eq!(
        matches.warnings,
        [
            "line 3: the folder has no file `gone.jpg`",
            "line 4: `DSC01.jpg` could be any of `new/dsc01.jpg`, `old/dsc01.jpg`",
            "`1.jpg` is not used: the row of `1` names another picture",
        ]
    );
}

#[test]
fn urls_come_from_each_museums_columns() {
    let (url, chicago) = ("https://example.org/a;b.jpg", "https://www.artic.edu/iiif/2/ab/full/843,/0/default.jpg");
    for (mut row, expected) in [
        (json!({"primaryImageSmall": "https://example.org/small", "primaryImage": url}), url),
        (json!({"ImageURL": url}), url),
        (json!({"images": {"web": {"url": url}}}), url),
        (json!({"images": [{"image_url": url}]}), url),
        (json!({"webImage": {"url": url}, "image": "file:///a.jpg"}), url),
        (json!({"api_link": "https://api.artic.edu/api/v1/artworks/1", "image_id": "ab"}), chicago),
    ] {
        (row["id"], row["room"], row["audio_url_fr"]) = (json!(1), json!("A"), json!("http://example.org/fr"));
        let matches = find(&row.to_string(), Sources { folder: None, fetches: true });
        assert_eq!(
            lines(&matches),
            [format!("1 picture {expected}"), "1 audio@fr http://example.org/fr".into()],
            "{row}"
        );
    }
}
