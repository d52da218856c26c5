//! The range: its dummies, free loadout, drills and lesson.

use super::super::range::PLAYER;
use super::super::range::drill::{COUNTDOWN_TICKS, DRILL_TICKS};
use super::super::range::layout::{COVER_SPOT, FIRING_SPOT, PLANT_SPOT};
use super::super::range::loadout::MAX_ENTITIES;
use super::scenario::*;
use crate::shooter::map::Map;
use crate::shooter::protocol::practice::{
    Activity, DrillStage, DrillStatus, DummyKind, DummyStatus, LessonStatus, LessonStep,
};
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::{DEFUSE_TICKS, FUSE_TICKS, PLANT_TICKS};

/// Long enough for any gun to be drawn, and for its recoil to recover.
const SETTLE_TICKS: u32 = millis(1600);

fn range_with_seed(seed: u64) -> Match {
    let options = MatchOptions { mode: Mode::Range, ..MatchOptions::default() };
    let mut game = Match::with_options(seed, &Map::for_mode(Mode::Range)[0], options);
    game.wait(SETTLE_TICKS);
    game
}

fn range() -> Match {
    range_with_seed(1)
}

fn in_drill(seed: u64, drill: Activity) -> Match {
    let mut game = range_with_seed(seed);
    game.practise(drill).unwrap();
    game.wait(COUNTDOWN_TICKS + 2);
    game
}

impl Match {
    fn dummies(&self, kind: DummyKind) -> Vec<DummyStatus> {
        self.practice_status().unwrap().dummies.into_iter().filter(|dummy| dummy.kind == kind).collect()
    }

    fn targets(&self) -> Vec<Seat> {
        self.dummies(DummyKind::Target).iter().filter(|dummy| dummy.health > 0).map(|dummy| dummy.seat).collect()
    }

    fn drill(&self) -> DrillStatus {
        self.practice_status().unwrap().drill.unwrap()
    }

    fn lesson(&self) -> LessonStatus {
        self.practice_status().unwrap().lesson.unwrap()
    }

    /// One click at a point, and then a wait for the recoil to recover.
    fn click_at(&mut self, point: Vec3) -> &mut Self {
        let eye = self.world.players[PLAYER].eye();
        let aimed = Command { yaw: eye.yaw_to(point), pitch: Some(eye.pitch_to(point)), ..Command::default() };
        self.press(PLAYER, |_| Command { fire: true, ..aimed }).hold(PLAYER, |_| aimed, millis(450))
    }

    fn click_head(&mut self, seat: Seat) -> &mut Self {
        self.click_at(self.world.players[seat].hitboxes().head())
    }

    fn click_chest(&mut self, seat: Seat) -> &mut Self {
        self.click_at(self.world.players[seat].hitboxes().chest())
    }

    /// Runs at the lesson's marker until it is reached or gone.
    fn follow_marker(&mut self) -> &mut Self {
        for _ in 0..seconds(10) {
            let (here, view) = (self.me(PLAYER).position(), self.view_of(PLAYER));
            let Some(goal) = view.pings.first().map(|ping| ping.position()) else { return self.wait(16) };
            if here.within(METRE / 2, goal) {
                return self.wait(16);
            }
            self.press(PLAYER, |command| Command { yaw: here.angle_to(goal), ..RUN(command) });
        }
        panic!("the marker cannot be reached from {:?}", self.me(PLAYER).position());
    }

    #[track_caller]
    fn expect_next_step(&mut self, step: LessonStep) -> &mut Self {
        assert!(self.lesson().passed, "{:?}", self.lesson());
        while self.lesson().passed {
            self.wait(1);
        }
        assert_eq!(self.wait(1).lesson().step, step);
        self
    }
}

#[test]
fn dummies_stand_at_marked_distances_and_each_can_be_hit_from_the_firing_spot() {
    let mut game = range();
    let distance = |dummy: &DummyStatus| (dummy.position.distance(game.me(PLAYER).position()) + METRE / 2) / METRE;
    assert_eq!(game.dummies(DummyKind::Distance).iter().map(distance).collect::<Vec<_>>(), [5, 10, 20, 30, 50]);
    assert!(game.dummies(DummyKind::HighGround)[0].z > 0);
    for kind in [DummyKind::Distance, DummyKind::HighGround] {
        for (index, dummy) in game.dummies(kind).into_iter().enumerate() {
            // At 50 m the spread is as tall as a chest, so aim lower.
            let waist = dummy.position.with_z(dummy.z + METRE);
            assert_eq!(game.click_at(waist).dummies(kind)[index].hits, 1, "{dummy:?}");
        }
    }
}

