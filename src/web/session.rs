//! The session cookie, which keeps a visitor's seat, their side in a hex game and their record: 128 random bits, which
//! are never stored.

use super::random_bytes;
use crate::engine::client_address::ClientAddress;
use crate::store::record::Player;
use crate::store::{GAMES_KEPT_DAYS, Owner};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use hyper::{HeaderMap, header};
use sha2::{Digest, Sha256};

const NAME: &str = "val_session";
const HEX_DIGITS: usize = 32;
/// A saved game is no use to someone who has lost the cookie that owns its side. Each visit renews it.
const MAX_AGE: Duration = Duration::days(GAMES_KEPT_DAYS);

pub fn generate() -> u128 {
    u128::from_le_bytes(random_bytes())
}

pub fn read(headers: &HeaderMap) -> Option<u128> {
    // Other programs on the same host may have set cookies that are not text.
    let lines = headers.get_all(header::COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    lines
        .flat_map(Cookie::split_parse)
        .flatten()
        .filter(|cookie| cookie.name() == NAME && cookie.value().len() == HEX_DIGITS)
        .find_map(|cookie| u128::from_str_radix(cookie.value(), 16).ok())
}

/// What the shooter's rooms know a browser by, so that nothing which they store can be used as its cookie. Stored data
/// holds these, so the function must never change.
pub fn player_id(session: u128) -> u128 {
    let digest = Sha256::new().chain_update("player").chain_update(session.to_le_bytes()).finalize();
    u128::from_le_bytes(std::array::from_fn(|byte| digest[byte]))
}

/// The browser with this cookie, as its record knows it.
pub fn player(session: u128, address: Option<ClientAddress>) -> Player {
    Player { id: player_id(session), cookie: session, owner: Owner::new(address, Some(session)) }
}

/// Pages embed this and send it back. Another site can read neither the page nor the cookie, so it cannot know it.
pub fn csrf_token(session: u128) -> String {
    let digest = Sha256::new().chain_update("csrf").chain_update(session.to_le_bytes()).finalize();
    data_encoding::HEXLOWER.encode(&digest[..HEX_DIGITS / 2])
}

/// The value of a `Set-Cookie` header. It is `SameSite=Lax`, so that following a link here finds the seat again.
pub fn cookie(session: u128, secure: bool) -> String {
    let cookie = Cookie::build((NAME, format!("{session:0HEX_DIGITS$x}")));
    cookie.path("/").max_age(MAX_AGE).http_only(true).same_site(SameSite::Lax).secure(secure).to_string()
}
