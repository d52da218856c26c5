//! What a seat sees and hears.

use super::scenario::*;
use crate::shooter::protocol::view::Sound;
use crate::shooter::rules::hearing::{DistanceBand, SoundKind};

fn sounds_of(game: &mut Match, press: impl Fn(Command) -> Command) -> Vec<Sound> {
    (0..64).flat_map(|_| game.press(DEFENDER, &press).view_of(ATTACKER).sounds).collect()
}

#[test]
fn an_enemy_is_sent_in_any_direction_while_there_is_a_line() {
    let mut game = live();
    assert!(
        game.place(ATTACKER, LANE, HALF_TURN).place(DEFENDER, east(LANE, metres(90)), 0).is_sent(ATTACKER, DEFENDER)
    );
    assert!(!game.place(ATTACKER, SITE, 0).place(DEFENDER, BEHIND_WALL, 0).is_sent(ATTACKER, DEFENDER));
    assert!(game.is_sent(ATTACKER, 1), "teammates are always known");
}

#[test]
fn a_shoulder_past_a_corner_is_enough() {
    let wall_end = Tile::new(15, 20).centre().y - 20 * UNIT;
    let mut game = live();
    game.place(ATTACKER, Vec2::new(SITE.x, wall_end), 0);
    assert!(game.place(DEFENDER, Vec2::new(BEHIND_WALL.x, wall_end + 8 * UNIT), 0).is_sent(ATTACKER, DEFENDER));
    assert!(!game.place(DEFENDER, Vec2::new(BEHIND_WALL.x, wall_end + 10 * UNIT), 0).is_sent(ATTACKER, DEFENDER));
}

#[test]
fn running_is_heard_as_a_bearing_and_a_band_and_walking_is_silent() {
    let mut game = live();
    game.place(ATTACKER, SITE, 0).place(DEFENDER, BEHIND_WALL, 0);
    assert_eq!(sounds_of(&mut game, |command| Command { walk: true, ..RUN(command) }), []);
    let step = Sound { noise: SoundKind::Step, bearing: 0, band: DistanceBand::Middle, ..Sound::default() };
    assert_eq!(sounds_of(&mut game, RUN), [step; 2]);
    assert_eq!(sounds_of(game.place(DEFENDER, east(SITE, metres(28)), 0), RUN), []);
}

#[test]
fn an_unseen_shooter_leaves_only_a_sound_and_an_impact() {
    let mut game = live();
    game.place(ATTACKER, SITE, 0).place(DEFENDER, south(BEHIND_WALL, metres(14)), HALF_TURN);
    let view = game.press(DEFENDER, FIRE).view_of(ATTACKER);
    assert!(view.bodies.iter().all(|body| body.seat < 5));
    assert_eq!((view.sounds[0].noise, view.sounds[0].seat, view.tracers[0].seat), (SoundKind::Shot, None, None));
    assert!(view.tracers[0].position().within(2 * UNIT, Vec2::new(view.tracers[0].from_x, view.tracers[0].from_y)));
}

#[test]
fn a_hit_through_smoke_is_not_confirmed_and_its_tracer_flies_on() {
    let mut game = duel(Weapon::Classic, metres(14));
    let view =
        game.use_ability(ATTACKER, Ability::Shroud, metres(7)).wait(seconds(1)).press(ATTACKER, FIRE).view_of(ATTACKER);
    assert!(game.health(DEFENDER) < 100);
    assert!(view.hits.is_empty() && view.recap.is_empty() && !view.tracers[0].flesh);
    assert!(view.tracers[0].x > east(LANE, metres(100)).x);
    assert_eq!(game.view_of(DEFENDER).hits[0].bearing, Some(8));
}

#[test]
fn defenders_know_of_the_spike_only_when_they_see_it_lying_or_it_is_planted() {
    let mut game = live();
    let known = |game: &Match| game.view_of(DEFENDER).spike.state;
    assert_eq!(known(game.place(ATTACKER, SITE, 0).place(DEFENDER, LANE, 0)), SpikeState::Unknown);
    assert_eq!(known(game.kill([ATTACKER])), SpikeState::Dropped);
    assert_eq!(known(game.place(DEFENDER, BEHIND_WALL, 0)), SpikeState::Unknown);
    assert_eq!(known(&planted()), SpikeState::Planted);
}

