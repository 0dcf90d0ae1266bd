/** A twisty puzzle as it looks, with its turns animated. */

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../../engine/topics";
import { keepEverything } from "../../offline";
import { useText } from "../../text/context";
import type { Player, Turn } from "./player";

export type { Turn };

export function isTwisty(name: string): boolean {
  return /^(\d+x\d+x\d+|skewb|pyraminx|megaminx|fto|square-1|clock)$/.test(name);
}

interface Props {
  /** A built-in name, which must not change: make it the key as well. */
  name: string;
  picture: Picture;
  /** The turn that has just led to the picture, if one has. */
  turn?: Turn;
  /** Flat, with every face in sight, as a list of scrambles has it. */
  isUnfolded?: boolean;
  /** Stands in where there can be no true picture. */
  children: VNode;
}

export function Twisty({ name, picture, turn, isUnfolded = false, children }: Props): VNode {
  const t = useText().perm;
  const frame = useRef<HTMLDivElement>(null);
  const [player, setPlayer] = useState<Player | null | "failed">();
  const [isDrawn, setDrawn] = useState(true);
  useEffect(() => {
    import("./player")
      .then(({ openPlayer }) => openPlayer(name, isUnfolded))
      .then(setPlayer, () => setPlayer("failed"));
    keepEverything();
  }, [name]);
  useLayoutEffect(() => {
    if (!player || player === "failed") return;
    setDrawn(player.show(picture.sets, turn));
    if (!player.element.isConnected) frame.current?.append(player.element);
  }, [player, picture.state]);

  const isFlat = player === null || player === "failed" || !isDrawn;
  return (
    <>
      <div class="twisty" ref={frame} hidden={isFlat} role="img" aria-label={t.picture} />
      {isFlat && children}
      {player === "failed" && <p class="help">{t.noPicture}</p>}
    </>
  );
}
