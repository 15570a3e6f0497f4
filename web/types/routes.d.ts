// Generated from the Rust types by `INSTA_UPDATE=always cargo test --lib page_types`.

export type Addresses = {
  choices: Array<string>,
  chosen: string | null,
  projector: string | null,
  telnet: string,
  ssh: string | null,
  host_key: string | null,
};

export type Change = {
  sheet: string | null,
  line: number,
  name: string,
  old: string | null,
  new: string,
};

export type Conflict = {
  name: string,
  id: string | null,
  why: string,
  same_as: string | null,
  replaces: boolean,
};

export type Difference = {
  what: string,
  old: string | null,
  new: string | null,
};

export type Failure = {
  message: string,
  columns: Array<string>,
  conflicts: Array<Conflict>,
};

export type FillReport = {
  summary: string,
  column: string,
  unchanged: number,
  changes: Array<Change>,
  unmatched: Array<Unmatched>,
  guests: Array<Name>,
  without_row: Array<Name>,
  only_bots: Array<Name>,
};

export type Heading = {
  kind: string,
  id: number,
  about: string,
  date: string,
  boards: number,
  has_results: boolean,
};

export type HomeworkId = number;

export type ImportReport = {
  source: string,
  columns: Array<string>,
  used: Array<[string, string]>,
  unread_sheets: Array<string>,
  skipped: Array<Skipped>,
  students: Array<Listed>,
  renamings: Array<Renaming>,
  movers: Array<Mover>,
  missing: Array<Missing>,
  why_incomplete: string | null,
  in_other_sections: number,
  disconnected: Array<Name>,
};

export type Listed = {
  name: Name,
  id: string | null,
  section: string | null,
  outcome: string,
  changes: Array<Difference>,
};

export type Mark = number | string;

export type Missing = {
  name: Name,
  dropped: boolean,
};

export type Mover = {
  name: Name,
  keeps: Array<HomeworkId>,
};

export type Name = string;

export type Overview = {
  columns: Array<Heading>,
  rows: Array<Row>,
  more: number,
};

export type PlayerId = number;

export type Renaming = {
  old: string,
  new: string,
};

export type Row = {
  number: PlayerId,
  name: Name,
  is_guest: boolean,
  student_id: string | null,
  email: string | null,
  section: string | null,
  marks: Array<Mark>,
};

export type SignedIn = {
  token: string,
};

export type Skipped = {
  line: number,
  reason: string,
};

export type Slip = {
  name: string,
  id: string | null,
  email: string | null,
  section: string | null,
  code: string,
  link: string,
  qr: string | null,
};

export type Slips = {
  url: string,
  telnet: string,
  ssh: string | null,
  slips: Array<Slip>,
  more: number,
};

export type Unmatched = {
  sheet: string | null,
  line: number,
  reason: string,
};
