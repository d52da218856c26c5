//! The soak's ordinary visitor, who uses everything but a seat.

use crate::server::{TIMEOUT, http};
use anyhow::{Context, Result};
use serde_json::Value;
use std::net::TcpStream;
use val::shooter::map::MAPS;

const PAGES: [&str; 6] = ["/play", "/me", "/matches", "/editor", "/api/rooms", "/api/wars"];
const HEX_STATES_WATCHED: usize = 4;

/// Every step must succeed.
pub fn browse(port: u16) -> Result<()> {
    let (http, url) = (http(), |path: &str| format!("http://127.0.0.1:{port}{path}"));
    for page in PAGES {
        http.get(url(page)).call().context(page)?.body_mut().read_to_vec()?;
    }
    http.post(url("/api/maps/check")).send(&*MAPS[0].text).context("a map check")?.body_mut().read_to_vec()?;

    let game = post(
        port,
        "/api/wars/games",
        r#"{"rules": "advanced", "mode": "ai-vs-ai", "ai": "level-2", "rival": "level-3"}"#,
        "id",
    )?;
    let stream = TcpStream::connect(("127.0.0.1", port))?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    let (mut socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}/wars/g/{game}/ws"), stream)?;
    for _ in 0..HEX_STATES_WATCHED {
        socket.read().context("a hex game")?;
    }
    Ok(())
}

/// Returns one text field of the answer.
pub fn post(port: u16, path: &'static str, json: &str, field: &str) -> Result<String> {
    let request = http().post(format!("http://127.0.0.1:{port}{path}")).content_type("application/json");
    let answer: Value = serde_json::from_slice(&request.send(json).context(path)?.body_mut().read_to_vec()?)?;
    Ok(answer[field].as_str().context(path)?.to_owned())
}
