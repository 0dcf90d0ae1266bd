// Written by python/generate.py from the Rust types. Do not edit.

export type Settings = {
  /** Threads to use (default: all cores). */
  threads?: number | null;
  /** Cap on the whole process, such as 512M or 2G (default: 3/4 of what is free). */
  memory?: number | null;
  /** Time allowed for each question. */
  time_limit?: number | null;
  /** Neither read nor write stored tables (FEWEST_CACHE names their folder). */
  no_cache?: boolean;
};

export type Progress = {
  /** The kind of work under way. */
  stage: "tables" | "search" | "count" | "notice";
  /** No solution is shorter than this; in a count, the distance reached. */
  lower_bound: number | null;
  /** The length of the best solution so far. */
  best: number | null;
  /** How much of the current step is done, from 0 to 1. */
  fraction: number | null;
  /** An estimate of the time that the current step still needs. */
  seconds_left: number | null;
  /** A sentence for the user. */
  note: string | null;
};

export type Failure = {
  status: "error";
  /** The place and the cause, for a person. */
  message: string;
  /** A stable word for the kind of error, such as `not_a_card`. */
  code: string;
  /** The line of a batch, from 1. */
  line?: number;
  /** The argument or flag at fault. */
  field?: string;
  /** The values that the message is made of, by name; which there are depends on the code. */
  details?: Record<string, unknown>;
};

export type PermRules = {
  /** A built-in name (see `fewest perm list`), or a .tws, .def, KPuzzle .json, .gens or GAP file. */
  puzzle?: string | {
    /** The text. */
    definition: string;
  };
  /** Which puzzle of a table, such as Santa 2023's puzzle_info.csv. */
  puzzle_type?: string | null;
  /** What is one move: htm (any power), qtm (a move or its inverse), stm (htm with slices) or given (no inverses). */
  metric?: string | null;
  /** Use only these moves, such as U,R2. */
  moves?: string | null;
  /** What counts as finished: a state with ? for any piece, 3+? for any twist, 1|2 for either. May be repeated. In a request, @FILE reads it from a file. */
  goal?: string[];
  /** A goal that the definition names, such as cross, f2l, eo or dr; `info` lists them. */
  step?: string | null;
  /** A goal: these pieces solved, such as "DF DR DB DL". A step or a goal must hold as well. */
  keep?: string | null;
  /** A subgroup that --any goes through, such as U,D,R2,L2,F2,B2. May be repeated, largest first. */
  via?: string[];
  /** The order of the faces in facelets, such as ULFRBD (default: URFDLB). */
  face_order?: string | null;
};

export type LightsRules = {
  /** A preset of the flags below, which win over it (default: lights-out). */
  game?: string | null;
  /** off (the default), on, uniform (any one colour), a board or, in a request, @FILE. */
  goal?: string | null;
  /** plus (the default), x, king, knight, row-col, or a pattern such as 010/111/010. */
  stencil?: string | null;
  /** The number of colours, from 2 (the default) to 10,000. */
  colors?: number | null;
  /** The edges wrap. */
  torus?: boolean;
  /** In place of a stencil, each button's cells from 0, as in '0,1,4;0,1,2,5' or, in a request, @FILE. */
  buttons?: string | null;
};

export type SlideRules = {
  /** tiles (the default), klotski, rush-hour, or blocks: any shapes, with a goal. */
  game?: string | null;
  /** For tiles blank-last (the default), blank-first or a board; for blocks a board that places only the pieces that matter. In a request, @FILE reads it from a file. */
  goal?: string | null;
  /** What counts as one move: steps (one cell), slides (a straight line) or moves (any path). Default: moves for klotski, slides for rush-hour, otherwise steps. */
  metric?: string | null;
  /** The rows and columns of boards that are written as flat lists, as in 3x4. */
  size?: string | null;
};

export type CardsRules = {
  /** rlcard (the default), douzero, house (the freer kickers of phone games), noip or duet. */
  rules?: string | null;
  /** Allow more kickers: both-jokers, four-equal, adjacent-trio, body-rank, four-as-pairs, all. */
  allow?: string[];
  /** Ban types: trio-single, trio-pair, four-two (four-singles, four-pairs), plane-singles, plane-pairs. */
  ban?: string[];
  /** Make the cards of one or two ranks wild (癞子). */
  wild?: string | null;
};

