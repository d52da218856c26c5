//! What recording costs the tick, how large replays are, what 100 matches ending at once do, and how quickly the
//! history and a player's record answer with 100,000 matches stored: `cargo bench --bench history`.

#[path = "../val/played.rs"]
#[expect(dead_code, reason = "the tests share it")]
mod played;

use anyhow::Result;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use val::config::Config;
use val::shooter::bot_runner::BotRunner;
use val::shooter::bots::Level;
use val::shooter::map::MAPS;
use val::shooter::modes::Match;
use val::shooter::replay::{Chunk, MatchResult, MatchStats, Recording};
use val::shooter::rules::SEATS;
use val::shooter::rules::round::MatchLength;
use val::store::record::Player;
use val::store::{Owner, Recorder, Store};
use val::wars::session::{GameOptions, Opening, SavedGame, Seeds};
use val::web::Server;

const SEEDS: u64 = 6;
const ENDINGS: usize = 100;
const REQUESTS: usize = 200;
/// A tick's work takes microseconds. One that seems to take longer than this was interrupted.
const INTERRUPTED: Duration = Duration::from_micros(500);

/// Copies match 1 until there are 100,000 public ones and 20,000 private. No list reads the kills, so they stay out.
const MULTIPLY: &str = "
    WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < 120000)
    INSERT INTO matches (number, id, private, finished_at, seed, map, layout, ticks, ticks_per_second, score_0, score_1,
        winner, people, owner, size)
    SELECT n, 'copy' || n, n % 6 = 0, finished_at, seed, map, layout, ticks, ticks_per_second, score_0, score_1, winner,
        people, owner, size
    FROM copies, matches WHERE number = 1;
    INSERT INTO players
    SELECT number, seat, team, name, human, agent, kills, deaths, assists, damage, hits, head_hits, first_kills,
        plants, defuses, empty
    FROM matches CROSS JOIN players WHERE match_number = 1 AND number > 1;
    INSERT INTO rounds
    SELECT matches.number, rounds.number, attackers, rounds.winner, reason, buy_tick, live_tick, end_tick, loadout_0,
        loadout_1, credits_0, credits_1, plant_tick, planter, defuse_tick, defuser
    FROM matches CROSS JOIN rounds WHERE match_number = 1 AND matches.number > 1;";

/// The browser whose record is timed.
const COOKIE: u128 = 1;
/// It has 100 matches already, and gets 4,900 of the copies. Another 2,000 players have 50 each.
const MULTIPLY_RECORDS: &str = "
    WITH RECURSIVE players (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM players WHERE n < 2001)
    INSERT INTO records (number, player) SELECT n, randomblob(16) FROM players;
    WITH model AS (SELECT category, entry FROM record_matches LIMIT 1)
    INSERT INTO record_matches
    SELECT iif(number % 20 = 0 AND number <= 98000, 1, 2 + number / 50 % 2000), number, id, category,
        json_set(entry, '$.id', id)
    FROM matches, model WHERE number <= 104900;";

fn time_recording(seed: u64) {
    let map = &MAPS[seed as usize % MAPS.len()];
    let (mut game, mut bots) = (Match::new(seed, map), BotRunner::new(seed, map, [Level::default(); 2]));
    let (mut stats, mut recording) = (MatchStats::default(), Recording::default());
    let (mut bytes, mut spent, mut timed) = (0, Duration::ZERO, 0);
    while game.winner().is_none() {
        let mut commands = Default::default();
        bots.play(&mut game, [true; SEATS], &mut commands);
        game.tick(&commands);
        let started = Instant::now();
        stats.record_tick(&game);
        recording.record_tick(&game, &stats);
        bytes += recording.take_chunk().map_or(0, |chunk| chunk.bytes.len());
        let took = started.elapsed();
        if took < INTERRUPTED {
            (spent, timed) = (spent + took, timed + SEATS as u32);
        }
    }
    let (rounds, each) = (game.round().number, spent / timed);
    println!("{} seed {seed}: {rounds} rounds, {} KiB of frames, {each:?} a seat-tick", map.name, bytes / 1024);
}

