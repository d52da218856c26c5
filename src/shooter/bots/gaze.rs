//! Where to look when there is nobody to shoot: at the corner that an enemy is likeliest to come round.

use super::legs::Legs;
use super::moment::Moment;
use super::tiles::Tiles;
use crate::engine::geometry::{Vec2, degrees, turn_between};
use crate::engine::grid::Tile;
use crate::shooter::rules::{metres, millis, seconds};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A clue farther off than this is somebody else's business.
const CONCERN: i32 = metres(32);
const NEAREST_CORNER: i32 = metres(4);

#[derive(Default)]
pub struct Gaze {
    point: Vec2,
    /// The eyes rest on a point until then, unless it goes out of sight or there is news.
    until: u32,
    clue: Option<Vec2>,
}

impl Gaze {
    /// `watch` is what to face on arrival, and `legs` is given while on the way.
    pub fn choose(&mut self, moment: &Moment, watch: Option<Vec2>, legs: Option<&Legs>, rolls: &mut Pcg32) -> Vec2 {
        let here = moment.here;
        let clue = moment.memory.clue(seconds(3)).filter(|&clue| clue.within(CONCERN, here) || moment.has_line(clue));
        let is_news = clue.is_some_and(|clue| self.clue.is_none_or(|old| !old.within(metres(6), clue)));
        let is_spent = here.within(NEAREST_CORNER - metres(1), self.point) || !moment.has_line(self.point);
        if moment.tick < self.until && !is_news && !(is_spent && legs.is_some()) {
            return self.point;
        }
        self.clue = clue;
        let (point, dwell) = match (clue, legs) {
            (Some(clue), _) if moment.has_line(clue) && !here.within(metres(2), clue) => (clue, millis(400)),
            (Some(clue), _) => {
                (self.corner(moment, clue, degrees(100)).unwrap_or_else(|| way_to(moment, clue)), millis(500))
            }
            (None, Some(legs)) => {
                let nearly_there =
                    legs.ahead().nth(2).is_none() && legs.ahead().all(|point| point.within(metres(6), here));
                let onward = match watch {
                    Some(watch) if nearly_there => way_to(moment, watch),
                    _ => down_the_road(moment, legs),
                };
                (self.corner(moment, onward, degrees(55)).unwrap_or(onward), millis(350))
            }
            (None, None) => self.keep_watch(moment, watch, rolls),
        };
        (self.point, self.until) = (point, moment.tick + dwell);
        point
    }

    /// Holds one angle, with a glance at another now and then.
    fn keep_watch(&self, moment: &Moment, watch: Option<Vec2>, rolls: &mut Pcg32) -> (Vec2, u32) {
        let watch = way_to(moment, watch.unwrap_or(moment.atlas.middle));
        if rolls.random_ratio(1, 4) {
            let aside = moment.here + Vec2::towards(rolls.random(), metres(12));
            if let Some(corner) = self.corner(moment, aside, degrees(70)) {
                return (corner, rolls.random_range(millis(700)..millis(1200)));
            }
        }
        let sway = (watch - moment.here).right().scaled(rolls.random_range(-35..=35), 1000);
        (self.corner(moment, watch, degrees(20)).unwrap_or(watch) + sway, rolls.random_range(millis(1200)..seconds(3)))
    }

    /// The edge of unchecked ground that best suits looking `towards` something, within `arc` of it.
    fn corner(&self, moment: &Moment, towards: Vec2, arc: i32) -> Option<Vec2> {
        let (here, seen) = (moment.here, *moment.atlas.sight(moment.here));
        let hidden = moment.memory.unchecked - seen;
        let edges = hidden.flooded(&moment.atlas.open, 2) & seen & (moment.atlas.open - seen).grown();
        let (wanted, held) = (here.angle_to(towards), here.angle_to(self.point));
        let fault = |edge: Vec2| {
            let angle = here.angle_to(edge);
            let off = turn_between(wanted, angle).abs();
            // A degree off counts as much as a metre away, and the angle already held has a head start.
            let distance = edge.distance(towards) / metres(1) * degrees(1);
            (off <= arc).then(|| off + distance + turn_between(held, angle).abs().min(degrees(25)))
        };
        let usable = edges.iter().map(Tile::centre).filter(|&edge| !here.within(NEAREST_CORNER, edge));
        let rated = usable.filter_map(|edge| Some((fault(edge)?, edge))).filter(|&(_, edge)| moment.has_line(edge));
        rated.min_by_key(|&(fault, _)| fault).map(|(_, edge)| edge)
    }
}

/// The farthest point of the route that is in sight; round a near bend, the way that it goes on.
fn down_the_road(moment: &Moment, legs: &Legs) -> Vec2 {
    let visible = legs.ahead().take(12).take_while(|&point| moment.has_line(point)).last();
    let point = visible.filter(|&point| !point.within(NEAREST_CORNER, moment.here)).or(legs.ahead().take(3).last());
    point.map_or(moment.here, |point| {
        moment.here + (point - moment.here).resized(moment.here.distance(point).max(metres(6)))
    })
}

/// `target` if it is in sight, and otherwise where someone coming from it would appear.
fn way_to(moment: &Moment, target: Vec2) -> Vec2 {
    if moment.has_line(target) && !moment.here.within(metres(2), target) {
        return target;
    }
    let seen = *moment.atlas.sight(moment.here);
    let distant = seen - moment.atlas.around(moment.here, 2);
    let mut reached = Tiles::from(target);
    for _ in 0..60 {
        if let Some(point) = (reached & distant).filter(|tile| moment.has_line(tile.centre())).nearest(target) {
            return point;
        }
        reached = reached.flooded(&moment.atlas.open, 1);
    }
    target
}
