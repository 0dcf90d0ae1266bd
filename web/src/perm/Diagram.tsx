/** A small still picture of a cube, for lists. */

import type { VNode } from "preact";
import type { Picture } from "../engine/topics";
import { FACES, LAYOUT, sideOf } from "./Net";

/** The stickers that matter to a step that only orients the top. */
const ORIENTING = ["oll", "eoll"];
/** How thick a sticker on the side of the last layer is drawn. */
const RIM = 0.4;

type Box = [x: number, y: number, width: number, height: number, color: string];

function net(facelets: string, side: number): Box[] {
  return [...facelets].map((color, at) => {
    const face = FACES.charAt(Math.floor(at / side ** 2));
    const row = LAYOUT.findIndex((line) => line.includes(face));
    const column = LAYOUT[row]?.indexOf(face) ?? 0;
    const [x, y] = [at % side, Math.floor(at / side) % side];
    return [column * (side + RIM) + x, row * (side + RIM) + y, 1, 1, color];
  });
}

/** The top face with the stickers around it, as algorithm sheets draw a last layer. */
function top(facelets: string, side: number, step: string): Box[] {
  const sticker = (face: string, at: number, isEdge: boolean): string => {
    const color = facelets.charAt(FACES.indexOf(face) * side ** 2 + at);
    const matters = !ORIENTING.includes(step) || (color === "U" && (step === "oll" || isEdge));
    return matters ? color : "";
  };
  const line = [...Array(side).keys()];
  const isInner = (at: number): boolean => at > 0 && at < side - 1;
  return line.flatMap((at): Box[] => [
    [RIM + at, 0, 1, RIM, sticker("B", side - 1 - at, isInner(at))],
    [0, RIM + at, RIM, 1, sticker("L", at, isInner(at))],
    [RIM + side, RIM + at, RIM, 1, sticker("R", side - 1 - at, isInner(at))],
    [RIM + at, RIM + side, 1, RIM, sticker("F", at, isInner(at))],
    ...line.map(
      (x): Box => [RIM + x, RIM + at, 1, 1, sticker("U", at * side + x, isInner(at) || isInner(x))],
    ),
  ]);
}

/** `step` is what is to be solved. */
export function Diagram({ picture, step }: { picture: Picture; step?: string }): VNode {
  const facelets = picture.facelets ?? "";
  const side = sideOf(facelets) ?? 0;
  const isTopOnly = [...facelets].every((color, at) => {
    const face = FACES.charAt(Math.floor(at / side ** 2));
    return color === face || face === "U" || (face !== "D" && at % side ** 2 < side);
  });
  const boxes = isTopOnly && step !== undefined ? top(facelets, side, step) : net(facelets, side);
  const width = Math.max(...boxes.map(([x, , width]) => x + width));
  const height = Math.max(...boxes.map(([, y, , height]) => y + height));
  return (
    <svg class="diagram" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={facelets}>
      {boxes.map(([x, y, width, height, color], index) => (
        <rect key={index} x={x} y={y} width={width} height={height} rx={0.12} data-choice={color} />
      ))}
    </svg>
  );
}
