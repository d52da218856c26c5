-- Finished matches. No address or cookie is kept with a result.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    -- Seconds since 1970, UTC.
    finished_at INTEGER NOT NULL,
    -- In decimal, because it may not fit a signed integer.
    seed TEXT NOT NULL,
    map TEXT NOT NULL,
    ticks INTEGER NOT NULL,
    score_0 INTEGER NOT NULL,
    score_1 INTEGER NOT NULL,
    winner INTEGER NOT NULL CHECK (winner IN (0, 1))
) STRICT;

CREATE TABLE players (
    match_id INTEGER NOT NULL REFERENCES matches (id),
    -- Seats 0 to 4 are team 0.
    seat INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 9),
    name TEXT NOT NULL,
    human INTEGER NOT NULL CHECK (human IN (0, 1)),
    agent TEXT NOT NULL,
    kills INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    assists INTEGER NOT NULL,
    damage INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE rounds (
    match_id INTEGER NOT NULL REFERENCES matches (id),
    number INTEGER NOT NULL,
    winner INTEGER NOT NULL CHECK (winner IN (0, 1)),
    reason TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;