/** Find a shortest solution or a list of solutions, or prove that there is none. */
export type PermSolve = PermRules & {
  /** A state, or moves that are applied to the solved state. */
  position?: string | null;
  /** Lead from the solved state to the position. */
  reach?: boolean;
  /** List every shortest solution. */
  all?: boolean;
  /** Give a solution at once, perhaps not a shortest; a time limit is spent on shortening it. */
  any?: boolean;
  /** With --any: the width of a beam search. Wider is slower, and tends to be shorter. */
  beam?: number | null;
  /** Look no further than this many moves. */
  max_depth?: number | null;
  /** List every solution of at most this many moves. */
  up_to?: number | null;
  /** List every solution at most this much longer than the shortest. */
  slack?: number | null;
  /** Stop after this many solutions. Alone: the first so many, however long. */
  count?: number | null;
  /** List no solution shorter than this. */
  min_depth?: number | null;
  /** Put the list in the order of a score for ease of execution, the easiest first. */
  sort?: boolean;
  /** Any product of these moves is free at the start, such as U. */
  before?: string | null;
  /** Any product of these moves is free at the end. */
  after?: string | null;
  /** Find the least total cost, such as F=3,R2=2. Moves that are not named cost 1. */
  cost?: string | null;
  /** Do the step on whichever side is shortest; the answer starts with the rotation it needs. */
  neutral?: boolean;
  /** Work on the inverse of the position. */
  inverse?: boolean;
  /** How many places may differ from the goal at the end, as in Kaggle's Santa 2023. */
  num_wildcards?: number | null;
  /** Show the state after each move. */
  steps?: boolean;
  /** Give the length of the solution, and leave out its moves. */
  length_only?: boolean;
};

export type PermSolveAnswer = {
  /** `Optimal`, `Impossible` or `Bounded`. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of `moves`. */
  length?: number;
  /** The solution, if one was found. */
  moves?: string[];
  /** Every shortest solution, if asked for; of those that differ only in the order of commuting neighbours, the first. When `Bounded`: those that were found. */
  all?: string[][];
  /** When `Bounded`: no solution is shorter than this. */
  lower_bound?: number;
  /** When `Impossible`: why. When `Bounded`: which limit stopped the search. */
  reason?: string;
  /** With a list: whether it holds every solution within the lengths asked for. */
  complete?: boolean;
  /** With `neutral`: the rotations that come first. */
  orientation?: string[];
  /** With free moves: those at the start. */
  before?: string[];
  /** With free moves: those at the end. */
  after?: string[];
  /** With costs: the total. */
  cost?: number;
  /** True if the moves are for the inverse of the position. */
  inverse?: boolean;
  /** The `orientation` of each. */
  orientations?: string[][];
  /** The `before` and `after` of each. */
  adjustments?: string[][][];
  /** The `cost` of each. */
  costs?: number[];
  /** With `sort`: the score of each. */
  scores?: number[];
  /** If asked for, the states on the way, both ends included. */
  steps?: string[];
};

/** Count the states at each distance: the diameter, the mean and the hardest positions. */
export type PermExplore = PermRules & {
  /** Count no further than this distance. */
  max_depth?: number | null;
  /** List up to this many of the hardest positions, as `solve --reach` reads them. */
  antipodes?: number;
  /** Save the count in this file as it goes, and resume from it. */
  checkpoint?: string | null;
  /** Keep the states in files in this folder, so that the count can outgrow memory and resume. */
  disk?: string | null;
  /** List the states at this distance. */
  at?: number | null;
  /** List only this many of those states, drawn evenly. */
  sample?: number | null;
  /** The same seed draws the same sample. */
  seed?: number | null;
  /** Draw the counts as a bar chart. */
  plot?: string | null;
};

export type PermExploreAnswer = {
  /** [`Status::Exact`] if every state was counted, or else [`Status::Bounded`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The sum of `counts`. */
  states: number;
  /** The greatest distance, if every state was counted. */
  diameter?: number;
  /** The greatest distance counted, if a limit stopped the count: the diameter is no less. */
  lower_bound?: number;
  /** The number of states at each distance from 0. Each is exact, whatever the status. */
  counts: number[];
  /** The mean distance, if every state was counted. */
  mean?: number;
  /** As many states at the diameter as were asked for, in the text form of a position. */
  antipodes?: string[];
  /** The states at the distance that was asked for, or a sample of them, if the count got there. */
  states_at?: string[];
  /** What stopped the count, for a person. */
  reason?: string;
  /** An estimate of the bytes that the whole count needs, if that is more than the cap. It is in decimal digits, because it can have thousands. */
  memory_needed?: string;
};

/** Show a puzzle's group order, moves, orbits and symmetries, or its definition. */
export type PermInfo = PermRules & {
  /** Print the puzzle as a .tws file. */
  definition?: boolean;
};

