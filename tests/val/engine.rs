//! Property tests for the geometry, the grid, tile sets, shadow casting and the codec.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use val::engine::codec::{self, DecodeError};
use val::engine::deduplicator::{Deduplicator, Delivery, StreamPosition};
use val::engine::field_of_view::visible_from;
use val::engine::geometry::{SINE_ONE, Vec2, sine, turn_between};
use val::engine::grid::{Grid, TILE, Tile};
use val::engine::movement::PHYSICS;
use val::engine::random;
use val::engine::tile_set::TileSet;
use val::shooter::map::MAPS;
use val::shooter::protocol::Input;
use val::{frame, record};

record! {
    pub struct Mover {
        x: i32 => drifts(),
        tag: Option<u8>,
        id: u8 => key(),
    }
}

record! {
    pub struct Event {
        size: i32,
    }
}

frame! {
    pub struct World {
        leader: Mover,
        movers: Vec<Mover>,
        events: Vec<Event>,
    }
}

fn worlds() -> impl Strategy<Value = World> {
    let int = || prop_oneof![-3..3, any::<i32>(), Just(i32::MIN)];
    let movers = prop::collection::btree_map(0..6u8, (int(), any::<Option<u8>>()), 0..6);
    (int(), movers, prop::collection::vec(int(), 0..3)).prop_map(|(x, movers, events)| World {
        leader: Mover { x, ..Mover::default() },
        movers: movers.into_iter().map(|(id, (x, tag))| Mover { x, tag, id }).collect(),
        events: events.into_iter().map(|size| Event { size }).collect(),
    })
}

fn open_points() -> impl Strategy<Value = Vec2> {
    let grid = &MAPS[0].grid;
    let slack = TILE / 2 - PHYSICS.radius;
    let tiles = prop::sample::select(grid.tiles().filter(|&tile| !grid.is_solid(tile)).collect::<Vec<_>>());
    (tiles, -slack..slack, -slack..slack).prop_map(|(tile, x, y)| tile.centre() + Vec2::new(x, y))
}

/// A quarter of a tile apart, so that lines often run along an edge or through a corner.
fn lattice_points() -> impl Strategy<Value = Vec2> {
    (0..=20, 0..=20).prop_map(|(x, y)| Vec2::new(x * TILE / 4, y * TILE / 4))
}

