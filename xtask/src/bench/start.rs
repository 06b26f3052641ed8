//! How soon the editor shows a map, as seen on the screen of an Xvfb of its own.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::table::{Table, Target};

const ROW: usize = 1400 * 4;
/// The picture is taken to be whole if it has not changed in the second half of this.
const WATCHED: Duration = Duration::from_secs(4);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub(super) fn run(table: &mut Table, program: &Path, maps: &Path, runs: u32) -> Result<()> {
    for (name, renderer) in super::gpu::MAPS.into_iter().flat_map(|name| [(name, "cpu"), (name, "gpu")]) {
        let times = (0..runs).map(|_| first_picture(program, &maps.join(format!("{name}.tmx")), renderer));
        let best = times.collect::<Result<Vec<_>>>()?.into_iter().fold(f64::INFINITY, f64::min);
        table.relative(
            &format!("The editor shows all of {name}, `--renderer {renderer}`"),
            best,
            ("the budget", 1.),
            Target::AtMost(1.),
        );
    }
    Ok(())
}

/// The seconds until the middle rows of the screen look as they finally do.
fn first_picture(program: &Path, map: &Path, renderer: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", "1400x900x24", "-fbdir"]).arg(folder.path()).stdout(Stdio::piped());
    let (mut xvfb, mut display) = (Running(xvfb.spawn().context("cannot start Xvfb")?), String::from(":"));
    BufReader::new(xvfb.0.stdout.as_mut().context("Xvfb is silent")?).read_line(&mut display)?;
    let (mut screen, mut rows) = (File::open(folder.path().join("Xvfb_screen0"))?, vec![0; 400 * ROW]);

    let mut editor = Command::new(program);
    editor.arg(map).args(["--renderer", renderer]).env("DISPLAY", display.trim()).env("TILEWRIGHT_DATA", folder.path());
    let (began, _editor, mut seen) = (Instant::now(), Running(editor.spawn()?), Vec::new());
    while began.elapsed() < WATCHED {
        screen.seek(SeekFrom::Start(250 * ROW as u64)).and_then(|_| screen.read_exact(&mut rows))?;
        seen.push((began.elapsed(), rustc_hash::FxBuildHasher.hash_one(&rows)));
        std::thread::sleep(Duration::from_millis(10));
    }
    seen.dedup_by_key(|&mut (_, picture)| picture);
    let (time, _) = seen[seen.len() - 1];
    ensure!(seen.len() > 1 && time < WATCHED / 2, "the picture of {} never settled", map.display());
    Ok(time.as_secs_f64())
}
