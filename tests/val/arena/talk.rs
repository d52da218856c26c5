use super::lobby::*;
use serde_json::json;

fn heard(lobby: &Lobby, client: usize) -> Vec<&str> {
    lobby[client].notices.iter().filter_map(|notice| notice["text"].as_str()).collect()
}

/// What seat 0 is called after asking for `name`, or why not.
fn named(name: &str) -> Result<String, String> {
    let mut lobby = Lobby::new();
    let [asker, other] = [0, 1].map(|visitor| lobby.join(visitor, visitor));
    lobby.ask(other, json!({"type": "name", "name": "Alice"})).ask(asker, json!({"type": "name", "name": name}));
    let shown = lobby[other].notices.last().unwrap()["roster"][0]["name"].as_str().unwrap().to_owned();
    lobby[asker].last_refusal().map_or(Ok(shown), |refusal| Err(refusal.to_owned()))
}

#[test]
fn a_name_is_tidied_as_people_type_it() {
    for (typed, shown) in [
        ("  Zoë \t K.\r\n", "Zoë K."),
        ("Ｂｏｂ", "Bob"),
        ("B\u{200b}o\u{202e}b\u{7}", "Bob"),
        ("李雷", "李雷"),
        (" ", "Player 1"),
    ] {
        assert_eq!(named(typed).as_deref(), Ok(shown));
    }
}

#[test]
fn a_name_cannot_be_markup_blank_or_long() {
    for name in ["<b>Bob</b>", "\u{1b}[2JBob", "\u{3164}", "\u{2800}x", "...", "seventeen letters"] {
        assert_eq!(named(name), Err("bad_name".to_owned()), "{name:?}");
    }
}

#[test]
fn a_name_cannot_pass_for_another_player_or_a_bot() {
    for name in
        ["ALICE", "\u{410}lice", "AIice", "A1ice", "Alicé", "Al ice.", "Ali\u{200d}ce", "GuII", "player 7", "Spectator"]
    {
        assert_eq!(named(name), Err("name_taken".to_owned()), "{name:?}");
    }
    assert_eq!(named("Alicia").as_deref(), Ok("Alicia"));
}

#[test]
fn a_name_and_a_speaker_number_survive_a_reload() {
    let mut lobby = Lobby::new();
    let first = lobby.join(0, 0);
    let second = lobby.ask(first, json!({"type": "name", "name": "Bob"})).leave(first).join(0, 0);
    let speaker = lobby[first].hello["roster"][0]["speaker"].as_u64().unwrap();
    assert_eq!(lobby[second].hello["roster"][0], json!({"name": "Bob", "human": true, "speaker": speaker}));
}

#[test]
fn chat_reaches_the_team_or_all_and_spectators_reach_only_spectators() {
    let mut lobby = Lobby::full();
    let [spectator, other_spectator] = [10, 11].map(|visitor| lobby.join(visitor, visitor));
    lobby.ask(0, json!({"type": "chat", "text": "team"})).ask(0, json!({"type": "chat", "text": "all", "to": "all"}));
    lobby.ask(spectator, json!({"type": "chat", "text": "psst", "to": "all"}));
    let (mate, enemy) = (2, 1);
    assert_eq!(
        [mate, enemy, other_spectator].map(|client| heard(&lobby, client)),
        [&["team", "all"][..], &["all"], &["all", "psst"]]
    );
}

#[test]
fn during_a_round_the_dead_reach_only_their_team() {
    let mut lobby = Lobby::new();
    let [dead, enemy] = [0, 1].map(|visitor| lobby.join(visitor, visitor));
    lobby
        .until(|lobby| lobby[dead].snapshot.link.can_take_over)
        .ask(dead, json!({"type": "chat", "text": "B", "to": "all"}));
    lobby.until_phase(Phase::Over).ask(dead, json!({"type": "chat", "text": "gg", "to": "all"}));
    assert_eq!((heard(&lobby, dead), heard(&lobby, enemy)), (vec!["B", "gg"], vec!["gg"]));
}

#[test]
fn chat_stays_one_inert_line_of_bounded_length_and_rate() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    let zalgo = format!("x{}", "\u{30d}".repeat(50));
    for text in ["<b>hi</b>\r\n\u{1b}[2J\u{9b}\u{202e}there", &zalgo, "\u{200b} ", &"a".repeat(201)] {
        lobby.ask(0, json!({"type": "chat", "text": text}));
    }
    assert_eq!(heard(&lobby, 0), ["<b>hi</b> [2Jthere", "x\u{30d}\u{30d}\u{30d}"]);
    assert_eq!(lobby[0].last_refusal(), Some("long_chat"));

    (0..10).for_each(|_| _ = lobby.ask(0, json!({"type": "chat", "text": "spam"})));
    assert_eq!((heard(&lobby, 0).len(), lobby[0].last_refusal()), (5, Some("too_fast")));
    let again = lobby.leave(0).join(0, 0);
    assert_eq!(lobby.ask(again, json!({"type": "chat", "text": "spam"}))[again].last_refusal(), Some("too_fast"));
}

#[test]
fn a_ping_is_shown_to_the_team_alone_for_a_while() {
    let mut lobby = Lobby::full();
    let site = lobby[0].hello["map"]["places"][2]["centre"].clone();
    lobby.ask(0, json!({"type": "ping", "x": site["x"], "y": site["y"]}));
    let (mate, enemy) = (&lobby[2].snapshot.view, &lobby[1].snapshot.view);
    assert_eq!((json!(mate.pings[0].position()), enemy.pings.len()), (site, 0));
    assert!(mate.callouts.iter().any(|callout| (callout.seat, callout.place) == (0, 2)));
    assert_eq!(lobby.run(seconds(7))[2].snapshot.view.pings, []);
    assert_eq!(lobby.ask(0, json!({"type": "ping", "x": i32::MIN, "y": 0}))[0].last_refusal(), Some("unknown_place"));
}
