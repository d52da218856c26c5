-- Games of VibeWars, finished or not. No address or cookie is kept: a side's owner is a salted hash.
CREATE TABLE wars_games (
    -- Unguessable, since it is the game's link.
    id TEXT PRIMARY KEY,
    -- JSON: the terms, the seeds and the owners.
    deed TEXT NOT NULL,
    -- Goes up with each save, so that a process holding an older game cannot write over a newer one.
    revision INTEGER NOT NULL,
    -- Seconds since 1970, UTC.
    changed_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX wars_games_by_age ON wars_games (changed_at);

CREATE TABLE wars_turns (
    game_id TEXT NOT NULL REFERENCES wars_games (id) ON DELETE CASCADE,
    turn INTEGER NOT NULL CHECK (turn >= 1),
    -- A JSON array.
    events TEXT NOT NULL,
    PRIMARY KEY (game_id, turn)
) STRICT;
