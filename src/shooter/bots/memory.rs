//! What one bot has seen, heard and been told this round.

use super::atlas::Atlas;
use super::tiles::Tiles;
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between};
use crate::engine::grid::{Grid, TILE, Tile};
use crate::shooter::protocol::command::Call;
use crate::shooter::protocol::view::{Body, Callout, EntityKind, Me, Sound, View};
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::senses::{DistanceBand, SoundKind, bearing_angle};
use crate::shooter::rules::{Seat, TEAM_SIZE, metres, millis, seconds, team_of};

/// Half of a screen's field of view.
const HALF_SCREEN: i32 = degrees(51);
/// Someone this close is noticed on any side.
const ELBOW_ROOM: i32 = metres(2);
/// About how long a runner takes to cross a tile.
const FLOOD_TICKS: u32 = 20;

#[derive(Clone, Copy)]
pub struct Sighting {
    pub seat: Seat,
    pub position: Vec2,
    pub velocity: Vec2,
    pub yaw: Angle,
    pub tick: u32,
    /// On the screen in the latest view, and not merely revealed or remembered.
    pub in_sight: bool,
}

/// Roughly where an enemy is.
#[derive(Clone, Copy)]
pub struct Clue {
    pub position: Vec2,
    pub tick: u32,
}

/// The most enemies lately called at or near one site.
#[derive(Clone, Copy, Default)]
pub struct Alarm {
    pub count: u8,
    pub tick: u32,
}

pub struct Memory {
    /// The tick of the latest view.
    tick: u32,
    enemies: [Option<Sighting>; TEAM_SIZE],
    /// The most pressing sign of an enemy.
    clue: Option<Clue>,
    /// Where an enemy could be by now: it spreads at a run, and the team's eyes wipe it away.
    pub unchecked: Tiles,
    flooded_at: u32,
    /// The map with the barriers that are known.
    pub grid: Grid,
    barriers: Vec<(Tile, u32)>,
    alarms: [Alarm; 2],
    calls: [Option<(u32, Callout)>; Call::ALL.len()],
    /// The latest calls of enemies, newest first.
    reports: [Option<(u32, Callout)>; 6],
    noises: [Option<u32>; SoundKind::ALL.len()],
    /// The ticks of the latest footsteps heard from unseen enemies.
    steps: [u32; 12],
    pub hurt_at: Option<u32>,
    mates_alive: [bool; TEAM_SIZE],
    /// Where and when a team mate last fell.
    pub fallen: Option<Clue>,
}

/// Whether a point is within the field of view.
pub fn is_on_screen(me: &Me, point: Vec2) -> bool {
    let zoom = if me.zoomed { me.weapon.spec().zoom_percent.cast_signed() } else { 100 };
    turn_between(me.yaw, me.position().angle_to(point)).abs() <= HALF_SCREEN * 100 / zoom
}

impl Memory {
    pub fn new(atlas: &Atlas, view: &View) -> Self {
        let round = view.board.round;
        Self {
            tick: round.tick,
            enemies: [None; TEAM_SIZE],
            clue: None,
            unchecked: if round.phase == Phase::Buy { *atlas.pen(view.me.side.other()) } else { atlas.open },
            flooded_at: round.tick,
            grid: atlas.map.grid.clone(),
            barriers: Vec::new(),
            alarms: Default::default(),
            calls: [None; Call::ALL.len()],
            reports: [None; 6],
            noises: [None; SoundKind::ALL.len()],
            steps: [0; 12],
            hurt_at: None,
            mates_alive: [false; TEAM_SIZE],
            fallen: None,
        }
    }

    pub fn take_in(&mut self, atlas: &Atlas, view: &View) {
        self.tick = view.board.round.tick;
        view.callouts.iter().for_each(|callout| self.hear_call(atlas, view, callout));
        if !view.board.round.phase.is_fought() {
            return;
        }
        let is_enemy = |seat| team_of(seat) != team_of(view.me.seat);
        view.sounds
            .iter()
            .filter(|sound| sound.seat.is_none_or(is_enemy))
            .for_each(|sound| self.hear(atlas, view, sound));
        self.see_bodies(atlas, view);
        self.see_barriers(view);
        if let Some(bearing) = view.hits.iter().filter(|hit| hit.zone.is_some()).find_map(|hit| hit.bearing) {
            let (here, angle) = (view.me.position(), bearing_angle(bearing));
            let distance = self.grid.reach(here, angle, metres(20)) * 7 / 8;
            self.clue = Some(Clue { position: here + Vec2::towards(angle, distance), tick: self.tick });
            self.hurt_at = Some(self.tick);
        }
        if self.tick >= self.flooded_at + FLOOD_TICKS {
            self.flood(atlas, view);
        }
    }

