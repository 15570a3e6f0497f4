// Generated from the Rust types by `INSTA_UPDATE=always cargo test --lib page_types`.

export type Actions = {
  type: "actions",
  extend: boolean,
  kick: boolean,
  drop: boolean,
  admit: boolean,
  forget: boolean,
  merge_into: Array<PlayerKind>,
  successor: Name | null,
};

export type Announcement = {
  type: "match",
  id: MatchId,
  room: RoomCode,
  game: string,
  mode: Mode,
  boards: number,
  practice: boolean,
  seconds_left: number | null,
};

export type Ask = "name" | "rejoin_code" | "teacher_key" | "command" | "wait" | "guess" | "move" | "hide" | string;

export type Bar = {
  label: string,
  boards: number,
  percent: number,
  ideal_percent: number | null,
};

export type ChallengeView = {
  id: MatchId,
  title: string,
  mode: Mode,
  boards: number,
  running: boolean,
  paused: boolean,
  seconds_left: number | null,
  seats: Array<Name | null>,
  wait: WaitView | null,
  scoreboard: Scoreboard,
};

export type CloseReason = "quit" | "replaced" | "kicked" | "reset" | "merged" | "forgotten" | "idle" | "no_name" | "wrong_tries" | "garbled" | "full" | "address_full" | "shutdown";

export type Code = {
  type: "code",
  name: Name,
  rejoin_code: string,
};

export type Daily = {
  type: "daily",
  date: string,
  streak: number,
  points: number,
  share: string,
  rows: Array<DailyRow>,
  players: number,
};

export type DailyRow = {
  rank: number,
  name: Name,
  points: number,
};

export type DailyState = "new" | "open" | "done";

export type Data =
  | Actions
  | Announcement
  | Code
  | Daily
  | Debrief
  | Goodbye
  | Greeting
  | Help
  | History
  | HomeworkList
  | HomeworkProgress
  | Invitation
  | KickedList
  | MatchList
  | Notice
  | Page
  | PlayerList
  | Prompt
  | Refusal
  | Rivals
  | RoomView
  | Roster
  | Said
  | Scores
  | SectionList
  | Standings
  | Switches
  | WatchedResult
  | Welcome;

export type Debrief = {
  type: "debrief",
  game: string,
  section: string | null,
  measure: string,
  boards: number,
  cut_short: number,
  histogram: Array<Bar>,
  ideal_mean: number | null,
  describes: string,
  bots: Figures | null,
  previous: Figures | null,
  findings: Array<string>,
  boards_finished: number,
  mean: number,
  moves: number,
  careless: number,
  careless_percent: number,
};

export type Due = {
  due: string,
  local_due: string,
  clock_due: string,
  open: boolean,
};

export type Elsewhere = {
  name: Name,
  number: PlayerId,
  doing: string,
};

export type End = "played" | "time_up" | "stopped" | "resigned" | "deserted";

export type Ending = "finished" | "abandoned" | "cut_short";

export type ErrorCode = "unreadable" | "out_of_range" | "too_few" | "too_many" | "wrong_total" | "not_your_turn" | "paused" | "unknown_command" | "usage" | "not_allowed" | "in_game" | "bad_name" | "name_retired" | "kicked" | "locked" | "wrong_code" | "wrong_key" | "holds_key" | "no_such_room" | "already_there" | "chat_off" | "no_invitation" | "too_soon" | "no_match" | "match_running" | "player_count" | "no_seat" | "finished" | "not_paused" | "no_limit" | "no_homework" | "past_due" | "ambiguous" | "name_taken" | "no_such_player" | "no_such_section" | "no_board" | "no_game" | "no_code" | "not_kicked" | "line_too_long" | "not_utf8" | "unavailable";

export type Event = "display" | "guest" | "help" | "here" | "interrupt" | "link" | "missed" | "name_taken" | "slowed" | "not_saved" | "restarted" | "saved" | "storage_restored" | "storage_trouble" | "advice" | "caption" | "daily" | "found" | "hidden" | "placed" | "set_aside" | "taken_up" | "arrived" | "disconnected" | "host" | "left" | "cancelled" | "declined" | "invited" | "lapsed" | "rematch" | "absent" | "extended" | "fault" | "finished" | "hide" | "hide_warning" | "match_running" | "order" | "out" | "paused" | "resumed" | "seat_warning" | "seek" | "skipped" | "time_warning" | "turn_warning" | "waiting" | "your_turn" | "admitted" | "chat" | "confirm" | "forgotten" | "guessing" | "homework" | "merged" | "turned_away" | "kicked" | "locked" | "loop" | "renamed" | "section" | "teacher" | "unlocked" | "watching" | "wiping";

export type Figures = {
  boards_finished: number,
  mean: number,
  moves: number,
  careless: number,
  careless_percent: number,
};

export type FoundPlayer = {
  number: PlayerId,
  name: Name,
  listed: boolean,
  kind: PlayerKind,
  kicked: boolean,
  section: string | null,
};