async fn fill(folder: &Path) -> Result<String> {
    let played = played::play(1, MatchLength::Full);
    let store = Store::open(folder).await?;
    store.insert(&played.result, Some(&played.replay()), SystemTime::now()).await?;
    store.close().await;
    let mut connection = SqliteConnectOptions::new().filename(folder.join("val.sqlite")).connect().await?;
    sqlx::raw_sql(MULTIPLY).execute(&mut connection).await?;
    fill_record(folder, &played).await?;
    sqlx::raw_sql(MULTIPLY_RECORDS).execute(&mut connection).await?;
    connection.close().await?;
    Ok(played.result.id)
}

/// Every agent, and as many maps and games of VibeWars as a record holds.
async fn fill_record(folder: &Path, played: &played::Played) -> Result<()> {
    let store = Store::open(folder).await?;
    let player = Player { id: val::web::player_id(COOKIE), cookie: COOKIE, owner: Owner::Anonymous };
    for number in 0..100 {
        let (id, options) = (format!("own{number}"), GameOptions::default());
        let result = MatchResult { map: format!("Map {number}"), ..played.with_player(&id, number % SEATS, player.id) };
        store.insert(&result, None, SystemTime::now()).await?;
        let game = SavedGame::new(options, Seeds { dice: 1, search: 1 }, COOKIE);
        store.add_game(&id, player.owner, &game, &Opening::new(&options)).await?;
        store.add_games_to_record(player, &[id]).await?;
    }
    store.close().await;
    Ok(())
}

/// A hundred full matches end in one tick, while a clock like a room's goes on beside the storing.
async fn time_endings() -> Result<()> {
    let (data, played) = (tempfile::tempdir()?, played::play(1, MatchLength::Full));
    let (recorder, storing) = Recorder::start(Store::open(data.path()).await?);
    let mut writers: Vec<_> = (0..ENDINGS).map(|_| recorder.replay_writer()).collect();
    for writer in &mut writers {
        writer.append(Chunk { setup: Some(played.setup.clone()), bytes: played.chunks.concat() });
    }
    tokio::time::sleep(Duration::from_secs(1)).await;

    let started = Instant::now();
    for (number, mut writer) in writers.into_iter().enumerate() {
        recorder.record(MatchResult { id: number.to_string(), ..played.result.clone() }, writer.finish());
    }
    let handed_over = started.elapsed();
    drop(recorder);
    let watch = tokio::spawn(async move {
        let (mut clock, mut latest) = (tokio::time::interval(Duration::from_secs(1) / 64), Duration::ZERO);
        while !storing.is_finished() {
            latest = latest.max(clock.tick().await.elapsed());
        }
        latest
    });
    let (latest, stored) = (watch.await?, started.elapsed());
    println!("{ENDINGS} endings: handed over in {handed_over:.1?}, stored in {stored:.1?}, latest tick {latest:.1?}");
    Ok(())
}

fn time_requests(site: &str, path: &str) -> Result<()> {
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let ask = |_| {
        let started = Instant::now();
        let request = agent.get(format!("{site}{path}")).header("cookie", format!("val_session={COOKIE:032x}"));
        request.call()?.body_mut().read_to_vec()?;
        Ok(started.elapsed())
    };
    let mut times = (0..REQUESTS).map(ask).collect::<Result<Vec<_>>>()?;
    times.sort();
    println!("{path}: median {:.1?}, p99 {:.1?}", times[REQUESTS / 2], times[REQUESTS * 99 / 100 - 1]);
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    (1..=SEEDS).for_each(time_recording);
    time_endings().await?;

    let data = tempfile::tempdir()?;
    let id = fill(data.path()).await?;
    let server = Server::open(Config::read(|name| match name {
        "HOST" => Some("127.0.0.1".into()),
        "PORT" => Some("0".into()),
        "FORGE_APP_DATA" => Some(data.path().into()),
        _ => None,
    })?)
    .await?;
    let site = format!("http://{}", server.address());
    let asking = tokio::task::spawn_blocking(move || {
        let paths = ["/matches", "/matches?before=copy1001", "/api/matches", &format!("/matches/{id}")];
        let record_paths = ["/me", "/me?against=people", "/me?before=copy1000", "/api/me"];
        paths.iter().chain(&record_paths).try_for_each(|path| time_requests(&site, path))
    });
    let mut outcome = Ok(Ok(()));
    server.run(async { outcome = asking.await }).await?;
    outcome?
}
