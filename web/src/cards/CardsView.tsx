/** Dou Dizhu: a choice of three questions. */

import type { VNode } from "preact";
import { useFields } from "../address";
import { useText } from "../text/context";
import { Segments } from "../ui/fields";
import { Duet } from "./Duet";
import { Endgame } from "./Endgame";
import { FewestPlays } from "./FewestPlays";
import { BLANK, type CardsFields, EXAMPLES } from "./fields";

export function CardsView(): VNode {
  const t = useText().cards;
  const [fields, change] = useFields("cards", BLANK, { ...EXAMPLES.endgame });
  const Mode = fields.mode === "duet" ? Duet : fields.mode === "plays" ? FewestPlays : Endgame;
  const choose = (mode: string): void => {
    const example = EXAMPLES[mode] ?? {};
    const isUnused = Object.keys(example).every((name) => !fields[name as keyof CardsFields]);
    change({ ...(isUnused && example), mode });
  };
  return (
    <>
      <Segments
        label={t.question}
        value={fields.mode}
        choices={Object.entries(t.modes)}
        onChange={choose}
      />
      <div class="view">
        <Mode fields={fields} change={change} />
      </div>
    </>
  );
}
