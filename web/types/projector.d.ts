// Generated from the Rust types by `INSTA_UPDATE=always cargo test --lib page_types`.

export type Bar = {
  label: string,
  boards: number,
  percent: number,
  ideal_percent: number | null,
};

export type Figures = {
  boards_finished: number,
  mean: number,
  moves: number,
  careless: number,
  careless_percent: number,
};

export type Frame = {
  join: Join | null,
  has_token: boolean | null,
  state: Projection | null,
};

export type Hiding = {
  count: number,
  seconds_left: number | null,
};

export type Join = {
  url: string,
  telnet: string,
  ssh: string | null,
  qr: string | null,
};

export type MatchId = number;

export type Mode = "solo" | "race" | "turns" | "swap";

export type Name = string;

export type PlayerId = number;

export type Progress = {
  id: MatchId,
  title: string,
  mode: Mode,
  practice: boolean,
  running: boolean,
  paused: boolean,
  seconds_left: number | null,
  seats: number,
  seats_finished: number,
  boards_each: number,
  boards_done: number,
  full_points: number | null,
  hiding: Hiding | null,
  tiebreak_rule: string,
  debrief: debrief | null,
  top: Array<Standing>,
  hiders: Array<Name>,
  mover: Name | null,
  podium: Array<Step>,
};

export type Projection = {
  room: RoomCode,
  players: number,
  arrivals: Array<Name>,
  withholds_names: boolean,
  locked: boolean,
  show_names: boolean | null,
  names_chosen_at: number,
  show_join: boolean,
  join_chosen_at: number,
  match: Progress | null,
};

export type RoomCode = string;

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

export type Step = {
  rank: number,
  points: number,
  tiebreak: number | null,
  count: number,
  rows: Array<Standing>,
};

export type debrief = {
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
