-- Format version 4.

-- Plain was what a player had until they chose. That is now the live screen, where it can be.
UPDATE players SET display = 'live' WHERE display = 'plain';
UPDATE open_players SET display = 'live' WHERE display = 'plain';

-- The moves that a seat made on its finished boards. Those of the computer were not recorded.
ALTER TABLE seats ADD COLUMN moves_made INTEGER;
UPDATE seats SET moves_made = 0 WHERE boards = 0;
UPDATE seats SET moves_made = played.moves
FROM (SELECT match_id, player_id, sum(moves_made) AS moves FROM results
      WHERE match_id IS NOT NULL GROUP BY 1, 2) AS played
WHERE played.match_id = seats.match_id AND played.player_id = seats.player_id;

-- The homework of another section for which a student who has moved has an open board, or a
-- deadline of their own. They had it just before they moved, or when it was due if that is earlier.
CREATE TEMP TABLE left_behind AS
SELECT player_id, homework_id, assignments.section, min(assignments.due, moved_at - 1) AS time
FROM (SELECT player_id, homework_id FROM solo_games
      UNION SELECT player_id, homework_id FROM extensions)
JOIN students USING (player_id)
JOIN assignments ON assignments.id = homework_id
WHERE moved_at > 0 AND assignments.section != coalesce(students.section, '') COLLATE NOCASE;

-- JSON: the sections that a student has left, each with when. Format 3 kept only the last time,
-- so the section is that of their last match or homework before it which was for one, if any was.
ALTER TABLE students ADD COLUMN former_sections TEXT NOT NULL DEFAULT '[]';
UPDATE students SET former_sections = json_array(json_object(
    'section', (SELECT section FROM (
                    SELECT matches.section, started_at AS time
                    FROM seats JOIN matches ON id = match_id
                    WHERE seats.player_id = students.player_id
                    UNION ALL
                    SELECT assignments.section, finished_at
                    FROM results JOIN assignments ON assignments.id = homework_id
                    WHERE results.player_id = students.player_id AND homework_id IS NOT NULL
                    UNION ALL
                    SELECT section, time FROM left_behind
                    WHERE left_behind.player_id = students.player_id)
                WHERE section IS NOT NULL AND time < moved_at ORDER BY time DESC LIMIT 1),
    'until', moved_at))
WHERE moved_at > 0;
DROP VIEW profiles;
ALTER TABLE students DROP COLUMN moved_at;

-- When homework was set, which says whom it was set for. Format 3 did not record that, so it is
-- taken to be the first sign of it, or its deadline, or when the server last ran.
ALTER TABLE assignments ADD COLUMN set_at INTEGER NOT NULL DEFAULT 0;
UPDATE assignments SET set_at = min(due, (SELECT wall FROM server));
UPDATE assignments SET set_at = min(set_at, first.time)
FROM (SELECT homework_id, min(time) AS time
      FROM (SELECT homework_id, finished_at AS time FROM results WHERE homework_id IS NOT NULL
            UNION ALL SELECT homework_id, time FROM left_behind)
      GROUP BY 1) AS first
WHERE first.homework_id = assignments.id;
DROP TABLE left_behind;

-- Guests are now found by their first names as students are.
ALTER TABLE student_keys RENAME TO player_keys;
DROP INDEX student_keys_by_player;
CREATE INDEX player_keys_by_player ON player_keys (player_id);

-- The wrong codes that have been tried for a player since their last reset.
CREATE TABLE wrong_codes (
    player_id         INTEGER PRIMARY KEY,
    wrong_codes       INTEGER NOT NULL,
    noticed_at        INTEGER NOT NULL, -- when they last looked like an attack, in ms since 1970
    has_replaced_code INTEGER NOT NULL  -- they wore out a short code
);

