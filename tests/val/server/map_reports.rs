//! Balance reports, on a server whose clock the test moves.

use super::clock::with_server;
use super::harness::wait_until;
use super::http_client::{HttpClient, HttpResponse};
use super::maps::{assert_refused, renamed};
use serde_json::Value;
use std::time::Duration;
use tempfile::tempdir;

/// Its matches are over in moments.
fn small_arena() -> String {
    let (edge, row) = ("#".repeat(14), format!("#{}#\n", "a".repeat(12)));
    format!("Pit\nmode: deathmatch\n\na lane plaza Pit\n\n{edge}\n{}{edge}\n", row.repeat(12))
}

fn start(http: &HttpClient, cookie: &str, address: &str) -> HttpResponse {
    http.post("/api/maps/reports", &[("cookie", cookie), ("x-forwarded-for", address)], renamed("Harbour", "Quay"))
}

fn path_of(started: HttpResponse) -> String {
    format!("/api/maps/reports/{}", started.json()["id"].as_str().unwrap())
}

#[test]
fn a_report_grows_match_by_match_until_it_is_done() {
    with_server(tempdir().unwrap().path(), |http, _| {
        let path = path_of(http.post("/api/maps/reports", &[], small_arena()));
        let (mut progress, mut played) = (Value::Null, 0);
        while progress["state"] != "done" {
            wait_until("another match is played", || {
                progress = http.get(&path).json();
                progress["played"].as_u64() > Some(played)
            });
            played = progress["played"].as_u64().unwrap();
            assert_eq!(progress["report"]["matches"], played);
        }
        assert_eq!(progress["total"], played);
        assert!(progress["report"]["deaths"].as_array().unwrap().len() > 10);
    });
}

#[test]
fn a_report_is_dropped_when_it_is_replaced_cancelled_or_abandoned() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let cookies = [(); 5].map(|()| http.cookie());
        let replaced: Vec<String> = (0..6).map(|_| path_of(start(http, &cookies[0], "192.0.2.1"))).collect();
        assert!(replaced[..5].iter().all(|path| http.get(path).status == 404));
        let watched = &replaced[5];
        let [cancelled, abandoned, _] = [1, 2, 3].map(|author| path_of(start(http, &cookies[author], "192.0.2.1")));
        assert_refused(&start(http, &cookies[4], "192.0.2.1"), 429, "4 reports under way");
        assert_eq!(start(http, &cookies[4], "192.0.2.2").status, 200);

        assert_eq!(http.request("DELETE", &cancelled, &[]).status, 200);
        assert_refused(&http.get(&cancelled), 404, "no such report");
        assert_eq!(start(http, &cookies[4], "192.0.2.1").status, 200);

        for _ in 0..2 {
            clock.jump(Duration::from_mins(10));
            assert_eq!(http.get(watched).status, 200);
        }
        assert_eq!(http.get(&abandoned).status, 404);
    });
}
