//! Turns the time between frames into steps of one length.

use std::time::Duration;

use crate::Input;

/// How often the game moves, whatever the frame rate.
pub const STEPS_PER_SECOND: u32 = 120;
/// A window should leave this long between frames, in case nothing else holds it back.
pub const FASTEST_FRAME: Duration = Duration::from_nanos(1_000_000_000 / 250);

/// The length of a step, in seconds.
pub(crate) const STEP: f64 = 1. / STEPS_PER_SECOND as f64;
const STEP_TIME: Duration = Duration::from_nanos(1_000_000_000 / STEPS_PER_SECOND as u64);
/// After a longer stall the game has stood still, rather than run on unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Clock {
    spare: Duration,
    /// From frames that were too short for a step, so that no tap is lost.
    unheard: Input,
}

impl Clock {
    /// The input of each step that has come due.
    pub(crate) fn advance(&mut self, elapsed: Duration, input: Input) -> Vec<Input> {
        (self.spare, self.unheard) = (self.spare + elapsed.min(LONGEST_FRAME), input.or(self.unheard));
        let next = || {
            self.spare = self.spare.checked_sub(STEP_TIME)?;
            Some(std::mem::take(&mut self.unheard).or(Input { click: None, ..input }))
        };
        std::iter::from_fn(next).collect()
    }

    /// How far it is from the last step but one to the last, for drawing between them.
    pub(crate) fn share(&self) -> f64 {
        self.spare.div_duration_f64(STEP_TIME)
    }
}

/// The steps in that many seconds.
pub(crate) const fn steps(seconds: f64) -> u64 {
    (seconds * STEPS_PER_SECOND as f64) as u64
}

pub(crate) fn duration(steps: u64) -> Duration {
    Duration::from_secs(steps) / STEPS_PER_SECOND
}
