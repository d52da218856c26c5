//! Matches in a record: what is kept of each, the totals and bests, and who can see them.

use super::{Browser, Site, assert_empty, column};
use crate::server::clock::{drain, with_server};
use crate::server::history::PLAYED;
use rand::RngExt;
use serde_json::{Value, json};
use val::engine::random;
use val::shooter::replay::MatchResult;

#[test]
fn a_private_deathmatch_played_over_a_socket_is_in_its_players_record_and_nobody_elses() {
    let data = tempfile::tempdir().unwrap();
    with_server(data.path(), |http, clock| {
        let [player, stranger] = [0; 2].map(|_| Browser::new(http));
        let room = player.post("/api/rooms", json!({ "mode": "deathmatch", "length": "short", "bots": "easy" })).json();
        let socket = format!("/r/{}/ws", room["code"].as_str().unwrap());
        let mut client = clock.connect(http, &socket, &[("cookie", &player.cookie)]);
        // The page stays silent, so a bot does the shooting, in the player's name.
        let id = (0..1000).find_map(|_| {
            clock.advance(0.5);
            let texts = drain(&mut client).into_iter().filter(|message| message.is_text());
            let mut notices = texts.map(|text| serde_json::from_slice::<Value>(&text.into_data()).unwrap());
            Some(notices.find(|notice| notice["type"] == "result")?["id"].as_str()?.to_owned())
        });
        let id = id.expect("the match ends");

        // This waits for the match to be stored.
        let bests = player.get(&format!("/api/me/bests?match={id}")).json();
        let (record, report) = (player.record(), http.get(&format!("/api/matches/{id}")).json());
        let own = report["people"].as_array().unwrap().iter().find(|person| person["human"] == true).unwrap();
        let entry = &record["matches"][0];
        assert_eq!(column(&record["matches"], "id"), json!([id]));
        for field in ["kills", "deaths", "damage", "hits", "head_hits", "agent"] {
            assert_eq!(entry[field], own[field], "{field}");
        }
        let kind = ["mode", "against", "bots", "private", "report"].map(|field| entry[field].clone());
        assert_eq!(json!(kind), json!(["deathmatch", "bots", "easy", true, true]));
        assert_eq!(entry["place"], report["players"][own["seat"].as_u64().unwrap() as usize]["rank"]);
        let vandal = &record["totals"][0]["weapons"]["vandal"];
        assert!(own["kills"].as_u64().unwrap() > 0);
        assert_eq!([&vandal["kills"], &vandal["hits"]], [&own["kills"], &own["hits"]]);
        let kills = json!({ "title": "Kills", "value": own["kills"].to_string(), "previous": null });
        assert!(bests["bests"].as_array().unwrap().contains(&kills), "{bests}");

        assert_empty(&stranger.record());
        assert_empty(&http.get("/api/me").json());
        assert_empty(&stranger.get(&format!("/api/me/bests?match={id}")).json());
        assert_eq!(stranger.get(&format!("/api/me?before={id}")).status, 400);
        let replay = http.get(&format!("/api/matches/{id}/replay")).body;
        for served in [report.to_string(), String::from_utf8_lossy(&replay).into_owned()] {
            assert!(
                !served.contains("player_id") && !served.contains(&val::web::player_id(player.session()).to_string())
            );
        }
    });
}

#[test]
fn the_totals_are_the_sums_of_the_pages_whatever_was_played() {
    let site = Site::start();
    let (player, mut rng) = (site.browser(), random::stream(18, "record", 0));
    let results: Vec<_> = (0..30)
        .map(|number| {
            let player_id = val::web::player_id(player.session());
            let mut result = PLAYED.with_player(&format!("m{number}"), rng.random_range(0..10), player_id);
            result.map = format!("map {}", rng.random_range(0..4));
            result.people[rng.random_range(0..10_usize)].player.human = true;
            result.people[rng.random_range(0..10_usize)].finished = false;
            result
        })
        .collect();
    // A result that is retried must not count twice.
    site.store(results.iter().chain(&results[..3]).cloned());

    let mut entries = Vec::new();
    let mut path = Some("/api/me?limit=7".to_owned());
    while let Some(page) = path.map(|path| player.get(&path).json()) {
        entries.extend(page["matches"].as_array().unwrap().clone());
        path = page["next"].as_str().map(|id| format!("/api/me?limit=7&before={id}"));
    }
    assert_eq!(column(&json!(entries), "id"), results.iter().rev().map(|it| it.id.clone()).collect::<Value>());

    let record = player.record();
    assert_eq!(column(&record["totals"], "against"), json!(["bots", "people"]));
    for totals in record["totals"].as_array().unwrap() {
        let own: Vec<_> = entries.iter().filter(|entry| entry["against"] == totals["against"]).collect();
        let count = |outcome: &str| own.iter().filter(|entry| entry["outcome"] == outcome).count();
        let overall = &totals["overall"];
        assert_eq!(
            json!([overall["matches"], overall["wins"], overall["losses"]]),
            json!([own.len(), count("won"), count("lost")])
        );
        for field in ["rounds", "kills", "deaths", "assists", "damage", "hits", "head_hits"] {
            let sum =
                |items: &mut dyn Iterator<Item = &Value>| items.map(|it| it[field].as_u64().unwrap()).sum::<u64>();
            assert_eq!(overall[field], sum(&mut own.iter().copied()), "{field}");
            for group in ["agents", "maps"] {
                assert_eq!(overall[field], sum(&mut totals[group].as_object().unwrap().values()), "{field} by {group}");
            }
        }
        let best = &record["bests"][format!("spike.{}.kills", totals["against"].as_str().unwrap())];
        assert_eq!(best["value"].as_u64(), own.iter().map(|entry| entry["kills"].as_u64()).max().unwrap());
    }
}

