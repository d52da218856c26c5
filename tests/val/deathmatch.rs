//! Deathmatch maps, and how lively the bots make a match on them.

use super::bots::json;
use val::shooter::map::{Map, MapError};
use val::shooter::rules::mode::Mode;

fn yard(header: &str, side: usize) -> Result<std::sync::Arc<Map>, MapError> {
    let (wall, row) = ("#".repeat(side + 2), format!("#{}#\n", "a".repeat(side)));
    Map::load(&format!("{header}\n\na lane dock Yard\n\n{wall}\n{}{wall}", row.repeat(side)))
}

#[test]
fn a_deathmatch_map_needs_only_floor_and_is_no_spike_map() {
    let map = yard("Yard\nmode: deathmatch", 10).unwrap();
    assert!(map.supports(Mode::Deathmatch) && !map.supports(Mode::Spike));
    let refusal = |header, side| yard(header, side).unwrap_err().to_string();
    assert!(refusal("Yard\nmode: deathmatch", 9).contains("has 81 tiles of floor"));
    assert!(refusal("Yard", 10).contains("The attackers have no spawn zone"));
    assert!(refusal("Yard\nmode: golf", 10).contains("Write spike or deathmatch"));
}

#[test]
fn an_enemy_is_in_sight_soon_and_often() {
    let report = json("simulate --mode deathmatch --matches 1 --json");
    let figure = |name: &str| report[name].as_f64().unwrap();
    assert!(figure("median_first_sight_seconds") <= 5.0 && figure("in_sight_share") >= 0.35, "{report}");
    assert_eq!((&report["endings"]["kill_limit"], &report["stalls"]), (&1.into(), &0.into()), "{report}");
}