export type GameChoices = {
  id: string,
  title: string,
  solo: Array<[string, string]>,
  modes: Array<Mode>,
  size: string | null,
};

export type Goodbye = {
  type: "goodbye",
  reason: CloseReason,
  message: string,
  rejoin_code: string | null,
};

export type Greeting = {
  type: "greeting",
  version: string,
};

export type Help = {
  type: "help",
  instructions: string | null,
  commands: Array<HelpEntry>,
};

export type HelpEntry = {
  usage: string,
  help: string,
};

export type History = {
  type: "history",
  games: Array<PastGame>,
  player?: Name | null,
  about?: FoundPlayer | null,
  weeks?: Array<WeekTotals> | null,
};

export type HomeworkEntry = {
  id: HomeworkId,
  game: string,
  size: string | null,
  boards: number,
  done: number,
  section: string | null,
  due: string,
  local_due: string,
  clock_due: string,
  open: boolean,
};

export type HomeworkId = number;

export type HomeworkList = {
  type: "homework",
  assignments: Array<HomeworkEntry>,
};

export type HomeworkProgress = {
  type: "homework_progress",
  id: HomeworkId,
  boards: number,
  section: string | null,
  sections: Array<SectionDue>,
  students: Array<StudentProgress>,
  due: string,
  local_due: string,
  clock_due: string,
  open: boolean,
};

export type Invitation = {
  type: "invitation",
  from: Name,
} & ({
  kind: "challenge",
  game: string,
  mode: Mode,
  boards: number,
} | {
  kind: "room" });

export type InvitationView = {
  number: PlayerId | null,
  name: Name | null,
  is_busy: boolean,
  kind: string,
  plan: string | null,
  seconds_left: number,
};

export type KickedList = {
  type: "kicked",
  players: Array<FoundPlayer>,
};

export type LastResult = {
  key: string,
  match_id: MatchId | null,
  homework_id: HomeworkId | null,
  number: number,
};

export type Line = {
  text: string,
  words: string | null,
  statement: string | null,
  advice: string | null,
  data: null,
};

export type MatchId = number;

export type MatchList = {
  type: "matches",
  matches: Array<MatchListEntry>,
};

export type MatchListEntry = {
  id: MatchId,
  game: string,
  mode: Mode,
  boards: number,
  players: number,
  started_at: string,
  local_started_at: string,
  by_teacher: boolean,
  section: string | null,
  room: RoomCode | null,
  practice: boolean,
  opponent: Name | null,
  winner: Name | null,
  result: string,
};

export type MatchView = {
  title: string,
  by_teacher: boolean,
  is_challenge: boolean,
  running: boolean,
  paused: boolean,
  pause: string | null,
  entered: boolean,
  closed: string | null,
  seat: SeatView | null,
  seats: Array<Name | null> | null,
  wait: WaitView | null,
  is_hiding: boolean,
  scoreboard: Scoreboard,
  end: End | null,
  can_rematch: boolean,
  asking_for_rematch: Array<Name>,
  type: "match",
  id: MatchId,
  room: RoomCode,
  game: string,
  mode: Mode,
  boards: number,
  practice: boolean,
  seconds_left: number | null,
};

export type Mode = "solo" | "race" | "turns" | "swap";

export type Name = string;

export type NamedPlayer = {
  number: PlayerId,
  name: Name,
};

export type Notice = {
  type: "notice",
  event: Event,
  message: string,
};

export type Page = {
  type: "page",
  number: PlayerId,
  name: Name,
  rejoin_code: string | null,
  teacher: boolean,
  room: room,
  can_chat: boolean,
  games: Array<GameChoices>,
  set_aside: Array<SetAside>,
  again: string | null,
  homework: Array<HomeworkEntry>,
  is_homework: boolean,
  daily: DailyState | null,
  is_daily: boolean,
  playing: string | null,
  board: import('../scripts/shared/messages.js').Board | null,
  last_result: LastResult | null,
  watching: Watched | null,
  people: People | null,
  offer: InvitationView | null,
  way_back: RoomCode,
  other_challenge: ChallengeView | null,
  invitation: match | null,
  other_match: match | null,
  match: MatchView | null,
};

export type PastGame = {
  game: string,
  mode: Mode,
  match_id: MatchId | null,
  homework_id?: HomeworkId | null,
  size?: string | null,
  ranked: boolean,
  points: number,
  ending: Ending,
  summary: string,
  finished_at: string,
  local_finished_at: string,
  opponent: Name | null,
  winner: Name | null,
  result: string,
};

export type People = {
  here: Array<Person>,
  elsewhere: Array<Person>,
  connected: number,
  closed: string | null,
  can_play_computer: boolean,
  received: Array<InvitationView>,
};

export type Person = {
  number: PlayerId,
  name: Name,
  teacher: boolean,
  doing: string,
  is_free: boolean,
  can_watch: boolean,
};

export type PlayerId = number;

export type PlayerKind = "guest" | "listed" | "dropped" | "bot";

