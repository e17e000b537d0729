//! libFuzzer, on the target that `FUZZ_TARGET` names. It first writes that target's seeds into `FUZZ_CORPUS`.

#![no_main]

use std::{env, fs, path::Path, sync::LazyLock};

use waypost_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET must name a target")
});

fn write_seeds() {
    let Some(corpus) = env::var_os("FUZZ_CORPUS") else { return };
    for (number, seed) in TARGET.seeds().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).expect("FUZZ_CORPUS must be a folder");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| {
    TARGET.run(input);
});
