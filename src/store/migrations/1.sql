-- Format version 1, as it was released. Never edit it: a later format is a later migration.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Only players who have a result, or whom the teacher has renamed or kicked.
CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL,
    code     TEXT NOT NULL,
    display  TEXT NOT NULL,
    kicked   INTEGER NOT NULL
);
-- The hall keeps names apart. A UNIQUE here could only turn a clash into results that never save.
CREATE INDEX players_by_name ON players (name_key);

CREATE TABLE retired_names (
    name_key TEXT PRIMARY KEY
) WITHOUT ROWID;

-- One row for each player at each board.
CREATE TABLE results (
    id            INTEGER PRIMARY KEY,
    player_id     INTEGER NOT NULL REFERENCES players,
    game          TEXT NOT NULL,
    match_id      INTEGER,          -- none for a solo game
    board         INTEGER NOT NULL, -- which of the match's boards, from 1
    mode          TEXT NOT NULL,
    ranked        INTEGER NOT NULL,
    bot           INTEGER NOT NULL,
    ending        TEXT NOT NULL,    -- finished, abandoned or cut_short
    points        INTEGER NOT NULL,
    tiebreak      INTEGER NOT NULL, -- higher is better
    moves_made    INTEGER NOT NULL,
    guesses       INTEGER,          -- what the board counts toward a mean of guesses
    ignored_hints INTEGER,
    seeker        INTEGER NOT NULL, -- which of the board's seekers this player was
    layout        TEXT NOT NULL,    -- JSON, in the game's own shape
    moves         TEXT NOT NULL,    -- JSON: every seeker's moves, in order
    finished_at   INTEGER NOT NULL  -- milliseconds since 1970, UTC
);
CREATE INDEX results_by_player ON results (player_id);
CREATE INDEX results_ranked ON results (player_id, game, bot) WHERE ranked;
CREATE INDEX results_by_match ON results (match_id) WHERE match_id IS NOT NULL;

-- The all-time tables, kept up to date with each ranked result so that reading them is instant.
CREATE TABLE totals (
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    bot       INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    tiebreak  INTEGER NOT NULL,
    boards    INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, bot)
) WITHOUT ROWID;
CREATE INDEX totals_in_order ON totals (game, bot, points DESC, tiebreak DESC);
