/** The rules and the board, as a form. */

import type { VNode } from "preact";
import type { Change } from "../editor";
import type { LightsBoard, LightsPreset } from "../engine/topics";
import { useText, wordsFor } from "../text/context";
import { SetupPanel } from "../ui/answer";
import {
  CheckField,
  type Errors,
  MoreFields,
  NumberField,
  SelectField,
  TextField,
  TimeLimitField,
} from "../ui/fields";
import type { Edits } from "./edits";
import { isFlipId, type LightsFields } from "./fields";

const MAX_SIDE = 100;
const MAX_COLORS = 10_000;

interface Props {
  fields: LightsFields;
  change: Change<LightsFields>;
  edits: Edits;
  errors: Errors;
  presets: LightsPreset[];
  board?: LightsBoard;
}

export function Setup({ fields, change, edits, errors, presets, board }: Props): VNode {
  const t = useText().lights;
  const preset = presets.find(({ name }) => name === fields.game);
  const ownRules = isFlipId(fields.board);
  const noStencil = ownRules || !preset?.stencil || fields.buttons.trim() !== "";
  const cells = board?.cells ?? [];
  const [rows, columns] = [cells.length, cells[0]?.length ?? 0];
  const colors = board?.colors ?? 2;
  const side = { least: 1, most: MAX_SIDE, disabled: !board || ownRules || preset?.fixed };
  const help = Object.entries(t.gameHelp).find(([family]) => fields.game.startsWith(family));
  return (
    <SetupPanel>
      <SelectField
        label={t.game}
        value={fields.game}
        choices={presets.map(({ name }) => [name, wordsFor(t.games, name)])}
        help={help?.[1]}
        error={errors("game")}
        onChange={(game) => presets.filter(({ name }) => name === game).forEach(edits.choose)}
      />
      <div class="side-by-side">
        <NumberField
          label={t.rows}
          value={rows}
          {...side}
          onChange={(rows) => edits.resize({ rows })}
        />
        <NumberField
          label={t.columns}
          value={columns}
          {...side}
          onChange={(columns) => edits.resize({ columns })}
        />
        <NumberField
          label={t.colors}
          value={Number(fields.colors) || colors}
          least={2}
          most={MAX_COLORS}
          disabled={ownRules}
          error={errors("colors")}
          onChange={edits.recolour}
        />
      </div>
      <NameOrDrawing
        label={t.stencil}
        names={t.stencils}
        drawingLabel={t.pattern}
        firstDrawing="010/101/010"
        help={t.patternHelp}
        value={fields.stencil || (preset?.stencil ?? "plus")}
        hidden={noStencil}
        error={errors("stencil")}
        onChange={(stencil) => edits.rule({ stencil })}
      />
      <NameOrDrawing
        label={t.goal}
        names={colors > 2 ? t.numberedGoals : t.goals}
        drawingLabel={t.goalBoard}
        firstDrawing={board?.text ?? "0"}
        value={fields.goal || (preset?.goal ?? "off")}
        hidden={ownRules}
        error={errors("goal")}
        onChange={(goal) => change({ goal })}
      />
      <CheckField
        label={t.torus}
        value={Boolean(preset?.torus || fields.torus)}
        disabled={noStencil || preset?.torus}
        onChange={(wraps) => edits.rule({ torus: wraps ? "1" : "" })}
      />
      <TextField
        label={t.boardText}
        rows={2}
        value={fields.board}
        help={t.boardHelp}
        error={errors("board", "solution")}
        onChange={(board) => change({ board, pressed: "" })}
      />
      <MoreFields inUse={fields.buttons !== "" || errors("buttons") !== undefined}>
        <TextField
          label={t.buttons}
          rows={2}
          value={fields.buttons}
          help={t.buttonsHelp}
          error={errors("buttons")}
          onChange={(buttons) => edits.rule({ buttons })}
        />
        <TimeLimitField value={fields.limit} onChange={(limit) => change({ limit })} />
      </MoreFields>
    </SetupPanel>
  );
}

/** A rule that is either one of a few names or drawn as a board. */
function NameOrDrawing(props: {
  label: string;
  names: Record<string, string>;
  drawingLabel: string;
  firstDrawing: string;
  help?: string;
  value: string;
  hidden: boolean;
  error?: string;
  onChange(value: string): void;
}): VNode | null {
  const t = useText().lights;
  const isDrawn = !Object.hasOwn(props.names, props.value);
  if (props.hidden && !props.error) return null;
  return (
    <>
      <SelectField
        label={props.label}
        value={isDrawn ? "" : props.value}
        choices={[...Object.entries(props.names), ["", t.drawn]]}
        error={isDrawn ? undefined : props.error}
        onChange={(name) => props.onChange(name || props.firstDrawing)}
      />
      {isDrawn && (
        <TextField
          label={props.drawingLabel}
          // An empty value would mean the game's own rule, and take this field away.
          value={props.value === " " ? "" : props.value}
          help={props.help}
          error={props.error}
          onChange={(drawing) => props.onChange(drawing || " ")}
        />
      )}
    </>
  );
}