#[test]
fn a_best_falls_only_to_a_higher_figure_against_the_same_kind_of_opponent() {
    let site = Site::start();
    let player = site.browser();
    let mut against_people = player.win("people", 3);
    against_people.people[9].player.human = true;
    site.store([player.win("first", 12), player.win("equal", 12), player.win("better", 25), against_people]);

    let bests = |id: &str| player.get(&format!("/api/me/bests?match={id}")).json()["bests"].take();
    assert_eq!(bests("first")[0], json!({ "title": "Bots beaten", "value": "Normal", "previous": null }));
    assert_eq!(bests("equal"), json!([]));
    let better = json!([
        { "title": "Kills", "value": "25", "previous": "12" },
        { "title": "K/D", "value": "2.50", "previous": "1.20" },
    ]);
    assert_eq!(bests("better"), better);
    assert_eq!(bests("people")[0], json!({ "title": "Kills", "value": "3", "previous": null }));
    assert_eq!(player.record()["bests"]["spike.bots.kills"], json!({ "value": 25, "match_id": "better" }));
}

#[test]
fn bots_are_beaten_only_by_winning_a_match_that_one_has_played_half_of() {
    let site = Site::start();
    let player = site.browser();
    let against_hard = |id, change: fn(&mut MatchResult)| {
        let mut result = MatchResult { bots: Some("hard".to_owned()), ..player.win(id, 5) };
        change(&mut result);
        result
    };
    site.store([
        player.win("normal", 5),
        against_hard("lost", |result| result.winner = 1 - result.winner),
        against_hard("left", |result| result.people[0].finished = false),
        against_hard("joined late", |result| result.people[0].stints[0].from_tick = result.ticks / 10 * 9),
    ]);
    let level = || player.record()["bests"]["spike.bots.bot_level"]["value"].take();
    assert_eq!(level(), 2);
    assert_eq!(column(&player.record()["matches"], "outcome"), json!(["won", "left", "lost", "won"]));

    // Neither a teammate, nor an opponent who only looked in, makes it a match against people.
    site.store([against_hard("won", |result| {
        (result.people[1].player.human, result.people[9].player.human, result.people[9].finished) = (true, true, false);
        result.people[9].stints[0].to_tick = 100;
    })]);
    assert_eq!(level(), 3);
}

#[test]
fn the_page_is_private_renews_the_cookie_and_keeps_a_maps_name_as_text() {
    let site = Site::start();
    let player = site.browser();
    assert!(player.get("/me").text().contains("It starts with your first match"));
    site.store([MatchResult { map: crate::played::HOSTILE_NAME.to_owned(), ..player.win("only", 5) }]);

    let page = player.get("/me");
    assert!(page.text().contains("href=\"/matches/only\"") && page.text().contains("&#60;img"));
    assert!(!page.text().contains("<img src=x"));
    assert_eq!(page.header("referrer-policy"), "same-origin");
    for answer in [&page, &player.get("/api/me")] {
        assert_eq!([answer.header("cache-control"), answer.header("x-robots-tag")], ["no-store", "noindex, nofollow"]);
    }
    for path in ["/me", "/", "/play", "/wars", "/range"] {
        let cookie = player.get(path).header("set-cookie").to_owned();
        assert!(cookie.starts_with(&player.cookie) && cookie.contains("Max-Age=15552000"), "{path}: {cookie}");
    }
    for (query, status) in
        [("mode=deathmatch&against=people", 200), ("before=only", 200), ("against=x", 400), ("limit=0", 400)]
    {
        assert_eq!(player.get(&format!("/me?{query}")).status, status, "{query}");
    }
}

#[test]
fn range_scores_only_go_up_and_a_bad_upload_changes_nothing() {
    let site = Site::start();
    let player = site.browser();
    let import = |body| player.post("/api/me/import", body).status;
    assert_eq!(import(json!({ "range": { "flicks": 900, "juggling": 5 } })), 200);
    assert_eq!(import(json!({ "range": { "flicks": 400, "strafing": 300 } })), 200);
    assert_eq!(import(json!({ "range": { "flicks": -1 } })), 400);
    assert_eq!(import(json!({ "range": { "flicks": 999 }, "games": vec!["x"; 101] })), 400);
    assert_eq!(import(json!({ "games": ["x".repeat(20_000)] })), 413);
    assert_eq!(site.server.post("/api/me/import", &[], "{}").status, 403);
    assert_eq!(player.record()["range"], json!({ "flicks": 900, "strafing": 300 }));
    assert_eq!(player.record()["bests"].as_object().unwrap().len(), 2);
}
