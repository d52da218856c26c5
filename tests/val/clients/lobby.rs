//! The terminal in a room's lobby and through a pause.

use super::harness::TestMatch;

const HOST: usize = 0;
const GUEST: usize = 5;

#[test]
fn a_host_and_a_guest_get_from_the_lobby_through_a_pause_by_what_the_screen_says() {
    let mut game = TestMatch::lobby();
    let mut expect = |seat: usize, keys: &str, words: &str| {
        game.players[seat].press(keys);
        game.run_until(|game| game.players[seat].text().contains(words));
    };
    expect(GUEST, "", "Warm-up until the host starts");
    expect(GUEST, "\r", "ready · waiting for the host");
    expect(GUEST, "y/start\r", "Only the room's host");
    expect(HOST, "", "/start starts the match");
    expect(HOST, "y/start\r", "BUY");
    expect(HOST, "y/pause\r", "/resume plays on");
    expect(GUEST, "", "Paused by the host");
    expect(GUEST, "b", "Sheriff");
    expect(HOST, "y/resume\r", "BUY");
}
