//! Perception and memory: what one bot has seen, heard and been told since it spawned.

use super::nav_map::NavMap;
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between, turned};
use crate::engine::grid::{TILE, Tile};
use crate::engine::terrain::Terrain;
use crate::engine::tile_set::TileSet;
use crate::engine::vec3::Vec3;
use crate::shooter::map::Map;
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::protocol::view::{Body, Callout, EntityKind, Me, Sound, View};
use crate::shooter::rules::barriers::add_block;
use crate::shooter::rules::hearing::{DistanceBand, Elevation, SoundKind, bearing_angle};
use crate::shooter::rules::hitboxes::Hitboxes;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::{SEATS, Seat, metres, millis, seconds};

const HALF_FIELD_OF_VIEW: i32 = degrees(51);
const HALF_VERTICAL_FIELD_OF_VIEW: i32 = degrees(35);
/// A sound's bearing is rounded, so its source is looked for along it, and then this far to each side.
const BEARING_OFFSETS: [i32; 3] = [0, degrees(8), -degrees(8)];
/// An enemy this close is noticed in any direction.
const AWARENESS_RADIUS: i32 = metres(2);
/// How often the uncleared area grows by a tile, which is about as fast as a player runs.
const SPREAD_TICKS: u32 = 20;
/// Two sightings give a velocity only if they are this close in time and in space.
const MAX_TRACKING_TICKS: u32 = millis(150);
const MAX_TRACKING_DISTANCE: i32 = metres(2);
/// After this, any new sign of an enemy replaces the last one, even a farther one.
const SUSPICION_TICKS: u32 = millis(1200);
const FOOTSTEPS_PER_SECOND: usize = 3;
const MAX_FOOTSTEPS: usize = 12;
const MAX_ENEMY_REPORTS: usize = 6;

#[derive(Clone, Copy)]
pub struct Sighting {
    pub seat: Seat,
    pub position: Vec2,
    pub hitboxes: Hitboxes,
    pub velocity: Vec2,
    pub yaw: Angle,
    tick: u32,
    /// On the screen in the latest view, and not only revealed or remembered.
    pub in_sight: bool,
}

/// A value, and the tick of the view that it came from.
#[derive(Clone, Copy)]
pub struct Timed<T> {
    pub value: T,
    pub tick: u32,
}

pub struct Memory {
    /// The tick of the latest view.
    tick: u32,
    /// By seat.
    enemies: [Option<Sighting>; SEATS],
    /// The best guess at where the most pressing enemy is, from sight, sound, damage or a callout.
    suspected_enemy: Option<Timed<Vec2>>,
    /// An occupancy map: where an enemy could be by now. It spreads at a run, and is cleared wherever the team can see.
    pub uncleared: TileSet,
    spread_at: u32,
    /// The map, with the known barriers standing on it.
    pub terrain: Terrain,
    pub barrier_tiles: TileSet,
    /// Each known barrier's tile, and the tick at which it ends.
    barriers: Vec<(Tile, u32)>,
    /// The latest of each kind of call.
    calls: [Option<Timed<Callout>>; CalloutKind::ALL.len()],
    /// The latest enemy callouts, newest first.
    enemy_reports: [Option<Timed<Callout>>; MAX_ENEMY_REPORTS],
    /// When an enemy last made each kind of sound.
    sounds: [Option<u32>; SoundKind::ALL.len()],
    /// The ticks of the latest enemy footsteps.
    footsteps: [u32; MAX_FOOTSTEPS],
    /// When a bullet last hit this bot.
    pub hurt_at: Option<u32>,
    /// By seat, for teammates.
    was_alive: [bool; SEATS],
    /// Where teammates died since the view before the latest.
    pub new_deaths: Vec<Vec2>,
    /// Where a teammate last died.
    pub last_death: Option<Timed<Vec2>>,
}

