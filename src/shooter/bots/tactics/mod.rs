//! Where a bot should be, and why. Each thought turns the plan and what has happened into one [`Errand`].

mod attack;
mod defence;
mod retake;
mod sidelines;

pub use sidelines::is_upgrade;

use super::moment::Moment;
use super::paths::Field;
use super::plan::Plan;
use super::sites::Door;
use super::tiles::Tiles;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::Call;
use crate::shooter::protocol::view::{Action, SpikeState};
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{TEAM_SIZE, metres};
use rand::RngExt;
use rand_pcg::Pcg32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    /// Run, but walk when an enemy is near.
    #[default]
    Wary,
    Sneak,
    Run,
    /// Run, and stop for nothing short of a fight.
    Dash,
    /// Run, and do not stop even to shoot.
    Retreat,
}

/// What the errand is part of, which decides the abilities that suit it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Moving,
    /// Going into this site, to take it or to take it back.
    Storming(usize),
    Holding,
}

#[derive(Clone, Copy, Default)]
pub struct Errand {
    pub to: Vec2,
    /// What to face from there.
    pub watch: Option<Vec2>,
    pub pace: Pace,
    pub stance: Stance,
    /// What to hold `interact` for, as soon as it can be done.
    pub task: Option<Action>,
    /// A door to string a wire across, once it is in reach.
    pub wire: Option<Vec2>,
    /// What to tell the team.
    pub call: Option<(Call, PlaceId)>,
}

impl Errand {
    pub fn to(to: Vec2, pace: Pace) -> Self {
        Self { to, pace, ..Self::default() }
    }

    /// It is only a place to watch from, so beside a team mate who is already there will do.
    pub fn is_approximate(&self, moment: &Moment) -> bool {
        self.watch.is_some() && self.task.is_none() && moment.view.spike.carrier != Some(moment.me.seat)
    }

    fn watching(self, watch: Vec2) -> Self {
        Self { watch: Some(watch), ..self }
    }

    const fn as_part_of(self, stance: Stance) -> Self {
        Self { stance, ..self }
    }
}

/// A reason to stand somewhere. A spot is chosen once, and kept for as long as the reason is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Watch(Vec2),
    Plant(usize),
    Guard(Vec2),
    Hide,
}

pub struct Tactics {
    pub plan: Plan,
    in_a_team: bool,
    role: usize,
    /// The site being attacked, or held.
    site: usize,
    /// When the team set off into the site.
    went_at: Option<u32>,
    /// The team has already changed its mind once.
    rotated: bool,
    post: Option<(Purpose, Vec2)>,
    /// A spot that a team mate marked, and when to give it up.
    summons: Option<(Vec2, u32)>,
    /// The site being retaken, and the door chosen for it.
    way_in: Option<(usize, Door)>,
    /// A small detour, and when to give it up.
    chore: Option<(Errand, u32)>,
    /// No chore is started before this, because an enemy was near.
    calm_from: u32,
    saving: bool,
    fetching: bool,
    /// A forward post has been given up; its holder runs until then.
    retreat_until: Option<u32>,
}

impl Tactics {
    pub fn new(moment: &Moment, plan: Plan, in_a_team: bool, rolls: &mut Pcg32) -> Self {
        let role = plan.role(moment.me.seat);
        let site = match moment.me.side {
            _ if !in_a_team => rolls.random_range(0..2),
            Side::Attack => plan.site,
            Side::Defence => plan.home(role),
        };
        Self {
            plan,
            in_a_team,
            role,
            site,
            went_at: None,
            rotated: false,
            post: None,
            summons: None,
            way_in: None,
            chore: None,
            calm_from: 0,
            saving: false,
            fetching: false,
            retreat_until: None,
        }
    }

