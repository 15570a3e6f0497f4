-- Format version 4.

-- The moves that a seat made on its finished boards. Those of the computer were not recorded.
ALTER TABLE seats ADD COLUMN moves_made INTEGER;
UPDATE seats SET moves_made = 0 WHERE boards = 0;
UPDATE seats SET moves_made = played.moves
FROM (SELECT match_id, player_id, sum(moves_made) AS moves FROM results
      WHERE match_id IS NOT NULL GROUP BY 1, 2) AS played
WHERE played.match_id = seats.match_id AND played.player_id = seats.player_id;
