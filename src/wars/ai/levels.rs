//! The difficulty ladder: eight settings of `marshal`'s planner.

use super::engines::{EngineSpec, MARSHAL, Planner, spec};
use super::marshal::{Marshal, MarshalWeights};

const fn quick(candidates: u32, threat_percent: i32) -> Planner {
    let weights = MarshalWeights { threat_percent, ..MarshalWeights::TUNED };
    Planner::Marshal(Marshal {
        candidates,
        restarts: 1,
        replies: 0,
        weights,
        advanced_weights: MarshalWeights { threat_percent, ..MarshalWeights::ADVANCED },
        ..MARSHAL
    })
}

pub(super) static LEVELS: [EngineSpec; 8] = [
    spec("level-1", "Marches straight at you and shoots whatever it meets", quick(1, 0)),
    spec("level-2", "Picks its targets, but walks into danger", quick(4, 0)),
    spec("level-3", "Sees some of your threats and misses others", quick(8, 40)),
    spec("level-4", "Gangs up on units that stray", quick(24, 60)),
    spec("level-5", "Keeps out of your reach and strikes first", quick(100, 85)),
    spec(
        "level-6",
        "Checks your best reply before it moves",
        Planner::Marshal(Marshal { candidates: 500, restarts: 6, replies: 600, ..MARSHAL }),
    ),
    spec("level-7", "Sets traps and trades well", Planner::Marshal(MARSHAL)),
    spec(
        "level-8",
        "Plays each fight out in its head before it starts one",
        Planner::Marshal(Marshal { candidates: 6000, replies: 12_000, ..MARSHAL }),
    ),
];

pub(super) static ROLLOUT: EngineSpec = spec("rollout", "", quick(300, 85));
pub(super) static COACH: EngineSpec =
    spec("coach", "", Planner::Marshal(Marshal { candidates: 6000, replies: 12_000, ..MARSHAL }));
