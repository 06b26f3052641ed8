//! What the player looks like.

use std::time::Duration;

use tilewright::scene::{Figure, Quad};
use tilewright::{Affine, Point, Rect, Size, Sprite, Vec2};

use super::art;
use crate::Mode;
use crate::actor::Actor;
use crate::level::Level;

#[derive(Clone)]
pub(crate) struct Costume {
    /// Each stands at the origin, and lasts that many milliseconds.
    frames: Vec<(Sprite, u32)>,
    /// Of the part of the first frame that is not clear.
    pub(crate) size: Size,
    /// Whether a designer gave it.
    pub(crate) is_own: bool,
}

impl Costume {
    /// The picture of an actor, with its tile's animation.
    pub(crate) fn of(level: &Level, actor: &Actor) -> Option<Self> {
        let (layout, tilesets) = (level.source.layout(), &level.source.tilesets);
        let Figure::Tile(tile, quad) = layout.figure(&actor.object) else { return None };
        let seen = solid_part(&quad).filter(|seen| seen.is_finite() && !seen.is_zero_area())?;
        let transform = quad.transform.then_translate(-Vec2::new(seen.center().x, seen.y1));
        let sprite = |art| Sprite { pivot: Vec2::ZERO, transform, ..Sprite::new(art, Point::ZERO) };
        let animation = tilesets.info(tile).into_iter().flat_map(|info| &info.animation);
        let frame = |frame: &tilewright::Frame| {
            Some((sprite(tilesets.art(tile.tileset().tile(frame.tile))?), frame.milliseconds))
        };
        let mut frames = Vec::from_iter(animation.filter_map(frame));
        if frames.is_empty() {
            frames.push((sprite(quad.art?), 0));
        }
        Some(Self { frames, size: seen.size(), is_own: true })
    }

    /// For a map that gives none.
    pub(crate) fn usual(level: &Level) -> Self {
        let cell = level.cell;
        let sprite = match level.mode {
            Mode::Bricks => art::ball(cell.min_side() * 0.56),
            Mode::Platformer => art::pawn(Size::new(cell.min_side() * 0.8, cell.height)),
            _ => art::pawn(Size::new(0.75, 1.) * level.unit.min(cell.min_side() * 1.15)),
        };
        let size = sprite.quad().map_or(cell, |quad| quad.bounds().size());
        Self { frames: vec![(sprite, 0)], size, is_own: false }
    }

    /// How it looks that far into its walk.
    pub(super) fn walking(&self, time: Duration) -> Sprite {
        let whole: u128 = self.frames.iter().map(|&(_, length)| u128::from(length)).sum();
        let mut left = time.as_millis().checked_rem(whole).unwrap_or(0);
        let is_showing =
            |(_, length): &&(Sprite, u32)| left.checked_sub((*length).into()).map(|rest| left = rest).is_none();
        self.frames.iter().find(is_showing).unwrap_or(&self.frames[0]).0.clone()
    }

    pub(super) fn leaping(&self) -> Sprite {
        self.frames[1 % self.frames.len()].0.clone()
    }
}

/// The box around the pixels of `quad` that are at least half solid.
pub(super) fn solid_part(quad: &Quad) -> Option<Rect> {
    let is_solid = |pixel: &[u8; 4]| pixel[3] >= 128;
    let rows = quad.art?.rows().enumerate().filter_map(|(y, row)| {
        let (first, last) = (row.iter().position(is_solid)?, row.iter().rposition(is_solid)?);
        Some(Rect::new(first as f64, y as f64, last as f64 + 1., y as f64 + 1.))
    });
    rows.reduce(|a, b| a.union(b)).map(|part| Affine::transform_rect_bbox(quad.transform, part))
}