export type PermInfoAnswer = {
  /** `Exact`, or `Bounded` if a limit was reached before the order was known. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** When `Bounded`: which limit was reached. */
  reason?: string;
  /** The order of the group of the moves, with all pieces told apart; in decimal. */
  order?: string;
  /** The moves of cost 1, in the order that decides which solution is first. */
  moves: string[];
  /** The rotations that solutions do not use. */
  rotations: string[];
  /** The puzzle's name. */
  name: string;
  /** What counts as one move. */
  metric: "htm" | "qtm" | "given" | "stm";
  /** How many different states the moves reach from the first goal, if that is known; in decimal. */
  states?: string;
  /** The sets of pieces. */
  sets: ({
    /** Its name. */
    name: string;
    /** How many places it has. */
    pieces: number;
    /** How many twists a piece can have. */
    twists: number;
    /** The name of each place and of its piece, if the definition gives any. */
    names?: string[];
  })[];
  /** The classes of places between which the moves carry pieces; places at rest are left out. */
  orbits: ({
    /** The name of their set. */
    set: string;
    /** Their numbers in the set, from 1. */
    places: number[];
  })[];
  /** How many symmetries of the moves and the goal were found, the identity among them. */
  symmetries: number;
  /** How many different states the goal stands for. */
  goals: number;
  /** The names of the steps that can be a goal. */
  steps: string[];
  /** The sub-puzzle tables that a deep search may build within the memory cap. */
  tables: ({
    /** What the sub-puzzle keeps of each set. */
    sub_puzzle: string;
    /** About how much memory it takes. */
    bytes: number;
    /** The number of symmetries that it is reduced by. */
    symmetries: number;
    /** The number of ways in which a state is looked up. */
    views: number;
  })[];
  /** What a user might not expect of these moves. */
  notes: string[];
} | {
  /** Always `Exact`. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The text of a `.tws` file. */
  definition: string;
};

/** Draw states at random, each equally likely, and the moves that make them. */
export type PermScramble = PermRules & {
  /** How many states (default: 1). */
  count?: number | null;
  /** The same seed gives the same states (default: a new one each time). */
  seed?: number | null;
  /** Give the moves that make each state from the solved one. */
  as_moves?: boolean;
  /** Keep only states that need at least this many moves to solve. */
  min_length?: number | null;
};

export type PermScrambleAnswer = {
  /** `Exact`; `Impossible` if the moves reach no state that meets the goal; or `Bounded` if a limit was reached before a position could be drawn. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The position. */
  state?: string;
  /** Its facelets, if the puzzle has any. */
  facelets?: string;
  /** If asked for, moves that make it from the solved state. */
  moves?: string[];
  /** True if the moves were drawn and not the state, so that not all states are equally likely. */
  random_moves?: boolean;
  /** Why there is no position. */
  reason?: string;
};

/** Check a solution. */
export type PermVerify = PermRules & {
  /** A state, or moves that are applied to the solved state. */
  position?: string | null;
  /** The moves to check. */
  solution?: string | null;
  /** How many places may differ from the goal at the end, as in Kaggle's Santa 2023. */
  num_wildcards?: number | null;
  /** The moves lead from the solved state to the position. */
  reach?: boolean;
  /** The step may be done on any side. */
  neutral?: boolean;
  /** The moves are for the inverse of the position. */
  inverse?: boolean;
};

export type PermVerifyAnswer = {
  /** Always `Exact`. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** Whether the moves are a solution. */
  valid: boolean;
  /** When valid: their cost in the metric. A rotation costs nothing. */
  length?: number;
  /** When not valid: why. */
  reason?: string;
};

/** Build and store the largest table that fits the memory, so that deep searches start at once. */
export type PermPrepare = PermRules & {
  /** The tables of quick solutions and scrambles instead. */
  any?: boolean;
};

export type PermPrepareAnswer = {
  /** `Exact`, or `Bounded` if a table that searches would use is not stored. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** What is stored now: the largest table that fits, or none if the puzzle can have none. */
  tables: ({
    /** What the sub-puzzle keeps of each set. */
    sub_puzzle: string;
    /** About how much memory it takes. */
    bytes: number;
    /** The number of symmetries that it is reduced by. */
    symmetries: number;
    /** The number of ways in which a state is looked up. */
    views: number;
  })[];
  /** Whether the tables of quick solutions are stored now. */
  quick?: boolean;
  /** Where tables are stored. */
  folder?: string;
  /** When `Bounded`: what stood in the way. */
  reason?: string;
};

/** List the cases of a step, such as the 21 that permute the last layer, as a batch for `solve`. */
export type PermCases = PermRules & {
  /** What is already done: a step, or steps and pieces as for --keep (default: nothing). */
  from?: string | null;
  /** States that differ by these moves at the start are one case. */
  before?: string | null;
  /** So are states whose solutions differ by these moves at the end. */
  after?: string | null;
};

export type PermCasesAnswer = {
  /** `Exact`; or `Bounded`, with no state, if a limit ends the list here. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** Its number, from 1. */
  id?: string;
  /** A state of it that the moves reach. */
  state?: string;
  /** When `Bounded`: which limit. */
  reason?: string;
};

