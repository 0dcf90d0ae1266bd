/** The part of the page that uses cubing.js. It is fetched when a twisty puzzle is first shown. */

import { Alg } from "cubing/alg";
import { type KPuzzle, KTransformation } from "cubing/kpuzzle";
import { type PuzzleID, TwistyPlayer } from "cubing/twisty";
import { reader } from "../../engine/engine";
import type { Pieces } from "../../engine/topics";
import { type Action, actionOf, carry, match, type Side } from "./match";

/** With these among the moves, no piece stays put, and each can be matched. */
const ROTATIONS = ["x", "y", "z", "Uv", "Fv", "Rv", "Lv"];
/** The sets that only tell a Clock's two sides apart, which to the library are alike. */
const SCENERY = ["FACES", "FRAME", "HOUR_MARKS"];
/** cubing.js knows larger cubes only by their geometry. */
const LARGEST_NAMED_CUBE = 7;
/** A turn then fits within one step of an animated solution. */
const TEMPO = 2.5;

export interface Turn {
  move: string;
  isBack: boolean;
}

export interface Player {
  element: HTMLElement;
  /** Shows a position, after the turn that led to it. False if it cannot be drawn. */
  show(sets: Pieces[], turn?: Turn): boolean;
}

function puzzleOf(name: string): { puzzle: PuzzleID } | { experimentalPuzzleDescription: string } {
  const side = Number.parseInt(name, 10);
  if (!(side > LARGEST_NAMED_CUBE)) return { puzzle: name.replace("-", "") as PuzzleID };
  const cuts = Array.from({ length: side >> 1 }, (_, cut) => `f ${1 - (2 * (cut + 1)) / side}`);
  return { experimentalPuzzleDescription: `c ${cuts.join(" ")}` };
}

function drawnAction(kpuzzle: KPuzzle, move: string): Action | undefined {
  try {
    const { transformationData } = kpuzzle.algToTransformation(move);
    const still = kpuzzle.identityTransformation().transformationData;
    return actionOf(
      kpuzzle.definition.orbits.map(({ orbitName: set, numOrientations: twist_count }) => {
        const data = SCENERY.includes(set) ? still : transformationData;
        const { permutation = [], orientationDelta: twists = [] } = data[set] ?? {};
        return { set, twist_count, labels: permutation.map((from) => from + 1), twists };
      }),
    );
  } catch {
    return undefined;
  }
}

function transformationOf(kpuzzle: KPuzzle, { from, add }: Action): KTransformation {
  let end = 0;
  const orbits = kpuzzle.definition.orbits.map(({ orbitName, numPieces }) => {
    const start = end;
    end += numPieces;
    const permutation = from.slice(start, end).map((place) => place - start);
    return [orbitName, { permutation, orientationDelta: add.slice(start, end) }];
  });
  return new KTransformation(kpuzzle, Object.fromEntries(orbits));
}

function hasWebGL(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** A player for a built-in puzzle, or null if cubing.js turns it otherwise than the library. */
export async function openPlayer(name: string, isUnfolded: boolean): Promise<Player | null> {
  const element = new TwistyPlayer({
    ...puzzleOf(name),
    visualization: !isUnfolded && hasWebGL() ? "3D" : "2D",
    background: "none",
    controlPanel: "none",
    viewerLink: "none",
    hintFacelets: "none",
    backView: "side-by-side",
    tempoScale: TEMPO,
  });
  const kpuzzle = await element.experimentalModel.kpuzzle.get();
  const { moves, solved } = await reader.ask("perm info: puzzle", { puzzle: name });
  const isPower = (move: string): boolean =>
    /[2']$/.test(move) && moves.includes(move.slice(0, -1));
  const names = [...moves.filter((move) => !isPower(move)), ...ROTATIONS];
  const actions = await reader.ask("perm info: actions", { puzzle: name, replay: names });

  const { orbits } = kpuzzle.definition;
  const spots = orbits.flatMap((orbit) => Array.from({ length: orbit.numPieces }, () => orbit));
  const drawn: Side = { twists: spots.map((spot) => spot.numOrientations), moves: [] };
  const own: Side = {
    twists: solved.sets.flatMap((set) => set.labels.map(() => set.twist_count)),
    moves: [],
  };
  for (const [index, move] of names.entries()) {
    const [ours, theirs] = [actions[index], drawnAction(kpuzzle, move)];
    if (ours && theirs) {
      own.moves.push(actionOf(ours));
      drawn.moves.push(theirs);
    } else if (!ROTATIONS.includes(move)) return null;
  }
  const matched = match(drawn, own, (spot) => /^CENTER/.test(spots[spot]?.orbitName ?? ""));
  if (!matched) return null;

  const show = (sets: Pieces[], turn?: Turn): boolean => {
    const action = carry(matched, drawn, solved.sets, sets);
    if (!action) return false;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const made = new Alg(turn && !isStill && drawnAction(kpuzzle, turn.move) ? turn.move : "");
    const alg = turn?.isBack ? made.invert() : made;
    element.pause();
    element.experimentalModel.setupTransformation.set(
      transformationOf(kpuzzle, action).applyAlg(alg.invert()),
    );
    element.alg = alg;
    element.timestamp = "start";
    if (!alg.experimentalIsEmpty()) element.play();
    return true;
  };
  return { element, show };
}