#[test]
fn bodies_pass_teammates_and_are_stopped_by_enemies() {
    let mut game = duel(Weapon::Classic, metres(4));
    let position =
        game.place(1, east(LANE, metres(2)), 0).hold(ATTACKER, RUN, seconds(2)).world.players[ATTACKER].position();
    assert_eq!(position, east(LANE, metres(4) - 18 * UNIT));
}

#[test]
fn events_expire_after_a_quarter_second() {
    let mut game = duel(Weapon::Classic, metres(90));
    let tracers_kept = |game: &Match| {
        let mut view = View::default();
        game.view(ATTACKER, 0, &mut view);
        view.tracers.len()
    };
    assert_eq!(tracers_kept(game.press(ATTACKER, FIRE).wait(15)), 1);
    assert_eq!(tracers_kept(game.wait(1)), 0);
}

#[test]
fn an_unseen_reload_does_not_name_the_gun() {
    let mut game = live();
    game.place(ATTACKER, SITE, 0).place(DEFENDER, BEHIND_WALL, 0).press(DEFENDER, FIRE);
    let heard = sounds_of(&mut game, |command| Command { reload: true, ..command });
    assert_eq!(heard, [Sound { noise: SoundKind::Reload, band: DistanceBand::Middle, ..Sound::default() }]);
}

#[test]
fn a_body_is_seen_to_face_its_shot() {
    let mut game = duel(Weapon::Classic, metres(90));
    game.press(ATTACKER, |command| Command { yaw: HALF_TURN, click_yaw: Some(1024), ..FIRE(command) });
    assert_eq!(game.view_of(DEFENDER).bodies[0].yaw, 1024);
}

#[test]
fn an_enemys_abilities_a_dropped_gun_and_the_orbs_are_known_only_when_seen() {
    use Ability::{Barrier, Blaze, Dart, Frost, Lockdown, Rekindle, Sentry, Shroud, Wire};
    for ability in [Blaze, Rekindle, Shroud, Dart, Barrier, Frost, Wire, Sentry, Lockdown] {
        let mut game = live();
        game.place(ATTACKER, AT_WALL, 0).place(1, east(BEHIND_WALL, metres(40)), 0).place(DEFENDER, BEHIND_WALL, 0);
        game.press(DEFENDER, |command| Command { drop: true, ..command });
        game.use_ability(DEFENDER, ability, metres(8)).wait(millis(500));
        assert_eq!(game.view_of(ATTACKER).things, [], "{ability}");
        assert!(game.view_of(1).things.iter().any(|entity| entity.ability == Some(ability)), "{ability}");
    }
}

#[test]
fn a_preview_does_not_bounce_off_a_barrier_that_is_not_seen() {
    let mut game = duel(Weapon::Classic, metres(20));
    game.world.players[ATTACKER].status.nearsighted = seconds(5);
    let aim = Some(game.grant(ATTACKER, Ability::Jolt));
    let things = |game: &mut Match| game.press(ATTACKER, |command| Command { aim, ..command }).view_of(ATTACKER).things;
    let in_the_open = things(&mut game);
    assert_eq!(in_the_open.len(), 1);
    assert_eq!(things(game.use_ability(DEFENDER, Ability::Barrier, metres(6))), in_the_open);
}

#[test]
fn only_defenders_know_of_the_defuse_checkpoint() {
    let mut game = planted();
    game.place(DEFENDER, east(SITE, METRE), 0).hold(DEFENDER, INTERACT, seconds(4));
    assert_eq!([6, 1].map(|seat| game.view_of(seat).spike.half_defused), [true, false]);
}

#[test]
fn a_dead_body_hears_nothing() {
    assert_eq!(sounds_of(duel(Weapon::Classic, metres(10)).kill([ATTACKER]), RUN), []);
}

#[test]
fn a_callout_reaches_only_the_team() {
    let mut game = live();
    game.order(ATTACKER, Order::Ping(SITE)).unwrap();
    assert_eq!([1, DEFENDER].map(|seat| game.clone().wait(1).view_of(seat).callouts.len()), [1, 0]);
}
