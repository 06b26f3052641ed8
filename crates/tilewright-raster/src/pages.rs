//! Far views, kept from frame to frame. An edit repaints only the pixels that it touches.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright::parallel::*;

use crate::Pixel;
use crate::canvas::{Area, CLEAR, Canvas, Mapping};
use crate::far::Plane;
use crate::renderer::Painter;
use crate::sprite::Sprite;
use crate::sprites::Sprites;

const SIDE: usize = 256;

/// The level of a page, and its column and row.
type Place = (u32, i64, i64);

struct Page {
    /// `None` while the page is all clear.
    sprite: Option<Arc<Sprite>>,
    stale: Option<Area>,
}

/// The painted pages of one plane.
pub(crate) struct Pages {
    plane: Plane,
    pages: FxHashMap<Place, Page>,
}

impl Pages {
    /// Pages for `plane`, taken from `earlier` if some there differ only by edits to cells.
    pub(crate) fn for_plane(plane: Plane, earlier: &mut Vec<Self>, painter: Painter) -> Self {
        let is_like = |other: &Self| {
            plane.0.len() == other.plane.0.len()
                && plane.0.iter().zip(&other.plane.0).all(|(a, b)| a.is_placed_like(b, painter))
        };
        let Some(Self { plane: before, mut pages }) =
            earlier.iter().position(is_like).map(|index| earlier.remove(index))
        else {
            return Self { plane, pages: FxHashMap::default() };
        };
        let mut extents = FxHashMap::<u32, Area>::default();
        for &place in pages.keys() {
            extents
                .entry(place.0)
                .and_modify(|extent| *extent = extent.union(area_of(place)))
                .or_insert(area_of(place));
        }
        for (level, extent) in extents {
            let mapping = Mapping::of_level(level);
            for changed in plane
                .0
                .iter()
                .zip(&before.0)
                .flat_map(|(now, before)| now.changed_since(before, mapping.to_world(extent)))
            {
                let area = Area::around(mapping.to_canvas(changed)).intersect(extent);
                let mark = |place: &Place, page: &mut Page| {
                    let stale =
                        Some(area.intersect(area_of(*place))).filter(|stale| place.0 == level && !stale.is_empty());
                    page.stale = page.stale.into_iter().chain(stale).reduce(Area::union);
                };
                if area.pixel_count() > pages.len() * SIDE * SIDE {
                    pages.iter_mut().for_each(|(place, page)| mark(place, page));
                } else {
                    places(level, area)
                        .for_each(|place| pages.get_mut(&place).into_iter().for_each(|page| mark(&place, page)));
                }
            }
        }
        Self { plane, pages }
    }

    /// Paints whatever is missing or stale in `area`. Pages elsewhere go, if there are more than `budget` bytes of them.
    pub(crate) fn refresh(&mut self, level: u32, area: Area, sprites: &Sprites, budget: usize) {
        let is_wanted = |place: &Place| place.0 == level && !area_of(*place).intersect(area).is_empty();
        if self.pages.values().map(|page| page.sprite.as_ref().map_or(0, |sprite| sprite.bytes()) + 1024).sum::<usize>()
            > budget
        {
            self.pages.retain(|place, _| is_wanted(place));
        }
        for place in places(level, area) {
            self.pages.entry(place).or_insert(Page { sprite: None, stale: Some(area_of(place)) });
        }
        let wanted = self.pages.iter_mut().filter(|(place, _)| is_wanted(place));
        let stale: Vec<_> =
            wanted.filter_map(|(&place, page)| Some((area_of(place), page.stale.take()?, &mut page.sprite))).collect();
        stale.into_par_iter().for_each(|(whole, stale, sprite)| {
            let mut pixels = self.plane.paint(level, stale, sprites);
            if stale != whole {
                let fresh = pixels.unwrap_or_else(|| vec![CLEAR; stale.pixel_count()]);
                let mut all = Vec::from_iter(sprite.iter().flat_map(|sprite| sprite.rows())).concat();
                all.resize(SIDE * SIDE, CLEAR);
                Canvas { pixels: &mut all, area: whole }.combine(&fresh, stale, <[Pixel]>::copy_from_slice);
                pixels = Some(all);
            }
            *sprite = pixels.map(|pixels| Sprite::from_pixels(Area::new(0, 0, SIDE, SIDE), &pixels).into());
        });
    }

    /// The pages that show anything in `area`, and where each lies.
    pub(crate) fn within(&self, level: u32, area: Area) -> impl Iterator<Item = (&Arc<Sprite>, Area)> {
        places(level, area).filter_map(|place| Some((self.pages.get(&place)?.sprite.as_ref()?, area_of(place))))
    }
}

fn area_of((_, column, row): Place) -> Area {
    Area::new(column * SIDE as i64, row * SIDE as i64, SIDE, SIDE)
}

fn places(level: u32, area: Area) -> impl Iterator<Item = Place> {
    let lines = |start: i64, end: i64| start.div_euclid(SIDE as i64)..=(end - 1).div_euclid(SIDE as i64);
    lines(area.top, area.bottom)
        .flat_map(move |row| lines(area.left, area.right).map(move |column| (level, column, row)))
}