-- The SSH keys that sign players in, and the players who have been told that one can.
CREATE TABLE ssh_keys (
    fingerprint TEXT PRIMARY KEY,
    player_id   INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX ssh_keys_by_player ON ssh_keys (player_id);
CREATE TABLE link_offers (player_id INTEGER PRIMARY KEY);

CREATE VIEW profiles AS
SELECT players.*, full_name, listed, student_id, login, other_id, email, section, is_dropped,
       former_names, listed_at, former_sections, owner_id,
       wrong_codes, noticed_at, has_replaced_code,
       (SELECT json_group_array(fingerprint) FROM ssh_keys WHERE player_id = id) AS ssh_keys,
       id IN (SELECT player_id FROM link_offers) AS was_offered_link
FROM players
LEFT JOIN wrong_codes ON wrong_codes.player_id = id
LEFT JOIN students ON students.player_id = id
LEFT JOIN bots ON bots.player_id = id;

-- JSON: whom a match was started for. Format 3 recorded that only of a room's latest match, so any
-- other that two students played in a room of their own is taken to be a challenge.
ALTER TABLE matches ADD COLUMN opponents TEXT NOT NULL DEFAULT '"room"';
UPDATE matches SET opponents = '"challenge"'
WHERE players = 2 AND room IS NOT NULL AND NOT is_teachers
    AND (SELECT count(*) = 2 AND min(player_id) > 0 FROM seats WHERE match_id = id);
UPDATE matches SET opponents = rematch -> 'opponents'
FROM rooms WHERE latest_match = id AND rematch IS NOT NULL;
-- Format 3 let a third player into a race between two, which made it the room's.
UPDATE matches SET opponents = '"room"'
WHERE opponents = '"challenge"' AND (SELECT count(*) > 2 FROM seats WHERE match_id = id);

-- Why a match ended. Format 3 did not record it, but seats were left open only by an early end.
ALTER TABLE matches ADD COLUMN ended_by TEXT;
UPDATE matches SET ended_by = 'stopped'
WHERE progress IS NULL AND opponents != '"room"'
    AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND state IN ('invited', 'present', 'away'));

-- The number of the seat that won, unless nobody or several did.
ALTER TABLE matches ADD COLUMN winner INTEGER;
UPDATE matches SET winner = placed.number
FROM (SELECT match_id, number, points,
             count(*) OVER (
                 PARTITION BY match_id
                 ORDER BY points DESC,
                          tiebreak + seats.boards * coalesce(rules ->> 'guesses' + 1, 0) DESC
             ) AS level_or_ahead
      FROM seats JOIN matches ON id = match_id
      WHERE progress IS NULL AND players > 1 AND state != 'withdrawn'
          AND player_id NOT IN (SELECT id FROM players WHERE kicked)) AS placed
WHERE placed.match_id = id AND level_or_ahead = 1 AND placed.points > 0;

-- The latest day's path, of which each player gets a shuffled copy. At most one row.
CREATE TABLE daily_path (
    date   TEXT NOT NULL,
    game   TEXT NOT NULL,
    rules  TEXT NOT NULL,
    layout TEXT NOT NULL,
    moves  TEXT NOT NULL
);
-- The day whose path a game is. Such a game stays here, even once finished, until its player's next.
ALTER TABLE solo_games ADD COLUMN daily TEXT;
CREATE TABLE daily_results (
    player_id INTEGER NOT NULL,
    date      TEXT NOT NULL,
    points    INTEGER NOT NULL,
    tiebreak  INTEGER NOT NULL,
    PRIMARY KEY (player_id, date)
) WITHOUT ROWID;
CREATE INDEX daily_results_by_score ON daily_results (date, points, tiebreak);

-- When a player was kicked or dropped, in milliseconds since 1970, UTC. Format 3 did not record
-- when that began.
CREATE TABLE lockouts (
    player_id INTEGER NOT NULL,
    since     INTEGER NOT NULL,
    until     INTEGER -- none while it lasts
);
CREATE INDEX lockouts_by_player ON lockouts (player_id);
INSERT INTO lockouts SELECT id, 0, NULL FROM players WHERE kicked
UNION SELECT player_id, 0, NULL FROM students WHERE is_dropped;

-- For the marks of one homework.
CREATE INDEX results_of_homework ON results (homework_id) WHERE homework_id IS NOT NULL;

-- Every upgrade now wipes what was deleted.
ALTER TABLE server DROP COLUMN has_erased;
