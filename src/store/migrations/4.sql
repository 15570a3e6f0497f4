-- Format version 4.

-- The moves that a seat made on its finished boards. Those of the computer were not recorded.
ALTER TABLE seats ADD COLUMN moves_made INTEGER;
UPDATE seats SET moves_made = 0 WHERE boards = 0;
UPDATE seats SET moves_made = played.moves
FROM (SELECT match_id, player_id, sum(moves_made) AS moves FROM results
      WHERE match_id IS NOT NULL GROUP BY 1, 2) AS played
WHERE played.match_id = seats.match_id AND played.player_id = seats.player_id;

-- JSON: the sections that a student has left, each with when. Format 3 kept only the last time.
ALTER TABLE students ADD COLUMN former_sections TEXT NOT NULL DEFAULT '[]';
UPDATE students SET former_sections = json_array(json_object('section', NULL, 'until', moved_at))
WHERE moved_at > 0;
DROP VIEW profiles;
ALTER TABLE students DROP COLUMN moved_at;

-- When homework was set, which says whom it was set for. Format 3 did not record that, so it is
-- taken to be the earliest of its first result, its deadline, and when the server last ran.
ALTER TABLE assignments ADD COLUMN set_at INTEGER NOT NULL DEFAULT 0;
UPDATE assignments SET set_at = min(due, (SELECT wall FROM server));
UPDATE assignments SET set_at = min(set_at, first.finished_at)
FROM (SELECT homework_id, min(finished_at) AS finished_at FROM results
      WHERE homework_id IS NOT NULL GROUP BY 1) AS first
WHERE first.homework_id = assignments.id;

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
