//! Chat and pings: audiences, sanitising, rate limits and speaker numbers.

use super::harness::*;
use serde_json::json;
use val::shooter::arena::Host;
use val::shooter::protocol::sanitize;

fn heard(game: &TestMatch, client: usize) -> Vec<&str> {
    game[client].notices.iter().filter_map(|notice| notice["text"].as_str()).collect()
}

#[test]
fn chat_reaches_the_team_or_all_and_spectators_reach_only_spectators() {
    let mut game = TestMatch::full();
    let [spectator, other_spectator] = [10, 11].map(|visitor| game.join(visitor, visitor));
    game.request(0, json!({"type": "chat", "text": "team"}))
        .request(0, json!({"type": "chat", "text": "all", "to": "all"}));
    game.request(spectator, json!({"type": "chat", "text": "psst", "to": "all"}));
    let (teammate, enemy) = (2, 1);
    assert_eq!(
        [teammate, enemy, other_spectator].map(|client| heard(&game, client)),
        [&["team", "all"][..], &["all"], &["all", "psst"]]
    );
}

#[test]
fn during_a_round_the_dead_reach_only_their_team() {
    let mut game = TestMatch::new();
    let [dead, enemy] = [0, 1].map(|visitor| game.join(visitor, visitor));
    game.until(|game| game[dead].snapshot.link.can_take_over)
        .request(dead, json!({"type": "chat", "text": "B", "to": "all"}));
    game.until_phase(Phase::Over).request(dead, json!({"type": "chat", "text": "gg", "to": "all"}));
    assert_eq!((heard(&game, dead), heard(&game, enemy)), (vec!["B", "gg"], vec!["gg"]));
}

#[test]
fn chat_stays_one_inert_line_of_bounded_length_and_rate() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    let zalgo = format!("x{}", "\u{30d}".repeat(50));
    for text in ["<b>hi</b>\r\n\u{1b}[2J\u{9b}\u{202e}there", &zalgo, "\u{200b} ", &"a".repeat(201)] {
        game.request(0, json!({"type": "chat", "text": text}));
    }
    assert_eq!(heard(&game, 0), ["<b>hi</b> [2Jthere", "x\u{30d}\u{30d}\u{30d}"]);
    assert_eq!(game[0].last_refusal(), Some("long_chat"));

    (0..10).for_each(|_| _ = game.request(0, json!({"type": "chat", "text": "spam"})));
    assert_eq!((heard(&game, 0).len(), game[0].last_refusal()), (5, Some("too_fast")));
    let again = game.leave(0).join(0, 0);
    assert_eq!(game.request(again, json!({"type": "chat", "text": "spam"}))[again].last_refusal(), Some("too_fast"));
}

#[test]
fn a_ping_is_shown_to_the_team_alone_for_a_while() {
    let mut game = TestMatch::full();
    let site = game[0].hello["map"]["places"][2]["centre"].clone();
    game.request(0, json!({"type": "ping", "x": site["x"], "y": site["y"]}));
    let (teammate, enemy) = (&game[2].snapshot.view, &game[1].snapshot.view);
    assert_eq!((json!(teammate.pings[0].position()), enemy.pings.len()), (site, 0));
    assert!(teammate.callouts.iter().any(|callout| (callout.seat, callout.place) == (0, 2)));
    assert_eq!(game.run(seconds(7))[2].snapshot.view.pings, []);
    assert_eq!(
        game.request(0, json!({"type": "ping", "x": i32::MIN, "y": 0}))[0].last_refusal(),
        Some("unknown_place")
    );
}

fn say(game: &mut TestMatch, client: usize, text: &str) {
    game.request(client, json!({"type": "chat", "text": text, "to": "all"}));
}

fn speakers(game: &TestMatch, client: usize) -> Vec<u64> {
    game[client].notices.iter().filter_map(|notice| notice["speaker"].as_u64()).collect()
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
    let mut game = TestMatch::new();
    game.join(0, 0);
    [200, 201].into_iter().for_each(|count| say(&mut game, 0, &"👍🏽".repeat(count)));
    assert_eq!((heard(&game, 0), game[0].last_refusal()), (vec![&*"👍🏽".repeat(200)], Some("long_chat")));
}

