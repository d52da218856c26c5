//! Choosing where to stand: to hold an angle, to plant, or to survive the blast. Each candidate tile gets a penalty,
//! measured as a length, and the lowest wins.

use super::context::SpikeContext;
use super::site::{Entrance, Site};
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::terrain::LEVEL;
use crate::engine::tile_set::TileSet;
use crate::shooter::bots::pathfinding::DistanceField;
use crate::shooter::rules::metres;
use crate::shooter::rules::round::BLAST_RADIUS;
use rand::RngExt;
use rand_pcg::Pcg32;

/// A random penalty of up to this keeps rounds from looking alike.
const MAX_RANDOM_PENALTY: i32 = metres(9);
const NO_COVER_PENALTY: i32 = metres(8);
/// Taken off for each level above the target, up to a limit, and for cover that hides all but the head and shoulders.
const HIGH_GROUND_BONUS: i32 = metres(6);
const MAX_HIGH_GROUND: i32 = 2 * LEVEL;
const LOW_COVER_BONUS: i32 = metres(5);
/// For a spot that sees the target's tile but not the target itself.
const BLOCKED_LINE_PENALTY: i32 = metres(20);
const TAKEN_PENALTY: i32 = metres(30);
/// For each teammate within [`CROWDING_RADIUS`].
const CROWDING_PENALTY: i32 = metres(6);
const CROWDING_RADIUS: i32 = metres(4);
/// For each entrance that can see the spot.
const HOLDING_EXPOSURE_PENALTY: i32 = metres(5);
const PLANTING_EXPOSURE_PENALTY: i32 = metres(3);
const ENEMY_TERRITORY_PENALTY: i32 = metres(16);
const SAFE_BLAST_DISTANCE: i32 = BLAST_RADIUS + metres(3);
/// Of a larger area than this, only a sample is scored.
const MAX_CANDIDATES: usize = 256;

fn best_spot(candidates: &TileSet, rng: &mut Pcg32, penalty: impl Fn(Vec2) -> i32) -> Option<Vec2> {
    candidates
        .sample(MAX_CANDIDATES)
        .map(Tile::centre)
        .min_by_key(|&spot| penalty(spot) + rng.random_range(0..MAX_RANDOM_PENALTY))
}

/// How many of `entrances` can see a spot.
fn exposure<'a>(ctx: &SpikeContext, entrances: impl IntoIterator<Item = &'a Entrance>, spot: Vec2) -> i32 {
    entrances.into_iter().filter(|entrance| ctx.nav.visible_from(entrance.position).contains_point(spot)).count() as i32
}

/// A spot in `region` that sees `target` from about `range`, beside cover and apart from teammates. High ground
/// and low cover are better still.
pub fn vantage_point(ctx: &SpikeContext, target: Vec2, region: &TileSet, range: i32, rng: &mut Pcg32) -> Vec2 {
    let penalty = |spot: Vec2| {
        let neighbours = ctx.teammates().filter(|teammate| teammate.position().within(CROWDING_RADIUS, spot)).count();
        let (eye, enemy_eye) = (ctx.eye_at(spot), ctx.eye_at(target));
        (spot.distance(target) - range).abs()
            - (eye.z - enemy_eye.z).clamp(0, MAX_HIGH_GROUND) / (LEVEL / 2) * HIGH_GROUND_BONUS / 2
            - i32::from(ctx.hides_crouched(spot, enemy_eye)) * LOW_COVER_BONUS
            + spot.distance(ctx.here) / 5
            + i32::from(ctx.is_taken(spot)) * TAKEN_PENALTY
            + i32::from(!ctx.nav.beside_cover.contains_point(spot)) * NO_COVER_PENALTY
            + i32::from(!ctx.map.terrain.is_clear(eye, enemy_eye)) * BLOCKED_LINE_PENALTY
            + exposure(ctx, ctx.sites.iter().flat_map(|site| site.entrances_threatening(spot)), spot)
                * HOLDING_EXPOSURE_PENALTY
            + neighbours as i32 * CROWDING_PENALTY
    };
    best_spot(&(ctx.nav.visible_from(target) & region), rng, penalty)
        .or(region.nearest_centre(target))
        .unwrap_or(target)
}

/// Beside cover, close by, and seen from few of the entrances.
pub fn planting_spot(ctx: &SpikeContext, site: &Site, rng: &mut Pcg32) -> Vec2 {
    let penalty = |spot: Vec2| {
        exposure(ctx, &site.entrances, spot) * PLANTING_EXPOSURE_PENALTY
            + spot.distance(ctx.here)
            + spot.distance(site.centre) / 2
    };
    best_spot(&(&site.floor & &ctx.nav.beside_cover), rng, penalty).unwrap_or(site.centre)
}

/// The nearest cover outside the spike's blast, preferably in the bot's own territory.
pub fn blast_shelter(ctx: &SpikeContext) -> Vec2 {
    let spike = ctx.view.spike.position();
    let distances = DistanceField::new(&ctx.nav.graph.reversed(), [Tile::at(ctx.here)]);
    let penalty = |&spot: &Vec2| {
        distances.at(spot) + i32::from(ctx.enemy_territory.contains_point(spot)) * ENEMY_TERRITORY_PENALTY
    };
    let safe = ctx.nav.beside_cover.centres().filter(|spot| !spot.within(SAFE_BLAST_DISTANCE, spike));
    safe.min_by_key(penalty).unwrap_or(ctx.here)
}
