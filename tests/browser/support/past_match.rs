//! `past-match FOLDER SEED full|short [hostile]` has bots play a match, stores it in that data folder as the server
//! would, and prints its id. With `hostile`, seat 0 has markup for a name.

#[path = "../../val/played.rs"]
mod played;

use anyhow::{Result, bail};
use std::time::SystemTime;
use val::store::Store;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, seed, length, hostile @ ..] = &arguments[..] else {
        bail!("give a folder, a seed, and full or short")
    };
    let mut played = played::play(seed.parse()?, serde_json::from_value(length.as_str().into())?);
    if hostile == ["hostile"] {
        played::HOSTILE_NAME.clone_into(&mut played.result.players[0].name);
        played::HOSTILE_NAME.clone_into(&mut played.result.people[0].player.name);
    }
    let store = Store::open(folder.as_ref()).await?;
    store.insert(&played.result, Some(&played.replay()), SystemTime::now()).await?;
    store.close().await;
    println!("{}", played.result.id);
    Ok(())
}
