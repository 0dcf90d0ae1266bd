/** An algorithm sheet: every case of a step, with its picture and its shortest solutions. */

import type { VNode } from "preact";
import { command } from "../command";
import { useReading, useTask, type Work } from "../engine/hooks";
import type { Picture, Request } from "../engine/topics";
import { useText, wordsFor } from "../text/context";
import { Finish, useUnprovedBadge, Verdict, Working } from "../ui/answer";
import { CopyButton } from "../ui/CopyButton";
import { NumberField, SelectField, secondsIn, TextField, useErrors } from "../ui/fields";
import { UndoButtons } from "../ui/UndoButtons";
import { type Algorithm, algorithmsOf } from "./algorithms";
import { textOf } from "./edits";
import { countIn, MAX_COUNT, type ModeProps, operandsOf, rulesOf } from "./fields";
import { Exhibit, Gallery } from "./Gallery";
import { StepField } from "./Setup";

/** More cases than this are left to the program. */
const MAX_CASES = 500;

/** The usual sheets: the puzzle, what is done before, and what the algorithm does. */
const SHEETS = {
  OLL: { puzzle: "3x3x3", from: "f2l", step: "oll" },
  PLL: { puzzle: "3x3x3", from: "oll", step: "" },
  EOLL: { puzzle: "3x3x3", from: "f2l", step: "eoll" },
  OCLL: { puzzle: "3x3x3", from: "eoll", step: "oll" },
  CLL: { puzzle: "2x2x2", from: "layer", step: "" },
};
export const FIRST_SHEET = SHEETS.OLL;

interface Case {
  id: string;
  picture: Picture;
  /** Missing until it has been searched. */
  status?: string;
  algorithms: Algorithm[];
}

interface Sheet {
  cases: Case[];
  /** Whether there are no more cases than these. */
  isWhole: boolean;
}

function fillIn(request: Request<"perm cases">, count: number, seconds: number): Work<Sheet> {
  const { from: _, ...rules } = request;
  return async ({ ask, series, show, known }) => {
    const sheet = structuredClone(known) ?? { cases: [], isWhole: true };
    for (const { id, state } of known ? [] : await series("perm cases", request, seconds)) {
      sheet.isWhole = state !== undefined && sheet.cases.length < MAX_CASES;
      if (!sheet.isWhole) break;
      const picture = await ask(
        "perm solve: picture",
        { puzzle: rules.puzzle, position: state },
        null,
      );
      sheet.cases.push({ id: id ?? "", picture, algorithms: [] });
    }
    for (const one of sheet.cases.filter(({ status }) => !status || status === "bounded")) {
      show({ ...sheet });
      // Lengths past the shortest soon cost more than all the rest.
      const list = count > 1 ? { count, slack: 1 } : {};
      const answer = await ask(
        "perm solve",
        { ...rules, ...list, position: one.picture.state },
        seconds,
      );
      Object.assign(one, { status: answer.status, algorithms: algorithmsOf(answer) });
    }
    return { ...sheet };
  };
}

export function Cases(props: ModeProps): VNode {
  const { fields, change, editor } = props;
  const t = useText();
  const rules = rulesOf({ ...fields, reach: "" });
  const free = fields.free.trim() || undefined;
  const flags = { from: fields.from || undefined, before: free, after: free };
  const count = countIn(fields.count, 1);
  const puzzle = useReading("perm info: puzzle", rules);
  const task = useTask<Sheet>("cases", [rules, flags, count]);
  const errors = useErrors(puzzle.refusal, task.refusal);
  const unproved = useUnprovedBadge(task);

  const cases = task.result?.cases ?? [];
  const done = cases.filter(({ status }) => status && status !== "bounded").length;
  const isFinished = task.result?.isWhole && done === cases.length;
  const sheet = Object.entries(SHEETS).find(([, one]) => editor.holds(one))?.[0] ?? "";
  const table = (): string =>
    cases
      .map(({ id, algorithms }) => [id, ...algorithms.map(({ text }) => text)].join("\t"))
      .join("\n");
  const [operand, ruleFlags] = operandsOf({ ...fields, reach: "" });
  const pipe = [
    command("perm cases", [operand], { ...ruleFlags, ...flags, json: true }),
    command("perm solve", [operand], { ...ruleFlags, before: free, after: free, input: "-" }),
  ];
  const remarks: Record<string, string> = { bounded: t.unproved, impossible: t.impossible };
  const titleOf = (id: string, status = ""): string =>
    [t.perm.case(id), remarks[status]].filter(Boolean).join(" · ");
  const actions = (
    <>
      <button
        type="button"
        class="primary"
        disabled={!puzzle.fresh || task.phase === "running" || isFinished}
        onClick={() => task.start(fillIn({ ...rules, ...flags }, count, secondsIn(fields.limit)))}
      >
        {task.result && !isFinished ? t.perm.goOn : t.perm.findAlgorithms}
      </button>
      <UndoButtons editor={editor} />
    </>
  );
  const preset = (
    <SelectField
      label={t.perm.sheet}
      value={sheet}
      choices={[...Object.keys(SHEETS), ...(sheet ? [] : [""])].map((name) => [
        name,
        wordsFor(t.perm.sheets, name),
      ])}
      onChange={(name) => change({ ...SHEETS[name as keyof typeof SHEETS], goal: "", keep: "" })}
    />
  );
  const shared = { ...props, errors, puzzle: puzzle.value };
  const setup = (
    <>
      <StepField {...shared} name="step" label={t.perm.step} none={t.perm.everything} />
      <TextField
        label={t.perm.free}
        value={fields.free}
        help={t.perm.freeHelp}
        onChange={(free) => change({ free })}
      />
      <NumberField
        label={t.perm.perCase}
        value={count}
        least={1}
        most={MAX_COUNT}
        help={t.perm.perCaseHelp}
        onChange={(count) => change({ count: String(count) })}
      />
    </>
  );
  return (
    <Gallery {...shared} about={t.perm.casesAbout} actions={actions} preset={preset} setup={setup}>
      {task.result && (
        <div class="heading">
          <Verdict
            tone={isFinished ? "yes" : "open"}
            title={isFinished ? t.perm.cases(done) : t.perm.casesDone(done, cases.length)}
            badge={isFinished ? undefined : unproved}
          />
          <CopyButton icon="copy" label={t.perm.copyAll} text={table} />
        </div>
      )}
      <Working task={task} />
      {task.result && !isFinished && task.phase !== "running" && (
        <Finish command={pipe.join(" | ")} />
      )}
      <ol class="cases" aria-live="off">
        {cases.map(({ id, picture, status, algorithms }) => (
          <Exhibit
            name={fields.puzzle}
            key={id}
            picture={picture}
            step={fields.step}
            title={titleOf(id, status)}
            label={t.perm.openCase(id)}
            onOpen={() => props.onOpen({ position: textOf(picture) })}
          >
            {algorithms.map(({ text, length }) => (
              <p key={text}>
                <code>{text}</code> <span class="type">{t.length(length)}</span>
              </p>
            ))}
          </Exhibit>
        ))}
      </ol>
    </Gallery>
  );
}
