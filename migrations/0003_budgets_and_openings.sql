-- The previous release may still be running on this file, so every new column is optional or has a default.

-- One row.
CREATE TABLE installation (
    -- Salts the `owner` columns, which hold 20 bits of a hash of an address: see src/store/budget.rs.
    salt BLOB NOT NULL,
    -- Incremented to test whether the database can be written.
    write_checks INTEGER NOT NULL
) STRICT;
INSERT INTO installation VALUES (randomblob(16), 0);

-- JSON: figures by person. Null in a match stored before this migration.
ALTER TABLE matches ADD COLUMN people TEXT;
-- Whose share of a disk budget it counts against: -1 is the public match, and null is unknown.
ALTER TABLE matches ADD COLUMN owner INTEGER;
-- Roughly the bytes that the result takes, without its replay.
ALTER TABLE matches ADD COLUMN size INTEGER NOT NULL DEFAULT 8192;
UPDATE matches SET owner = -1 WHERE NOT private;
CREATE INDEX private_match_sizes ON matches (owner, number, size, private) WHERE private;

CREATE TRIGGER delete_match_details BEFORE DELETE ON matches BEGIN
    DELETE FROM replays WHERE match_number = old.number;
    DELETE FROM kills WHERE match_number = old.number;
    DELETE FROM rounds WHERE match_number = old.number;
    DELETE FROM players WHERE match_number = old.number;
END;

-- The format of a saved game. Version 1 has no row in `wars_openings`, and version 2 has one.
ALTER TABLE wars_games ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE wars_games ADD COLUMN owner INTEGER;
-- Roughly the bytes that the game takes, with its opening and its turns.
ALTER TABLE wars_games ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE wars_games SET size = 4096 + (SELECT total(octet_length(events)) FROM wars_turns WHERE game_id = id);
CREATE INDEX wars_game_sizes ON wars_games (owner, changed_at, size);
CREATE INDEX wars_games_to_upgrade ON wars_games (changed_at) WHERE version = 1;

-- Apart from `wars_games`, whose row is rewritten at every move.
CREATE TABLE wars_openings (
    game_id TEXT PRIMARY KEY REFERENCES wars_games (id) ON DELETE CASCADE,
    -- JSON: the rule set, the first position and the hidden prizes.
    opening TEXT NOT NULL
) STRICT;

-- What counts against each disk budget. A lower `recency` is deleted sooner.
CREATE VIEW result_usage AS SELECT id, owner, size, number AS recency FROM matches WHERE private;
CREATE VIEW replay_usage AS
    SELECT id, owner, replays.size, match_number AS recency FROM replays CROSS JOIN matches ON number = match_number;
CREATE VIEW game_usage AS SELECT id, owner, size, changed_at AS recency FROM wars_games;