#[test]
fn a_line_written_for_another_audience_is_refused() {
    let mut game = TestMatch::full();
    let spectator = game.join(10, 10);
    for (client, line) in [
        (0, json!({"type": "chat", "text": "old team", "team": 1, "id": 7})),
        (0, json!({"type": "chat", "text": "was watching", "to": "spectators", "id": 8})),
        (spectator, json!({"type": "chat", "text": "was playing", "team": 0, "id": 9})),
    ] {
        let refusal = game.request(client, line.clone())[client].notices.last().unwrap();
        assert_eq!((&refusal["refusal"], &refusal["id"]), (&json!("audience_changed"), &line["id"]));
    }
    game.request(0, json!({"type": "chat", "text": "this team", "team": 0, "id": 10}));
    assert_eq!((heard(&game, 2), heard(&game, spectator)), (vec!["this team"], vec![]));
    assert_eq!([0, 2].map(|client| game[client].notices.last().unwrap()["id"].as_u64()), [Some(10), None]);
}

#[test]
fn reconnecting_with_a_new_cookie_or_none_keeps_the_speaker_and_the_rate_limit() {
    let address = Some([192, 0, 2, 1].into());
    for (mut game, address, has_cookies) in [
        (TestMatch::new(), address, true),
        (TestMatch::new(), address, false),
        (TestMatch::new(), None, false),
        (TestMatch::room(Host::FirstVisitor), address, true),
    ] {
        let listener = game.join(0, 0);
        for cookie in 1..6 {
            let rude = game.join_as(Visitor {
                session: has_cookies.then_some(cookie),
                address,
                unlisted_proxy: None,
                format: Format::Binary,
            });
            (0..5).for_each(|_| say(&mut game, rude, "spam"));
            game.leave(rude);
        }
        let speakers = speakers(&game, listener);
        assert_eq!(speakers, [speakers[0]; 5]);
    }
}

#[test]
fn new_cookies_from_an_unknown_address_get_no_new_rate_limit() {
    let mut game = TestMatch::new();
    let listener = game.join(0, 0);
    for cookie in 1..6 {
        let rude = game.join_as(Visitor {
            session: Some(cookie),
            address: None,
            unlisted_proxy: None,
            format: Format::Binary,
        });
        (0..5).for_each(|_| say(&mut game, rude, "spam"));
        game.leave(rude);
    }
    assert_eq!(heard(&game, listener).len(), 5);
}

#[test]
fn a_speaker_number_outlasts_an_absence_and_a_new_address() {
    let mut game = TestMatch::new();
    let [listener, rude] = [0, 1].map(|visitor| game.join(visitor, visitor));
    say(&mut game, rude, "before");
    game.leave(rude).now += std::time::Duration::from_secs(600);
    let [stranger, rude] = [game.run(32).join(2, 2), game.join(1, 3)];
    say(&mut game, rude, "after");
    say(&mut game, stranger, "hello");
    let [before, after, stranger] = speakers(&game, listener)[..] else { panic!("three lines") };
    assert!(before == after && before != stranger);
}

#[test]
fn friends_at_one_address_in_a_room_are_muted_separately() {
    let mut game = TestMatch::room(Host::FirstVisitor);
    [0, 1].map(|cookie| game.join(cookie, 0)).into_iter().for_each(|friend| say(&mut game, friend, "hi"));
    assert_ne!(speakers(&game, 0)[0], speakers(&game, 0)[1]);
}

#[test]
fn spectators_who_flood_do_not_silence_the_others() {
    for addresses in [1, 8] {
        let mut game = TestMatch::full();
        let polite = game.join(10, 10);
        let flooders: Vec<_> = (0..8).map(|index| game.join(20 + index, 20 + index % addresses)).collect();
        for _ in 0..10 {
            flooders.iter().for_each(|&flooder| say(&mut game, flooder, "spam"));
        }
        say(&mut game, polite, "hello");
        let lines = heard(&game, polite);
        assert_eq!(lines.last(), Some(&"hello"));
        assert!(addresses > 1 || lines.len() == 7, "one address has one rate limit: {}", lines.len());
    }
}