#[test]
fn a_dummy_reports_its_damage_and_is_made_whole_again() {
    let mut game = range();
    let fresh = game.dummies(DummyKind::Distance)[0];
    assert_eq!((fresh.health, fresh.shield), (100, 50));
    let hurt = game.click_chest(fresh.seat).dummies(DummyKind::Distance)[0];
    assert_eq!((hurt.hits, hurt.health + hurt.shield, hurt.last_zone), (1, 110, Some(HitZone::Body)));
    assert_eq!(game.wait(seconds(3)).dummies(DummyKind::Distance)[0], fresh);

    let dead = game.click_chest(fresh.seat).click_head(fresh.seat).dummies(DummyKind::Distance)[0];
    assert_eq!((dead.hits, dead.damage, dead.health, dead.damage_ticks), (2, 200, 0, millis(450) + 1));
    assert_eq!(game.wait(seconds(2)).dummies(DummyKind::Distance)[0], fresh);
    assert!(game.view_of(PLAYER).things.is_empty());
}

#[test]
fn the_dummy_behind_wood_is_unseen_and_takes_half_damage_and_the_one_behind_low_cover_peeks() {
    let mut game = range();
    let hidden = game.dummies(DummyKind::BehindWood)[0].seat;
    assert!(!game.is_sent(PLAYER, hidden));
    assert_eq!(game.click_chest(hidden).dummies(DummyKind::BehindWood)[0].damage, 20);

    let peeker = game.dummies(DummyKind::LowCover)[0].seat;
    let ticks_seen = (0..seconds(3)).filter(|_| game.wait(1).is_sent(PLAYER, peeker)).count() as u32;
    assert!((seconds(1)..seconds(2)).contains(&ticks_seen), "{ticks_seen}");
}

#[test]
fn every_gun_is_free_and_its_reserve_never_runs_out() {
    let mut game = range();
    for offer in game.view_of(PLAYER).shop {
        assert_eq!((offer.price, game.order(PLAYER, Order::Buy(offer.item))), (0, Ok(())));
        assert!(game.view_of(PLAYER).shop.iter().any(|after| after.item == offer.item && after.owned));
    }
    game.order(PLAYER, Order::Buy(Item::Vandal)).unwrap();
    assert_eq!(game.place(PLAYER, FIRING_SPOT, HALF_TURN).hold(PLAYER, FIRE, seconds(30)).me(PLAYER).reserve, 75);
    game.order(PLAYER, Order::Sell(Item::HeavyShield)).unwrap();
    assert!(game.dummies(DummyKind::Distance).iter().all(|dummy| dummy.shield == 0));
}

#[test]
fn every_ability_of_every_agent_can_be_cast_again_and_again() {
    for &agent in Agent::ALL {
        let mut game = range();
        game.order(PLAYER, Order::SelectAgent(agent)).unwrap();
        // Mender has to revive the teammate before there is anyone to mend.
        for key in [Key::X, Key::E, Key::Q, Key::C].repeat(2) {
            let teammate = game.dummies(DummyKind::Teammate).first().map(|dummy| dummy.position);
            game.place(PLAYER, FIRING_SPOT, teammate.map_or(0, |position| FIRING_SPOT.angle_to(position)));
            game.press(PLAYER, |command| Command { cast: Some(key), reach: Some(metres(12) as u32), ..command });
            let cast = Event::Cast { seat: PLAYER, ability: agent.ability(key) };
            assert!(game.events().contains(&cast), "{cast:?}");
            game.wait(seconds(5));
            game.world.remove_entities(|_| true);
        }
    }
}

#[test]
fn endless_casting_leaves_a_bounded_number_of_entities() {
    let mut game = range();
    game.order(PLAYER, Order::SelectAgent(Agent::Rook)).unwrap();
    game.hold(PLAYER, |command| Command { cast: Some(Key::C), ..command }, seconds(40));
    assert_eq!(game.world.entities.len(), MAX_ENTITIES);
}

