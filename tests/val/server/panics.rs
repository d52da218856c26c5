//! A panic in one match is contained.

use super::client::JSON;
use super::clock::{drain, with_seeded_server};
use serde_json::json;
use std::sync::atomic::{AtomicU64, Ordering};
use tempfile::tempdir;

#[test]
fn a_panic_interrupts_one_room_which_starts_again_and_its_private_seed_is_not_logged() {
    // The public match draws the first seed and the room the second. Its restart, in the middle of a tick, panics.
    let next = AtomicU64::new(1001);
    let seeds =
        move || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&seed| seed != 1003).expect("an injected panic");
    with_seeded_server(tempdir().unwrap().path(), seeds, |http, clock| {
        let cookie = http.cookie();
        let made = http.post("/api/rooms", &[("cookie", &cookie)], r#"{"length": "short"}"#).json();
        let enter =
            || clock.connect(http, &format!("/r/{}{JSON}", made["code"].as_str().unwrap()), &[("cookie", &cookie)]);
        let (mut host, mut elsewhere) = (enter(), clock.connect(http, "/ws", &[]));
        drain(&mut elsewhere);
        host.send(json!({ "type": "restart" }));
        clock.advance(1.0);

        assert_eq!(host.close_code(), 1011);
        assert!(clock.log().contains("starts again\"\n"), "{}", clock.log());
        assert_eq!((http.metric("val_panics_total"), http.metric("val_seats")), (1.0, 1.0));
        assert_eq!(drain(&mut elsewhere).len(), 64);
        let room = &enter().hello["room"];
        assert_eq!((&room["maker"], &room["length"]), (&json!(true), &json!("short")));
    });
}
