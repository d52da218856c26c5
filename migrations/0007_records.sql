-- Each player's own record. The previous release may still be running on this file, and uses none of these tables.

CREATE TABLE records (
    number INTEGER PRIMARY KEY,
    -- A hash of the browser's cookie: see src/web/session.rs.
    player BLOB NOT NULL UNIQUE,
    -- Whose share of the budget it counts against. Null once it holds a match.
    owner INTEGER,
    -- Roughly the bytes that it takes in all of these tables.
    size INTEGER NOT NULL DEFAULT 0,
    -- A lower one is deleted sooner: see src/store/record/mod.rs.
    recency INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX record_sizes ON records (recency, owner, size);
CREATE VIEW record_usage AS SELECT CAST(number AS TEXT) AS id, owner, size, recency FROM records;

-- A player's part in one match. It needs no row of `matches`, so it outlasts the match's own result.
CREATE TABLE record_matches (
    record INTEGER NOT NULL REFERENCES records (number) ON DELETE CASCADE,
    match_number INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    -- The mode and the opponents, as in `spike.bots`.
    category TEXT NOT NULL,
    -- JSON: a `MatchEntry`.
    entry TEXT NOT NULL,
    PRIMARY KEY (record, match_number)
) STRICT, WITHOUT ROWID;

CREATE INDEX record_matches_by_id ON record_matches (record, match_id);
CREATE INDEX record_matches_by_category ON record_matches (record, category, match_number);

-- Running totals, so that reading a record costs the same however many matches it has.
CREATE TABLE record_totals (
    record INTEGER NOT NULL REFERENCES records (number) ON DELETE CASCADE,
    category TEXT NOT NULL,
    -- JSON: a `Totals`.
    totals TEXT NOT NULL,
    PRIMARY KEY (record, category)
) STRICT;

-- Any value of which the highest is kept, such as `spike.bots.kills` or `range.flicks`.
CREATE TABLE record_bests (
    record INTEGER NOT NULL REFERENCES records (number) ON DELETE CASCADE,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    -- The match in which it was set, if any.
    match_id TEXT,
    PRIMARY KEY (record, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE record_games (
    record INTEGER NOT NULL REFERENCES records (number) ON DELETE CASCADE,
    game_id TEXT NOT NULL,
    -- A bit for each side that the player has: 1 is the south and 2 the north. A spectator has 0.
    sides INTEGER NOT NULL,
    -- Once the game has been deleted, its last `wars_game_states.state`.
    last_state TEXT,
    PRIMARY KEY (record, game_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX record_games_by_game ON record_games (game_id);

-- How each game of VibeWars stands. It follows from what every release stores, and is null for a damaged game.
CREATE VIEW wars_game_states AS
    SELECT id, iif(json_valid(deed), json_object(
        'options', deed -> 'terms', 'changed_at', changed_at, 'has_north', deed ->> '$.owners[1]' IS NOT NULL,
        'stored_turns', (SELECT coalesce(max(turn), 0) FROM wars_turns WHERE game_id = id),
        'last_event', json((
            SELECT iif(json_valid(events), events -> '$[#-1]', NULL)
            FROM wars_turns WHERE game_id = id ORDER BY turn DESC LIMIT 1))
    ), NULL) AS state
    FROM wars_games;

CREATE TRIGGER keep_last_game_state BEFORE DELETE ON wars_games BEGIN
    UPDATE record_games SET last_state = (SELECT state FROM wars_game_states WHERE id = old.id) WHERE game_id = old.id;
END;

-- A link that moves a record to another device. A record has at most one.
CREATE TABLE record_transfers (
    record INTEGER PRIMARY KEY REFERENCES records (number) ON DELETE CASCADE,
    -- The SHA-256 of the link's token.
    token_hash BLOB NOT NULL UNIQUE,
    -- Seconds since 1970, UTC.
    expires_at INTEGER NOT NULL,
    -- JSON: the name and settings from the old device's local storage.
    settings TEXT NOT NULL
) STRICT;

CREATE INDEX record_transfers_by_age ON record_transfers (expires_at);
