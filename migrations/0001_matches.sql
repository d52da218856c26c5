-- Finished matches. No address or cookie is kept with a result.

-- Each version of each map that a match was played on, as JSON.
CREATE TABLE layouts (
    number INTEGER PRIMARY KEY,
    layout TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE matches (
    -- The order of storing. It is never shown, since it would count the private matches.
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    private INTEGER NOT NULL CHECK (private IN (0, 1)),
    -- Seconds since 1970, UTC.
    finished_at INTEGER NOT NULL,
    -- In decimal, because it may not fit a signed integer.
    seed TEXT NOT NULL,
    map TEXT NOT NULL,
    layout INTEGER NOT NULL REFERENCES layouts (number),
    ticks INTEGER NOT NULL,
    ticks_per_second INTEGER NOT NULL CHECK (ticks_per_second > 0),
    score_0 INTEGER NOT NULL,
    score_1 INTEGER NOT NULL,
    winner INTEGER NOT NULL CHECK (winner IN (0, 1))
) STRICT;

CREATE INDEX public_matches ON matches (number) WHERE NOT private;

CREATE TABLE players (
    match_number INTEGER NOT NULL REFERENCES matches (number),
    seat INTEGER NOT NULL,
    team INTEGER NOT NULL CHECK (team IN (0, 1)),
    name TEXT NOT NULL,
    human INTEGER NOT NULL CHECK (human IN (0, 1)),
    agent TEXT NOT NULL,
    kills INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    assists INTEGER NOT NULL,
    damage INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    head_hits INTEGER NOT NULL,
    first_kills INTEGER NOT NULL,
    plants INTEGER NOT NULL,
    defuses INTEGER NOT NULL,
    PRIMARY KEY (match_number, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE rounds (
    match_number INTEGER NOT NULL REFERENCES matches (number),
    number INTEGER NOT NULL,
    attackers INTEGER NOT NULL CHECK (attackers IN (0, 1)),
    winner INTEGER NOT NULL CHECK (winner IN (0, 1)),
    reason TEXT NOT NULL,
    buy_tick INTEGER NOT NULL,
    live_tick INTEGER NOT NULL,
    end_tick INTEGER NOT NULL,
    loadout_0 INTEGER NOT NULL,
    loadout_1 INTEGER NOT NULL,
    credits_0 INTEGER NOT NULL,
    credits_1 INTEGER NOT NULL,
    plant_tick INTEGER,
    planter INTEGER,
    defuse_tick INTEGER,
    defuser INTEGER,
    PRIMARY KEY (match_number, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE kills (
    match_number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    -- Counts from 0 in each round.
    number INTEGER NOT NULL,
    tick INTEGER NOT NULL,
    killer INTEGER,
    victim INTEGER NOT NULL,
    cause TEXT NOT NULL,
    head_shot INTEGER NOT NULL CHECK (head_shot IN (0, 1)),
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    PRIMARY KEY (match_number, round, number),
    FOREIGN KEY (match_number, round) REFERENCES rounds (match_number, number)
) STRICT, WITHOUT ROWID;

-- The only rows that are ever deleted.
CREATE TABLE replays (
    match_number INTEGER PRIMARY KEY REFERENCES matches (number),
    size INTEGER NOT NULL,
    file BLOB NOT NULL
) STRICT;

-- So that adding up the sizes reads none of the files.
CREATE INDEX replay_sizes ON replays (match_number, size);
