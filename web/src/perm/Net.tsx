/** A cube unfolded, whose stickers can be painted. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useText, wordsFor } from "../text/context";
import { Segments } from "../ui/fields";
import { useRoving } from "../ui/roving";

const FACES = "URFDLB";
const LAYOUT = [" U  ", "LFRB", " D  "];

/** The side of the cube that has this many stickers, if there is one. */
export function sideOf(facelets: string): number | undefined {
  const side = Math.sqrt(facelets.length / FACES.length);
  return Number.isInteger(side) && /^[URFDLB]+$/.test(facelets) ? side : undefined;
}

export function Net({
  facelets,
  onPaint,
}: {
  facelets: string;
  onPaint(facelets: string): void;
}): VNode {
  const t = useText().perm;
  const [brush, setBrush] = useState("U");
  const side = sideOf(facelets) ?? 1;
  const faceAt = (row: number, column: number): string =>
    LAYOUT[Math.floor(row / side)]?.[Math.floor(column / side)] ?? " ";
  const roving = useRoving(3 * side, 4 * side, (row, column) => faceAt(row, column) !== " ");

  const sticker = (spot: number): VNode | null => {
    const [row, column] = [Math.floor(spot / (4 * side)), spot % (4 * side)];
    const face = faceAt(row, column);
    if (face === " ") return null;
    const inFace = (row % side) * side + (column % side);
    const at = FACES.indexOf(face) * side * side + inFace;
    const color = facelets.charAt(at);
    // An empty track lies between two faces.
    const track = (index: number): number => index + Math.floor(index / side) + 1;
    return (
      <button
        type="button"
        key={spot}
        data-choice={color}
        style={{ gridArea: `${track(row)} / ${track(column)}` }}
        aria-label={`${t.sticker(face, inFace + 1)}: ${wordsFor(t.faces, color)}`}
        onClick={() => onPaint(facelets.slice(0, at) + brush + facelets.slice(at + 1))}
        {...roving(row, column)}
      >
        {color}
      </button>
    );
  };
  const tracks = (faces: number): string =>
    Array(faces).fill(`repeat(${side}, var(--sticker))`).join(" 3px ");
  return (
    <>
      <div class="net" style={{ "--side": side, gridTemplate: `${tracks(3)} / ${tracks(4)}` }}>
        {Array.from({ length: 12 * side * side }, (_, spot) => sticker(spot))}
      </div>
      <Segments
        class="palette"
        label={t.paint}
        value={brush}
        choices={Object.entries(t.faces).map(([face, name]) => [face, `${face} ${name}`])}
        onChange={setBrush}
      />
    </>
  );
}
