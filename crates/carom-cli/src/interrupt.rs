//! Ctrl-C, and the signal with which a job scheduler ends a program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A second signal within this time is the first one again, passed on by a shell or by `timeout`.
const ECHO: Duration = Duration::from_secs(1);

/// From its making on, a signal asks the program to finish its files. A second one ends it at once.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn catch() -> Self {
        let [is_asked, is_impatient] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, is_impatient.clone())
                .and_then(|_| flag::register(signal, is_asked.clone()))
                .expect("these signals can be caught");
        }
        let interrupt = Self(is_asked.clone());
        std::thread::spawn(move || {
            while !is_asked.load(Ordering::Relaxed) {
                std::thread::sleep(ECHO / 10);
            }
            std::thread::sleep(ECHO);
            is_impatient.store(true, Ordering::Relaxed);
        });
        interrupt
    }

    pub fn is_asked(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