/// Whether a point is within the field of view.
pub fn is_on_screen(me: &Me, point: Vec3) -> bool {
    let zoom_percent = if me.zoomed { me.weapon.spec().zoom_percent.cast_signed() } else { 100 };
    let eye = me.motion().eye();
    turn_between(me.yaw, eye.yaw_to(point)).abs() <= HALF_FIELD_OF_VIEW * 100 / zoom_percent
        && i32::from(eye.pitch_to(point) - me.pitch).abs() <= HALF_VERTICAL_FIELD_OF_VIEW * 100 / zoom_percent
}

/// Where to assume an enemy who is known only by direction: the farthest floor in sight that way, up to `range`.
pub fn guess_along(nav: &NavMap, from: Vec2, direction: Angle, range: i32) -> Vec2 {
    let visible = nav.visible_from(from);
    let at_distance = |tiles| from + Vec2::from_angle(direction, tiles * TILE - TILE / 2);
    (1..=range / TILE).rev().map(at_distance).find(|&point| visible.contains_point(point)).unwrap_or(at_distance(1))
}

/// The distances in metres at which to look for a sound's source, likeliest first.
const fn likely_distances(band: DistanceBand) -> &'static [i32] {
    match band {
        DistanceBand::Near => &[7, 10, 4, 2],
        DistanceBand::Middle => &[20, 24, 16, 27, 13],
        DistanceBand::Far => &[36, 42, 30, 50],
    }
}

impl Memory {
    /// `uncleared` is where enemies could be now.
    pub fn new(map: &Map, view: &View, uncleared: TileSet) -> Self {
        let tick = view.board.round.tick;
        Self {
            tick,
            enemies: [None; SEATS],
            suspected_enemy: None,
            barrier_tiles: uncleared.with_only([]),
            uncleared,
            spread_at: tick,
            terrain: map.terrain.clone(),
            barriers: Vec::new(),
            calls: [None; CalloutKind::ALL.len()],
            enemy_reports: [None; MAX_ENEMY_REPORTS],
            sounds: [None; SoundKind::ALL.len()],
            footsteps: [0; MAX_FOOTSTEPS],
            hurt_at: None,
            was_alive: [false; SEATS],
            new_deaths: Vec::new(),
            last_death: None,
        }
    }

    pub fn update(&mut self, map: &Map, nav: &NavMap, view: &View) {
        self.tick = view.board.round.tick;
        self.new_deaths.clear();
        for callout in &view.callouts {
            self.hear_callout(map, view, callout);
        }
        if !view.board.round.phase.is_in_play() {
            return;
        }
        for sound in view.sounds.iter().filter(|sound| sound.seat.is_none_or(|seat| view.is_enemy(seat))) {
            self.hear_sound(nav, view, sound);
        }
        self.see_bodies(nav, view);
        self.see_barriers(map, nav, view);
        if let Some(bearing) = view.hits.iter().filter(|hit| hit.zone.is_some()).find_map(|hit| hit.bearing) {
            let shooter = guess_along(nav, view.me.position(), bearing_angle(bearing), metres(20));
            self.suspected_enemy = Some(self.now(shooter));
            self.hurt_at = Some(self.tick);
        }
        if self.tick >= self.spread_at + SPREAD_TICKS {
            self.spread_uncleared(nav, view);
        }
    }

    const fn now<T>(&self, value: T) -> Timed<T> {
        Timed { value, tick: self.tick }
    }

    fn see_bodies(&mut self, nav: &NavMap, view: &View) {
        self.enemies.iter_mut().flatten().for_each(|enemy| enemy.in_sight = false);
        for body in &view.bodies {
            if !view.is_enemy(body.seat) {
                self.see_teammate(nav, view, body);
            } else if body.is_alive() {
                self.see_enemy(view, body);
            }
        }
        for slot in &mut self.enemies {
            if let Some(killed) = slot.take_if(|enemy| !view.board.players[enemy.seat].alive) {
                self.suspected_enemy.take_if(|suspect| killed.position.within(metres(3), suspect.value));
            }
        }
    }

