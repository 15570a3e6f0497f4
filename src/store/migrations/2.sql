-- Format version 2 adds everything that is in play, past matches, the class list, bots and homework.

-- One row.
CREATE TABLE server (
    locked      INTEGER NOT NULL,
    chat        INTEGER NOT NULL,
    last_player INTEGER NOT NULL, -- the highest numbers ever given out
    last_match  INTEGER NOT NULL,
    has_erased  INTEGER NOT NULL, -- deleted rows are still to be wiped from the file
    uptime      INTEGER NOT NULL, -- when it was last known to be running, in milliseconds of that run
    wall        INTEGER NOT NULL  -- the same moment, in milliseconds since 1970, UTC
);
INSERT INTO server VALUES (0, 1, 0, 0, 0, 0, 0);

-- Players who are connected, or whose place is held. One with no result is in no other table.
CREATE TABLE open_players (
    id      INTEGER PRIMARY KEY,
    name    TEXT NOT NULL,
    code    TEXT NOT NULL,
    display TEXT NOT NULL,
    room    TEXT,
    arrival INTEGER, -- orders the members of a room
    entered INTEGER, -- the match whose board they are at
    is_brief INTEGER NOT NULL
);

CREATE TABLE solo_games (
    player_id  INTEGER NOT NULL,
    slot       INTEGER NOT NULL,
    game       TEXT NOT NULL,
    rules      TEXT NOT NULL, -- JSON, in the game's own shape
    is_dealt   INTEGER NOT NULL,
    ranked     INTEGER NOT NULL,
    actor      TEXT NOT NULL,
    is_current INTEGER NOT NULL,
    homework_id INTEGER,      -- such a board stays here while its player is away
    board      INTEGER,
    stage      TEXT NOT NULL, -- setup or open
    layout     TEXT NOT NULL, -- JSON: the board, or in a set-up the answers so far
    moves      TEXT,
    PRIMARY KEY (player_id, slot)
) WITHOUT ROWID;

CREATE TABLE rooms (
    code          TEXT PRIMARY KEY,
    host          INTEGER,
    latest_match  INTEGER,
    ended_matches TEXT NOT NULL -- JSON: those that its debriefs show or compare with
) WITHOUT ROWID;

CREATE TABLE matches (
    id         INTEGER PRIMARY KEY,
    room       TEXT,
    game       TEXT NOT NULL,
    rules      TEXT NOT NULL,
    mode       TEXT NOT NULL,
    boards     INTEGER NOT NULL,
    practice   INTEGER NOT NULL,
    ranked     INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    players    INTEGER NOT NULL,
    tallies    TEXT, -- JSON for the debrief; none for a match of format 1, whose results are added up instead
    previous   TEXT, -- the same, for the match that it is compared with
    progress   TEXT  -- JSON: clocks and turn order; none once it has ended
);

CREATE TABLE seats (
    match_id  INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    name      TEXT NOT NULL, -- used only while the player has no row in players
    state     TEXT NOT NULL,
    boards    INTEGER NOT NULL,
    passed    INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    tiebreak  INTEGER NOT NULL,
    bot       INTEGER NOT NULL,
    actor     TEXT NOT NULL,
    has_moved INTEGER NOT NULL,
    extra_ms  INTEGER NOT NULL,
    stage     TEXT, -- setup, hidden, unseen or open
    layout    TEXT,
    moves     TEXT,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id);

-- How many players have each total, so that finding a rank does not count every player ahead.
-- Kicked players are left out. The triggers keep it right, whatever changes the other tables.
CREATE TABLE total_counts (
    game     TEXT NOT NULL,
    bot      INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    players  INTEGER NOT NULL,
    PRIMARY KEY (game, bot, points, tiebreak)
) WITHOUT ROWID;
CREATE INDEX players_kicked ON players (id) WHERE kicked;

INSERT INTO total_counts
SELECT game, bot, points, tiebreak, count(*) FROM totals JOIN players ON id = player_id
WHERE NOT kicked GROUP BY 1, 2, 3, 4;

