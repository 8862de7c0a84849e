//! The threads of one call to advance a world. They end with it, so a process can fork between calls.

use std::num::NonZero;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most that a world uses, whatever it is allowed.
const MOST_THREADS: usize = 1024;

/// Nothing is asked of the system until a world is large enough to need it.
pub struct Threads {
    /// Zero for one on each core.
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
            // A program that runs worlds side by side on rayon has the cores in use.
            0 if rayon::current_thread_index().is_some() => 1,
            0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get)),
            allowed => allowed,
        };
        count.min(MOST_THREADS)
    }

    /// `None` for one thread, or if the system refuses more.
    pub fn pool(&self) -> Option<&ThreadPool> {
        if cfg!(target_family = "wasm") {
            return None;
        }
        let start = |count: usize| ThreadPoolBuilder::new().num_threads(count).build().ok();
        self.pool.get_or_init(|| Some(self.count()).filter(|&count| count > 1).and_then(start)).as_ref()
    }
}
