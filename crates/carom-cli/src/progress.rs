use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(700);
const STEPS: u64 = 1_000_000;

/// A bar with the time left, on standard error if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    hidden_since: Option<Instant>,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:32} {percent:>3}%  {msg}  {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            hidden_since: Some(Instant::now()),
        }
    }

    /// `share` runs from 0 to 1, and `time` is the world's clock.
    pub fn show(&mut self, share: f64, time: f64) {
        if self.hidden_since.take_if(|since| since.elapsed() > PATIENCE).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_message(format!("t = {time:.4} s"));
        self.bar.set_position((share * STEPS as f64) as u64);
    }
}
