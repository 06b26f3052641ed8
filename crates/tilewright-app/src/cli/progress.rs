//! Progress on long work. It shows only on a terminal, and only once the work has lasted a moment.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(300);

/// Runs `work`, which advances the bar up to `total` if there is one. Otherwise a spinner shows.
pub(super) fn with_progress<T>(message: String, total: Option<u64>, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar =
        ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_message(super::printable(&message));
    if !std::io::stderr().is_terminal() {
        return work(&bar);
    }
    let template =
        if total.is_some() { "{msg} {wide_bar} {percent}%, {eta} left" } else { "{spinner} {msg}, {elapsed}" };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    let (running, finished) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            if finished.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let _running = running;
        work(bar)
    });
    bar.finish_and_clear();
    result
}

/// Runs `work` on the file at `path` under a spinner.
pub(super) fn busy<T>(verb: &str, path: &std::path::Path, work: impl FnOnce() -> T) -> T {
    with_progress(format!("{verb} {}", path.display()), None, |_| work())
}