/** Show a sequence's order, cycles, lengths, inverse, mirror image and simplest form. */
export type PermAlg = {
  /** A built-in name (see `fewest perm list`), or a .tws, .def, KPuzzle .json or .gens file. */
  puzzle?: string | {
    /** The text. */
    definition: string;
  };
  /** The moves. */
  alg?: string | null;
  /** In a batch, leave out each sequence that does the same as an earlier one. */
  unique?: boolean;
};

export type PermAlgAnswer = {
  /** Always `Exact`. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The sequence, with its brackets multiplied out. */
  moves: string[];
  /** How often it has to be repeated until the solved state is back; in decimal. */
  order: string;
  /** What it does to the pieces. */
  cycles: ({
    /** The name of their set. */
    set: string;
    /** The piece at each of these places goes to the next, and the last to the first. */
    pieces: string[];
    /** What a piece has been twisted by when it is back at its place. */
    twist: number;
  })[];
  /** How long it is as written. */
  lengths: {
    /** Any power of a move counts one, and of a slice two. */
    htm: number;
    /** As `htm`, for each quarter turn. */
    qtm: number;
    /** Any power of a move or a slice counts one. */
    stm: number;
  };
  /** How hard it is to execute; lower is easier. */
  score: number;
  /** The sequence that undoes it. */
  inverse: string[];
  /** Its mirror image, if the definition has a `Mirror`. */
  mirror?: string[];
  /** The sequence with its moves merged and cancelled, also across moves that they commute with. */
  simplified: string[];
  /** What it makes of the solved state. */
  state: string;
};

/** Find short sequences that move few pieces: the shortest for each effect. */
export type PermFind = PermRules & {
  /** The most moves (default: 8). */
  up_to?: number | null;
  /** The most pieces that are moved or twisted (default: 3). */
  pieces?: number | null;
};

export type PermFindAnswer = {
  /** `Optimal`; or `Bounded`, with no moves, if a limit ends the list here. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of `moves`. */
  length?: number;
  /** The first shortest sequence with this effect. */
  moves?: string[];
  /** How many pieces it moves or twists. */
  pieces?: number;
  /** The effect. */
  cycles?: ({
    /** The name of their set. */
    set: string;
    /** The piece at each of these places goes to the next, and the last to the first. */
    pieces: string[];
    /** What a piece has been twisted by when it is back at its place. */
    twist: number;
  })[];
  /** When `Bounded`: every effect of fewer moves than this has been listed. */
  lower_bound?: number;
  /** When `Bounded`: which limit. */
  reason?: string;
};

/** List the built-in puzzles. */
export type PermList = {
};

export type PermListAnswer = {
  /** Always `Exact`. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The puzzles and families of puzzles. */
  puzzles: ({
    /** Its name; capitals stand for numbers. */
    name: string;
    /** Its moves, in order. */
    moves: string;
    /** What counts as one move unless another metric is chosen. */
    metric: "htm" | "qtm" | "given" | "stm";
    /** What it is. */
    about: string;
  })[];
};

/** Find the fewest presses, or the reason why there is no solution. */
export type LightsSolve = LightsRules & {
  /** Rows joined by /, of digits, b and w, or # and ., with _ for a hole; on:RxC or off:RxC; or a Flip game ID or link. */
  board?: string | null;
  /** Return any solution, at once. */
  any?: boolean;
  /** Count and list every solution with the fewest presses. */
  all?: boolean;
  /** As --all, but list only the first N. */
  count?: number | null;
};

export type LightsSolveAnswer = {
  /** [`Status::Optimal`], [`Status::Impossible`] or [`Status::Bounded`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of presses, if a solution was found. */
  length?: number;
  /** When bounded: no solution has fewer presses. */
  lower_bound?: number;
  /** How often to press each button, in any order. */
  presses?: string[];
  /** If asked for: the least solutions, by goal colour and then as text. */
  all?: string[][];
  /** With `all`: the number of least solutions, in decimal, if they were counted to the end. */
  shortest?: string;
  /** With `all`: whether it holds every one. */
  complete?: boolean;
  /** The number of solutions, in decimal, each button pressed less often than there are colours. */
  solutions?: string;
  /** The dimension of the quiet patterns, for a prime number of colours. */
  nullity?: number;
  /** Why the board is impossible, or which limit stopped the proof. */
  reason?: string;
  /** When impossible, for each goal board: weights for the cells, such that no press changes the weighted sum modulo the colours, yet the board's sum differs from the goal's. */
  certificates?: string[][];
};

/** Count the solvable boards of a shape by their fewest presses. */
export type LightsExplore = LightsRules & {
  /** Rows joined by /, of digits, b and w, or # and ., with _ for a hole; on:RxC or off:RxC; or a Flip game ID or link. */
  board?: string | null;
};