/// Grids of one to three words a row, from empty to half solid.
fn grids() -> impl Strategy<Value = Grid> {
    let columns = prop_oneof![1..20, 62..67, 126..131];
    (columns, 1..16, 0..50u32, any::<u64>()).prop_map(|(columns, rows, solid_percent, seed)| {
        let mut rng = random::stream(seed, "grid", 0);
        let solid: Vec<bool> = (0..columns * rows).map(|_| rng.random_ratio(solid_percent, 100)).collect();
        Grid::new(columns, rows, |tile| solid[(tile.row * columns + tile.column) as usize])
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_sine_table_is_accurate_to_3_parts_in_65536(angle: u16) {
        let exact = (f64::from(angle) / 65_536.0 * std::f64::consts::TAU).sin() * f64::from(SINE_ONE);
        prop_assert!((f64::from(sine(angle)) - exact).abs() < 3.0);
    }

    #[test]
    fn a_length_is_the_exact_integer_root(x in -(1 << 24)..1 << 24, y in prop_oneof![-2..2, -(1 << 24)..1 << 24]) {
        let vector = Vec2::new(x, y);
        prop_assert_eq!(i64::from(vector.length()), vector.dot(vector).isqrt());
    }

    #[test]
    fn a_vector_gives_back_its_angle(angle: u16) {
        prop_assert!(turn_between(angle, Vec2::from_angle(angle, 500_000).angle()).abs() <= 1);
    }

    #[test]
    fn a_raycast_stops_on_the_first_solid_tile(from in open_points(), to in open_points()) {
        let grid = &MAPS[0].grid;
        let hit = grid.raycast(from, to);
        let end = hit.map_or(to, |hit| hit.point);
        prop_assert!(hit.is_none_or(|hit| grid.is_solid(hit.tile) && hit.tile.nearest_point(end).within(2, end)));
        let deep_in_a_wall = |point: Vec2| [-2, 2].iter().all(|&x| [-2, 2].iter().all(|&y| grid.is_solid(Tile::at(point + Vec2::new(x, y)))));
        prop_assert!((0..1000).all(|step| !deep_in_a_wall(from + (end - from).scaled(step, 1000))));
    }

    #[test]
    fn a_line_that_crosses_a_tile_is_stopped_by_it(from in lattice_points(), to in lattice_points()) {
        let wall = Tile::new(2, 2);
        let grid = Grid::new(6, 6, |tile| tile == wall);
        let is_inside = |point: Vec2| (point.x - wall.centre().x).abs().max((point.y - wall.centre().y).abs()) < TILE / 2 - 1;
        let passes_inside = (0..=1000).any(|step| is_inside(from + (to - from).scaled(step, 1000)));
        prop_assume!(Tile::at(from) != wall && from != to);
        prop_assert_eq!(wall.is_crossed(from, to), passes_inside);
        prop_assert!(!passes_inside || grid.obstacle(from, to) == Some(wall));
    }

    #[test]
    fn shadow_casting_sees_exactly_what_rays_do(grid in grids(), pick: prop::sample::Index) {
        let open: Vec<Tile> = grid.open().iter().collect();
        prop_assume!(!open.is_empty());
        let eye = *pick.get(&open);
        prop_assert_eq!(visible_from(&grid, eye), grid.open().filter(|tile| grid.is_clear(eye.centre(), tile.centre())));
    }

    #[test]
    fn a_tile_set_grows_by_its_neighbours_and_never_wraps(grid in grids()) {
        let everything = TileSet::from_fn(grid.columns(), grid.rows(), |_| true);
        let walls = &everything - grid.open();
        prop_assert!(walls.iter().eq(grid.tiles().filter(|&tile| grid.is_solid(tile))));
        let touches = |tile: &Tile| walls.contains(*tile) || tile.neighbours().iter().any(|&side| walls.contains(side));
        prop_assert!(walls.grown_within(&everything).iter().eq(grid.tiles().filter(touches)));
    }

    #[test]
    fn any_run_of_frames_decodes_to_itself(frames in prop::collection::vec(worlds(), 1..12)) {
        let (mut written, mut read, mut bytes) = Default::default();
        for frame in frames {
            codec::encode(&frame, &mut written, &mut bytes);
            prop_assert_eq!(codec::decode(&bytes, &mut read), Ok(frame));
        }
    }

    #[test]
    fn random_bytes_that_decode_survive_a_round_trip(junk in prop::collection::vec(any::<u8>(), 0..4)) {
        let mut bytes = Vec::new();
        if let Ok(input) = codec::decode::<Input>(&junk, &mut Default::default()) {
            codec::encode(&input, &mut Default::default(), &mut bytes);
            prop_assert_eq!(codec::decode(&bytes, &mut Default::default()), Ok(input));
        }
    }
}

#[test]
fn steady_motion_costs_one_byte_a_frame() {
    let (mut memory, mut bytes) = Default::default();
    for tick in 0..3 {
        let movers = (0..6).map(|id| Mover { x: 1000 + tick * 432, tag: Some(1), id }).collect();
        codec::encode(&World { movers, ..World::default() }, &mut memory, &mut bytes);
    }
    assert_eq!(bytes.len(), 1);
}

#[test]
fn each_kind_of_bad_message_gets_its_own_error() {
    let error = |bytes: &[u8]| codec::decode::<Input>(bytes, &mut Default::default()).unwrap_err();
    assert_eq!(error(&[]), DecodeError::Truncated);
    assert_eq!(error(&[0, 0]), DecodeError::Trailing);
    assert_eq!(error(&[1, 0, 0, 0, 0]), DecodeError::Overflow);
    assert_eq!(error(&[0b1101]), DecodeError::UnknownField);
    assert_eq!(error(&[0b1111]), DecodeError::OutOfRange("sequence"));
    let endless = [[0b0101_0110].as_slice(), &[0b0101_0101; 400]].concat();
    assert_eq!(codec::decode::<World>(&endless, &mut Default::default()), Err(DecodeError::LongList));
}

#[test]
fn two_sockets_in_any_interleaving_give_each_message_once_and_in_order() {
    const MESSAGES: usize = 40;
    for seed in 0..500 {
        let mut rng = random::stream(seed, "sockets", 0);
        let (joined_at, share_of_first) = (rng.random_range(0..MESSAGES), rng.random_range(0.1..0.9));
        let mut merged = Deduplicator::default();
        let mut sockets = [(StreamPosition::START, 0..MESSAGES), (StreamPosition::UNKNOWN, joined_at..MESSAGES)];
        assert_eq!(merged.classify(&mut sockets[1].0, joined_at.to_string().as_bytes()), Delivery::Redundant);
        let mut taken = Vec::new();
        while sockets.iter().any(|(_, unread)| !unread.is_empty()) {
            let (position, unread) = &mut sockets[usize::from(!rng.random_bool(share_of_first))];
            taken.extend(unread.next().filter(|_| merged.classify(position, b"") == Delivery::Next));
        }
        assert_eq!(taken, Vec::from_iter(0..MESSAGES), "seed {seed}");
    }
}
