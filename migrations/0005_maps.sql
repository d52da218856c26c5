-- Published maps. A row's text never changes.
CREATE TABLE maps (
    -- Unguessable, since it is the map's link.
    id TEXT PRIMARY KEY,
    -- A player id, which is a hash of a cookie. Null if the publisher had none, or has had their record forgotten.
    author BLOB,
    name TEXT NOT NULL,
    mode TEXT NOT NULL,
    -- The SHA-256 of the text, by which publishing it again finds this row.
    digest BLOB NOT NULL,
    -- Seconds since 1970, UTC. `used_at` is when it was last opened or played, to within a day.
    published_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    -- Whose share of the disk budget it counts against, and roughly the bytes that it takes.
    owner INTEGER NOT NULL,
    size INTEGER NOT NULL,
    -- In the format of docs/maps.md. It is last, so that reading the other columns never reads it.
    text TEXT NOT NULL
) STRICT;

CREATE INDEX maps_by_author ON maps (author, digest);
CREATE INDEX map_sizes ON maps (owner, used_at, size);
CREATE VIEW map_usage AS SELECT id, owner, size, used_at AS recency FROM maps;

-- Anybody can add a layout now, by playing a map of their own, so layouts must count against the results' budget.
-- The oldest match on a layout carries its size, which is twice its text because of its unique index.
CREATE INDEX matches_by_layout ON matches (layout);

CREATE TRIGGER count_new_layout AFTER INSERT ON matches
WHEN NOT EXISTS (SELECT 1 FROM matches WHERE layout = new.layout AND number < new.number) BEGIN
    UPDATE matches SET size = size + (SELECT 2 * octet_length(layout) FROM layouts WHERE number = new.layout)
    WHERE number = new.number;
END;

CREATE TRIGGER pass_on_or_delete_layout AFTER DELETE ON matches
WHEN NOT EXISTS (SELECT 1 FROM matches WHERE layout = old.layout AND number < old.number) BEGIN
    UPDATE matches SET size = size + (SELECT 2 * octet_length(layout) FROM layouts WHERE number = old.layout)
    WHERE number = (SELECT min(number) FROM matches WHERE layout = old.layout);
    DELETE FROM layouts WHERE number = old.layout AND NOT EXISTS (SELECT 1 FROM matches WHERE layout = old.layout);
END;
