// Generated from the Rust types by `INSTA_UPDATE=always cargo test --lib page_types`.

export type Board = {
  type: "board",
  game: string,
  path: string,
  survey?: Array<Survey> | null,
  group: number,
  players: Array<Marker>,
  symbol: string,
  dug: Array<number>,
  starting_lives: number,
  lives: number,
  treasures: number,
  moves_left: number,
};

export type Cause = "out_of_lives" | "out_of_moves" | "all_dug";

export type Dig = {
  type: "dig",
  player: Name,
  position: number,
  found: Found,
  lives: number,
  treasures: number,
  moves_left: number,
};

export type Ending = "finished" | "abandoned" | "cut_short";

export type Field = {
  name: string,
  label: string,
  hint: string,
  value: string,
  refusal: string | null,
};

export type Found = "nothing" | "bomb" | "treasure" | "both" | "visited";

export type Heading = {
  type: "player_setup",
  form: Array<Field>,
} | {
  type: "player_setup_done" } | {
  type: "game_setup",
  form: Array<Field>,
} | {
  type: "placement",
  layer: Layer,
  path_length: number,
  group: number,
  total: number | null,
  placed: string,
  bombs?: string | null,
} | {
  type: "placement_done",
  layer: Layer,
};

export type Layer = "bombs" | "treasures";

export type Marker = {
  symbol: string,
  position: number,
};

export type Name = string;

export type Odds = {
  group: [number, number],
  treasure: number,
  bomb: number,
};

export type Range = {
  min: number,
  max: number,
  step: number,
};

export type Replay = {
  type: "replay",
  game: string,
  steps: Array<Step>,
  path: string,
  dug: Array<number>,
  rivals_dug?: Array<number>,
  group: number,
  starting_lives: number,
  cause: Cause | null,
  home_safe: boolean,
  lives: number,
  treasures: number,
  moves_left: number,
};

export type Result = {
  type: "result",
  game: string,
  points: number,
  ending: Ending,
  saved: boolean,
  path: string,
  dug: Array<number>,
  rivals_dug?: Array<number>,
  group: number,
  starting_lives: number,
  cause: Cause | null,
  home_safe: boolean,
  lives: number,
  treasures: number,
  moves_left: number,
};

export type Step = {
  position: number,
  own: boolean,
  found: Found,
  group: [number, number],
  survey: Survey,
  odds: Odds | null,
  better: Odds | null,
};

export type Survey = {
  bombs: number,
  treasures: number,
};
