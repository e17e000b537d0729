use waypost_import::collection::{Years, read_date};

/// Each line is a date, `=>`, and its two years.
#[track_caller]
fn check(table: &str) {
    let cases = table.trim().lines().map(|line| line.trim().split_once(" => ").unwrap());
    let read = |date| read_date(date).map_or("none".to_owned(), |Years { from, to }| format!("{from} {to}"));
    let wrong = cases.filter(|(date, years)| read(date) != *years).map(|(date, _)| (date, read(date)));
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn years_and_ranges() {
    check(
        "1887 => 1887 1887
         571 => 571 571
         1887? => 1887 1887
         [1887] => 1887 1887
         1802–1811 => 1802 1811
         1802 to 1811 => 1802 1811
         between 1802 and 1811 => 1802 1811
         1811-1802 => 1802 1811
         1570–75 => 1570 1575
         1883/4 => 1883 1884
         1798-02 => 1798 1802
         1895-05 => 1895 1905",
    );
}

#[test]
fn circa_widens_by_five_years_each_way() {
    check(
        "c. 1825 => 1820 1830
         ca.1825 => 1820 1830
         Circa 1825 => 1820 1830
         about 1570–75 => 1565 1580
         c. 1920s => 1915 1934
         c. 300 BCE => -305 -295",
    );
}

#[test]
fn before_and_after_give_both_years() {
    check(
        "before 1900 => 1890 1900
         after 1900 => 1900 1910
         not before 1900 => 1900 1910
         1900 or later => 1900 1910
         before 300 BC => -310 -300",
    );
}

#[test]
fn decades_centuries_and_their_parts() {
    check(
        "1920s => 1920 1929
         1920's => 1920 1929
         late 1920s => 1926 1929
         1920s-30s => 1920 1939
         1700s => 1700 1799
         16th century => 1500 1599
         16th c. => 1500 1599
         sixteenth century => 1500 1599
         1st century => 1 99
         12th–14th century => 1100 1399
         early 19th century => 1800 1832
         mid-19th century => 1833 1866
         second half of the 19th century => 1850 1899
         last quarter of the 18th century => 1775 1799
         late 16th–early 17th century => 1567 1632",
    );
}

#[test]
fn years_bce_are_negative() {
    check(
        "400 BCE => -400 -400
         400 B.C. => -400 -400
         664–525 BCE => -664 -525
         1479–25 BCE => -1479 -1425
         30 BCE–14 CE => -30 14
         100 BC - AD 100 => -100 100
         AD 79 => 79 79
         5th century BCE => -500 -401
         early 5th century BC => -500 -468
         1st century BCE–1st century CE => -100 99
         3rd millennium BCE => -3000 -2001
         10,000 BCE => -10000 -10000",
    );
}

#[test]
fn other_languages_have_their_own_bce() {
    let eras = "(BC)|v. Chr.|v.Chr|v. u. Z.|vor Christus|av. J.-C.|avant J.C.|avant notre ère|a.C.|a. de C.|aC|\
                f.Kr.|f.v.t.|eKr.|p.n.e.|př. n. l.|pr. Kr.|î.Hr.|π.Χ.|до н. э.|г. до н.э.|до н. е.";
    check(&String::from_iter(eras.split('|').map(|era| format!("480 {era} => -480 -480\n"))));
    check(
        "Kr. e. 480 => -480 -480
         vers -480 => -485 -475
         MÖ 480 => -480 -480
         紀元前480年 => -480 -480
         vers 480 av. J.-C. => -485 -475
         3.500-3.000 v. Chr. => -3500 -3000
         2 500 av. J.-C. => -2500 -2500
         5. Jh. v. Chr. => -500 -401
         Ve siècle av. J.-C. => -500 -401
         V secolo a.C. => -500 -401
         siglo V a. C. => -500 -401
         V в. до н. э. => -500 -401
         50 v. Chr. - 50 n. Chr. => -50 50
         50 a.C.-50 d.C. => -50 50
         480 e.Kr. => 480 480
         1850 [i.e. 1851] => none",
    );
}

#[test]
fn other_languages_have_centuries_and_qualifiers() {
    check(
        "18. Jahrhundert => 1700 1799
         2. Hälfte 18. Jh. => 1750 1799
         XVIIIe siècle => 1700 1799
         fin du XVIIIe s. => 1767 1799
         sec. XVIII => 1700 1799
         siglos XVII-XVIII => 1600 1799
         18de eeuw => 1700 1799
         XVIII w. => 1700 1799
         1700-talet => 1700 1799
         18世紀 => 1700 1799
         18c => 1700 1799
         C18th => 1700 1799
         1930er Jahre => 1930 1939
         années 1930 => 1930 1939
         um 1600 => 1595 1605
         vor 1800 => 1790 1800
         après 1800 => 1800 1810
         14. März 1901 => 1901 1901
         1901年 => 1901 1901",
    );
}

#[test]
fn what_may_be_no_year_of_making_is_unreadable() {
    check(
        "200 million years ago => none
         c. 5000 years old => none
         480 ק.ס. => none
         12,000 BP => none
         '68 => none
         480 av. xyz => none
         Samvat 1850 => none
         1012 (Hijri) => none
         664-525 => none
         Ptolemaic, 305-30 => none
         332-30 => none
         18th Dynasty, 1350 => none
         Dynasty 18, c. 1350 => none
         New Kingdom, 1550-1295 => -1550 -1295
         New Kingdom style, 1925 => 1925 1925
         Qing dynasty 18th century => 1700 1799
         5th-4th century => none
         BC, 1920 => none
         Nov-12 => none
         3 Nov 12 => none
         3-Nov-1912 => 1912 1912
         undated, purchased 1931 => none
         1880, restored 1950 => 1880 1880",
    );
}

#[test]
fn several_dates_span_from_the_first_to_the_last() {
    check(
        "modeled 1880, cast 1925 => 1880 1925
         designed c. 1930; made 1951-52 => 1925 1952
         1901 (printed 1970s) => 1901 1979
         Ming dynasty (1368–1644), 16th century => 1500 1599
         1750, with later additions of 1900 => 1750 1750",
    );
}

#[test]
fn days_and_other_numbers_are_not_years() {
    check(
        "March 14, 1901 => 1901 1901
         14 March 1901 => 1901 1901
         1901-03-14 => 1901 1901
         3/14/1901 => 1901 1901
         1950-02 => 1950 1950
         1964, edition 3 => 1964 1964
         18th Dynasty => none
         Dynasty 18 => none
         3/14/01 => none
         n.d. => none
         9999 => none
         0 => none",
    );
}

#[test]
fn no_run_of_date_words_overflows_or_runs_backwards() {
    let words = ["9999999", "0", "99th", "1", "9999990s", "-", "BCE", "c.", "millennium", "turn", "late", "before"];
    for choice in 0..words.len().pow(4) {
        let date = [0, 1, 2, 3].map(|place| words[choice / words.len().pow(place) % words.len()]).join(" ");
        assert!(read_date(&date).is_none_or(|years| years.from <= years.to), "{date}");
    }
    assert_eq!(read_date(&"1900 ".repeat(1000)), None);
}
