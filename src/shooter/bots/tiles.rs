//! Sets of tiles, one bit each, so that a whole map is searched or flooded in a few dozen operations.

use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use std::ops::{BitAnd, BitOr, Sub};

const COLUMNS: i32 = 60;
const ROWS: i32 = 38;
pub const TILE_COUNT: usize = (COLUMNS * ROWS) as usize;

/// A tile's place in a table of the whole map. Tiles outside it count as the nearest inside.
pub fn index(tile: Tile) -> usize {
    (tile.row.clamp(0, ROWS - 1) * COLUMNS + tile.column.clamp(0, COLUMNS - 1)) as usize
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles([u64; ROWS as usize]);

impl Tiles {
    pub const NONE: Self = Self([0; ROWS as usize]);

    pub fn has(&self, tile: Tile) -> bool {
        (0..COLUMNS).contains(&tile.column)
            && self.0.get(tile.row as usize).is_some_and(|row| row >> tile.column & 1 == 1)
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.has(Tile::at(point))
    }

    pub fn insert(&mut self, tile: Tile) {
        if let Some(row) = self.0.get_mut(tile.row as usize).filter(|_| (0..COLUMNS).contains(&tile.column)) {
            *row |= 1 << tile.column;
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn count(&self) -> i32 {
        self.0.iter().map(|row| row.count_ones().cast_signed()).sum()
    }

    /// Row by row, from the north-west.
    pub fn iter(&self) -> impl Iterator<Item = Tile> + '_ {
        (0..).zip(&self.0).flat_map(|(row, &word)| {
            let words = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            words.take_while(|&word| word != 0).map(move |word| Tile::new(word.trailing_zeros().cast_signed(), row))
        })
    }

    pub fn filter(&self, keep: impl Fn(Tile) -> bool) -> Self {
        self.iter().filter(|&tile| keep(tile)).collect()
    }

    /// These tiles and their four neighbours.
    pub fn grown(&self) -> Self {
        let row = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| row(at) | row(at) << 1 | row(at) >> 1 | row(at.wrapping_sub(1)) | row(at + 1)))
    }

    /// Everything in `open` that is at most `steps` from these tiles.
    pub fn flooded(&self, open: &Self, steps: u32) -> Self {
        (0..steps).fold(*self, |reached, _| reached.grown() & *open)
    }

    pub fn nearest(&self, point: Vec2) -> Option<Vec2> {
        self.iter().map(Tile::centre).min_by_key(|&centre| (centre - point).dot(centre - point))
    }
}

impl From<Vec2> for Tiles {
    fn from(point: Vec2) -> Self {
        Self::from_iter([Tile::at(point)])
    }
}

impl FromIterator<Tile> for Tiles {
    fn from_iter<Source: IntoIterator<Item = Tile>>(tiles: Source) -> Self {
        let mut set = Self::NONE;
        tiles.into_iter().for_each(|tile| set.insert(tile));
        set
    }
}

impl BitAnd for Tiles {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for Tiles {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl Sub for Tiles {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}
