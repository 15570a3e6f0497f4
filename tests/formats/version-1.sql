-- A database as format version 1 wrote it. Every later release must open it. Never edit it.
PRAGMA application_id = 1213352780;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO settings VALUES('teacher_key','an-example-key-for-tests');
CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL,
    code     TEXT NOT NULL,
    display  TEXT NOT NULL,
    kicked   INTEGER NOT NULL
);
INSERT INTO players VALUES(2,'José','josé','CDFG3479','words',0);
INSERT INTO players VALUES(3,'Golden Gecko','golden gecko','3RNWYYT3','plain',0);
INSERT INTO players VALUES(4,'Eve','eve','KCKGGRCP','plain',1);
CREATE TABLE retired_names (
    name_key TEXT PRIMARY KEY
) WITHOUT ROWID;
INSERT INTO retired_names VALUES('old narne');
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
INSERT INTO results VALUES(1,2,'hurkle',NULL,1,'solo',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":1},"seekers":1}','[[0,4,4],[0,1,1],[0,2,1],[0,3,1]]',1798174062159);
INSERT INTO results VALUES(2,2,'treasure',NULL,1,'solo',1,0,'abandoned',1,0,1,NULL,NULL,0,'{"bombs":"01011000100011100000100000011010010","treasures":"01100011101010000000010111101010000","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,3]]',1798174062161);
INSERT INTO results VALUES(3,2,'treasure',NULL,1,'solo',0,0,'finished',0,0,2,NULL,NULL,0,'{"bombs":"0000000001","treasures":"1100000000","group":5,"lives":1,"moves":2,"symbol":"V","seekers":1}','[[0,1],[0,10]]',1798174062173);
INSERT INTO results VALUES(4,2,'treasure',1,1,'turns',0,0,'cut_short',1,0,2,NULL,NULL,0,'{"bombs":"00000000110110010010110101000001100","treasures":"00101000101010000001111000111100010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":2}','[[0,1],[1,2],[0,9]]',1798174062186);
INSERT INTO results VALUES(5,3,'treasure',1,1,'turns',0,1,'cut_short',0,0,1,NULL,NULL,1,'{"bombs":"00000000110110010010110101000001100","treasures":"00101000101010000001111000111100010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":2}','[[0,1],[1,2],[0,9]]',1798174062186);
INSERT INTO results VALUES(6,2,'hurkle',2,1,'swap',0,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":7,"column":7},"seekers":1}','[[0,4,4],[0,6,6],[0,7,7]]',1798174062198);
INSERT INTO results VALUES(7,3,'hurkle',2,1,'swap',0,1,'finished',0,-6,5,6,4,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":1,"column":2},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798174062209);
INSERT INTO results VALUES(8,2,'hurkle',3,1,'race',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":8},"seekers":1}','[[0,4,4],[0,1,6],[0,2,7],[0,2,8]]',1798174062222);
INSERT INTO results VALUES(9,3,'hurkle',3,1,'race',1,1,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":1},"seekers":1}','[[0,4,4],[0,1,1],[0,2,1],[0,3,1]]',1798174062233);
CREATE TABLE totals (
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    bot       INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    tiebreak  INTEGER NOT NULL,
    boards    INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, bot)
) WITHOUT ROWID;
INSERT INTO totals VALUES(2,'hurkle',0,4,-8,2);
INSERT INTO totals VALUES(2,'treasure',0,1,0,1);
INSERT INTO totals VALUES(3,'hurkle',1,2,-4,1);
CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX results_by_player ON results (player_id);
CREATE INDEX results_ranked ON results (player_id, game, bot) WHERE ranked;
CREATE INDEX results_by_match ON results (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX totals_in_order ON totals (game, bot, points DESC, tiebreak DESC);
COMMIT;