export type LightsExploreAnswer = {
  /** [`Status::Exact`], or [`Status::Bounded`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of solvable boards. */
  states?: number;
  /** The most presses that a solvable board needs. */
  diameter?: number;
  /** How many boards need 0, 1, 2, … presses. */
  counts?: number[];
  /** The limit that stopped the count. */
  reason?: string;
};

/** Show the rank, the share of boards that are solvable and the quiet patterns. */
export type LightsInfo = LightsRules & {
  /** Rows joined by /, of digits, b and w, or # and ., with _ for a hole; on:RxC or off:RxC; or a Flip game ID or link. */
  board?: string | null;
};

export type LightsInfoAnswer = {
  /** [`Status::Exact`], or [`Status::Bounded`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of solutions of this board, in decimal. */
  solutions?: string;
  /** The dimension of the quiet patterns, for a prime number of colours. */
  nullity?: number;
  /** The dimension of the changes that presses can make, for a prime number of colours. */
  rank?: number;
  /** The number of cells, without the holes. */
  cells: number;
  /** The number of buttons. */
  buttons: number;
  /** The number of colours. */
  colors: number;
  /** The number of quiet patterns, in decimal: the ways to reach any one reachable goal. */
  kernel?: string;
  /** One board in this many is solvable, in decimal. */
  solvable_one_in?: string;
  /** The same as a share from 0 to 1, rounded. */
  solvable_share?: number;
  /** Presses that change nothing. With the omitted ones, they generate all that do. */
  quiet_patterns: string[][];
  /** How many generators are left out, past four million cells in all. */
  quiet_patterns_omitted: number;
  /** The limit that stopped the work. */
  reason?: string;
};

/** Make random solvable boards of a shape, none of them twice. */
export type LightsScramble = LightsRules & {
  /** Rows joined by /, of digits, b and w, or # and ., with _ for a hole; on:RxC or off:RxC; or a Flip game ID or link. */
  board?: string | null;
  /** How many boards (default: 1). */
  count?: number | null;
  /** The same seed gives the same boards (default: a new one each time). */
  seed?: number | null;
  /** Only boards whose shortest solution has this many presses, or a number in a range: 3-8. */
  presses?: number | string | null;
  /** Only boards that have just one solution with the fewest presses. */
  unique?: boolean;
};

export type LightsScrambleAnswer = {
  /** [`Status::Exact`] with a board, [`Status::Impossible`] if no board needs that many presses, or [`Status::Bounded`] if none was found. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The board. It serialises as one string, which reads back. */
  board?: string;
  /** Its fewest presses, proved, if a number or one solution was asked for. */
  length?: number;
  /** Why there is no board. */
  reason?: string;
};

/** Check that some presses solve a board. */
export type LightsVerify = LightsRules & {
  /** Rows joined by /, of digits, b and w, or # and ., with _ for a hole; on:RxC or off:RxC; or a Flip game ID or link. */
  board?: string | null;
  /** How often each button is pressed, written like a board; @FILE reads it from a file. */
  solution?: string | null;
};

export type LightsVerifyAnswer = {
  /** Always [`Status::Exact`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** Whether the presses reach a goal. */
  valid: boolean;
  /** The number of presses. */
  length: number;
  /** The board that they leave. */
  result: string[];
};

/** Find a shortest solution, or the reason why there is none. */
export type SlideSolve = SlideRules & {
  /** Rows joined by /: of numbers with 0 for the blank, or of letters with . for empty and # for a wall. Also a flat or nested list, or a size such as 4x4 for the solved tiles. */
  board?: string | null;
  /** A good solution at once, on a board of any size; a time limit is spent on shortening it. */
  any?: boolean;
  /** List every shortest solution, up to 10,000. */
  all?: boolean;
  /** List up to this many shortest solutions. */
  count?: number | null;
  /** Show the board after each move. */
  steps?: boolean;
  /** Say how many positions the search generated. */
  stats?: boolean;
};

export type SlideSolveAnswer = {
  /** [`Status::Optimal`], [`Status::Impossible`] or [`Status::Bounded`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of moves. */
  length?: number;
  /** The solution, each move as `PIECE:DIRECTIONS`. */
  moves?: string[];
  /** What counts as one move. */
  metric: "steps" | "slides" | "moves";
  /** When bounded: no solution is shorter. */
  lower_bound?: number;
  /** Why there is no solution, or which limit stopped the proof. */
  reason?: string;
  /** For impossible tiles: two whose exchange would make the board solvable. */
  swap?: number[];
  /** For impossible blocks: how many positions can be reached. */
  states?: number;
  /** If asked for: the shortest solutions. */
  all?: string[][];
  /** Whether `all` has every one. */
  complete?: boolean;
  /** How many there are, if that is known, as a decimal string. */
  shortest?: string;
  /** If asked for: the boards on the way, both ends included. */
  steps?: string[];
  /** If asked for: the positions that the search generated. */
  nodes?: number;
};

