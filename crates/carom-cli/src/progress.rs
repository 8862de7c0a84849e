//! The progress bar of long commands.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// The number of events between two updates of the progress bar, and between two checks for Ctrl-C.
pub const EVENTS_PER_CHECK: u64 = 20_000;
/// The delay before the bar is first drawn, so that short work shows no bar.
const FIRST_DRAW: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);
/// The length of the bar in steps. The bar counts in integers, so it needs many steps to show any fraction.
const STEPS: u64 = 1 << 50;

/// A progress bar with the time remaining. It is drawn on standard error, if that is a terminal.
pub struct Progress {
    bar: Option<ProgressBar>,
    start: Instant,
    due: Instant,
}

impl Progress {
    pub fn new() -> Self {
        let start = Instant::now();
        Self { bar: None, start, due: start + FIRST_DRAW }
    }

    /// Shows that `share` of a run is done, from 0 to 1, and that the world's clock reads `time`.
    pub fn show(&mut self, share: f64, time: f64) {
        self.show_with(share, || {
            if time < 0.01 { format!("t = {time:.2e} s") } else { format!("t = {time:.3} s") }
        });
    }

    /// Shows that `share` of the work is done, from 0 to 1. `position` returns the text beside the bar.
    pub fn show_with(&mut self, share: f64, position: impl FnOnce() -> String) {
        let now = Instant::now();
        if now < self.due {
            return;
        }
        self.due = now + REDRAW;
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{bar:32} {percent:>3}%  {msg}").expect("the template is valid");
            let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::stderr());
            bar.with_style(style).with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((share * STEPS as f64) as u64);
        let left = Duration::try_from_secs_f64((now - self.start).as_secs_f64() * (1.0 - share) / share);
        let left = left.map_or("unknown time".to_owned(), |left| HumanDuration(left).to_string());
        bar.set_message(format!("{}, {left} left", position()));
    }
}
