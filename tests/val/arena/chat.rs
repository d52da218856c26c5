//! Chat and pings: audiences, sanitising, rate limits and speaker numbers.

use super::lobby::*;
use serde_json::json;
use val::shooter::arena::Host;
use val::shooter::protocol::sanitize;

fn heard(lobby: &Lobby, client: usize) -> Vec<&str> {
    lobby[client].notices.iter().filter_map(|notice| notice["text"].as_str()).collect()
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

fn say(lobby: &mut Lobby, client: usize, text: &str) {
    lobby.ask(client, json!({"type": "chat", "text": text, "to": "all"}));
}

fn speakers(lobby: &Lobby, client: usize) -> Vec<u64> {
    lobby[client].notices.iter().filter_map(|notice| notice["speaker"].as_u64()).collect()
}

#[test]
fn sentences_in_living_languages_pass_unchanged() {
    for sentence in [
        "ကျော် မြွှို့ ကျွန်ုပ်တို့",
        "می\u{200c}خواهم بروم\u{200f}!",
        "\u{200f}בְּרֵאשִׁ֖ית שָּֽׁ֑",
        "ខ្ញុំ\u{200b}ស្រឡាញ់\u{200b}អ្នក",
        "ཧྐྵྨླྺྼྻྂ བསྒྲུབས།",
        "হ\u{9df} അവന്\u{200d} ที่นี่น้ำ",
        "Prêt\u{202f}? Oui\u{a0}!",
        "行こう\u{3000}Ｂサイト！",
        "1️⃣ ❤️‍🔥 👩🏽‍❤️‍💋‍👨🏿 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f} \u{1faff}",
    ] {
        assert_eq!(sanitize(sentence), sentence);
    }
}

#[test]
fn towers_of_marks_and_hidden_text_are_removed() {
    assert_eq!(sanitize(&format!("ก{}", "\u{e49}".repeat(40))).chars().count(), 5);
    assert_eq!(sanitize(&format!("x{}", "\u{30d}\u{200d}".repeat(40))).matches('\u{30d}').count(), 3);
    assert_eq!(sanitize("a\u{e0068}\u{e0069}\u{2066}\u{feff}\u{3164}\u{e000}b"), "ab");
    assert_eq!(sanitize("\u{200d}\u{200f} \u{fe0f}"), "");
}

#[test]
fn a_line_is_measured_in_the_characters_that_a_reader_sees() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    [200, 201].into_iter().for_each(|count| say(&mut lobby, 0, &"👍🏽".repeat(count)));
    assert_eq!((heard(&lobby, 0), lobby[0].last_refusal()), (vec![&*"👍🏽".repeat(200)], Some("long_chat")));
}

#[test]
fn a_line_written_for_another_audience_is_refused() {
    let mut lobby = Lobby::full();
    let spectator = lobby.join(10, 10);
    for (client, line) in [
        (0, json!({"type": "chat", "text": "old team", "team": 1, "id": 7})),
        (0, json!({"type": "chat", "text": "was watching", "to": "spectators", "id": 8})),
        (spectator, json!({"type": "chat", "text": "was playing", "team": 0, "id": 9})),
    ] {
        let refusal = lobby.ask(client, line.clone())[client].notices.last().unwrap();
        assert_eq!((&refusal["refusal"], &refusal["id"]), (&json!("audience_changed"), &line["id"]));
    }
    lobby.ask(0, json!({"type": "chat", "text": "this team", "team": 0, "id": 10}));
    assert_eq!((heard(&lobby, 2), heard(&lobby, spectator)), (vec!["this team"], vec![]));
    assert_eq!([0, 2].map(|client| lobby[client].notices.last().unwrap()["id"].as_u64()), [Some(10), None]);
}

#[test]
fn reconnecting_with_a_new_cookie_or_none_keeps_the_speaker_and_the_rate_limit() {
    let address = Some([192, 0, 2, 1].into());
    for (mut lobby, address, has_cookies) in [
        (Lobby::new(), address, true),
        (Lobby::new(), address, false),
        (Lobby::new(), None, false),
        (Lobby::room(Host::FirstVisitor), address, true),
    ] {
        let listener = lobby.join(0, 0);
        for cookie in 1..6 {
            let rude = lobby.join_as(Visitor {
                session: has_cookies.then_some(cookie),
                address,
                unlisted_proxy: None,
                format: Format::Binary,
            });
            (0..5).for_each(|_| say(&mut lobby, rude, "spam"));
            lobby.leave(rude);
        }
        let speakers = speakers(&lobby, listener);
        assert_eq!(speakers, [speakers[0]; 5]);
    }
}

#[test]
fn new_cookies_from_an_unknown_address_get_no_new_rate_limit() {
    let mut lobby = Lobby::new();
    let listener = lobby.join(0, 0);
    for cookie in 1..6 {
        let rude = lobby.join_as(Visitor {
            session: Some(cookie),
            address: None,
            unlisted_proxy: None,
            format: Format::Binary,
        });
        (0..5).for_each(|_| say(&mut lobby, rude, "spam"));
        lobby.leave(rude);
    }
    assert_eq!(heard(&lobby, listener).len(), 5);
}

#[test]
fn a_speaker_number_outlasts_an_absence_and_a_new_address() {
    let mut lobby = Lobby::new();
    let [listener, rude] = [0, 1].map(|visitor| lobby.join(visitor, visitor));
    say(&mut lobby, rude, "before");
    lobby.leave(rude).now += std::time::Duration::from_secs(600);
    let [stranger, rude] = [lobby.run(32).join(2, 2), lobby.join(1, 3)];
    say(&mut lobby, rude, "after");
    say(&mut lobby, stranger, "hello");
    let [before, after, stranger] = speakers(&lobby, listener)[..] else { panic!("three lines") };
    assert!(before == after && before != stranger);
}

#[test]
fn friends_at_one_address_in_a_room_are_muted_separately() {
    let mut lobby = Lobby::room(Host::FirstVisitor);
    [0, 1].map(|cookie| lobby.join(cookie, 0)).into_iter().for_each(|friend| say(&mut lobby, friend, "hi"));
    assert_ne!(speakers(&lobby, 0)[0], speakers(&lobby, 0)[1]);
}

#[test]
fn spectators_who_flood_do_not_silence_the_others() {
    for addresses in [1, 8] {
        let mut lobby = Lobby::full();
        let polite = lobby.join(10, 10);
        let flooders: Vec<_> = (0..8).map(|index| lobby.join(20 + index, 20 + index % addresses)).collect();
        for _ in 0..10 {
            flooders.iter().for_each(|&flooder| say(&mut lobby, flooder, "spam"));
        }
        say(&mut lobby, polite, "hello");
        let lines = heard(&lobby, polite);
        assert_eq!(lines.last(), Some(&"hello"));
        assert!(addresses > 1 || lines.len() == 7, "one address has one rate limit: {}", lines.len());
    }
}
