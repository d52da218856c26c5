//! Writes the terminal's sentences as vectors, which `tests/js/wording-vectors.test.js` holds the page to.

use crate::committed::assert_committed;
use serde_json::json;
use val::shooter::clients::terminal::wording;
use val::shooter::protocol::command::CalloutKind;
use val::shooter::protocol::view::Round;
use val::shooter::rules::round::{Phase, RoundEndReason, Side};

#[test]
fn the_committed_wording_vectors_are_current() {
    let mut vectors = vec![json!({ "kind": "dead", "text": wording::DEAD_PROMPT })];
    for unready in 0..3 {
        vectors.push(json!({ "kind": "ready", "unready": unready, "text": wording::ready_prompt(unready) }));
    }
    for (&call, count) in CalloutKind::ALL.iter().flat_map(|call| [(call, 1), (call, 3)]) {
        let text = wording::callout(call, "Mid", count);
        vectors.push(json!({ "kind": "callout", "call": call, "place": "Mid", "count": count, "text": text }));
    }
    for &phase in Phase::ALL {
        for &side in Side::ALL {
            let text = wording::phase_start(&Round { phase, number: 7, ..Round::default() }, side);
            vectors.push(json!({ "kind": "start", "phase": phase, "number": 7, "side": side, "text": text }));
        }
    }
    let endings = RoundEndReason::ALL.iter().map(|&reason| (Phase::Over, reason));
    for (phase, reason) in endings.chain([(Phase::Result, RoundEndReason::Blast)]) {
        for (team, winner) in [(Some(0), 0), (Some(0), 1), (None, 1)] {
            let round = Round { phase, winner: Some(winner), reason: Some(reason), ..Round::default() };
            let text = wording::outcome(&round, team, [13, 9]);
            let round = json!({ "phase": phase, "winner": winner, "reason": reason });
            vectors.push(json!({ "kind": "outcome", "round": round, "team": team, "score": [13, 9], "text": text }));
        }
    }
    let lines: Vec<_> = vectors.iter().map(ToString::to_string).collect();
    assert_committed("tests/data/wording-vectors.json", &format!("[\n{}\n]\n", lines.join(",\n")));
}
