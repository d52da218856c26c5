//! A bitset of tiles. Intersections and flood fills work on 64 tiles at a time.

use super::geometry::Vec2;
use super::grid::Tile;
use smallvec::SmallVec;
use std::ops::{BitAnd, Sub};

/// A set of up to 63 columns by this many rows needs no heap allocation. The built-in maps fit.
const INLINE_WORDS: usize = 40;

/// A set of tiles within a rectangle. Sets that are combined must have the same size.
#[derive(Debug, PartialEq, Eq)]
pub struct TileSet {
    columns: i32,
    words_per_row: u32,
    /// Row by row. Each row ends with at least one unused bit, so that a shift never carries into the next row's tiles.
    words: SmallVec<[u64; INLINE_WORDS]>,
}

impl TileSet {
    pub fn empty(columns: i32, rows: i32) -> Self {
        let words_per_row = columns.cast_unsigned() / u64::BITS + 1;
        let words = SmallVec::from_elem(0, words_per_row as usize * rows as usize);
        Self { columns, words_per_row, words }
    }

    pub fn from_fn(columns: i32, rows: i32, contains: impl Fn(Tile) -> bool) -> Self {
        let mut set = Self::empty(columns, rows);
        set.extend(Tile::all(columns, rows).filter(|&tile| contains(tile)));
        set
    }

    /// A set of the same size as this one that holds only `tiles`.
    pub fn with_only(&self, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let mut set = Self { words: SmallVec::from_elem(0, self.words.len()), ..*self };
        set.extend(tiles);
        set
    }

    pub const fn columns(&self) -> i32 {
        self.columns
    }

    pub fn rows(&self) -> i32 {
        (self.words.len() as u32 / self.words_per_row).cast_signed()
    }

    fn words(&self) -> &[u64] {
        &self.words
    }

    /// The index of a tile's word, and its bit in that word. A row outside the set gives an index past the end.
    #[inline]
    fn locate(&self, tile: Tile) -> Option<(usize, u64)> {
        let (column, row) = (tile.column.cast_unsigned(), tile.row.cast_unsigned());
        let index = row as usize * self.words_per_row as usize + (column / u64::BITS) as usize;
        (column < self.columns.cast_unsigned()).then_some((index, 1 << (column % u64::BITS)))
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.locate(tile).is_some_and(|(index, bit)| self.words.get(index).is_some_and(|word| word & bit != 0))
    }

    #[inline]
    pub fn contains_point(&self, point: Vec2) -> bool {
        self.contains(Tile::at(point))
    }

    /// Adds or removes a tile. One outside the rectangle is ignored.
    #[inline]
    pub fn set(&mut self, tile: Tile, is_member: bool) {
        if let Some((index, bit)) = self.locate(tile)
            && let Some(word) = self.words.get_mut(index)
        {
            *word = if is_member { *word | bit } else { *word & !bit };
        }
    }

    pub fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.words.iter().zip(other.words()).any(|(ours, theirs)| ours & theirs != 0)
    }

    /// Row by row, from the north-west.
    pub fn iter(&self) -> impl Iterator<Item = Tile> + '_ {
        let occupied = (0..).zip(self.words()).filter(|&(_, &word)| word != 0);
        occupied.flat_map(|(index, &word): (u32, _)| {
            let (row, first_column) = (index / self.words_per_row, index % self.words_per_row * u64::BITS);
            let without_lowest_bit = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(word), without_lowest_bit)
                .map(move |bits| Tile::new((first_column + bits.trailing_zeros()).cast_signed(), row.cast_signed()))
        })
    }

    /// All the tiles if there are at most `max_count`, and otherwise that many or fewer, evenly spread.
    pub fn sample(&self, max_count: usize) -> impl Iterator<Item = Tile> + '_ {
        self.iter().step_by((self.count() as usize).div_ceil(max_count).max(1))
    }

    /// The centre of each tile, in the order of [`TileSet::iter`].
    pub fn centres(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.iter().map(Tile::centre)
    }

    pub fn nearest_centre(&self, point: Vec2) -> Option<Vec2> {
        self.centres().min_by_key(|&centre| (centre - point).dot(centre - point))
    }

    pub fn filter(&self, keep: impl Fn(Tile) -> bool) -> Self {
        self.with_only(self.iter().filter(|&tile| keep(tile)))
    }

    /// The tiles of `region` that are in this set, or share an edge with a tile that is.
    pub fn grown_within(&self, region: &Self) -> Self {
        self.with_neighbours([self; 4]) & region
    }

    /// Adds the tiles that are east of the first set, south of the second, west of the third and north of the fourth.
    /// Those must be inside the rectangle, or be masked off afterwards.
    pub fn with_neighbours(&self, sets: [&Self; 4]) -> Self {
        fn spread(into: &mut [u64], from: &[u64], shift: impl Fn(u64) -> u64) {
            into.iter_mut().zip(from).for_each(|(into, &from)| *into |= shift(from));
        }
        let (mut grown, [east, south, west, north]) = (self.clone(), sets.map(Self::words));
        let row = self.words.len().min(self.words_per_row as usize);
        spread(&mut grown.words, east, |word| word << 1);
        spread(&mut grown.words, west, |word| word >> 1);
        spread(&mut grown.words[row..], south, |above| above);
        spread(&mut grown.words, &north[row..], |below| below);
        if row > 1 {
            spread(&mut grown.words[1..], east, |word| word >> 63);
            spread(&mut grown.words, &west[1..], |word| word << 63);
        }
        grown
    }

    /// Flood fill: the tiles of `region` that are at most `steps` from this set, without leaving `region`.
    pub fn flooded_within(mut self, region: &Self, steps: u32) -> Self {
        for _ in 0..steps {
            self = self.grown_within(region);
        }
        self
    }

    /// The tiles of this set that are at most `steps` from a point, without leaving the set.
    pub fn around(&self, point: Vec2, steps: u32) -> Self {
        self.with_only([Tile::at(point)]).flooded_within(self, steps)
    }

    /// The tiles of this set that can be reached from `start`, without leaving the set.
    pub fn connected_to(&self, start: Tile) -> Self {
        let mut reached = self.with_only([start]);
        loop {
            let grown = reached.grown_within(self);
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }
}

impl Clone for TileSet {
    /// `SmallVec`'s own `clone` copies word by word; `from_slice` is one `memcpy`.
    fn clone(&self) -> Self {
        Self { words: SmallVec::from_slice(&self.words), ..*self }
    }
}

impl Extend<Tile> for TileSet {
    fn extend<Tiles: IntoIterator<Item = Tile>>(&mut self, tiles: Tiles) {
        tiles.into_iter().for_each(|tile| self.set(tile, true));
    }
}

impl BitAnd<&TileSet> for TileSet {
    type Output = Self;
    fn bitand(mut self, other: &Self) -> Self {
        self.words.iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours &= theirs);
        self
    }
}

impl Sub<&TileSet> for TileSet {
    type Output = Self;
    fn sub(mut self, other: &Self) -> Self {
        self.words.iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours &= !theirs);
        self
    }
}

impl BitAnd for &TileSet {
    type Output = TileSet;
    fn bitand(self, other: Self) -> TileSet {
        self.clone() & other
    }
}

impl Sub for &TileSet {
    type Output = TileSet;
    fn sub(self, other: Self) -> TileSet {
        self.clone() - other
    }
}