#[test]
fn a_player_who_dies_is_back_in_a_second_with_their_guns() {
    let mut game = range();
    game.order(PLAYER, Order::Buy(Item::Operator)).unwrap();
    game.place(PLAYER, PLANT_SPOT, 0).wait(1).kill([PLAYER]);
    assert_eq!(game.order(PLAYER, Order::Buy(Item::Ghost)), Err(Refusal::NotWhileDead));
    let me = game.wait(seconds(1)).me(PLAYER);
    assert_eq!((me.health, me.weapon, me.position()), (100, Weapon::Operator, FIRING_SPOT));
    assert!(game.world.entities.is_empty());
}

#[test]
fn the_spike_can_be_planted_and_defused_or_left_to_explode_harmlessly_and_then_comes_back() {
    let mut game = range();
    assert_eq!(game.me(PLAYER).interaction, None);
    game.place(PLAYER, PLANT_SPOT, 0).hold(PLAYER, INTERACT, PLANT_TICKS);
    assert_eq!((game.round().phase, game.round().clock), (Phase::Planted, FUSE_TICKS));
    assert_eq!(game.hold(PLAYER, INTERACT, DEFUSE_TICKS).view_of(PLAYER).spike.state, SpikeState::Defused);
    game.wait(seconds(3)).hold(PLAYER, INTERACT, PLANT_TICKS).wait(FUSE_TICKS);
    assert_eq!((game.view_of(PLAYER).spike.state, game.health(PLAYER)), (SpikeState::Exploded, 100));
    assert_eq!(game.wait(seconds(3)).view_of(PLAYER).spike.carrier, Some(PLAYER));
    assert_eq!(game.winner(), None);
}

#[test]
fn a_drill_scores_kills_headshots_and_misses_for_thirty_seconds() {
    let mut game = range();
    game.place(PLAYER, PLANT_SPOT, 0).practise(Activity::Flicks).unwrap();
    game.hold(PLAYER, FIRE, COUNTDOWN_TICKS - 1);
    assert_eq!(
        (game.me(PLAYER).position(), game.drill(), game.targets()),
        (FIRING_SPOT, DrillStatus::default(), vec![])
    );
    game.wait(seconds(1));

    game.click_head(game.targets()[0]);
    assert_eq!((game.drill().score, game.me(PLAYER).magazine), (150, 25));
    assert_eq!(game.click_at(Vec3::ZERO).drill().score, 140);
    let second = game.targets()[0];
    game.click_chest(second).click_chest(second).click_chest(second);
    let scored = DrillStatus { score: 240, kills: 2, headshots: 1, shots: 5, hits: 4, ..DrillStatus::default() };
    assert_eq!(game.drill(), DrillStatus { stage: DrillStage::Running, ..scored });

    game.wait(game.round().clock);
    assert_eq!(game.round().tick, SETTLE_TICKS + COUNTDOWN_TICKS + DRILL_TICKS);
    // Free practice is back, and what is shot in it changes no score.
    game.click_head(game.dummies(DummyKind::Distance)[0].seat);
    assert_eq!(game.drill(), DrillStatus { stage: DrillStage::Finished, ..scored });
}

#[test]
fn starting_a_drill_turns_the_player_downrange_whatever_command_is_on_its_way() {
    let mut game = range();
    let spawns = game.me(PLAYER).spawns;
    game.practise(Activity::Strafing).unwrap();
    let me = game.press(PLAYER, |command| Command { yaw: HALF_TURN, pitch: Some(999), ..command }).me(PLAYER);
    assert_eq!((me.spawns, me.yaw, me.pitch), (spawns + 1, 0, 0));
}

#[test]
fn a_kill_from_beyond_the_firing_line_or_by_an_ability_scores_nothing() {
    let mut game = in_drill(1, Activity::Flicks);
    let target = game.targets()[0];
    let position = game.world.players[target].position();
    game.place(PLAYER, position + (FIRING_SPOT - position).with_length(metres(1)), 0).wait(1).click_head(target);
    assert!(!game.is_alive(target) && game.drill().off_line);

    let target = game.targets()[0];
    let yaw = FIRING_SPOT.angle_to(game.world.players[target].position());
    game.place(PLAYER, FIRING_SPOT, yaw).use_ability(PLAYER, Ability::Lance, 0).wait(seconds(4));
    assert!(game.seat_totals(PLAYER).kills >= 2);
    assert_eq!((game.drill().score, game.drill().kills), (0, 0));
}

