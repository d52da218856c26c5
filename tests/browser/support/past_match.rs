//! `past-match FOLDER SEED full|short [hostile|deathmatch]` has bots play a match, stores it in that data folder as the
//! server would, and prints its id. With `hostile`, seat 0 and its team have markup for names.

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
    let mode = if variant == ["deathmatch"] { Mode::Deathmatch } else { Mode::Spike };
    let mut played = played::play_mode(mode, seed.parse()?, serde_json::from_value(length.as_str().into())?);
    if variant == ["hostile"] {
        played::HOSTILE_NAME.clone_into(&mut played.result.players[0].name);
        played::HOSTILE_NAME.clone_into(&mut played.result.people[0].player.name);
        played.result.team_names.0[0] = Some("<img src=x>WWWWWWWWW".to_owned());
    }
    let store = Store::open(folder.as_ref()).await?;
    store.insert(&played.result, Some(&played.replay()), SystemTime::now()).await?;
    store.close().await;
    println!("{}", played.result.id);
    Ok(())
}