/** Count the positions by their distance from a board, and find the hardest start. */
export type SlideExplore = SlideRules & {
  /** Rows joined by /: of numbers with 0 for the blank, or of letters with . for empty and # for a wall. Also a flat or nested list, or a size such as 4x4 for the solved tiles. */
  board?: string | null;
  /** List up to N of the positions farthest from the board, and N of those hardest to solve. */
  antipodes?: number | null;
  /** Count no further than this distance. */
  max_depth?: number | null;
};

export type SlideExploreAnswer = {
  /** [`Status::Exact`], or [`Status::Bounded`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The positions that can be reached from the board. */
  states?: number;
  /** The greatest distance from the board. */
  diameter?: number;
  /** How many positions lie 0, 1, 2, … moves from it. Each count is whole, even when bounded. */
  counts: number[];
  /** What counts as one move. */
  metric: "steps" | "slides" | "moves";
  /** How many of the positions meet the goal. */
  solved?: number;
  /** If asked for: positions at the greatest distance from the board. */
  antipodes?: string[];
  /** With them, if the goal can be reached: positions whose solutions are longest. */
  hardest?: string[];
  /** The length of those solutions. */
  hardest_length?: number;
  /** When bounded: the greatest distance that was counted. */
  lower_bound?: number;
  /** The limit that stopped the count. */
  reason?: string;
};

/** Show how a board is read, how many positions it reaches, and whether it can be solved. */
export type SlideInfo = SlideRules & {
  /** Rows joined by /: of numbers with 0 for the blank, or of letters with . for empty and # for a wall. Also a flat or nested list, or a size such as 4x4 for the solved tiles. */
  board?: string | null;
};

export type SlideInfoAnswer = {
  /** Always [`Status::Exact`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The kind of puzzle. */
  game: "tiles" | "klotski" | "rush-hour" | "blocks";
  /** What counts as one move. */
  metric: "steps" | "slides" | "moves";
  /** The board's height. */
  rows: number;
  /** Its width. */
  columns: number;
  /** The number of tiles or blocks. */
  pieces: number;
  /** The board, as it was read. */
  board: string;
  /** The goal, as a board. */
  goal: string;
  /** The moves by one cell that can be made. */
  legal: string[];
  /** How many positions can be reached, as a decimal string. Left out for blocks with very many. */
  states?: string;
  /** Whether the goal is among them, if that is known. */
  solvable?: boolean;
  /** For solvable tiles: no solution is shorter. In steps it is the Manhattan distance. */
  lower_bound?: number;
  /** For unsolvable tiles: why. */
  reason?: string;
};

/** Make random solvable boards, or levels of an exact length. Tiles take the size of the board. Blocks are rearranged from the board given; with none, Klotski and Rush Hour get new pieces. */
export type SlideScramble = SlideRules & {
  /** Rows joined by /: of numbers with 0 for the blank, or of letters with . for empty and # for a wall. Also a flat or nested list, or a size such as 4x4 for the solved tiles. */
  board?: string | null;
  /** How many boards (default: 1). */
  count?: number | null;
  /** The same seed gives the same boards (default: a new one each time). */
  seed?: number | null;
  /** Only boards whose shortest solution has exactly this many moves. */
  length?: number | null;
};

export type SlideScrambleAnswer = {
  /** [`Status::Exact`] with a board, [`Status::Impossible`] if there is none, or [`Status::Bounded`] if none was found. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The board. */
  board?: string;
  /** The length of its shortest solution, proved, if one was asked for. */
  length?: number;
  /** Why there is no board. */
  reason?: string;
};

/** Check that some moves solve a board. */
export type SlideVerify = SlideRules & {
  /** Rows joined by /: of numbers with 0 for the blank, or of letters with . for empty and # for a wall. Also a flat or nested list, or a size such as 4x4 for the solved tiles. */
  board?: string | null;
  /** The moves, such as "5:U 8:L"; @FILE reads them from a file. */
  solution?: string | null;
};

export type SlideVerifyAnswer = {
  /** Always [`Status::Exact`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** Whether every move is legal and they reach the goal. */
  valid: boolean;
  /** The moves that could be made, counted in the metric. */
  length: number;
  /** The metric. */
  metric: "steps" | "slides" | "moves";
  /** The board that they leave. */
  result: string;
  /** Why it is not valid. */
  reason?: string;
};

/** Build and store the largest tables for tiles of a size that fit the memory. */
export type SlidePrepare = SlideRules & {
  /** Rows joined by /: of numbers with 0 for the blank, or of letters with . for empty and # for a wall. Also a flat or nested list, or a size such as 4x4 for the solved tiles. */
  board?: string | null;
};

