// Generated from the Rust types by `INSTA_UPDATE=always cargo test --lib page_types`.

export type Board = {
  type: "board",
  game: string,
  guesses_left: number,
  par: number,
  rows: number,
  columns: number,
  guesses: Array<Miss>,
  rival_guesses?: Array<SealedMiss>,
};

export type Cell = {
  row: number,
  column: number,
};

export type Ending = "finished" | "abandoned" | "cut_short";

export type Hiding = {
  type: "hiding",
  game: string,
  rows: number,
  columns: number,
  guesses: Array<Miss>,
  rival_guesses?: Array<SealedMiss>,
};

export type Hint = {
  type: "hint",
  player: Name,
  direction: string,
  guesses_left: number,
  row: number,
  column: number,
};

export type Miss = {
  direction: string,
  own: boolean,
  row: number,
  column: number,
};

export type Name = string;

export type Region = {
  rows: Span,
  columns: Span,
};

export type Replay = {
  type: "replay",
  game: string,
  rows: number,
  columns: number,
  steps: Array<Step>,
  par: number,
  careful: boolean,
  row: number,
  column: number,
};

export type Result = {
  type: "result",
  game: string,
  points: number,
  ending: Ending,
  saved: boolean,
  found: boolean,
  finder?: number | null,
  guesses_made: number,
  par: number,
  row: number,
  column: number,
  rows: number,
  columns: number,
  guesses: Array<Miss>,
  rival_guesses?: Array<SealedMiss>,
};

export type RivalGuess = {
  type: "rival_guess",
  player: Name,
  row: number,
  column: number,
};

export type Row = {
  size: string,
  cells: number,
  boards: number,
  mean_guesses: number,
  halving: number,
  one_by_one: number,
};

export type SealedMiss = {
  seat: number,
  own: boolean,
  row: number,
  column: number,
};

export type Sizes = {
  type: "sizes",
  game: string,
  rows: Array<Row>,
};

export type Span = {
  first: number,
  last: number,
};

export type Step = {
  own: boolean,
  direction: string | null,
  possible: number,
  region: Region,
  halving: Cell,
  halved: boolean,
  ruled_out: boolean,
  row: number,
  column: number,
};
