//! Play mode without a window: a map and [`Input`] go in, and a scene and some state come out.
//!
//! It uses only the public API of `tilewright`, so it is also a worked example of that.
//!
//! ```
//! use tilewright_play::{Game, Input, SAMPLES, Setup};
//!
//! let mut game = Game::new(&SAMPLES[0].map(), Setup::default());
//! let before = game.position();
//! for _ in 0..30 {
//!     game.step(Input { right: true, ..Input::default() });
//! }
//! assert!(game.position().x > before.x);
//! ```

mod actor;
mod clock;
mod footing;
mod game;
mod hero;
mod input;
mod level;
mod look;
mod modes;
mod rig;
mod samples;
mod settings;
mod survey;
mod trail;

pub use clock::{FASTEST_FRAME, STEPS_PER_SECOND};
pub use game::{Game, Score, Setup, State, Status};
pub use input::Input;
pub use modes::Preview;
pub use samples::{SAMPLES, Sample};
pub use settings::{Knob, Tuning};
pub use survey::{Meaning, Survey};
pub use tilewright::conventions::Mode;
pub use trail::{Jump, Trail};
