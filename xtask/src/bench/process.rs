//! Timing whole processes.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The least that a command took over several runs.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub(super) seconds: f64,
    pub(super) megabytes: f64,
}

pub(super) fn measure(runs: u32, program: &Path, options: &str, files: &[&Path]) -> Result<Cost> {
    measure_up_to(0, runs, program, options, files)
}

/// For a command that exits with 1 when it finds something.
pub(super) fn measure_answer(runs: u32, program: &Path, options: &str, files: &[&Path]) -> Result<Cost> {
    measure_up_to(1, runs, program, options, files)
}

fn measure_up_to(status: i32, runs: u32, program: &Path, options: &str, files: &[&Path]) -> Result<Cost> {
    let mut command = Command::new(program);
    command.args(options.split_whitespace().map(OsStr::new)).args(files).env("QT_QPA_PLATFORM", "offscreen");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut best = Cost { seconds: f64::INFINITY, megabytes: f64::INFINITY };
    for _ in 0..runs {
        let start = Instant::now();
        let used = command.spawn().with_context(|| format!("cannot start {}", program.display()))?.wait4()?;
        best.seconds = best.seconds.min(start.elapsed().as_secs_f64());
        best.megabytes = best.megabytes.min(used.rusage.maxrss as f64 / 1e6);
        ensure!(used.status.code().is_some_and(|code| code <= status), "{command:?} failed");
    }
    Ok(best)
}
