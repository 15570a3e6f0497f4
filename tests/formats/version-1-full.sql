-- Format version 1, with every game, mode and ending, a rename and a kick. Never edit it.
-- The files beside it hold what that release exported, and its standings and debrief of each match.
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
INSERT INTO players VALUES(2,'Mei','rnel','JCRHJ9G9','plain',0);
INSERT INTO players VALUES(3,'Clever Narwhal','clever narwhal','RTHJPCWF','plain',0);
INSERT INTO players VALUES(4,'李明','李明','GQNTYDGD','color',0);
INSERT INTO players VALUES(5,'Robot','robot','3HD7XQ3T','plain',0);
INSERT INTO players VALUES(6,'Eve','eve','YKFPW9WQ','plain',1);
CREATE TABLE retired_names (
    name_key TEXT PRIMARY KEY
) WITHOUT ROWID;
INSERT INTO retired_names VALUES('rude rnarla');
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
INSERT INTO results VALUES(1,2,'hurkle',NULL,1,'solo',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":3},"seekers":1}','[[0,4,4],[0,4,1],[0,4,2],[0,4,3]]',1798192008146);
INSERT INTO results VALUES(2,3,'hurkle',NULL,1,'solo',1,0,'finished',2,-4,4,4,1,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":0},"seekers":1}','[[0,4,4],[0,6,1],[0,7,3],[0,8,0]]',1798192008302);
INSERT INTO results VALUES(3,4,'hurkle',NULL,1,'solo',1,0,'finished',2,-3,3,3,1,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":5,"column":4},"seekers":1}','[[0,4,4],[0,7,3],[0,5,4]]',1798192008425);
INSERT INTO results VALUES(4,2,'hurkle',NULL,1,'solo',1,0,'abandoned',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":5,"column":7},"seekers":1}','[[0,3,0]]',1798192008488);
INSERT INTO results VALUES(5,2,'treasure',NULL,1,'solo',1,0,'finished',2,0,4,NULL,NULL,0,'{"bombs":"10001000101101000110000100001000011","treasures":"00000001000011101100001101011111000","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,14],[0,27],[0,18],[0,12]]',1798192008612);
INSERT INTO results VALUES(6,3,'treasure',NULL,1,'solo',1,0,'finished',2,0,6,NULL,NULL,0,'{"bombs":"11010111011000100010000000001001000","treasures":"01000010001000000111011011100100101","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,25],[0,11],[0,5],[0,9],[0,29],[0,1]]',1798192008889);
INSERT INTO results VALUES(7,4,'treasure',NULL,1,'solo',1,0,'finished',2,0,5,NULL,NULL,0,'{"bombs":"00100010001100001110111000000000101","treasures":"00000010101010001010001011110011010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,14],[0,11],[0,19],[0,21]]',1798192009136);
INSERT INTO results VALUES(8,2,'treasure',NULL,1,'solo',1,0,'abandoned',1,0,1,NULL,NULL,0,'{"bombs":"00001000101110000010000010100001111","treasures":"00101100001010101110010011000001001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,13]]',1798192009199);
INSERT INTO results VALUES(9,2,'treasure',NULL,1,'solo',0,0,'finished',0,0,2,NULL,NULL,0,'{"bombs":"0000000001","treasures":"1100000000","group":5,"lives":1,"moves":2,"symbol":"V","seekers":1}','[[0,1],[0,10]]',1798192009201);
INSERT INTO results VALUES(10,3,'hurkle',1,1,'race',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":5},"seekers":1}','[[0,4,4],[0,1,6],[0,2,5],[0,3,5]]',1798192009643);
INSERT INTO results VALUES(11,4,'hurkle',1,1,'race',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":1,"column":1},"seekers":1}','[[0,3,6],[0,2,4],[0,0,1],[0,1,1]]',1798192009675);
INSERT INTO results VALUES(12,2,'hurkle',1,1,'race',1,0,'finished',1,-5,5,5,2,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":2},"seekers":1}','[[0,4,4],[0,1,1],[0,4,0],[0,5,4],[0,2,2]]',1798192009707);
INSERT INTO results VALUES(13,2,'hurkle',1,2,'race',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":7,"column":1},"seekers":1}','[[0,4,4],[0,6,1],[0,7,1]]',1798192009985);
INSERT INTO results VALUES(14,3,'hurkle',1,2,'race',1,0,'finished',2,-4,4,4,1,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":6,"column":0},"seekers":1}','[[0,4,4],[0,6,5],[0,6,1],[0,6,0]]',1798192010017);
INSERT INTO results VALUES(15,4,'hurkle',1,2,'race',1,0,'finished',1,-5,5,5,1,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":1,"column":6},"seekers":1}','[[0,0,5],[0,4,7],[0,2,6],[0,3,7],[0,1,6]]',1798192010141);
INSERT INTO results VALUES(16,2,'hurkle',2,1,'race',1,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":6},"seekers":1}','[[0,4,4]]',1798192010419);
INSERT INTO results VALUES(17,3,'hurkle',2,1,'race',1,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":7,"column":0},"seekers":1}','[[0,4,4]]',1798192010419);
INSERT INTO results VALUES(18,4,'hurkle',2,1,'race',1,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":2},"seekers":1}','[[0,4,4]]',1798192010419);
INSERT INTO results VALUES(19,2,'hurkle',3,1,'turns',0,0,'finished',0,-6,2,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":8},"seekers":3}','[[0,5,4],[1,1,3],[2,7,6],[0,8,7],[1,8,8]]',1798192010667);
INSERT INTO results VALUES(20,3,'hurkle',3,1,'turns',0,0,'finished',2,-2,2,NULL,1,1,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":8},"seekers":3}','[[0,5,4],[1,1,3],[2,7,6],[0,8,7],[1,8,8]]',1798192010667);
INSERT INTO results VALUES(21,4,'hurkle',3,1,'turns',0,0,'finished',0,-6,1,NULL,0,2,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":8},"seekers":3}','[[0,5,4],[1,1,3],[2,7,6],[0,8,7],[1,8,8]]',1798192010667);
INSERT INTO results VALUES(22,2,'hurkle',3,2,'turns',0,0,'finished',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":8},"seekers":3}','[[1,4,4],[2,4,6],[0,4,7],[1,4,8]]',1798192010853);
INSERT INTO results VALUES(23,3,'hurkle',3,2,'turns',0,0,'finished',2,-2,2,NULL,0,1,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":8},"seekers":3}','[[1,4,4],[2,4,6],[0,4,7],[1,4,8]]',1798192010853);
INSERT INTO results VALUES(24,4,'hurkle',3,2,'turns',0,0,'finished',0,-6,1,NULL,0,2,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":8},"seekers":3}','[[1,4,4],[2,4,6],[0,4,7],[1,4,8]]',1798192010853);
INSERT INTO results VALUES(25,2,'hurkle',4,1,'turns',0,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":5},"seekers":3}','[[0,4,4],[1,1,2],[2,2,6]]',1798192011162);
INSERT INTO results VALUES(26,3,'hurkle',4,1,'turns',0,0,'cut_short',0,-6,1,NULL,1,1,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":5},"seekers":3}','[[0,4,4],[1,1,2],[2,2,6]]',1798192011162);
INSERT INTO results VALUES(27,4,'hurkle',4,1,'turns',0,0,'cut_short',0,-6,1,NULL,0,2,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":5},"seekers":3}','[[0,4,4],[1,1,2],[2,2,6]]',1798192011162);
INSERT INTO results VALUES(28,2,'hurkle',5,1,'swap',0,0,'finished',0,-6,5,6,3,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":0},"seekers":1}','[[0,4,4],[0,8,6],[0,1,1],[0,2,6],[0,2,8]]',1798192011749);
INSERT INTO results VALUES(29,3,'hurkle',5,1,'swap',0,0,'finished',1,-5,5,5,3,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":1},"seekers":1}','[[0,4,4],[0,5,4],[0,0,7],[0,6,5],[0,2,1]]',1798192011781);
INSERT INTO results VALUES(30,4,'hurkle',5,1,'swap',0,0,'finished',1,-5,5,5,1,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":1,"column":3},"seekers":1}','[[0,4,4],[0,1,1],[0,1,2],[0,6,4],[0,1,3]]',1798192011814);
INSERT INTO results VALUES(31,2,'hurkle',6,1,'swap',0,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":2},"seekers":1}','[[0,4,4]]',1798192012185);
INSERT INTO results VALUES(32,3,'hurkle',6,1,'swap',0,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":1},"seekers":1}','[[0,4,4]]',1798192012185);
INSERT INTO results VALUES(33,4,'hurkle',6,1,'swap',0,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":3},"seekers":1}','[[0,4,4]]',1798192012185);
INSERT INTO results VALUES(34,2,'treasure',7,1,'race',1,0,'finished',2,0,7,NULL,NULL,0,'{"bombs":"00000100101000010001001001111100010","treasures":"01010100101000001010000110011010011","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,26],[0,25],[0,32],[0,6],[0,33],[0,5],[0,20]]',1798192012864);
INSERT INTO results VALUES(35,3,'treasure',7,1,'race',1,0,'finished',3,0,7,NULL,NULL,0,'{"bombs":"00000111110000110100100101000000100","treasures":"01010010010101010100001011011000100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,10],[0,35],[0,22],[0,32],[0,33],[0,23],[0,24]]',1798192012896);
INSERT INTO results VALUES(36,4,'treasure',7,1,'race',1,0,'finished',4,0,6,NULL,NULL,0,'{"bombs":"00100000000101010010001001111100001","treasures":"00100001010101001001010101000111001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,8],[0,12],[0,18],[0,24],[0,3],[0,19]]',1798192013021);
INSERT INTO results VALUES(37,4,'treasure',7,2,'race',1,0,'finished',0,0,3,NULL,NULL,0,'{"bombs":"10010100111100100010100001000100000","treasures":"00001110000101110001000011011101000","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,21],[0,19]]',1798192013300);
INSERT INTO results VALUES(38,2,'treasure',7,2,'race',1,0,'finished',6,1,10,NULL,NULL,0,'{"bombs":"11010001110010011000100100010000000","treasures":"00110100111000100010111100001000001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,32],[0,22],[0,31],[0,18],[0,33],[0,23],[0,29],[0,10],[0,11],[0,24]]',1798192014071);
INSERT INTO results VALUES(39,3,'treasure',7,2,'race',1,0,'finished',3,1,10,NULL,NULL,0,'{"bombs":"01010011010000100111000000010001010","treasures":"00001100010011010011000011000011011","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,17],[0,12],[0,30],[0,23],[0,18],[0,27],[0,24],[0,34],[0,13],[0,31]]',1798192014103);
INSERT INTO results VALUES(40,2,'treasure',8,1,'race',0,0,'cut_short',0,0,1,NULL,NULL,0,'{"bombs":"00000000101111100100000001001000111","treasures":"01101011001011000100111000001100000","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,19]]',1798192014413);
INSERT INTO results VALUES(41,3,'treasure',8,1,'race',0,0,'cut_short',1,0,1,NULL,NULL,0,'{"bombs":"11111010000000000001011100001100000","treasures":"11100100101110000001000000101010011","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,6]]',1798192014413);
INSERT INTO results VALUES(42,4,'treasure',8,1,'race',0,0,'cut_short',1,0,1,NULL,NULL,0,'{"bombs":"00100111111001101010010000000000000","treasures":"00100111000000000110101000101110110","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,27]]',1798192014413);
INSERT INTO results VALUES(43,2,'treasure',9,1,'turns',0,0,'finished',2,1,10,NULL,NULL,0,'{"bombs":"01000100010100001000100001110011100","treasures":"00110100000011000010110011011001100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[0,11],[1,34],[2,27],[0,20],[1,18],[2,2],[0,13],[1,29],[2,12],[0,15],[1,3],[0,31],[1,4],[0,9],[1,8],[0,21],[1,30],[0,23],[1,25],[0,5],[1,14],[0,16],[1,24]]',1798192016230);
INSERT INTO results VALUES(44,3,'treasure',9,1,'turns',0,0,'finished',5,3,10,NULL,NULL,1,'{"bombs":"01000100010100001000100001110011100","treasures":"00110100000011000010110011011001100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[0,11],[1,34],[2,27],[0,20],[1,18],[2,2],[0,13],[1,29],[2,12],[0,15],[1,3],[0,31],[1,4],[0,9],[1,8],[0,21],[1,30],[0,23],[1,25],[0,5],[1,14],[0,16],[1,24]]',1798192016230);
INSERT INTO results VALUES(45,4,'treasure',9,1,'turns',0,0,'finished',0,0,3,NULL,NULL,2,'{"bombs":"01000100010100001000100001110011100","treasures":"00110100000011000010110011011001100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[0,11],[1,34],[2,27],[0,20],[1,18],[2,2],[0,13],[1,29],[2,12],[0,15],[1,3],[0,31],[1,4],[0,9],[1,8],[0,21],[1,30],[0,23],[1,25],[0,5],[1,14],[0,16],[1,24]]',1798192016230);
INSERT INTO results VALUES(46,2,'treasure',9,2,'turns',0,0,'finished',7,1,10,NULL,NULL,0,'{"bombs":"10100000010000101000101101010100001","treasures":"10001001101110000000001011101010100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[1,1],[2,23],[0,26],[1,18],[2,27],[0,8],[1,24],[2,3],[0,20],[1,7],[2,19],[0,35],[1,33],[2,22],[0,9],[1,30],[2,10],[0,11],[0,25],[0,31],[0,13],[0,6]]',1798192017867);
INSERT INTO results VALUES(47,3,'treasure',9,2,'turns',0,0,'finished',2,0,6,NULL,NULL,1,'{"bombs":"10100000010000101000101101010100001","treasures":"10001001101110000000001011101010100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[1,1],[2,23],[0,26],[1,18],[2,27],[0,8],[1,24],[2,3],[0,20],[1,7],[2,19],[0,35],[1,33],[2,22],[0,9],[1,30],[2,10],[0,11],[0,25],[0,31],[0,13],[0,6]]',1798192017867);
INSERT INTO results VALUES(48,4,'treasure',9,2,'turns',0,0,'finished',2,0,6,NULL,NULL,2,'{"bombs":"10100000010000101000101101010100001","treasures":"10001001101110000000001011101010100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[1,1],[2,23],[0,26],[1,18],[2,27],[0,8],[1,24],[2,3],[0,20],[1,7],[2,19],[0,35],[1,33],[2,22],[0,9],[1,30],[2,10],[0,11],[0,25],[0,31],[0,13],[0,6]]',1798192017867);
INSERT INTO results VALUES(49,2,'treasure',10,1,'turns',0,0,'cut_short',0,0,1,NULL,NULL,0,'{"bombs":"00101000010001000110100010001100101","treasures":"10011100111010000000000011010011010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[0,23],[1,1],[2,25]]',1798192018209);
INSERT INTO results VALUES(50,3,'treasure',10,1,'turns',0,0,'cut_short',1,0,1,NULL,NULL,1,'{"bombs":"00101000010001000110100010001100101","treasures":"10011100111010000000000011010011010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[0,23],[1,1],[2,25]]',1798192018209);
INSERT INTO results VALUES(51,4,'treasure',10,1,'turns',0,0,'cut_short',1,0,1,NULL,NULL,2,'{"bombs":"00101000010001000110100010001100101","treasures":"10011100111010000000000011010011010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":3}','[[0,23],[1,1],[2,25]]',1798192018209);
INSERT INTO results VALUES(52,2,'treasure',11,1,'swap',0,0,'finished',1,0,3,NULL,NULL,0,'{"bombs":"01011110010010100000001000010000011","treasures":"00010100010110000011100101001110001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,7],[0,10],[0,28]]',1798192018611);
INSERT INTO results VALUES(53,4,'treasure',11,1,'swap',0,0,'finished',4,0,10,NULL,NULL,0,'{"bombs":"11011001000100000000011010000100110","treasures":"00100101100010011100000011010000111","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,35],[0,25],[0,15],[0,19],[0,11],[0,20],[0,17],[0,2],[0,31],[0,8]]',1798192019596);
INSERT INTO results VALUES(54,3,'treasure',11,1,'swap',0,0,'finished',5,2,10,NULL,NULL,0,'{"bombs":"10101100001010010001111100000000000","treasures":"11011000011001001100110000000101100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,21],[0,28],[0,32],[0,31],[0,25],[0,17],[0,27],[0,10],[0,2],[0,29]]',1798192019659);
INSERT INTO results VALUES(55,2,'treasure',12,1,'swap',0,0,'cut_short',0,0,1,NULL,NULL,0,'{"bombs":"10101110011000000001000001100001010","treasures":"11000001101100001010111100001000001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,16]]',1798192020058);
INSERT INTO results VALUES(56,3,'treasure',12,1,'swap',0,0,'cut_short',1,0,1,NULL,NULL,0,'{"bombs":"00011000011011011000101000000010100","treasures":"00000001011101010110001010000101101","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,19]]',1798192020058);
INSERT INTO results VALUES(57,4,'treasure',12,1,'swap',0,0,'cut_short',1,0,1,NULL,NULL,0,'{"bombs":"00000011010011000001010001001100110","treasures":"10101101100000000100010100100111001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,3]]',1798192020058);
INSERT INTO results VALUES(58,5,'hurkle',NULL,1,'solo',1,1,'finished',0,-6,5,6,4,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":8},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798192020060);
INSERT INTO results VALUES(59,6,'hurkle',NULL,1,'solo',1,0,'abandoned',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":5},"seekers":1}','[[0,4,4]]',1798192020145);
INSERT INTO results VALUES(60,4,'treasure',NULL,1,'solo',1,0,'cut_short',0,0,1,NULL,NULL,0,'{"bombs":"10000000011011100011001000100010100","treasures":"00101000101101110110000010000010110","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1]]',1798192020322);
INSERT INTO results VALUES(61,2,'hurkle',NULL,1,'solo',1,0,'cut_short',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":2},"seekers":1}','[[0,4,4]]',1798192020322);
CREATE TABLE totals (
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    bot       INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    tiebreak  INTEGER NOT NULL,
    boards    INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, bot)
) WITHOUT ROWID;
INSERT INTO totals VALUES(2,'hurkle',0,5,-30,6);
INSERT INTO totals VALUES(2,'treasure',0,11,1,4);
INSERT INTO totals VALUES(3,'hurkle',0,6,-18,4);
INSERT INTO totals VALUES(3,'treasure',0,8,1,3);
INSERT INTO totals VALUES(4,'hurkle',0,5,-18,4);
INSERT INTO totals VALUES(4,'treasure',0,6,0,4);
INSERT INTO totals VALUES(5,'hurkle',1,0,-6,1);
INSERT INTO totals VALUES(6,'hurkle',0,0,-6,1);
CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX results_by_player ON results (player_id);
CREATE INDEX results_ranked ON results (player_id, game, bot) WHERE ranked;
CREATE INDEX results_by_match ON results (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX totals_in_order ON totals (game, bot, points DESC, tiebreak DESC);
COMMIT;
