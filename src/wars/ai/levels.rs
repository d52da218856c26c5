//! The difficulty ladder: eight settings of `marshal`'s planner.
//!
//! Each is set to take about four games in five from the one below, so a change to one moves both of its steps.

use super::engines::{EngineSpec, MARSHAL, Planner, spec};
use super::marshal::{Marshal, MarshalWeights, Style};

/// One local search, which looks at no replies.
const fn quick(candidates: u32, threat_percent: i32, style: Style) -> Planner {
    // Direct units that also fear threats would close up early, and then stand and wait. So they march further.
    let contact_hexes = if style.direct && threat_percent > 0 { 6 } else { MarshalWeights::TUNED.contact_hexes };
    Planner::Marshal(Marshal {
        candidates,
        restarts: 1,
        replies: 0,
        style,
        weights: MarshalWeights { threat_percent, contact_hexes, ..MarshalWeights::TUNED },
        advanced_weights: MarshalWeights { threat_percent, contact_hexes, ..MarshalWeights::ADVANCED },
        ..MARSHAL
    })
}

const HIT_AND_RUN: Style = Style { direct: true, ..Style::THOROUGH };
const CHARGE: Style = Style { hit_and_run: false, ..HIT_AND_RUN };
const FORGETFUL: Style = Style { forget_percent: 50, ..CHARGE };

const EXPERT: Marshal = Marshal {
    candidates: 450,
    restarts: 5,
    replies: 1000,
    refinements: 3000,
    weights: MarshalWeights::TUNED.expert(),
    advanced_weights: MarshalWeights::ADVANCED.expert(),
    ..MARSHAL
};

pub(super) static LEVELS: [EngineSpec; 8] = [
    spec("level-1", "Comes straight at you, and forgets to move half its army", quick(1, 0, FORGETFUL)),
    spec("level-2", "Charges with everything, blind to danger", quick(2, 0, CHARGE)),
    spec("level-3", "Shoots and steps back, but underrates your threats", quick(3, 25, HIT_AND_RUN)),
    spec("level-4", "Gangs up on units that stray", quick(16, 60, Style::THOROUGH)),
    spec("level-5", "Keeps out of your reach and strikes first", quick(54, 85, Style::THOROUGH)),
    spec(
        "level-6",
        "Checks your best reply before it moves",
        Planner::Marshal(Marshal { candidates: 220, restarts: 4, replies: 240, ..MARSHAL }),
    ),
    spec("level-7", "Weighs twenty plans against your best replies", Planner::Marshal(MARSHAL)),
    spec("level-8", "Reworks its turn until your best replies fail", Planner::Marshal(EXPERT)),
];

pub(super) static ROLLOUT: EngineSpec = spec("rollout", "", quick(300, 85, Style::THOROUGH));
pub(super) static COACH: EngineSpec =
    spec("coach", "", Planner::Marshal(Marshal { candidates: 6000, replies: 12_000, ..MARSHAL }));
