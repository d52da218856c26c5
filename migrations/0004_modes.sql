-- The previous release may still be running on this file, so every new column is optional or has a default.

ALTER TABLE matches ADD COLUMN mode TEXT NOT NULL DEFAULT 'spike';
-- `players`, `rounds` and the `winner` column hold only two teams. A match of any other mode has no rows there, and 0 as
-- its winner; this is JSON with its real `mode`, `winner`, `players` and `rounds`.
ALTER TABLE matches ADD COLUMN details TEXT;
-- Nobody played this seat, not even a bot.
ALTER TABLE players ADD COLUMN empty INTEGER NOT NULL DEFAULT 0 CHECK (empty IN (0, 1));

CREATE INDEX public_matches_by_mode ON matches (mode, number) WHERE NOT private;

-- Several public matches can run at once now, so only the main one's results are outside the budget.
DROP VIEW result_usage;
CREATE VIEW result_usage AS SELECT id, owner, size, number AS recency FROM matches WHERE private OR owner >= 0;
DROP INDEX private_match_sizes;
CREATE INDEX result_sizes ON matches (owner, number, size, private) WHERE private OR owner >= 0;
