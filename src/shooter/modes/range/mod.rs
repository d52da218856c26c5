//! The range: one player, with everything free, and dummies in the other seats. It has no winner, so it is never stored.

pub(super) mod drill;
mod dummies;
pub(super) mod layout;
mod lesson;
pub(super) mod loadout;
mod practice_spike;

use super::{ActiveMode, GameMode, MAX_ENDLESS_TICKS, Match};
use crate::engine::geometry::Vec2;
use crate::engine::random;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::practice::{Activity, DrillKind, DrillStage, PracticeStatus};
use crate::shooter::protocol::view::{Me, PublicView, Round, TeamScore, View};
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::{Item, ItemKind};
use crate::shooter::rules::round::{FUSE_TICKS, Phase};
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{SEATS, Seat, Team, Teams, seconds};
use crate::shooter::world::{Commands, GameRules, Inventory, Kit, World};
use drill::{COUNTDOWN_TICKS, DRILL_TICKS, Drill};
use dummies::Dummies;
use layout::{FIRING_SPOT, GATE};
use lesson::Lesson;
use practice_spike::PracticeSpike;
use rand_pcg::Pcg32;

pub const PLAYER: Seat = 0;
/// The one dummy on the player's team.
const TEAMMATE: Seat = 1;
const DEFAULT_GUN: Weapon = Weapon::Vandal;
/// The dummies start with a heavy shield, as most enemies have.
const DEFAULT_SHIELD: i32 = 50;
const RESPAWN_TICKS: u32 = seconds(1);

/// A finished drill or lesson stays, for its result, while free practice goes on.
#[derive(Clone)]
enum Exercise {
    None,
    Drill(Drill),
    Lesson(Lesson),
}

#[derive(Clone)]
pub struct RangeMode {
    exercise: Exercise,
    dummies: Dummies,
    spike: PracticeSpike,
    /// It goes up with each activity, which clears the page's bullet holes.
    round_number: u8,
    /// The tick at which the player is next spawned, and where. It is never done between ticks, because their next
    /// command would overwrite the direction that they are turned to before their page was told of it.
    next_spawn: Option<(u32, Vec2)>,
    /// What they respawn with after dying, which only a fall or their own ability can cause.
    last_inventory: Inventory,
    ticks_played: u32,
    target_rng: Pcg32,
}

impl RangeMode {
    pub fn new(seed: u64) -> Self {
        Self {
            exercise: Exercise::None,
            dummies: Dummies::new(DEFAULT_SHIELD, random::stream(seed, "dummies", 0)),
            spike: PracticeSpike::default(),
            round_number: 1,
            next_spawn: None,
            last_inventory: Inventory::default(),
            ticks_played: 0,
            target_rng: random::stream(seed, "targets", 0),
        }
    }

    /// The player's commands, with the dummies' in every other seat.
    pub(super) fn add_dummy_commands(&mut self, world: &World, commands: &[Commands; SEATS]) -> [Commands; SEATS] {
        let mut all: [Commands; SEATS] = Default::default();
        all[PLAYER].clone_from(&commands[PLAYER]);
        self.dummies.steer(world, &mut all);
        all
    }

    fn is_free_practice(&self) -> bool {
        match &self.exercise {
            Exercise::None => true,
            Exercise::Drill(drill) => drill.is_finished(),
            Exercise::Lesson(lesson) => lesson.is_finished(),
        }
    }

    fn begin(&mut self, world: &mut World, activity: Activity) -> Result<(), Refusal> {
        self.exercise = match (activity, &mut self.exercise) {
            (Activity::NextStep, Exercise::Lesson(lesson)) if !lesson.is_finished() => {
                lesson.skip_step();
                return Ok(());
            }
            (Activity::NextStep, _) => return Err(Refusal::NoLesson),
            (Activity::FreePractice, _) => Exercise::None,
            (Activity::Flicks, _) => Exercise::Drill(Drill::new(DrillKind::Flicks)),
            (Activity::Strafing, _) => Exercise::Drill(Drill::new(DrillKind::Strafing)),
            (Activity::Lesson, _) => Exercise::Lesson(Lesson::new()),
        };
        self.round_number = self.round_number % u8::MAX + 1;
        self.spike = PracticeSpike::default();
        self.dummies.clear(world);
        world.remove_entities(|_| true);
        world.restrictions = Default::default();
        self.next_spawn = Some((world.tick, if activity == Activity::Lesson { GATE } else { FIRING_SPOT }));
        match activity {
            Activity::FreePractice => self.resume_free_practice(world),
            // The lesson's words are about this gun.
            Activity::Lesson if world.is_alive(PLAYER) => loadout::issue(&mut world.players[PLAYER], DEFAULT_GUN),
            _ => {}
        }
        Ok(())
    }

    fn resume_free_practice(&mut self, world: &mut World) {
        self.dummies.raise_posts(world);
        if self.spike.position().is_none() {
            self.spike.hand_out();
        }
    }

    /// They face downrange, and keep the guns that they had and the one in hand.
    fn spawn_player(&self, world: &mut World, position: Vec2) {
        if !world.is_alive(PLAYER) {
            world.players[PLAYER].inventory = self.last_inventory.clone();
        }
        let slot = world.players[PLAYER].inventory.slot;
        world.respawn(PLAYER, position);
        let player = &mut world.players[PLAYER];
        player.yaw = 0;
        player.kit.fill();
        if slot == Slot::Sidearm {
            player.equip(slot);
        }
    }

    fn status(&self) -> PracticeStatus {
        let (drill, lesson) = match &self.exercise {
            Exercise::None => (None, None),
            Exercise::Drill(drill) => (Some(drill.status), None),
            Exercise::Lesson(lesson) => (None, Some(lesson.status)),
        };
        PracticeStatus { dummies: self.dummies.statuses().collect(), drill, lesson }
    }

