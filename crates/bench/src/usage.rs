//! What a process has used, where `/proc` tells.

use std::fs;

pub fn resident_mib(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}

/// A process's processor time, in the kernel and out of it, over all its threads.
pub fn cpu_s(process: u32) -> Option<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    // The name in brackets may hold anything. `utime` and `stime` are the 12th and 13th fields after it.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: f64 = times.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()?;
    Some(ticks / rustix::param::clock_ticks_per_second() as f64)
}

/// So that what one server still has to do is not done in the other's turn. It gives up after five seconds.
pub fn wait_until_idle(process: u32) {
    let mut last_s = cpu_s(process);
    for _ in 0..100 {
        std::thread::sleep(std::time::Duration::from_millis(50));
        let now_s = cpu_s(process);
        if std::mem::replace(&mut last_s, now_s) == now_s {
            return;
        }
    }
}
