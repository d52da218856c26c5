//! `/metrics` and the log.

use super::client::{Client, JSON};
use super::clock::{drain, with_server};
use super::harness::Server;
use serde_json::{Value, json};
use std::time::Duration;
use tempfile::tempdir;

#[test]
fn metrics_count_what_is_sent_and_how_late_each_tick_is() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        clock.jump(Duration::from_secs(600));
        let mut visitors = [(); 2].map(|()| clock.connect(http, "/ws", &[("x-forwarded-for", "192.0.2.1")]));
        let gauges = || ["val_matches_running", "val_sockets", "val_seats", "val_spectators"].map(|it| http.metric(it));
        assert_eq!(gauges(), [1.0, 2.0, 1.0, 1.0]);

        let counters =
            || ["val_ticks_total", "val_sent_frames_total", "val_sent_bytes_total"].map(|it| http.metric(it));
        let before = counters();
        visitors.iter_mut().for_each(|visitor| drop(drain(visitor)));
        clock.advance(2.0);
        let [ticks, frames, bytes] = [0, 1, 2].map(|index| counters()[index] - before[index]);
        let read: Vec<_> = visitors.iter_mut().flat_map(drain).map(|message| message.len() as f64).collect();
        assert_eq!((ticks, frames, bytes), (128.0, read.len() as f64, read.iter().sum()));

        let late = || http.metric("val_ticks_total") - http.metric("val_tick_lateness_seconds_bucket{le=\"0.125\"}");
        assert_eq!(late(), 0.0, "standing idle is not being late");
        clock.jump(Duration::from_secs(1));
        assert_eq!(late(), 1.0);

        drop(visitors);
        clock.advance(0.1);
        assert_eq!(gauges(), [0.0; 4]);
    });
}

#[test]
fn neither_metrics_nor_the_log_hold_an_address_a_name_or_a_code() {
    for format in ["text", "JSON"] {
        let mut server = Server::start(&[("VAL_LOG", format)]);
        let (cookie, address) = (server.cookie(), ("x-forwarded-for", "203.0.113.77"));
        let code = server.post("/api/rooms", &[address], "{}").json()["code"].as_str().unwrap().to_owned();
        let mut visitor =
            Client::connect(&server, &format!("/r/{code}{JSON}"), &[address, ("cookie", &cookie)]).unwrap();
        visitor.send(json!({ "type": "name", "name": "Zebedee" }));
        visitor.send(json!({ "type": "chat", "text": "Zebedee\u{1b}[2J" }));
        visitor.notice("chat");
        visitor.send(json!({ "type": "Zebedee" }));
        assert_eq!(visitor.close_code(), 1007);
        assert_eq!(server.request("GET", "/r/Zebedee", &[address]).status, 404);
        assert_eq!(Client::connect(&server, JSON, &[("origin", "https://Zebedee.example")]).err(), Some(403));
        assert_eq!(["bad_message", "unknown_room", "foreign_origin"].map(|kind| server.refusals(kind)), [1.0; 3]);

        let metrics = server.get("/metrics").text().to_owned();
        server.signal("TERM");
        server.exit_status();
        let log = server.log();
        for secret in ["Zebedee", address.1, "127.0.0.1", &code, cookie.split_once('=').unwrap().1] {
            assert!(!metrics.contains(secret) && !log.contains(secret), "{secret}");
        }
        let last = log.lines().last().unwrap();
        match format {
            "text" => assert!(last.starts_with("time=") && last.ends_with(" level=INFO message=stopping"), "{last}"),
            _ => assert_eq!(serde_json::from_str::<Value>(last).unwrap()["message"], "stopping"),
        }
    }
}