    fn set_dummies_shield(&mut self, world: &mut World, points: i32) {
        self.dummies.shield = points;
        self.refresh_posts(world);
    }

    fn refresh_posts(&mut self, world: &mut World) {
        if self.is_free_practice() {
            self.dummies.raise_posts(world);
        }
    }
}

impl GameRules for RangeMode {
    fn teams(&self) -> Teams {
        Teams::RANGE
    }

    fn on_death(&mut self, world: &mut World, victim: Seat, _killer: Option<Seat>) {
        if victim == PLAYER {
            self.next_spawn.get_or_insert((world.tick + RESPAWN_TICKS, FIRING_SPOT));
            world.remove_entities(|entity| entity.gun.is_some());
        }
    }
}

impl GameMode for RangeMode {
    fn start(&mut self, world: &mut World) {
        world.occupied[PLAYER] = true;
        self.spawn_player(world, FIRING_SPOT);
        loadout::issue(&mut world.players[PLAYER], DEFAULT_GUN);
        self.resume_free_practice(world);
    }

    fn update(&mut self, world: &mut World) {
        self.ticks_played = world.tick;
        if world.is_alive(PLAYER) {
            self.last_inventory.clone_from(&world.players[PLAYER].inventory);
        }
        if let Some((_, position)) = self.next_spawn.take_if(|(tick, _)| world.tick >= *tick) {
            self.spawn_player(world, position);
        }
        loadout::resupply(world);
        self.dummies.update(world);
        self.spike.update(world);
        if self.is_free_practice() {
            return;
        }
        match &mut self.exercise {
            Exercise::Drill(drill) => drill.update(world, &mut self.dummies, &mut self.target_rng),
            Exercise::Lesson(lesson) => lesson.update(world, &mut self.dummies, &mut self.spike),
            Exercise::None => {}
        }
        if self.is_free_practice() {
            self.resume_free_practice(world);
        }
    }

    fn buy(&mut self, world: &mut World, _seat: Seat, item: Item) -> Result<(), Refusal> {
        match item.kind() {
            ItemKind::Gun(_) if !world.is_alive(PLAYER) => return Err(Refusal::NotWhileDead),
            ItemKind::Gun(weapon) => loadout::issue(&mut world.players[PLAYER], weapon),
            ItemKind::Shield { points, .. } => self.set_dummies_shield(world, points),
            ItemKind::Charge(_) => world.players[PLAYER].kit.fill(),
        }
        Ok(())
    }

    /// Takes the dummies' shields off.
    fn sell(&mut self, world: &mut World, _seat: Seat, item: Item) -> Result<(), Refusal> {
        let ItemKind::Shield { .. } = item.kind() else { return Err(Refusal::NotInThisMode) };
        self.set_dummies_shield(world, 0);
        Ok(())
    }

    fn select_agent(&mut self, world: &mut World, _seat: Seat, agent: Agent) -> Result<(), Refusal> {
        let kit = &mut world.players[PLAYER].kit;
        *kit = Kit::new(agent);
        kit.fill();
        self.refresh_posts(world);
        Ok(())
    }

    fn round(&self, world: &World) -> Round {
        let (phase, clock, phase_ticks) = match (self.spike.fuse(), &self.exercise) {
            (Some(fuse), _) => (Phase::Planted, fuse, FUSE_TICKS),
            (None, Exercise::Drill(drill)) => match drill.status.stage {
                DrillStage::Countdown => (Phase::Live, drill.clock, COUNTDOWN_TICKS),
                DrillStage::Running | DrillStage::Finished => (Phase::Live, drill.clock, DRILL_TICKS),
            },
            (None, _) => (Phase::Live, 0, 0),
        };
        Round { tick: world.tick, phase, clock, phase_ticks, number: self.round_number, ..Round::default() }
    }

    fn score(&self) -> [u8; 2] {
        [0, 0]
    }

    fn winner(&self) -> Option<Team> {
        None
    }

    fn is_finished(&self) -> bool {
        self.ticks_played >= MAX_ENDLESS_TICKS
    }

    fn extend_me(&self, world: &World, me: &mut Me) {
        (me.interaction, me.side) = (self.spike.available_interaction(world), self.spike.side());
        me.respawn_in = self.next_spawn.map_or(0, |(tick, _)| tick.saturating_sub(world.tick));
    }

    fn extend_public_view(&self, _viewer: Option<Seat>, public: &mut PublicView) {
        public.history.clear();
        public.teams.clear();
        public.teams.extend([0, 1].map(|team| TeamScore { team, ..TeamScore::default() }));
        // The dummies report their own damage.
        public.feed.clear();
    }

    fn extend_view(&self, world: &World, viewer: Seat, view: &mut View) {
        view.spike = self.spike.to_view();
        view.recap.clear();
        view.shop.clear();
        let offer = |&item| loadout::offer(&world.players[viewer], self.dummies.shield, item);
        view.shop.extend(Item::ALL.iter().filter_map(offer));
    }
}

impl Match {
    /// Starts a drill, the lesson or free practice.
    pub fn practise(&mut self, activity: Activity) -> Result<(), Refusal> {
        let ActiveMode::Range(range) = &mut self.mode else { return Err(Refusal::NotInThisMode) };
        range.begin(&mut self.world, activity)
    }

    /// None outside a range.
    pub fn practice_status(&self) -> Option<PracticeStatus> {
        if let ActiveMode::Range(range) = &self.mode { Some(range.status()) } else { None }
    }
}
