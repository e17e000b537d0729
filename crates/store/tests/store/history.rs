//! History is small, and leaves the files when it expires or its user is erased.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use waypost_model::{Change, ClockRow, Fix, Id, Row, Time, TrackPoint, UserKey};

use crate::support::{files::Files, rows::*, *};

fn keeping(retention_s: f64) -> TestStore {
    let (store, mut settings) = (TestStore::new(PURGING), settings(1e9));
    settings.record.track_retention_s = Some(retention_s);
    store.put([Row::Space(settings.into()), user(1, "Ann"), user(2, "Bob")]);
    store
}

fn clock_at(now_s: u64) -> Change {
    Change::Put(Row::Clock(ClockRow { order: second(now_s), now: second(now_s), last_user: 2, ..ClockRow::default() }))
}

fn fix(user: u64, at_s: u64, device: &'static str) -> Change {
    let fix = Fix { lon: 4.9, lat: 52.4, accuracy_m: None, level: None };
    Change::Track(UserKey(user), TrackPoint::new(second(at_s), fix, [None; 2], Some(Id::from_static(device))))
}

fn count(store: &TestStore, user: u64) -> usize {
    store.history::<TrackPoint>(SPACE, UserKey(user), Time::MIN..=Time::MAX, usize::MAX).unwrap().len()
}

#[test]
fn expired_and_erased_fixes_leave_the_files_and_backups() {
    const NAMES: [&str; 4] = ["qzXw81LmPa0vTr5c", "Hn3uYk9dWs2eBj7f", "Vb6tRc4xNm8gKo1z", "Ld5pSa7hGi3yEu9q"];
    let store = keeping(7200.0);
    let held = |store: &TestStore| NAMES.map(|name| !Files::read(store.path()).holding(name).is_empty());
    store.write([fix(1, 100, NAMES[0]), fix(1, 4000, NAMES[1]), fix(2, 4000, NAMES[2]), clock_at(4000)]);
    store.sweep(second(4000)).unwrap();
    store.write([fix(2, 4001, NAMES[3]), clock_at(11_000)]);
    assert_eq!(held(&store), [true; 4]);

    store.write(delete_user(2));
    let mut backup = Vec::new();
    store.export(SPACE, || (), |piece| std::io::Write::write_all(&mut backup, piece)).unwrap();
    assert_eq!(NAMES.map(|name| backup.windows(16).any(|part| part == name.as_bytes())), [true, true, false, false]);
    store.sweep(second(11_000)).unwrap();
    assert_eq!(held(&store), [false, true, false, false]);
    assert_eq!([count(&store, 1), count(&store, 2)], [1, 0]);

    // Expiry alone brings a purge too.
    store.write([clock_at(20_000)]);
    store.sweep(second(20_000)).unwrap();
    store.sweep(second(20_001)).unwrap();
    assert_eq!(held(&store), [false; 4]);
}

#[test]
fn a_phones_fix_with_every_measure_takes_under_16_bytes() {
    let (store, mut random) = (keeping(1e9), StdRng::seed_from_u64(1));
    let mut fix = Fix { lon: 4.9, lat: 52.4, accuracy_m: None, level: None };
    let fixes = (0..8640).map(|step| {
        (fix.lon, fix.lat) = (fix.lon + random.random_range(-2e-3..2e-3), fix.lat + random.random_range(-2e-3..2e-3));
        fix.accuracy_m = Some(random.random_range(3.0..30.0));
        let motion = [30.0, 360.0].map(|most| Some(random.random_range(0.0..most)));
        Change::Track(UserKey(1), TrackPoint::new(second(10 * step), fix, motion, Some(Id::from_static("phone"))))
    });
    store.write(fixes.chain([clock_at(86_400)]));
    store.sweep(second(86_400)).unwrap();
    let mut bytes = Vec::new();
    store.export(SPACE, || (), |piece| std::io::Write::write_all(&mut bytes, piece)).unwrap();
    assert_eq!(count(&store, 1), 8640);
    assert!(bytes.len() < 16 * 8640, "{} bytes", bytes.len());
}