#[test]
fn flick_targets_come_at_once_in_sight_and_apart_at_several_heights() {
    let mut heights = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let mut game = in_drill(seed, Activity::Flicks);
        let mut last_yaw = 0;
        while game.drill().stage == DrillStage::Running {
            let [target] = game.targets()[..] else { panic!("seed {seed}: {:?}", game.targets()) };
            let head = game.world.players[target].hitboxes().head();
            let yaw = FIRING_SPOT.angle_to(head.xy());
            assert!(game.is_sent(PLAYER, target), "seed {seed}: {head:?}");
            assert!(crate::engine::geometry::turn_between(last_yaw, yaw).abs() > degrees(11));
            heights.insert(head.z);
            while game.is_alive(target) && game.drill().stage == DrillStage::Running {
                game.click_head(target);
            }
            last_yaw = yaw;
        }
        assert!(game.drill().kills > 40, "seed {seed}: {:?}", game.drill());
    }
    assert!(heights.len() >= 3, "{heights:?}");
}

#[test]
fn strafing_targets_keep_moving_and_stay_in_sight() {
    for seed in 0..8 {
        let mut game = in_drill(seed, Activity::Strafing);
        let targets = game.wait(8).targets();
        assert_eq!(targets.len(), 2);
        let mut distance = 0;
        for _ in 0..seconds(10) {
            game.wait(1);
            assert!(targets.iter().all(|&target| game.is_sent(PLAYER, target)), "seed {seed}");
            distance += game.world.players[targets[0]].motion.velocity.length();
        }
        assert!(distance > metres(30), "seed {seed}: {distance}");
    }
}

#[test]
fn the_lesson_is_passed_by_following_its_markers_in_under_a_minute() {
    let mut game = range();
    game.practise(Activity::Lesson).unwrap();
    assert_eq!(game.wait(seconds(1)).lesson(), LessonStatus::default());
    game.follow_marker().expect_next_step(LessonStep::Shoot);
    for _ in 0..3 {
        game.click_head(game.targets()[0]);
    }
    game.expect_next_step(LessonStep::Crouch).follow_marker();
    assert!(!game.lesson().passed);
    game.hold(PLAYER, |command| Command { crouch: true, ..command }, millis(300));
    assert!(game.me(PLAYER).position().within(METRE, COVER_SPOT) && !game.is_sent(PLAYER, game.targets()[0]));
    game.expect_next_step(LessonStep::Cast).press(PLAYER, |command| Command { cast: Some(Key::C), ..command });
    game.expect_next_step(LessonStep::Plant).follow_marker().hold(PLAYER, INTERACT, PLANT_TICKS);
    game.expect_next_step(LessonStep::Defuse).hold(PLAYER, INTERACT, DEFUSE_TICKS);
    game.expect_next_step(LessonStep::Finished);
    assert!(game.round().tick < seconds(60));
    assert_eq!(game.dummies(DummyKind::Distance).len(), 5);
    assert_eq!(game.practise(Activity::NextStep), Err(Refusal::NoLesson));
}

#[test]
fn a_kill_on_the_move_does_not_pass_the_lesson() {
    let mut game = range();
    game.practise(Activity::Lesson).unwrap();
    game.practise(Activity::NextStep).unwrap();
    let target = game.wait(SETTLE_TICKS).targets()[0];
    game.world.players[target].health = 1;
    let near = east(game.world.players[target].position(), -metres(2));
    game.place(PLAYER, near, 0).hold(PLAYER, RUN, 8).press(PLAYER, |command| FIRE(RUN(command)));
    assert!(!game.is_alive(target));
    assert_eq!((game.lesson().kills_left, game.lesson().fired_moving, game.targets().len()), (3, true, 1));
}

#[test]
fn every_step_can_be_skipped_and_there_is_always_a_spike_to_defuse() {
    let mut game = range();
    game.practise(Activity::Lesson).unwrap();
    for &step in &LessonStep::ALL[1..] {
        game.practise(Activity::NextStep).unwrap();
        assert_eq!(game.wait(2).lesson().step, step);
        if step == LessonStep::Defuse {
            assert_eq!(game.round().phase, Phase::Planted);
            assert_eq!(game.wait(FUSE_TICKS + seconds(4)).round().phase, Phase::Planted);
        }
    }
}

#[test]
fn other_modes_have_no_practice() {
    let mut game = in_buy_phase();
    assert_eq!((game.practise(Activity::Flicks), game.practice_status()), (Err(Refusal::NotInThisMode), None));
}
