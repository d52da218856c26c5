//! What a recording holds, and how large it gets.

use crate::played::play;
use rand::RngExt;
use val::engine::codec::{self, Section};
use val::engine::geometry::UNIT;
use val::engine::random;
use val::shooter::map::MAPS;
use val::shooter::modes::{Commands, Match};
use val::shooter::protocol::RosterEntry;
use val::shooter::protocol::command::Command;
use val::shooter::protocol::replay_frame::ReplayFrame;
use val::shooter::protocol::view::SpikeState;
use val::shooter::replay::{self, MatchSetup, MatchStats, Recording};
use val::shooter::rules::economy::STARTING_CREDITS;
use val::shooter::rules::round::{MatchLength, Phase};
use val::shooter::rules::weapons::{HitZone, Slot};
use val::shooter::rules::{SEATS, TICKS_PER_SECOND};

pub fn frames(mut bytes: &[u8]) -> impl Iterator<Item = ReplayFrame> {
    let mut memory = <ReplayFrame as Section>::DeltaState::default();
    std::iter::from_fn(move || {
        let (digits, rest) = bytes.split_at(bytes.iter().position(|byte| byte & 0x80 == 0)? + 1);
        let prefix = digits.iter().rfold(0, |number, digit| number << 7 | usize::from(digit & 0x7f));
        if prefix & 1 == 1 {
            memory = Default::default();
        }
        let frame;
        (frame, bytes) = rest.split_at(prefix >> 1);
        Some(codec::decode(frame, &mut memory).unwrap())
    })
}

/// Ten players who turn, move and shoot at random, which takes the most bytes to record.
fn random_commands(rng: &mut impl RngExt) -> [Commands; SEATS] {
    std::array::from_fn(|_| {
        let equip = rng.random_ratio(1, 100).then(|| Slot::ALL[rng.random_range(0..Slot::ALL.len())]);
        let (yaw, forward, fire) = (rng.random(), rng.random(), rng.random());
        Commands::from_iter([Command { yaw, forward, fire, equip, ..Command::default() }])
    })
}

#[test]
fn a_recording_has_sixteen_poses_a_second_and_each_bullet_at_its_own_tick() {
    let (mut game, mut recording) = (Match::new(1, &MAPS[0]), Recording::default());
    let mut rng = random::stream(1, "frenzy", 0);
    let (mut bytes, mut expected) = (Vec::new(), vec![Default::default()]);
    game.shorten_buy_phase();
    for _ in 0..30 * TICKS_PER_SECOND {
        game.tick(&random_commands(&mut rng));
        recording.record_tick(&game, &MatchStats::default());
        bytes.extend(recording.take_chunk().into_iter().flat_map(|chunk| chunk.bytes));
        expected.push(game.me(3));
    }

    let mut shots = Vec::new();
    let mut last_tick = 0;
    for frame in frames(&bytes) {
        last_tick += 4;
        assert_eq!(frame.board.round.tick as usize, last_tick);
        let (pose, me) = (frame.poses[3], expected[last_tick]);
        assert!((pose.x - me.x).abs().max((pose.y - me.y).abs()) < UNIT / 4 && pose.yaw.abs_diff(me.yaw) < 32);
        assert_eq!((pose.weapon, pose.magazine, pose.action), (me.weapon, me.magazine, me.action));
        let own = frame.bullets.iter().filter(|bullet| bullet.seat == Some(3));
        shots.extend(own.map(|bullet| last_tick - usize::from(bullet.ago)));
    }
    let rounds = |tick: usize| expected[tick].magazine + expected[tick].reserve;
    let spent = |&tick: &usize| expected[tick].weapon == expected[tick - 1].weapon && rounds(tick) < rounds(tick - 1);
    assert_eq!(shots, (1..=last_tick).filter(spent).collect::<Vec<_>>());
    assert!(shots.len() > 10 && last_tick > 25 * 64);
}

