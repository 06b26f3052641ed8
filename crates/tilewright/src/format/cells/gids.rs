//! Global tile ids, which exist only in files.

use crate::model::Listing;
use crate::{Flips, Map, Object, Tile, TilesetId, Tilesets};

/// The first gid of each tileset of one file.
#[derive(Default)]
pub(crate) struct Gids {
    /// By tileset id; `None` for one that the file does not list.
    firsts: Vec<Option<u32>>,
    ascending: Vec<(u32, TilesetId)>,
}

impl Gids {
    pub(crate) fn new(firsts: Vec<Option<u32>>) -> Self {
        let listed = firsts.iter().enumerate().filter_map(|(index, first)| Some(((*first)?, TilesetId::at(index))));
        let mut ascending: Vec<_> = listed.collect();
        ascending.sort_by_key(|&(first, _)| first);
        Self { firsts, ascending }
    }

    /// Numbers `tilesets` so that every tile in `used` has a gid, moving a stored tileset only if it is in the way.
    pub(crate) fn assign(tilesets: &Tilesets, used: impl Iterator<Item = Tile>) -> Result<Self, String> {
        let mut needed = vec![0; tilesets.entries.len()];
        let mut below_all = 0;
        for tile in used {
            let count = match needed.get_mut(tile.tileset().index()) {
                Some(count) => count,
                None if tile.tileset() == TilesetId::NONE => &mut below_all,
                None => return Err("a tile comes from a tileset of another map".into()),
            };
            *count = u64::max(*count, u64::from(tile.id()) + 1);
        }
        let stored = |index: usize| match tilesets.entries[index].listing.0 {
            Listing::Stored(first) => Some(u64::from(first)),
            _ => None,
        };
        let mut listed: Vec<_> = (0..needed.len())
            .filter(|&index| needed[index] > 0 || tilesets.entries[index].listing.0 != Listing::Implied)
            .collect();
        listed.sort_by_key(|&index| stored(index).unwrap_or(u64::MAX));

        let mut firsts = vec![None; needed.len()];
        let (mut past_used, mut past_all) = (below_all.max(1), below_all.max(1));
        for index in listed {
            let first = stored(index).filter(|&first| first >= past_used).unwrap_or(past_all);
            let tileset = &tilesets.entries[index].tileset;
            let ids = tileset.tiles.keys().map(|&id| u64::from(id) + 1).fold(tileset.len().into(), u64::max);
            (past_used, past_all) = (first + needed[index], first + ids.max(needed[index]).max(1));
            if past_used.max(first + 1) > u64::from(Tile::MAX_ID) + 1 {
                return Err(format!("the tilesets need more than the {} tile numbers that a file has", Tile::MAX_ID));
            }
            firsts[index] = Some(first as u32);
        }
        Ok(Self::new(firsts))
    }

    /// Numbers the tilesets of `map` one straight after another, as Tiled does whenever it writes.
    pub(crate) fn packed(map: &Map) -> Result<Self, String> {
        let mut tilesets = map.tilesets.clone();
        tilesets.entries_mut().iter_mut().for_each(|entry| entry.listing.0 = Listing::Added);
        Self::assign(&tilesets, map.tiles_in_cells().chain(map.objects().filter_map(Object::tile)))
    }

    pub(crate) fn first(&self, tileset: TilesetId) -> Option<u32> {
        *self.firsts.get(tileset.index())?
    }

    pub(crate) fn tile(&self, gid: u32) -> Option<Tile> {
        let number = Some(gid & Tile::MAX_ID).filter(|&number| number != 0)?;
        let at_or_below = &self.ascending[..self.ascending.partition_point(|&(first, _)| first <= number)];
        let (first, tileset) = at_or_below.last().copied().unwrap_or((0, TilesetId::NONE));
        Some(tileset.tile(number - first).with_flips(Flips::from_gid(gid)))
    }

    #[inline]
    pub(crate) fn gid(&self, tile: Option<Tile>) -> u32 {
        tile.map_or(0, |tile| (self.first(tile.tileset()).unwrap_or(0) + tile.id()) | tile.flips().to_gid())
    }

    /// Whether each tile that both can number gets the same gid.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.firsts.iter().zip(&other.firsts).all(|(a, b)| a == b || a.is_none() || b.is_none())
    }
}
