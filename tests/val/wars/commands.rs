//! `val wars`, as the real binary.

use serde_json::{Value, from_str, from_value};
use std::io::Write;
use std::process::{Command, Stdio};
use val::wars::maps::Map;
use val::wars::rules::{Order, RuleSet, Side};
use val::wars::{Game, Setup};

/// Its output, or else its complaint.
fn wars(arguments: &str, threads: u8, input: impl AsRef<[u8]>) -> Result<String, String> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_val"))
        .arg("wars")
        .args(arguments.split(' '))
        .env("RAYON_NUM_THREADS", threads.to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn report(arguments: &str, threads: u8) -> Value {
    from_str(&wars(arguments, threads, "").unwrap()).unwrap()
}

#[test]
fn simulate_gives_one_digest_on_any_number_of_threads() {
    let run = |seed, threads| {
        report(&format!("simulate --map mirror8 --ai feint@0.1 --matches 3 --seed {seed} --json"), threads)
    };
    let first = run(1, 1);
    assert_eq!((&first["matches"], first["candidates"].as_u64() > Some(0)), (&3.into(), true));
    assert_eq!(first, run(1, 3));
    assert_ne!(first["digest"], run(2, 1)["digest"]);
}

#[test]
fn an_engine_against_itself_shows_no_measurable_difference() {
    let text = wars("tournament feint@0.1 feint@0.1 --map mirror8 --seeds 2", 2, "").unwrap();
    assert!(text.contains("took 50.0% of 4 games") && text.ends_with("no measurable difference\n"), "{text}");
}

#[test]
fn even_compute_widens_only_the_cheaper_engine() {
    let report = report("tournament marshal@0.3 feint@0.02 --map mirror8 --seeds 1 --even-compute --json", 2);
    assert_eq!((&report["games"], &report["widths"][0]), (&2.into(), &0.3.into()));
    assert!(report["widths"][1].as_f64() > Some(0.02), "{report}");
    assert!(["share", "low", "high", "compute_ratio"].iter().all(|&field| report[field].is_f64()), "{report}");
}

#[test]
fn plan_reads_its_own_example_and_gives_legal_orders() {
    let example = wars("plan --example crown14", 1, "").unwrap();
    let plan: Value = from_str(&wars("plan --ai feint", 1, &example).unwrap()).unwrap();
    let mut game = Game::new(Setup {
        map: Map::Crown14,
        map_seed: None,
        rules: RuleSet::CLASSIC,
        dice_seed: 1,
        computers_only: false,
    });
    for order in from_value::<Vec<Order>>(plan["orders"].clone()).unwrap() {
        game.play(Side::South, order).unwrap();
    }
    assert_eq!((game.position().to_move(), &plan["candidates"]), (Side::North, &2140.into()));
}

#[test]
fn plan_reads_the_position_in_the_docs() {
    let docs = include_str!("../../../docs/wars.md");
    let position = docs.split("```json").nth(1).unwrap().split("```").next().unwrap();
    assert!(wars("plan", 1, position).unwrap().contains(r#""do":"attack""#));
}

#[test]
fn a_bad_position_or_name_is_explained() {
    let unit = |fields| format!(r#"{{"rows": ["gg"], "units": [{{"side": "south", {fields}}}]}}"#);
    for (arguments, input, says) in [
        ("plan", unit(r#""kind": "Tank", "at": [0, 0]"#), "units[0].kind: unknown variant `Tank`"),
        ("plan", unit(r#""kind": "Pike", "at": [0, -1]"#), "units[0].at: [0, -1] is off the board"),
        ("plan", unit(r#""kind": "Pike", "at": [0, 0], "hp": 9"#), "units[0].hp: a Pike has at most 4"),
        ("plan", unit(r#""kind": "Pike""#), "units[0]: missing field `at`"),
        ("plan", unit(r#""kind": "Pike", "at": [0, 0]"#), "units: each side needs a living unit"),
        ("simulate --ai deep", String::new(), "choose from marshal-easy, marshal,"),
        ("simulate --ai feint@0", String::new(), "a width is a number from 0.01 to 1000"),
        ("simulate --map moon", String::new(), "mirror8, rotor12x18"),
    ] {
        let complaint = wars(arguments, 1, &input).unwrap_err();
        assert!(complaint.contains(says), "{complaint}");
    }
}

#[test]
fn maps_and_engines_are_named_in_any_letter_case() {
    let simulate = |map, ai| report(&format!("simulate --map {map} --ai {ai} --matches 1 --json"), 1);
    let expected = simulate("ford10", "marshal-easy");
    assert_eq!(simulate("Ford10", "Marshal-Easy"), expected);
    assert_eq!(simulate("two-fords", "MARSHAL_EASY@1"), expected);
    assert_eq!(wars("plan --example FORD10", 1, "").unwrap(), wars("plan --example ford10", 1, "").unwrap());
}

#[test]
fn plan_reads_a_position_as_windows_saves_it_and_as_people_type_it() {
    let plan = |input: &[u8]| wars("plan --ai Feint@0.1", 1, input).unwrap();
    let example = wars("plan --example mirror8", 1, "").unwrap();
    let with_mark = format!("\u{feff}{}", example.replace(',', ",\r\n"));
    let utf16: Vec<_> = with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let retyped = example.replace("south", "South").replace("Pike", "pike").replace("gg", "GG");
    let expected = plan(example.as_bytes());
    for variant in [with_mark.as_bytes(), &utf16, retyped.as_bytes()] {
        assert_eq!(plan(variant), expected);
    }
}

#[test]
fn a_tournament_on_several_maps_adds_up_the_tournaments_on_each() {
    let run = |maps| report(&format!("tournament level-3 level-2 --map {maps} --rules advanced --seeds 3 --json"), 2);
    let [both, first, second] = ["mirror8,tinder10", "mirror8", "tinder10"].map(run);
    assert_eq!(both["games"], 12);
    assert_eq!(both["points_by_map"], serde_json::json!([first["points_by_map"][0], second["points_by_map"][0]]));
    assert_eq!(both["turns"].as_u64(), first["turns"].as_u64().zip(second["turns"].as_u64()).map(|(a, b)| a + b));
    assert!(wars("tournament feint feint --map ford10,ford10", 1, "").unwrap_err().contains("named twice"));
}

#[test]
fn puzzle_prints_a_day_with_its_solution_only_if_asked_and_refuses_the_future() {
    let text = wars("puzzle --date 2025-01-03", 1, "").unwrap();
    assert!(text.starts_with("Puzzle 3, 2025-01-03: Make way\nDestroy the marked") && !text.contains("Solution"));
    assert!(wars("puzzle --date 2025-01-03 --solution", 1, "").unwrap().contains("\n4. The "));
    let puzzle = report("puzzle --date 2025-01-03 --json --solution", 1);
    let mut game = super::game(&puzzle["position"], 1);
    for order in from_value::<Vec<Order>>(puzzle["solution"].clone()).unwrap() {
        let _ = game.play(Side::South, order);
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Side::South));
    assert!(wars("puzzle --date 2025-01-03 --survey 9", 1, "").unwrap().contains("3 days, of which 0"));
    assert!(wars("puzzle --date 2200-01-01", 1, "").unwrap_err().contains("not out yet"));
}