CREATE TRIGGER total_added AFTER INSERT ON totals
WHEN NOT (SELECT kicked FROM players WHERE id = new.player_id) BEGIN
    INSERT INTO total_counts VALUES (new.game, new.bot, new.points, new.tiebreak, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER total_removed AFTER DELETE ON totals
WHEN NOT (SELECT kicked FROM players WHERE id = old.player_id) BEGIN
    UPDATE total_counts SET players = players - 1
    WHERE game = old.game AND bot = old.bot AND points = old.points AND tiebreak = old.tiebreak;
END;

CREATE TRIGGER player_kicked_or_admitted AFTER UPDATE OF kicked ON players
WHEN new.kicked != old.kicked BEGIN
    INSERT INTO total_counts
    SELECT game, bot, points, tiebreak, iif(new.kicked, -1, 1) FROM totals WHERE player_id = new.id
    ON CONFLICT DO UPDATE SET players = players + excluded.players;
END;

-- Format 1 kept only results, so its matches are worked out from those. Their rules are those of
-- the first board, their boards are as many as anyone reached, and they start at their first result.
INSERT INTO matches
SELECT match_id, NULL, game,
       iif(game = 'hurkle',
           json_remove(layout, '$.hurkle', '$.seekers'),
           json_object(
               'group', layout ->> 'group',
               'limits', json('[10,10,70,75]'),
               'dealt', json_array(
                   length(layout ->> 'bombs'),
                   length(replace(layout ->> 'bombs', '0', '')),
                   length(replace(layout ->> 'treasures', '0', '')),
                   layout ->> 'lives',
                   layout ->> 'moves'))),
       mode, boards, mode = 'race' AND NOT ranked, ranked, finished_at, players, NULL, NULL, NULL
FROM (SELECT min(id) AS first, max(board) AS boards, count(DISTINCT player_id) AS players
      FROM results WHERE match_id IS NOT NULL GROUP BY match_id)
JOIN results ON id = first;

INSERT INTO seats
SELECT match_id, row_number() OVER (PARTITION BY match_id ORDER BY player_id) - 1, player_id, '',
       iif(min(ending = 'finished'), 'finished', 'out'),
       count(*), 0, sum(points), sum(tiebreak), max(bot), 'person', max(moves_made) > 0, 0, NULL, NULL, NULL
FROM results WHERE match_id IS NOT NULL GROUP BY match_id, player_id;

-- The class list. It holds nothing from a school's file but these.
CREATE TABLE students (
    player_id  INTEGER PRIMARY KEY REFERENCES players,
    full_name  TEXT NOT NULL,
    listed     TEXT NOT NULL, -- the name as the file wrote it
    student_id TEXT,
    login      TEXT,
    other_id   TEXT,
    email      TEXT,
    section    TEXT
);

-- What a listed student can be found by. Namesakes share a key.
CREATE TABLE student_keys (
    key       TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (key, player_id)
) WITHOUT ROWID;
CREATE INDEX student_keys_by_player ON student_keys (player_id);

CREATE TABLE bots (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    owner_id  INTEGER NOT NULL
);
CREATE INDEX bots_by_owner ON bots (owner_id);

CREATE VIEW profiles AS
SELECT players.*, full_name, listed, student_id, login, other_id, email, section, owner_id
FROM players
LEFT JOIN students ON students.player_id = id
LEFT JOIN bots ON bots.player_id = id;

-- retired_names keeps the names that format 1 retired, which are known only by its looser keys.
CREATE TABLE retired_spellings (
    name_key  TEXT PRIMARY KEY,
    player_id INTEGER NOT NULL -- so that forgetting the player erases it too
) WITHOUT ROWID;

CREATE TABLE assignments (
    id           INTEGER PRIMARY KEY,
    game         TEXT NOT NULL,
    rules        TEXT NOT NULL,
    boards       INTEGER NOT NULL,
    due          INTEGER NOT NULL,
    is_withdrawn INTEGER NOT NULL
);

CREATE TABLE extensions (
    homework_id INTEGER NOT NULL,
    player_id   INTEGER NOT NULL,
    due         INTEGER NOT NULL,
    PRIMARY KEY (homework_id, player_id)
) WITHOUT ROWID;

ALTER TABLE results ADD COLUMN size TEXT;
ALTER TABLE results ADD COLUMN homework_id INTEGER;
ALTER TABLE results ADD COLUMN handed_over INTEGER NOT NULL DEFAULT 0; -- from a person to a bot
CREATE INDEX results_handed_over ON results (player_id, game) WHERE ranked AND handed_over;
-- With the scores in it, a total is added up from this index alone.
DROP INDEX results_ranked;
CREATE INDEX results_ranked ON results (player_id, game, bot, id, points, tiebreak) WHERE ranked;
UPDATE results SET size = (layout ->> 'rows') || 'x' || (layout ->> 'columns') WHERE game = 'hurkle';
CREATE INDEX results_by_homework ON results (player_id, homework_id) WHERE homework_id IS NOT NULL;
