//! The tiles that stand for more than themselves.

use std::sync::{Arc, LazyLock};

use crate::{Bitmap, Color, Image, Tile, Tileset, Tilesets};

/// How a rule map names the tileset of special tiles, which is built in.
pub const SPECIAL_TILESET: &str = ":/automap-tiles.tsx";
const PROPERTY: &str = "MatchType";
const SIDE: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Special {
    Negate,
    Ignore,
    NonEmpty,
    Empty,
    Other,
}

/// In the order of their ids.
const ALL: [(Special, &str, Color); 5] = [
    (Special::Negate, "Negate", Color::rgb(200, 110, 240)),
    (Special::Ignore, "Ignore", Color::rgb(160, 166, 178)),
    (Special::NonEmpty, "NonEmpty", Color::rgb(90, 200, 120)),
    (Special::Empty, "Empty", Color::rgb(240, 90, 80)),
    (Special::Other, "Other", Color::rgb(245, 185, 60)),
];

impl Special {
    /// Any tile with the property is one.
    pub(super) fn of(tilesets: &Tilesets, tile: Tile) -> Option<Self> {
        let name = super::options::find(&tilesets.info(tile)?.properties, PROPERTY)?.as_str()?;
        ALL.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name)).map(|&(special, ..)| special)
    }

    /// Whether its sign covers that point, from the middle of the tile.
    fn marks(self, x: f64, y: f64) -> bool {
        match self {
            Self::Negate => x.abs() < 8. && y.abs() < 2.,
            Self::Ignore => y.abs() < 2. && x.abs() < 9. && (x.abs() + 2.) % 7. < 4.,
            Self::NonEmpty => x.abs().max(y.abs()) < 7.,
            Self::Empty => (x.abs() - y.abs()).abs() < 2. && x.abs().max(y.abs()) < 8.,
            Self::Other => (5.0..9.).contains(&(x.abs() + y.abs())),
        }
    }
}

impl Tileset {
    /// The special tiles of [`Automap`](crate::Automap), for a rule map to link.
    pub fn for_rules() -> Arc<Self> {
        static TILESET: LazyLock<Arc<Tileset>> = LazyLock::new(|| {
            let sheet = Bitmap::from_fn((5 * SIDE, SIDE), |x, y| {
                let ((special, _, color), [x, y]) =
                    (ALL[(x / SIDE) as usize], [x % SIDE, y].map(|at| f64::from(at) - 15.5));
                let is_rim = (13.0..15.).contains(&x.abs().max(y.abs()));
                color.with_alpha(if is_rim || special.marks(x, y) { 255 } else { 50 })
            });
            let mut tileset = Tileset::from_sheet("Special tiles", Image::embed(sheet), (SIDE, SIDE));
            (tileset.path, tileset.render_size) = (Some(SPECIAL_TILESET.into()), crate::RenderSize::Grid);
            (0..).zip(ALL).for_each(|(id, (_, name, _))| tileset.tile_mut(id).properties.set(PROPERTY, name));
            Arc::new(tileset)
        });
        TILESET.clone()
    }
}
