// What the library answers to each request. The browser tests check real answers against these.

/** In pitches, with y up. */
export type Place = [number, number];
/** Each setting with its value. An empty one clears it. */
export type Changes = [string, string][];

export interface Problem {
  message: string;
  hint?: string | null;
  setting?: string | null;
  offers?: { label: string; changes: Changes }[];
  line?: number | null;
}

export interface PlacedProblem extends Problem {
  places: Place[];
}

export interface Setting {
  key: string;
  name: string;
  label: string;
  help: string;
  section: string;
  input: { kind: string; choices?: [string, string][] };
  has_flag: boolean;
}

export interface Start {
  settings: Setting[];
  games: { key: string; name: string; isRace: boolean }[];
  layouts: { index: number; name: string; fullName: string; isRace: boolean }[];
  /** The most bytes that each request takes. */
  limits: [string, number][];
}

export interface Edited {
  /** The design's new address. */
  design: string;
  setAside: string[];
  remark: string | null;
}

export interface Preview {
  summary: string;
  sheet: string;
  picture: string;
  finished: string;
  page_breaks: string;
  pages: number;
  has_back: boolean;
  panels: number;
  paper: string;
  pitches_across: number;
  cross_section: string | null;
}

export interface Design {
  game: string;
  kind: "marbles" | "pegs" | "paper";
  /** The settings that apply, each with its value in force and that as people read it. */
  fields: { name: string; value: string; shown: string; choices: [string, string][] | null }[];
  main: { label: string; sheet: string; format: string | null; isForAMachine: boolean };
  madeFor: string;
  kitHolds: string;
  sheets: { name: string; about: string; formats: string[]; by_default: boolean }[];
  metric: Changes | null;
  /** The template that is shown, if the finished board is not. */
  template: string | null;
  /** With an error, it is of the nearest design that works. */
  preview: Preview;
  warnings: Problem[];
  error: Problem | null;
  /** What stops its machine files only. */
  machineError: Problem | null;
}

export interface Photo {
  picture: { address: string; area: [number, number, number, number] } | null;
  /** The holes in it that tracing found no role for. */
  loose: Place[];
}

export interface Scene {
  game: string;
  /** Whether the design has this track already. A star does not. */
  isTheDesigns: boolean;
  seats: number;
  centre: boolean;
  holes: { name: string; at: Place; owner: string | null; isStarred: boolean; isMeasured: boolean }[];
  lines: [Place, Place][];
  /** The bottom player's holes. */
  share: Place[];
  /** The holes to measure between; and how far apart they are, and how long a step is. */
  measure: { from: string; to: string; lengths: [string, string] | null } | null;
  error: PlacedProblem | null;
  warnings: PlacedProblem[];
}

export interface Table {
  design: string;
  picture: string;
  pitchesAcross: number;
  paints: [string, string][];
  name: string;
  layout: number | null;
  /** The same for two designs that are played alike. */
  rules: string;
  error: Problem | null;
}

export interface Choice {
  line: string;
  action: string;
  path: string;
  holes: string[];
}

export interface Move extends Omit<Choice, "action"> {
  player: string;
  roll: number | null;
  isBonus: boolean;
  remark: string;
}

export interface Game {
  /** The move file so far. */
  moves: string;
  count: number;
  players: string[];
  mostPlayers: number;
  /** As the move file has them. */
  bots: string[] | null;
  opening: string | null;
  /** Why nothing can move, or why the same player goes again. */
  reason: string | null;
  centre: string | null;
  /** For each piece, and each hole on its way. */
  hops: Record<string, Record<string, string[]>>;
  rules: [string, string[]][] | null;
  turn: string;
  /** The partner whose pieces that player moves. */
  rollsFor: string | null;
  winner: string | null;
  /** Such as "red and green win". */
  result: string | null;
  whoseRules: string | null;
  gloat: string | null;
  usesDie: boolean;
  needsRoll: boolean;
  roll: number | null;
  bonus: number | null;
  choices: Choice[];
  interchangeable: string[];
  holes: { name: string; x: number; y: number; owner: string | null; piece: string | null }[];
  history: Move[];
  last: Move | null;
}

export interface Report {
  ok: boolean;
  /** What the rulers would read, from a scan of one of our pages. */
  measured?: string;
  notes: string[];
  problems: { message: string }[];
  warnings: { message: string }[];
  games: { played: number; finished: number };
}

export interface Replies {
  start: Start;
  edit: Edited;
  preview: Design;
  review: { tips: string[]; warnings: Problem[]; error: Problem | null };
  warnings: { madeFor: string; warnings: Problem[] };
  load: { edited: Edited; font: { name: string; base64: string } | null; names: string | null; warnings: Problem[] };
  names: { names: string } | { problem: Problem; headings: string[] };
  check: { report: Report; picture: string | null; coverage: string };
  trace: { edited: Edited; hasTrack: boolean; photo: Photo; notes: string[] };
  track: Scene;
  table: Table;
  game: Game;
  "open-game": { moves: string; design: string };
  kind: "design" | "play" | "check";
}