    fn see_teammate(&mut self, nav: &NavMap, view: &View, body: &Body) {
        let was_alive = std::mem::replace(&mut self.was_alive[body.seat], body.is_alive());
        if was_alive && !body.is_alive() {
            self.new_deaths.push(body.position());
            self.last_death = Some(self.now(body.position()));
            // The teammate was probably facing the killer.
            self.suspect(view, guess_along(nav, body.position(), body.yaw, metres(14)));
        }
    }

    fn see_enemy(&mut self, view: &View, body: &Body) {
        let (position, hitboxes, tick) = (body.position(), body.hitboxes(), self.tick);
        let is_noticed =
            position.within(AWARENESS_RADIUS, view.me.position()) || is_on_screen(&view.me, hitboxes.eye());
        if !is_noticed && !body.revealed {
            return;
        }
        let previous = self.enemies[body.seat].filter(|previous| {
            (1..=MAX_TRACKING_TICKS).contains(&(tick - previous.tick))
                && previous.position.within(MAX_TRACKING_DISTANCE, position)
        });
        let velocity = previous
            .map_or(Vec2::ZERO, |previous| (position - previous.position).scaled(1, (tick - previous.tick).into()));
        let in_sight = is_noticed && !body.hidden;
        self.enemies[body.seat] =
            Some(Sighting { seat: body.seat, position, hitboxes, velocity, yaw: body.yaw, tick, in_sight });
        self.suspect(view, position);
    }

    /// A barrier that is out of sight is assumed to stand until it expires.
    fn see_barriers(&mut self, map: &Map, nav: &NavMap, view: &View) {
        let (eye, tick) = (view.me.motion().eye(), self.tick);
        self.barriers.retain(|&(tile, ends_at)| {
            let centre = tile.centre();
            tick < ends_at && !map.terrain.is_clear(eye, nav.eye_at(centre)) && !eye.xy().within(2 * TILE, centre)
        });
        for barrier in view.things.iter().filter(|entity| entity.kind == EntityKind::Barrier && !entity.preview) {
            let tile = Tile::at(barrier.position());
            self.barriers.retain(|&(known, _)| known != tile);
            self.barriers.push((tile, tick + barrier.life - barrier.age));
        }
        let tiles = self.barrier_tiles.with_only(self.barriers.iter().map(|&(tile, _)| tile));
        if tiles != self.barrier_tiles {
            self.terrain = map.terrain.clone();
            tiles.iter().for_each(|tile| add_block(&mut self.terrain, tile));
            self.barrier_tiles = tiles;
        }
    }

    fn hear_sound(&mut self, nav: &NavMap, view: &View, sound: &Sound) {
        self.sounds[sound.noise as usize] = Some(self.tick);
        // An explosion or a sentry's shot does not say where its owner is.
        if sound.ability.is_some() && sound.noise != SoundKind::Cast {
            return;
        }
        if sound.noise == SoundKind::Step {
            self.footsteps.rotate_right(1);
            self.footsteps[0] = self.tick;
        }
        let source = match sound.noise {
            SoundKind::Defuse => Some(view.spike.position()),
            _ => self.locate(nav, &view.me, sound),
        };
        if let Some(source) = source {
            self.suspect(view, source);
        }
    }

    /// The likeliest floor for a sound to have come from: at the height that it suggests, and where an enemy could be.
    fn locate(&self, nav: &NavMap, me: &Me, sound: &Sound) -> Option<Vec2> {
        let guesses = BEARING_OFFSETS.into_iter().flat_map(|offset| {
            let direction = turned(bearing_angle(sound.bearing), offset);
            likely_distances(sound.band)
                .iter()
                .map(move |&far| me.position() + Vec2::from_angle(direction, metres(far)))
        });
        guesses.filter(|&guess| nav.floor().contains_point(guess)).min_by_key(|&guess| {
            let elevation = Elevation::of(self.terrain.height_at(guess) - me.z);
            (elevation != sound.elevation, !self.uncleared.contains_point(guess))
        })
    }

