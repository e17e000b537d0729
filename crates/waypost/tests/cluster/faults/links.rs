//! What lies between one node and the NATS servers. It can hold bytes back, delay them, and spoil the fence.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use memchr::memmem;

#[derive(Default)]
pub struct Conditions {
    /// Nothing passes. What was sent meanwhile comes afterwards, even if its sender has died.
    pub is_cut: bool,
    pub delay: Duration,
    /// They are cut once the node has sent this, so many times.
    pub cut_at: Option<(&'static str, usize)>,
    /// NATS then never sees the header that names the record before.
    pub spoils_fence: bool,
}

#[derive(Clone)]
pub struct Links {
    pub urls: String,
    conditions: Arc<Mutex<Conditions>>,
}

impl Links {
    pub fn to(ports: impl Iterator<Item = u16>) -> Self {
        let conditions = Arc::<Mutex<Conditions>>::default();
        let url = |port: u16| {
            let (listener, conditions) = (TcpListener::bind("127.0.0.1:0").unwrap(), conditions.clone());
            let url = format!("nats://{}", listener.local_addr().unwrap());
            thread::spawn(move || listener.incoming().flatten().for_each(|node| join(node, port, &conditions)));
            url
        };
        Self { urls: Vec::from_iter(ports.map(url)).join(","), conditions }
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Conditions) -> T) -> T {
        change(&mut self.conditions.lock().unwrap())
    }

    pub fn mend(&self) {
        self.change(|conditions| {
            *conditions = Conditions { spoils_fence: conditions.spoils_fence, ..Conditions::default() }
        });
    }
}

fn join(node: TcpStream, port: u16, conditions: &Arc<Mutex<Conditions>>) {
    let Ok(nats) = TcpStream::connect(("127.0.0.1", port)) else { return };
    for (from, to, is_from_node) in [(&node, &nats, true), (&nats, &node, false)] {
        let (from, to, conditions) = (from.try_clone().unwrap(), to.try_clone().unwrap(), conditions.clone());
        thread::spawn(move || pump(from, to, is_from_node, &conditions));
    }
}

fn pump(mut from: TcpStream, mut to: TcpStream, is_from_node: bool, conditions: &Mutex<Conditions>) {
    let mut buffer = vec![0; 1 << 20];
    _ = to.set_nodelay(true);
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        let bytes = &mut buffer[..count];
        if is_from_node {
            inspect(bytes, &mut conditions.lock().unwrap());
        }
        while conditions.lock().unwrap().is_cut {
            thread::sleep(Duration::from_millis(5));
        }
        let delay = conditions.lock().unwrap().delay;
        thread::sleep(delay);
        if to.write_all(bytes).is_err() {
            // What the other way still holds is yet to be delivered.
            return;
        }
    }
    _ = to.shutdown(Shutdown::Write);
}

fn inspect(bytes: &mut [u8], conditions: &mut Conditions) {
    while let Some(at) = memmem::find(bytes, b"Nats-Expected-Last-Sequence").filter(|_| conditions.spoils_fence) {
        bytes[at] = b'X';
    }
    if let Some((text, times)) = &mut conditions.cut_at {
        *times = times.saturating_sub(memmem::find_iter(bytes, *text).count());
        conditions.is_cut |= *times == 0;
    }
}
