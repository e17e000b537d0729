//! Two private parts whose bounds can't be reached from outside without a network.

#[path = "../../src/http/keep_alive.rs"]
#[allow(dead_code, reason = "only its bound is tested")]
mod keep_alive;
#[path = "../../src/http/lookups.rs"]
#[allow(dead_code, reason = "the system's resolver is left out")]
mod lookups;

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

#[tokio::test]
async fn a_name_that_hangs_takes_one_thread_and_holds_up_no_other() {
    static HANGING: AtomicUsize = AtomicUsize::new(0);
    let lookups = Arc::new(lookups::Lookups::new(|name| {
        if name == "hangs" {
            HANGING.fetch_add(1, Ordering::SeqCst);
            loop {
                std::thread::park();
            }
        }
        vec![Ipv4Addr::LOCALHOST.into()]
    }));
    for _ in 0..1000 {
        tokio::select! {
            biased;
            _ = lookups.clone().addresses_of("hangs") => panic!("it answered"),
            () = async {} => {}
        }
    }
    assert_eq!(lookups.addresses_of("answers").await, [IpAddr::from(Ipv4Addr::LOCALHOST)]);
    assert!(HANGING.load(Ordering::SeqCst) <= 1);
}

#[test]
fn origins_past_the_bound_wait_for_an_idle_ones_place() {
    let (kept, start) = (keep_alive::KeepAliveOrigins::new(Duration::from_secs(30)), Instant::now());
    (0..1000).for_each(|origin| kept.admit(origin, start));
    assert_eq!((0..1000).filter(|origin| kept.renew(*origin, start)).count(), 256);
    let later = start + Duration::from_secs(31);
    assert!(kept.renew(0, later));
    kept.admit(999, later);
    assert_eq!((0..1000).filter(|origin| kept.renew(*origin, later)).collect::<Vec<_>>(), [0, 999]);
}
