//! Finished deathmatches, from the arena through SQLite to their pages.

use super::harness::{Server, val};
use super::history::result_with_id;
use crate::played::{HOSTILE_NAME, Played, play_mode};
use serde_json::{Value, json};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;
use tempfile::tempdir;
use val::shooter::replay::{MAX_BYTES, MatchResult};
use val::shooter::rules::mode::Mode;
use val::shooter::rules::round::MatchLength;
use val::store::{Budgets, Owner, Store};

static PLAYED: LazyLock<Played> = LazyLock::new(|| play_mode(Mode::Deathmatch, 3, MatchLength::Full));

/// Its winner is beyond the two teams that a spike match has.
fn deathmatch_with_id(id: &str) -> MatchResult {
    MatchResult { id: id.to_owned(), winner: 7, ..PLAYED.result.clone() }
}

fn ids(page: &Value) -> Vec<&str> {
    page["matches"].as_array().unwrap().iter().map(|stored| stored["id"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_deathmatch_is_stored_whole_with_its_report_and_replay() {
    let (data, result, replay) = (tempdir().unwrap(), &PLAYED.result, PLAYED.replay());
    let winner = &result.players[result.winner];
    assert_eq!((winner.rank, winner.kills), (Some(1), result.score[0].into()));
    assert!(replay.len() < MAX_BYTES);
    Store::open(data.path()).await.unwrap().insert(result, Some(&replay), UNIX_EPOCH).await.unwrap();

    let server = Server::run(val(data.path(), &[]));
    let mut expected = json!(result);
    (expected["finished_at"], expected["replay"]) = (json!("1970-01-01T00:00:00Z"), json!(true));
    assert_eq!(expected["mode"], "deathmatch");
    assert_eq!(server.get(&format!("/api/matches/{}", result.id)).json(), expected);
    assert!(server.get(&format!("/api/matches/{}/replay", result.id)).body == replay);
    let page = server.get(&format!("/matches/{}", result.id));
    assert_eq!(page.between("<h1 class=\"winner-name\"><bdi class=\"name\">", "<"), winner.name);
    assert_eq!(page.text().matches("href=\"#cross\"").count(), result.rounds[0].kills.len());
    assert_eq!(page.text().matches("v1H").count() as u32, result.players.iter().map(|it| it.kills).sum::<u32>());
}

#[tokio::test]
async fn each_mode_has_its_own_list_and_the_plain_one_is_unchanged() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap();
    let mut hostile = deathmatch_with_id("c");
    hostile.people.iter_mut().for_each(|person| person.player.name = HOSTILE_NAME.to_owned());
    let private = MatchResult { private: true, ..deathmatch_with_id("secret") };
    for result in [deathmatch_with_id("a"), result_with_id("b"), hostile, private] {
        store.insert(&result, None, UNIX_EPOCH).await.unwrap();
    }

    let server = Server::run(val(data.path(), &[]));
    let (plain, deathmatches) = (server.get("/api/matches").json(), server.get("/api/matches?mode=deathmatch").json());
    assert_eq!((ids(&plain), ids(&deathmatches)), (vec!["b"], vec!["c", "a"]));
    assert_eq!(plain, server.get("/api/matches?mode=spike").json());
    assert!(["\"mode\"", "\"rank\"", "\"empty\""].iter().all(|field| !plain.to_string().contains(field)));
    assert_eq!(deathmatches["matches"][0]["winner"], 7);
    let older =
        server.get("/matches?mode=deathmatch&limit=1").between("rel=\"next\" href=\"", "\"").replace("&#38;", "&");
    assert!(server.get(&older).text().contains("href=\"/matches/a\""));
    for path in ["/matches?mode=deathmatch", "/matches/c"] {
        let page = server.get(path);
        assert!(page.text().contains("&#60;img") && !page.text().contains("<img"), "{path}");
    }
    let refused = server.get("/api/matches?mode=golf");
    assert!(refused.status == 400 && refused.text().contains("deathmatch"));
}

#[tokio::test]
async fn only_the_main_public_match_is_outside_the_results_budget() {
    let data = tempdir().unwrap();
    let store = Store::open(data.path()).await.unwrap().with_budgets(Budgets { results: 1, ..Budgets::DEFAULT });
    store.insert(&result_with_id("main"), None, UNIX_EPOCH).await.unwrap();
    store.insert_for(Owner::Anonymous, &result_with_id("extra"), None, UNIX_EPOCH).await.unwrap();
    for id in ["older", "newest"] {
        store.insert(&deathmatch_with_id(id), None, UNIX_EPOCH).await.unwrap();
    }
    for (id, is_kept) in [("main", true), ("extra", false), ("older", false), ("newest", true)] {
        assert_eq!(store.find(id).await.unwrap().is_some(), is_kept, "{id}");
    }
}

#[tokio::test]
async fn an_empty_seat_is_stored_as_one() {
    let data = tempdir().unwrap();
    let (store, mut result) = (Store::open(data.path()).await.unwrap(), result_with_id("small"));
    result.players[4].empty = true;
    store.insert(&result, None, UNIX_EPOCH).await.unwrap();
    assert_eq!(store.find("small").await.unwrap().unwrap().result, result);
}