#[test]
fn a_result_and_its_replay_agree() {
    let played = play(3, MatchLength::Short);
    let (rounds, players) = (&played.result.rounds, &played.result.players);
    let frames: Vec<ReplayFrame> = frames(&played.chunks.concat()).collect();
    let frame_at = |tick| frames.iter().find(|frame| frame.board.round.tick >= tick).unwrap();
    let kills: Vec<_> = rounds.iter().flat_map(|round| &round.kills).collect();
    assert!(kills.len() > 20);
    for kill in &kills {
        let frame = frame_at(kill.tick);
        let line = frame.board.feed.iter().rfind(|line| line.victim == usize::from(kill.victim)).unwrap();
        assert_eq!((frame.board.round.tick - line.age, line.killer), (kill.tick, kill.killer.map(usize::from)));
        assert_eq!(line.head_shot, kill.head_shot);
    }

    for round in rounds {
        let starts_half = MatchLength::Short.starts_half(round.number);
        let wealth = [0, 1].map(|team| round.loadout[team] + round.credits[team]);
        assert!(
            wealth.iter().all(|&wealth| (wealth <= 5 * STARTING_CREDITS) == starts_half && wealth > 0),
            "{round:?}"
        );
        assert_eq!(frame_at(round.live_tick).board.round.phase, Phase::Live);
        assert_eq!(round.plant.is_some(), frame_at(round.end_tick).spike.state >= SpikeState::Planted);
        assert_eq!(round.defuse.is_some(), round.reason == "defuse");
    }
    for player in players {
        let strikes = || frames.iter().flat_map(|frame| &frame.strikes).filter(|strike| strike.attacker == player.seat);
        let count = |wanted: fn(Option<HitZone>) -> bool| strikes().filter(|strike| wanted(strike.zone)).count() as u32;
        assert_eq!(strikes().filter(|strike| strike.fatal).count() as u32, player.kills);
        assert_eq!(count(|zone| zone == Some(HitZone::Head)), player.head_hits);
        assert!((player.head_hits..=count(|zone| zone.is_some())).contains(&player.hits));
        assert_eq!(kills.iter().filter(|kill| usize::from(kill.victim) == player.seat).count() as u32, player.deaths);
    }
    let opened = rounds.iter().filter(|round| round.kills.iter().any(|kill| kill.killer.is_some()));
    assert_eq!(players.iter().map(|player| player.first_kills).sum::<u32>() as usize, opened.count());
}

#[test]
fn the_longest_and_wildest_match_fits_in_two_mebibytes_and_is_handed_over_in_small_chunks() {
    let (mut game, mut recording, mut stats) = (Match::new(2, &MAPS[0]), Recording::default(), MatchStats::default());
    let mut rng = random::stream(2, "frenzy", 0);
    let mut chunks = Vec::new();
    while game.winner().is_none() {
        game.tick(&random_commands(&mut rng));
        stats.record_tick(&game);
        recording.record_tick(&game, &stats);
        chunks.extend(recording.take_chunk().map(|chunk| chunk.bytes));
    }
    let roster = vec![RosterEntry { name: "𝒲".repeat(16), human: true, ..RosterEntry::default() }; SEATS];
    let result = stats.finish(&game, 2, game.winner().unwrap(), &roster, false);
    let header = replay::header(&MatchSetup { map: game.map().clone(), length: MatchLength::Full }, &result, &[]);
    let bytes = chunks.concat();

    assert_eq!(result.rounds.len(), 25);
    assert!((replay::MAX_BYTES * 3 / 4..=replay::MAX_BYTES).contains(&(header.len() + bytes.len())), "{}", bytes.len());
    assert!(chunks.iter().all(|chunk| chunk.len() <= 4096));
    let ticks: Vec<u32> = frames(&bytes).map(|frame| frame.board.round.tick).collect();
    assert!(ticks.windows(2).all(|pair| pair[1] - pair[0] <= 2 * TICKS_PER_SECOND));
    assert_eq!(ticks.last(), Some(&result.ticks));
}
