//! The coach: hints during a game, and a review after it. `docs/wars-coach.md` describes the method.
//!
//! It is given positions and events, never a game's dice or prizes. Its own dice come from fixed seeds, so a game always gets the same review.

mod comparison;
mod faults;
mod hint;
mod line;
mod review;
mod reviewer;
mod rollout;

pub use faults::Fault;
pub use hint::{Hint, Purpose};
pub use line::{Arrows, Line};
pub use review::{GoodTurn, GraphPoint, Mistake, Review, SideReview};
pub use reviewer::{MAX_GRAPH_POINTS, MAX_JUDGED_TURNS, Reviewer};

/// For the coach's own plans. It is not a game's search seed, which would tell how the computer will answer.
const PLAN_SEED: u64 = 0;
