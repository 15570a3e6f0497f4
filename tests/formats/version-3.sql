-- Format version 3: a class list with sections, guests and a bot; students who were kicked, dropped,
-- renamed, merged and moved; careful and careless boards of both games; open homework with extensions
-- and an open board; two teacher's races; challenges, some against the computer; and one in play.
-- Never edit it. The files beside it hold what that release exported and showed.
PRAGMA application_id = 1213352780;
PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO settings VALUES('section','Lab A');
INSERT INTO settings VALUES('teacher_key','an-example-key-for-tests');
CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL,
    code     TEXT NOT NULL,
    display  TEXT NOT NULL,
    kicked   INTEGER NOT NULL
);
INSERT INTO players VALUES(1,'Ada Quill','ada quill','RC6D9H7K','color',0);
INSERT INTO players VALUES(2,'Ben Roe','ben roe','HP7P82RD','plain',0);
INSERT INTO players VALUES(3,'Cy Núñez','cy núñez','T2VC7K9V','words',0);
INSERT INTO players VALUES(4,'Sam Lee 1','sam lee 1','J8XH67D2','plain',0);
INSERT INTO players VALUES(5,'Sam Lee 2','sam lee 2','PT9K68P9','plain',0);
INSERT INTO players VALUES(6,'Dee Park','dee park','Q97HD6XJ','plain',0);
INSERT INTO players VALUES(7,'Flo Marsh','flo marsh','XD82J8D9','plain',0);
INSERT INTO players VALUES(8,'Hal Moss','hal moss','J5J7V2XR','plain',0);
INSERT INTO players VALUES(9,'Ivy Stone','ivy stone','TD2T7R78','plain',0);
INSERT INTO players VALUES(11,'Gus Hale','gus hale','CP2J8V98','plain',0);
INSERT INTO players VALUES(12,'Eve','eve','P7TD62M5','plain',1);
INSERT INTO players VALUES(13,'Bold Hare','bold hare','D87972V2','plain',0);
INSERT INTO players VALUES(15,'Ada Quill''s bot','ada quill''s bot','R592P7QD','plain',0);
INSERT INTO players VALUES(16,'Jo Late','jo late','RM8P292P','plain',0);
CREATE TABLE retired_names (
    name_key TEXT PRIMARY KEY
) WITHOUT ROWID;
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
, size TEXT, homework_id INTEGER, handed_over INTEGER NOT NULL DEFAULT 0, careful INTEGER NOT NULL DEFAULT 0);
INSERT INTO results VALUES(1,1,'hurkle',NULL,1,'solo',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":1},"seekers":1}','[[0,4,4],[0,6,1],[0,7,1],[0,8,1]]',1798880365153,'9x9',NULL,0,1);
INSERT INTO results VALUES(2,2,'hurkle',NULL,1,'solo',1,0,'finished',0,-6,5,6,4,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":7},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798880365206,'9x9',NULL,0,0);
INSERT INTO results VALUES(3,3,'hurkle',NULL,1,'solo',0,0,'finished',0,-9,8,9,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":37,"column":77},"seekers":1}','[[0,0,0],[0,1,1],[0,2,2],[0,3,3],[0,4,4],[0,5,5],[0,6,6],[0,7,7]]',1798880365271,'100x100',NULL,0,1);
INSERT INTO results VALUES(4,1,'treasure',NULL,1,'solo',1,0,'finished',6,2,10,NULL,NULL,0,'{"bombs":"01001000000100010001010010100011101","treasures":"10001101011010111000000011000010010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,6],[0,11],[0,7],[0,8],[0,9],[0,10],[0,12],[0,13],[0,14],[0,15]]',1798880365335,NULL,NULL,0,1);
INSERT INTO results VALUES(5,2,'treasure',NULL,1,'solo',1,0,'finished',3,0,6,NULL,NULL,0,'{"bombs":"10010100100000001011100100110000001","treasures":"10101000001100101110000011110000001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,2],[0,3],[0,4],[0,5],[0,6]]',1798880365369,NULL,NULL,0,0);
INSERT INTO results VALUES(6,1,'hurkle',NULL,1,'solo',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":1},"seekers":1}','[[0,4,4],[0,1,1],[0,2,1]]',1798880365393,'9x9',NULL,0,1);
INSERT INTO results VALUES(7,2,'hurkle',NULL,1,'solo',1,0,'finished',0,-6,5,6,4,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":6},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798880365423,'9x9',NULL,0,0);
INSERT INTO results VALUES(8,3,'hurkle',NULL,1,'solo',0,0,'finished',0,-9,8,9,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":57,"column":35},"seekers":1}','[[0,0,0],[0,1,1],[0,2,2],[0,3,3],[0,4,4],[0,5,5],[0,6,6],[0,7,7]]',1798880365464,'100x100',NULL,0,1);
INSERT INTO results VALUES(9,1,'treasure',NULL,1,'solo',1,0,'finished',8,0,9,NULL,NULL,0,'{"bombs":"00111000110001000100000011000100110","treasures":"10111001001111110000010010000000001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,11],[0,12],[0,13],[0,14],[0,15],[0,1],[0,2],[0,3],[0,4]]',1798880365516,NULL,NULL,0,1);
INSERT INTO results VALUES(10,2,'treasure',NULL,1,'solo',1,0,'finished',2,0,4,NULL,NULL,0,'{"bombs":"01110000000110110010000010001110000","treasures":"01101000111101010001011010000000100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,2],[0,3],[0,4]]',1798880365542,NULL,NULL,0,0);
INSERT INTO results VALUES(11,3,'treasure',NULL,1,'solo',1,0,'finished',7,3,10,NULL,NULL,0,'{"bombs":"00101000000111010100000010010010011","treasures":"00001111010000101100111100001000001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,6],[0,7],[0,8],[0,9],[0,10],[0,21],[0,26],[0,22],[0,27],[0,23]]',1798880365601,NULL,NULL,0,1);
INSERT INTO results VALUES(12,3,'treasure',NULL,1,'solo',1,0,'finished',5,3,10,NULL,NULL,0,'{"bombs":"00100000011011011000011100000100001","treasures":"01010001100000000110100100110110011","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,26],[0,31],[0,1],[0,6],[0,27],[0,2],[0,7],[0,32],[0,8],[0,28]]',1798880365656,NULL,NULL,0,1);
INSERT INTO results VALUES(13,3,'treasure',NULL,1,'solo',1,0,'finished',2,3,10,NULL,NULL,0,'{"bombs":"10010100111001011010000000001000010","treasures":"00101111000110010110100010000000011","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,21],[0,22],[0,23],[0,24],[0,25],[0,31],[0,26],[0,32],[0,27],[0,33]]',1798880365712,NULL,NULL,0,1);
INSERT INTO results VALUES(14,3,'treasure',NULL,1,'solo',1,0,'finished',4,3,10,NULL,NULL,0,'{"bombs":"01110101000010000000000010101011010","treasures":"01001010100000010100101110110100001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,16],[0,17],[0,18],[0,19],[0,20],[0,21],[0,11],[0,22],[0,12],[0,23]]',1798880365770,NULL,NULL,0,1);
INSERT INTO results VALUES(15,3,'treasure',NULL,1,'solo',1,0,'finished',3,2,10,NULL,NULL,0,'{"bombs":"00000110000010011110100010010010010","treasures":"00100110000011011001011010110000010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,2],[0,3],[0,4],[0,5],[0,11],[0,26],[0,12],[0,27],[0,13]]',1798880365830,NULL,NULL,0,1);
INSERT INTO results VALUES(16,1,'hurkle',NULL,1,'solo',0,0,'finished',2,-7,7,7,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":1,"column":56},"seekers":1}','[[0,49,49],[0,24,74],[0,11,61],[0,5,55],[0,2,58],[0,0,56],[0,1,56]]',1798880365873,'100x100',NULL,0,1);
INSERT INTO results VALUES(17,11,'hurkle',NULL,1,'solo',1,0,'finished',2,-2,2,2,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":1,"column":6},"seekers":1}','[[0,4,4],[0,1,6]]',1798880365890,'9x9',NULL,0,1);
INSERT INTO results VALUES(18,12,'hurkle',NULL,1,'solo',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":5,"column":7},"seekers":1}','[[0,4,4],[0,6,6],[0,5,7]]',1798880365910,'9x9',NULL,0,1);
INSERT INTO results VALUES(19,13,'hurkle',NULL,1,'solo',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":6,"column":2},"seekers":1}','[[0,4,4],[0,6,1],[0,6,2]]',1798880365935,'9x9',NULL,0,1);
INSERT INTO results VALUES(20,6,'hurkle',NULL,1,'solo',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":0},"seekers":1}','[[0,4,4],[0,1,1],[0,2,0]]',1798880365958,'9x9',NULL,0,1);
INSERT INTO results VALUES(21,7,'hurkle',NULL,1,'solo',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":7,"column":5},"seekers":1}','[[0,4,4],[0,6,6],[0,7,5]]',1798880365983,'9x9',NULL,0,1);
INSERT INTO results VALUES(22,11,'hurkle',NULL,1,'solo',1,0,'abandoned',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":6},"seekers":1}','[[0,0,0]]',1798880365997,'9x9',NULL,0,0);
INSERT INTO results VALUES(23,11,'treasure',NULL,1,'solo',0,0,'finished',0,2,3,NULL,NULL,0,'{"bombs":"1000000100","treasures":"0101000011","group":5,"lives":3,"moves":3,"symbol":"@","seekers":1}','[[0,1],[0,2],[0,3]]',1798880366019,NULL,NULL,0,0);
INSERT INTO results VALUES(24,15,'hurkle',NULL,1,'solo',1,1,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":1},"seekers":1}','[[0,4,4],[0,1,1],[0,0,1]]',1798880366049,'9x9',NULL,0,1);
INSERT INTO results VALUES(25,15,'treasure',NULL,1,'solo',1,1,'finished',4,0,5,NULL,NULL,0,'{"bombs":"00100001001010010000101000100111001","treasures":"00011101101100001010100000000001111","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,31],[0,32],[0,33],[0,34],[0,35]]',1798880366064,NULL,NULL,0,1);
INSERT INTO results VALUES(26,1,'hurkle',NULL,1,'solo',0,0,'finished',2,-7,7,7,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":16,"column":50},"seekers":1}','[[0,49,49],[0,24,74],[0,11,61],[0,17,55],[0,14,52],[0,15,50],[0,16,50]]',1798880366239,'100x100',1,0,1);
INSERT INTO results VALUES(27,1,'hurkle',NULL,2,'solo',0,0,'finished',2,-7,7,7,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":14,"column":4},"seekers":1}','[[0,49,49],[0,24,24],[0,11,11],[0,17,5],[0,14,2],[0,14,3],[0,14,4]]',1798880366351,'100x100',1,0,1);
INSERT INTO results VALUES(28,1,'hurkle',NULL,3,'solo',0,0,'finished',2,-6,6,6,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":59,"column":39},"seekers":1}','[[0,49,49],[0,74,24],[0,61,36],[0,55,42],[0,58,39],[0,59,39]]',1798880366440,'100x100',1,0,1);
INSERT INTO results VALUES(29,2,'hurkle',NULL,1,'solo',0,0,'finished',0,-9,8,9,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":54,"column":17},"seekers":1}','[[0,0,0],[0,1,1],[0,2,2],[0,3,3],[0,4,4],[0,5,5],[0,6,6],[0,7,7]]',1798880366554,'100x100',1,0,1);
INSERT INTO results VALUES(30,2,'hurkle',NULL,2,'solo',0,0,'finished',0,-9,8,9,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":45,"column":57},"seekers":1}','[[0,0,0],[0,1,1],[0,2,2],[0,3,3],[0,4,4],[0,5,5],[0,6,6],[0,7,7]]',1798880366640,'100x100',1,0,1);
INSERT INTO results VALUES(31,2,'hurkle',NULL,3,'solo',0,0,'finished',0,-9,8,9,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":88,"column":95},"seekers":1}','[[0,0,0],[0,1,1],[0,2,2],[0,3,3],[0,4,4],[0,5,5],[0,6,6],[0,7,7]]',1798880366729,'100x100',1,0,1);
INSERT INTO results VALUES(32,3,'hurkle',NULL,1,'solo',0,0,'finished',2,-6,6,6,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":50,"column":83},"seekers":1}','[[0,49,49],[0,74,74],[0,61,87],[0,55,80],[0,52,83],[0,50,83]]',1798880366794,'100x100',1,0,1);
INSERT INTO results VALUES(33,1,'treasure',NULL,1,'solo',0,0,'finished',6,1,10,NULL,NULL,0,'{"bombs":"00000010001001110000101111010010000","treasures":"10100110111000100011101000000100010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,6],[0,7],[0,8],[0,9],[0,10],[0,1],[0,16],[0,17],[0,18],[0,19]]',1798880366899,NULL,2,0,1);
INSERT INTO results VALUES(34,1,'treasure',NULL,2,'solo',0,0,'finished',6,0,7,NULL,NULL,0,'{"bombs":"01000000001100001100011100100110100","treasures":"11010111000000110000010001100100110","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,6],[0,1],[0,26],[0,7],[0,2],[0,27],[0,31]]',1798880366987,NULL,2,0,1);
INSERT INTO results VALUES(35,2,'treasure',NULL,1,'solo',0,0,'finished',4,0,7,NULL,NULL,0,'{"bombs":"01001010001101010001100010000001100","treasures":"10101100001010001001010110001001100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,2],[0,3],[0,4],[0,5],[0,6],[0,7]]',1798880367062,NULL,2,0,0);
INSERT INTO results VALUES(36,2,'treasure',NULL,2,'solo',0,0,'finished',3,0,5,NULL,NULL,0,'{"bombs":"01101000100101010000000000101011010","treasures":"01110001101101000000011100100100010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,2],[0,3],[0,4],[0,5]]',1798880367115,NULL,2,0,0);
INSERT INTO results VALUES(37,8,'treasure',NULL,1,'solo',0,0,'finished',3,3,10,NULL,NULL,0,'{"bombs":"11001000000000100000000101001101111","treasures":"00011100001101100110010100001010001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,16],[0,17],[0,18],[0,19],[0,6],[0,7],[0,8],[0,9],[0,10],[0,20]]',1798880367217,NULL,2,0,1);
INSERT INTO results VALUES(38,8,'treasure',NULL,2,'solo',0,0,'finished',5,2,10,NULL,NULL,0,'{"bombs":"01101010011000011000010100000010001","treasures":"00010110101101000101000010100100110","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,26],[0,27],[0,28],[0,29],[0,30],[0,11],[0,12],[0,13],[0,14],[0,15]]',1798880367320,NULL,2,0,1);
INSERT INTO results VALUES(39,6,'hurkle',NULL,1,'solo',0,0,'finished',2,-6,6,6,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":42,"column":53},"seekers":1}','[[0,49,49],[0,24,74],[0,36,61],[0,42,55],[0,42,52],[0,42,53]]',1798880367391,'100x100',1,0,1);
INSERT INTO results VALUES(40,6,'hurkle',NULL,2,'solo',0,0,'finished',2,-7,7,7,0,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":87,"column":51},"seekers":1}','[[0,49,49],[0,74,74],[0,87,61],[0,87,55],[0,87,52],[0,87,50],[0,87,51]]',1798880367470,'100x100',1,0,1);
INSERT INTO results VALUES(41,6,'hurkle',NULL,1,'solo',0,0,'finished',0,-9,8,9,7,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":57,"column":36},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798880367560,'100x100',1,0,0);
INSERT INTO results VALUES(42,6,'hurkle',NULL,2,'solo',0,0,'finished',0,-9,8,9,7,0,'{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":37,"column":41},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798880367650,'100x100',NULL,0,0);
INSERT INTO results VALUES(43,5,'hurkle',NULL,1,'solo',0,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":7},"seekers":1}','[[0,4,4],[0,6,6],[0,7,7],[0,8,7]]',1798880368007,'9x9',3,0,1);
INSERT INTO results VALUES(44,1,'hurkle',1,1,'race',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":7,"column":1},"seekers":1}','[[0,4,4],[0,6,1],[0,7,1]]',1798880368066,'9x9',NULL,0,1);
INSERT INTO results VALUES(45,1,'hurkle',1,2,'race',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":7,"column":6},"seekers":1}','[[0,4,4],[0,6,6],[0,7,6]]',1798880368091,'9x9',NULL,0,1);
INSERT INTO results VALUES(46,1,'hurkle',1,3,'race',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":3},"seekers":1}','[[0,4,4],[0,4,1],[0,4,2],[0,4,3]]',1798880368115,'9x9',NULL,0,1);
INSERT INTO results VALUES(47,2,'hurkle',1,1,'race',1,0,'finished',0,-6,5,6,4,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":3},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798880368151,'9x9',NULL,0,0);
INSERT INTO results VALUES(48,2,'hurkle',1,2,'race',1,0,'finished',0,-6,5,6,4,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":5},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798880368178,'9x9',NULL,0,0);
INSERT INTO results VALUES(49,2,'hurkle',1,3,'race',1,0,'finished',0,-6,5,6,4,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":3},"seekers":1}','[[0,0,0],[0,0,0],[0,0,0],[0,0,0],[0,0,0]]',1798880368205,'9x9',NULL,0,0);
INSERT INTO results VALUES(50,3,'hurkle',1,1,'race',1,0,'finished',1,-5,5,5,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":4},"seekers":1}','[[0,0,0],[0,1,1],[0,2,2],[0,3,3],[0,4,4]]',1798880368237,'9x9',NULL,0,1);
INSERT INTO results VALUES(51,3,'hurkle',1,2,'race',1,0,'finished',1,-5,5,5,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":0},"seekers":1}','[[0,0,0],[0,1,0],[0,2,0],[0,3,0],[0,4,0]]',1798880368256,'9x9',NULL,0,1);
INSERT INTO results VALUES(52,3,'hurkle',1,3,'race',1,0,'finished',0,-6,5,6,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":6},"seekers":1}','[[0,0,0],[0,1,1],[0,2,2],[0,3,3],[0,3,4]]',1798880368275,'9x9',NULL,0,1);
INSERT INTO results VALUES(53,8,'hurkle',1,1,'race',1,0,'finished',2,-2,2,2,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":6,"column":6},"seekers":1}','[[0,4,4],[0,6,6]]',1798880368287,'9x9',NULL,0,1);
INSERT INTO results VALUES(54,8,'hurkle',1,2,'race',1,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":6,"column":8},"seekers":1}','[[0,4,4],[0,6,6],[0,6,7],[0,6,8]]',1798880368310,'9x9',NULL,0,1);
INSERT INTO results VALUES(55,8,'hurkle',1,3,'race',1,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":4},"seekers":1}','[[0,4,4],[0,1,4],[0,0,4]]',1798880368328,'9x9',NULL,0,1);
INSERT INTO results VALUES(56,4,'hurkle',1,1,'race',0,0,'cut_short',0,-6,2,NULL,1,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":4},"seekers":1}','[[0,0,0],[0,0,0]]',1798880368348,'9x9',NULL,0,0);
INSERT INTO results VALUES(57,1,'treasure',2,1,'race',1,0,'finished',5,0,9,NULL,NULL,0,'{"bombs":"00000101101101000010010111000000010","treasures":"10101011010000100101010001001000110","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,6],[0,7],[0,8],[0,2],[0,3],[0,4],[0,5],[0,9]]',1798880368413,NULL,NULL,0,1);
INSERT INTO results VALUES(58,1,'treasure',2,2,'race',1,0,'finished',6,2,10,NULL,NULL,0,'{"bombs":"01111000100000000011000000111010010","treasures":"10110010110000001100010110001011000","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,21],[0,22],[0,23],[0,24],[0,25],[0,6],[0,7],[0,8],[0,9],[0,10]]',1798880368472,NULL,NULL,0,1);
INSERT INTO results VALUES(59,2,'treasure',2,1,'race',1,0,'finished',1,0,5,NULL,NULL,0,'{"bombs":"00111000101010111010000000010001000","treasures":"00001000110001001101110011010000011","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,2],[0,3],[0,4],[0,5]]',1798880368508,NULL,NULL,0,0);
INSERT INTO results VALUES(60,2,'treasure',2,2,'race',1,0,'finished',3,2,10,NULL,NULL,0,'{"bombs":"00000010001001001001000000011101111","treasures":"00000110100100110001110010000110101","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1],[0,2],[0,3],[0,4],[0,5],[0,6],[0,7],[0,8],[0,9],[0,10]]',1798880368563,NULL,NULL,0,0);
INSERT INTO results VALUES(61,6,'treasure',2,1,'race',1,0,'finished',5,0,9,NULL,NULL,0,'{"bombs":"10101000010000001101011100010000001","treasures":"01000001010101100001101011100000011","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,11],[0,12],[0,13],[0,14],[0,15],[0,21],[0,22],[0,23],[0,24]]',1798880368634,NULL,NULL,0,1);
INSERT INTO results VALUES(62,6,'treasure',2,2,'race',1,0,'finished',5,0,6,NULL,NULL,0,'{"bombs":"11101010010111010001000000000001000","treasures":"10110011000100000110110100000011100","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,21],[0,31],[0,1],[0,22],[0,32],[0,2]]',1798880368665,NULL,NULL,0,1);
INSERT INTO results VALUES(63,7,'treasure',2,1,'race',1,0,'finished',5,2,10,NULL,NULL,0,'{"bombs":"10000011011101001110100001000000000","treasures":"10001100000100010101000111001011001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,31],[0,32],[0,33],[0,34],[0,35],[0,1],[0,2],[0,3],[0,4],[0,5]]',1798880368729,NULL,NULL,0,1);
INSERT INTO results VALUES(64,7,'treasure',2,2,'race',1,0,'finished',3,3,10,NULL,NULL,0,'{"bombs":"00101000000000010111101001000010110","treasures":"00110111000000011001010011001100010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,6],[0,7],[0,8],[0,9],[0,10],[0,11],[0,12],[0,13],[0,14],[0,15]]',1798880368775,NULL,NULL,0,1);
INSERT INTO results VALUES(65,11,'treasure',2,1,'race',1,0,'finished',7,1,10,NULL,NULL,0,'{"bombs":"01110000001000000111000100110101000","treasures":"00100001111100010000110001101001010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,6],[0,7],[0,8],[0,9],[0,10],[0,26],[0,27],[0,11],[0,21],[0,31]]',1798880368827,NULL,NULL,0,1);
INSERT INTO results VALUES(66,11,'treasure',2,2,'race',1,0,'finished',4,0,5,NULL,NULL,0,'{"bombs":"10111010010011010000010110000000000","treasures":"01101100100101011001000010000011010","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,31],[0,16],[0,1],[0,2],[0,3]]',1798880368848,NULL,NULL,0,1);
INSERT INTO results VALUES(67,3,'treasure',2,1,'race',0,0,'cut_short',0,0,1,NULL,NULL,0,'{"bombs":"10011011100001000111100000100000000","treasures":"01101100000001100010110000010110101","group":5,"lives":3,"moves":10,"symbol":null,"seekers":1}','[[0,1]]',1798880368863,NULL,NULL,0,0);
INSERT INTO results VALUES(68,1,'hurkle',3,1,'turns',0,0,'finished',0,-6,2,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":5},"seekers":2}','[[0,4,4],[1,0,5],[0,2,5],[1,3,5]]',1798880368898,'9x9',NULL,0,1);
INSERT INTO results VALUES(69,2,'hurkle',3,1,'turns',0,0,'finished',2,-2,2,NULL,0,1,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":5},"seekers":2}','[[0,4,4],[1,0,5],[0,2,5],[1,3,5]]',1798880368898,'9x9',NULL,0,1);
INSERT INTO results VALUES(70,1,'hurkle',3,2,'turns',0,0,'finished',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":5,"column":1},"seekers":2}','[[1,0,0],[0,4,4],[1,5,1]]',1798880368927,'9x9',NULL,0,1);
INSERT INTO results VALUES(71,2,'hurkle',3,2,'turns',0,0,'finished',2,-2,2,NULL,0,1,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":5,"column":1},"seekers":2}','[[1,0,0],[0,4,4],[1,5,1]]',1798880368927,'9x9',NULL,0,1);
INSERT INTO results VALUES(72,1,'hurkle',4,1,'turns',0,0,'finished',2,-2,2,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":7},"seekers":2}','[[0,4,4],[1,1,6],[0,0,7]]',1798880368962,'9x9',NULL,0,1);
INSERT INTO results VALUES(73,2,'hurkle',4,1,'turns',0,0,'finished',0,-6,1,NULL,0,1,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":7},"seekers":2}','[[0,4,4],[1,1,6],[0,0,7]]',1798880368962,'9x9',NULL,0,1);
INSERT INTO results VALUES(74,1,'hurkle',4,2,'turns',0,0,'finished',0,-6,1,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":2},"seekers":2}','[[1,4,4],[0,1,1],[1,0,2]]',1798880368983,'9x9',NULL,0,1);
INSERT INTO results VALUES(75,2,'hurkle',4,2,'turns',0,0,'finished',2,-2,2,NULL,0,1,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":2},"seekers":2}','[[1,4,4],[0,1,1],[1,0,2]]',1798880368983,'9x9',NULL,0,1);
INSERT INTO results VALUES(76,6,'treasure',5,1,'turns',0,0,'finished',5,0,8,NULL,NULL,0,'{"bombs":"00010000001101110010001010100011000","treasures":"10001110000100011010001101000110001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":2}','[[0,16],[1,1],[0,17],[1,2],[0,6],[1,3],[0,4],[1,5],[0,26],[1,7],[0,21],[1,8],[0,22],[1,9],[0,23],[1,10],[1,11],[1,12]]',1798880369120,NULL,NULL,0,1);
INSERT INTO results VALUES(77,3,'treasure',5,1,'turns',0,0,'finished',4,1,10,NULL,NULL,1,'{"bombs":"00010000001101110010001010100011000","treasures":"10001110000100011010001101000110001","group":5,"lives":3,"moves":10,"symbol":null,"seekers":2}','[[0,16],[1,1],[0,17],[1,2],[0,6],[1,3],[0,4],[1,5],[0,26],[1,7],[0,21],[1,8],[0,22],[1,9],[0,23],[1,10],[1,11],[1,12]]',1798880369120,NULL,NULL,0,0);
INSERT INTO results VALUES(78,1,'hurkle',6,1,'swap',0,0,'finished',2,-4,4,4,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":3,"column":3},"seekers":1}','[[0,4,4],[0,1,1],[0,2,2],[0,3,3]]',1798880369194,'9x9',NULL,0,0);
INSERT INTO results VALUES(79,2,'hurkle',6,1,'swap',0,0,'finished',0,-6,5,6,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":0,"column":8},"seekers":1}','[[0,0,0],[0,0,1],[0,0,2],[0,0,3],[0,0,4]]',1798880369216,'9x9',NULL,0,0);
INSERT INTO results VALUES(80,1,'hurkle',7,1,'turns',0,0,'finished',0,-6,2,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":7,"column":6},"seekers":2}','[[0,4,4],[1,2,2],[0,6,6],[1,7,6]]',1798880372131,'9x9',NULL,0,1);
INSERT INTO results VALUES(81,1,'hurkle',7,2,'turns',0,0,'finished',2,-2,2,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":5,"column":7},"seekers":2}','[[1,3,8],[0,6,3],[1,4,7],[0,5,7]]',1798880375220,'9x9',NULL,0,1);
INSERT INTO results VALUES(82,2,'hurkle',8,1,'turns',0,0,'finished',2,-3,3,NULL,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":8,"column":2},"seekers":2}','[[0,0,0],[1,4,4],[0,5,1],[1,7,2],[0,8,2]]',1798880378385,'9x9',NULL,0,1);
INSERT INTO results VALUES(83,4,'hurkle',9,1,'race',0,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":4,"column":0},"seekers":1}','[[0,4,4],[0,4,1],[0,4,0]]',1798880378458,'9x9',NULL,0,1);
INSERT INTO results VALUES(84,8,'hurkle',9,1,'race',0,0,'finished',2,-3,3,3,0,0,'{"rows":9,"columns":9,"guesses":5,"hurkle":{"row":2,"column":6},"seekers":1}','[[0,4,4],[0,1,6],[0,2,6]]',1798880378492,'9x9',NULL,0,1);
CREATE TABLE totals (
    player_id INTEGER NOT NULL REFERENCES players,
    game      TEXT NOT NULL,
    bot       INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    tiebreak  INTEGER NOT NULL,
    boards    INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, bot)
) WITHOUT ROWID;
INSERT INTO totals VALUES(1,'hurkle',0,10,-17,5);
INSERT INTO totals VALUES(1,'treasure',0,25,4,4);
INSERT INTO totals VALUES(2,'hurkle',0,0,-30,5);
INSERT INTO totals VALUES(2,'treasure',0,9,2,4);
INSERT INTO totals VALUES(3,'hurkle',0,2,-16,3);
INSERT INTO totals VALUES(3,'treasure',0,21,14,5);
INSERT INTO totals VALUES(6,'hurkle',0,2,-3,1);
INSERT INTO totals VALUES(6,'treasure',0,10,0,2);
INSERT INTO totals VALUES(7,'hurkle',0,2,-3,1);
INSERT INTO totals VALUES(7,'treasure',0,8,5,2);
INSERT INTO totals VALUES(8,'hurkle',0,6,-9,3);
INSERT INTO totals VALUES(11,'hurkle',0,2,-8,2);
INSERT INTO totals VALUES(11,'treasure',0,11,1,2);
INSERT INTO totals VALUES(12,'hurkle',0,2,-3,1);
INSERT INTO totals VALUES(13,'hurkle',0,2,-3,1);
INSERT INTO totals VALUES(15,'hurkle',1,2,-3,1);
INSERT INTO totals VALUES(15,'treasure',1,4,0,1);
CREATE TABLE server (
    locked      INTEGER NOT NULL,
    chat        INTEGER NOT NULL,
    last_player INTEGER NOT NULL, -- the highest numbers ever given out
    last_match  INTEGER NOT NULL,
    has_erased  INTEGER NOT NULL, -- deleted rows are still to be wiped from the file
    uptime      INTEGER NOT NULL, -- when it was last known to be running, in milliseconds of that run
    wall        INTEGER NOT NULL  -- the same moment, in milliseconds since 1970, UTC
);
INSERT INTO server VALUES(1,1,17,10,0,330,1798880379992);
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
INSERT INTO open_players VALUES(1,'Ada Quill','RC6D9H7K','color','T97K',4,10,0);
INSERT INTO open_players VALUES(2,'Ben Roe','HP7P82RD','plain','T97K',5,10,0);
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
INSERT INTO solo_games VALUES(3,0,'hurkle','{"rows":100,"columns":100,"guesses":8}',1,0,'person',0,1,2,'open','{"rows":100,"columns":100,"guesses":8,"hurkle":{"row":70,"column":68},"seekers":1}','[[0,49,49]]');
CREATE TABLE rooms (
    code          TEXT PRIMARY KEY,
    host          INTEGER,
    latest_match  INTEGER,
    ended_matches TEXT NOT NULL -- JSON: those that its debriefs show or compare with
, rematch TEXT) WITHOUT ROWID;
INSERT INTO rooms VALUES('T97K',1,10,'[]','{"plan":"hurkle turns 2","opponents":"challenge"}');
INSERT INTO rooms VALUES('lobby',NULL,2,'[1,2]','{"plan":"treasure race 2","opponents":"room"}');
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
, section TEXT, is_teachers INTEGER NOT NULL DEFAULT 0);
INSERT INTO matches VALUES(1,'lobby','hurkle','{"rows":9,"columns":9,"guesses":5}','race',3,0,1,1798880368045,6,'{"people":{"counts":[0,0,1,3,2,2],"missed":4,"total":53,"cut_short":1,"moves":51,"careless":13},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,'Lab A',1);
INSERT INTO matches VALUES(2,'lobby','treasure','{"group":5,"limits":[10,10,70,75],"dealt":[35,12,14,3,10]}','race',2,0,1,1798880368356,9,'{"people":{"counts":[0,1,0,2,1,4,1,1],"missed":0,"total":44,"cut_short":1,"moves":85,"careless":13},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,NULL,1);
INSERT INTO matches VALUES(3,'DH8C','hurkle','{"rows":9,"columns":9,"guesses":5}','turns',2,0,0,1798880368871,2,'{"people":{"counts":[0,0,0,1,1],"missed":0,"total":7,"cut_short":0,"moves":7,"careless":0},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,NULL,0);
INSERT INTO matches VALUES(4,'DH8C','hurkle','{"rows":9,"columns":9,"guesses":5}','turns',2,0,0,1798880368942,2,'{"people":{"counts":[0,0,0,2],"missed":0,"total":6,"cut_short":0,"moves":6,"careless":0},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}','{"people":{"counts":[0,0,0,1,1],"missed":0,"total":7,"cut_short":0,"moves":7,"careless":0},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,0);
INSERT INTO matches VALUES(5,'Q2X9','treasure','{"group":5,"limits":[10,10,70,75],"dealt":[35,12,14,3,10]}','turns',1,0,0,1798880369003,2,'{"people":{"counts":[0,0,0,0,0,0,0,0,0,1],"missed":0,"total":9,"cut_short":0,"moves":18,"careless":3},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,NULL,0);
INSERT INTO matches VALUES(6,'PD5K','hurkle','{"rows":9,"columns":9,"guesses":5}','swap',1,0,0,1798880369145,2,'{"people":{"counts":[0,0,0,0,1,0],"missed":1,"total":10,"cut_short":0,"moves":9,"careless":0},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,NULL,0);
INSERT INTO matches VALUES(7,'V2K9','hurkle','{"rows":9,"columns":9,"guesses":5}','turns',2,0,0,1798880369234,2,'{"people":{"counts":[0,0,0,0,2],"missed":0,"total":8,"cut_short":0,"moves":8,"careless":1},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,NULL,0);
INSERT INTO matches VALUES(8,'VT6M','hurkle','{"rows":9,"columns":9,"guesses":5}','turns',1,0,0,1798880375239,2,'{"people":{"counts":[0,0,0,0,0,1],"missed":0,"total":5,"cut_short":0,"moves":5,"careless":0},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,NULL,0);
INSERT INTO matches VALUES(9,'M56V','hurkle','{"rows":9,"columns":9,"guesses":5}','race',1,0,0,1798880378422,2,'{"people":{"counts":[0,0,0,2],"missed":0,"total":6,"cut_short":0,"moves":6,"careless":0},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,NULL,NULL,0);
INSERT INTO matches VALUES(10,'T97K','hurkle','{"rows":9,"columns":9,"guesses":5}','turns',2,0,0,1798880379859,0,'{"people":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0},"bots":{"counts":[],"missed":0,"total":0,"cut_short":0,"moves":0,"careless":0}}',NULL,'{"clock":{"banked":0,"running_since":198},"limit":null,"turn_timeout":30000,"hide_timeout":180000,"seat_timeout":900000,"first_seats":2,"has_own_size":false,"seed":[24,249,126,50,252,219,209,62,164,254,6,75,7,171,245,172,216,117,77,139,70,16,219,54,36,189,155,46,80,218,144,201],"seed_position":2,"mode":{"phase":"turns","layout":"{\"rows\":9,\"columns\":9,\"guesses\":5,\"hurkle\":{\"row\":2,\"column\":6},\"seekers\":2}","moves":"[[0,0,0],[1,8,8]]","played":0,"dealt_in":[0,1],"mover":0,"countdown":{"ends":30051,"warns":20051},"skips":[0,0]},"computer":null}',NULL,0);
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
    moves     TEXT, hidden_by INTEGER,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
INSERT INTO seats VALUES(1,0,1,'Ada Quill','finished',3,0,6,-10,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(1,1,2,'Benny Roe','finished',3,0,0,-18,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(1,2,3,'Cy Núñez','finished',3,0,2,-16,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(1,3,4,'Sam Lee 1','present',1,0,0,-6,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(1,4,8,'Hal Moss','finished',3,0,6,-9,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(1,5,11,'Gus Hale','invited',0,0,0,0,0,'person',0,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,0,1,'Ada Quill','finished',2,0,11,2,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,1,2,'Ben Roe','finished',2,0,4,2,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,2,3,'Cy Núñez','present',1,0,0,0,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,3,4,'Sam Lee 1','invited',0,0,0,0,0,'person',0,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,4,5,'Sam Lee 2','invited',0,0,0,0,0,'person',0,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,5,6,'Dee Park','finished',2,0,10,0,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,6,7,'Flo Marsh','finished',2,0,8,5,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,7,8,'Hal Moss','invited',0,0,0,0,0,'person',0,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(2,8,11,'Gus Hale','finished',2,0,11,1,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(3,0,1,'Ada Quill','finished',2,0,0,-12,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(3,1,2,'Benny Roe','finished',2,0,4,-4,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(4,0,1,'Ada Quill','finished',2,0,2,-8,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(4,1,2,'Benny Roe','finished',2,0,2,-8,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(5,0,6,'Dee Park','finished',1,0,5,0,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(5,1,3,'Cy Núñez','finished',1,0,4,1,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(6,0,2,'Benny Roe','finished',1,0,0,-6,0,'person',1,0,NULL,NULL,NULL,1);
INSERT INTO seats VALUES(6,1,1,'Ada Quill','finished',1,0,2,-4,0,'person',1,0,NULL,NULL,NULL,0);
INSERT INTO seats VALUES(7,0,1,'Ada Quill','finished',2,0,2,-8,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(7,1,-1,'Computer','finished',2,0,2,-8,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(8,0,2,'Benny Roe','finished',1,0,2,-3,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(8,1,-1,'Computer','finished',1,0,0,-6,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(9,0,4,'Sam Lee 1','finished',1,0,2,-3,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(9,1,8,'Hal Moss','finished',1,0,2,-3,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(10,0,1,'Ada Quill','present',0,0,0,0,0,'person',1,0,NULL,NULL,NULL,NULL);
INSERT INTO seats VALUES(10,1,2,'Ben Roe','present',0,0,0,0,0,'person',1,0,NULL,NULL,NULL,NULL);
CREATE TABLE total_counts (
    game     TEXT NOT NULL,
    bot      INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    players  INTEGER NOT NULL,
    PRIMARY KEY (game, bot, points, tiebreak)
) WITHOUT ROWID;
INSERT INTO total_counts VALUES('hurkle',0,0,-30,1);
INSERT INTO total_counts VALUES('hurkle',0,0,-24,0);
INSERT INTO total_counts VALUES('hurkle',0,0,-18,0);
INSERT INTO total_counts VALUES('hurkle',0,0,-12,0);
INSERT INTO total_counts VALUES('hurkle',0,0,-6,0);
INSERT INTO total_counts VALUES('hurkle',0,1,-5,0);
INSERT INTO total_counts VALUES('hurkle',0,2,-16,1);
INSERT INTO total_counts VALUES('hurkle',0,2,-10,0);
INSERT INTO total_counts VALUES('hurkle',0,2,-8,1);
INSERT INTO total_counts VALUES('hurkle',0,2,-4,0);
INSERT INTO total_counts VALUES('hurkle',0,2,-3,3);
INSERT INTO total_counts VALUES('hurkle',0,2,-2,0);
INSERT INTO total_counts VALUES('hurkle',0,4,-7,0);
INSERT INTO total_counts VALUES('hurkle',0,4,-6,0);
INSERT INTO total_counts VALUES('hurkle',0,6,-10,0);
INSERT INTO total_counts VALUES('hurkle',0,6,-9,1);
INSERT INTO total_counts VALUES('hurkle',0,8,-13,0);
INSERT INTO total_counts VALUES('hurkle',0,10,-17,1);
INSERT INTO total_counts VALUES('hurkle',1,2,-3,1);
INSERT INTO total_counts VALUES('treasure',0,3,0,0);
INSERT INTO total_counts VALUES('treasure',0,5,0,0);
INSERT INTO total_counts VALUES('treasure',0,5,2,0);
INSERT INTO total_counts VALUES('treasure',0,6,0,0);
INSERT INTO total_counts VALUES('treasure',0,6,2,0);
INSERT INTO total_counts VALUES('treasure',0,7,1,0);
INSERT INTO total_counts VALUES('treasure',0,7,3,0);
INSERT INTO total_counts VALUES('treasure',0,8,5,1);
INSERT INTO total_counts VALUES('treasure',0,9,2,1);
INSERT INTO total_counts VALUES('treasure',0,10,0,1);
INSERT INTO total_counts VALUES('treasure',0,11,1,1);
INSERT INTO total_counts VALUES('treasure',0,12,6,0);
INSERT INTO total_counts VALUES('treasure',0,14,2,0);
INSERT INTO total_counts VALUES('treasure',0,14,9,0);
INSERT INTO total_counts VALUES('treasure',0,18,12,0);
INSERT INTO total_counts VALUES('treasure',0,19,2,0);
INSERT INTO total_counts VALUES('treasure',0,21,14,1);
INSERT INTO total_counts VALUES('treasure',0,25,4,1);
INSERT INTO total_counts VALUES('treasure',1,4,0,1);
CREATE TABLE students (
    player_id  INTEGER PRIMARY KEY REFERENCES players,
    full_name  TEXT NOT NULL,
    listed     TEXT NOT NULL, -- the name as the file wrote it
    student_id TEXT,
    login      TEXT,
    other_id   TEXT,
    email      TEXT,
    section    TEXT
, is_dropped INTEGER NOT NULL DEFAULT 0, former_names TEXT NOT NULL DEFAULT '[]', listed_at INTEGER NOT NULL DEFAULT 0, moved_at INTEGER NOT NULL DEFAULT 0);
INSERT INTO students VALUES(1,'Ada Quill','Ada Quill','0012345',NULL,NULL,'ada@example.org','Lab A',0,'[]',1798880364728,0);
INSERT INTO students VALUES(2,'Ben Roe','Ben Roe','1002',NULL,NULL,'benny@example.org','Lab A',0,'["Benny Roe"]',1798880364728,0);
INSERT INTO students VALUES(3,'Cy Núñez','Cy Núñez','1003',NULL,NULL,'cy@example.org','Lab A',0,'[]',1798880364728,0);
INSERT INTO students VALUES(4,'Sam Lee','Sam Lee','1004',NULL,NULL,NULL,'Lab A',0,'[]',1798880364728,0);
INSERT INTO students VALUES(5,'Sam Lee','Sam Lee','1005',NULL,NULL,NULL,'Lab B',0,'[]',1798880364728,0);
INSERT INTO students VALUES(6,'Dee Park','Dee Park','1006',NULL,NULL,'dee@example.org','Lab B',0,'[]',1798880364728,0);
INSERT INTO students VALUES(7,'Flo Marsh','Flo Marsh','1007',NULL,NULL,NULL,'Lab B',1,'[]',1798880364728,0);
INSERT INTO students VALUES(8,'Hal Moss','Hal Moss','1008',NULL,NULL,NULL,'Lab B',0,'[]',1798880364728,1798880379562);
INSERT INTO students VALUES(9,'Ivy Stone','Ivy Stone','1009',NULL,NULL,NULL,'Lab A',0,'[]',1798880364728,0);
INSERT INTO students VALUES(16,'Jo Late','Jo Late','1010',NULL,NULL,NULL,'Lab A',0,'[]',1798880379562,0);
CREATE TABLE student_keys (
    key       TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (key, player_id)
) WITHOUT ROWID;
INSERT INTO student_keys VALUES('first:ada',1);
INSERT INTO student_keys VALUES('id:0012345',1);
INSERT INTO student_keys VALUES('id:ada@example.org',1);
INSERT INTO student_keys VALUES('name:adaquill',1);
INSERT INTO student_keys VALUES('first:ben',2);
INSERT INTO student_keys VALUES('id:1002',2);
INSERT INTO student_keys VALUES('id:benny@example.org',2);
INSERT INTO student_keys VALUES('name:bennyroe',2);
INSERT INTO student_keys VALUES('name:benroe',2);
INSERT INTO student_keys VALUES('first:cy',3);
INSERT INTO student_keys VALUES('id:1003',3);
INSERT INTO student_keys VALUES('id:cy@example.org',3);
INSERT INTO student_keys VALUES('name:cynunez',3);
INSERT INTO student_keys VALUES('first:sam',4);
INSERT INTO student_keys VALUES('id:1004',4);
INSERT INTO student_keys VALUES('name:samlee',4);
INSERT INTO student_keys VALUES('name:samlee1',4);
INSERT INTO student_keys VALUES('first:sam',5);
INSERT INTO student_keys VALUES('id:1005',5);
INSERT INTO student_keys VALUES('name:samlee',5);
INSERT INTO student_keys VALUES('name:samlee2',5);
INSERT INTO student_keys VALUES('first:dee',6);
INSERT INTO student_keys VALUES('id:1006',6);
INSERT INTO student_keys VALUES('id:dee@example.org',6);
INSERT INTO student_keys VALUES('name:deepark',6);
INSERT INTO student_keys VALUES('first:flo',7);
INSERT INTO student_keys VALUES('id:1007',7);
INSERT INTO student_keys VALUES('name:flomarsh',7);
INSERT INTO student_keys VALUES('first:hal',8);
INSERT INTO student_keys VALUES('id:1008',8);
INSERT INTO student_keys VALUES('name:halmoss',8);
INSERT INTO student_keys VALUES('first:ivy',9);
INSERT INTO student_keys VALUES('id:1009',9);
INSERT INTO student_keys VALUES('name:ivystone',9);
INSERT INTO student_keys VALUES('first:jo',16);
INSERT INTO student_keys VALUES('id:1010',16);
INSERT INTO student_keys VALUES('name:jolate',16);
CREATE TABLE bots (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    owner_id  INTEGER NOT NULL
);
INSERT INTO bots VALUES(15,1);
CREATE TABLE retired_spellings (
    name_key  TEXT PRIMARY KEY,
    player_id INTEGER NOT NULL -- so that forgetting the player erases it too
) WITHOUT ROWID;
INSERT INTO retired_spellings VALUES('rude name',13);
CREATE TABLE assignments (
    id           INTEGER PRIMARY KEY,
    game         TEXT NOT NULL,
    rules        TEXT NOT NULL,
    boards       INTEGER NOT NULL,
    due          INTEGER NOT NULL,
    is_withdrawn INTEGER NOT NULL
, section TEXT, due_order INTEGER NOT NULL DEFAULT 0);
INSERT INTO assignments VALUES(1,'hurkle','{"rows":100,"columns":100,"guesses":8}',3,4084041599000,0,NULL,0);
INSERT INTO assignments VALUES(2,'treasure','{"group":5,"limits":[10,10,70,75],"dealt":[35,12,14,3,10]}',2,4084041599000,0,'Lab A',0);
INSERT INTO assignments VALUES(3,'hurkle','{"rows":9,"columns":9,"guesses":5}',2,1798880368024,1,'Lab B',0);
CREATE TABLE extensions (
    homework_id INTEGER NOT NULL,
    player_id   INTEGER NOT NULL,
    due         INTEGER NOT NULL, due_order INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (homework_id, player_id)
) WITHOUT ROWID;
INSERT INTO extensions VALUES(1,3,4086633599000,1);
CREATE TABLE section_deadlines (
    homework_id INTEGER NOT NULL,
    section     TEXT NOT NULL,
    due         INTEGER NOT NULL,
    due_order   INTEGER NOT NULL,
    PRIMARY KEY (homework_id, section)
) WITHOUT ROWID;
INSERT INTO section_deadlines VALUES(1,'Lab B',4085251199000,2);
CREATE TABLE leavers (
    player_id INTEGER PRIMARY KEY,
    heir_id   INTEGER -- whose results they are now; none for a forgotten player's
);
CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX results_by_player ON results (player_id);
CREATE INDEX results_by_match ON results (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX totals_in_order ON totals (game, bot, points DESC, tiebreak DESC);
CREATE INDEX seats_by_player ON seats (player_id);
CREATE INDEX players_kicked ON players (id) WHERE kicked;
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
CREATE INDEX student_keys_by_player ON student_keys (player_id);
CREATE INDEX bots_by_owner ON bots (owner_id);
CREATE INDEX results_handed_over ON results (player_id, game) WHERE ranked AND handed_over;
CREATE INDEX results_ranked ON results (player_id, game, bot, id, points, tiebreak) WHERE ranked;
CREATE INDEX results_by_homework ON results (player_id, homework_id) WHERE homework_id IS NOT NULL;
CREATE VIEW class_list AS SELECT * FROM students WHERE NOT is_dropped;
CREATE VIEW profiles AS
SELECT players.*, full_name, listed, student_id, login, other_id, email, section, is_dropped,
       former_names, listed_at, moved_at, owner_id
FROM players
LEFT JOIN students ON students.player_id = id
LEFT JOIN bots ON bots.player_id = id;
COMMIT;
