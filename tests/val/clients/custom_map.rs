//! The terminal in a room on a published map.

use super::pty::Pty;
use crate::server::harness::Server;
use crate::server::maps::{assert_refused, publish, renamed};
use serde_json::json;

#[test]
fn a_maps_names_reach_the_terminal_only_as_text() {
    let server = Server::start(&[]);
    let with_spawns_called =
        |name| renamed("Harbour", "Quay").replace("Attacker Spawn", name).replace("Defender Spawn", name);
    assert_refused(&server.post("/api/maps", &[], with_spawns_called("\x1b]0;x\x07")), 400, "control character");

    let id = publish(&server, &[], &with_spawns_called("<b>\u{202e}\\e[31mYard"));
    let room = server.post("/api/rooms", &[], json!({ "map": id, "bots": "none" }).to_string()).json();
    let pty = Pty::tty(&[("VAL_URL", &format!("http://{}/r/{}", server.address, room["code"].as_str().unwrap()))]);
    pty.wait_for("<b>\\e[31mYard");
    assert!(!pty.raw().contains('\u{202e}'));
}
