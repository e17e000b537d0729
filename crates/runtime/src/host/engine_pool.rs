//! The threads that run the engines.
//!
//! A ready task wakes one thread, the last that fell idle. So a busy space stays on one thread, with its caches warm.
//! Tokio's scheduler would wake a second thread each time, and pass the space back and forth.

use std::{
    collections::VecDeque,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread::{self, Thread},
};

use async_task::{Runnable, ScheduleInfo, WithInfo};
use parking_lot::{Mutex, MutexGuard};
use tokio::runtime::Handle;

#[derive(Clone, Default)]
pub struct EnginePool(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    /// The tasks that are ready to run. Unbounded, but it holds each task at most once.
    ready: VecDeque<Runnable>,
    idle: Vec<Thread>,
    is_closed: bool,
}

/// The threads end once this is dropped and no task is ready.
pub struct PoolGuard(EnginePool);

impl EnginePool {
    /// Starts the threads. Their tasks use the current Tokio runtime's timers and blocking threads.
    pub fn start(&self, threads: usize) -> io::Result<PoolGuard> {
        let running = PoolGuard(self.clone());
        for _ in 0..threads {
            let (pool, runtime) = (self.clone(), Handle::current());
            thread::Builder::new().name("engine".to_owned()).spawn(move || pool.work(&runtime))?;
        }
        Ok(running)
    }

    /// A task that panics is dropped.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let pool = self.clone();
        let (runnable, task) = async_task::spawn(task, WithInfo(move |runnable, info| pool.schedule(runnable, info)));
        task.detach();
        runnable.schedule();
    }

    fn schedule(&self, runnable: Runnable, info: ScheduleInfo) {
        let mut queue = self.0.lock();
        queue.ready.push_back(runnable);
        // A task that woke while running needs no other thread: its own is about to check the queue.
        let idle = if info.woken_while_running { None } else { queue.idle.pop() };
        drop(queue);
        idle.inspect(|thread| thread.unpark());
    }

    fn work(&self, runtime: &Handle) {
        let (_entered, me, mut queue) = (runtime.enter(), thread::current(), self.0.lock());
        loop {
            if let Some(runnable) = queue.ready.pop_front() {
                MutexGuard::unlocked(&mut queue, || _ = catch_unwind(AssertUnwindSafe(|| runnable.run())));
            } else if queue.is_closed {
                return;
            } else {
                queue.idle.push(me.clone());
                MutexGuard::unlocked(&mut queue, thread::park);
                // `park` can return spuriously, which leaves this thread in the idle list.
                queue.idle.retain(|thread| thread.id() != me.id());
            }
        }
    }
}

impl Drop for PoolGuard {
    fn drop(&mut self) {
        let mut queue = self.0.0.lock();
        queue.is_closed = true;
        queue.idle.iter().for_each(Thread::unpark);
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::{
            atomic::{AtomicBool, Ordering},
            mpsc,
        },
        time::Duration,
    };

    use tokio::{sync::oneshot, task::yield_now, time::sleep};

    use super::*;

    #[tokio::test]
    async fn a_task_runs_beside_others_that_block_panic_or_never_rest() {
        let (pool, is_over) = (EnginePool::default(), Arc::new(AtomicBool::new(false)));
        let _running = pool.start(2).unwrap();
        let ((_release, released), (done, is_done)) = (mpsc::channel::<()>(), oneshot::channel());
        pool.spawn(async move { _ = released.recv() });
        pool.spawn(async { panic!("on purpose") });
        let busy_until = is_over.clone();
        pool.spawn(async move {
            while !busy_until.load(Ordering::Relaxed) {
                yield_now().await;
            }
        });
        pool.spawn(async move {
            sleep(Duration::from_millis(1)).await;
            done.send(7).unwrap();
        });
        assert_eq!(is_done.await, Ok(7));
        is_over.store(true, Ordering::Relaxed);
    }
}
