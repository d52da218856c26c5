//! Improves the chosen turn against the enemy's real replies, where the first search knew only the threat map.
//!
//! It is local search with alpha-beta cutoffs. A variation of the best turn is dropped as soon as one reply makes it no
//! better, and the replies that refuted earlier variations are tried first (the killer heuristic). So most variations
//! cost a few candidates, and only a promising one gets a whole search for its reply.

use super::finalist::{Finalist, outcome};
use super::local_search::LocalSearch;
use super::turn::Turn;
use crate::wars::ai::{Cancelled, RandomChoice, Search};
use std::collections::BTreeSet;

/// The replies that a variation must withstand, for each enemy unit, to replace the best turn.
const PROOF_REPLIES: usize = 40;
const MAX_KILLERS: usize = 4;
/// A variation whose static score is this much worse than the best turn's is not searched.
const MAX_SCORE_DROP: i32 = 600;
/// Each variation is the best of this many.
const VARIATIONS: usize = 3;

/// `candidates` is the budget for variations and replies together.
pub fn refine<'a>(
    mut best: Finalist<'a>,
    own: &mut LocalSearch<'a>,
    candidates: usize,
    search: &mut Search,
) -> Result<Finalist<'a>, Cancelled> {
    let influence = own.evaluator().influence;
    let start = &own.evaluator().start;
    let proof = PROOF_REPLIES * start.mobile_units(start.to_move().other()).len();
    let end = search.candidates + candidates as u64;
    let mut killers: Vec<Turn> = best.best_reply().into_iter().cloned().collect();
    let mut tried = BTreeSet::from([best.outcome]);
    while search.candidates < end && !killers.is_empty() {
        let threat_percent = search.rng.below(influence.weights.threat_percent as usize * 3 / 2 + 1) as i32;
        own.vary(&best.turn, threat_percent, VARIATIONS, search)?;
        let (turn, after) = own.finish();
        if turn.score < best.turn.score - MAX_SCORE_DROP || !tried.insert(outcome(&after)) {
            continue;
        }
        let mut rival = Finalist::new(turn, after, influence);
        let mut refuted_by = None;
        for (index, killer) in killers.iter().enumerate() {
            rival.try_reply(killer, search)?;
            if rival.value() <= best.value() {
                refuted_by = Some(index);
                break;
            }
        }
        if let Some(index) = refuted_by {
            killers[..=index].rotate_right(1);
            continue;
        }
        for _ in 0..proof {
            rival.search_replies(1, search)?;
            if rival.value() <= best.value() {
                break;
            }
        }
        if let Some(reply) = rival.best_reply() {
            // A new reply may be just as good against the best turn, which must not owe its place to missing it.
            best.try_reply(reply, search)?;
            killers.insert(0, reply.clone());
            killers.truncate(MAX_KILLERS);
        }
        if rival.value() > best.value() {
            best = rival;
        }
    }
    Ok(best)
}
