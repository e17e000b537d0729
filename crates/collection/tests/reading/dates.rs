use waypost_collection::{Years, read_date};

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