export type PlayerList = {
  type: "players",
  players: Array<FoundPlayer>,
  more: boolean,
};

export type Progress = {
  boards_done: number,
  boards: number,
  points: number,
};

export type Prompt = {
  type: "prompt",
  reply: boolean,
  ask: Ask,
  text: string,
  seconds_left?: number | null,
};

export type Ranked = {
  rank: number,
  name: Name,
  points: number,
  boards: number,
  tiebreak: number,
};

export type Refusal = {
  type: "error",
  code: ErrorCode,
  message: string,
};

export type Rivalry = {
  name: Name,
  wins: number,
  losses: number,
  draws: number,
};

export type Rivals = {
  type: "rivals",
  rows: Array<Rivalry>,
};

export type RoomCode = string;

export type RoomView = {
  type: "room",
  code: RoomCode,
  host: Name | null,
  hosting: boolean,
  players: number,
};

export type Roster = {
  type: "who",
  room: RoomCode | null,
  total: number,
  players: Array<RosterEntry>,
  elsewhere?: Array<Elsewhere> | null,
  absent?: Array<NamedPlayer>,
  section?: string | null,
  other_sections?: number,
  brief_names?: number,
};

export type RosterEntry = {
  number: PlayerId,
  name: Name,
  room: RoomCode,
  host: boolean,
  state: Status,
  kind?: PlayerKind | null,
  stuck?: boolean,
  ignoring_hints?: boolean,
};

export type Said = {
  type: "say",
  player: Name,
  text: string,
  teacher: boolean,
};

export type Scoreboard = {
  rows: Array<Standing>,
  players: number,
  done: number,
  tie: string | null,
  walkover: string | null,
  rivalry: Rivalry | null,
};

export type Scores = {
  type: "scores",
  game: string,
  bots: boolean,
  rows: Array<Ranked>,
  tiebreak: string,
};

export type SeatView = {
  state: string,
  boards_done: number,
  board_number: number,
  hid_too_late: boolean,
  hider: Name | null,
};

export type SectionDue = {
  name: string,
  in_force: Due,
};

export type SectionEntry = {
  name: string,
  students: number,
};

export type SectionList = {
  type: "sections",
  current: string | null,
  sections: Array<SectionEntry>,
};

export type SetAside = {
  line: string,
  game: string,
  size: string | null,
  homework_id: HomeworkId | null,
};

export type Standing = {
  rank: number,
  sharing: number,
  number: PlayerId,
  name: Name,
  bot: boolean,
  computer: boolean,
  points: number,
  boards: number,
  moves: number | null,
  tiebreak: number,
  board_number: number,
  board_moves: number,
  state: string,
};

export type Standings = {
  type: "standings",
  final: boolean,
  match_id: MatchId,
  game: string,
  boards: number,
  winners?: Array<Name> | null,
  tiebreak: string,
  moves: string,
  rows: Array<Standing>,
  players: number,
  done: number,
  tie: string | null,
  walkover: string | null,
  rivalry: Rivalry | null,
  waiting_for: Array<Name>,
  waiting_for_count: number,
};

export type Status = "teacher" | "finished" | "playing" | "solo" | "idle" | "out" | "away" | "not_started" | "ignoring_hints" | "stuck" | "disconnected";

export type StudentProgress = {
  number: PlayerId,
  name: Name,
  section: string | null,
  done: number,
  careful: number,
  points: number,
  has_open_board: boolean,
  is_theirs: boolean,
  due: string | null,
  in_force: Due,
};

export type Switches = {
  type: "switches",
  locked: boolean,
  chat: boolean,
  has_class_list: boolean,
  section: string | null,
  last_match: MatchId | null,
  unplayable: Array<[Mode, string]>,
  can_assign: boolean,
  time_zone: string,
  utc_offset: number,
  time_zone_warning: string | null,
  slips_edition: number,
  show_names: boolean | null,
  show_join: boolean,
  storage_warning: notice | null,
};

export type WaitView = {
  kind: string,
  seconds_left: number | null,
  waiting_for: Array<Name>,
  waiting_for_count: number,
};

export type Watched = {
  name: Name,
  board: import('../scripts/shared/pictures.js').Drawable | null,
};

export type WatchedResult = {
  type: "watched_result",
  player: Name,
};

export type WeekTotals = {
  week: string,
  boards: number,
  points: number,
  mean_guesses: number | null,
  ignored_hints: number,
};

export type Welcome = {
  type: "welcome",
  name: Name,
  rejoin_code: string,
  number: PlayerId,
  rejoined: boolean,
};

export type match = {
  type: "match",
  id: MatchId,
  room: RoomCode,
  game: string,
  mode: Mode,
  boards: number,
  practice: boolean,
  seconds_left: number | null,
};

export type notice = {
  type: "notice",
  event: Event,
  message: string,
};

export type room = {
  type: "room",
  code: RoomCode,
  host: Name | null,
  hosting: boolean,
  players: number,
};
