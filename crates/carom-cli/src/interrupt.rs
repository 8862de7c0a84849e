//! Ctrl-C, and the signals with which a job scheduler or a closed terminal ends a program.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::Failure;

/// A second signal this soon after the first is ignored: it is the same one, forwarded by a shell or by `timeout`.
const REPEAT_WINDOW: Duration = Duration::from_secs(1);
/// How long work that cannot stop half-way may go on after a signal.
const GRACE_PERIOD: Duration = Duration::from_millis(200);
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Catches signals. The first signal asks the program to finish its files, and a second ends the program at once.
#[derive(Clone, Default)]
pub struct Interrupt {
    is_asked: Arc<AtomicBool>,
    asked_at: Arc<OnceLock<Instant>>,
}

impl Interrupt {
    pub fn catch() -> Self {
        let (interrupt, ends_at_once) = (Self::default(), Arc::new(AtomicBool::new(false)));
        for signal in signals_to_catch() {
            flag::register_conditional_default(signal, ends_at_once.clone())
                .and_then(|_| flag::register(signal, interrupt.is_asked.clone()))
                .expect("these signals can be caught");
        }
        let asked_at = interrupt.asked_at.clone();
        interrupt.when_asked(move || {
            asked_at.get_or_init(Instant::now);
            std::thread::sleep(REPEAT_WINDOW);
            ends_at_once.store(true, Ordering::Relaxed);
        });
        interrupt
    }

    fn when_asked(&self, action: impl FnOnce() + Send + 'static) {
        let interrupt = self.clone();
        std::thread::spawn(move || {
            while !interrupt.is_asked() {
                std::thread::sleep(POLL_INTERVAL);
            }
            action();
        });
    }

    /// Makes a signal remove the unfinished file `draft`, which is the command's only result, and end the program.
    pub fn exit_discarding(&self, draft: &Path) {
        let draft = draft.to_owned();
        self.when_asked(move || {
            // If the draft is gone, it has just become the result, and the program is ending anyway.
            if std::fs::remove_file(draft).is_ok() {
                let failure = Failure::Interrupted("interrupted; nothing was written".into());
                std::process::exit(failure.report().into());
            }
        });
    }

    pub fn is_asked(&self) -> bool {
        self.is_asked.load(Ordering::Relaxed)
    }

    /// Whether the grace period after a signal has passed, so that unfinished work should be abandoned.
    pub fn is_overdue(&self) -> bool {
        self.asked_at.get().is_some_and(|time| time.elapsed() > GRACE_PERIOD)
    }

    /// Runs `work` on a thread and returns its result, or `None` if the grace period after a signal ends first.
    pub fn wait_for<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        if self.is_overdue() {
            return None;
        }
        let (sender, receiver) = channel();
        std::thread::spawn(move || sender.send(work()).is_ok());
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if self.is_overdue() => return None,
                Err(RecvTimeoutError::Timeout) => {}
                result => return Some(result.expect("the work does not panic")),
            }
        }
    }
}

/// Returns the signals that end a program, except those that the parent process set to be ignored. `nohup` ignores
/// SIGHUP, and a script's `&` ignores SIGINT.
#[cfg(unix)]
#[allow(unsafe_code)]
fn signals_to_catch() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills that in.
        let handler = unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut current);
            current.sa_sigaction
        };
        handler != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn signals_to_catch() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}
