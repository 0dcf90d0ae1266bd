/** The fields of the permutations view, and the questions and commands that they spell. */

import type { Fields } from "../address";
import { command } from "../command";
import type { PermRules } from "../engine/questions";
import { USUAL_SECONDS } from "../ui/fields";

export type PermFields = Fields<
  "puzzle" | "definition" | "position" | "reach" | "metric" | "moves" | "goal" | "limit"
>;

/** The value of `puzzle` that stands for the `definition`. */
export const CUSTOM = "custom";

export const BLANK: PermFields = {
  puzzle: "",
  definition: "",
  position: "",
  reach: "",
  metric: "",
  moves: "",
  goal: "",
  limit: USUAL_SECONDS,
};

export const EXAMPLE: Partial<PermFields> = {
  puzzle: "magic-squares",
  position: "2 6 8 4 5 7 3 1",
  reach: "1",
};

/** What each family of puzzles opens on. */
const STARTS: Record<string, Partial<PermFields>> = {
  "magic-squares": EXAMPLE,
  "2x2x2": { position: "R U2 F' R2 U F2 R' U'" },
  "3x3x3": { position: "R U R' F2 D L' B2 U" },
  "4x4x4": { position: "Rw U F2 Uw' R" },
  skewb: { position: "R U' L B' R' U" },
  pyraminx: { position: "U L' R B' U' r" },
  megaminx: { position: "U F2 R' L" },
  pancake: { puzzle: "pancake:8", position: "3 7 1 5 8 2 6 4" },
  "burnt-pancake": { puzzle: "burnt-pancake:6", position: "-3 6 1 -5 2 -4" },
  lrx: { puzzle: "lrx:8", position: "3 7 1 5 8 2 6 4" },
  topspin: { puzzle: "topspin:10,4", position: "X L X L L X R X" },
  [CUSTOM]: {
    definition: "# Two rings that share two places\nA = (1,2,3,4,5,6)\nB = (3,7,8,5,9,10)\n",
    position: "A B B A B",
  },
};

export function startOf(family: string): Partial<PermFields> {
  return { puzzle: family, ...STARTS[family] };
}

/** `pancake:8` as `pancake` and `8`. */
export function familyAndSize(puzzle: string): [string, string | undefined] {
  const colon = puzzle.indexOf(":");
  return colon < 0 ? [puzzle, undefined] : [puzzle.slice(0, colon), puzzle.slice(colon + 1)];
}

export function rulesOf({ puzzle, definition, metric, moves, goal, reach }: PermFields): PermRules {
  const source = puzzle === CUSTOM ? { puzzle: null, definition } : { puzzle, definition: "" };
  return { ...source, metric, moves, goal: reach ? "" : goal };
}

/** The name under which the command expects a pasted definition. */
export function fileOf(rules: PermRules): string | undefined {
  if (rules.puzzle !== null) return undefined;
  if (rules.definition.trimStart().startsWith("{")) return "puzzle.json";
  return /^\s*Set\s/im.test(rules.definition) ? "puzzle.tws" : "puzzle.gens";
}

export function permCommand(
  verb: string,
  rules: PermRules,
  position?: string,
  reach?: boolean,
): string {
  const { metric, moves } = rules;
  const goal = rules.goal.split("\n").filter((line) => line.trim() !== "");
  const operands = [fileOf(rules) ?? rules.puzzle, position].filter(
    (text) => typeof text === "string",
  );
  return command(`perm ${verb}`, operands, { reach, metric, moves: moves.trim(), goal });
}