export type SlidePrepareAnswer = {
  /** [`Status::Exact`], or [`Status::Bounded`] if the limits allow no tables. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The tiles in each group of the first partition. Empty if the board needs no tables. */
  groups: number[];
  /** The memory that the tables take. */
  bytes: number;
  /** When `Bounded`: the limit. */
  reason?: string;
};

/** Who wins with open hands, and how. */
export type CardsEndgame = CardsRules & {
  /** Two or three hands in playing order; the first is to play. */
  hands?: string[];
  /** The play to beat: its cards, or TYPE:CARDS. */
  last?: string | null;
  /** Which hand made that play (default: the last). */
  by?: number | null;
  /** Which hand plays alone (default: 1). */
  landlord?: number | null;
  /** List every winning play. */
  all?: boolean;
  /** Play for the score: each bomb and the rocket double the stake. */
  score?: boolean;
};

export type CardsEndgameAnswer = {
  /** [`Status::Win`], [`Status::Lose`], or [`Status::Bounded`] if a limit stopped the proof. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** When bounded: the number of plays that are proved to win, which are those in `plays`. */
  lower_bound?: number;
  /** When bounded: which limit stopped the proof. */
  reason?: string;
  /** If asked for: the stake won, or less than zero if lost. It is 1, doubled by each bomb from here on. */
  score?: number;
  /** Plays that win, by size and then by spelling. With a score, they win that much. */
  plays: string[];
  /** The type of each play. */
  types: string[];
  /** With wild cards: what each play counts as. */
  stands_for?: string[];
  /** A sample game in which the winning side never errs. It runs to the end unless a limit stops it. */
  line: ({
    seat: number;
    play: string;
    type: string;
    stands_for?: string;
  })[];
};

/** What to play when the other hands are hidden. */
export type CardsAdvise = CardsRules & {
  /** Your cards. You are hand 1, and the next to play after you is hand 2. */
  hand?: string[];
  /** How many cards hands 2 and 3 hold (default, before any play: as dealt). */
  left?: string | null;
  /** Which hand plays alone (default: 1). */
  landlord?: number | null;
  /** The cards that are gone, those of the last play among them. */
  played?: string | null;
  /** How many more cards are gone, of which you have lost track. */
  forgotten?: number | null;
  /** Those of the three face-up cards that the landlord has not played yet. */
  shown?: string | null;
  /** The play to beat: its cards, or TYPE:CARDS. */
  last?: string | null;
  /** Which hand made that play (default: the one before). */
  by?: number | null;
  /** The turns taken since, with / between them: 34567/pass/45678. */
  turns?: string[];
  /** Which hand takes the first of those turns (default: 1, or before any play the landlord). */
  turn?: number | null;
  /** Try this many deals, in place of a second's worth. */
  samples?: number | null;
  /** The seed of the deals; with --samples it makes the answer repeatable. */
  seed?: number | null;
};

export type CardsAdviseAnswer = {
  /** Always [`Status::Estimate`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** All that the player may do, the best first. Nothing when it is another's turn. */
  plays: string[];
  /** The type of each play. */
  types: string[];
  /** With wild cards: what each play counts as. */
  stands_for?: string[];
  /** For each play, the chance that the player's side wins. */
  chances: number[];
  /** For each chance, half the width of the 95% interval that the sampling leaves. */
  margins: number[];
  /** The deals tried. A play that fell clearly behind was tried on fewer. */
  samples: number;
  /** Whether those were all possible deals, each solved with open hands. */
  exhaustive: boolean;
  /** The game after the turns. */
  table: {
    /** The cards that seat 1 still holds. */
    hand: string;
    /** How many cards seats 2 and 3 hold. */
    left: number[];
    /** The cards that are neither in the hand nor known to be gone. */
    unseen: string;
    /** Those of them that the landlord is known to hold. */
    shown: string;
    /** Who is to play. */
    turn: number;
    /** Who plays alone. */
    landlord: number;
    /** The play to beat; none on a free lead. */
    last: string | null;
    /** Who made that play. */
    by: number | null;
    /** Who has gone out, once the game is over. */
    winner: number | null;
    /** The turns so far. */
    history: ({
      seat: number;
      play: string;
      type: string;
      stands_for?: string;
    })[];
  };
};

/** The fewest plays that empty a hand. */
export type CardsPlays = CardsRules & {
  /** The hand. */
  hand?: string[];
};

export type CardsPlaysAnswer = {
  /** [`Status::Optimal`], or [`Status::Bounded`] if a limit stopped the proof. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of plays. */
  length: number;
  /** When bounded: no fewer plays will do. */
  lower_bound?: number;
  /** When bounded: which limit stopped the proof. */
  reason?: string;
  /** Plays that use every card once. */
  plays: string[];
  /** The type of each play. */
  types: string[];
  /** With wild cards: what each play counts as. */
  stands_for?: string[];
};