    pub fn errand(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Errand {
        let planted = moment.view.spike.state == SpikeState::Planted;
        if planted {
            self.site = moment.atlas.nearest_site(moment.view.spike.position());
        }
        let duty = match (moment.me.side, planted) {
            (Side::Attack, false) => self.attack(moment, rolls),
            (Side::Attack, true) => self.hold_plant(moment, rolls),
            (Side::Defence, false) => self.defend(moment, rolls),
            (Side::Defence, true) => self.retake(moment, rolls),
        };
        match moment.phase() {
            Phase::Buy => sidelines::better_gun(moment).unwrap_or_else(|| self.at_the_gate(moment, duty.to)),
            _ if matches!(duty.pace, Pace::Dash | Pace::Retreat) || duty.task.is_some() || !self.in_a_team => duty,
            _ => Errand {
                call: duty.call,
                ..self.sideline(moment, &duty).or_else(|| sidelines::fidget(moment, &duty)).unwrap_or(duty)
            },
        }
    }

    /// A spot of its own by the gate that it will leave through.
    fn at_the_gate(&mut self, moment: &Moment, bound_for: Vec2) -> Errand {
        let pen = moment.atlas.pen(moment.me.side);
        let spawn = moment.atlas.map.spawns(moment.me.side)[TEAM_SIZE / 2];
        let way = super::legs::way(moment, spawn, bound_for);
        let gate = way.iter().position(|&tile| !pen.has(tile)).unwrap_or(way.len() - 1);
        let mut spots: Vec<Vec2> =
            (moment.atlas.around(way[gate].centre(), 4) & *pen).iter().map(Tile::centre).collect();
        spots.sort_by_key(|spot| spot.distance(way[gate].centre()));
        let beyond = way[(gate + 8).min(way.len() - 1)].centre();
        Errand::to(spots.get(self.role).copied().unwrap_or(spawn), Pace::Run).watching(beyond)
    }

    fn spot(&mut self, purpose: Purpose, choose: impl FnOnce() -> Vec2) -> Vec2 {
        self.post.take_if(|(old, _)| *old != purpose);
        self.post.get_or_insert_with(|| (purpose, choose())).1
    }

    /// A [`Self::spot`] that is chosen again if a team mate turns out to have got there first.
    fn post(&mut self, moment: &Moment, purpose: Purpose, choose: impl FnOnce() -> Vec2) -> Vec2 {
        self.post.take_if(|&mut (_, spot)| spot.within(metres(8), moment.here) && moment.is_taken(spot));
        self.spot(purpose, choose)
    }

    /// Watches `target` from ground that this side reaches first, a step from where it cannot be seen.
    fn watch_from_own_turf(&mut self, moment: &Moment, target: Vec2, rolls: &mut Pcg32) -> Errand {
        let turf = *moment.atlas.turf(moment.me.side);
        self.watch(moment, target, &(turf & (turf - *moment.atlas.sight(target)).grown()), rolls)
    }

    /// Holds an angle on `target` from somewhere in `region`, at the range that suits the gun.
    fn watch(&mut self, moment: &Moment, target: Vec2, region: &Tiles, rolls: &mut Pcg32) -> Errand {
        let range = match moment.me.primary {
            Some(Weapon::Operator) => metres(26),
            _ if moment.has_ready(Ability::Barrier) => metres(8),
            _ => metres(11),
        };
        let spot = self.post(moment, Purpose::Watch(target), || moment.vantage(target, region, range, rolls));
        Errand::to(spot, Pace::Wary).watching(target).as_part_of(Stance::Holding)
    }

    /// Gets out of the blast, towards home.
    fn flee(&mut self, moment: &Moment) -> Errand {
        let (atlas, spike) = (moment.atlas, moment.view.spike.position());
        let spot = self.spot(Purpose::Hide, || {
            let safe = atlas.sheltered.filter(|tile| !tile.centre().within(sidelines::SAFE_FROM_BLAST, spike));
            let walk = Field::spread(&atlas.open, &Tiles::from(moment.here));
            let fault =
                |&spot: &Vec2| walk.at(spot) + if atlas.turf(moment.me.side).covers(spot) { 0 } else { metres(16) };
            safe.iter().map(Tile::centre).min_by_key(fault).unwrap_or(moment.here)
        });
        Errand::to(spot, Pace::Dash).watching(spike)
    }
}
