//! A room's lobby, over HTTP and real sockets.

use super::client::Client;
use super::clock::with_server;
use super::harness::{Server, wait_until};
use tempfile::tempdir;

#[test]
fn the_pages_button_opens_a_lobby_and_the_api_only_when_asked() {
    let server = Server::start(&[]);
    let from_api = |options| format!("/r/{}", server.post("/api/rooms", &[], options).json()["code"].as_str().unwrap());
    let links =
        [server.post("/r", &[], "").header("location").to_owned(), from_api("{}"), from_api(r#"{"lobby": true}"#)];
    let phases = links.map(|link| {
        let mut client = Client::connect(&server, &format!("{link}/ws?format=json"), &[]).unwrap();
        client.view_where(|_| true)["round"]["phase"].clone()
    });
    assert_eq!(phases, ["lobby", "buy", "lobby"]);

    let refused = server.post("/api/rooms", &[], r#"{"team_size": 6}"#);
    assert!(refused.status == 400 && refused.text().contains("from 1 to 5"), "{}", refused.text());
}

#[test]
fn a_lobby_ticks_only_while_someone_is_in_it() {
    with_server(tempdir().unwrap().path(), |http, clock| {
        let ticks_in_a_second = || {
            let before = http.metric("val_ticks_total");
            clock.advance(1.0);
            http.metric("val_ticks_total") - before
        };
        let made = http.post("/api/rooms", &[], r#"{"lobby": true}"#).json();
        assert_eq!(ticks_in_a_second(), 0.0);
        let visitor = clock.connect(http, &format!("/r/{}/ws", made["code"].as_str().unwrap()), &[]);
        assert!(ticks_in_a_second() > 60.0);
        drop(visitor);
        wait_until("the lobby stops", || ticks_in_a_second() == 0.0);
    });
}