/** Every legal play, with its type. */
export type CardsMoves = CardsRules & {
  /** The hand. */
  hand?: string[];
  /** The play to beat: its cards, or TYPE:CARDS. */
  last?: string | null;
};

export type CardsMovesAnswer = {
  /** Always [`Status::Exact`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of plays. */
  count: number;
  /** The plays, by type, length and rank. Cards with two readings are listed for each. */
  plays: string[];
  /** The type of each play. */
  types: string[];
  /** With wild cards: what each play counts as. */
  stands_for?: string[];
};

/** The rounds by which two partners win the duet. */
export type CardsDuet = {
  /** The leader's 17 cards, then the follower's. */
  hands?: string[];
};

export type CardsDuetAnswer = {
  /** [`Status::Win`] or [`Status::Lose`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The leader's play and the follower's in each round; none if they lose. */
  rounds: string[][];
  /** The type of each round. */
  types: string[];
};

/** How many leader hands win the duet with a follower's hand. */
export type CardsDuetCount = {
  /** The follower's 17 cards. */
  hand?: string[];
};

export type CardsDuetCountAnswer = {
  /** Always [`Status::Exact`]. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** The number of leader hands that win. */
  count: number;
};

/** Show the stored tables, the one used last first. */
export type CacheList = {
};

export type CacheListAnswer = {
  /** Always `Exact`. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** Where they are stored. */
  folder: string;
  /** Their size in all. */
  bytes: number;
  /** Each of them. */
  tables: ({
    /** Its name in the folder. */
    file: string;
    /** Its size. */
    bytes: number;
    /** What it holds; `None` if it is unfinished, cut short or of another version. */
    description: string | null;
  })[];
};

/** Remove the stored tables; they are built again when a search needs them. */
export type CacheClear = {
};

export type CacheClearAnswer = {
  /** Always `Exact`. */
  status: "optimal" | "impossible" | "exact" | "win" | "lose" | "bounded" | "estimate";
  /** Where they are stored. */
  folder: string;
  /** Their size in all. */
  bytes: number;
  /** Each of them. */
  tables: ({
    /** Its name in the folder. */
    file: string;
    /** Its size. */
    bytes: number;
    /** What it holds; `None` if it is unfinished, cut short or of another version. */
    description: string | null;
  })[];
};

export type Commands = {
  "perm solve": { request: PermSolve; answer: PermSolveAnswer };
  "perm explore": { request: PermExplore; answer: PermExploreAnswer };
  "perm info": { request: PermInfo; answer: PermInfoAnswer };
  "perm scramble": { request: PermScramble; answer: PermScrambleAnswer };
  "perm verify": { request: PermVerify; answer: PermVerifyAnswer };
  "perm prepare": { request: PermPrepare; answer: PermPrepareAnswer };
  "perm cases": { request: PermCases; answer: PermCasesAnswer };
  "perm alg": { request: PermAlg; answer: PermAlgAnswer };
  "perm find": { request: PermFind; answer: PermFindAnswer };
  "perm list": { request: PermList; answer: PermListAnswer };
  "lights solve": { request: LightsSolve; answer: LightsSolveAnswer };
  "lights explore": { request: LightsExplore; answer: LightsExploreAnswer };
  "lights info": { request: LightsInfo; answer: LightsInfoAnswer };
  "lights scramble": { request: LightsScramble; answer: LightsScrambleAnswer };
  "lights verify": { request: LightsVerify; answer: LightsVerifyAnswer };
  "slide solve": { request: SlideSolve; answer: SlideSolveAnswer };
  "slide explore": { request: SlideExplore; answer: SlideExploreAnswer };
  "slide info": { request: SlideInfo; answer: SlideInfoAnswer };
  "slide scramble": { request: SlideScramble; answer: SlideScrambleAnswer };
  "slide verify": { request: SlideVerify; answer: SlideVerifyAnswer };
  "slide prepare": { request: SlidePrepare; answer: SlidePrepareAnswer };
  "cards endgame": { request: CardsEndgame; answer: CardsEndgameAnswer };
  "cards advise": { request: CardsAdvise; answer: CardsAdviseAnswer };
  "cards plays": { request: CardsPlays; answer: CardsPlaysAnswer };
  "cards moves": { request: CardsMoves; answer: CardsMovesAnswer };
  "cards duet": { request: CardsDuet; answer: CardsDuetAnswer };
  "cards duet-count": { request: CardsDuetCount; answer: CardsDuetCountAnswer };
  "cache list": { request: CacheList; answer: CacheListAnswer };
  "cache clear": { request: CacheClear; answer: CacheClearAnswer };
};
