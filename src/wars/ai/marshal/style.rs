//! How an engine handles its units, apart from what it values: the habits that make a weak level weak.

use crate::wars::ai::RandomChoice;
use crate::wars::rules::{Position, UnitId, UnitSet};
use rand_pcg::Pcg32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Every unit heads for its best hex. A search of only a few candidates needs this, as it cannot weed out the
    /// random moves that a long one explores with.
    pub direct: bool,
    /// Whether a unit moves on after it has acted.
    pub hit_and_run: bool,
    /// The chance that a unit is left where it stands for a turn. It still shoots from there.
    pub forget_percent: u32,
}

impl Style {
    pub const THOROUGH: Self = Self { direct: false, hit_and_run: true, forget_percent: 0 };

    /// The units that will not move in this turn. It is never the whole army. Called first in a search, it names the
    /// same units when a turn is replanned.
    pub(super) fn forgotten(self, root: &Position, rng: &mut Pcg32) -> UnitSet {
        if self.forget_percent == 0 {
            return UnitSet::default();
        }
        let army = root.mobile_units(root.to_move());
        let is_forgotten = |_: &UnitId| rng.below(100) < self.forget_percent as usize;
        let forgotten = (0..root.unit_count()).filter(is_forgotten).collect::<UnitSet>().intersection(army);
        if forgotten == army { rng.member(army).map_or(army, |id| army.without(id)) } else { forgotten }
    }
}
