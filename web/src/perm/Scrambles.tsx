/** Random-state scrambles, as moves and with the picture to check them by. */

import type { VNode } from "preact";
import { command } from "../command";
import { randomSeed } from "../engine/engine";
import { useAutoStart, useReading, useTask, type Work } from "../engine/hooks";
import type { Picture } from "../engine/topics";
import { useText } from "../text/context";
import { Finish, Working } from "../ui/answer";
import { CopyButton } from "../ui/CopyButton";
import { NumberField, secondsIn, useErrors } from "../ui/fields";
import { UndoButtons } from "../ui/UndoButtons";
import { countIn, MAX_COUNT, type ModeProps, operandsOf, rulesOf } from "./fields";
import { Exhibit, Gallery } from "./Gallery";

/** The solves of a competition's round. */
const USUAL_COUNT = 5;

type Scramble = { moves: string; picture: Picture };

export function Scrambles(props: ModeProps): VNode {
  const { fields, change, editor } = props;
  const t = useText();
  // What is already solved in a scramble is the goal of the request that draws it.
  const asked = { ...fields, reach: "", step: fields.from };
  const rules = rulesOf(asked);
  const count = countIn(fields.count, USUAL_COUNT);
  const seed = Number.parseInt(fields.seed, 10) >>> 0;
  const puzzle = useReading("perm info: puzzle", rules);
  const task = useTask<Scramble[]>("scrambles", [rules, count, seed]);
  const errors = useErrors(puzzle.refusal, task.refusal);
  const draw: Work<Scramble[]> = async ({ ask, series }) => {
    const request = { ...rules, count, seed, as_moves: true };
    const drawn = await series("perm scramble", request, count * secondsIn(fields.limit));
    const scrambles = [];
    for (const moves of drawn.flatMap(({ moves }) => moves?.join(" ") ?? [])) {
      const picture = await ask(
        "perm solve: picture",
        { puzzle: rules.puzzle, position: moves },
        null,
      );
      scrambles.push({ moves, picture });
    }
    return scrambles;
  };
  useAutoStart(task, puzzle.fresh && fields.seed !== "", draw);

  const scrambles = task.result ?? [];
  const hasEnded = task.phase === "done" || task.phase === "cancelled";
  const [operand, flags] = operandsOf(asked);
  const actions = (
    <>
      <button type="button" class="primary" onClick={() => change({ seed: String(randomSeed()) })}>
        {t.perm.newScrambles}
      </button>
      <UndoButtons editor={editor} />
      {scrambles.length > 0 && (
        <CopyButton
          icon="copy"
          label={t.perm.copyAll}
          text={() => scrambles.map(({ moves }) => moves).join("\n")}
        />
      )}
    </>
  );
  const setup = (
    <NumberField
      label={t.perm.howMany}
      value={count}
      least={1}
      most={MAX_COUNT}
      onChange={(count) => change({ count: String(count) })}
    />
  );
  return (
    <Gallery
      {...props}
      errors={errors}
      puzzle={puzzle.value}
      about={t.perm.scramblesAbout}
      actions={actions}
      setup={setup}
    >
      <Working task={task} />
      <ol class="cases scrambles" aria-live="off">
        {scrambles.map(({ moves, picture }, index) => (
          <Exhibit
            name={fields.puzzle}
            key={index}
            picture={picture}
            title={index + 1}
            label={t.perm.openScramble(index + 1)}
            onOpen={() => props.onOpen({ position: moves })}
          >
            <code>{moves}</code>
          </Exhibit>
        ))}
      </ol>
      {hasEnded && scrambles.length < count && (
        <Finish
          command={command("perm scramble", [operand], {
            ...flags,
            "as-moves": true,
            count,
            seed,
          })}
        />
      )}
    </Gallery>
  );
}