    fn see_bodies(&mut self, atlas: &Atlas, view: &View) {
        self.enemies.iter_mut().flatten().for_each(|enemy| enemy.in_sight = false);
        for body in &view.bodies {
            if team_of(body.seat) == team_of(view.me.seat) {
                let was_alive = std::mem::replace(&mut self.mates_alive[body.seat % TEAM_SIZE], body.is_alive());
                if was_alive && !body.is_alive() {
                    self.fallen = Some(Clue { position: body.position(), tick: self.tick });
                    if let Some(site) = atlas.site_approached(body.position()) {
                        // The dead make no calls, but where they fell speaks for them.
                        self.alarms[site] = Alarm { count: self.alarm(site).max(2), tick: self.tick };
                    }
                    let faced = self.grid.reach(body.position(), body.yaw, metres(14)) * 7 / 8;
                    self.suspect(view, body.position() + Vec2::towards(body.yaw, faced));
                }
            } else if body.is_alive() {
                self.see_enemy(view, body);
            }
        }
        for slot in &mut self.enemies {
            let killed = slot.take_if(|enemy| !view.board.players[enemy.seat].alive);
            self.clue.take_if(|clue| killed.is_some_and(|enemy| enemy.position.within(metres(3), clue.position)));
        }
    }

    fn see_enemy(&mut self, view: &View, body: &Body) {
        let (position, tick) = (body.position(), self.tick);
        let noticed = position.within(ELBOW_ROOM, view.me.position()) || is_on_screen(&view.me, position);
        if noticed || body.revealed {
            let slot = &mut self.enemies[body.seat % TEAM_SIZE];
            let followed = slot.filter(|last| (1..=millis(150)).contains(&(tick - last.tick)));
            let moved = followed.filter(|last| last.position.within(metres(2), position));
            let velocity =
                moved.map_or(Vec2::ZERO, |last| (position - last.position).scaled(1, (tick - last.tick).into()));
            let in_sight = noticed && !body.hidden;
            *slot = Some(Sighting { seat: body.seat, position, velocity, yaw: body.yaw, tick, in_sight });
            self.suspect(view, position);
        }
    }

    /// One that is out of sight is taken to stand until its time is up.
    fn see_barriers(&mut self, view: &View) {
        let (here, tick) = (view.me.position(), self.tick);
        for &(tile, _) in &self.barriers {
            self.grid.set_solid(tile, false);
        }
        self.barriers.retain(|&(tile, until)| {
            tick < until && !self.grid.is_clear(here, tile.centre()) && !here.within(2 * TILE, tile.centre())
        });
        for barrier in view.things.iter().filter(|thing| thing.kind == EntityKind::Barrier && !thing.preview) {
            let tile = Tile::at(barrier.position());
            self.barriers.retain(|&(known, _)| known != tile);
            self.barriers.push((tile, tick + barrier.life - barrier.age));
        }
        self.barriers.sort_unstable();
        for &(tile, _) in &self.barriers {
            self.grid.set_solid(tile, true);
        }
    }

    fn hear(&mut self, atlas: &Atlas, view: &View, sound: &Sound) {
        self.noises[sound.noise as usize] = Some(self.tick);
        // A burst or a sentry's shot tells where a thing is, not a body.
        if sound.ability.is_some() && sound.noise != SoundKind::Cast {
            return;
        }
        if sound.noise == SoundKind::Step {
            self.steps.rotate_right(1);
            self.steps[0] = self.tick;
        }
        let distances: &[i32] = match sound.band {
            DistanceBand::Near => &[7, 10, 4, 2],
            DistanceBand::Middle => &[20, 24, 16, 27, 13],
            DistanceBand::Far => &[36, 42, 30, 50],
        };
        let guesses =
            distances.iter().map(|&far| view.me.position() + Vec2::towards(bearing_angle(sound.bearing), metres(far)));
        let mut on_floor = guesses.filter(|&guess| atlas.open.covers(guess));
        let guess = match sound.noise {
            SoundKind::Defuse => Some(view.spike.position()),
            _ => on_floor.clone().find(|&guess| self.unchecked.covers(guess)).or_else(|| on_floor.next()),
        };
        if let Some(guess) = guess {
            self.suspect(view, guess);
        }
    }

