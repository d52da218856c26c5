//! A room on a published map does not depend on that map's row.

use super::{Player, number, start, stop, wait_for_checkpoint};
use crate::server::maps::{publish, renamed};
use serde_json::json;
use tempfile::tempdir;

#[test]
fn a_lobby_and_a_match_come_back_on_a_map_that_has_been_deleted() {
    let data = tempdir().unwrap();
    let server = start(data.path());
    let author = server.cookie();
    let id = publish(&server, &[("cookie", &author)], &renamed("Bazaar", "Quay"));
    let hosts = [true, false].map(|lobby| Player::host(&server, &json!({ "map": id, "lobby": lobby }).to_string()));
    let playing = hosts[1].join(&server);
    wait_for_checkpoint(data.path(), 1);
    assert_eq!(server.request("DELETE", &format!("/api/maps/{id}"), &[("cookie", &author)]).status, 200);
    stop(server, "KILL");
    assert_eq!(number(data.path(), "SELECT count(*) FROM maps"), 0);

    let server = start(data.path());
    for host in &hosts {
        let mut client = host.join(&server);
        assert_eq!(client.hello["map"], playing.hello["map"]);
        assert_eq!(client.notice("room")["custom_map"], json!({ "id": id, "name": "Quay", "mode": "spike" }));
    }
}
