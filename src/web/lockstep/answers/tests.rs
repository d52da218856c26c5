use super::*;

/// Sends the next view of a live round, and gives the pings that went before and after it.
fn send_view(tracker: &mut AnswerTracker, is_alive: bool) -> [Option<Ping>; 2] {
    let view = SentView { frame: tracker.view.frame + 1, phase: Phase::Live, is_alive };
    [tracker.ping_before_view(), tracker.ping_after_view(view)]
}

fn pong(tracker: &mut AnswerTracker, ping: Option<Ping>) {
    ping.iter().for_each(|ping| tracker.on_pong(ping));
}

fn command(tracker: &mut AnswerTracker) {
    tracker.on_message(Received::Command { seen: tracker.view.frame });
}

/// One whose library has ponged both pings before its command.
fn asynchronous() -> AnswerTracker {
    let mut tracker = AnswerTracker::default();
    send_view(&mut tracker, true).into_iter().for_each(|ping| pong(&mut tracker, ping));
    command(&mut tracker);
    tracker
}

/// One that has answered this many views in order.
fn in_order(views: u32) -> AnswerTracker {
    let mut tracker = AnswerTracker::default();
    for _ in 0..views {
        let [before, after] = send_view(&mut tracker, true);
        pong(&mut tracker, before);
        command(&mut tracker);
        assert!(!tracker.has_caught_up(), "more may follow a command");
        pong(&mut tracker, after);
        assert!(tracker.has_caught_up() && tracker.answers_in_order());
    }
    tracker
}

#[test]
fn a_program_that_answers_in_order_soon_costs_one_ping_a_view() {
    assert!(matches!(send_view(&mut in_order(1), true), [Some(_), Some(_)]));
    assert!(matches!(send_view(&mut in_order(2 * TRUSTED_STREAK), true), [None, Some(_)]));
}

#[test]
fn a_timers_command_is_not_taken_for_an_answer_in_order_though_it_comes_before_the_pongs() {
    let mut tracker = AnswerTracker::default();
    let pings = send_view(&mut tracker, true);
    tracker.on_message(Received::Command { seen: 0 });
    pings.into_iter().for_each(|ping| pong(&mut tracker, ping));
    assert!(!tracker.answers_in_order());
}

#[test]
fn one_late_command_ends_the_trust() {
    let mut tracker = in_order(2 * TRUSTED_STREAK);
    send_view(&mut tracker, true).into_iter().for_each(|ping| pong(&mut tracker, ping));
    let late = Received::Command { seen: tracker.view.frame };
    send_view(&mut tracker, true);
    tracker.on_message(late);
    assert!(!tracker.answers_in_order() && !tracker.has_answered());
}

#[test]
fn skipping_views_while_dead_costs_no_patience_while_alive() {
    let mut tracker = asynchronous();
    let mut waited = Duration::ZERO;
    for _ in 0..1000 {
        send_view(&mut tracker, false);
        waited += tracker.patience();
        tracker.end_wait();
    }
    assert!(waited < 2 * FIRST_PATIENCE && tracker.patience().is_zero());
    send_view(&mut tracker, true);
    assert_eq!(tracker.patience(), FIRST_PATIENCE);
    assert!(!tracker.is_silent(), "the dead need say nothing");
}

#[test]
fn a_program_that_answers_now_and_then_is_given_real_time() {
    let mut tracker = asynchronous();
    for view in 0..200 {
        send_view(&mut tracker, true);
        if view % 8 == 0 {
            command(&mut tracker);
        }
        tracker.end_wait();
    }
    assert_eq!(tracker.patience(), TICK);
}

#[test]
fn seen_is_an_answer_unless_a_command_has_followed_one() {
    let mut tracker = asynchronous();
    for is_answer in [true, false] {
        send_view(&mut tracker, true);
        tracker.on_message(Received::Seen { frame: tracker.view.frame });
        assert_eq!(tracker.has_answered(), is_answer);
        command(&mut tracker);
    }
}

#[test]
fn pongs_alone_do_not_keep_a_program_from_counting_as_hung() {
    let mut tracker = in_order(1);
    for _ in 0..seconds(MAX_SILENT_SECONDS) {
        assert!(!tracker.is_silent());
        send_view(&mut tracker, true).into_iter().for_each(|ping| pong(&mut tracker, ping));
    }
    assert!(tracker.is_silent());
}