    fn hear_call(&mut self, atlas: &Atlas, view: &View, callout: &Callout) {
        self.calls[callout.call as usize] = Some((self.tick, *callout));
        let centre = atlas.map.places[callout.place].centre;
        let count = match callout.call {
            Call::Enemy => {
                self.reports.rotate_right(1);
                self.reports[0] = Some((self.tick, *callout));
                callout.count
            }
            Call::Spike if view.me.side == Side::Defence => TEAM_SIZE as u8,
            _ => return,
        };
        if let Some(site) = atlas.site_approached(centre) {
            self.alarms[site] = Alarm { count: count.max(self.alarm(site)), tick: self.tick };
        }
        if self.clue(seconds(2)).is_none() {
            self.suspect(view, centre);
        }
    }

    /// A nearer clue takes the place of a farther one, and any clue that of a stale one.
    fn suspect(&mut self, view: &View, position: Vec2) {
        let distance = |point: Vec2| point.distance(view.me.position());
        if self.clue(millis(1200)).is_none_or(|old| distance(position) <= distance(old) + metres(2)) {
            self.clue = Some(Clue { position, tick: self.tick });
        }
        self.unchecked.insert(Tile::at(position));
    }

    fn flood(&mut self, atlas: &Atlas, view: &View) {
        self.flooded_at = self.tick;
        let mates = view.bodies.iter().filter(|body| body.health.is_some() && body.is_alive());
        let eyes = mates.map(Body::position).chain([view.me.position()]);
        self.unchecked = eyes.fold(self.unchecked.flooded(&atlas.open, 1), |left, eye| left - *atlas.sight(eye));
    }

    fn is_within(&self, ticks: u32, then: u32) -> bool {
        self.tick <= then + ticks
    }

    pub fn in_sight(&self) -> impl Iterator<Item = &Sighting> {
        self.enemies.iter().flatten().filter(|enemy| enemy.in_sight)
    }

    pub fn seen_within(&self, ticks: u32) -> impl Iterator<Item = &Sighting> {
        self.enemies.iter().flatten().filter(move |enemy| self.is_within(ticks, enemy.tick))
    }

    pub fn clue(&self, within_ticks: u32) -> Option<Vec2> {
        self.clue.filter(|clue| self.is_within(within_ticks, clue.tick)).map(|clue| clue.position)
    }

    /// How many enemies have lately been called at a site.
    pub fn alarm(&self, site: usize) -> u8 {
        if self.is_within(seconds(14), self.alarms[site].tick) { self.alarms[site].count } else { 0 }
    }

    pub fn called(&self, call: Call, within_ticks: u32) -> Option<Callout> {
        self.calls[call as usize].filter(|&(tick, _)| self.is_within(within_ticks, tick)).map(|(_, callout)| callout)
    }

    pub fn reports(&self, within_ticks: u32) -> impl Iterator<Item = &Callout> {
        self.reports
            .iter()
            .flatten()
            .filter(move |(tick, _)| self.is_within(within_ticks, *tick))
            .map(|(_, callout)| callout)
    }

    /// Whether an enemy has lately made this noise.
    pub fn heard(&self, noise: SoundKind, within_ticks: u32) -> bool {
        self.noises[noise as usize].is_some_and(|tick| self.is_within(within_ticks, tick))
    }

    /// How many enemies it sounds like: a runner makes three steps a second.
    pub fn runners(&self) -> u8 {
        (self.steps.iter().filter(|&&tick| self.is_within(seconds(1), tick)).count() / 3) as u8
    }

    pub fn barrier_tiles(&self) -> Tiles {
        self.barriers.iter().map(|&(tile, _)| tile).collect()
    }

    pub fn barrier_count(&self) -> usize {
        self.barriers.len()
    }
}
