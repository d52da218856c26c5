-- Rooms, and checkpoints of the matches being played in them. The previous release ignores these tables.

-- Every private room, and each public match for as long as it has a checkpoint.
CREATE TABLE rooms (
    -- Unguessable, since it is the room's link.
    code TEXT PRIMARY KEY,
    -- 'private', 'public', or 'main' for the match at `/`.
    kind TEXT NOT NULL,
    observer_token TEXT,
    owner INTEGER,
    size INTEGER NOT NULL,
    -- Seconds since 1970, UTC.
    used_at INTEGER NOT NULL,
    -- Which build of val last wrote it.
    build TEXT NOT NULL,
    -- It was closed for being empty, and not because its process stopped.
    was_left INTEGER NOT NULL,
    -- The process that has it open, if any: see src/store/process_lock.rs.
    process INTEGER,
    -- Whether anyone is connected to it there.
    is_running INTEGER NOT NULL,
    -- A newer process that has asked for it.
    successor INTEGER,
    -- Goes up each time that it is opened. Only the process that has the latest epoch may write.
    epoch INTEGER NOT NULL,
    -- Goes up with every change, so that a process can tell whether what it has read is still current.
    revision INTEGER NOT NULL,
    -- JSON with a version of its own. Null for a public match.
    saved TEXT
) STRICT;

CREATE INDEX rooms_by_observer_token ON rooms (observer_token) WHERE observer_token IS NOT NULL;
CREATE INDEX public_rooms ON rooms (code) WHERE kind != 'private';
CREATE INDEX rooms_by_age ON rooms (used_at);
CREATE INDEX room_sizes ON rooms (owner, used_at, size, kind) WHERE kind = 'private';

CREATE TABLE checkpoints (
    room TEXT PRIMARY KEY REFERENCES rooms (code) ON DELETE CASCADE,
    match_id TEXT NOT NULL,
    round INTEGER NOT NULL,
    -- The ids of the players who have a seat, in hexadecimal and separated by spaces.
    players TEXT NOT NULL,
    -- How many bytes of frames go with it. Null if the match will have no replay.
    replay_bytes INTEGER,
    -- How often the game has panicked in this match, and how often its process has died in this round.
    panics INTEGER NOT NULL,
    crashes INTEGER NOT NULL DEFAULT 0,
    owner INTEGER,
    -- With its map and its frames.
    size INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    -- JSON with a version of its own.
    checkpoint TEXT NOT NULL
) STRICT;

CREATE INDEX checkpoints_by_age ON checkpoints (saved_at);
CREATE INDEX checkpoint_sizes ON checkpoints (owner, saved_at, size);

CREATE TRIGGER delete_public_room AFTER DELETE ON checkpoints BEGIN
    DELETE FROM rooms WHERE code = old.room AND kind != 'private';
END;

-- Apart from `checkpoints`, whose row is rewritten at every round.
CREATE TABLE checkpoint_maps (
    room TEXT PRIMARY KEY REFERENCES checkpoints (room) ON DELETE CASCADE,
    map TEXT NOT NULL
) STRICT;

-- Each build's field tables for a replay frame, as JSON.
CREATE TABLE frame_tables (
    number INTEGER PRIMARY KEY,
    fields TEXT NOT NULL UNIQUE
) STRICT;

-- The replay so far: each checkpoint adds the frames since the last.
CREATE TABLE checkpoint_frames (
    room TEXT NOT NULL REFERENCES checkpoints (room) ON DELETE CASCADE,
    -- How many bytes of frames come before these.
    start INTEGER NOT NULL,
    frame_table INTEGER NOT NULL REFERENCES frame_tables (number),
    frames BLOB NOT NULL,
    PRIMARY KEY (room, start)
) STRICT;

CREATE VIEW room_usage AS SELECT code AS id, owner, size, used_at AS recency FROM rooms WHERE kind = 'private';
CREATE VIEW checkpoint_usage AS SELECT room AS id, owner, size, saved_at AS recency FROM checkpoints;
