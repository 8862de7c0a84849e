//! The thread pool for one call that advances a world. It ends with the call, so a process can fork between calls.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most threads that a world uses, even if the caller allows more.
const MOST_THREADS: usize = 1024;
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(2);

/// A thread pool that starts on first use, so that small worlds start no threads.
pub struct Threads {
    /// The most threads to use, or zero for one on each core.
    allowed: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    pub fn new(allowed: usize) -> Self {
        Self { allowed, pool: OnceLock::new() }
    }

    pub fn count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let count = match self.allowed {
            _ if cfg!(target_family = "wasm") => 1,
            // The caller is on a rayon thread, so it probably uses the cores already to run several worlds.
            0 if rayon::current_thread_index().is_some() => 1,
            0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get)),
            allowed => allowed,
        };
        count.min(MOST_THREADS)
    }

    /// Returns the pool, and starts it if needed. Returns `None` for one thread, or if the system refuses more.
    #[inline]
    pub fn pool(&self) -> Option<&ThreadPool> {
        if cfg!(target_family = "wasm") {
            return None;
        }
        let start = |count: usize| ThreadPoolBuilder::new().num_threads(count).build().ok();
        self.pool.get_or_init(|| Some(self.count()).filter(|&count| count > 1).and_then(start)).as_ref()
    }
}

/// Runs `work` in `pool` while the calling thread polls `keep_going`, which no other thread may call. `work` gets a
/// flag that is set once `keep_going` returns false. Returns the result, and whether the work was interrupted.
pub fn run_in<T: Send>(
    pool: &ThreadPool,
    keep_going: &mut dyn FnMut() -> bool,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> (T, bool) {
    let (is_cancelled, mut result, mut is_interrupted) = (AtomicBool::new(false), None, false);
    pool.in_place_scope(|scope| {
        let (running, end) = mpsc::channel::<()>();
        scope.spawn(|_| {
            result = Some(work(&is_cancelled));
            drop(running);
        });
        while !is_interrupted && end.recv_timeout(TIME_BETWEEN_POLLS) == Err(RecvTimeoutError::Timeout) {
            is_interrupted = !keep_going();
        }
        is_cancelled.fetch_or(is_interrupted, Ordering::Relaxed);
    });
    (result.expect("the scope ends after its work"), is_interrupted)
}
