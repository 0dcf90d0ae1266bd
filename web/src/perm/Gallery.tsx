/** What the algorithm sheet and the scrambles share: a list of positions, and its set-up. */

import type { ComponentChildren, VNode } from "preact";
import type { PermPuzzle, Picture } from "../engine/topics";
import { useText } from "../text/context";
import { AnswerBox, SetupPanel } from "../ui/answer";
import type { Errors } from "../ui/fields";
import { Diagram } from "./Diagram";
import { BLANK, type ModeProps } from "./fields";
import { sideOf } from "./Net";
import { PuzzleFields, RuleFields, StepField } from "./Setup";
import { isTwisty, Twisty } from "./twisty/Twisty";

interface Props extends ModeProps {
  errors: Errors;
  puzzle?: PermPuzzle;
  about: string;
  actions: ComponentChildren;
  /** Shown above the choice of the puzzle. */
  preset?: ComponentChildren;
  /** The mode's own fields. */
  setup: ComponentChildren;
  children: ComponentChildren;
}

export function Gallery(props: Props): VNode {
  const t = useText().perm;
  return (
    <div class="view">
      <div class="panel stage">
        <p class="help">{props.about}</p>
        <div class="row centred actions">{props.actions}</div>
        <AnswerBox errors={props.errors} fields={Object.keys(BLANK)}>
          {props.children}
        </AnswerBox>
      </div>
      <SetupPanel>
        {props.preset}
        <PuzzleFields {...props} />
        <StepField {...props} name="from" label={t.done} none={t.nothing} />
        {props.setup}
        <RuleFields {...props} />
      </SetupPanel>
    </div>
  );
}

/** One position of the list. A click on its picture opens it. */
export function Exhibit(props: {
  /** The puzzle's name. */
  name: string;
  picture: Picture;
  step?: string;
  title: ComponentChildren;
  label: string;
  onOpen(): void;
  children: ComponentChildren;
}): VNode {
  const t = useText().perm;
  const { name, picture } = props;
  const bare = <span>{t.show}</span>;
  return (
    <li>
      <button type="button" aria-label={props.label} onClick={props.onOpen}>
        {sideOf(picture.facelets ?? "") ? (
          <Diagram picture={picture} step={props.step} />
        ) : isTwisty(name) ? (
          <Twisty key={name} name={name} picture={picture} isUnfolded>
            {bare}
          </Twisty>
        ) : (
          bare
        )}
      </button>
      <div>
        <h3>{props.title}</h3>
        {props.children}
      </div>
    </li>
  );
}
