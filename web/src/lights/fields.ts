/** The fields of the lights view, and the questions and commands that they spell. */

import { type Fields, items } from "../address";
import { command } from "../command";
import type { Grid, LightsGame } from "../engine/questions";
import { USUAL_SECONDS } from "../ui/fields";

export type LightsFields = Fields<
  "game" | "board" | "pressed" | "colors" | "stencil" | "goal" | "torus" | "buttons" | "limit"
>;

/** An empty rule is the game's own. */
export const BLANK: LightsFields = {
  game: "lights-out",
  board: "",
  pressed: "",
  colors: "",
  stencil: "",
  goal: "",
  torus: "",
  buttons: "",
  limit: USUAL_SECONDS,
};

export const EXAMPLE: Partial<LightsFields> = { game: "flip", board: "bwwb/bbwb/bwwb/bwww" };

/** Past this many colours, a board's cells are written with spaces between them. */
const DIGIT_COLORS = 10;

export function gameOf(fields: LightsFields): LightsGame {
  const buttons = fields.buttons.trim() || undefined;
  // Anything that is not a small whole number is passed on as one that the library refuses.
  const whole = (text: string, refused: number): number =>
    /^\d{1,9}$/.test(text) ? +text : refused;
  return {
    options: {
      game: fields.game,
      goal: fields.goal || undefined,
      stencil: (!buttons && fields.stencil) || undefined,
      colors: fields.colors ? whole(fields.colors, 0) : undefined,
      torus: !buttons && fields.torus !== "",
      buttons,
    },
    board: fields.board,
    pressed: items(fields.pressed).map((button) => whole(button, 1e9)),
  };
}

/** A Flip game ID carries rules of its own, which a redrawn board would lose. */
export function isFlipId(board: string): boolean {
  return /^\s*\d+x\d+\w*:/i.test(board);
}

export function boardText(cells: Grid, colors: number): string {
  const gap = colors > DIGIT_COLORS ? " " : "";
  return cells
    .map((row) => row.map((cell) => (cell === null ? "_" : cell % colors)).join(gap))
    .join("/");
}

export function resized(cells: Grid, rows: number, columns: number): Grid {
  const cell = (row: number, column: number): number | null => {
    const old = cells[row]?.[column];
    return old === undefined ? 0 : old;
  };
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cell(row, column)),
  );
}

/** `shown` is the board after the presses that were made. */
export function lightsCommand(verb: string, game: LightsGame, shown: string): string {
  const board = game.pressed.length === 0 || isFlipId(game.board) ? game.board : shown;
  return command(`lights ${verb}`, [board], game.options);
}
