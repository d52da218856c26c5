-- Games of VibeWars, finished or not. No address or cookie is kept: a side's owner is a salted hash.
CREATE TABLE wars_games (
    -- Unguessable, since it is the game's link.
    id TEXT PRIMARY KEY,
    -- JSON: the terms, the seeds and the owners.
    deed TEXT NOT NULL,
    -- Seconds since 1970, UTC.
    changed_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE wars_turns (
    game_id TEXT NOT NULL REFERENCES wars_games (id),
    turn INTEGER NOT NULL CHECK (turn >= 1),
    -- A JSON array.
    events TEXT NOT NULL,
    PRIMARY KEY (game_id, turn)
) STRICT;
