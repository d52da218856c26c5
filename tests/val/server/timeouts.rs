//! Timeouts, and whole matches, on a virtual clock.

use super::clock::{block_on, drain, with_server};
use super::harness::{TIMEOUT, wait_until};
use super::history::{BREAK_WRITES, FIX_WRITES, execute_sql};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;
use tempfile::tempdir;
use tungstenite::Message;
use val::shooter::rules::round::RoundEndReason;
use val::store::Store;

#[test]
fn a_match_shows_in_the_first_paint_and_a_result_still_pending_is_stored_on_stopping() {
    let data = tempdir().unwrap();
    let folder = data.path().to_owned();
    with_server(data.path(), move |http, clock| {
        block_on(execute_sql(&folder, BREAK_WRITES));
        let cookie = http.cookie();
        // In the binary format: JSON at this pace fills the kernel's buffers, whose timers run on the real clock.
        let mut visitor = clock.connect(http, "/ws", &[("cookie", &cookie)]);
        let team = visitor.seat().unwrap() as usize / 5;
        let mut play_until = |phase: &str| {
            for _ in 0..2 * 60 * 60 {
                if http.status()["phase"] == phase {
                    return http.status();
                }
                drain(&mut visitor);
                clock.advance(2.0);
            }
            panic!("the match never reached {phase}");
        };
        let page = || http.request("GET", "/", &[("cookie", &cookie)]);
        assert_eq!(page().between("<p id=\"first-prompt\">", "<"), "Joining round 1…");

        let won = play_until("over")["score"][team] == 1;
        let (heading, title) =
            if won { ("<h1 class=\"friend\">", "Round won") } else { ("<h1 class=\"enemy\">", "Round lost") };
        assert_eq!(page().between(heading, "<"), title);
        let prompt = page().between("<p id=\"first-prompt\">", "<").to_owned();
        assert!(
            RoundEndReason::ALL.iter().any(|reason| prompt == format!("{title} · {}", reason.wording())),
            "{prompt}"
        );
        assert!(http.get("/").text().contains(" won the round</h1>"));

        let won = play_until("result")["score"][team] == 13;
        assert!(page().text().contains(if won { ">Victory</h1>" } else { ">Defeat</h1>" }));
        let id = clock.join(http, &http.cookie()).notice("result")["id"].as_str().unwrap().to_owned();
        let early = clock.run_during(|| http.get(&format!("/matches/{id}")));
        assert_eq!((early.status, early.between("<h1>", "<")), (503, "Saving the match"));
        assert!(early.text().contains("http-equiv=\"refresh\""));
        play_until("buy");
        block_on(execute_sql(&folder, FIX_WRITES));
    });
    let stored = async {
        Store::open(data.path()).await.unwrap().page(Default::default(), None, 10).await.unwrap().unwrap().matches
    };
    let stored = block_on(stored);
    assert_eq!(
        stored.iter().map(|stored| (stored.score[stored.winner], stored.replay)).collect::<Vec<_>>(),
        [(13, true)]
    );
}

#[test]
fn a_silent_socket_is_dropped_but_one_that_answers_pings_stays() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let _silent = clock.join(http, &http.cookie());
        let mut hidden_tab = clock.connect(http, "/ws", &[]);
        let mut wait = |seconds| {
            (0..seconds)
                .map(|_| clock.advance(1.0))
                .flat_map(|()| drain(&mut hidden_tab))
                .filter(Message::is_ping)
                .count()
        };
        assert!(wait(60) >= 2);
        assert_eq!(http.status()["players"], json!(2));
        wait(120);
        assert_eq!(http.status()["players"], json!(1));
    });
}

#[test]
fn a_request_that_never_ends_is_dropped() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let mut slow_client = TcpStream::connect(http.address).unwrap();
        slow_client.set_read_timeout(Some(TIMEOUT)).unwrap();
        slow_client.write_all(b"GET / HTTP/1.1\r\n").unwrap();
        // Connections are accepted in order, so the slow_client's time is now running.
        assert_eq!(http.get("/healthz").status, 200);
        clock.advance(16.0);
        assert_eq!(slow_client.read_to_end(&mut Vec::new()).unwrap(), 0);
    });
}

#[test]
fn a_response_that_is_never_read_is_dropped() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let request = format!("GET {} HTTP/1.1\r\nhost: val\r\n\r\n", http.get("/").between("src=\"", "\""));
        let mut never_reads = TcpStream::connect(http.address).unwrap();
        never_reads.write_all(request.repeat(200).as_bytes()).unwrap();
        wait_until("it is dropped", || {
            clock.advance(10.0);
            http.refusals("slow_response") == 1.0
        });
        wait_until("its place is free", || http.metric("val_connections") == 1.0);
    });
}

#[test]
fn a_client_that_stops_reading_for_a_minute_costs_no_memory_and_others_keep_their_rate() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let mut stalled = clock.join(http, &http.cookie());
        let mut honest = clock.connect(http, "/ws", &[]);
        let mut snapshots_in = |seconds| {
            let messages = (0..seconds).map(|_| clock.advance(1.0)).flat_map(|()| drain(&mut honest));
            messages.filter(Message::is_binary).count()
        };
        // Long enough for the kernel's buffers to fill, and for the bots to have planned their routes.
        snapshots_in(25);
        let before = clock.heap_bytes.get();
        assert_eq!(snapshots_in(60), 60 * 64);
        // Keeping its views would take 10 MB.
        assert!(clock.heap_bytes.get() - before < 256 << 10, "it grew by {}", clock.heap_bytes.get() - before);

        assert!(drain(&mut stalled).iter().all(|message| !message.is_close()));
        assert_eq!(http.status()["players"], 2);
    });
}

#[test]
fn a_private_room_closes_an_hour_after_it_empties_and_its_link_opens_it_again() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let make = || format!("/r/{}", http.post("/api/rooms", &[], "{}").json()["code"].as_str().unwrap());
        let (unused, used) = (make(), make());
        let after = |minutes| {
            clock.jump(Duration::from_mins(minutes));
            // A room that is closing waits for this long to be saved.
            clock.advance(1.1);
            assert_eq!([&unused, &used].map(|page| http.get(page).status), [200; 2]);
            http.metric("val_rooms")
        };
        assert_eq!(after(30), 2.0);
        drop(clock.connect(http, &format!("{used}/ws"), &[]));
        clock.advance(0.1);
        assert_eq!([29, 2, 28, 2].map(after), [2.0, 1.0, 1.0, 0.0]);
        assert_eq!(clock.connect(http, &format!("{unused}/ws"), &[]).hello["room"]["maker"], true);
    });
}
