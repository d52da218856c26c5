//! Hex coordinates, maps, sets and paths. Hexes are flat-topped, with odd columns half a hex lower. The API uses
//! offset coordinates (column, row); storage is axial, so that every neighbour is a constant step away.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, IndexMut};

/// The most columns or rows. It leaves every table a border of unused cells, so lookups need no bounds check.
pub const MAX_SIDE: u8 = 60;
const STRIDE: i32 = 64;
const CELLS: usize = 4096;
/// NW, N, NE, SE, S, SW. Ties between neighbours are broken in this order.
const STEPS: [(i8, i8); 6] = [(-1, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1)];

/// In JSON, `[column, row]`. Sorts by column, then row.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "[number, number]"))]
#[serde(into = "[i8; 2]", try_from = "[i64; 2]")]
#[repr(align(2))]
pub struct Hex {
    q: i8,
    r: i8,
}

impl Hex {
    pub const fn new(column: u8, row: u8) -> Self {
        Self { q: column as i8, r: row as i8 - (column / 2) as i8 }
    }

    pub fn column(self) -> i8 {
        self.q
    }

    pub fn row(self) -> i8 {
        self.r + (self.q >> 1)
    }

    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        let (q, r) = (i32::from(self.q) - i32::from(other.q), i32::from(self.r) - i32::from(other.r));
        ((q.abs() + r.abs() + (q + r).abs()) >> 1) as u8
    }

    #[inline]
    pub fn step(self, direction: usize) -> Self {
        let (q, r) = STEPS[direction];
        Self { q: self.q.wrapping_add(q), r: self.r.wrapping_add(r) }
    }

    /// Some may lie off the board.
    #[inline]
    pub fn neighbours(self) -> [Self; 6] {
        std::array::from_fn(|direction| self.step(direction))
    }

    /// The hexes from `near` to `far` steps away, by column and then row. Some may lie off the board.
    pub fn ring(self, near: u8, far: u8) -> impl Iterator<Item = Self> {
        let far = far as i8;
        let column = move |q: i8| (-far.min(far + q)..=far.min(far - q)).map(move |r| (q, r));
        (-far..=far)
            .flat_map(column)
            .map(move |(q, r)| Self { q: self.q + q, r: self.r + r })
            .filter(move |hex| hex.distance(self) >= near)
    }

    #[inline]
    fn cell(self) -> usize {
        ((i32::from(self.q) + 2) * STRIDE + i32::from(self.r)) as usize % CELLS
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "[{}, {}]", self.column(), self.row())
    }
}

impl From<Hex> for [i8; 2] {
    fn from(hex: Hex) -> Self {
        [hex.column(), hex.row()]
    }
}

impl TryFrom<[i64; 2]> for Hex {
    type Error = String;

    fn try_from(pair: [i64; 2]) -> Result<Self, String> {
        match pair.iter().all(|part| (0..MAX_SIDE.into()).contains(part)) {
            true => Ok(Self::new(pair[0] as u8, pair[1] as u8)),
            false => Err(format!("{pair:?} is off the board")),
        }
    }
}

/// A value for every hex of the largest board and its border.
#[derive(Clone, PartialEq, Eq)]
pub struct HexMap<T>([T; CELLS]);

impl<T: Copy> HexMap<T> {
    pub fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Hex> for HexMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.0[hex.cell()]
    }
}

impl<T> IndexMut<Hex> for HexMap<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self.0[hex.cell()]
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct HexSet([u64; CELLS / 64]);

impl HexSet {
    pub const EMPTY: Self = Self([0; CELLS / 64]);

    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        self.0[hex.cell() / 64] >> (hex.cell() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, hex: Hex) {
        self.0[hex.cell() / 64] |= 1 << (hex.cell() % 64);
    }

    pub fn remove(&mut self, hex: Hex) {
        self.0[hex.cell() / 64] &= !(1 << (hex.cell() % 64));
    }
}

/// A path of up to ten steps, bit-packed so that pathfinding can keep one for every hex that it reaches. In JSON, the
/// hexes from its start to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Hex>", try_from = "Vec<Hex>")]
pub struct Path {
    end: Hex,
    /// Three bits a step, the last step lowest, each its direction plus one.
    steps: u32,
}

impl Path {
    const MAX_STEPS: usize = 10;

    pub(super) fn at(start: Hex) -> Self {
        Self { end: start, steps: 0 }
    }

    #[inline]
    pub(super) fn then(self, direction: usize) -> Self {
        Self { end: self.end.step(direction), steps: self.steps << 3 | (direction as u32 + 1) }
    }

    #[inline]
    pub fn end(self) -> Hex {
        self.end
    }

    /// From its end to its start.
    #[inline]
    pub fn backwards(self) -> impl Iterator<Item = Hex> {
        std::iter::successors(Some(self), Self::without_last_step).map(Self::end)
    }

    /// The path to each hex that it enters, longest first.
    #[inline]
    pub(super) fn prefixes(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), Self::without_last_step).filter(|path| path.steps != 0)
    }

    #[inline]
    fn without_last_step(&self) -> Option<Self> {
        let direction = (self.steps as usize & 7).checked_sub(1)?;
        Some(Self { end: self.end.step((direction + 3) % 6), steps: self.steps >> 3 })
    }

    pub fn hexes(self) -> Vec<Hex> {
        let mut hexes: Vec<_> = self.backwards().collect();
        hexes.reverse();
        hexes
    }
}

impl From<Path> for Vec<Hex> {
    fn from(path: Path) -> Self {
        path.hexes()
    }
}

impl TryFrom<Vec<Hex>> for Path {
    type Error = &'static str;

    fn try_from(hexes: Vec<Hex>) -> Result<Self, Self::Error> {
        let (&start, rest) = hexes.split_first().ok_or("a path has a start")?;
        if rest.len() > Self::MAX_STEPS {
            return Err("a path has at most ten steps");
        }
        rest.iter().try_fold(Self::at(start), |path, next| {
            let direction = path.end.neighbours().iter().position(|hex| hex == next);
            Ok(path.then(direction.ok_or("a path goes from neighbour to neighbour")?))
        })
    }
}
