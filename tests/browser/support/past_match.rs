//! `past-match FOLDER SEED full|short [hostile|deathmatch] [COOKIE]` has bots play a match, stores it in that data
//! folder as the server would, and prints its id. With `hostile`, seat 0 and its team have markup for names. With a
//! cookie's value, the match is also stored once for each seat, as `ID-SEAT`, with that browser in the seat.

#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../../val/played.rs"]
mod played;

use anyhow::{Result, bail};
use std::time::SystemTime;
use val::shooter::rules::mode::Mode;
use val::store::Store;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, seed, length, variant @ ..] = &arguments[..] else {
        bail!("give a folder, a seed, and full or short")
    };
    let has = |word: &str| variant.iter().any(|given| given == word);
    let mode = if has("deathmatch") { Mode::Deathmatch } else { Mode::Spike };
    let mut played = played::play_mode(mode, seed.parse()?, serde_json::from_value(length.as_str().into())?);
    if has("hostile") {
        played::HOSTILE_NAME.clone_into(&mut played.result.players[0].name);
        played::HOSTILE_NAME.clone_into(&mut played.result.people[0].player.name);
        played.result.team_names.0[0] = Some("<img src=x>WWWWWWWWW".to_owned());
    }
    let store = Store::open(folder.as_ref()).await?;
    store.insert(&played.result, Some(&played.replay()), SystemTime::now()).await?;
    if let Some(cookie) = variant.iter().find_map(|word| u128::from_str_radix(word, 16).ok()) {
        for seat in 0..played.result.people.len() {
            let result = played.with_player(&format!("{}-{seat}", played.result.id), seat, val::web::player_id(cookie));
            store.insert(&result, None, SystemTime::now()).await?;
        }
    }
    store.close().await;
    println!("{}", played.result.id);
    Ok(())
}