    fn hear_callout(&mut self, map: &Map, view: &View, callout: &Callout) {
        self.calls[callout.call as usize] = Some(self.now(*callout));
        if callout.call == CalloutKind::Enemy {
            self.enemy_reports.rotate_right(1);
            self.enemy_reports[0] = Some(self.now(*callout));
        }
        if reports_enemies(view, callout) && self.suspected_enemy(seconds(2)).is_none() {
            self.suspect(view, map.places[callout.place].centre);
        }
    }

    /// Notes a sign of an enemy. It replaces the last one, unless that is recent and clearly nearer.
    fn suspect(&mut self, view: &View, position: Vec2) {
        let distance = |point: Vec2| point.distance(view.me.position());
        if self.suspected_enemy(SUSPICION_TICKS).is_none_or(|old| distance(position) <= distance(old) + metres(2)) {
            self.suspected_enemy = Some(self.now(position));
        }
        self.uncleared.set(Tile::at(position), true);
    }

    fn spread_uncleared(&mut self, nav: &NavMap, view: &View) {
        self.spread_at = self.tick;
        let teammates = view.bodies.iter().filter(|body| !view.is_enemy(body.seat) && body.is_alive());
        let eyes = teammates.map(Body::position).chain([view.me.position()]);
        let spread = nav.spread(self.uncleared.clone(), 1);
        self.uncleared = eyes.fold(spread, |uncleared, eye| uncleared - nav.visible_from(eye));
    }

    /// Whether `tick` is at most `max_age` before the latest view.
    pub const fn is_recent(&self, tick: u32, max_age: u32) -> bool {
        self.tick <= tick + max_age
    }

    fn if_recent<T>(&self, timed: Option<Timed<T>>, max_age: u32) -> Option<T> {
        timed.filter(|timed| self.is_recent(timed.tick, max_age)).map(|timed| timed.value)
    }

    pub fn enemies_in_sight(&self) -> impl Iterator<Item = &Sighting> {
        self.enemies.iter().flatten().filter(|enemy| enemy.in_sight)
    }

    pub fn enemies_seen(&self, max_age: u32) -> impl Iterator<Item = &Sighting> {
        self.enemies.iter().flatten().filter(move |enemy| self.is_recent(enemy.tick, max_age))
    }

    pub fn suspected_enemy(&self, max_age: u32) -> Option<Vec2> {
        self.if_recent(self.suspected_enemy, max_age)
    }

    pub fn last_call(&self, call: CalloutKind, max_age: u32) -> Option<Callout> {
        self.if_recent(self.calls[call as usize], max_age)
    }

    pub fn was_called(&self, call: CalloutKind, max_age: u32) -> bool {
        self.last_call(call, max_age).is_some()
    }

    pub fn enemy_reports(&self, max_age: u32) -> impl Iterator<Item = Callout> {
        self.enemy_reports.iter().filter_map(move |&report| self.if_recent(report, max_age))
    }

    /// Whether an enemy has made this sound.
    pub fn heard(&self, sound: SoundKind, max_age: u32) -> bool {
        self.sounds[sound as usize].is_some_and(|tick| self.is_recent(tick, max_age))
    }

    /// An estimate of how many enemies are running within earshot.
    pub fn runners_heard(&self) -> u8 {
        (self.footsteps.iter().filter(|&&tick| self.is_recent(tick, seconds(1))).count() / FOOTSTEPS_PER_SECOND) as u8
    }

    pub const fn barrier_count(&self) -> usize {
        self.barriers.len()
    }
}

/// Whether a callout says that enemies are at its place. To a defender, the spike means attackers.
pub fn reports_enemies(view: &View, callout: &Callout) -> bool {
    callout.call == CalloutKind::Enemy || callout.call == CalloutKind::Spike && view.me.side == Side::Defence
}
