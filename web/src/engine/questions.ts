/** The questions that crates/fewest-wasm takes, and its answers. */

export type Status = "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded";

export interface Progress {
  stage: "tables" | "search" | "count" | "notice";
  lower_bound: number | null;
  best: number | null;
  fraction: number | null;
}

/** Bad input: the field at fault, and the message in each language. */
export interface Refusal {
  field: string;
  en: string;
  zh: string;
}

export interface Census {
  status: Status;
  states?: number;
  diameter?: number;
  counts?: number[];
}

/** Rows of cells; null is a hole. */
export type Grid = (number | null)[][];

export interface LightsPreset {
  name: string;
  about: string;
  board: string;
  fixed: boolean;
  colors: number;
  goal: string;
  stencil: string | null;
  torus: boolean;
  needs_buttons: boolean;
}

export interface LightsGame {
  options: {
    game: string;
    goal?: string;
    stencil?: string;
    colors?: number;
    torus: boolean;
    buttons?: string;
  };
  board: string;
  pressed: number[];
}

export interface LightsBoard {
  text: string;
  cells: Grid;
  colors: number;
  solved: boolean;
  listed_buttons: number | null;
}

export interface LightsSolution {
  status: Status;
  length?: number;
  lower_bound?: number;
  presses: Grid | null;
  solutions?: string;
  reason?: string;
  certificates: { weights: Grid; sum: number }[];
}

export interface PermRules {
  puzzle: string | null;
  definition: string;
  metric: string;
  moves: string;
  goal: string;
}

export interface Pieces {
  set: string;
  twist_count: number;
  labels: number[];
  twists: number[];
}

export interface Picture {
  state: string;
  sets: Pieces[];
  facelets: string | null;
}

export interface PermPuzzle {
  name: string;
  moves: string[];
  notes: string[];
  solved: Picture;
}

export interface PermSolution {
  status: Status;
  moves?: string[];
  lower_bound?: number;
  reason?: string;
  reason_zh: string | null;
}

export interface Deal {
  hands: string[];
  rules: string;
  last?: string;
  by?: number;
  landlord?: number;
}

export interface Play {
  play: string;
  type: string;
}

export interface Turn extends Play {
  seat: number;
}

export interface Table {
  hands: string[];
  turn: number;
  landlord: number;
  last: string | null;
  by: number | null;
  winner: number | null;
  history: Turn[];
  options: Play[];
}

export interface Plays {
  status: Status;
  plays: string[];
  types: string[];
}

export interface Endgame extends Plays {
  line: Turn[];
}

export interface Duet {
  status: Status;
  rounds: [string, string][];
  types: string[];
}

/** For each question, what it takes and what it gives. */
interface Catalogue {
  "lights games": [object, LightsPreset[]];
  "lights read": [{ game: LightsGame }, LightsBoard];
  "lights solve": [{ game: LightsGame }, LightsSolution];
  "lights explore": [{ game: LightsGame }, Census];
  "lights scramble": [{ game: LightsGame; seed: number }, { board?: string }];
  "perm list": [object, { name: string }[]];
  "perm describe": [{ rules: PermRules }, PermPuzzle];
  "perm read": [{ rules: PermRules; position: string; after: string[] }, Picture];
  "perm solve": [
    { rules: PermRules; position: string; reach: boolean; any: boolean },
    PermSolution,
  ];
  "perm explore": [{ rules: PermRules }, Census];
  "perm scramble": [{ rules: PermRules; seed: number }, { state?: string; facelets?: string }];
  "cards hand": [{ text: string }, string];
  "cards view": [{ deal: Deal; played: string[] }, Table];
  "cards endgame": [{ deal: Deal; played: string[]; all: boolean }, Endgame];
  "cards count": [{ follower: string }, { count: number }];
  "cards duet": [{ leader: string; follower: string }, Duet];
  "cards plays": [{ hand: string; rules: string }, Plays];
}

export type Topic = keyof Catalogue;
export type Input<T extends Topic> = Catalogue[T][0];
export type Answer<T extends Topic> = Catalogue[T][1];
